"""Rolls that the table owes, in columns. The trait and the number to reach are the last to give way."""

from collections.abc import Sequence

from rules.dice.rolls import Request
from tui.drawing.lines import cells, pad
from tui.drawing.view import View
from tui.words.phrases import say, term

_BETWEEN = " · "
_SHORTEST_NAME, _SHORTEST_PURPOSE = 7, 4


def roll_lines(view: View, requests: Sequence[Request], width: int) -> list[str]:
    names = [view.cast[each.who].name for each in requests]
    purposes = [say(each.label) for each in requests]
    traits = [term(each.trait) for each in requests]
    dice = [say(each.wording()) for each in requests]
    name, purpose, trait = (max(map(cells, column)) for column in (names, purposes, traits))

    def excess() -> int:
        widths = [each for each in (name, purpose, trait, max(map(cells, dice))) if each]
        return max(0, sum(widths) + len(_BETWEEN) * (len(widths) - 1) - width)

    if excess():
        dice = [say(each.wording(terse=True)) for each in requests]
    name = max(min(name, _SHORTEST_NAME), name - excess())
    purpose = purpose - excess() if purpose - excess() >= min(purpose, _SHORTEST_PURPOSE) else 0
    trait = max(1, trait - excess())
    trait = trait if any(traits) else 0
    return [
        _BETWEEN.join(filter(None, (pad(who, name), pad(what, purpose), pad(which or "-", trait), how)))
        for who, what, which, how in zip(names, purposes, traits, dice, strict=True)
    ]
