"""Contests: races in which only the highest roll of each turn counts."""

from collections import defaultdict
from collections.abc import Sequence
from math import prod

from msgspec import Struct

from rules.dice.checks import Check, retargeted
from rules.model.pack import Contest
from rules.model.results import TableResult
from rules.model.work import Work
from rules.odds.amounts import gathered
from rules.odds.outcomes import Roller
from rules.odds.progress import settled_race
from rules.odds.race import SURELY_OVER, RaceOdds

_STATES_AT_ONCE = 200


class Marking(Struct, frozen=True):
    """How the winner of each turn of a contest earns marks."""

    contest: Contest
    has_target: bool  # without one, the best roll is judged against the next best

    def marks(self, check: Check, best: int, next_best: int | None) -> int:
        """Return the marks that a turn's best result earns, given the next best if there is one."""

        def degree(result: int, against: Check = check) -> str:
            """Return the degree that a result has under a check."""
            return against.of_typed(TableResult(result - check.shift)).degree

        if next_best is None:
            return self.contest.marks.get(degree(best), 1)
        if best == next_best:
            return 0
        if not self.has_target:
            return self.contest.marks.get(degree(best, retargeted(check, next_best)), 1)
        return 1 if degree(best) == degree(next_best) else self.contest.marks.get(degree(best), 1)


def _exchange(rollers: Sequence[Roller], turn: int, marking: Marking) -> Work[dict[tuple[int, int], float]]:
    """Return the chance of each pair of a side and the marks that it earns on this turn.

    A tie marks 0, for side 0.
    """
    results = [
        gathered((outcome.result, chance) for outcome, chance in roller.on(turn)) for roller in rollers
    ]
    marked: dict[tuple[int, int], float] = defaultdict(float)
    for side, own in enumerate(results):
        rivals = [theirs for other, theirs in enumerate(results) if theirs and other != side]
        for next_best, odds in _highest_of(rivals).items():
            for best, chance in own.items():
                if next_best is None or best > next_best:
                    marked[side, marking.marks(rollers[side].check_on(turn), best, next_best)] += (
                        chance * odds
                    )
            yield
    tie = 1 - sum(marked.values())
    return marked | {(0, 0): tie} if tie > 1e-14 else marked


def _highest_of(results: Sequence[dict[int, float]]) -> dict[int | None, float]:
    """Return the chance that each number is the highest of several rolls. With no rolls, it is None."""
    highest: dict[int | None, float] = {} if results else {None: 1.0}
    up_to, all_below = [0.0] * len(results), 0.0
    for result in sorted(set().union(*results)):
        up_to = [so_far + theirs.get(result, 0.0) for so_far, theirs in zip(up_to, results, strict=True)]
        if all(up_to):
            highest[result], all_below = prod(up_to) - all_below, prod(up_to)
    return highest


def contest_odds(
    rollers: Sequence[Roller], wanted: tuple[int, ...], marking: Marking, horizon: int
) -> Work[RaceOdds]:
    """Return the odds of a contest within `horizon` turns. `wanted` is what each side still has to mark."""
    states, wins, won_by = {wanted: 1.0}, [0.0] * len(rollers), [0.0]
    exchange: dict[tuple[int, int], float] = {}
    while rollers and len(won_by) <= horizon and sum(states.values()) >= SURELY_OVER:
        if len(won_by) <= 1 + max(roller.alike_after for roller in rollers):
            exchange = yield from _exchange(rollers, len(won_by), marking)
        following: dict[tuple[int, ...], float] = defaultdict(float)
        for number, (state, chance) in enumerate(states.items()):
            for (side, marks), odds in exchange.items():
                if marks >= state[side]:
                    wins[side] += chance * odds
                else:
                    following[(*state[:side], state[side] - marks, *state[side + 1 :])] += chance * odds
            if number % _STATES_AT_ONCE == 0:
                yield
        states = following
        won_by.append(sum(wins))
    return settled_race(wins, won_by, sum(states.values()))
