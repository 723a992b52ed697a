"""Items of a list that give no numbers of a sheet, but still ask for a monster, some extras or a clock."""

import re
from collections.abc import Mapping

from campaigns.importing.hidden_words import name_alone, says_hidden
from campaigns.importing.markup import read_line
from campaigns.importing.notes import headings
from campaigns.importing.notes.asides import is_a_label
from campaigns.importing.notes.cast_lines import counted_name, name_and_rest
from campaigns.importing.notes.sorts_of_people import is_a_rank, is_a_sort_of_person
from rules.language.directory import singulars
from rules.language.words import in_quotes
from rules.model.messages import Message
from rules.model.pack import Pack
from rules.model.text import fold

_NAME, _SIZE = r"(?P<name>[^:(),]{1,60}?)", r"(?:(?P<filled>[0-9]{1,2})/)?(?P<size>[0-9]{1,2})"
_NAME_FIRST = rf"{_NAME}(?:, [^:()]{{1,80}}?)?? ?[:(,–—-] ?"
_SEGMENTS = r"[- ](?:segments?|segmentos|ticks)"
_LABEL = (
    rf"(?:(?:[^\s:]{{1,20}} ){{0,2}}(?:clock|project)|(?:reloj|proyecto)(?: [^\s:]{{1,20}}){{0,3}}): {_NAME}"
)
# With no mark after it, a name is short and is no instruction, as `Start a` or `Tick the alarm` would be.
_BARE_NAME = (
    r"(?!(?:start|tick|advance|fill|add|set|make|use|mark|clear|if|when|on|an?|avanza|marca|crea|si|una?)\b)"
    r"(?P<name>(?-i:[^\W\d_a-z])[\w'’-]{0,30}(?: (?!(?:an?|is|are|has|un|es|the|el) (?:[0-9]|clock|reloj))"
    r"[^\W\d_][\w'’-]{0,30}){0,3})"
)
_CLOCKS = tuple(
    rf"{shape}\)?\.?"
    for shape in (
        rf"{_LABEL} ?[(,:–—-] ?{_SIZE}(?:{_SEGMENTS}|[- ](?:segment )?clock)?",
        rf"{_LABEL} {_SIZE}(?:{_SEGMENTS}|-clock)",
        rf"{_LABEL} (?=[0-9]+/){_SIZE}",
        rf"{_NAME_FIRST}{_SIZE}(?:[- ](?:segment )?clock|[- ]segments|[- ]segmentos)",
        rf"{_NAME_FIRST}(?:clock|reloj)(?: of| de)? {_SIZE}(?:{_SEGMENTS})?",
        rf"{_BARE_NAME} (?:clock|reloj):? \(?{_SIZE}(?:{_SEGMENTS})?",
        rf"{_BARE_NAME} {_SIZE}[- ](?:segment )?clock",
        rf"reloj de(?:l| la| los| las)? (?P<name>[^\W\d_][^:(),0-9]{{0,40}}?):? \(?{_SIZE}(?:{_SEGMENTS})?",
        rf"(?:clock|reloj) [–—-] {_NAME} (?:[–—-] |\(){_SIZE}(?:{_SEGMENTS})?",
        rf"(?:reloj de (?=[0-9/]+:)|(?=[0-9/]+[- ](?:segment )?clock:)){_SIZE}"
        rf"[a-z -]{{0,15}}: (?P<name>[^:(),.]{{1,60}})",
    )
)
_CLOCK_IN_A_SENTENCE = (
    r"(?:the |el |la )?(?P<name>(?!(?:it|this|that|there|each|if|when|esto|si)\b)[^\W\d_][\w'’ -]{0,40}?) "
    r"(?:is an? (?P<size>[0-9]{1,2})[- ](?:segment )?clock"
    r"|es un reloj de (?P<segments>[0-9]{1,2})(?: segmentos)?)\.?"
)
_COLUMNS_OF_CLOCKS = r"(?:clocks?|reloj(?:es)?) (?:segments|segmentos|size|tamaño)"
_OF_A_CLOCK = r"clock|reloj|segment|project|proyecto"
# What is said of a clock besides its name and size, between commas or in brackets.
_ASIDE = r"(?:, | ?\()(?:{0})(?:\)(?=$|[ :,.])|(?=$|[,.)]))"
_FILLED = _ASIDE.format(r"([0-9]{1,2}) (?:filled|ticked|marked|llenos?|marcados?)")
_SEEN = _ASIDE.format(r"(visible|public|público)|hidden|secret|oculto|secreto")
_NEARLY_A_CLOCK = re.compile(
    r"\b[0-9]{1,2}(?:-(?:segment )?clock|[- ]segment(?:o?s))\b"
    r"|\b(?:clock|reloj):? \(?[0-9]{1,2}\b|^[-*+] [^[0-9]{1,40} \[(?:[0-9]/)?(?:4|6|8|10|12)\]$"
    r"|^[^:]{0,30}\b(?:clock|reloj)(?: \([^:]{1,20})?:[^0-9]{1,80}[0-9]",
    re.IGNORECASE,
)
# Under a heading of clocks, these give a size. A bare number might be how many segments are filled.
_SURE_SIZE = r"[0-9]{1,2}/[0-9]{1,2}\)?|\([0-9]{1,2}\)|[0-9][- ](?:segments|segmentos|clock)\)?"
_OWN_CLOCK = r"[,;.(] ?(?:([0-9]{1,2})-(?:segment )?clock|reloj de ([0-9]{1,2}))\b(?!/)"
_BOLD_NAME = r"[-*+] \*\*([^\W\d_][^*:0-9]{1,40})\*\*(?: [-–—] |, | \()"
_PLAIN_NAME = (
    r"((?:[A-ZÁÉÍÓÚÑ][\w'’-]*\.? (?:(?:of|the|de|del|la|el) ){0,2}){1,3}"
    r"[A-ZÁÉÍÓÚÑ][\w'’-]*)(?: [-–—] |, | \(|\.?$)"
)
_RANK_AND_SORT = r"\(([^\W\d_]+ [0-9]) (?=[^\W\d_])"
_RANK = re.compile(r"(?:^|[,;(] ?)([^\W\d_]+) [0-9](?=$|[,;.)])")
_ONLY_A_SIDE = re.compile(r"\(?(?:hidden|ocult[oa]|ally|aliad[oa])\)?\.?", re.IGNORECASE)
_HIDDEN = re.compile(r"(?:^|, |\()(hidden|ocult[oa]s?)\.?([,)]|$)", re.IGNORECASE)
_LONGEST = 300
_MOST_WORDS = 4  # of a count and a monster's name


