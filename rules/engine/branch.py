"""One way in which a step's dice could fall, for going through all of them in turn."""

from collections.abc import Sequence
from typing import TypeVar

Choice = TypeVar("Choice")


class Branch:
    """It follows `path` as far as that goes, and then takes the first of every choice."""

    def __init__(self, path: Sequence[int] = ()) -> None:
        self.chance = 1.0
        self._path = list(path)
        self._widths: list[int] = []

    def pick(self, choices: Sequence[tuple[Choice, float]]) -> Choice:
        if len(self._path) == len(self._widths):
            self._path.append(0)
        choice, chance = choices[self._path[len(self._widths)]]
        self._widths.append(len(choices))
        self.chance *= chance
        return choice

    def following(self) -> "Branch | None":
        for at in reversed(range(len(self._path))):
            if self._path[at] + 1 < self._widths[at]:
                return Branch([*self._path[:at], self._path[at] + 1])
        return None
