"""Drawing for a terminal that has no blocks and arrows, or no UTF-8 at all."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

# Each stands for one cell, so that the layout does not change.
_ASCII = str.maketrans("■·─│▸●»«•→↓↑×…≥≤“”○◔◑◕›±═┼✓←", '#.-|>*>"*>v^x~><""o(((-~=+x<')


@lru_cache(maxsize=4096)
def _encodable(letter: str, encoding: str) -> str:
    """Return the letter if the encoding has it, or else without its accent, or else question marks."""
    for form in (letter, unicodedata.normalize("NFD", letter)[0]):
        if form.encode(encoding, "ignore"):
            return form
    return "?" * cell_len(letter)


class AsciiFilter(LineFilter):
    """A filter that replaces whatever the terminal cannot draw, cell for cell."""

    def __init__(self, encoding: str) -> None:
        super().__init__()
        self._encoding = encoding

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        """Return a line's segments with their text made plain."""
        return [Segment(self._plain(segment.text), segment.style) for segment in segments]

    def _plain(self, text: str) -> str:
        """Return text with ASCII for its blocks and arrows, and only letters that the encoding has."""
        text = text.translate(_ASCII)
        return text if text.isascii() else "".join(_encodable(letter, self._encoding) for letter in text)
