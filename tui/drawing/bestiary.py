"""Templates in a list, each with the numbers that tell it from the others."""

from collections.abc import Sequence

from rules.model.state import Character
from tui.drawing.lines import Frame, cells, pad
from tui.drawing.view import View
from tui.words.phrases import term, tr

_LONGEST_NAME = 26


def _numbers(view: View, sheet: Character) -> str:
    """Return a template's hit points, armour, weapons and traits on one line."""
    points = sheet.hp_dice or sheet.max_hp
    facts = [tr("{points} hp", points=points)] if points else []
    facts += [tr("armour {points}", points=sheet.armour)] if sheet.armour else []
    defence = view.trait_on(sheet, "ac")
    facts += [f"{defence} {sheet.traits[defence]}"] if defence else []
    for name, weapon in sheet.weapons.items():
        times = f" ×{weapon.times}" if weapon.times else ""
        bonus = f" {weapon.bonus:+}" if weapon.bonus else ""
        facts.append(f"{name}{times}{bonus} {weapon.damage}")
    return " · ".join(
        [*facts, *(f"{term(name)} {value}" for name, value in sheet.traits.items() if name != defence)]
    )


def template_lines(view: View, sheets: Sequence[Character], chosen: int, height: int) -> Frame:
    """Draw a list of templates, scrolled to the chosen one.

    It is always `height` lines, so that the command line holds still.
    """
    first = max(0, chosen - height + 1)
    shown = sheets[first : first + height]
    widest = min(_LONGEST_NAME, max(cells(sheet.name) for sheet in shown))
    lines: Frame = [
        [
            ("   ", ""),
            (pad(sheet.name, widest), "cursor" if index == chosen else "accent"),
            (f"  {_numbers(view, sheet)}", "dim"),
        ]
        for index, sheet in enumerate(shown, first)
    ]
    return lines + [[]] * (height - len(lines))
