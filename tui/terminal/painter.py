"""The bytes that turn one frame into the next: changed cells only.

Textual repaints a dirty line from the widget's left edge, which is many times more over a slow link.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from rich.cells import split_graphemes

from tui.drawing.lines import Frame, Line

_LONGEST_BRIDGE = 4  # unchanged cells that cost less to rewrite than to jump over
_RESET = "\x1b[m"
# Outside these, a character may be wide, or of a width on which terminals disagree.
_ODD = re.compile(r"[^\x20-\x7e\xa0-\xac\xae-\u02ff\u2010-\u2027\u2190-\u2193\u2500-\u25a0\u25b8\u25cf]")

Cells = tuple[list[str], list[str]]


@lru_cache(maxsize=1024)
def _glyphs(text: str) -> list[str]:
    """One entry a cell; the second cell of a wide character is empty."""
    glyphs: list[str] = []
    for start, end, width in split_graphemes(text)[0]:
        glyphs += [text[start:end], ""][:width]
    return glyphs


def _cells(line: Line) -> Cells:
    glyphs: list[str] = []
    styles: list[str] = []
    for text, style in line:
        part = text if text.isascii() or not _ODD.search(text) else _glyphs(text)
        glyphs += part
        styles += [style] * len(part)
    return glyphs, styles


def _runs(before: Cells, after: Cells) -> Iterator[tuple[int, int]]:
    changed = [
        x
        for x, (was, had, now, has) in enumerate(zip(*before, *after, strict=False))
        if was != now or (had != has and (now != " " or "cursor" in (had, has)))
    ]
    start = end = changed[0] if changed else 0
    for x in changed:
        if x - end > _LONGEST_BRIDGE:
            yield start, end
            start = x
        end = x + 1
    if changed:
        yield start, end


class Painter:
    def __init__(self, codes: Mapping[str, str]) -> None:
        self._codes = codes
        self._shown: Frame = []
        self._cells: dict[int, Cells] = {}

    def assume(self, frame: Frame) -> None:
        """Textual has just drawn this. Lines with odd characters are left to be drawn again, cell by cell."""
        self._shown = [[("?" * len(_cells(line)[0]), "?")] if _is_odd(line) else line for line in frame]
        self._cells.clear()

    def paint(self, frame: Frame) -> str:
        out: list[str] = []
        style = ""
        for y, (was, line) in enumerate(zip(self._shown, frame, strict=False)):
            if was == line:
                continue
            before = self._cells.get(y) or _cells(was)
            glyphs, styles = self._cells[y] = _cells(line)
            # Next to a glyph that may be drawn too narrow or too wide, nothing can be taken for unchanged.
            odd = _is_odd(line) or _is_odd(was)
            blank_from = _blank_from(glyphs, styles)
            column = None
            for start, end in [(0, len(glyphs))] if odd else _runs(before, (glyphs, styles)):
                out.append(f"\x1b[{y + 1};{start + 1}H" if column is None else f"\x1b[{start - column}C")
                if odd:
                    out.append(f"{_RESET}\x1b[K")
                    style = ""
                for x in range(start, min(end, blank_from)):
                    glyph = glyphs[x]
                    if styles[x] != style and (glyph != " " or "cursor" in (style, styles[x])):
                        style = styles[x]
                        out.append(self._codes[style])
                    out.append(
                        f"{glyph}\x1b[{x + 2 + (glyphs[x + 1 : x + 2] == [''])}G"
                        if odd and _ODD.search(glyph)
                        else glyph
                    )
                if end > blank_from:
                    out.append(f"{_RESET}\x1b[K" if style else "\x1b[K")
                    style = ""
                    break
                column = end
        self._shown = frame
        return "".join(out) + (_RESET if style else "")


def _is_odd(line: Line) -> bool:
    return any(not text.isascii() and _ODD.search(text) for text, _ in line)


def _blank_from(glyphs: list[str], styles: list[str]) -> int:
    end = len(glyphs)
    while end and glyphs[end - 1] == " " and styles[end - 1] != "cursor":
        end -= 1
    return end
