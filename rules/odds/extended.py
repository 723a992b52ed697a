"""The odds of one character's extended action."""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, count
from operator import add

from msgspec import Struct

from rules import limits
from rules.odds.spread import NEGLIGIBLE, Spread, binomial, clamp, convolve
from rules.odds.work import Work
from rules.state import Spectacular, Typed
from rules.verbs.progress import after_test

_NARROW = 32  # most actions need no wider a table


class Test(Struct, frozen=True):
    """The test that an extended action repeats."""

    dice: int
    chance: float
    needed: int
    spectacular_from: int
    effect: Spectacular

    def effect_of(self, result: int) -> Spectacular | None:
        return self.effect if 0 < self.spectacular_from <= result and result >= self.needed else None

    def gain(self, result: int) -> int:
        return max(0, result - self.needed + 1)


class Runner(Struct, frozen=True):
    test: Test
    remaining: int
    typed: tuple[Typed, ...]

    def typed_on(self, turn: int) -> Typed | None:
        typed = self.typed[turn - 1] if turn <= len(self.typed) else None
        return typed if typed and typed.result is not None else None


@lru_cache(maxsize=4096)
def extreme_finish(runner: Runner, *, lucky: bool) -> tuple[int, int]:
    """The turn and result on which they finish if every die succeeds, or every die that can fail does."""
    test, remaining = runner.test, runner.remaining
    usual = test.dice if lucky or test.chance == 1 else 0
    for turn in range(1, limits.COUNT + 1):
        if typed := runner.typed_on(turn):
            result, effect = typed.result or 0, test.effect if typed.spectacular else None
        else:
            result, effect = usual, test.effect_of(usual)
        if not (remaining := after_test(remaining, result, test.needed, effect)):
            return turn, result
        if turn > len(runner.typed) and usual < test.needed:
            break
    return limits.COUNT + 1, 0


Outcomes = tuple[tuple[int, float, Spectacular | None], ...]


@lru_cache(maxsize=1024)
def _outcomes(test: Test, typed: Typed | None) -> Outcomes:
    if typed:
        result = typed.result or 0
        return ((result, 1.0, test.effect if typed.spectacular and result >= test.needed else None),)
    return tuple(
        (each, chance, test.effect_of(each)) for each, chance in binomial(test.dice, test.chance).items()
    )


@lru_cache(maxsize=1024)
def _gains(test: Test, typed: Typed | None, effect: Spectacular | None) -> Spread:
    """The chance of each gain, among the results that have this effect."""
    outcomes = [(test.gain(each), chance) for each, chance, has in _outcomes(test, typed) if has == effect]
    chances = [0.0] * (max((gain for gain, _ in outcomes), default=0) + 1)
    for gain, chance in outcomes:
        chances[gain] += chance
    return Spread(0, chances)


def _less(remaining: Spread, gains: Spread) -> list[float]:
    """The chance of each number still wanted, from 0 up; those who finish are left out."""
    if not gains.chances or not remaining.chances:
        return []
    chances = convolve(remaining.chances, gains.chances[::-1])
    low = remaining.low - (gains.low + len(gains.chances) - 1)
    return [0.0] * max(1, low) + chances[max(0, 1 - low) :]


def _step(runner: Runner, remaining: Spread, turn: int) -> tuple[Spread, dict[int, float]]:
    """One turn on: what is still wanted, and the chance of finishing just now with each result."""
    test, typed = runner.test, runner.typed_on(turn)
    running = remaining.at_least(0)
    finishing = {
        result: chance
        * (running if effect == "finish" else running - remaining.at_least(test.gain(result) + 1))
        for result, chance, effect in _outcomes(test, typed)
        if effect == "finish" or test.gain(result) >= remaining.low
    }
    left = _less(remaining, _gains(test, typed, None))
    if to_halve := _less(remaining, _gains(test, typed, "halve")):
        halved = [0.0, *map(add, to_halve[1::2], [*to_halve[2::2], 0.0])]
        left += [0.0] * (len(halved) - len(left))
        left[: len(halved)] = map(add, left, halved)
    return Spread(0, left), finishing


