"""Rolls settled at once: plain, joint, opposed, divided."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from rules.events import EventKind, Tone
from rules.grammar.kinds import Choice
from rules.grammar.numbers import Number, Shift, settled
from rules.grammar.params import BONUS, DIFFICULTY, DROP, NEED, TRAIT, WHO, option
from rules.grammar.references import TraitName
from rules.grammar.verb import Key, Param, Verb
from rules.grammar.who import Another, only
from rules.messages import N_, Refusal
from rules.odds import instant as odds
from rules.rolls import (
    Request,
    Roll,
    RollKind,
    dice_request,
    make_rolls,
    percent_request,
    points_of,
    trait_of,
    typed_ahead,
)
from rules.scene import Scene
from rules.state import Character
from rules.terms import Term
from rules.verbs.ongoing import check_up
from rules.verbs.progress import remark_on_drop

CHANCE = EventKind("chance", N_("{who} {trait:term} {chance:percent}"), Tone.QUIET)
JOINT_CHANCE = EventKind("joint-chance", N_("{dice:dice} for {need}: {chance:percent}"), Tone.QUIET)
OPPOSED_CHANCE = EventKind(
    "opposed-chance",
    N_("{who:label} {first:percent} · {rival:label} {second:percent} · neither {neither:percent}"),
    Tone.QUIET,
)
DICE_ROLLED = EventKind(
    "rolled",
    N_("{who} rolls {result}{spectacular:spectacular} on {dice:dice} of {trait:term}: {success:verdict}."),
    veiled=N_("{who} rolls {trait:term}: {success:verdict}."),
    plays=True,
)
PERCENT_ROLLED = EventKind(
    "rolled-percent",
    N_("{who} rolls {result}{penalty:penalty} against {trait:term} {skill}%: {success:verdict}."),
    veiled=N_("{who} rolls {trait:term}: {success:verdict}."),
    plays=True,
)
CONTRIBUTED = EventKind(
    "contributed", N_("{who} rolls {result} on {dice:dice}."), veiled=N_("{who} lends a hand.")
)
JOINED = EventKind(
    "joint",
    N_("Together ({who:names}): {total} of {need}, {success:verdict}."),
    Tone.NOTICE,
    public=True,
    plays=True,
)
BEAT = EventKind("beat", N_("{who} beats {rival}."), Tone.NOTICE, public=True)
TIED = EventKind("tied", N_("No winner between {who} and {rival}."), Tone.NOTICE, public=True)


def _request(
    scene: Scene, character: Character, trait: str, kind: RollKind | None, penalty: int, **dice: Any
) -> Request:
    if kind is None and isinstance(trait_of(character, trait), str):
        return percent_request(character, trait, penalty)
    return dice_request(scene.rules, kind or "pool", character, trait, **dice)


def _roll_each(scene: Scene, requests: Sequence[Request]) -> list[Roll]:
    for request, typed in zip(requests, typed_ahead(scene, requests)[0], strict=True):
        scene.tell(
            CHANCE, who=scene.cast[request.who], trait=request.trait, chance=odds.single(request, typed)
        )
    rolls = make_rolls(scene, requests)
    for roll in rolls:
        _tell_roll(scene, roll)
    return rolls


def _tell_roll(scene: Scene, roll: Roll) -> None:
    request = roll.request
    shared = {"who": scene.cast[request.who], "trait": request.trait, "result": roll.result}
    if request.kind == "percent":
        scene.tell(
            PERCENT_ROLLED, **shared, penalty=request.difficulty, skill=request.need, success=roll.success
        )
    else:
        scene.tell(
            DICE_ROLLED, **shared, dice=request.dice, spectacular=roll.spectacular, success=roll.success
        )


def roll(
    scene: Scene,
    who: list[Character],
    trait: str,
    kind: RollKind | None = None,
    difficulty: int | Shift = 0,
    **dice: int,
) -> None:
    check_up(who)
    # A signed difficulty is added to the usual one, and a percentage's usual penalty is 0.
    harder = scene.total(difficulty.by, signed=True) if isinstance(difficulty, Shift) else 0
    given = 0 if isinstance(difficulty, Shift) else difficulty
    penalty = given + harder - dice.get("bonus", 0)
    requests = [
        _request(scene, each, trait, kind, penalty, difficulty=given, harder=harder, **dice) for each in who
    ]
    scene.verdict["chance"] = odds.every(requests, typed_ahead(scene, requests)[0])
    scene.verdict["success"] = all(each.success for each in _roll_each(scene, requests))


def joint(
    scene: Scene, who: list[Character], trait: str, need: int, difficulty: int | Shift = 0, drop: int = 0
) -> None:
    check_up(who)
    remark_on_drop(scene, who, drop)
    reach = settled(scene, difficulty, scene.rules.pool_difficulty)
    requests = [dice_request(scene.rules, "pool", each, trait, bonus=-drop, difficulty=reach) for each in who]
    chance = odds.joint(requests, typed_ahead(scene, requests)[0], need)
    scene.verdict["chance"] = chance
    scene.tell(JOINT_CHANCE, dice=sum(each.dice for each in requests), need=need, chance=chance)
    rolls = make_rolls(scene, requests)
    for character, made in zip(who, rolls, strict=True):
        scene.tell(CONTRIBUTED, who=character, result=made.result, dice=made.request.dice)
    total = sum(each.result for each in rolls)
    scene.verdict["success"] = total >= need
    scene.tell(JOINED, who=who, total=total, need=need, success=total >= need)


def oppose(
    scene: Scene, who: list[Character], trait: str, rival: list[Character] | None = None, theirs: str = ""
) -> None:
    pair = [only(who), only(rival)] if rival else who
    if len(pair) != 2 or pair[0].id == pair[1].id:
        raise Refusal("An opposed roll takes two characters, as in `oppose Ana strength Beto`.")
    check_up(pair)
    sides = list(zip(pair, (trait, theirs or trait), strict=True))
    requests = [dice_request(scene.rules, "test", *side) for side in sides]
    points = [points_of(*side) for side in sides]
    first, second, neither = odds.opposed(requests, typed_ahead(scene, requests)[0], points)
    scene.tell(OPPOSED_CHANCE, who=pair[0], rival=pair[1], first=first, second=second, neither=neither)
    scene.verdict["chances"] = {pair[0].name: first, pair[1].name: second}
    rolls = make_rolls(scene, requests)
    for each in rolls:
        _tell_roll(scene, each)
    ours, others = (
        odds.rank(each.request, each.result, tie) for each, tie in zip(rolls, points, strict=True)
    )
    if ours == others:
        scene.tell(TIED, who=pair[0], rival=pair[1])
    else:
        winner, loser = pair if ours > others else pair[::-1]
        scene.verdict["winner"] = winner.name
        scene.tell(BEAT, who=winner, rival=loser)


def divide(scene: Scene, who: list[Character], trait: str, second: str, penalty: int | None = None) -> None:
    check_up(who)
    rules = scene.rules
    on_percent = rules.divided_percent if penalty is None else penalty
    places = ((trait, rules.divided_first), (second, rules.divided_second))
    requests = [
        _request(scene, each, name, None, on_percent, harder=harder)
        for each in who
        for name, harder in places
    ]
    if penalty is not None and all(each.kind != "percent" for each in requests):
        raise Refusal("A penalty applies to percentages. Pools follow `divided_first` and `divided_second`.")
    _roll_each(scene, requests)


ROLL_KEY = Key("roll", "t", N_("roll"))
_KIND = Param(
    Term("kind", "tipo"), Choice(Term("pool", "reserva"), Term("test", "prueba")), N_("pool or test")
)

VERBS = (
    Verb(
        Term("roll", "tirada", "tirar"),
        N_("One roll: a pool, a test or a percentage."),
        (WHO, TRAIT, _KIND, replace(NEED, required=False), DIFFICULTY, BONUS),
        roll,
        ROLL_KEY,
        deferrable=False,
    ),
    Verb(
        Term("joint", "conjunta"),
        N_("Several pools add up to one total."),
        (WHO, TRAIT, NEED, replace(DROP, bare=True), DIFFICULTY),
        joint,
        ROLL_KEY,
        deferrable=False,
    ),
    Verb(
        Term("oppose", "opuesta", "oponer"),
        N_("Two tests; the better one wins."),
        (
            WHO,
            TRAIT,
            Param(Term("rival", "rival"), Another(), N_("against whom")),
            Param(TRAIT.term, TraitName(), N_("the rival's trait, if it differs"), keyword="theirs"),
        ),
        oppose,
        ROLL_KEY,
        deferrable=False,
    ),
    Verb(
        Term("divide", "dividida", "dividir"),
        N_("Two actions in one turn, each harder."),
        (
            WHO,
            TRAIT,
            replace(TRAIT, ask=N_("the second trait"), keyword="second"),
            option(Term("penalty", "penalización"), Number(0, 100), N_("penalty on a percentage"), bare=True),
        ),
        divide,
        ROLL_KEY,
        deferrable=False,
    ),
)
