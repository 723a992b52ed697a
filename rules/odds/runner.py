"""Someone working through an extended action, and what one more turn may bring them."""

from functools import lru_cache
from operator import add

from msgspec import Struct

from rules.model import limits
from rules.model.results import TableResult
from rules.model.state import Spectacular
from rules.odds.distribution import Distribution, binomial, convolve_bands


def after_test(remaining: int, result: int, needed: int, spectacular: Spectacular | None) -> int:
    """Return how many successful rolls are still wanted after a test with this result."""
    if result < needed:
        return remaining
    left = max(0, remaining - 1 - (result - needed))
    if spectacular is None:
        return left
    return 0 if spectacular == "finish" else (left + 1) // 2


class Test(Struct, frozen=True):
    """The test that an extended action repeats."""

    dice: int
    chance: float
    needed: int
    spectacular_from: int
    effect: Spectacular

    def effect_of(self, result: int) -> Spectacular | None:
        """Return the spectacular effect that this many successes have, if they have one."""
        return self.effect if 0 < self.spectacular_from <= result and result >= self.needed else None

    def gain(self, result: int) -> int:
        """Return how many successful rolls this many successes count for."""
        return max(0, result - self.needed + 1)


class Runner(Struct, frozen=True):
    """Someone in an extended action: their test, what they still need, and their results typed ahead."""

    test: Test
    remaining: int
    typed: tuple[TableResult, ...]

    def typed_on(self, turn: int) -> TableResult | None:
        """Return the result typed ahead for this turn, counted from 1, if there is one."""
        typed = self.typed[turn - 1] if turn <= len(self.typed) else None
        return typed if typed and typed.result is not None else None


@lru_cache(maxsize=4096)
def extreme_finish(runner: Runner, *, lucky: bool) -> tuple[int, int]:
    """Return the turn and result on which a runner finishes with the best or the worst of luck.

    Every die succeeds, or every die that can fail does. The turn is past the limit if they never finish.
    """
    test, remaining = runner.test, runner.remaining
    usual = test.dice if lucky or test.chance == 1 else 0
    for turn in range(1, limits.COUNT + 1):
        if typed := runner.typed_on(turn):
            result = typed.result or 0
            effect = test.effect if typed.spectacular else None
        else:
            result, effect = usual, test.effect_of(usual)
        if not (remaining := after_test(remaining, result, test.needed, effect)):
            return turn, result
        if turn > len(runner.typed) and usual < test.needed:
            break
    return limits.COUNT + 1, 0


TestResults = tuple[tuple[int, float, Spectacular | None], ...]


@lru_cache(maxsize=1024)
def outcomes_of(test: Test, typed: TableResult | None) -> TestResults:
    """Return each result of a test with its chance and spectacular effect, or just the one that is typed."""
    if typed:
        result = typed.result or 0
        return ((result, 1.0, test.effect if typed.spectacular and result >= test.needed else None),)
    return tuple(
        (successes, chance, test.effect_of(successes))
        for successes, chance in binomial(test.dice, test.chance).items()
    )


@lru_cache(maxsize=1024)
def gains_of(test: Test, typed: TableResult | None, effect: Spectacular | None) -> Distribution:
    """Return the chance of each gain from one test, among the results that have this effect."""
    outcomes = [
        (test.gain(result), chance) for result, chance, has in outcomes_of(test, typed) if has == effect
    ]
    chances = [0.0] * (max((gain for gain, _ in outcomes), default=0) + 1)
    for gain, chance in outcomes:
        chances[gain] += chance
    return Distribution(0, chances)


def _remaining_after(remaining: Distribution, gains: Distribution) -> list[float]:
    """Return the chance of each number still wanted after these gains, from 0 up.

    Those who finish are left out.
    """
    if not gains.chances or not remaining.chances:
        return []
    chances = convolve_bands(remaining.chances, gains.chances[::-1])
    low = remaining.low - (gains.low + len(gains.chances) - 1)
    return [0.0] * max(1, low) + chances[max(0, 1 - low) :]


def step(runner: Runner, remaining: Distribution, turn: int) -> tuple[Distribution, dict[int, float]]:
    """Return the chances of what is still wanted after this turn, and of finishing on it with each result."""
    test, typed = runner.test, runner.typed_on(turn)
    running = remaining.at_least(0)
    finishing = {}
    for result, chance, effect in outcomes_of(test, typed):
        if effect == "finish":
            finishing[result] = chance * running
        elif (gain := test.gain(result)) >= remaining.low:
            finishing[result] = chance * (running - remaining.at_least(gain + 1))
    left = _remaining_after(remaining, gains_of(test, typed, None))
    if to_halve := _remaining_after(remaining, gains_of(test, typed, "halve")):
        halved = [0.0, *map(add, to_halve[1::2], [*to_halve[2::2], 0.0])]
        left += [0.0] * (len(halved) - len(left))
        left[: len(halved)] = map(add, left, halved)
    return Distribution(0, left), finishing
