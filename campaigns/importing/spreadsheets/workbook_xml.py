"""Looks over a workbook's XML for the two things that calamine does not tell.

One is how large it will be: calamine allocates each sheet's whole rectangle, and a few bytes can ask for
gigabytes. The other is how some cells are shown: it gives 100% as plain 1, +3 as 3, and #REF! or all
but the first of some merged cells as empty.
"""

import re
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, fromstring

from msgspec import Struct

from campaigns.importing.spreadsheets.table import ENOUGH_ROWS
from campaigns.importing.spreadsheets.workbook_zip import check_unpacked
from rules.model.messages import Refusal

Cell = tuple[int, int]  # a row and a column, from 1
PERCENTAGE, SIGNED, NOT_CALCULATED = "%", "+", "=?"


class Marks(Struct):
    shown: dict[Cell, str] = {}  # one of the three above, or the text of an error
    merged: dict[Cell, Cell] = {}  # with the one above that holds its value
    hidden_rows: list[int] = []


_MOST_CELLS = 2_000_000
_MOST_PADDING = 8_000_000  # empty cells that ods spells out, and calamine holds for a moment
_REFERENCE = re.compile(r"([A-Z]{1,7})([0-9]{1,10})")
_PERCENT_FORMATS = ("9", "10")  # built into xlsx
_PLUS = re.compile(r'(\[[^]]*\])?["\\]?\+')  # as in +0;-0
_LITERAL = re.compile(r'"[^"]*"|\\.')  # in a number format, where % scales nothing


def survey(parts: dict[str, bytes]) -> dict[str, Marks]:
    """Refuses a workbook that is too large. Returns the marks of each sheet."""
    trees = {name: fromstring(data) for name, data in parts.items() if data and name != "mimetype"}
    size = _Size()
    tables = trees["content.xml"].iterfind(".//{*}table") if "content.xml" in trees else ()
    return {_attribute(each, "name"): _ods_sheet(each, size) for each in tables} | _xlsx(trees, size)


class _Size:
    def __init__(self) -> None:
        self.cells = self.letters = self.padding = 0

    def add(self, cells: int = 0, letters: int = 0, padding: int = 0) -> None:
        self.cells += cells
        self.letters += letters
        self.padding += padding
        if self.cells > _MOST_CELLS or self.padding > _MOST_PADDING:
            raise Refusal(
                "Its sheets span more than {limit} cells, which is the limit. Delete far-off cells.",
                limit=_MOST_CELLS,
            )
        check_unpacked(self.letters)


class _Rectangle:
    """From A1 to the furthest cell of a sheet."""

    def __init__(self, size: _Size) -> None:
        self.size = size
        self.rows = self.columns = 0

    def reach(self, row: int, column: int) -> None:
        if row > self.rows or column > self.columns:
            before = self.rows * self.columns
            self.rows, self.columns = max(row, self.rows), max(column, self.columns)
            self.size.add(cells=self.rows * self.columns - before)


def _attribute(element: Element, name: str) -> str:
    """In whichever namespace."""
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), "")


def _times(element: Element, name: str) -> int:
    return max(1, int(_attribute(element, name) or 1))


def _merge(marks: Marks, size: _Size, first: Cell, last_row: int) -> None:
    """Only downward, as a title merged across the sheet is no row of values."""
    rows = range(first[0] + 1, min(last_row, first[0] + ENOUGH_ROWS) + 1)
    size.add(cells=len(rows))
    marks.merged |= {(row, first[1]): first for row in rows}