def item_of(line: str) -> str:
    """Return an item of a list without its bullet and markup, or nothing for any other line."""
    item = read_line(0, line) if len(line) < _LONGEST else None
    return item.text if item and item.is_listed else ""


def clock_command(item: str) -> str:
    """Return the command that makes the clock of an item such as `Alarm: 6-clock`, or nothing."""
    if not re.search(_OF_A_CLOCK, item, re.IGNORECASE):
        return ""
    said_filled, seen = (re.search(aside, item, re.IGNORECASE) for aside in (_FILLED, _SEEN))
    bare = re.sub(f"{_FILLED}|{_SEEN}", "", item, flags=re.IGNORECASE)
    clock = next(filter(None, (re.fullmatch(shape, bare, re.IGNORECASE) for shape in _CLOCKS)), None)
    if not clock:
        return ""
    filled = said_filled[1] if said_filled else clock["filled"]
    size = f"{filled}/{clock['size']}" if filled else clock["size"]
    name = clock["name"]
    name = name[0].upper() + name[1:] if bare.lower().startswith("reloj de") else name
    return f"clock {in_quotes(name)} {size}{' visible' if seen and seen[1] else ''}"


def _text_about_clocks(line: str) -> str:
    """Return a line without its bullet and markup, or nothing if it can give no clock."""
    is_close = len(line) < _LONGEST and re.search(_OF_A_CLOCK, line, re.IGNORECASE)
    read = read_line(0, line) if is_close else None
    return read.text if read and not read.is_in_a_table else ""


