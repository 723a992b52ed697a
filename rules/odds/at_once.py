"""The chances of rolls that are settled at once."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import prod

from rules.dice.checks import Check, Outcome
from rules.dice.rolls import Request
from rules.model.pack import Oppose
from rules.model.results import TableResult
from rules.odds.amounts import Way, gathered
from rules.odds.distribution import Distribution, clamp, die_chance, reaches
from rules.odds.outcomes import outcomes
from rules.odds.plain import adds_successes

Known = Sequence[TableResult | None]


def shares(ways: Iterable[tuple[Way, float]], among: Iterable[Way]) -> dict[Way, float]:
    """The chance of each way. One that never comes up is 0, and if it is the only one, 1."""
    totals = gathered(ways)
    return {
        way: clamp(totals.get(way, 0), possible=way in totals, certain={way} == totals.keys())
        for way in among
    }


@lru_cache(maxsize=4096)
def _passes(check: Check, typed: TableResult | None) -> float:
    return shares(((each.passed, chance) for each, chance in outcomes(check, typed)), [True])[True]


def single(request: Request, typed: TableResult | None = None) -> float:
    return _passes(request.test, typed)


@lru_cache(maxsize=4096)
def degrees(check: Check, typed: TableResult | None = None) -> dict[str, float]:
    return shares(((each.degree, chance) for each, chance in outcomes(check, typed)), check.rule.degrees)


def every(requests: Sequence[Request], known: Known) -> float:
    chances = list(map(single, requests, known))
    return clamp(prod(chances), possible=all(chances), certain=min(chances) == 1)


def enough_pass(requests: Sequence[Request], known: Known, need: int) -> float:
    alike: dict[float, int] = defaultdict(int)
    for chance in map(single, requests, known):
        alike[chance] += 1
    return reaches(alike, need)


def total_reaches(requests: Sequence[Request], known: Known, need: int) -> float:
    if all(adds_successes(each.test) for each in requests):
        faces = [typed.result if typed else None for typed in known]
        dice = sum(request.dice for request, face in zip(requests, faces, strict=True) if face is None)
        return reaches({die_chance(requests[0]): dice}, need - sum(face or 0 for face in faces))
    total, least, most = Distribution(0, [1.0]), 0, 0
    for request, typed in zip(requests, known, strict=True):
        gains = gathered((min(need, each.gain), chance) for each, chance in outcomes(request.test, typed))
        least, most = least + min(gains), most + max(gains)
        total += Distribution(0, [gains.get(each, 0.0) for each in range(max(gains) + 1)])
        total = Distribution(
            total.low, total.chances[: max(0, need - total.low)]
        )  # the rest are there already
    return clamp(1 - total.at_least(0), possible=most >= need, certain=least >= need)


def best_degrees(requests: Sequence[Request], known: Known) -> dict[str, float]:
    """The chance that each degree is the best of them all."""
    each_ones = [degrees(request.test, typed) for request, typed in zip(requests, known, strict=True)]
    best, none_better, up_to = {}, 0.0, [0.0] * len(each_ones)
    for degree in reversed(each_ones[0]):
        up_to = [so_far + theirs[degree] for so_far, theirs in zip(up_to, each_ones, strict=True)]
        if all(up_to) and any(theirs[degree] for theirs in each_ones):
            best[degree] = prod(up_to) - none_better
        none_better = prod(up_to)
    return shares(best.items(), each_ones[0])


def rank(rule: Oppose, check: Check, outcome: Outcome) -> tuple[int, ...]:
    """How a roll stands against another."""
    if rule.must_pass and not outcome.passed:
        return ()
    worth = {
        "degree": outcome.standing,
        "total": outcome.result,
        "lowest": -outcome.result,
        "trait": check.trait,
    }
    return 1, *(worth[each] for each in rule.by)


def opposed(rule: Oppose, requests: Sequence[Request], known: Known) -> list[float]:
    """The chances that the first wins, that the second does, and that neither does."""
    first, second = (
        _by_rank(rule, request.test, typed) for request, typed in zip(requests, known, strict=True)
    )
    ways, below, lowest, highest = [], 0.0, min(second), max(second)
    for ours in sorted(first.keys() | second.keys()):
        level = second.get(ours, 0.0)
        if ours in first:
            if ours > lowest:
                ways.append(("first", first[ours] * below))
            if ours < highest:
                ways.append(("second", first[ours] * (1 - below - level)))
            if ours in second:
                ways.append(("neither", first[ours] * level))
        below += level
    return list(shares(ways, ("first", "second", "neither")).values())


def _by_rank(rule: Oppose, check: Check, typed: TableResult | None) -> dict[tuple[int, ...], float]:
    return gathered((rank(rule, check, outcome), chance) for outcome, chance in outcomes(check, typed))
