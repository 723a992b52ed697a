"""Finds the stat blocks in a text, and where each begins and ends."""

import re
from collections.abc import Callable, Iterator, Sequence
from string import capwords

from msgspec import Struct

from campaigns.fifth_edition_text import section_called
from campaigns.importing.fifth_edition.block import HIT_POINT_LABEL, Block
from campaigns.importing.fifth_edition.layout import Layout, entry_in, field_in
from campaigns.importing.fifth_edition.scores import is_of_scores
from campaigns.importing.markup import Line
from campaigns.importing.source import check_count
from rules.model import limits

_ARMOUR_CLASS = re.compile(r"(armou?r class|ac|clase de armadura|ca)\b[:. ]*([0-9]|$)", re.IGNORECASE)
_HIT_POINTS = re.compile(rf"(^|[0-9),;·] )({HIT_POINT_LABEL})\b", re.IGNORECASE)
_KIND_OF_CREATURE = re.compile(
    r"(tiny|small|medium|large|huge|gargantuan) .*(,|beast|humanoid|dragon|undead|fiend|monstrosity)"
    r"|.{3,40} (diminut|pequeñ|median|grande|enorme|gargantuesc).*,",
    re.IGNORECASE,
)
_NEAR = 8  # lines: from a name to its armour class, and from that to the hit points


class Found(Struct):
    block: Block
    lines: range  # by their place in the text
    level: int  # of its name, if that is a heading


def _anchors(lines: Sequence[Line]) -> Iterator[int]:
    """An armour class with hit points near it."""
    last = -_NEAR
    for at, line in enumerate(lines):
        if _ARMOUR_CLASS.match(line.text) and at - last > 1:
            near = lines[max(0, at - 2) : at + 2 * _NEAR]
            if any(_HIT_POINTS.search(each.text[:80]) for each in near):
                yield (last := at)


def _name_at(lines: Sequence[Line], anchor: int, earliest: int) -> int | None:
    above = [at for at in range(anchor - 1, max(earliest, anchor - 3 * _NEAR) - 1, -1) if lines[at].text]
    for at in above[:_NEAR]:
        line = lines[at]
        is_detail = field_in(line.text) or is_of_scores(line.text, has_begun=True)
        if line.level and not _KIND_OF_CREATURE.match(line.text):
            return at
        if not (is_detail or _KIND_OF_CREATURE.match(line.text)):
            if len(line.text) <= limits.NAME_LETTERS and not line.text.endswith("."):
                return at
            return next((each for each in above[:_NEAR] if lines[each].level), None)
    return None


def _end(
    lines: Sequence[Line], start: int, anchor: int, limit: int, is_foreign: Callable[[Line], bool]
) -> int:
    """Where something begins that cannot be part of the block."""
    first, has_entries = lines[start], False
    is_quoted, letters = lines[anchor].is_quoted, 0
    for at in range(anchor, limit):
        line = lines[at]
        is_section = section_called(line.text)
        is_deeper = line.level > max(2, first.level) and first.level
        following = lines[at + 1].text if at + 1 < limit else ""
        is_apart = line.is_listed or not lines[at - 1].text
        if line.text and (
            line.is_quoted != is_quoted
            or (has_entries and is_quoted and not (lines[at - 1].is_quoted or line.starts_bold or is_section))
            or (line.level and not (is_section or is_deeper))
            or (has_entries and (line.is_in_a_table or (is_apart and is_foreign(line))))
        ):
            return at
        is_entry = not has_entries and not field_in(line.text) and entry_in(line, following, "")
        has_entries = has_entries or bool(is_section or is_entry)
        if (letters := letters + len(line.text)) > 2 * limits.BLOCK_LETTERS:
            return at + 1  # it will be refused for its size
    return limit


def find_blocks(lines: Sequence[Line], is_foreign: Callable[[Line], bool]) -> list[Found]:
    """One whose name cannot be found is given none."""
    anchors = list(_anchors(lines))
    check_count(len(anchors))
    names = [_name_at(lines, at, before + 1) for before, at in zip([-1, *anchors], anchors, strict=False)]
    starts = [anchor if name is None else name for anchor, name in zip(anchors, names, strict=True)]
    has_scenes = any(0 < line.level <= 2 for line in _others(lines, starts))
    found = []
    for anchor, name, start, limit in zip(anchors, names, starts, [*starts[1:], len(lines)], strict=False):
        end, body = _end(lines, start, anchor, limit, is_foreign), start + (name is not None)
        layout = Layout().read(lines[body:end])
        if has_scenes and lines[start].level not in (1, 2):  # prose after it is then the scene's
            end = body + layout.ends_at - lines[body].number + 1
            layout = Layout().read(lines[body:end])
        title = "" if name is None else lines[name].text.rstrip(":")
        block = Block(capwords(title) if title.isupper() else title, layout.parts)
        found.append(Found(block, range(start, end), lines[start].level))
    return found


def _others(lines: Sequence[Line], starts: list[int]) -> Iterator[Line]:
    names = set(starts)
    return (each for at, each in enumerate(lines) if at not in names and not section_called(each.text))
