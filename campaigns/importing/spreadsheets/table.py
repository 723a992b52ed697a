"""Finds the table in a sheet's rows: its headings, its names, and what lies above and below it."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from msgspec import Struct

from campaigns.importing.cells import is_blank, is_numeric
from campaigns.importing.source import check_count
from campaigns.importing.spreadsheets import headings
from rules.model import limits
from rules.model.messages import N_, Refusal
from rules.model.terms import Term

TITLE_ROWS = 50
ENOUGH_ROWS = TITLE_ROWS + limits.CHARACTERS + 1  # to read any table, or to refuse it
_MOST_COLUMNS = 200
_TOTAL = Term("total", "totales", "totals", "sum", "suma", "```")
_RULE = re.compile(r":?-{3,}:?|")  # under the headings of a Markdown table
_UNFILLED = ("0", "false", "falso")  # what formulas and tick boxes show in a row that is not in use
_NO_SUCH_COLUMN = N_('No column is called "{column}" (headings: {headings:all}). Give one of them to --name.')
_NO_NAMES = N_(
    "No row has a `name` or `nombre` heading (headings: {headings:all}). "
    "Add one above the names, or pick their column with --name."
)


class Row(NamedTuple):
    line: int
    cells: list[str]


class Table(Struct):
    header: list[str]
    name_at: int
    rows: list[Row]  # at least as wide as the header
    left: list[int]  # lines that hold no character, such as a total

    @property
    def has_hp(self) -> bool:
        return any(headings.meaning_of(each) in headings.HIT_POINT_MEANINGS for each in self.header)


class NoNames(Refusal):
    """No column is headed as names are."""


def _likeness(cells: list[str], name_column: str) -> int:
    """How much a row looks like the headings, rather than like a title or a character."""
    cells = cells[:_MOST_COLUMNS]
    names = [cells[at] for at in headings.name_columns(cells, name_column)]
    has_known, has_several = any(map(headings.is_known, cells)), sum(map(bool, cells)) > 1
    is_plain = any(each == name_column or headings.is_plain_name(each) for each in names)
    has_name = is_plain or (bool(names) and not any(map(is_numeric, cells)))
    signs = (
        has_several,
        has_name,
        has_name and has_several,
        has_known and has_several,
        is_plain and has_several,
        bool(names) and has_known,
    )
    return max((rank for rank, holds in enumerate(signs, 1) if holds), default=0)


def best_header(top: list[Row], name_column: str) -> tuple[int, int, int]:
    """Its likeness, its number of headings and its index, so that ways to split a file can be compared."""
    if not top:
        return 0, 0, 0
    likeness = [_likeness(row.cells, name_column) for row in top]
    at = likeness.index(max(likeness))
    return likeness[at], sum(map(bool, top[at].cells)), at


def find_table(rows: Iterator[Row], name_column: str) -> Table:
    top = list(islice(rows, TITLE_ROWS))
    if not top:
        raise NoNames(N_("It is empty."))
    *_, at = best_header(top, name_column)
    header = [" ".join(each.split()) for each in top[at].cells]
    while len(header) > _MOST_COLUMNS and not header[-1]:
        header.pop()
    if len(header) > _MOST_COLUMNS:
        raise Refusal("It has more than {limit} columns, which is the limit.", limit=_MOST_COLUMNS)
    table = Table(header, _name_at(header, name_column), [], [])
    table.left += [row.line for row in top[:at] if sum(map(bool, row.cells)) > 1]
    below = list(islice(chain(top[at + 1 :], rows), limits.CHARACTERS + 1))
    check_count(len(below))
    for row in below:
        if row.cells == top[at].cells or all(map(_RULE.fullmatch, row.cells)):
            continue
        cells = row.cells + [""] * (len(header) - len(row.cells))
        is_total = row is below[-1] and _TOTAL.matches(_first(cells[table.name_at :]).rstrip(":")[:20])
        is_unused = not cells[table.name_at] and all(is_blank(c) or c.lower() in _UNFILLED for c in cells)
        if is_total or is_unused:
            table.left.append(row.line)
        else:
            table.rows.append(Row(row.line, cells))
    return table


def _first(cells: list[str]) -> str:
    return next(filter(None, cells), "")


def _name_at(header: list[str], name_column: str) -> int:
    found = headings.name_columns(header, name_column)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(
            "The names could be in columns {columns:any}. Pick one, by heading or number, with --name.",
            columns=[header[at] for at in found],
        )
    shown = [each[: limits.NAME_LETTERS] for each in header if each]
    if name_column:
        raise NoNames(_NO_SUCH_COLUMN, column=name_column, headings=shown)
    raise NoNames(_NO_NAMES, headings=shown)
