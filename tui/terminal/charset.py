"""Drawing for a terminal that has no blocks and arrows, or no UTF-8 at all."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

# Each stands for one cell, so that the layout does not change.
_ASCII = str.maketrans("■·─│▸●»«•→↓↑×…≥≤“”○◔◑◕›±", '#.-|>*>"*>v^x~><""o(((-~')


@lru_cache(maxsize=4096)
def _encodable(letter: str, encoding: str) -> str:
    """The letter, or else it without its accent, or else question marks."""
    for each in (letter, unicodedata.normalize("NFD", letter)[0]):
        if each.encode(encoding, "ignore"):
            return each
    return "?" * cell_len(letter)


class Plain(LineFilter):
    def __init__(self, encoding: str) -> None:
        super().__init__()
        self._encoding = encoding

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(self._plain(each.text), each.style) for each in segments]

    def _plain(self, text: str) -> str:
        text = text.translate(_ASCII)
        return text if text.isascii() else "".join(_encodable(each, self._encoding) for each in text)
