"""Reads a line that gives a character, such as `4 guards: hp 14, str 4, spear 3` or `Arlyn: prowl 2`."""

import re
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from string import capwords

from msgspec import Struct

from campaigns.importing.fifth_edition.block import GAME
from campaigns.importing.fifth_edition.line_kinds import SIZE_AND_TYPE
from campaigns.importing.fifth_edition.shorthand import kind_and_fields
from campaigns.importing.hidden_words import name_alone
from campaigns.importing.hit_points import ABBREVIATIONS, ANY_WORD, EVERYDAY_WORDS
from campaigns.importing.markup import Line
from campaigns.importing.notes.among_prose import Sifted, sift, sift_lines
from campaigns.importing.sheet_fields import context_for
from rules.language.directory import singulars
from rules.language.durations import count_in
from rules.language.verb import Context
from rules.mechanics.core.cast.sheets import PLAYER
from rules.model import limits
from rules.model.messages import Message, Refusal
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.state import Campaign, new_campaign
from rules.model.text import fold
from rules.packs.shelf import bundled, bundled_names
from rules.packs.tracks import marks_named

_SHORT_HP = "|".join(ABBREVIATIONS)
# This only tells which lines are worth reading. What they give is for the reader of fields to say.
_NEAR_HP = re.compile(
    rf"(?<![^\W\d])(?:{ANY_WORD})[ :=]*d?[0-9]|[0-9] ?(?:{ANY_WORD})\b(?![ :=]+[0-9])", re.IGNORECASE
)
_NAME_ENDS = re.compile(rf": | \(| [-–—·] |, | (?=(?:{ANY_WORD}|ac|ca)[ :=]+[0-9])", re.IGNORECASE)
_COUNTED = re.compile(
    r"(?:(?P<count>[0-9]{1,3}|[0-9]?d[0-9]{1,2})[x×]? )?(?P<name>.+?)(?: \(?[x×] ?(?P<copies>[0-9]{1,3})\)?)?"
)
_ONE_WORD_IN_BRACKETS = re.compile(r"\((?:played by |(?:player|jugadora?): )?([^\W\d_]+)\)")
_ITEM_NUMBER = re.compile(r"^[0-9]+[.)] (\[[ xX]\] )?")
_ONLY_A_COUNT = re.compile(rf"[0-9]+ (?:{'|'.join(EVERYDAY_WORDS)}) \w", re.IGNORECASE)  # `2 life stealers`
_RATING = re.compile(r"(?:^|[,;:(·] ?)([^\W\d_]+)[ :=]+[+-]?[0-9](?=$|[,;.)]| ·)")
# `Enemies: the captain and 4 thugs (hp 12)` gives the thugs' numbers.
_LIST_OF_FOES = re.compile(
    r"(?:enemies|foes|enemigos|monsters|monstruos): (?:(?P<others>[^()0-9]+?)(?:,| and| y) )?"
    r"(?P<line>[0-9][^(),:]+ \(.*)",
    re.IGNORECASE,
)
_ROLE = re.compile(
    r"(?:(?:mini-?|final )?boss|jef[ea](?: final)?|villain|villan[oa]|enemy|enemig[oa]|npc|pnj"
    r"|monster|monstruo|hidden|ocult[oa]|secret[oa]?): (?=.)",
    re.IGNORECASE,
)
_A_SENTENCE = re.compile(
    r"\b(has|have|is|are|can|takes?|if|when|at|with|tiene|tienen|es|son|si|cuando|con)\b", re.I
)
# With a capital, any of these but the first few may be a name, as in `Tom Waits`.
_TELLS_WHO_IS_THERE = re.compile(
    r"^(?i:hay|there|here|aquí|allí|dentro|inside)\b|\b(?:hay|había|habrá|was|were|están?|viven?|vienen?"
    r"|(?:esper|aguard|acech|vigil|lleg|atac|custodi|patrull)an?|duermen?|aparecen?|salen?"
    r"|(?:wait|await|lurk|sleep|stand|sit|hide|arrive|appear|emerge|come)s?|an?|una?|unos|unas) "
    r"|\b(?:waits?|lurks?|sleeps?|arrives?|appears?|esperan?|acechan?|duermen?|llegan?|aparecen?)$"
)
_PLURALS = {
    "men": "man",
    "ieves": "ief",
    "lves": "lf",
    "rves": "rf",
    "bies": "bie",
    "xies": "xie",
    "ies": "y",
}
_PLURALS |= {f"{end}es": end for end in ("ch", "sh", "ss", "x", "dor")}
_PLURALS |= {"ladrones": "ladrón", "dragones": "dragón", "matones": "matón", "s": ""}
_MOST_NAME_WORDS, _LONGEST = 5, 600


