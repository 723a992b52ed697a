"""The odds of one character's extended action."""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, count
from operator import add

from rules.model import limits
from rules.model.state import Spectacular
from rules.model.work import Work
from rules.odds.distribution import NEGLIGIBLE, Distribution, clamp, convolve
from rules.odds.runner import Runner, Test, extreme_finish, gains_of, outcomes_of, step

_NARROW = 32  # most actions need no wider a table


def _finishing_with(test: Test, result: int, width: int) -> list[float]:
    """Return, for each amount left from 1 up, the chance that one roll has this result and finishes."""
    _, chance, effect = next(outcome for outcome in outcomes_of(test, None) if outcome[0] == result)
    return [chance * (effect == "finish" or left <= test.gain(result)) for left in range(1, width + 1)]


def _level_length(row: list[float]) -> int:
    """Return how many values at the end of a row are the same as its last."""
    return next(compress(count(), map(row[-1].__ne__, reversed(row))), len(row))


def _halved(row: list[float]) -> list[float]:
    """Return a row in which each amount left takes the value of its half, rounded up."""
    halved = row[:]
    halved[1::2] = row[1 : len(row) // 2 + 1]
    halved[2::2] = row[1 : (len(row) + 1) // 2]
    return halved


class _TurnTable:
    """A row for each turn, and in it a chance for each amount left at the start.

    The chance is that of still running or, given a `result`, of finishing with it on the turn after.
    One table serves every action with the same test, on this turn and all later ones.
    """

    def __init__(self, test: Test, width: int, result: int | None = None) -> None:
        self._test = test
        first = [1.0] * width if result is None else _finishing_with(test, result, width)
        self._rows = [array("d", [0.0, *first])]
        self._over = False

    def _next_row(self, row: list[float], effect: Spectacular | None) -> list[float]:
        """Return the row for one more turn than `row`, counting only the rolls that have this effect."""
        gains = gains_of(self._test, None, effect)
        # Far from the finish every start fares alike, so the level end of the row needs no working out.
        reach = gains.low + len(gains.chances) + 1
        end = min(len(row), len(row) - _level_length(row) + reach)
        live = Distribution(0, row[:end])
        worked = convolve(live.chances, gains.chances) if gains.chances and live.chances else []
        earlier = ([0.0] * (live.low + gains.low) + worked + [0.0] * end)[:end]
        return earlier + earlier[-1:] * (len(row) - end)

    def after(self, turns: int) -> Work[Sequence[float]]:
        """Return the row for this many turns, extending the table as far as it needs."""
        while len(self._rows) <= turns and not self._over:
            last = self._rows[-1].tolist()
            row = self._next_row(last, None)
            if gains_of(self._test, None, "halve").chances:
                row = list(map(add, row, self._next_row(_halved(last), "halve")))
            self._rows.append(array("d", row))
            self._over = max(row) < NEGLIGIBLE
            yield
        return self._rows[min(turns, len(self._rows) - 1)]


_turn_table = lru_cache(maxsize=256)(_TurnTable)


def _from_table(test: Test, remaining: Distribution, turns: int, result: int | None = None) -> Work[float]:
    """Return the chance of still running after `turns`, from the chances of each amount `remaining`.

    Given a `result`, it is the chance of finishing with that result on the turn after.
    """
    width = _NARROW if remaining.low + len(remaining.chances) <= _NARROW else limits.COUNT
    row = yield from _turn_table(test, width, result).after(turns)
    return sum([chance * row[left] for left, chance in remaining.items()])


def _is_out_of_reach(runner: Runner, turns: int) -> bool:
    """Return whether the chance of finishing within `turns` is plainly negligible.

    It goes by Bernstein's bound, which holds only with no spectacular success to hope for.
    """
    test = runner.test
    if runner.typed or gains_of(test, None, test.effect).chances:
        return False
    gains = list(gains_of(test, None, None).items())
    mean = turns * sum(gain * chance for gain, chance in gains)
    square = turns * sum(gain**2 * chance for gain, chance in gains)
    short = runner.remaining - mean
    return bool(short > 0 and short**2 > 80 * (square + test.gain(test.dice) * short / 3))


def extended_by(runner: Runner, turns: int) -> Work[float]:
    """Return the chance that a runner finishes an extended action within `turns`."""
    possible, certain = (extreme_finish(runner, lucky=lucky)[0] <= turns for lucky in (True, False))
    if certain or not possible:
        return float(certain)
    if _is_out_of_reach(runner, turns):
        return clamp(0, possible=True, certain=False)
    remaining, known = Distribution(runner.remaining, [1.0]), min(turns, len(runner.typed))
    for turn in range(1, known + 1):
        remaining, _ = step(runner, remaining, turn)
    running = yield from _from_table(runner.test, remaining, turns - known)
    return clamp(1 - running, possible=True, certain=False)


def passing_results(test: Test) -> list[int]:
    """Return the numbers of successes that pass a test, but for those of negligible chance."""
    return [result for result, _, _ in outcomes_of(test, None) if result >= test.needed]


class FinishingOdds:
    """One racer's chances of finishing, turn by turn.

    Many with the same test share `tables`; a few go faster each alone.
    """

    def __init__(self, runner: Runner, *, tables: bool) -> None:
        self._runner = runner
        self._stepped_until = len(runner.typed) if tables else limits.COUNT
        self._remaining = Distribution(runner.remaining, [1.0])

    def on(self, turn: int) -> Work[tuple[float, dict[int, float]]]:
        """Return the chance of still running after this turn, and of finishing on it with each result.

        Turns must be asked for in order.
        """
        test, further = self._runner.test, turn - self._stepped_until
        if further <= 0:
            self._remaining, finishing = step(self._runner, self._remaining, turn)
            yield
            return self._remaining.at_least(0), finishing
        finishing = {}
        for result in passing_results(test):
            if chance := (yield from _from_table(test, self._remaining, further - 1, result)):
                finishing[result] = chance
        return (yield from _from_table(test, self._remaining, further)), finishing
