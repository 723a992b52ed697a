"""A QR code in half blocks, two rows of it to a line. It is black on white, whatever the theme."""

import segno

from tui.drawing.lines import Frame

_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}
_MARGINS = (4, 3, 2)  # the standard asks for 4, and readers manage with less


def qr_lines(text: str, width: int, height: int) -> Frame:
    """Draw a text as a QR code with the widest margin that fits, or nothing if there is no room."""
    code = segno.make_qr(text, error="L")
    for margin in _MARGINS:
        rows = [list(map(int, row)) for row in code.matrix_iter(border=margin)]
        if len(rows) <= min(width, 2 * height):
            below = [*rows[1::2], [0] * len(rows)]
            return [
                [("".join(_BLOCKS[pair] for pair in zip(top, bottom, strict=True)), "paper")]
                for top, bottom in zip(rows[::2], below, strict=False)
            ]
    return []
