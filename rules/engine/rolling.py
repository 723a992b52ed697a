"""Where each roll's result comes from: typed ahead, the table, or the step's dice."""

from collections.abc import Sequence

from rules.dice.generator import DiceSource
from rules.dice.rolls import Request, Roll, RollsNeeded, take_typed
from rules.engine.step import Step
from rules.model.events import Remark
from rules.model.messages import N_
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Typed

SURPLUS = Remark("surplus", N_("{who}: {result} successes is more than the {dice:dice} rolled."))

Known = list[Typed | None]


def _from_queues(scene: Scene, requests: Sequence[Request]) -> tuple[Known, dict[str, list[Typed]]]:
    """What is typed ahead for each roll, and what each character then has left."""
    queues = {each.who: list(queue) for each in requests if (queue := scene.cast[each.who].rolled)}
    known = [take_typed(queues[each.who], each.purpose) if each.who in queues else None for each in requests]
    return known, queues


def typed_ahead(scene: Scene, requests: Sequence[Request]) -> Known:
    return _from_queues(scene, requests)[0]


def known_for(step: Step, requests: Sequence[Request]) -> Known:
    """For a command's next rolls: the table's answers, or else what is typed ahead."""
    numbered = enumerate(typed_ahead(step, requests), len(step.rolls))
    return [step.answers.get(number, typed) for number, typed in numbered]


def owed_by_table(scene: Scene, requests: Sequence[Request], known: Known) -> list[int]:
    return [
        index
        for index, request in enumerate(requests)
        if known[index] is None
        and request.dice
        and scene.cast[request.who].rolls_at_table
        and not _is_moot(requests, known, index)
    ]


def _is_moot(requests: Sequence[Request], known: Known, index: int) -> bool:
    before = known[index - 1]
    return requests[index].follows and before is not None and before.result == 0


def make_rolls(step: Step, requests: Sequence[Request]) -> list[Roll]:
    """One stage of a command's rolls, made together so that the table is asked for them once."""
    known = known_for(step, requests)
    for request, typed in zip(requests, known, strict=True):
        if typed:
            request.check(typed, step.cast[request.who].name)
    owed = owed_by_table(step, requests, known)
    if owed or not step.dice:
        earlier = step.rolls
        raise RollsNeeded(
            [*(each.request for each in earlier), *requests],
            [*map(_as_typed, earlier), *known],
            [len(earlier) + index for index in owed],
        )
    for who, queue in _from_queues(step, requests)[1].items():
        step.put(replace(step.cast[who], rolled=tuple(queue)))
    rolls = [
        _roll(
            step, step.dice, request, known[index] or (Typed(0) if _is_moot(requests, known, index) else None)
        )
        for index, request in enumerate(requests)
    ]
    step.rolls += rolls
    return rolls


def _as_typed(roll: Roll) -> Typed:
    return Typed(roll.result - roll.request.result_of(0), roll.spectacular)


def _roll(step: Step, dice: DiceSource, request: Request, typed: Typed | None) -> Roll:
    name = step.cast[request.who].name
    if typed and typed.result is not None:
        result, spectacular = typed.result, typed.spectacular
        if request.is_exceeded_by(typed):
            step.remark(SURPLUS(who=name, result=result, dice=request.dice))
    else:
        faces, difficulty = dice.throw(request.who, request.dice, request.sides), request.difficulty
        result = faces[0] if request.kind == "percent" else sum([face >= difficulty for face in faces])
        spectacular = 0 < step.rules.test_spectacular <= result
    spectacular = spectacular and request.kind == "test" and request.succeeds(result)
    return Roll(request, name, request.result_of(result), spectacular)
