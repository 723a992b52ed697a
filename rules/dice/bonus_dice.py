"""Dice that are a bonus or a penalty to a roll, such as `+1d4`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from rules.dice.amounts import Amount, Arithmetic, Dice
from rules.model.messages import Refusal

BonusDice = tuple[int, ...]  # the sides of each die, with a minus sign if it is taken off

MOST_DICE, MOST_SIDES = 4, 20  # of one condition, so that the odds stay quick
_WRITTEN = re.compile(r"([-+\u2212]?)([0-9]{0,3})[dD]([0-9]{1,3})")


@lru_cache(maxsize=256)
def read_bonus_dice(text: str) -> BonusDice:
    """Return the dice that a text such as `+1d4` or `-2d6` stands for, or refuse any other text."""
    written = _WRITTEN.fullmatch(text)
    count, sides = (int(written[2] or 1), int(written[3])) if written else (0, 0)
    if not (written and 1 <= count <= MOST_DICE and 1 <= sides <= MOST_SIDES):
        raise Refusal(
            '"{word}" is no bonus. Give a whole number, or up to {count} dice of up to {sides} sides.',
            count=MOST_DICE,
            sides=MOST_SIDES,
            word=text,
        )
    return (sides if written[1] in ("", "+") else -sides,) * count


def spell_bonus_dice(dice: BonusDice) -> str:
    """Return dice as they are added to a roll, as in `+2d4-1d6`."""
    return "".join(f"{'+' if die > 0 else '-'}{len(list(alike))}d{abs(die)}" for die, alike in groupby(dice))


def with_bonus_dice(amount: Amount, dice: Iterable[int]) -> Amount:
    """Return an amount with these dice added to it or taken off."""
    for die in dice:
        amount = Arithmetic(amount, "+" if die > 0 else "-", Dice(1, abs(die)))
    return amount
