"""Reads CSV and TSV, as spreadsheets really save them."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from campaigns.importing.source import ImportRequest, ImportSource
from campaigns.importing.spreadsheets import headings
from campaigns.importing.spreadsheets.roster import read_roster
from campaigns.importing.spreadsheets.table import TITLE_ROWS, Row, best_header, find_table
from rules.model.messages import Refusal

_SEPARATORS = ",;\t|"
_MOST_HEADING_WORDS = 4


def _best_separator(text: str, name_column: str) -> str:
    """Return the separator with which one of the first rows looks most like headings."""
    return max(_SEPARATORS, key=lambda separator: best_header(_first_rows(text, separator), name_column))


def _header_and_rows(text: str) -> tuple[list[str], list[Row]]:
    """Return the likeliest headings of a text, and the first rows under them."""
    top = _first_rows(text, _best_separator(text, ""))
    if not top:
        return [], []
    index = best_header(top, "").row
    return top[index].cells, top[index + 1 :]


def has_a_column_of_names(text: str) -> bool:
    """Return whether a text, read as a table, has a heading such as `name`."""
    return any(map(headings.is_plain_name, _header_and_rows(text)[0]))


def has_columns(text: str) -> bool:
    """Return whether a text has a row of short headings, with most of the rows under it as wide."""
    header, rows = _header_and_rows(text)
    is_short = all(len(heading.split()) <= _MOST_HEADING_WORDS for heading in header)
    as_wide = sum(len(row.cells) == len(header) for row in rows)
    return is_short and len(header) > 1 and 2 * as_wide > len(rows)


def read_delimited(label: str, text: str, request: ImportRequest) -> ImportSource:
    """Return the characters of a CSV or TSV text."""
    rows = _rows(text, _best_separator(text, request.name_column))
    return read_roster(label, find_table(rows, request.name_column), request)


def _first_rows(text: str, separator: str) -> list[Row]:
    """Return the first rows of a text, among which the headings must be, up to any stray quote."""
    rows: list[Row] = []
    with suppress(Refusal):  # the wrong separator makes quotes look stray
        rows.extend(islice(_rows(text, separator), TITLE_ROWS))
    return rows


def _holds_rows(cell: str, separator: str, width: int) -> bool:
    """Return whether a quoted cell seems to have swallowed the rows below it.

    Two stray quotes are valid CSV, and would silently lose every character between them.
    """
    later = cell.splitlines()[1:]
    return (
        width > 1
        and bool(later)
        and all(
            line.count(separator) >= width - 1 and re.search(rf"\{separator} ?[0-9]", line) for line in later
        )
    )


def _rows(text: str, separator: str) -> Iterator[Row]:
    """Yield each row that is not empty, and refuse a stray or unclosed quote."""
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for cells in reader:
            if any(_holds_rows(cell, separator, len(cells)) for cell in cells):
                raise csv.Error
            stripped = [cell.strip() for cell in cells]
            if any(stripped):
                yield Row(line, stripped)
            line = reader.line_num + 1
    except csv.Error:
        raise Refusal("Line {line} has a stray or unclosed quote, or is not text.", line=line) from None