def _ods_sheet(table: Element, size: _Size) -> Marks:
    marks = Marks()
    rectangle, last_row = _Rectangle(size), 0
    for row in table.iterfind(".//{*}table-row"):
        rows = range(last_row + 1, last_row + 1 + _times(row, "number-rows-repeated"))
        last_row, last_column = rows[-1], 0
        if _attribute(row, "visibility") in ("collapse", "filter"):
            marks.hidden_rows += rows[:ENOUGH_ROWS]
        for cell in row:
            columns = range(last_column + 1, last_column + 1 + _times(cell, "number-columns-repeated"))
            last_column = columns[-1]
            if cell is row[-1]:
                size.add(padding=columns[0])
            # Empty cells fill out an ordinary sheet to a million rows, and are not in its rectangle.
            if not (
                len(cell) or any(key.endswith(("value", "value-type", "formula")) for key in cell.attrib)
            ):
                continue
            rectangle.reach(last_row, last_column)
            letters = sum(map(len, (*cell.itertext(), *cell.attrib.values())))
            letters += sum(_times(spaces, "c") for spaces in cell.iterfind(".//{*}s"))
            size.add(letters=letters * len(rows) * len(columns))
            types = {value for key, value in cell.items() if key.endswith("value-type")}
            shown = "".join(cell.itertext()).strip()
            mark = shown if "error" in types else PERCENTAGE if "percentage" in types else ""
            mark = mark or (SIGNED if "float" in types and shown.startswith("+") else "")
            mark = mark or (NOT_CALCULATED if not (types or shown) and _attribute(cell, "formula") else "")
            if mark:
                marks.shown |= {(down, across): mark for down in rows for across in columns}
            _merge(marks, size, (rows[0], columns[0]), rows[0] + _times(cell, "number-rows-spanned") - 1)
    return marks


def _xlsx(trees: dict[str, Element], size: _Size) -> dict[str, Marks]:
    def every(path: str) -> list[Element]:
        return [each for tree in trees.values() for each in tree.iterfind(path)]

    strings = [sum(map(len, each.itertext())) for each in every("{*}si")]
    if any(int(tree.get("uniqueCount", 0)) > _MOST_CELLS for tree in trees.values()):
        raise ValueError("uniqueCount")  # room is made for that many strings
    formats = dict.fromkeys(_PERCENT_FORMATS, PERCENTAGE)
    for each in every("{*}numFmts/{*}numFmt"):
        code = each.get("formatCode", "")
        if "%" in _LITERAL.sub("", code) or _PLUS.match(code):
            formats[each.get("numFmtId", "")] = PERCENTAGE if "%" in _LITERAL.sub("", code) else SIGNED
    styles = {
        str(at): formats.get(each.get("numFmtId", ""), "")
        for at, each in enumerate(every("{*}cellXfs/{*}xf"))
    }
    by_file = {
        PurePosixPath(name).name: _xlsx_sheet(tree, size, strings, styles)
        for name, tree in trees.items()
        if tree.find(".//{*}sheetData") is not None
    }
    by_id = {
        each.get("Id"): by_file[file]
        for each in every("{*}Relationship")
        if (file := PurePosixPath(each.get("Target", "")).name) in by_file
    }
    return {each.get("name", ""): by_id.get(_attribute(each, "id"), Marks()) for each in every("{*}sheets/*")}


def _xlsx_sheet(sheet: Element, size: _Size, strings: list[int], styles: dict[str, str]) -> Marks:
    marks = Marks()
    rectangle, line = _Rectangle(size), 0
    for row in sheet.iterfind(".//{*}row"):
        line, column = int(row.get("r", line + 1)), 0
        if row.get("hidden") in ("1", "true"):
            marks.hidden_rows.append(line)
        for cell in row:
            down, column = _position(cell.attrib["r"]) if "r" in cell.attrib else (line, column + 1)
            if not len(cell):
                continue
            rectangle.reach(down, column)
            if cell.get("t") == "s":
                size.add(letters=strings[int("".join(cell.itertext()))])
            elif cell.get("t") == "e":
                marks.shown[down, column] = cell.findtext("{*}v", "")
            elif cell.find("{*}f") is not None and not cell.findtext("{*}v") and cell.get("t") != "str":
                marks.shown[down, column] = NOT_CALCULATED
            elif style := styles.get(cell.get("s", "0")):
                marks.shown[down, column] = style
    for each in sheet.iterfind(".//{*}mergeCell"):
        first, _, last = each.get("ref", "").partition(":")
        _merge(marks, size, _position(first), _position(last or first)[0])
    return marks


def _position(reference: str) -> tuple[int, int]:
    if not (found := _REFERENCE.fullmatch(reference.upper())):
        raise ValueError(reference)
    column = 0
    for letter in found[1]:
        column = 26 * column + ord(letter) - ord("A") + 1
    return max(1, int(found[2])), column
