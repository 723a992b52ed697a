"""Finds dice to roll."""

import re
from collections.abc import Iterator

from campaigns.notebook.offers.prose import ALONE, DICE, Found, Prose, as_dice
from rules.model import limits

_DICE = re.compile(rf"{ALONE}{DICE}(?:\s?\+\s?{DICE}){{0,3}}(?: ?[x×*] ?[0-9]{{1,4}}\b)?")
_COUNT_AND_SIDES = re.compile(r"([0-9]*)d([0-9]+)")


def can_be_thrown(dice: str) -> bool:
    """Return whether dice, as a command has them, are within the limits."""
    return all(
        1 <= int(count or 1) <= limits.DICE and 2 <= int(sides) <= limits.SIDES
        for count, sides in _COUNT_AND_SIDES.findall(dice)
    )


def dice_in(prose: Prose) -> Iterator[Found]:
    """Yield an offer to roll each sum of dice. `D4`, with a capital, is more often a room."""
    for written in _DICE.finditer(prose.text):
        dice = re.sub("[x×]", "*", as_dice(written[0]))
        if can_be_thrown(dice) and not written[0].startswith("D"):
            yield Found(prose.offer("dice", *written.span(), [f"roll {dice}"]), written.start())