def clock_on_line(line: str) -> str:
    """Return the command that makes the clock which a line gives, with or without a bullet, or nothing."""
    text = _text_about_clocks(line)
    clocks, rest = clocks_in_prose(line) if ". " in text else ([], "")
    # A short sentence before a clock is no part of its name, but the `Dr.` of `Dr. Hale: 4-clock` is.
    return "" if clocks and (" " in rest or len(clocks) > 1) else clock_command(text)


def clock_in_a_list(line: str) -> str:
    """Return the command for a line such as `- Alarm: 0/6` under a heading of clocks, or nothing."""
    read = read_line(0, line[:_LONGEST])
    sizes = [] if read.is_in_a_table else list(re.finditer(_SURE_SIZE, read.text, re.IGNORECASE))
    if len(sizes) != 1:
        return ""
    clock, remark = read.text[: sizes[0].end()], read.text[sizes[0].end() :]
    if command := clock_command(f"Clock: {read.text}"):
        return command
    is_only_a_remark = re.fullmatch(r" ?[(,.;:–—-]\D*", remark)
    return clock_command(f"Clock: {clock}") if is_only_a_remark else ""


def lines_listed_as_clocks(raw: list[str]) -> dict[int, str]:
    """Return the items under a label such as `Clocks:`, and the rows under `Clock | Segments`, by line.

    Each is written out as a line that gives its clock.
    """
    clocks: dict[int, str] = {}
    is_a_list = is_a_table = False
    for number, written in enumerate(raw, 1):
        line = read_line(number, written[:_LONGEST])
        if line.is_in_a_table and re.fullmatch(_COLUMNS_OF_CLOCKS, line.text, re.IGNORECASE):
            is_a_table = True
        elif line.is_in_a_table and is_a_table:
            if row := re.fullmatch(rf"{_NAME} {_SIZE}", line.text):
                clocks[number] = f"Clock: {row['name']} ({line.text[row.end('name') + 1 :]})"
        elif line.is_listed and is_a_list:
            clocks[number] = f"Clock: {line.text}" if clock_command(f"Clock: {line.text}") else written
        elif line.text:
            is_a_list, is_a_table = not line.level and headings.is_of_clocks(line.text.rstrip(":")), False
    return clocks


def ranked_in_bold(line: str, pack: Pack) -> str:
    """Return a line such as `**Lord Vane** tier 4` as an item would have it, or nothing for any other."""
    found = re.match(r"\*\*([^\W\d_][^*:0-9]{1,40})\*\*[ ,:–—-]{1,4}(.{1,200})$", line)
    item = f"{found[1]}, {found[2]}" if found else ""
    return item if item and gives_a_rank(item, pack) else ""


def clock_of_someone(item: str, pack: Pack) -> str:
    """Return the command for the clock of an item like `Orsk - Tier 3, 6-clock to defeat`, or nothing."""
    sizes = re.findall(_OWN_CLOCK, item, re.IGNORECASE)
    if len(sizes) != 1 or not gives_a_rank(item, pack) or re.search(_FILLED, item, re.IGNORECASE):
        return ""
    return f"clock {in_quotes(name_alone(name_and_rest(item)[0]))} {''.join(sizes[0])}"


def name_in_item(line: str) -> str:
    """Return the name in an item like `- **Mab** - a porter` or `- Lord Strake, a fop`, or nothing."""
    found = re.match(_BOLD_NAME, line)
    if not found and (found := re.match(_PLAIN_NAME, item_of(line))):
        # With nothing said of it, it may as well be a place or a thing.
        found = found if found.end() < len(found.string) or is_a_rank(found[1].split()[0]) else None
    name = found[1].strip() if found else ""
    is_a_name = name and name[0].isupper() and name.split()[-1][0].isupper()
    return name if is_a_name and not (headings.is_part_of_a_scene(name) or is_a_label(name)) else ""


def is_long_term(line: str) -> bool:
    """Return whether a clock's label says that it is a faction's or a project, and so outlasts its scene."""
    label, colon, _ = line.partition(":")
    return bool(colon and re.search(r"(?i)\b(?:faction|facción|project|proyecto|long-term)\b", label))


