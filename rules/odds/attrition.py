"""How long hit points last against dice that are rolled anew each turn."""

from bisect import bisect_left
from functools import lru_cache, partial

from rules.model import limits
from rules.model.work import Work
from rules.odds.amounts import gathered
from rules.odds.distribution import HALF, Distribution

Loss = tuple[tuple[int, float], ...]  # the chance of each loss from one source in one turn


def _is_unlikely(total: Distribution, points: int) -> bool:
    """Return whether the total has less than an even chance of reaching `points`."""
    return total.at_least(points) < HALF


class _Medians:
    """A table of the median total of some losses after each turn, which grows as it is asked about.

    One table serves everyone who takes the same, on this turn and all later ones.
    """

    def __init__(self, losses: tuple[Loss, ...]) -> None:
        self._sources = [Distribution.of(dict(loss)) for loss in losses]
        self._total = Distribution(0, [1.0])
        self._medians = [0]  # of the total lost after each number of turns

    def turns_to_lose(self, points: int) -> Work[int | None]:
        """Return the first turn on which the median loss reaches `points`, or None if past the limit."""
        while self._medians[-1] < points and len(self._medians) <= limits.COUNT:
            turn, total = len(self._medians), self._total
            for source in self._sources:
                total += source
                yield
            if turn == len(self._medians):  # or another asker got here first
                totals = range(total.low, total.low + len(total.chances))
                first_unlikely = total.low + bisect_left(totals, True, key=partial(_is_unlikely, total))
                self._medians.append(first_unlikely - 1)
                self._total = total
        return bisect_left(self._medians, points) if self._medians[-1] >= points else None


_medians = lru_cache(maxsize=256)(_Medians)


def median_turns_to_lose(points: int, losses: tuple[Loss, ...]) -> Work[int | None]:
    """Return the median number of turns in which these losses take away `points` hit points.

    It is None if that takes more turns than the limit, or more points than are worked out.
    """
    most = sum(max(lost for lost, _ in loss) for loss in losses)
    if points > min(limits.FORETOLD_POINTS, most * limits.COUNT):
        return None
    capped = tuple(
        tuple(gathered((min(lost, limits.FORETOLD_POINTS), odds) for lost, odds in loss).items())
        for loss in losses
    )
    return (yield from _medians(capped).turns_to_lose(points))