class _Table:
    """A chance after each turn, from every starting point at once: that of still running or, given a
    `result`, that of finishing with it on the turn after.

    One table serves every action with the same test, on this turn and all later ones.
    """

    def __init__(self, test: Test, width: int, result: int | None = None) -> None:
        self._test = test
        first = [1.0] * width
        if result is not None:
            chance, effect = next((each[1], each[2]) for each in _outcomes(test, None) if each[0] == result)
            first = [
                chance * (effect == "finish" or left <= test.gain(result)) for left in range(1, width + 1)
            ]
        self._rows = [array("d", [0.0, *first])]
        self._over = False

    def _earlier(self, row: list[float], effect: Spectacular | None) -> list[float]:
        gains = _gains(self._test, None, effect)
        # Far from the finish every start fares alike, so the level end of the row needs no working out.
        level = next(compress(count(), map(row[-1].__ne__, reversed(row))), len(row))
        end = min(len(row), len(row) - level + gains.low + len(gains.chances) + 1)
        live = Spread(0, row[:end])
        worked = convolve(live.chances, gains.chances) if gains.chances and live.chances else []
        earlier = ([0.0] * (live.low + gains.low) + worked + [0.0] * end)[:end]
        return earlier + earlier[-1:] * (len(row) - end)

    def after(self, turns: int) -> Work[Sequence[float]]:
        while len(self._rows) <= turns and not self._over:
            last = self._rows[-1].tolist()
            row = self._earlier(last, None)
            if _gains(self._test, None, "halve").chances:
                halved = last[:]
                halved[1::2], halved[2::2] = last[1 : len(last) // 2 + 1], last[1 : (len(last) + 1) // 2]
                row = list(map(add, row, self._earlier(halved, "halve")))
            self._rows.append(array("d", row))
            self._over = max(row) < NEGLIGIBLE
            yield
        return self._rows[min(turns, len(self._rows) - 1)]


_table = lru_cache(maxsize=256)(_Table)


def _from_table(test: Test, remaining: Spread, turns: int, result: int | None = None) -> Work[float]:
    width = _NARROW if remaining.low + len(remaining.chances) <= _NARROW else limits.COUNT
    row = yield from _table(test, width, result).after(turns)
    return sum([chance * row[left] for left, chance in remaining.items()])


def _is_out_of_reach(runner: Runner, turns: int) -> bool:
    """With no spectacular success to hope for, Bernstein's bound can put the chance below NEGLIGIBLE."""
    test = runner.test
    if runner.typed or _gains(test, None, test.effect).chances:
        return False
    gains = list(_gains(test, None, None).items())
    mean, square = (turns * sum(gain**power * chance for gain, chance in gains) for power in (1, 2))
    short = runner.remaining - mean
    return bool(short > 0 and short**2 > 80 * (square + test.gain(test.dice) * short / 3))


def extended_by(runner: Runner, turns: int) -> Work[float]:
    possible, certain = (extreme_finish(runner, lucky=lucky)[0] <= turns for lucky in (True, False))
    if certain or not possible:
        return float(certain)
    if _is_out_of_reach(runner, turns):
        return clamp(0, possible=True, certain=False)
    remaining, known = Spread(runner.remaining, [1.0]), min(turns, len(runner.typed))
    for turn in range(1, known + 1):
        remaining, _ = _step(runner, remaining, turn)
    running = yield from _from_table(runner.test, remaining, turns - known)
    return clamp(1 - running, possible=True, certain=False)


def passing_results(test: Test) -> list[int]:
    return [result for result, _, _ in _outcomes(test, None) if result >= test.needed]


class Course:
    """One racer, turn by turn. Many with the same test share `tables`; a few go faster each alone."""

    def __init__(self, runner: Runner, *, tables: bool) -> None:
        self._runner = runner
        self._stepped_until = len(runner.typed) if tables else limits.COUNT
        self._remaining = Spread(runner.remaining, [1.0])

    def on(self, turn: int) -> Work[tuple[float, dict[int, float]]]:
        """The chance of still running after this turn, and of finishing on it with each result."""
        test, further = self._runner.test, turn - self._stepped_until
        if further <= 0:
            self._remaining, finishing = _step(self._runner, self._remaining, turn)
            yield
            return self._remaining.at_least(0), finishing
        finishing = {}
        for result in passing_results(test):
            if chance := (yield from _from_table(test, self._remaining, further - 1, result)):
                finishing[result] = chance
        return (yield from _from_table(test, self._remaining, further)), finishing
