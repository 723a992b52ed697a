"""A line for each other scene that players are in."""

from collections.abc import Sequence

from rules.views.elsewhere import Elsewhere
from tui.drawing.lines import Frame, Line
from tui.words.phrases import names, say, title, tr


def elsewhere_lines(scenes: Sequence[Elsewhere], width: int, height: int) -> Frame:
    """Draw a line for each of the other scenes, as far as there is room."""
    return [_line(scene) for scene in scenes[:height]]


def _line(scene: Elsewhere) -> Line:
    """Draw one scene: its name, how far behind it is, and its players.

    Those in danger come first, as a narrow screen cuts the end off.
    """
    line: Line = [(f" → {title(scene.encounter)}", "accent")]
    if scene.turns_behind:
        line.append((" " + tr("({count:turns} behind)", count=scene.turns_behind), "warn"))
    for name, threats in scene.threats.items():
        line += [(f" · {name}: ", "bold"), (", ".join(map(say, threats)), "bad")]
    if safe := [name for name in scene.who if name not in scene.threats]:
        line.append((f" · {names(safe)}", ""))
    return line
