"""Probability distributions over whole numbers."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, compress, count
from math import nextafter, sqrt
from operator import add

from rules.dice.rolls import Request

NEGLIGIBLE = 1e-17
HALF = 0.5 - 1e-12  # an exact half must count, whichever way the floats round
# In a row of bytes that are 1 where a chance is not 0: a stretch with no gap longer than 16.
_BAND = re.compile(rb"\x01++(?:\x00{1,16}+\x01++)*+")
_BARELY, _ALMOST = nextafter(0, 1), nextafter(1, 0)


def clamp(chance: float, *, possible: bool, certain: bool) -> float:
    """Return a chance that is exactly 0 only if impossible and 1 only if certain, however floats round."""
    if certain or not possible:
        return float(certain)
    return min(max(chance, _BARELY), _ALMOST)


def die_chance(request: Request) -> float:
    """Return the chance that one die of a pool is a success."""
    return (request.sides - request.difficulty + 1) / request.sides


def convolve(long: Sequence[float], short: Sequence[float]) -> list[float]:
    """Return the chances of the sum of two independent numbers, from the chances of each."""
    if len(short) > len(long):
        long, short = short, long
    if len(short) == 1:
        (weight,) = short
        return [weight * chance for chance in long]
    total = [0.0] * (len(long) + len(short) + 3)
    # Four weights a pass is about twice as fast as one.
    shifted = [[*[0.0] * shift, *long, *[0.0] * (3 - shift)] for shift in range(4)]
    for start in range(0, len(short), 4):
        p, q, r, s = (*short[start : start + 4], 0.0, 0.0, 0.0)[:4]
        span = slice(start, start + len(long) + 3)
        if p or q or r or s:
            total[span] = [
                t + p * a + q * b + r * c + s * d for t, a, b, c, d in zip(total[span], *shifted, strict=True)
            ]
    return total[: len(long) + len(short) - 1]


def convolve_bands(banded: Sequence[float], other: Sequence[float]) -> list[float]:
    """Return what `convolve` does, but faster for the long stretches of zeros that halving leaves."""
    if len(other) == 1:
        return convolve(banded, other)
    total = [0.0] * (len(banded) + len(other) - 1)
    for band in _BAND.finditer(bytes(map(bool, banded))):
        part = convolve(banded[band.start() : band.end()], other)
        span = slice(band.start(), band.start() + len(part))
        total[span] = map(add, total[span], part)
    return total


def _first_that_counts(chances: Sequence[float]) -> int:
    """Return the index of the first chance that is not negligible, or the length if there is none."""
    return next(compress(count(), map(NEGLIGIBLE.__le__, chances)), len(chances))


class Distribution:
    """The chance of each number from `low` up. Negligible ends are left off."""

    __slots__ = ("_tail", "chances", "low")

    def __init__(self, low: int, chances: Sequence[float]) -> None:
        start = _first_that_counts(chances)
        end = len(chances) - _first_that_counts(chances[::-1])
        self.low = low + start
        self.chances = chances[start:end]
        self._tail: list[float] | None = None

    @classmethod
    def of(cls, chances: Mapping[int, float]) -> "Distribution":
        """Return the distribution that has these chances for these numbers."""
        numbers = range(min(chances), max(chances) + 1)
        return cls(numbers.start, [chances.get(number, 0.0) for number in numbers])

    def items(self) -> Iterable[tuple[int, float]]:
        """Return each number with its chance, the lowest first."""
        return enumerate(self.chances, self.low)

    def at_least(self, number: int) -> float:
        """Return the chance of this number or a higher one."""
        if self._tail is None:
            self._tail = [0.0, *accumulate(reversed(self.chances))][::-1]
        return self._tail[min(max(0, number - self.low), len(self.chances))]

    def __add__(self, other: "Distribution") -> "Distribution":
        """Return the distribution of the sum of two independent numbers."""
        return Distribution(self.low + other.low, convolve(self.chances, other.chances))


@lru_cache(maxsize=1024)
def binomial(dice: int, chance: float) -> Distribution:
    """Return the distribution of successes among so many dice, each with this chance.

    It is worked outward from the likeliest count, which cannot underflow.
    """
    if chance in (0, 1):
        return Distribution(dice * int(chance), [1.0])
    mode = min(dice, int((dice + 1) * chance))
    ratio = chance / (1 - chance)
    above, below = [1.0], [1.0]
    for hits in range(mode, dice):
        above.append(above[-1] * ratio * (dice - hits) / (hits + 1))
        if above[-1] < NEGLIGIBLE:
            break
    for hits in range(mode, 0, -1):
        below.append(below[-1] / ratio * hits / (dice - hits + 1))
        if below[-1] < NEGLIGIBLE:
            break
    weights = below[:0:-1] + above
    total = sum(weights)
    return Distribution(mode - len(below) + 1, [weight / total for weight in weights])


def reaches(pools: Mapping[float, int], need: int) -> float:
    """Return the chance of at least `need` successes. `pools` has the number of dice at each chance."""
    return _cached_reaches(tuple(pools.items()), need)


@lru_cache(maxsize=4096)
def _cached_reaches(pools: tuple[tuple[float, int], ...], need: int) -> float:
    """Return the chance of at least `need` successes, from pairs of a chance and a number of dice."""
    need -= sum([dice for chance, dice in pools if chance == 1])
    uncertain = [(dice, chance) for chance, dice in pools if dice and 0 < chance < 1]
    if need <= 0 or need > sum(dice for dice, _ in uncertain):
        return float(need <= 0)
    mean = sum(dice * chance for dice, chance in uncertain)
    if mean - need > 9 * sqrt(mean):  # by Chernoff's bound, a miss is rarer than NEGLIGIBLE
        return clamp(1, possible=True, certain=False)
    last, *others = [binomial(*pool) for pool in uncertain]
    if not others:
        return clamp(last.at_least(need), possible=True, certain=False)
    rest = sum(others[1:], others[0]).items()
    return clamp(
        sum(chance * last.at_least(need - hits) for hits, chance in rest), possible=True, certain=False
    )
