"""Odds that come down to counting successes: prolonged actions and breath."""

from collections.abc import Sequence

from rules.odds.instant import single
from rules.odds.spread import die_chance, reaches
from rules.rolls import Request
from rules.state import Breath, Typed

# A roll that repeats each turn, with what is typed ahead for its first turns.
Series = tuple[Request, tuple[Typed, ...]]


def _faces(typed: Sequence[Typed], turns: int) -> list[int]:
    return [each.result for each in typed[:turns] if each.result is not None]


def prolonged_by(members: Sequence[Series], remaining: int, turns: int) -> float:
    pools: dict[float, int] = {}
    for request, typed in members:
        faces, chance = _faces(typed, turns), die_chance(request)
        remaining -= sum(faces)
        pools[chance] = pools.get(chance, 0) + request.dice * (turns - len(faces))
    return reaches(pools, remaining)


def dead_by(series: Series, breath: Breath, survived: int, turns: int) -> float:
    request, typed = series
    tests = max(0, turns - breath.held)
    faces = _faces(typed, tests)
    fatal = max(1, survived + 1 - breath.failures) - sum(not request.succeeds(face) for face in faces)
    return reaches({1 - single(request): tests - len(faces)}, fatal)
