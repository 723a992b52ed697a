"""Reads hit points from the one or two cells that hold them, and refuses what is in doubt."""

import re

from msgspec import Struct

from campaigns.importing.cells import whole_number
from rules.dice.notation import check_length, read_amount
from rules.mechanics.core.cast.sheets import check_maximum
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.state import Character
from rules.model.terms import HIT_POINTS

# The words for hit points, by how surely they mean that. An everyday one, such as `life`, often does not.
ABBREVIATIONS = [word for word in HIT_POINTS.spellings if len(word) <= 3]
PHRASES = [word for word in HIT_POINTS.spellings if " " in word]
EVERYDAY_WORDS = [word for word in HIT_POINTS.spellings if word not in (*ABBREVIATIONS, *PHRASES)]
ANY_WORD = "|".join(HIT_POINTS.spellings)  # for a regular expression

_DICE = r"[0-9]*\s*d[0-9]+(?:\s*[-+\u2212–]\s*[0-9]+)?"
_AVERAGE = re.compile(rf"([0-9]+)\s*\(\s*{_DICE}\s*\)|{_DICE}\s*\(([0-9]+)\)", re.IGNORECASE)
_OUT_OF = re.compile(r"([0-9]+)\s*(?:/|of|de)\s*([0-9]+)", re.IGNORECASE)
_UNIT = re.compile(rf"(?<=[0-9])\s*({ANY_WORD})$", re.IGNORECASE)
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}.*|[0-9]{1,2}-[a-z]{3}|[a-z]{3}-[0-9]{2}", re.IGNORECASE)


class Written(Struct, frozen=True):
    """The hit points in one cell: a number, a number `out_of` another, or dice."""

    points: int = 0
    out_of: int | None = None
    dice: str = ""


def read_hit_points(cell: str) -> Written:
    """Return the hit points in a cell such as `20`, `12/20`, `59 (7d10+21)` or `2d8`."""
    check_length(cell)
    cell = _UNIT.sub("", cell)
    if found := _AVERAGE.fullmatch(cell):
        return Written(whole_number(found[1] or found[2]))
    if found := _OUT_OF.fullmatch(cell):
        return Written(whole_number(found[1]), whole_number(found[2]))
    if re.search(r"d\s*[0-9%f]", cell, re.IGNORECASE):
        amount = read_amount(cell)
        check_maximum(amount)
        return Written(dice=str(amount))
    if _DATE.fullmatch(cell):
        raise Refusal(
            '"{word}" is a date, as spreadsheets make of 12/20. Format the column as text.', word=cell
        )
    return Written(whole_number(cell))


def with_hit_points(sheet: Character, now: Written | None, most: Written | None) -> Character:
    """Return a sheet with its current and maximum hit points, and refuse two that disagree.

    Either stands for both. With neither, the sheet is left without any, to be given the game's default.
    """
    first, last = now or most, most or now
    if not (first and last):
        return sheet
    if first.dice or last.dice:
        if first != last:
            raise Refusal("Give hit points as dice or as numbers, not both.")
        return replace(sheet, hp_dice=first.dice)
    maximum = last.points if last.out_of is None else last.out_of
    if first.out_of not in (None, maximum) or (last.out_of is not None and first.points != last.points):
        raise Refusal("Its two columns of hit points disagree. Mend or empty one.")
    if first.points > maximum:
        raise Refusal("{hp} hit points is more than the maximum of {most}.", hp=first.points, most=maximum)
    if not maximum:
        raise Refusal("Give at least 1 hit point.")
    return replace(sheet, hp=first.points, max_hp=maximum)
