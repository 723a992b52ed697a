"""Compares what a stat block held with what its sheet made of it, and finds the words that were not used.

Each kind of part has to show that it was used. So a layout that no reader knows is reported, and not lost.
"""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from campaigns.fifth_edition_text import END_OF_ATTACK_LABEL, BlockPart, section_called
from campaigns.importing.fifth_edition import multiattack
from campaigns.importing.fifth_edition.block import StatBlock
from campaigns.importing.fifth_edition.defences import FIELDS, unknown_in
from campaigns.importing.fifth_edition.line_kinds import (
    ANY_FIELD,
    ANY_SECTION,
    BEGINS_A_SENTENCE,
    KIND_OF_CREATURE,
    is_in_title_case,
)
from campaigns.importing.fifth_edition.numbers import Numbers
from campaigns.importing.fifth_edition.spellcasting import begins_a_list
from campaigns.importing.markup import SOFT_HYPHEN
from rules.model.state import Character
from rules.model.text import find

_ASIDE = r"(?: ?\([^()]{0,200}\))?"
_DICE = r"\( ?[0-9]* ?d[0-9]+(?: ?[-+\u2212–] ?[0-9]+)? ?\)"
_XP = re.compile(r"\b(?:xp|px):? ?[0-9][0-9,. ]{0,8}|[0-9][0-9,. ]{0,8}(?:xp|px)\b", re.IGNORECASE)
# For each field with a number, as much of its text as the sheet takes or has no need of.
_USED = {
    key: re.compile(pattern, re.IGNORECASE)
    for key, pattern in {
        "ac": rf"[0-9]+{_ASIDE}",
        "hp": rf"[0-9]+ ?{_DICE}|[0-9]*d[0-9]+(?: ?[-+\u2212–] ?[0-9]+)?(?: ?\([0-9]+\))?"
        r"|[0-9]+(?:[,.][0-9]{3})?(?: ?(?:/|of|de) ?[0-9]+)?",
        "initiative": r"[-+\u2212–]? ?[0-9]+(?: ?\([0-9]+\))?",
        "challenge": rf"(?:[0-9]+(?:[/\u2044.][0-9]+)?|none|[-—–])?{_ASIDE}",
        "proficiency": r"\+?[0-9]+",
    }.items()
}
_ANOTHER_ARMOUR = re.compile(r"[0-9]+\b[^.]{0,60}?(?<!\+)\b[0-9]{1,2} [^.]{1,60}")
_WORD = re.compile(r"[^\W\d_]+|[0-9]+")
_AN_ATTACK = re.compile(END_OF_ATTACK_LABEL, re.IGNORECASE)
_BETWEEN_SENTENCES = re.compile(r"\n|(?<=[.!?])(?!(?<=ft\.) [a-z]|(?<=FT\.)) ?(?=[^\W\d_]|[¡¿])")
_LIKE_A_TITLE = re.compile(r"[¡¿]?(?P<name>[^\W\d_]+(?:[ '’/-][^\W\d_]+){0,5})(?: ?\([^()]{0,80}\))?[.!?]")
_MOST_PLAIN_WORDS = 3  # of a title that has no capitals to show it by
_BEGINS_A_PART = re.compile(
    rf"(?:{ANY_SECTION})(?:$|:| ?(?-i:[A-Z])| (?:[^ .]+ ){{0,3}}[^ .]+\.$)"
    rf"|(?:{ANY_FIELD})(?::| [+-]?[0-9])"
    r"|(?:damage|condition) (?:immun|resis|vulner)",
    re.IGNORECASE,
)
_HEADING_IN_A_TITLE = re.compile(rf"(?:{ANY_SECTION}) ?(?-i:[A-Z])", re.IGNORECASE)
_KIND_IN_A_NAME = re.compile(
    r"(?<=.)(?:Tiny|Small|Medium|Large|Huge|Gargantuan|Diminut|Pequeñ|Median|Grande|Enorme)[^,]{0,40}, .*"
)
_ENDS_WITH_A_HEADING = re.compile(rf"(?:\b|(?-i:(?=[A-Z])))(?:{ANY_SECTION})$", re.IGNORECASE)
_NOT_OF_A_LIST = re.compile(
    rf"\b[^\W\d_]{{1,40}}(?<!\bft)(?<!\bm)(?: ?\([^()]{{0,80}}\))?[.!] ?[^\W\d_]"
    r"|\b(?:str|fue) (?:dex|des|[0-9])"
    rf"|\b(?:{ANY_FIELD}):|[0-9]d[0-9]|\bdc [0-9]|\b(?:immun|inmun|resist|vulnerab)",
    re.IGNORECASE,
)
_WORD_START = re.compile(r"\b\w|(?<=[a-z])[A-Z]")
_LONGEST_LABEL = 40  # letters
_NOT_OF_SPELLS = re.compile(r"(?:\w{1,20} )?(?:Actions|Reactions|Acciones|Reacciones)|\b\w+\. \w")
_OF_LEGENDARY_ACTIONS = re.compile(r"legendary action|acci\w+ legendaria", re.IGNORECASE)
_IN_THE_LAIR = re.compile(r"[0-9] (?:xp |px )?(?:in (?:its )?lair|en (?:la |su )?guarida)", re.IGNORECASE)
_FROM_A_NUMBER_ON = re.compile(r"(?<![(0-9])[0-9](?![0-9]*%).*")  # an alignment may have percentages
_OF_SPELLS = re.compile(r"cast|spell|conjuro|lanza|at will|a voluntad|/d[aí]", re.IGNORECASE)


