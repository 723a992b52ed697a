"""CSV and TSV, as spreadsheets really save them."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from campaigns.importing.roster import read_roster
from campaigns.importing.source import Request, Source
from campaigns.importing.table import TITLE_ROWS, Row, best_header, find_table
from rules.model.messages import Refusal

_SEPARATORS = ",;\t|"


def read_delimited(label: str, text: str, request: Request) -> Source:
    separator = max(_SEPARATORS, key=lambda each: best_header(_top(text, each), request.name_column))
    return read_roster(label, find_table(_rows(text, separator), request.name_column), request)


def _top(text: str, separator: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(Refusal):  # the wrong separator makes quotes look stray
        rows.extend(islice(_rows(text, separator), TITLE_ROWS))
    return rows


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for cells in reader:
            if any(cells := [each.strip() for each in cells]):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise Refusal("Line {line} has a stray or unclosed quote, or is not text.", line=line) from None
