"""Reads a line that names a scene's monsters, such as `Foes: 2 Skeletons` or `- Vesna (mage)`."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from campaigns.importing.hidden_words import name_alone, says_hidden
from campaigns.importing.markup import read_line
from campaigns.importing.notes import headings
from campaigns.importing.notes.asides import is_a_label
from campaigns.importing.notes.bare_lines import item_of, template_called
from campaigns.importing.notes.cast_lines import counted_name, name_and_rest, reads_as_one_name
from campaigns.importing.notes.items import Item
from campaigns.importing.notes.sorts_of_people import own_name_in
from rules.language.durations import count_in
from rules.language.own_names import names_and_kinds
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.text import fold

_BETWEEN = re.compile(r"[,;] (?:(?:and|y) )?| (?:and|y) ")
_ARTICLE = re.compile(r"^(?:an?|una?|one) ", re.IGNORECASE)
_WORD_OR_MARK = re.compile(r"[\w'’]+|[^\w\s*_-]")
_DICE_OR_FIGURES = re.compile(r"[0-9]?d[0-9]{1,2}|[0-9]{1,2}")
_BRACKETS = re.compile(r"\((?:an? |una? )?([^()]{1,60})\)")
_STATS = r"(?:stats|stat ?block|statistics|estadísticas|ficha|perfil)"
_STATS_OF = re.compile(
    rf" \((?:(?:use|uses|using|usa|usar|con) )?(?:(?:the|an?|las?|el) )?"
    rf"(?:(?:{_STATS}(?::| of| for| as| del?)|(?:treat )?as|como) (?:(?:the|an?|una?|la) )?"
    r"(?P<after>[^()]{1,60})"
    rf"|(?P<before>[^()]{{1,60}}?)(?:['’]s)? {_STATS})\)",
    re.IGNORECASE,
)
_LONGEST = 300
_MOST_WORDS = 4  # of a monster's name


def _foe(written: str, line: Item, sheets: Mapping[str, str]) -> Item | None:
    """Return the item for a monster's name with any count and own name, or None if more is said."""
    kind, bracket, aside = _ARTICLE.sub("", written).partition(" (")
    own_name, sheet = own_name_in(f" ({aside}"), template_called(kind, sheets)
    is_several = bool(counted_name(kind, ())[1])
    if not sheet or (bracket and (is_several or not (own_name and aside == f"{own_name})"))):
        return None
    if kind.endswith("s") and not (is_several or sheet.endswith("s")):  # a plural with no count
        return None
    return replace(line, kind="cast", text=kind, sheet=sheet, own_name=own_name)


def _with_stats_of_another(line: Item, text: str, sheets: Mapping[str, str]) -> Item | None:
    """Return the item for `Lady Isaude, the diva (use Ghost stats)`, with the other words as its note."""
    stats = _STATS_OF.search(text)
    if not stats or not (sheet := sheets.get(fold(stats["after"] or stats["before"]))):
        return None
    name, rest = name_and_rest(text[: stats.start()] + text[stats.end() :])
    name = name_alone(name)
    if not reads_as_one_name(name) or headings.is_part_of_a_scene(name) or is_a_label(name):
        return None
    if says_hidden(text):
        line = replace(line, is_hidden=True)
    return replace(line, kind="cast", text=f"{sheet}: {rest}" if rest else sheet, sheet=sheet, own_name=name)


def named_foe(line: Item, sheets: Mapping[str, str]) -> Item | None:
    """Return the item for `- Father Silt (cult fanatic)`, or None for a line that says more or less."""
    text = item_of(line.text).removesuffix(".")
    if foe := _with_stats_of_another(line, text, sheets):
        return foe
    for name, kind in names_and_kinds(text):
        sheet = sheets.get(fold(kind))
        is_a_name = fold(name) not in sheets and not (says_hidden(name) or re.search("[0-9:]", name))
        is_first = text.startswith(name) and name.split()[-1][0].isupper()
        if sheet and is_a_name and (is_first or own_name_in(f" ({name})")):
            return replace(line, kind="cast", text=kind, sheet=sheet, own_name=name)
    return None


def monsters_named(text: str, sheets: Mapping[str, str]) -> Iterator[str]:
    """Yield each template that a note has after a count, or alone in brackets."""
    words = _WORD_OR_MARK.findall(text)
    for index, word in enumerate(words):
        if _DICE_OR_FIGURES.fullmatch(word) or (word.isalpha() and (count_in(word.lower()) or 0) > 1):
            ends = range(index + 2, min(len(words), index + 1 + _MOST_WORDS) + 1)
            names = (" ".join(words[index + 1 : end]) for end in reversed(ends))
            yield from islice(filter(None, (template_called(f"2 {name}", sheets) for name in names)), 1)
    kinds = (*_BRACKETS.findall(text), *("".join(said) for said in _STATS_OF.findall(text)))
    yield from (sheets[fold(kind)] for kind in kinds if fold(kind) in sheets)


def foes_listed(line: Item, sheets: Mapping[str, str]) -> list[Item]:
    """Return an item for each monster of a list of foes, or none if the line is no such list.

    Refuses a list that says anything else, since that may be when or whether they come.
    """
    label, _, listed = read_line(0, line.text[:_LONGEST]).text.partition(": ")
    if not (listed and headings.is_of_foes(label) and sheets):
        return []
    foes = []
    for written in _BETWEEN.split(listed.rstrip(".")):
        if not (foe := _foe(written, line, sheets)) or len(line.text) > _LONGEST:
            raise Refusal(
                'It adds nobody, as "{words}" is not just a count and a known monster. '
                "`N` and then `p` lets you choose who is there.",
                words=written,
            )
        foes.append(foe)
    return foes
