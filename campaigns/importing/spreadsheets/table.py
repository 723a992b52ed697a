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
    """The cells of one row, and its line in the file."""

    line: int
    cells: list[str]


class Table(Struct):
    """A sheet's headings, the index of its column of names, and its rows of characters."""

    header: list[str]
    name_index: int
    rows: list[Row]  # at least as wide as the header
    left: list[int]  # lines that hold no character, such as a total

    @property
    def has_hp(self) -> bool:
        """Whether any column holds hit points."""
        return any(headings.meaning_of(heading) in headings.HIT_POINT_MEANINGS for heading in self.header)


class NoNames(Refusal):
    """The refusal of a table in which no column is headed as names are."""


def _likeness(cells: list[str], name_column: str) -> int:
    """Return how much a row looks like headings, and not like a title or a character, from 0 to 6."""
    cells = cells[:_MOST_COLUMNS]
    names = [cells[index] for index in headings.name_columns(cells, name_column)]
    has_known, has_several = any(map(headings.is_known, cells)), sum(map(bool, cells)) > 1
    is_plain = any(name == name_column or headings.is_plain_name(name) for name in names)
    has_name = is_plain or (bool(names) and not any(map(is_numeric, cells)))
    signs = (  # from the weakest to the strongest
        has_several,
        has_name,
        has_name and has_several,
        has_known and has_several,
        is_plain and has_several,
        bool(names) and has_known,
    )
    return max((rank for rank, holds in enumerate(signs, 1) if holds), default=0)


class HeaderGuess(NamedTuple):
    """The row that looks most like the headings. Of two guesses, the better one compares greater."""

    likeness: int
    headings: int  # how many cells are filled
    row: int  # its index


def best_header(top: list[Row], name_column: str) -> HeaderGuess:
    """Return which of a sheet's first rows looks most like its headings, and how much."""
    if not top:
        return HeaderGuess(0, 0, 0)
    likeness = [_likeness(row.cells, name_column) for row in top]
    index = likeness.index(max(likeness))
    return HeaderGuess(likeness[index], sum(map(bool, top[index].cells)), index)


def find_table(rows: Iterator[Row], name_column: str) -> Table:
    """Return the table in a sheet's rows, without titles, totals or unused rows. Refuse one with no names."""
    top = list(islice(rows, TITLE_ROWS))
    if not top:
        raise NoNames(N_("It is empty."))
    header_index = best_header(top, name_column).row
    header = [" ".join(cell.split()) for cell in top[header_index].cells]
    while len(header) > _MOST_COLUMNS and not header[-1]:
        header.pop()
    if len(header) > _MOST_COLUMNS:
        raise Refusal("It has more than {limit} columns, which is the limit.", limit=_MOST_COLUMNS)
    table = Table(header, _column_of_names(header, name_column), [], [])
    table.left += [row.line for row in top[:header_index] if sum(map(bool, row.cells)) > 1]
    below = list(islice(chain(top[header_index + 1 :], rows), limits.CHARACTERS + 1))
    check_count(len(below))
    for row in below:
        if row.cells == top[header_index].cells or all(map(_RULE.fullmatch, row.cells)):
            continue
        cells = row.cells + [""] * (len(header) - len(row.cells))
        is_total = row is below[-1] and _TOTAL.matches(
            _first_filled(cells[table.name_index :]).rstrip(":")[:20]
        )
        is_unused = not cells[table.name_index] and all(
            is_blank(cell) or cell.lower() in _UNFILLED for cell in cells
        )
        if is_total or is_unused:
            table.left.append(row.line)
        else:
            table.rows.append(Row(row.line, cells))
    return table


def _first_filled(cells: list[str]) -> str:
    """Return the first cell that is not empty, or nothing."""
    return next(filter(None, cells), "")


def _column_of_names(header: list[str], name_column: str) -> int:
    """Return the index of the column of names, and refuse if there is none or there are several."""
    found = headings.name_columns(header, name_column)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(
            "The names could be in columns {columns:any}. Pick one, by heading or number, with --name.",
            columns=[header[index] for index in found],
        )
    shown = [heading[: limits.NAME_LETTERS] for heading in header if heading]
    if name_column:
        raise NoNames(_NO_SUCH_COLUMN, column=name_column, headings=shown)
    raise NoNames(_NO_NAMES, headings=shown)
