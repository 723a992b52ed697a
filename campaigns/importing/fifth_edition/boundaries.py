"""Finds the stat blocks in a text, and where each begins and ends."""

import re
from collections.abc import Callable, Iterator, Sequence
from string import capwords

from msgspec import Struct

from campaigns.fifth_edition_text import BlockPart, section_called
from campaigns.importing.fifth_edition.block import HIT_POINT_LABEL, StatBlock
from campaigns.importing.fifth_edition.layout import Layout
from campaigns.importing.fifth_edition.line_kinds import (
    KIND_OF_CREATURE,
    SIZE_AND_TYPE,
    entry_in,
    field_in,
    has_its_number,
)
from campaigns.importing.fifth_edition.scores import is_of_scores
from campaigns.importing.fifth_edition.sentences import begins_with_a_roll
from campaigns.importing.fifth_edition.shorthand import kind_and_fields, with_labels_first
from campaigns.importing.fifth_edition.spellcasting import begins_a_list
from campaigns.importing.markup import Line, joined
from campaigns.importing.source import check_count
from rules.model import limits

_ARMOUR_CLASS = re.compile(r"(armou?r class|ac|clase de armadura|ca)\b[:. ]*([0-9]|$)", re.IGNORECASE)
_LATER_ARMOUR_CLASS = re.compile(r" (?:armou?r class|ac|clase de armadura|ca):? [0-9]", re.IGNORECASE)
_HIT_POINTS = re.compile(rf"(^|[0-9),.;/·] ?)({HIT_POINT_LABEL})\b", re.IGNORECASE)
_NAMED = re.compile(r'(?:name|nombre): "?([^"]+)"?', re.IGNORECASE)
_OF_AN_ENTRY = re.compile(
    r"^(?:hit|failure|success|impacto|acierto|fallo|éxito|at will|a voluntad):|repeats? the sav"
    r"|^(?:damage|condition) (?:immun|resis|vulner)|^(?:the target|el objetivo)\b",
    re.IGNORECASE,
)
_BESIDE_THE_NAME = re.compile(
    r"^(?:monster )?(?:stats|stat ?block|estadísticas|boss|jef[ea]): "
    r"| \(?[x×][0-9]+\)?$| \([0-9]+ (?:en )?total\)$",
    re.IGNORECASE,
)
_KIND_AFTER_THE_NAME = re.compile(rf"(?: \(|, | [–—-] ){SIZE_AND_TYPE.pattern}.*", re.IGNORECASE)
_CHALLENGE_AFTER_THE_NAME = re.compile(
    r"[ ,(–—-]{1,4}((?:cr|challenge|vd|desafío):? [0-9].*?)\)?$", re.IGNORECASE
)
_MOST_SMALL_WORDS = 4  # of a name that is written with no capital
_MOST_KIND_LINES = 6
_HEAD_LETTERS = 120  # of a line, within which its armour class is looked for
_NEAR = 8  # lines: from a name to its armour class, and from that to the hit points


class FoundBlock(Struct):
    """A stat block, and where it stands in a text."""

    block: StatBlock
    lines: range  # by their place in the text
    level: int  # of its name, if that is a heading


def _anchors(lines: Sequence[Line]) -> Iterator[int]:
    """Yield the index of each line that marks a stat block: an armour class with hit points near it."""
    last = -_NEAR
    for index, line in enumerate(lines):
        if index - last <= 1:
            continue
        if _ARMOUR_CLASS.match(line.text):
            near = [other.text[:80] for other in lines[max(0, index - 2) : index + 2 * _NEAR]]
        elif fields := _fields_under_a_name(lines, index):
            near = [fields, *(other.text[:80] for other in lines[index + 1 : index + 2])]
        else:
            continue
        if any(_HIT_POINTS.search(text) for text in near):
            last = index
            yield index


def _fields_under_a_name(lines: Sequence[Line], index: int) -> str:
    """Return the fields of a line like `Medium undead, AC 14` or `HP 9, AC 12`, if it is under a name."""
    if not _LATER_ARMOUR_CLASS.search(lines[index].text[:_HEAD_LETTERS]):
        return ""
    fields = with_labels_first(kind_and_fields(lines[index].text)[1])
    first = field_in(fields)
    above = (line for line in reversed(lines[max(0, index - 3) : index]) if line.text)
    name = next((line for line in above if not SIZE_AND_TYPE.match(line.text)), None)
    if not (first and has_its_number(first) and name):
        return ""
    is_short = len(name.text) <= limits.NAME_LETTERS and not re.search(r"[.!?]$|[0-9]", name.text)
    is_alike = name.is_quoted == lines[index].is_quoted and not name.is_listed
    return fields if name.level or (is_short and is_alike) else ""


