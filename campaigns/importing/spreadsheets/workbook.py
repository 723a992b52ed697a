"""The sheets of an xlsx or ods workbook."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from campaigns.importing.source import Request, Source
from campaigns.importing.spreadsheets.roster import read_roster
from campaigns.importing.spreadsheets.table import ENOUGH_ROWS, NoNames, Row, Table, find_table
from campaigns.importing.spreadsheets.workbook_xml import NOT_CALCULATED, PERCENTAGE, SIGNED, Marks, survey
from campaigns.importing.spreadsheets.workbook_zip import repack, unpack
from rules.model.messages import Message, Refusal

# zipfile raises RuntimeError for a password, and the survey ValueError or LookupError for a bad reference.
_DAMAGE = (CalamineError, BadZipFile, ParseError, zlib.error, EOFError, RuntimeError, ValueError, LookupError)


def read_workbook(label: str, data: bytes, request: Request) -> list[Source]:
    """Every sheet with names and hit points, or else the first with names: others list spells or loot."""
    sheets, marks = _sheets(data)
    tables: dict[str, Table] = {}
    refusals = []
    for name, rows in sheets.items():
        try:
            with _inside(name):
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
        with _inside(name):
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
    if hidden := sorted({row.line for row in table.rows} & set(marks.hidden_rows)):
        yield Message("Taken, although they are hidden in the sheet: lines {lines:all}.", lines=hidden)
    if lines := [row.line for row in table.rows if NOT_CALCULATED in row.cells]:
        yield Message(
            "Formulas were never calculated in lines {lines:all}. Open it in a spreadsheet, and save it.",
            lines=lines,
        )


@contextmanager
def _inside(sheet: str) -> Iterator[None]:
    try:
        yield
    except Refusal as problem:
        raise Refusal("Sheet {sheet}: {problem}", sheet=sheet, problem=problem.message) from problem


def _sheets(data: bytes) -> tuple[dict[str, list[Row]], dict[str, Marks]]:
    """Those that hold anything. A hidden one is given no rows."""
    sheets: dict[str, list[Row]] = {}
    try:
        parts = unpack(data)
        marks = survey(parts)
        with CalamineWorkbook.from_filelike(repack(parts)) as workbook:
            for sheet in workbook.sheets_metadata:
                if sheet.visible != SheetVisibleEnum.Visible:
                    sheets[sheet.name] = []
                elif sheet.typ == SheetTypeEnum.WorkSheet and (
                    rows := list(
                        islice(_rows(workbook, sheet.name, marks.get(sheet.name, Marks())), ENOUGH_ROWS)
                    )
                ):
                    sheets[sheet.name] = rows
    except _DAMAGE:
        raise Refusal(
            "It is not text, nor a workbook that can be read. Save it as xlsx, ods or CSV, with no password."
        ) from None
    return sheets, marks


def _rows(workbook: CalamineWorkbook, name: str, marks: Marks) -> Iterator[Row]:
    rows = workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)

    def shown(line: int, at: int) -> str:
        line, at = marks.merged.get((line, at), (line, at))
        return _shown(rows[line - 1][at - 1], marks.shown.get((line, at), ""))

    for line, values in enumerate(rows, 1):
        if values.count("") < len(values):
            cells = [shown(line, at) for at in range(1, len(values) + 1)]
            if any(cells):
                yield Row(line, cells)


def _shown(value: object, mark: str) -> str:
    if mark not in ("", PERCENTAGE, SIGNED):
        return mark
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value).strip()
    return {PERCENTAGE: f"{value * 100:.12g}%", SIGNED: f"{value:+.12g}"}.get(mark, f"{value:.12g}")
