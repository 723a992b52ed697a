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

Choice = TypeVar("Choice")


class Branch(StepDice):
    """It follows `path` as far as that goes, and then takes the first of every choice."""

    def __init__(self, path: Sequence[int] = ()) -> None:
        super().__init__()
        self.chance = 1.0
        self._path = list(path)
        self._widths: list[int] = []

    def _pick(self, choices: Sequence[tuple[Choice, float]]) -> Choice:
        if len(self._path) == len(self._widths):
            self._path.append(0)
        choice, chance = choices[self._path[len(self._widths)]]
        self._widths.append(len(choices))
        self.chance *= chance
        return choice

    def total(self, who: str, purpose: Purpose, amount: Amount) -> Thrown:
        return Thrown(self._pick(list(damage_chances(amount).items())))

    def roll(self, request: Request) -> tuple[Outcome, Thrown | None]:
        return self._pick(one_of_each_degree(request.test)), None

    def following(self) -> "Branch | None":
        for at in reversed(range(len(self._path))):
            if self._path[at] + 1 < self._widths[at]:
                return Branch([*self._path[:at], self._path[at] + 1])
        return None