class CastLine(Struct):
    """What a character's line gives: a name, how many, their fields, and their notes."""

    name: str
    copies: str  # a number, dice or nothing
    fields: Sifted
    notes: list[str]


def without_its_role(text: str) -> str:
    """Return a line without a label such as `Boss:`, if a name with a capital follows that."""
    role = _ROLE.match(text)
    return text[role.end() :] if role and text[role.end()].isupper() else text


def name_and_rest(text: str) -> tuple[str, str]:
    """Split a character's line into the name and the rest."""
    named = without_its_role(text)
    if named != text and (end := _NAME_ENDS.search(named)) and _NEAR_HP.search(named, end.start()):
        first = named[: end.start()]
        text = named if first.istitle() and reads_as_one_name(first) and end[0] != ": " else text
    if foes := _LIST_OF_FOES.fullmatch(text):
        text = foes["line"].rstrip(".")
    end = _NAME_ENDS.search(text)
    cut = end.start() if end else len(text)
    first, stop, others = text[:cut].partition(". ")
    if SIZE_AND_TYPE.match(others):
        return first, text[len(first + stop) :]
    name, rest = text[:cut].rstrip("."), text[cut:]
    if name.endswith("s") and _NEAR_HP.search(rest):  # as in `Sailors (2): hp 5`
        rest = re.sub(r"^ \((?=[0-9]{1,2}\))", " (x", rest)
    if copies := re.match(r" \((x ?[0-9]+)\)", rest):
        name, rest = f"{name} {copies[1]}", rest[copies.end() :]
    return name, rest.lstrip(":,-–—· ")


def others_named(text: str) -> str:
    """Return whom a list of foes names before those whose numbers it gives, or nothing."""
    foes = _LIST_OF_FOES.fullmatch(text)
    return (foes and foes["others"]) or ""


def cast_text(line: Line) -> str:
    """Return a line's text without the number of its item, its box or any backticks."""
    return _ITEM_NUMBER.sub("", line.text.replace("`", ""))


@cache
def _in_any_game() -> Context:
    """Return what a line is read against while it is not known which game the notes are for."""
    return context_for(replace(new_campaign(), system=GAME))  # in which a trait may also have a sign


def _is_a_sentence(words: str) -> bool:
    """Return whether the words that start a line tell of someone, as `Inside lurk 3 smugglers` does."""
    has_a_count_within = any(
        (count.isdigit() or count_in(count) or re.fullmatch("[0-9]?d[0-9]+", count)) and noun.endswith("s")
        for count, noun in pairwise(words.split()[1:])
    )
    return has_a_count_within or bool(_A_SENTENCE.search(words) or _TELLS_WHO_IS_THERE.search(words))


def reads_as_one_name(words: str) -> bool:
    """Return whether some words can be the name of one: few, with a capital, and no count or sentence."""
    is_short = words[:1].isupper() and len(words.split()) <= _MOST_NAME_WORDS
    return is_short and not (re.search("[0-9]", words) or counted_name(words, ())[1] or _is_a_sentence(words))


@lru_cache(maxsize=limits.NOTES_COMMANDS)  # each line is asked about several times
def _gives_a_character(text: str) -> bool:
    """Return whether a text is a short name and then parts, of which one gives hit points or a rating."""
    if not (len(text) < _LONGEST and re.search("[0-9]", text) and _NAME_ENDS.search(text)):
        return False
    if kind_and_fields(text)[0] and re.search(r"(?i)\b(?:ac|ca):? [0-9]", text):  # a stat block's head
        return False
    name, rest = name_and_rest(text)
    if len(name.split()) > _MOST_NAME_WORDS or not re.search(r"[^\W\d_]", name):
        return False
    if (rating := _RATING.fullmatch(name)) and is_a_rating(rating[1]):  # as in `Prowl 2, Finesse 1`
        return False
    if _is_a_sentence(name_alone(name)) or (_NEAR_HP.search(name) and not _ONLY_A_COUNT.match(name)):
        return False
    try:
        if _NEAR_HP.search(rest) and sift(rest, _in_any_game(), only_for_hp=True).has_plain_hp:
            return True
    except Refusal:  # its hit points are wrong, which is told when it is read
        return True
    return any(map(is_a_rating, _RATING.findall(rest.partition(". ")[0])))


