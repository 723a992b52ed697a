"""Templates in a list, each with the numbers that tell it from the others."""

from collections.abc import Sequence

from rules.model.state import Character
from tui.drawing.lines import Frame, cells, pad
from tui.drawing.view import View
from tui.words.phrases import term, tr

_LONGEST_NAME = 26


def _numbers(view: View, sheet: Character) -> str:
    points = sheet.hp_dice or sheet.max_hp
    facts = [tr("{points} hp", points=points)] if points else []
    facts += [tr("armour {points}", points=sheet.armour)] if sheet.armour else []
    defence = view.trait_on(sheet, "ac")
    facts += [f"{defence} {sheet.traits[defence]}"] if defence else []
    for name, each in sheet.weapons.items():
        times = f" ×{each.times}" if each.times else ""
        bonus = f" {each.bonus:+}" if each.bonus else ""
        facts.append(f"{name}{times}{bonus} {each.damage}")
    return " · ".join(
        [*facts, *(f"{term(name)} {it}" for name, it in sheet.traits.items() if name != defence)]
    )


def template_lines(view: View, sheets: Sequence[Character], chosen: int, height: int) -> Frame:
    """Always `height` lines, so that the command line holds still."""
    first = max(0, chosen - height + 1)
    shown = sheets[first : first + height]
    widest = min(_LONGEST_NAME, max(cells(each.name) for each in shown))
    lines: Frame = [
        [
            ("   ", ""),
            (pad(each.name, widest), "cursor" if at == chosen else "accent"),
            (f"  {_numbers(view, each)}", "dim"),
        ]
        for at, each in enumerate(shown, first)
    ]
    return lines + [[]] * (height - len(lines))