class Leftover(Struct, frozen=True):
    """Something in a stat block that its sheet does not play."""

    mark: str  # the name of the part that holds it, as `by_hand` has it
    words: str = ""  # for the report. A part that was understood, but is for the GM to play, has none


def leftovers(block: StatBlock, sheet: Character, numbers: Numbers) -> Iterator[Leftover]:
    """Yield all that a block holds and its sheet does not."""
    seen: set[str] = set()
    for part in block.parts:
        if part.kind == "field":
            is_repeated = part.key in seen and part.key in (*_USED, "saves", "skills")
            seen.add(part.key)
            unused = [f"{part.title} {part.body}"] if is_repeated else _unused_of_field(part, numbers)
            if part.key == "ac" and _ANOTHER_ARMOUR.fullmatch(part.body) and not is_repeated:
                unused = list(_other_parts_in(part.body)) or [""]
        elif part.kind == "heading":
            unused = [] if section_called(part.title) else [part.title]
        elif part.kind == "prose":
            unused = _unused_of_prose(part, block)
        else:
            unused = [*_other_parts_in(part.body), *_other_attacks_in(part.body)]
            if _HEADING_IN_A_TITLE.match(part.title):
                unused.append(part.title)
            if not _is_on_the_sheet(part, sheet):
                unused.append("")
        yield from (Leftover(part.name, words) for words in unused)
    if block.source and (kind := _KIND_IN_A_NAME.search(block.name)):
        yield Leftover(kind[0].lower(), kind[0])
    if lost := _in_no_part(block):
        yield Leftover(lost.lower(), lost)


def _unused_of_field(field: BlockPart, numbers: Numbers) -> list[str]:
    """Return the words of a field that give the sheet nothing, and are not just there to be read."""
    if pattern := _USED.get(field.key):
        used = pattern.match(field.body)
        rest = field.body[used.end() if used else 0 :].strip(" .,;·")
        if field.key == "challenge":
            rest = _XP.sub("", rest, count=1).strip()
        return [rest] if _WORD.search(rest) else _mark_if_of_the_lair(field.body)
    if field.key in ("scores", "saves", "skills"):
        return numbers.unused.get(field.key, [])
    if field.key in FIELDS:
        return unknown_in(field.key, field.body) or _unlike_a_list(field.body)
    return _unlike_a_list(field.body)


def _mark_if_of_the_lair(text: str) -> list[str]:
    """Return a mark with no words to report if a text has another number for the lair, which the GM sets."""
    return [""] if _IN_THE_LAIR.search(text) else []


def _unlike_a_list(text: str) -> list[str]:
    """Return the rest of a field such as `Languages`, from where it stops looking like a list."""
    found = _NOT_OF_A_LIST.search(text) or _heading_at_end(text)
    return [text[found.start() :]] if found else []