def _name_at(lines: Sequence[Line], anchor: int, earliest: int) -> int | None:
    """Return the index of the line that names the block at an anchor, or None. It looks up to `earliest`."""
    above = [
        index for index in range(anchor - 1, max(earliest, anchor - 3 * _NEAR) - 1, -1) if lines[index].text
    ]
    if named := [index for index in above[:_NEAR] if _NAMED.fullmatch(lines[index].text)]:
        return named[0]
    for index in _from_the_kind_up(lines, above)[:_NEAR]:
        line = lines[index]
        is_detail = field_in(line.text) or is_of_scores(line.text, has_begun=True)
        if line.level and not KIND_OF_CREATURE.match(line.text):
            return index
        if not (is_detail or KIND_OF_CREATURE.match(line.text)):
            if len(line.text) <= limits.NAME_LETTERS and not line.text.endswith("."):
                return index
            return next((other for other in above[:_NEAR] if lines[other].level), None)
    return None


def _from_the_kind_up(lines: Sequence[Line], above: list[int]) -> list[int]:
    """Return the lines above an anchor, nearest first, without those to which its kind of creature wraps."""
    text = ""
    for count, index in enumerate(above[:-1][:_MOST_KIND_LINES], 1):
        line = lines[index]
        if line.level or line.text.endswith(".") or above[0] - index >= count:
            break
        text = joined(line.text, text)
        if KIND_OF_CREATURE.match(text) and not lines[above[count]].text.endswith(" or"):
            return above[count:]
    return above


def _fields_beside_the_name(line: Line) -> list[BlockPart]:
    """Return the challenge that stands on a block's first line, as in `Gnoll CR 4`, if one does."""
    found = _CHALLENGE_AFTER_THE_NAME.search(line.text)
    field = field_in(found[1]) if found else None
    return [field] if field else []


def _name_in(line: Line) -> str:
    """Return the name on a block's first line, without a label, a count, a kind or a challenge.

    The end of a sentence is none.
    """
    named = _NAMED.fullmatch(line.text)
    name = named[1] if named else _BESIDE_THE_NAME.sub("", line.text.rstrip(":"))
    if _fields_beside_the_name(line):
        name = _CHALLENGE_AFTER_THE_NAME.sub("", name)
    name = _KIND_AFTER_THE_NAME.sub("", name)
    if not line.level and name[:1].islower() and len(name.split()) > _MOST_SMALL_WORDS:
        return ""
    return capwords(name) if name.isupper() else name


def _end(
    lines: Sequence[Line], start: int, anchor: int, limit: int, is_foreign: Callable[[Line], bool]
) -> int:
    """Return the index of the first line after an anchor that cannot be part of its block, or `limit`."""
    first, has_entries = lines[start], False
    is_quoted, letters = lines[anchor].is_quoted, 0
    for index in range(anchor, limit):
        line = lines[index]
        is_section = section_called(line.text)
        is_deeper = line.level > max(2, first.level) and first.level
        following = lines[index + 1].text if index + 1 < limit else ""
        is_apart = line.is_listed or not lines[index - 1].text
        if line.text and (
            line.is_quoted != is_quoted
            or (
                has_entries
                and is_quoted
                and not (lines[index - 1].is_quoted or line.starts_bold or is_section)
            )
            or (line.level and not (is_section or is_deeper))
            or (has_entries and (line.is_in_a_table or (is_apart and is_foreign(line))))
        ):
            return index
        is_entry = not has_entries and not field_in(line.text) and entry_in(line, following, "")
        has_entries = has_entries or bool(is_section or is_entry)
        letters += len(line.text)
        if letters > 2 * limits.BLOCK_LETTERS:
            return index + 1  # it will be refused for its size
    return limit