def is_a_rating(word: str) -> bool:
    """Return whether a word is a usual trait of a game without hit points, such as `prowl`."""
    packs = (pack for pack in map(bundled, bundled_names()) if not pack.health)
    return any(pack.find(word, pack.traits.usual) for pack in packs)


def is_a_cast_line(line: Line) -> bool:
    """Return whether a line gives a character. A row of a table never does by itself."""
    return not line.is_in_a_table and _gives_a_character(cast_text(line))


def _singular(plural: str, templates: Collection[str]) -> str:
    """Return the singular of a name: that of a template if one fits, or else by its ending."""
    if known := next(
        (template for template in templates if fold(template) in (fold(plural), *singulars(plural))), ""
    ):
        return known
    first, of, rest = re.split(r"( (?:of|de|del) |$)", plural, maxsplit=1)
    end = next((ending for ending in _PLURALS if first.lower().endswith(ending)), "")
    return first[: len(first) - len(end)] + _PLURALS.get(end, "") + of + rest


def counted_name(written: str, templates: Collection[str]) -> tuple[str, str]:
    """Return the name of one and how many there are, if several: `guard` and `4`, from `4 guards`."""
    written = name_alone(written)
    first, _, others = written.partition(" ")
    in_words = count_in(first.lower()) if others and first.isalpha() and others.endswith("s") else None
    counted = _COUNTED.fullmatch(f"{in_words} {others}" if in_words else written)
    if not counted:
        return written, ""
    copies = counted["count"] or counted["copies"] or ""
    copies = "" if copies == "1" else copies
    name = _singular(counted["name"], templates) if copies else counted["name"]
    return name, copies


def name_of(text: str, templates: Collection[str]) -> tuple[str, str]:
    """Return the name that a character's line gives, as a sheet has it, and how many they are if several."""
    name, copies = counted_name(name_and_rest(text)[0] or text, templates)
    return capwords(name) if name.isupper() else name[:1].upper() + name[1:], copies


def read_cast_line(
    text: str, campaign: Campaign, templates: Collection[str], language: str, lines: Sequence[str] = ()
) -> CastLine:
    """Return what a character's line gives, or their sheet's `lines`. What is not understood is a note."""
    context = context_for(campaign, language)
    if lines:
        fields, notes = sift_lines(lines, context)
        for track in context.pack.tracks:
            if marks := marks_named(context.pack, track, ". ".join(notes)):
                fields, notes = sift_lines([f"{track} {len(marks)}", *lines], context)
        return CastLine(*name_of(text, templates), fields, notes)
    rest = name_and_rest(text)[1]
    fields = sift(rest, context)
    for track in context.pack.tracks:
        if marks := marks_named(context.pack, track, fields.note):
            fields = sift(f"{track} {len(marks)}, {rest}", context)
    return CastLine(*name_of(text, templates), fields, [fields.note] if fields.note else [])


def fields_in_any_game(text: str, *, is_wary: bool = False) -> Sifted:
    """Return the fields of a text whose game is not known yet. A number that is refused gives none."""
    try:
        return sift(text, _in_any_game(), is_wary=is_wary)
    except Refusal:
        return Sifted()


def how_to_write_one(pack: Pack) -> Message:
    """Return advice on how to write a character's line in a game."""
    if pack.health:
        return Message("A character's line looks like `Ana: hp 20`.")
    return Message("A character's line has a name and a rating, or you can use `add`.")


def says_player(text: str) -> bool:
    """Return whether a character's line marks them as a player."""
    if not any(word in text.lower() for word in PLAYER.spellings):
        return False
    return bool(fields_in_any_game(name_and_rest(text)[1]).args.get(PLAYER.en))


def name_in_brackets(text: str) -> str:
    """Return the one word with a capital in brackets after a character's name, as in `Ana (Lucía)`."""
    found = _ONE_WORD_IN_BRACKETS.match(name_and_rest(text)[1])
    return found[1] if found and found[1].istitle() else ""


def mentions_hit_points(text: str) -> bool:
    """Return whether a text has a number beside `hp` or the like, as a character's line would."""
    return bool(re.search(rf"(?i)\b({_SHORT_HP})[ :=]+[0-9]|[0-9] ?({_SHORT_HP})\b", text))


def gives_hit_points(text: str) -> bool:
    """Return whether a text has a number or dice beside any word for hit points."""
    return bool(_NEAR_HP.search(text))
