"""CSV and TSV, as spreadsheets really save them."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from campaigns.importing.source import Request, Source
from campaigns.importing.spreadsheets import headings
from campaigns.importing.spreadsheets.roster import read_roster
from campaigns.importing.spreadsheets.table import TITLE_ROWS, Row, best_header, find_table
from rules.model.messages import Refusal

_SEPARATORS = ",;\t|"
_MOST_HEADING_WORDS = 4


def _best_separator(text: str, name_column: str) -> str:
    return max(_SEPARATORS, key=lambda each: best_header(_top(text, each), name_column))


def _header_and_rows(text: str) -> tuple[list[str], list[Row]]:
    top = _top(text, _best_separator(text, ""))
    *_, at = best_header(top, "")
    return (top[at].cells if top else []), top[at + 1 :]


def has_a_column_of_names(text: str) -> bool:
    return any(map(headings.is_plain_name, _header_and_rows(text)[0]))


def has_columns(text: str) -> bool:
    """Whether it has a row of short headings, with most of the rows under it as wide."""
    header, rows = _header_and_rows(text)
    is_short = all(len(each.split()) <= _MOST_HEADING_WORDS for each in header)
    return is_short and 2 * sum(len(each.cells) == len(header) > 1 for each in rows) > len(rows)


def read_delimited(label: str, text: str, request: Request) -> Source:
    rows = _rows(text, _best_separator(text, request.name_column))
    return read_roster(label, find_table(rows, request.name_column), request)


def _top(text: str, separator: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(Refusal):  # the wrong separator makes quotes look stray
        rows.extend(islice(_rows(text, separator), TITLE_ROWS))
    return rows


def _holds_rows(cell: str, separator: str, width: int) -> bool:
    """As when a quote that was never meant to open has swallowed the rows below it."""
    later = cell.splitlines()[1:]
    return (
        width > 1
        and bool(later)
        and all(
            each.count(separator) >= width - 1 and re.search(rf"\{separator} ?[0-9]", each) for each in later
        )
    )


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for cells in reader:
            if any(_holds_rows(each, separator, len(cells)) for each in cells):
                raise csv.Error
            if any(cells := [each.strip() for each in cells]):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise Refusal("Line {line} has a stray or unclosed quote, or is not text.", line=line) from None
