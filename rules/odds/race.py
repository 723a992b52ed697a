"""The odds of a race of any size, with its tie-breaks."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from itertools import accumulate
from math import prod
from operator import mul

from msgspec import Struct

from rules.model.work import Work
from rules.odds.distribution import clamp
from rules.odds.extended import FinishingOdds, passing_results
from rules.odds.runner import Runner, extreme_finish

SURELY_OVER = 1e-11
_NEVER = (-1_000_000, 0, 0)

# A runner and the trait that breaks their ties.
Entrant = tuple[Runner, int]


class RaceOdds(Struct, frozen=True):
    """The chance that each racer wins, and the `chance` that anyone does."""

    wins: list[float]
    won_by: list[float]  # the chance that someone has won after 0, 1, 2 ... turns, until it is settled
    chance: float


_MOST_REMEMBERED = 256
_remembered: dict[Hashable, RaceOdds] = {}


def _extreme_standing(entrant: Entrant, horizon: int, *, lucky: bool) -> tuple[int, ...]:
    """Return how an entrant places with the best or the worst of luck, as a key of which the greater wins."""
    turn, result = extreme_finish(entrant[0], lucky=lucky)
    return (-turn, result, entrant[1]) if turn <= horizon else _NEVER


def _beats_the_rest(own: Sequence[tuple[int, ...]], rest: Sequence[tuple[int, ...]]) -> list[bool]:
    """Return, for each entrant, whether their standing in `own` beats every other entrant's in `rest`."""
    ranked = [*sorted(rest, reverse=True), _NEVER, _NEVER]
    first, second = ranked[:2]
    return [mine > (second if theirs == first else first) for mine, theirs in zip(own, rest, strict=True)]


def share_out(
    finishing: Sequence[dict[int, float]], behind: list[float], traits: Sequence[int], counts: Sequence[int]
) -> Work[list[float]]:
    """Return the chance that one runner of each kind wins on this turn.

    For each kind, `finishing` has the chance of finishing with each result, `traits` the tie-break, and
    `counts` the number of runners. `behind` starts as the chance of still running, and is altered.
    """
    by_rank: dict[tuple[int, int], list[tuple[int, float]]] = {}
    for kind, results in enumerate(finishing):
        for result, chance in results.items():
            by_rank.setdefault((result, traits[kind]), []).append((kind, chance))
    wins = [0.0] * len(behind)
    all_behind = list(map(pow, behind, counts))
    for rank in sorted(by_rank):
        before = [1.0, *accumulate(all_behind, mul)]
        after = [1.0, *accumulate(reversed(all_behind), mul)][::-1]
        for kind, chance in by_rank[rank]:
            wins[kind] += chance * before[kind] * after[kind + 1] * behind[kind] ** (counts[kind] - 1)
        for kind, chance in by_rank[rank]:
            behind[kind] += chance
            all_behind[kind] = behind[kind] ** counts[kind]
        yield
    return wins


def remembered(work_out: Callable[..., Work[RaceOdds]], *race: Hashable) -> Work[RaceOdds]:
    """Return `work_out(*race)`, from a cache if it is there, since most commands leave a race as it was."""
    if not (odds := _remembered.get((work_out, *race))):
        odds = yield from work_out(*race)
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        _remembered[work_out, *race] = odds
    return odds


def race_odds(entrants: Sequence[Entrant], horizon: int) -> Work[RaceOdds]:
    """Return the odds of a race of extended actions within `horizon` turns."""
    alike = Counter(entrants)
    best, worst = {}, {}
    for entrant in alike:
        best[entrant] = _extreme_standing(entrant, horizon, lucky=True)
        worst[entrant] = _extreme_standing(entrant, horizon, lucky=False)
        yield
    kinds = [entrant for entrant in alike if best[entrant] != _NEVER]
    counts, traits = [alike[kind] for kind in kinds], [trait for _, trait in kinds]
    # Runners who differ only in their tie-break share one calculation.
    runners = dict.fromkeys(runner for runner, _ in kinds)
    sharing = Counter(runner.test for runner in runners)
    courses = {
        runner: FinishingOdds(runner, tables=sharing[runner.test] > len(passing_results(runner.test)))
        for runner in runners
    }
    wins, won_by = [0.0] * len(kinds), [0.0]
    for turn in range(1, horizon + 1 if kinds else 0):
        running, finishing = {}, {}
        for runner, course in courses.items():
            running[runner], finishing[runner] = yield from course.on(turn)
        behind = [running[runner] for runner, _ in kinds]
        unsettled = prod(map(pow, behind, counts))
        now = yield from share_out([finishing[runner] for runner, _ in kinds], behind, traits, counts)
        wins = list(map(float.__add__, wins, now))
        won_by.append(won_by[-1] + sum(map(mul, now, counts)))
        if unsettled < SURELY_OVER:
            break
    bests, worsts = [best[entrant] for entrant in entrants], [worst[entrant] for entrant in entrants]
    possible, certain = _beats_the_rest(bests, worsts), _beats_the_rest(worsts, bests)
    by_kind = dict(zip(kinds, wins, strict=True))
    chances = [
        clamp(by_kind.get(entrant, 0.0), possible=can, certain=must)
        for entrant, can, must in zip(entrants, possible, certain, strict=True)
    ]
    return RaceOdds(chances, won_by, clamp(won_by[-1], possible=any(possible), certain=any(certain)))
