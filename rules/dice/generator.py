"""The seeded generator."""

from hashlib import shake_128
from struct import unpack
from typing import Protocol

from rules.model import limits
from rules.model.messages import Refusal


def faces(key: str, count: int, sides: int) -> list[int]:
    """Return the faces of some dice. They depend on `key` alone, so they are the same on every machine."""
    noise = unpack(f">{count}Q", shake_128(key.encode()).digest(8 * count))
    return [number % sides + 1 for number in noise]


class DiceSource(Protocol):
    """Where the program's dice come from. It is handed to a step, which knows no other."""

    def throw(self, who: str, count: int, sides: int) -> list[int]:
        """Return the faces of `count` dice of so many sides, thrown for the character `who`."""


class Generator:
    """The campaign's dice for one step. Each character has their own, so the list's order never matters."""

    def __init__(self, seed: int | str, position: int) -> None:
        self._key = f"{seed} {position}"
        self._throws: dict[str, int] = {}

    @property
    def was_used(self) -> bool:
        """Whether any dice have been thrown."""
        return bool(self._throws)

    def throw(self, who: str, count: int, sides: int) -> list[int]:
        """Return the faces of this character's next throw in the step."""
        nth = self._throws[who] = self._throws.get(who, 0) + 1
        return faces(f"{self._key} {nth} {who}", count, sides)


def check_dice(count: int) -> int:
    """Return a number of dice, or refuse it if it is past the limit for one roll."""
    if count > limits.DICE:
        raise Refusal("That is {count} dice; the limit is {limit} in a roll.", count=count, limit=limits.DICE)
    return count


class Stream:
    """Dice for a forecast: one run of them for everyone, which is quicker."""

    _AT_ONCE = 128

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._noise: list[int] = []
        self.throws = 0

    def throw(self, who: str, count: int, sides: int) -> list[int]:
        """Return the next faces in the run, whoever they are for."""
        self.throws += 1
        if len(self._noise) < count:
            size = max(count, self._AT_ONCE)
            self._noise = list(
                unpack(f">{size}Q", shake_128(f"{self._seed} {self.throws}".encode()).digest(8 * size))
            )
        noise = self._noise
        return [noise.pop() % sides + 1] if count == 1 else [noise.pop() % sides + 1 for _ in range(count)]
