"""Reads the sheets of an xlsx or ods workbook."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from campaigns.importing.source import ImportRequest, ImportSource
from campaigns.importing.spreadsheets.roster import read_roster
from campaigns.importing.spreadsheets.table import ENOUGH_ROWS, NoNames, Row, Table, find_table
from campaigns.importing.spreadsheets.workbook_xml import (
    NOT_CALCULATED,
    PERCENTAGE,
    SIGNED,
    Marks,
    read_marks,
)
from campaigns.importing.spreadsheets.workbook_zip import repack, unpack
from rules.model.messages import Message, Refusal

# zipfile raises RuntimeError for a password, and read_marks ValueError or LookupError for a bad reference.
_DAMAGE = (CalamineError, BadZipFile, ParseError, zlib.error, EOFError, RuntimeError, ValueError, LookupError)


def read_workbook(label: str, data: bytes, request: ImportRequest) -> list[ImportSource]:
    """Return the characters of every sheet with names and hit points, or else of the first with names.

    Other sheets list such things as spells or loot.
    """
    sheets, marks = _sheets(data)
    tables: dict[str, Table] = {}
    refusals = []
    for name, rows in sheets.items():
        try:
            with _naming_the_sheet(name):
                tables[name] = find_table(iter(rows), request.name_column)
        except Refusal as refusal:
            if not isinstance(refusal.__cause__, NoNames):
                raise
            refusals.append(refusal)
    if not tables:
        raise next(iter(refusals), Refusal("It is empty."))
    chosen = [name for name, table in tables.items() if table.has_hp] or list(tables)[:1]
    sources = []
    for name in chosen:
        with _naming_the_sheet(name):
            sources.append(
                read_roster(f"{label} ({name})" if len(sheets) > 1 else label, tables[name], request)
            )
        sources[-1].remarks += _remarks(tables[name], marks.get(name, Marks()))
    if left := [name for name in sheets if name not in chosen]:
        sources[-1].remarks.append(
            Message(
                "Sheets left out, as they are hidden or lack names or hit points: {sheets:all}.", sheets=left
            )
        )
    return sources


def _remarks(table: Table, marks: Marks) -> Iterator[Message]:
    """Yield the report's lines on rows that are hidden, and on formulas that were never calculated."""
    if hidden := sorted({row.line for row in table.rows} & set(marks.hidden_rows)):
        yield Message("Taken, although they are hidden in the sheet: lines {lines:all}.", lines=hidden)
    if lines := [row.line for row in table.rows if NOT_CALCULATED in row.cells]:
        yield Message(
            "Formulas were never calculated in lines {lines:all}. Open it in a spreadsheet, and save it.",
            lines=lines,
        )


@contextmanager
def _naming_the_sheet(sheet: str) -> Iterator[None]:
    """Put the sheet's name on any refusal from inside the `with` block."""
    try:
        yield
    except Refusal as problem:
        raise Refusal("Sheet {sheet}: {problem}", sheet=sheet, problem=problem.message) from problem


def _sheets(data: bytes) -> tuple[dict[str, list[Row]], dict[str, Marks]]:
    """Return the rows and the marks of each sheet that holds anything, by name. A hidden one has no rows."""
    sheets: dict[str, list[Row]] = {}
    try:
        parts = unpack(data)
        marks = read_marks(parts)
        with CalamineWorkbook.from_filelike(repack(parts)) as workbook:
            for sheet in workbook.sheets_metadata:
                if sheet.visible != SheetVisibleEnum.Visible:
                    sheets[sheet.name] = []
                elif sheet.typ == SheetTypeEnum.WorkSheet:
                    every_row = _rows(workbook, sheet.name, marks.get(sheet.name, Marks()))
                    if rows := list(islice(every_row, ENOUGH_ROWS)):
                        sheets[sheet.name] = rows
    except _DAMAGE:
        raise Refusal(
            "It is not text, nor a workbook that can be read. Save it as xlsx, ods or CSV, with no password."
        ) from None
    return sheets, marks


def _rows(workbook: CalamineWorkbook, name: str, marks: Marks) -> Iterator[Row]:
    """Yield each row of a sheet that is not empty, with its cells as a spreadsheet shows them."""
    rows = workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)

    def shown(line: int, column: int) -> str:
        """Return the text of one cell, or of the cell that it is merged with."""
        line, column = marks.merged.get((line, column), (line, column))
        return _as_shown(rows[line - 1][column - 1], marks.shown.get((line, column), ""))

    for line, values in enumerate(rows, 1):
        if values.count("") < len(values):
            cells = [shown(line, column) for column in range(1, len(values) + 1)]
            if any(cells):
                yield Row(line, cells)


def _as_shown(value: object, mark: str) -> str:
    """Return a cell's value as a spreadsheet shows it, given its entry in `Marks.shown`."""
    if mark not in ("", PERCENTAGE, SIGNED):
        return mark
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value).strip()
    if mark == PERCENTAGE:
        return f"{value * 100:.12g}%"
    return f"{value:+.12g}" if mark == SIGNED else f"{value:.12g}"
