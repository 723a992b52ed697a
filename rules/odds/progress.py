"""The odds of actions and races under any roll, by following each count from turn to turn."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import prod

from msgspec import Struct

from rules.dice.checks import Outcome
from rules.model.pack import Oppose
from rules.model.state import Spectacular
from rules.model.work import Work
from rules.odds.amounts import gathered
from rules.odds.at_once import rank
from rules.odds.distribution import NEGLIGIBLE, Distribution, clamp
from rules.odds.outcomes import Outcomes, Roller, merged
from rules.odds.race import SURELY_OVER, RaceOdds, share_out

Counts = dict[int, float]  # the chance of each amount of progress

_MOST_GAIN = 10  # past this, totals spread wider than any need


def after_roll(progress: int, need: int, outcome: Outcome, spectacular: Spectacular | None) -> int:
    """Return an action's progress after one roll. It never goes past the need."""
    if outcome.wipes:
        return 0
    left = max(0, need - progress - outcome.gain)
    if outcome.critical and spectacular:
        left = 0 if spectacular == "finish" else (left + 1) // 2
    return need - left


class Effort(Struct, frozen=True):
    """One count toward a need, and all who roll for it."""

    rollers: tuple[Roller, ...]
    progress: int
    need: int
    spectacular: Spectacular | None = None
    endure: bool = False

    def after(self, counts: Counts, outcomes: Outcomes) -> Work[Counts]:
        """Return the chance of each amount of progress after one more roll, which has these outcomes."""
        following: Counts = defaultdict(float)
        for outcome, odds in merged(
            outcomes, lambda outcome: (outcome.gain, outcome.wipes, outcome.critical)
        ):
            for progress, chance in counts.items():
                following[after_roll(progress, self.need, outcome, self.spectacular)] += chance * odds
            yield
        return following if outcomes else dict(counts)


class _ProgressOdds:
    """One effort's chance of being done by each turn, worked out only as far as it has been asked about."""

    def __init__(self, effort: Effort) -> None:
        self._effort = effort
        self._counts = {min(effort.progress, effort.need): 1.0}
        self._done = [0.0]
        self._is_over = False

    def done_by(self, turns: int) -> Work[float]:
        """Return the chance that the effort has reached its need after this many turns."""
        effort = self._effort
        while len(self._done) <= turns and not self._is_over:
            turn, counts = len(self._done), self._counts
            for roller in effort.rollers:
                counts = yield from effort.after(counts, roller.on(turn))
            if turn == len(self._done):  # or another asker got here first
                self._record_turn(counts)
        return self._done[min(turns, len(self._done) - 1)]

    def _record_turn(self, counts: Counts) -> None:
        """Record one more turn, given the chance of each amount of progress at its end."""
        need, endure = self._effort.need, self._effort.endure
        running = {progress: chance for progress, chance in counts.items() if progress < need}
        is_possible = need in counts or (bool(self._done[-1]) and not endure)
        self._done.append(clamp(1 - sum(running.values()), possible=is_possible, certain=not running))
        self._counts = counts if endure else running
        self._is_over = not endure and sum(running.values()) < NEGLIGIBLE


class _GainOdds:
    """What some rolls add up to, turn after turn. It serves every need, and every amount of progress."""

    def __init__(self, rollers: tuple[Roller, ...]) -> None:
        self._rollers = rollers
        self._totals = [(Distribution(0, [1.0]), 0, 0)]  # each with the least and the most that can be

    def reaches(self, gain: int, turns: int) -> Work[float]:
        """Return the chance that the rolls gain at least this much within `turns`."""
        while len(self._totals) <= turns and self._totals[-1][0].low < gain:
            total, least, most = self._totals[-1]
            for outcomes in filter(None, (roller.on(len(self._totals)) for roller in self._rollers)):
                gains = gathered((outcome.gain, chance) for outcome, chance in outcomes)
                total, least, most = total + Distribution.of(gains), least + min(gains), most + max(gains)
            self._totals.append((total, least, most))
            yield
        total, least, most = self._totals[min(turns, len(self._totals) - 1)]
        least += self._least_a_turn * max(0, turns + 1 - max(len(self._totals), self._alike_after + 1))
        return clamp(total.at_least(gain), possible=most >= gain, certain=least >= gain)

    @cached_property
    def _alike_after(self) -> int:
        """The last turn that is unlike the later ones for any of the rollers."""
        return max(roller.alike_after for roller in self._rollers)

    @cached_property
    def _least_a_turn(self) -> int:
        """The least that the rollers can gain together on an ordinary turn."""
        return sum(
            min(outcome.gain for outcome, _ in roller.on(self._alike_after + 1)) for roller in self._rollers
        )


