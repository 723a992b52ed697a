"""Knows the SRD's monsters and spells in any copy of it, by a short mark made of each one's name and numbers.

`srd_marks.json` lists each edition's marks. `python -m tests.support.srd_marks` adds to it.
"""

import re
from collections.abc import Mapping
from functools import cache
from pkgutil import get_data
from typing import TypeVar
from zlib import crc32

import msgspec

from rules.model.state import Character, Spell
from rules.model.text import fold

_Entry = TypeVar("_Entry", Character, Spell)

_DICE = re.compile(r"d(?<=[0-9]d)[0-9]{1,3}")
_FEWEST_IN_A_COPY = 20  # fewer were picked by the GM, who may have reworded them


def mark_of(entry: Character | Spell) -> str:
    """Return the mark of a monster or a spell, which does not depend on how its text was laid out."""
    if isinstance(entry, Spell):
        facts: list[object] = [entry.level, entry.concentration, sorted(entry.amounts.items())]
    else:
        text = " ".join(entry.text)
        dice = {text[max(0, die.start() - 2) : die.end()].lstrip("( +") for die in _DICE.finditer(text)}
        facts = [entry.max_hp, entry.traits.get("ac"), sorted(dice), "Attack Roll:" in text]
    return f"{crc32(msgspec.json.encode([fold(entry.name), *facts])):08x}"


@cache
def known_marks() -> dict[str, frozenset[str]]:
    """Return the marks of each edition."""
    listed = msgspec.json.decode(get_data("campaigns", "srd_marks.json") or b"", type=dict[str, list[str]])
    return {edition: frozenset(" ".join(lines).split()) for edition, lines in listed.items()}


def copies_among(entries: Mapping[str, _Entry]) -> dict[str, dict[str, _Entry]]:
    """Return, for each edition that many of the entries are copied from, those entries with their keys."""
    if len(entries) < _FEWEST_IN_A_COPY:
        return {}
    marks = {key: mark_of(entry) for key, entry in entries.items()}
    matches = {
        edition: [key for key, mark in marks.items() if mark in known]
        for edition, known in known_marks().items()
    }
    copies: dict[str, dict[str, _Entry]] = {}
    taken: set[str] = set()
    # What is the same in both editions goes with the one that has more.
    for edition in sorted(matches, key=lambda edition: -len(matches[edition])):
        keys = [key for key in matches[edition] if key not in taken]
        if len(keys) >= _FEWEST_IN_A_COPY:
            copies[edition] = {key: entries[key] for key in keys}
            taken.update(keys)
    return copies
