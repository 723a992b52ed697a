"""A line for each other scene that players are in."""

from collections.abc import Sequence

from rules.views.elsewhere import Elsewhere
from tui.drawing.lines import Frame, Line
from tui.words.phrases import names, say, title, tr


def elsewhere_lines(scenes: Sequence[Elsewhere], width: int, height: int) -> Frame:
    return [_line(each) for each in scenes[:height]]


def _line(scene: Elsewhere) -> Line:
    """Those in danger come first, as a narrow screen cuts the end off."""
    line: Line = [(f" → {title(scene.encounter)}", "accent")]
    if scene.turns_behind:
        line.append((" " + tr("({count:turns} behind)", count=scene.turns_behind), "warn"))
    for name, threats in scene.threats.items():
        line += [(f" · {name}: ", "bold"), (", ".join(map(say, threats)), "bad")]
    if safe := [each for each in scene.who if each not in scene.threats]:
        line.append((f" · {names(safe)}", ""))
    return line