_progress_odds = lru_cache(maxsize=512)(_ProgressOdds)
_gain_odds = lru_cache(maxsize=64)(_GainOdds)


@lru_cache(maxsize=512)
def _only_adds(effort: Effort) -> bool:
    """Return whether every roll just adds a small gain, and none wipes, halves or finishes the effort."""
    for roller in effort.rollers:
        for turn in range(1, roller.alike_after + 2):
            for outcome, _ in roller.on(turn):
                if outcome.wipes or outcome.gain > _MOST_GAIN or (outcome.critical and effort.spectacular):
                    return False
    return True


def done_by(effort: Effort, turns: int) -> Work[float]:
    """Return the chance that an effort has reached its need after this many turns."""
    if turns and effort.rollers and effort.progress < effort.need and _only_adds(effort):
        return _gain_odds(effort.rollers).reaches(effort.need - effort.progress, turns)
    return _progress_odds(effort).done_by(turns)


def _finishing_ranks(
    effort: Effort, counts: Counts, turn: int, rule: Oppose
) -> Work[dict[tuple[int, ...], float]]:
    """Return the chance that a lone roller finishes on this turn with each rank of an opposed roll."""
    (roller,) = effort.rollers
    need = effort.need
    ranks: dict[tuple[int, ...], float] = defaultdict(float)
    for outcome, odds in roller.on(turn):
        near = (
            reached
            for progress, reached in counts.items()
            if after_roll(progress, need, outcome, effort.spectacular) == need
        )
        if chance := sum(near) * odds:
            ranks[rank(rule, roller.check_on(turn), outcome)] += chance
        yield
    return ranks


def race_between(efforts: Sequence[Effort], rule: Oppose, horizon: int) -> Work[RaceOdds]:
    """Return the odds of a race within `horizon` turns, between efforts that have one roller each.

    Those who finish on the same turn are told apart as in an opposed roll.
    """
    kinds = list(dict.fromkeys(efforts))
    numbers = [efforts.count(kind) for kind in kinds]
    counts = {kind: {kind.progress: 1.0} for kind in kinds}
    wins, won_by, unsettled = [0.0] * len(kinds), [0.0], 1.0
    while kinds and len(won_by) <= horizon and unsettled >= SURELY_OVER:
        turn, finishing = len(won_by), []
        for effort in kinds:
            finishing.append((yield from _finishing_ranks(effort, counts[effort], turn, rule)))
            following = yield from effort.after(counts[effort], effort.rollers[0].on(turn))
            counts[effort] = {
                progress: chance for progress, chance in following.items() if progress < effort.need
            }
        order = {standing: place for place, standing in enumerate(sorted(set().union(*finishing)))}
        behind = [sum(counts[kind].values()) for kind in kinds]
        unsettled = prod(map(pow, behind, numbers))
        by_place = [{order[standing]: chance for standing, chance in theirs.items()} for theirs in finishing]
        now = yield from share_out(by_place, behind, [0] * len(kinds), numbers)
        wins = [before + more for before, more in zip(wins, now, strict=True)]
        won_by.append(sum(chance * number for chance, number in zip(wins, numbers, strict=True)))
    return settled_race([wins[kinds.index(effort)] for effort in efforts], won_by, unsettled)


def settled_race(wins: list[float], won_by: list[float], unsettled: float) -> RaceOdds:
    """Return a race's odds from its raw chances. `unsettled` is the chance that it is still going on."""

    def clamped(chance: float) -> float:
        """Return a chance that is exactly 0 or 1 only if it is impossible or certain."""
        return clamp(chance, possible=chance > 0, certain=not unsettled and chance > 1 - 1e-14)

    return RaceOdds(list(map(clamped, wins)), won_by, clamped(won_by[-1]))
