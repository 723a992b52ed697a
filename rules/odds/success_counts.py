"""Odds that come down to counting successes: prolonged actions and breath."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from rules.dice.rolls import Request
from rules.model import limits
from rules.model.results import TableResult
from rules.odds.at_once import single
from rules.odds.distribution import HALF, die_chance, reaches

# A roll that repeats each turn, with what is typed ahead for its first turns.
Series = tuple[Request, tuple[TableResult, ...]]


def _typed_successes(typed: Sequence[TableResult], turns: int) -> list[int]:
    """Return the results that are typed ahead for the first `turns` turns."""
    return [answer.result for answer in typed[:turns] if answer.result is not None]


def prolonged_by(members: Sequence[Series], remaining: int, turns: int) -> float:
    """Return the chance that the members' successes add up to `remaining` within `turns`."""
    pools: dict[float, int] = {}
    for request, typed in members:
        faces, chance = _typed_successes(typed, turns), die_chance(request)
        remaining -= sum(faces)
        pools[chance] = pools.get(chance, 0) + request.dice * (turns - len(faces))
    return reaches(pools, remaining)


class Suffocation(Struct, frozen=True):
    """A breath counter, without whose it is, so that counters in the same state share their odds."""

    fails: float  # the chance of failing one test
    fatal: int  # further failures that kill
    typed: tuple[bool | None, ...]  # whether each test typed ahead fails

    @classmethod
    def of(cls, series: Series | None, further: int) -> "Suffocation":
        """Return the counter for this repeated roll, which kills at so many `further` failures.

        With no roll to make, every turn is a failure.
        """
        if not series:
            return cls(1.0, further, ())
        request, typed = series
        failed = tuple(None if answer.result is None else not single(request, answer) for answer in typed)
        return cls(1 - single(request), further, failed)

    def dead_after(self, tests: int) -> float:
        """Return the chance that enough of the next `tests` fail to kill."""
        tests = max(0, tests)
        known = [failed for failed in self.typed[:tests] if failed is not None]
        return reaches({self.fails: tests - len(known)}, self.fatal - sum(known))


@lru_cache(maxsize=1024)
def median_tests(counter: Suffocation) -> int:
    """Return how many tests give an even chance of death. It is past the limit on turns if none does."""
    return bisect_left(range(limits.COUNT + 1), HALF, key=counter.dead_after)
