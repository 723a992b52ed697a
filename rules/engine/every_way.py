"""One way in which a step's dice could fall, for going through all of them in turn."""

from collections.abc import Sequence
from typing import TypeVar

from rules.dice.amounts import Amount
from rules.dice.checks import Outcome
from rules.dice.purposes import Purpose
from rules.dice.rolls import Request
from rules.engine.dice import StepDice
from rules.model.results import Thrown
from rules.odds.amounts import damage_chances
from rules.odds.outcomes import one_of_each_degree

Picked = TypeVar("Picked")


class BranchDice(StepDice):
    """Dice that fall in one chosen way, and multiply up the chance of that way.

    `path` gives the index of the outcome to take at each roll. Past its end, the first is taken.
    """

    def __init__(self, path: Sequence[int] = ()) -> None:
        super().__init__()
        self.chance = 1.0
        self._path = list(path)
        self._widths: list[int] = []  # how many outcomes each roll so far could have

    def _pick(self, choices: Sequence[tuple[Picked, float]]) -> Picked:
        """Return the outcome that the path takes at this roll, and count its chance."""
        if len(self._path) == len(self._widths):
            self._path.append(0)
        choice, chance = choices[self._path[len(self._widths)]]
        self._widths.append(len(choices))
        self.chance *= chance
        return choice

    def total(self, who: str, purpose: Purpose, amount: Amount) -> Thrown:
        """Return the total that this path picks from those that the amount can have, and count its chance."""
        return Thrown(self._pick(list(damage_chances(amount).items())))

    def roll(self, request: Request) -> tuple[Outcome, Thrown | None]:
        """Return the outcome that this path picks from one of each degree, with None for the dice."""
        return self._pick(one_of_each_degree(request.test)), None

    def following(self) -> "BranchDice | None":
        """Return the dice for the next way to go through, or None if this was the last."""
        for depth in reversed(range(len(self._path))):
            if self._path[depth] + 1 < self._widths[depth]:
                return BranchDice([*self._path[:depth], self._path[depth] + 1])
        return None
