"""Clocks: a face that fills, and a mark for each segment."""

from collections.abc import Sequence

from rules.engine.facts import Dial
from tui.drawing.lines import Frame, Line, cells, pad, width_of
from tui.words.catalogue import _
from tui.words.phrases import tr

_FACES = "○◔◑◕●"
_LONGEST_NAME = 24
_GAP = 3


def _face(dial: Dial) -> str:
    """Return the round symbol for how full a clock is. It is never empty or full unless the clock is."""
    if dial.filled in (0, dial.size):
        return _FACES[-1 if dial.filled else 0]
    return _FACES[max(1, min(3, round(4 * dial.filled / dial.size)))]


def _clock(dial: Dial, name: str, *, says_who_sees: bool, has_marks: bool) -> Line:
    """Draw one clock: its face, its name, perhaps a mark for each segment, and its count."""
    left = dial.size - dial.filled
    style = "alarm" if not left else "warn" if left == 1 else "accent"
    marks = [("●" * dial.filled, style), ("○" * left + " ", "dim")] if has_marks else []
    seen = [(f" {_('visible')}", "dim")] if says_who_sees and dial.visible else []
    return [
        (f"{_face(dial)} ", style),
        (f"{name} ", "bold"),
        *marks,
        (f"{dial.filled}/{dial.size}", ""),
        *seen,
    ]


def clock_lines(dials: Sequence[Dial], width: int, height: int, *, for_gm: bool) -> Frame:
    """Draw clocks in as many columns as fit. Short of room, it drops their marks, then the last."""
    name = min(_LONGEST_NAME, width // 3, max((cells(dial.name) for dial in dials), default=0))
    for has_marks in (True, False):
        drawn = [
            _clock(dial, pad(dial.name, name), says_who_sees=for_gm, has_marks=has_marks) for dial in dials
        ]
        column = max(map(width_of, drawn), default=0) + _GAP
        across = width // column
        if len(drawn) <= across * height:
            break
    across = max(1, across)
    if len(drawn) > across * height:
        drawn[across * height - 1 :] = [
            [(tr("and {count} more", count=len(drawn) - across * height + 1), "dim")]
        ]
    spaced = [[(" " * _GAP, ""), *clock, (" " * (column - _GAP - width_of(clock)), "")] for clock in drawn]
    return [
        [span for clock in spaced[first : first + across] for span in clock]
        for first in range(0, len(spaced), across)
    ]
