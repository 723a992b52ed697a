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
from rules.odds.plain_pools import adds_successes

Known = Sequence[TableResult | None]


def shares(ways: Iterable[tuple[Way, float]], among: Iterable[Way]) -> dict[Way, float]:
    """Return the total chance of each of the ways `among`, from pairs of a way and a chance.

    One that never comes up is exactly 0, and if it is the only one, exactly 1.
    """
    totals = gathered(ways)
    return {
        way: clamp(totals.get(way, 0), possible=way in totals, certain={way} == totals.keys())
        for way in among
    }


@lru_cache(maxsize=4096)
def _chance_to_pass(check: Check, typed: TableResult | None) -> float:
    """Return the chance that a check passes, which is 0 or 1 if its result has been typed."""
    return shares(((outcome.passed, chance) for outcome, chance in outcomes(check, typed)), [True])[True]


def single(request: Request, typed: TableResult | None = None) -> float:
    """Return the chance that one roll passes, which is 0 or 1 if its result has been typed."""
    return _chance_to_pass(request.test, typed)


@lru_cache(maxsize=4096)
def degrees(check: Check, typed: TableResult | None = None) -> dict[str, float]:
    """Return the chance of each of a check's degrees."""
    return shares(
        ((outcome.degree, chance) for outcome, chance in outcomes(check, typed)), check.rule.degrees
    )


def every(requests: Sequence[Request], known: Known) -> float:
    """Return the chance that all these rolls pass. `known` has any result typed for each."""
    chances = list(map(single, requests, known))
    return clamp(prod(chances), possible=all(chances), certain=min(chances) == 1)


def enough_pass(requests: Sequence[Request], known: Known, need: int) -> float:
    """Return the chance that at least `need` of these rolls pass."""
    alike: dict[float, int] = defaultdict(int)
    for chance in map(single, requests, known):
        alike[chance] += 1
    return reaches(alike, need)


def total_reaches(requests: Sequence[Request], known: Known, need: int) -> float:
    """Return the chance that the gains of these rolls add up to at least `need`."""
    if all(adds_successes(request.test) for request in requests):
        faces = [typed.result if typed else None for typed in known]
        dice = sum(request.dice for request, face in zip(requests, faces, strict=True) if face is None)
        return reaches({die_chance(requests[0]): dice}, need - sum(face or 0 for face in faces))
    total, least, most = Distribution(0, [1.0]), 0, 0
    for request, typed in zip(requests, known, strict=True):
        gains = gathered(
            (min(need, outcome.gain), chance) for outcome, chance in outcomes(request.test, typed)
        )
        least, most = least + min(gains), most + max(gains)
        total += Distribution(0, [gains.get(gain, 0.0) for gain in range(max(gains) + 1)])
        short_of_need = total.chances[: max(0, need - total.low)]  # the rest are there already
        total = Distribution(total.low, short_of_need)
    return clamp(1 - total.at_least(0), possible=most >= need, certain=least >= need)


def best_degrees(requests: Sequence[Request], known: Known) -> dict[str, float]:
    """Return the chance that each degree is the best that any of these rolls gets."""
    by_roller = [degrees(request.test, typed) for request, typed in zip(requests, known, strict=True)]
    best, none_better, up_to = {}, 0.0, [0.0] * len(by_roller)
    for degree in reversed(by_roller[0]):
        up_to = [so_far + theirs[degree] for so_far, theirs in zip(up_to, by_roller, strict=True)]
        if all(up_to) and any(theirs[degree] for theirs in by_roller):
            best[degree] = prod(up_to) - none_better
        none_better = prod(up_to)
    return shares(best.items(), by_roller[0])


def rank(rule: Oppose, check: Check, outcome: Outcome) -> tuple[int, ...]:
    """Return a key by which an opposed roll is compared with another. The greater key wins."""
    if rule.must_pass and not outcome.passed:
        return ()
    worth = {
        "degree": outcome.standing,
        "total": outcome.result,
        "lowest": -outcome.result,
        "trait": check.trait,
    }
    return 1, *(worth[measure] for measure in rule.by)


def opposed(rule: Oppose, requests: Sequence[Request], known: Known) -> list[float]:
    """Return the chances that the first of two opposed rolls wins, that the second does, and of neither."""
    first, second = (
        _rank_chances(rule, request.test, typed) for request, typed in zip(requests, known, strict=True)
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


def _rank_chances(rule: Oppose, check: Check, typed: TableResult | None) -> dict[tuple[int, ...], float]:
    """Return the chance of each rank that one side of an opposed roll may get."""
    return gathered((rank(rule, check, outcome), chance) for outcome, chance in outcomes(check, typed))