def find_blocks(lines: Sequence[Line], is_foreign: Callable[[Line], bool]) -> list[FoundBlock]:
    """Return every stat block in a text. One whose name cannot be found has an empty name.

    `is_foreign` tells a line that belongs to the text around, and so ends a block.
    """
    anchors = list(_anchors(lines))
    check_count(len(anchors))
    earliest = [0, *(anchor + 1 for anchor in anchors)]  # a name comes after the anchor before it
    names = [_name_at(lines, anchor, first) for anchor, first in zip(anchors, earliest, strict=False)]
    starts = [anchor if name is None else name for anchor, name in zip(anchors, names, strict=True)]
    tops = [_top(lines, start) for start in starts]
    # A file that heads a monster twice is a book of them, and its other headings only group them.
    is_a_book = any(
        top < start and lines[top].text == lines[start].text for top, start in zip(tops, starts, strict=True)
    )
    has_scenes = not is_a_book and any(
        0 < line.level <= 2 for line in _lines_of_no_block_heading(lines, starts)
    )
    found = []
    for anchor, name, start, limit in zip(anchors, names, starts, [*starts[1:], len(lines)], strict=False):
        end = _end(lines, start, anchor, limit, is_foreign)
        body = start if name is None else start + 1
        layout = Layout().read(lines[body:end])
        if has_scenes and lines[start].level not in (1, 2):  # prose after it is then the scene's
            end = body + layout.ends_at - lines[body].number + 1
            layout = Layout().read(lines[body:end])
        parts = _with_prose(layout.parts, _more_of_it(lines, end, limit, is_foreign))
        if name is not None and not any(part.key == "challenge" for part in parts):
            parts = [*_fields_beside_the_name(lines[name]), *parts]
        block = StatBlock("" if name is None else _name_in(lines[name]), parts, layout.source)
        found.append(
            FoundBlock(block, range(_top(lines, start) if is_a_book else start, end), lines[start].level)
        )
    return found


def _more_of_it(
    lines: Sequence[Line], end: int, limit: int, is_foreign: Callable[[Line], bool]
) -> Iterator[str]:
    """Yield the lines soon after a block's end that look like more of it, as far as the next scene."""
    unlike = 0
    for index in range(end, limit):
        if not (line := lines[index]).text:
            continue
        follows_on = not unlike and bool(lines[index - 1].text)
        is_of_the_notes = is_foreign(line) and not (follows_on and field_in(line.text))
        if _is_like_a_part(line, follows_on=follows_on) and not is_of_the_notes:
            unlike = 0
            yield line.text
        elif 0 < line.level <= 2 or (line.level and line.text[0].isdecimal()) or unlike == _NEAR:
            return
        else:
            unlike += 1


def _is_like_a_part(line: Line, *, follows_on: bool) -> bool:
    """Return whether a line looks like part of a stat block. Less is asked if it `follows_on` from one."""
    field, entry = field_in(line.text), entry_in(line, "", "")
    if follows_on and (field or (entry and entry.body) or (line.level and line.text.endswith("."))):
        return True
    return bool(
        section_called(line.text)
        or (field and has_its_number(field))
        or (entry and entry.body and (begins_with_a_roll(entry.body) or "(" in entry.title))
        or begins_with_a_roll(line.text)
        or begins_a_list(line.text)
        or _OF_AN_ENTRY.search(line.text)
        or (follows_on and is_of_scores(line.text, has_begun=False))
    )


def _with_prose(parts: list[BlockPart], texts: Iterator[str]) -> list[BlockPart]:
    """Return a block's parts with more prose before its entries, so that it runs on from none of them."""
    first = next((index for index, part in enumerate(parts) if part.kind in ("heading", "entry")), len(parts))
    return [*parts[:first], *(BlockPart("prose", "traits", "", text) for text in texts), *parts[first:]]


def _top(lines: Sequence[Line], start: int) -> int:
    """Return the index of a higher heading that stands straight above a block's name, or else of the name."""
    above = next((index for index in range(start - 1, -1, -1) if lines[index].text), start)
    return above if 1 < lines[above].level < lines[start].level else start


def _lines_of_no_block_heading(lines: Sequence[Line], starts: list[int]) -> Iterator[Line]:
    """Yield the lines that neither start a stat block nor head one of its sections."""
    names = set(starts)
    return (line for index, line in enumerate(lines) if index not in names and not section_called(line.text))
