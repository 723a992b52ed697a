"""A roll that the table owes, in words."""

from rules.rolls import Request
from rules.scene import Scene
from rules.terms import BREATH
from tui.words.catalogue import _
from tui.words.phrases import say, term, tr


def purpose(scene: Scene, id: str) -> str:
    return _("breath") if id == BREATH.en else scene.actions[id].name


def what_for(scene: Scene, request: Request) -> str:
    return purpose(scene, request.purpose) if request.purpose else say(request.label or "")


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


def owed(scene: Scene, request: Request) -> str:
    parts = scene.cast[request.who].name, what_for(scene, request), term(request.trait), dice(request)
    return " · ".join(filter(None, parts))
