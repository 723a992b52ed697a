"""Rolls that the table owes, in columns. The trait and the number to reach are the last to give way."""

from collections.abc import Sequence

from rules.dice.rolls import Request
from tui.drawing.lines import cells, pad
from tui.drawing.view import View
from tui.words.phrases import say, term

_BETWEEN = " · "
_SHORTEST_NAME, _SHORTEST_PURPOSE = 7, 4


def roll_lines(view: View, requests: Sequence[Request], width: int) -> list[str]:
    """Return a line for each roll, in columns of who, what for, trait and dice that are cut to fit."""
    names = [view.cast[request.who].name for request in requests]
    purposes = [say(request.label) for request in requests]
    traits = [term(request.trait) for request in requests]
    dice = [say(request.wording()) for request in requests]
    name, purpose, trait = (max(map(cells, column)) for column in (names, purposes, traits))

    def excess() -> int:
        """Return by how many cells the columns are now too wide."""
        widths = [size for size in (name, purpose, trait, max(map(cells, dice))) if size]
        return max(0, sum(widths) + len(_BETWEEN) * (len(widths) - 1) - width)

    if excess():
        dice = [say(request.wording(terse=True)) for request in requests]
    name = max(min(name, _SHORTEST_NAME), name - excess())
    purpose = purpose - excess() if purpose - excess() >= min(purpose, _SHORTEST_PURPOSE) else 0
    trait = max(1, trait - excess())
    trait = trait if any(traits) else 0
    return [
        _BETWEEN.join(filter(None, (pad(who, name), pad(what, purpose), pad(which or "-", trait), how)))
        for who, what, which, how in zip(names, purposes, traits, dice, strict=True)
    ]
