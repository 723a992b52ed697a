"""The bytes that turn one frame into the next: changed cells only.

Textual repaints a dirty line from the widget's left edge, which is many times more over a slow link.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import compress, count
from operator import ne

from rich.cells import split_graphemes

from tui.drawing.lines import Frame, Line

_LONGEST_BRIDGE = 4  # unchanged cells that cost less to rewrite than to jump over
_RESET, _ERASE = "\x1b[m", "\x1b[K"
# Outside these, a character may be wide, or of a width on which terminals disagree.
_ODD = re.compile(r"[^\x20-\x7e\xa0-\xac\xae-\u02ff\u2010-\u2027\u2190-\u2193\u2500-\u25a0\u25b8\u25cf]")

# A glyph and its style. The second cell of a wide glyph is empty.
Cell = tuple[str, str]
_BLANK: Cell = (" ", "")


@lru_cache(maxsize=4096)
def _span_cells(text: str, style: str) -> tuple[list[Cell], bool]:
    glyphs = list(text)
    if odd := bool(_ODD.search(text)):
        glyphs = [
            each for start, end, width in split_graphemes(text)[0] for each in (text[start:end], "")[:width]
        ]
    # A space looks the same in every style but the cursor's.
    return [_BLANK if each == " " and style != "cursor" else _cell(each, style) for each in glyphs], odd


@lru_cache(maxsize=4096)
def _cell(glyph: str, style: str) -> Cell:
    """Equal cells are one object, which makes comparing rows quick."""
    return glyph, style


class _Row:
    __slots__ = ("cells", "line", "odd")

    def __init__(self, line: Line) -> None:
        self.line = line
        self.cells: list[Cell] = []
        self.odd = False
        for span in line:
            cells, odd = _span_cells(*span)
            self.cells += cells
            self.odd |= odd


def _changed_runs(before: _Row, after: _Row) -> list[list[int]]:
    runs: list[list[int]] = []
    for x in compress(count(), map(ne, before.cells, after.cells)):
        if runs and x - runs[-1][1] <= _LONGEST_BRIDGE:
            runs[-1][1] = x + 1
        else:
            runs.append([x, x + 1])
    return runs


class Painter:
    def __init__(self, codes: Mapping[str, str]) -> None:
        self._codes = codes
        self._rows: list[_Row] = []
        self._out: list[str] = []
        self._style = ""

    def assume(self, frame: Frame) -> None:
        """Textual has just drawn this. Rows with odd glyphs are left to be drawn again, cell by cell."""
        self._rows = [_Row(line) for line in frame]
        for row in self._rows:
            row.line = [] if row.odd else row.line

    def paint(self, frame: Frame) -> str:
        self._out = []
        for y, (before, line) in enumerate(zip(self._rows, frame, strict=False)):
            if before.line != line:
                after = self._rows[y] = _Row(line)
                # Next to a glyph that may be drawn too narrow or too wide, nothing is surely unchanged.
                if before.odd or after.odd:
                    self._paint_whole(y, after)
                else:
                    self._paint_changes(y, before, after)
        self._set_style("")
        return "".join(self._out)

    def _set_style(self, style: str) -> None:
        if style != self._style:
            self._out.append(self._codes[style] if style else _RESET)
            self._style = style

    def _write(self, cells: list[Cell]) -> None:
        out = self._out
        for cell in cells:
            if cell[1] != self._style and (cell is not _BLANK or self._style == "cursor"):
                self._set_style(cell[1])
            out.append(cell[0])

    def _paint_changes(self, y: int, before: _Row, after: _Row) -> None:
        cells, column = after.cells, None
        for start, end in _changed_runs(before, after):
            self._out.append(f"\x1b[{y + 1};{start + 1}H" if column is None else f"\x1b[{start - column}C")
            last = end
            while last > start and cells[last - 1] is _BLANK:
                last -= 1
            if end - last > _LONGEST_BRIDGE and cells[end:].count(_BLANK) == len(cells) - end:
                self._write(cells[start:last])
                self._set_style("")
                self._out.append(_ERASE)
                return
            self._write(cells[start:end])
            column = end

    def _paint_whole(self, y: int, row: _Row) -> None:
        self._set_style("")
        self._out.append(f"\x1b[{y + 1};1H{_ERASE}")
        placed = True
        for x, cell in enumerate(row.cells):
            if cell[0] and cell is not _BLANK:
                self._out.append("" if placed else f"\x1b[{x + 1}G")
                self._write([cell])
            placed = cell is not _BLANK and bool(cell[0]) and not _ODD.search(cell[0])
