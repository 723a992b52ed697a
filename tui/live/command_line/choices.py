"""The lines under the command line, which show what may be typed next."""

from tui.drawing.bestiary import template_lines
from tui.drawing.lines import Frame, Line, cells, width_of
from tui.drawing.recipes import example_lines
from tui.drawing.view import View
from tui.live.command_line.guide import Guide
from tui.words.catalogue import _


def choice_lines(view: View, typed: str, found: Guide, chosen: int, rows: int, width: int) -> Frame:
    """Return the lines under the command line: matching templates, examples, or else what it wants next.

    What it wants next is followed by the choices for it. `typed` is the text before the cursor, and
    `chosen` is the place of the choice that Tab has reached, or -1.
    """
    if found.sheets:
        return template_lines(view, found.sheets, chosen, 3 * rows - 1)
    if found.examples:
        return example_lines(found.examples, chosen, 3 * rows - 2)
    if found.ask == _("options") and found.choices == [typed[found.start :]]:
        return [[]] * rows  # the only one has been typed
    lead = f", {_('or')}:" if found.instead else ":"
    lines: list[Line] = [[(f"   {found.ask}{lead if found.choices else ''}", "")]]
    first = max(0, chosen - 2) if chosen > 4 else 0
    for place, choice in enumerate(found.choices[first : first + width], first):
        if width_of(lines[-1]) + cells(choice) + 4 > width:
            if len(lines) == rows:
                lines[-1].append((" …", "dim"))
                break
            lines.append([(" ", "")])
        lines[-1] += [("  ", ""), (choice, "cursor" if place == chosen else "accent")]
    return lines + [[]] * (rows - len(lines))
