"""The seeded generator, and amounts such as 2d6+1."""

import re
from hashlib import shake_128
from struct import unpack

from msgspec import Struct

from rules import limits
from rules.messages import Refusal

_AMOUNT = re.compile(r"([0-9]{1,12})|([0-9]{0,9})d([0-9]{1,9})([+-][0-9]{1,9})?", re.IGNORECASE)


def throw(key: str, count: int, sides: int) -> list[int]:
    """Faces that depend on `key` alone, so they are the same on every machine and in any order."""
    noise = unpack(f">{count}Q", shake_128(key.encode()).digest(8 * count))
    return [each % sides + 1 for each in noise]


def check_dice(count: int) -> int:
    if count > limits.DICE:
        raise Refusal("That is {count} dice; the limit is {limit} in a roll.", count=count, limit=limits.DICE)
    return count


class Amount(Struct, frozen=True):
    plus: int
    count: int = 0
    sides: int = 0

    @classmethod
    def read(cls, text: str) -> "Amount":
        match = _AMOUNT.fullmatch(text)
        if not match:
            raise Refusal(
                '"{word}" is not an amount. Give a whole number up to {limit}, or dice such as 2d6+1.',
                word=text,
                limit=limits.POINTS,
            )
        flat, count, sides, plus = match.groups()
        amount = cls(int(flat)) if flat else cls(int(plus or 0), check_dice(int(count or 1)), int(sides))
        if not flat and not (amount.count and 2 <= amount.sides <= limits.SIDES):
            raise Refusal("Roll at least one die, of 2 to {limit} sides.", limit=limits.SIDES)
        if amount.highest > limits.POINTS:
            raise Refusal("{word} is past the limit of {limit}.", word=text, limit=limits.POINTS)
        return amount

    @property
    def lowest(self) -> int:
        return max(0, self.count + self.plus)

    @property
    def highest(self) -> int:
        return max(0, self.count * self.sides + self.plus)

    def __str__(self) -> str:
        if not self.count:
            return str(self.plus)
        return f"{self.count}d{self.sides}" + (f"{self.plus:+}" if self.plus else "")
