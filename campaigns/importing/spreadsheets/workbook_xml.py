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
    """What calamine does not tell of one sheet: how cells are shown, which are merged, and hidden rows."""

    shown: dict[Cell, str] = {}  # one of the three above, or the text of an error
    merged: dict[Cell, Cell] = {}  # with the one above that holds its value
    hidden_rows: list[int] = []


_MOST_CELLS = 2_000_000
_MOST_PADDING = 8_000_000  # empty cells that ods spells out, and calamine holds for a moment
_REFERENCE = re.compile(r"([A-Z]{1,7})([0-9]{1,10})")
_PERCENT_FORMATS = ("9", "10")  # built into xlsx
_PLUS = re.compile(r'(\[[^]]*\])?["\\]?\+')  # as in +0;-0
_LITERAL = re.compile(r'"[^"]*"|\\.')  # in a number format, where % scales nothing


def read_marks(parts: dict[str, bytes]) -> dict[str, Marks]:
    """Return the marks of each sheet by name, from a workbook's unpacked files. Refuse one too large."""
    trees = {name: fromstring(data) for name, data in parts.items() if data and name != "mimetype"}
    size = _Size()
    tables = trees["content.xml"].iterfind(".//{*}table") if "content.xml" in trees else ()
    return {_attribute(table, "name"): _ods_sheet(table, size) for table in tables} | _xlsx_sheets(
        trees, size
    )


class _Size:
    """A running count of the cells and letters that calamine would hold in memory for a workbook."""

    def __init__(self) -> None:
        self.cells = self.letters = self.padding = 0

    def add(self, cells: int = 0, letters: int = 0, padding: int = 0) -> None:
        """Add to the counts, and refuse the workbook once any is over its limit."""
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
    """The cells from A1 to the furthest cell of a sheet, all of which count toward the workbook's size."""

    def __init__(self, size: _Size) -> None:
        self.size = size
        self.rows = self.columns = 0

    def reach(self, row: int, column: int) -> None:
        """Grow the rectangle to take in a cell, and count the cells that this adds."""
        if row > self.rows or column > self.columns:
            before = self.rows * self.columns
            self.rows, self.columns = max(row, self.rows), max(column, self.columns)
            self.size.add(cells=self.rows * self.columns - before)


def _attribute(element: Element, name: str) -> str:
    """Return an element's attribute of this name, in whichever namespace, or nothing."""
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), "")


def _times(element: Element, name: str) -> int:
    """Return the count in an attribute such as `number-rows-repeated`, which is at least 1."""
    return max(1, int(_attribute(element, name) or 1))


def _merge(marks: Marks, size: _Size, first: Cell, last_row: int) -> None:
    """Mark the cells below `first`, down to `last_row`, as merged with it.

    Merging across is ignored, as a title merged across the sheet is no row of values.
    """
    rows = range(first[0] + 1, min(last_row, first[0] + ENOUGH_ROWS) + 1)
    size.add(cells=len(rows))
    marks.merged |= {(row, first[1]): first for row in rows}


def _ods_mark(cell: Element) -> str:
    """Return how an ods cell is shown, as `Marks.shown` holds it, or nothing for an ordinary one."""
    types = {value for key, value in cell.items() if key.endswith("value-type")}
    shown = "".join(cell.itertext()).strip()
    if "error" in types:
        return shown
    if "percentage" in types:
        return PERCENTAGE
    if "float" in types and shown.startswith("+"):
        return SIGNED
    return NOT_CALCULATED if not (types or shown) and _attribute(cell, "formula") else ""


def _ods_sheet(table: Element, size: _Size) -> Marks:
    """Return the marks of one ods sheet, and count its size."""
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
            if mark := _ods_mark(cell):
                marks.shown |= {(down, across): mark for down in rows for across in columns}
            _merge(marks, size, (rows[0], columns[0]), rows[0] + _times(cell, "number-rows-spanned") - 1)
    return marks


def _xlsx_sheets(trees: dict[str, Element], size: _Size) -> dict[str, Marks]:
    """Return the marks of each xlsx sheet by name, and count their size. An ods workbook has none."""

    def every(path: str) -> list[Element]:
        """Return the elements at a path in any of the workbook's files."""
        return [element for tree in trees.values() for element in tree.iterfind(path)]

    strings = [sum(map(len, string.itertext())) for string in every("{*}si")]
    if any(int(tree.get("uniqueCount", 0)) > _MOST_CELLS for tree in trees.values()):
        raise ValueError("uniqueCount")  # room is made for that many strings
    formats = dict.fromkeys(_PERCENT_FORMATS, PERCENTAGE)
    for number_format in every("{*}numFmts/{*}numFmt"):
        code = number_format.get("formatCode", "")
        if "%" in _LITERAL.sub("", code) or _PLUS.match(code):
            formats[number_format.get("numFmtId", "")] = (
                PERCENTAGE if "%" in _LITERAL.sub("", code) else SIGNED
            )
    styles = {
        str(index): formats.get(style.get("numFmtId", ""), "")
        for index, style in enumerate(every("{*}cellXfs/{*}xf"))
    }
    by_file = {
        PurePosixPath(name).name: _xlsx_sheet(tree, size, strings, styles)
        for name, tree in trees.items()
        if tree.find(".//{*}sheetData") is not None
    }
    by_id = {
        link.get("Id"): by_file[file]
        for link in every("{*}Relationship")
        if (file := PurePosixPath(link.get("Target", "")).name) in by_file
    }
    return {
        sheet.get("name", ""): by_id.get(_attribute(sheet, "id"), Marks()) for sheet in every("{*}sheets/*")
    }


def _xlsx_sheet(sheet: Element, size: _Size, strings: list[int], styles: dict[str, str]) -> Marks:
    """Return the marks of one xlsx sheet, and count its size.

    `strings` has the length of each shared string, and `styles` the mark that each style gives.
    """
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
    for merged in sheet.iterfind(".//{*}mergeCell"):
        first, _, last = merged.get("ref", "").partition(":")
        _merge(marks, size, _position(first), _position(last or first)[0])
    return marks


def _position(reference: str) -> tuple[int, int]:
    """Return the row and the column of a reference such as `C2`, each counted from 1."""
    if not (found := _REFERENCE.fullmatch(reference.upper())):
        raise ValueError(reference)
    column = 0
    for letter in found[1]:
        column = 26 * column + ord(letter) - ord("A") + 1
    return max(1, int(found[2])), column