def _heading_at_end(text: str) -> re.Match[str] | None:
    """Match a section's heading at the end of a text, unless it is the `attacks` of a resistance."""
    found = _ENDS_WITH_A_HEADING.search(text, max(0, len(text) - 30))
    return found if found and found[0].lower() not in ("attacks", "ataques") else None


def _unused_of_prose(prose: BlockPart, block: StatBlock) -> list[str]:
    """Return a line of prose, unless it is the kind of creature or says how legendary actions are taken."""
    if prose.key == "legendary" and _OF_LEGENDARY_ACTIONS.search(prose.body):
        return [
            *_other_parts_in(prose.body),
            *_other_attacks_in(prose.body),
            *_mark_if_of_the_lair(prose.body),
        ]
    if KIND_OF_CREATURE.match(prose.body):
        return _unlike_a_list(prose.body) or _FROM_A_NUMBER_ON.findall(prose.body)
    # An export sets its description apart from its rules, so nothing can be hidden in it.
    return [prose.body] if block.source else []


def _other_attacks_in(text: str) -> list[str]:
    """Return the sentence of each attack roll in a text after its start, with the title before it."""
    found = []
    for roll in _AN_ATTACK.finditer(text):
        *earlier, _ = text[max(0, roll.start() - 120) : roll.start()].split(". ")
        if earlier:
            found.append(f"{earlier[-1]}. {text[roll.start() : roll.end() + 4]}")
    return found


def _other_parts_in(text: str) -> Iterator[str]:
    """Yield each place in a text where another entry, heading or field seems to begin."""
    if _OF_SPELLS.search(text):
        yield from _after_lists_of_spells(text)
    sentences = _BETWEEN_SENTENCES.split(text)
    for index, sentence in enumerate(sentences):
        following = " ".join(sentences[index + 1 : index + 2])
        if (index and _BEGINS_A_PART.match(sentence)) or (following and _is_like_a_title(sentence)):
            yield f"{sentence} {following}".strip()
        elif heading := _heading_at_end(sentence):
            yield heading[0]


def _after_lists_of_spells(text: str) -> Iterator[str]:
    """Yield whatever has run on from a list of spells, which has no full stop to end it."""
    for line in text.split("\n"):
        starts = (word.start() for word in _WORD_START.finditer(line))
        first = next((start for start in starts if begins_a_list(line[start : start + _LONGEST_LABEL])), None)
        if first is not None and (found := _NOT_OF_SPELLS.search(line, first)):
            yield line[found.start() :]


def _is_like_a_title(sentence: str) -> bool:
    """Return whether a sentence is so short, or so full of capitals, that it may be an entry's title."""
    found = _LIKE_A_TITLE.fullmatch(sentence)
    if not found or BEGINS_A_SENTENCE.match(sentence):
        return False
    name = found["name"]
    return len(name.split()) <= _MOST_PLAIN_WORDS or name[0].islower() or is_in_title_case(name)


def _is_on_the_sheet(entry: BlockPart, sheet: Character) -> bool:
    """Return whether an entry gave the sheet something, or is marked there."""
    names = (*sheet.weapons, *sheet.abilities, *sheet.by_hand)
    if entry.name in names or entry.title.lower() in names or find(entry.name, multiattack.NAMES):
        return True
    # Spells, and the options of a choice, go under their own names. The choice gives them its price.
    is_a_choice = "(" in entry.title and any(ability.source for ability in sheet.abilities.values())
    is_regeneration = bool(sheet.regen) and str(sheet.regen) in entry.body
    return is_a_choice or is_regeneration or bool(sheet.abilities and _OF_SPELLS.search(entry.body))


def _in_no_part(block: StatBlock) -> str:
    """Return the words of a block's lines that none of its parts holds."""
    written = Counter(_WORD.findall(" ".join(block.source).replace(SOFT_HYPHEN, "")))
    kept = Counter(_WORD.findall(" ".join(f"{part.title} {part.body}" for part in block.parts)))
    return " ".join(written - kept)