def _clock_of_sentence(sentence: str) -> str:
    """Return the command for `The lock is an 8-segment clock` or `Alarm: 6-clock`, or nothing."""
    if clock := re.fullmatch(_CLOCK_IN_A_SENTENCE, sentence, re.IGNORECASE):
        return f"clock {in_quotes(clock['name'])} {clock['size'] or clock['segments']}"
    is_conditional = re.match(r"(?i)(?:if|when|on|si|cuando)\b", sentence)
    return clock_command(sentence) if ": " in sentence and not is_conditional else ""


def clocks_in_prose(note: str) -> tuple[list[str], str]:
    """Return the command for each of a note's sentences that gives a clock, and the other sentences."""
    sentences = [(text, _clock_of_sentence(text)) for text in _text_about_clocks(note).split(". ")]
    rest = ". ".join(text for text, command in sentences if not command)
    return [command for _, command in sentences if command], rest


def why_no_clock(note: str, *, is_among_clocks: bool) -> Message | None:
    """Return why a note that speaks of a clock's size makes none, or None for any other note."""
    is_close = _NEARLY_A_CLOCK.search(note) or (is_among_clocks and re.search("[0-9]", note))
    return Message("A clock has a line to itself, as in `Alarm: 6-clock`.") if is_close else None


def gives_a_rank(item: str, pack: Pack) -> bool:
    """Return whether an item is like `Sergeant Krop: Tier 2`, with none of the party's other tallies."""
    written, rest = name_and_rest(item)
    named = _RANK.findall(rest)
    is_ranked = written and named and pack.find(named[0], pack.ranks)
    return bool(is_ranked) and not any(pack.find(word, pack.gauges) for word in named[1:])


def gives_a_standing(item: str) -> bool:
    """Return whether an item says how a faction stands with the party, as `status -1` does."""
    return bool(re.search(r"(?i)\b(?:status|estatus|standing):? [-+\u2212–]?[0-9]", item))


def with_rank_apart(item: str) -> str:
    """Return `Captain Rhee (Tier 2 duelist)` with a comma after the rank, but not `Vault (Tier 2 lock)`."""
    is_someone = any(map(is_a_sort_of_person, name_and_rest(item)[0].split()[:1]))
    return re.sub(_RANK_AND_SORT, r"(\1, ", item, count=1) if is_someone else item


def template_called(written: str, sheets: Mapping[str, str]) -> str:
    """Return the template of a name that may have a count, such as `4 goblins`, or nothing."""
    name, copies = counted_name(written, ())
    plural = name_alone(written).partition(" ")[2] if copies else ""
    return next((sheets[fold(one)] for one in (name, plural, *singulars(plural)) if fold(one) in sheets), "")


def sheet_named(item: str, sheets: Mapping[str, str]) -> str:
    """Return the template that an item names by itself or with a count, as `4 goblins` does, or nothing.

    `sheets` has the templates' names, by how they fold.
    """
    written, rest = name_and_rest(item)
    has_a_count = written[:1].isdigit() or counted_name(written, ())[1]
    is_about_it = item[len(written) :].startswith(":")
    stands_alone = not rest or _ONLY_A_SIDE.fullmatch(rest) or (says_hidden(rest) and not is_about_it)
    return template_called(written, sheets) if written and (has_a_count or stands_alone) else ""


def why_no_monster(item: str, sheets: Mapping[str, str]) -> Message | None:
    """Return why an item that comes close to asking for monsters gets none, or None if it does not."""
    written = name_and_rest(item)[0]
    words = written.split()
    starts = (" ".join(words[:length]) for length in range(2, min(len(words), _MOST_WORDS) + 1))
    is_counted = written[:1].isdigit()
    if template_called(written, sheets) or (
        is_counted and any(template_called(start, sheets) for start in starts)
    ):
        return Message("A monster's name stands alone or with a count, as in `- 2 ogres`.")
    name, copies = counted_name(written, ())
    if copies and len(words) == 2 and name_alone(item) == written:
        return Message("No template or monster of the library is called {name}.", name=name)
    return None


def names_extras(item: str) -> bool:
    """Return whether an item is like `2 Bluecoats` or `The Ghost: hidden`, which need no numbers."""
    written, rest = name_and_rest(item)
    is_counted = re.fullmatch(r"[0-9]{1,2} [A-ZÁÉÍÓÚ]\D{1,40}s", name_alone(written))
    return bool(is_counted or (written and _HIDDEN.search(rest)))
