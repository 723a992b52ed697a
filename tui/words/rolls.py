"""A roll that the table owes, in words."""

from rules.dice.rolls import Request
from tui.words.phrases import say, term, tr


def dice(request: Request) -> str:
    if request.kind == "percent":
        return tr("d100 as it falls, against {skill}%", skill=request.need)
    if request.sides != 10:
        return tr(
            "{count}d{sides}, {reach} or more",
            count=request.dice,
            sides=request.sides,
            reach=request.difficulty,
        )
    return tr("{count:dice}, {reach} or more", count=request.dice, reach=request.difficulty)


def terse_dice(request: Request) -> str:
    if request.kind == "percent":
        return f"d100 ≤ {request.need}"
    return f"{request.dice}d{request.sides} ≥ {request.difficulty}"


def owed(name: str, request: Request) -> str:
    parts = name, say(request.label), term(request.trait), dice(request)
    return " · ".join(filter(None, parts))
