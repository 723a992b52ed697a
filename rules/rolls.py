"""The three kinds of roll, and where each result comes from: typed ahead, the table, or the generator."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from rules.dice.generator import check_dice
from rules.events import Remark
from rules.house_rules import HouseRules
from rules.messages import N_, Message, Refusal
from rules.scene import Scene
from rules.state import Character, Typed
from rules.terms import find_trait

RollKind = Literal["pool", "test", "percent"]

SURPLUS = Remark("surplus", N_("{who}: {result} successes is more than the {dice:dice} rolled."))


class Request(Struct, frozen=True):
    """A roll to be made. For a percentage, `difficulty` is the penalty and `need` the skill."""

    who: str
    trait: str
    kind: RollKind
    dice: int
    sides: int
    difficulty: int
    need: int
    purpose: str = ""  # an action's id, "breath", or nothing for a roll settled at once
    label: Message | None = None
    follows: bool = False  # it matters only if the roll before it succeeds

    def succeeds(self, result: int) -> bool:
        return result <= self.need if self.kind == "percent" else result >= self.need

    def result_of(self, face: int) -> int:
        return face + self.difficulty if self.kind == "percent" else face

    def is_exceeded_by(self, typed: Typed) -> bool:
        """Legal, since some tables explode their dice, but more often a slip."""
        return self.kind != "percent" and (typed.result or 0) > self.dice

    def check(self, typed: Typed, name: str) -> None:
        if self.kind == "percent" and typed.result is not None and not 1 <= typed.result <= 100:
            raise Refusal(
                "{who} rolls a d100, which shows 1 to 100, not {result}. Type 100 for 00; "
                "`rolled {who:quoted} none` clears what was typed ahead.",
                who=name,
                result=typed.result,
            )


class Roll(Struct, frozen=True):
    request: Request
    name: str
    result: int
    spectacular: bool

    @property
    def success(self) -> bool:
        return self.request.succeeds(self.result)


class RollsNeeded(Exception):
    """The command waits for the table. `known` has what is typed so far, and `owed` the gaps."""

    def __init__(self, requests: Sequence[Request], known: Sequence[Typed | None], owed: list[int]) -> None:
        super().__init__(owed)
        self.requests = requests
        self.known = known
        self.owed = owed


class Lacking(Refusal):
    """A character has no such trait, which the GM may want to give on the spot."""


def trait_of(character: Character, trait: str) -> int | str:
    if spelling := find_trait(trait, character.traits):
        return character.traits[spelling]
    raise Lacking(
        "{who} has no {trait:term} (traits: {traits:terms}). Give it with `set {who:quoted} {trait:term}=5`.",
        who=character.name,
        trait=trait,
        traits=list(character.traits),
    )


def points_of(character: Character, trait: str) -> int:
    value = trait_of(character, trait)
    if isinstance(value, str):
        raise Refusal(
            "{who}'s {trait:term} is a percentage ({value}), and this rule needs dice. "
            "`roll` and `divide` take percentages.",
            who=character.name,
            trait=trait,
            value=value,
        )
    return value


def dice_request(
    rules: HouseRules,
    kind: RollKind,
    character: Character,
    trait: str,
    *,
    bonus: int = 0,
    difficulty: int | None = None,
    harder: int = 0,
    need: int | None = None,
    purpose: str = "",
) -> Request:
    if kind == "pool":
        sides, usual, enough = rules.pool_sides, rules.pool_difficulty, 1
    else:
        sides, usual, enough = rules.test_sides, rules.test_difficulty, rules.test_needed
    dice = check_dice(max(0, points_of(character, trait) + bonus))
    reach = max(1, min(sides, (difficulty or usual) + harder))
    return Request(character.id, trait, kind, dice, sides, reach, need or enough, purpose)


def percent_request(character: Character, trait: str, penalty: int) -> Request:
    skill = int(str(trait_of(character, trait)).removesuffix("%"))
    return Request(character.id, trait, "percent", 1, 100, penalty, skill)


def take_typed(queue: list[Typed], purpose: str) -> Typed | None:
    """Take the result meant for this roll, or else the first that is meant for none in particular."""
    for wanted in (purpose, ""):
        for index, typed in enumerate(queue):
            if typed.purpose == wanted:
                return queue.pop(index)
    return None


def typed_ahead(
    scene: Scene, requests: Sequence[Request]
) -> tuple[list[Typed | None], dict[str, list[Typed]]]:
    """What is known for each roll, and what each character then has left."""
    queues = {each.who: list(queue) for each in requests if (queue := scene.cast[each.who].rolled)}
    known = [take_typed(queues[each.who], each.purpose) if each.who in queues else None for each in requests]
    for index, answer in scene.answers.items():
        if index < len(known):
            known[index] = answer
    return known, queues


def owed_by_table(scene: Scene, requests: Sequence[Request], known: Sequence[Typed | None]) -> list[int]:
    return [
        index
        for index, request in enumerate(requests)
        if known[index] is None
        and request.dice
        and scene.cast[request.who].rolls_at_table
        and not _is_moot(requests, known, index)
    ]


def _is_moot(requests: Sequence[Request], known: Sequence[Typed | None], index: int) -> bool:
    before = known[index - 1]
    return requests[index].follows and before is not None and before.result == 0


def make_rolls(scene: Scene, requests: Sequence[Request]) -> list[Roll]:
    """Make all of a command's rolls together, so that the table is asked only once."""
    known, queues = typed_ahead(scene, requests)
    for request, typed in zip(requests, known, strict=True):
        if typed:
            request.check(typed, scene.cast[request.who].name)
    owed = owed_by_table(scene, requests, known)
    if owed or scene.blind:
        raise RollsNeeded(requests, known, owed)
    for who, queue in queues.items():
        scene.put(scene.cast[who], rolled=tuple(queue))
    rolls = [
        _roll(scene, request, known[index] or (Typed(0) if _is_moot(requests, known, index) else None))
        for index, request in enumerate(requests)
    ]
    scene.rolls += rolls
    return rolls


def _roll(scene: Scene, request: Request, typed: Typed | None) -> Roll:
    if typed and typed.result is not None:
        result, spectacular = typed.result, typed.spectacular
        if request.is_exceeded_by(typed):
            scene.remark(SURPLUS(who=scene.cast[request.who].name, result=result, dice=request.dice))
    else:
        faces = scene.throw(request.who, request.dice, request.sides)
        difficulty = request.difficulty
        result = faces[0] if request.kind == "percent" else sum([face >= difficulty for face in faces])
        spectacular = 0 < scene.rules.test_spectacular <= result
    spectacular = spectacular and request.kind == "test" and request.succeeds(result)
    return Roll(request, scene.cast[request.who].name, request.result_of(result), spectacular)
