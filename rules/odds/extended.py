"""The odds of one character's extended action."""

from array import array
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from rules import limits
from rules.odds.spread import Spread, binomial, clamp, convolve
from rules.odds.work import Work
from rules.state import Spectacular, Typed
from rules.verbs.progress import after_test

_SURELY_DONE = 1e-14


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

    def finish(self, *, lucky: bool, horizon: int) -> tuple[int, int] | None:
        """The turn and result on which they finish if every die succeeds, or every die that can fail does."""
        test, remaining = self.test, self.remaining
        usual = test.dice if lucky or test.chance == 1 else 0
        for turn in range(1, horizon + 1):
            if typed := self.typed_on(turn):
                result, effect = typed.result or 0, test.effect if typed.spectacular else None
            else:
                result, effect = usual, test.effect_of(usual)
            if not (remaining := after_test(remaining, result, test.needed, effect)):
                return turn, result
            if turn > len(self.typed) and usual < test.needed:
                break
        return None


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


def step(runner: Runner, remaining: Spread, turn: int) -> tuple[Spread, dict[int, float]]:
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
        halved = [0.0, *map(float.__add__, to_halve[1::2], [*to_halve[2::2], 0.0])]
        left += [0.0] * (len(halved) - len(left))
        left[: len(halved)] = map(float.__add__, left, halved)
    return Spread(0, left), finishing


class _Table:
    """The chance of still running after each turn, from every starting point at once.

    One table serves every action with the same test, on this turn and all later ones.
    """

    def __init__(self, test: Test, width: int) -> None:
        self._test = test
        self._rows: list[Sequence[float]] = [[0.0, *[1.0] * width]]

    def _earlier(self, row: Sequence[float], effect: Spectacular | None) -> list[float]:
        gains = _gains(self._test, None, effect)
        worked = convolve(row, gains.chances) if gains.chances else [0.0] * len(row)
        return ([0.0] * gains.low + worked)[: len(row)]

    def running(self, turns: int) -> Work[Sequence[float]]:
        while len(self._rows) <= turns and self._rows[-1][-1] > _SURELY_DONE:
            last = list(self._rows[-1])
            row = self._earlier(last, None)
            if _gains(self._test, None, "halve").chances:
                halved = self._earlier([last[(each + 1) // 2] for each in range(len(last))], "halve")
                row = list(map(float.__add__, row, halved))
            self._rows.append(array("d", row))
            yield
        return self._rows[min(turns, len(self._rows) - 1)]


_table = lru_cache(maxsize=256)(_Table)


def extended_by(runner: Runner, turns: int) -> Work[float]:
    possible, certain = (runner.finish(lucky=lucky, horizon=turns) is not None for lucky in (True, False))
    if certain or not possible:
        return float(certain)
    remaining, known = Spread(runner.remaining, [1.0]), min(turns, len(runner.typed))
    for turn in range(1, known + 1):
        remaining, _ = step(runner, remaining, turn)
    width = 32 if runner.remaining <= 32 else limits.COUNT
    running = yield from _table(runner.test, width).running(turns - known)
    return clamp(
        1 - sum(chance * running[left] for left, chance in remaining.items()), possible=True, certain=False
    )
