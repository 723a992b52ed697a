"""The chances of rolls that are settled at once."""

from collections.abc import Sequence
from math import prod

from rules.dice.rolls import Request
from rules.model.state import Typed
from rules.odds.distribution import binomial, clamp, die_chance, reaches


def _face(typed: Typed | None) -> int | None:
    return typed.result if typed else None


def single(request: Request, typed: Typed | None = None) -> float:
    if (face := _face(typed)) is not None:
        return float(request.succeeds(request.result_of(face)))
    if request.kind == "percent":
        return min(100, max(0, request.need - request.difficulty)) / 100
    return reaches({die_chance(request): request.dice}, request.need)


def every(requests: Sequence[Request], known: Sequence[Typed | None]) -> float:
    chances = list(map(single, requests, known))
    return clamp(prod(chances), possible=all(chances), certain=min(chances) == 1)


def joint(requests: Sequence[Request], known: Sequence[Typed | None], need: int) -> float:
    faces = list(map(_face, known))
    dice = sum(request.dice for request, face in zip(requests, faces, strict=True) if face is None)
    return reaches({die_chance(requests[0]): dice}, need - sum(face or 0 for face in faces))


def rank(request: Request, result: int, trait: int) -> tuple[int, ...]:
    """How a test stands in an opposed roll. Failures are all alike."""
    return (result, trait) if request.succeeds(result) else ()


def results(request: Request, typed: Typed | None) -> dict[int, float]:
    """Every result that can come up, even one too rare for a float."""
    if (face := _face(typed)) is not None:
        return {face: 1.0}
    chance = die_chance(request)
    possible = dict.fromkeys(range(request.dice + 1), 0.0) if chance < 1 else {}
    return possible | dict(binomial(request.dice, chance).items())


def opposed(requests: Sequence[Request], known: Sequence[Typed | None], traits: Sequence[int]) -> list[float]:
    """The chances that the first wins, that the second does, and that neither does."""
    first, second = (
        [(rank(request, result, trait), chance) for result, chance in results(request, typed).items()]
        for request, typed, trait in zip(requests, known, traits, strict=True)
    )
    totals: dict[int, float] = {}
    for ours, our_chance in first:
        for theirs, their_chance in second:
            outcome = 0 if ours > theirs else 1 if theirs > ours else 2
            totals[outcome] = totals.get(outcome, 0) + our_chance * their_chance
    return [
        clamp(totals.get(each, 0), possible=each in totals, certain={each} == set(totals))
        for each in range(3)
    ]
