"""The sheets of an xlsx or ods workbook."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from campaigns.importing.archive import repack, unpack
from campaigns.importing.roster import read_roster
from campaigns.importing.source import Request, Source
from campaigns.importing.survey import PERCENTAGE, Marks, survey
from campaigns.importing.table import ENOUGH_ROWS, NoNames, Row, Table, find_table
from rules.model.messages import Message, Refusal

# zipfile raises RuntimeError for a password, and the survey ValueError or LookupError for a bad reference.
_DAMAGE = (CalamineError, BadZipFile, ParseError, zlib.error, EOFError, RuntimeError, ValueError, LookupError)


def read_workbook(label: str, data: bytes, request: Request) -> list[Source]:
    """Every sheet with names and hit points, or else the first with names: others list spells or loot."""
    sheets = _sheets(data)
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
    if left := [name for name in sheets if name not in chosen]:
        sources[-1].remarks.append(
            Message("Sheets left, as they are hidden or lack names or hit points: {sheets:all}.", sheets=left)
        )
    return sources


@contextmanager
def _inside(sheet: str) -> Iterator[None]:
    try:
        yield
    except Refusal as problem:
        raise Refusal("Sheet {sheet}: {problem}", sheet=sheet, problem=problem.message) from problem


def _sheets(data: bytes) -> dict[str, list[Row]]:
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
                    rows := list(islice(_rows(workbook, sheet.name, marks.get(sheet.name, {})), ENOUGH_ROWS))
                ):
                    sheets[sheet.name] = rows
    except _DAMAGE:
        raise Refusal(
            "It is not text, nor a workbook that can be read. Save it as xlsx, ods or CSV, with no password."
        ) from None
    return sheets


def _rows(workbook: CalamineWorkbook, name: str, marks: Marks) -> Iterator[Row]:
    for line, values in enumerate(workbook.get_sheet_by_name(name).to_python(skip_empty_area=False), 1):
        if values.count("") < len(values):
            cells = [_shown(value, marks.get((line, at), "")) for at, value in enumerate(values, 1)]
            if any(cells):
                yield Row(line, cells)


def _shown(value: object, mark: str) -> str:
    if mark not in ("", PERCENTAGE):
        return mark
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value).strip()
    return f"{value * 100:.12g}%" if mark else f"{value:.12g}"
