"""Reads numbers as people write them in a spreadsheet's cell or a stat block's field."""

import re

from rules.dice.notation import PLAIN_SIGNS
from rules.language.numbers import Number
from rules.mechanics.core.cast.scores import MODIFIER, read_trait
from rules.model import limits
from rules.model.messages import Refusal

_BLANKS = ("", "-", "–", "—", "n/a")
_NUMERIC = re.compile(r"[+-]?[0-9][0-9.,\s]*%?")
_WHOLE = re.compile(r"([+-]?[0-9]+)(?:[.,](?:0{1,2}|0{4,}))?\s*(%?)")
_THOUSANDS = re.compile(r"[0-9]{1,3}[.,][0-9]{3}")
_SPACED_THOUSANDS = re.compile(r"[0-9]{1,3}(\s[0-9]{3})+")
_EXPONENT = re.compile(r"[0-9](?:[.,][0-9]{1,15})?[eE]\+?0*[0-9]")
_WITH_ASIDE = re.compile(r"([+-]?[0-9]+%?)\s*\([^()]*\)")


def is_blank(cell: str) -> bool:
    """Return whether a cell is empty, or holds only a dash or `n/a`."""
    return cell.lower() in _BLANKS


def is_numeric(cell: str) -> bool:
    """Return whether a cell looks like a number or a percentage, valid or not."""
    return bool(_NUMERIC.fullmatch(cell.translate(PLAIN_SIGNS)) or _EXPONENT.fullmatch(cell))


def without_aside(cell: str) -> str:
    """Return a number without the brackets after it: `13`, from `13 (natural armour)`."""
    found = _WITH_ASIDE.fullmatch(cell.translate(PLAIN_SIGNS))
    return found[1] if found else cell


def _as_typed(cell: str) -> str:
    """Return a number as a command would take it: `22` for `22,0`. Refuse `1.000` as doubtful."""
    if _THOUSANDS.fullmatch(cell):
        raise Refusal('"{word}" could be thousands or decimals. Write it without the separator.', word=cell)
    if _SPACED_THOUSANDS.fullmatch(cell):
        return "".join(cell.split())
    if _EXPONENT.fullmatch(cell):
        return f"{float(cell.replace(',', '.')):.15g}"
    whole = _WHOLE.fullmatch(cell.translate(PLAIN_SIGNS))
    return whole[1] + whole[2] if whole else cell


def whole_number(cell: str, low: int = 0, high: int = limits.POINTS) -> int:
    """Return the whole number in a cell, and refuse anything else or one out of range."""
    return Number(low, high).parse(_as_typed(cell))


def modifier(cell: str) -> str:
    """Return the whole number in a cell with its sign, such as `+3`."""
    return f"{whole_number(cell, -limits.COUNT, limits.COUNT):+}"


def trait(cell: str, *, signed: bool) -> int | str:
    """Return a cell as a trait's value. With `signed`, a number that has a sign is kept as a modifier."""
    return modifier(cell) if signed and MODIFIER.fullmatch(_as_typed(cell)) else read_trait(_as_typed(cell))


def points_or_percentage(cell: str, most: int) -> int | str:
    """Return a cell as a number of points, or as a percentage such as `50%` of at most `most`."""
    text = _as_typed(cell)
    return f"{whole_number(text[:-1], high=most)}%" if text.endswith("%") else whole_number(text)
