"""The seeded generator."""

from hashlib import shake_128
from struct import unpack

from rules import limits
from rules.messages import Refusal


def throw(key: str, count: int, sides: int) -> list[int]:
    """Faces that depend on `key` alone, so they are the same on every machine and in any order."""
    noise = unpack(f">{count}Q", shake_128(key.encode()).digest(8 * count))
    return [each % sides + 1 for each in noise]


def check_dice(count: int) -> int:
    if count > limits.DICE:
        raise Refusal("That is {count} dice; the limit is {limit} in a roll.", count=count, limit=limits.DICE)
    return count
