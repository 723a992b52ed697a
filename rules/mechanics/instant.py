"""Rolls settled at once: plain, joint, opposed, divided."""

from collections.abc import Sequence
from typing import Any

from rules.dice.rolls import Request, Roll, RollKind, dice_request, percent_request, points_of, trait_of
from rules.engine.mechanic import Mechanic, Section
from rules.engine.rolling import known_for, make_rolls
from rules.engine.step import Step
from rules.language.kinds import Choice
from rules.language.numbers import Number, Shift
from rules.language.params import BONUS, DIFFICULTY, DROP, NEED, TRAIT, WHO, option
from rules.language.references import TraitName
from rules.language.verb import Key, Param, Verb
from rules.language.who import Another, only
from rules.mechanics.actions.progress import remark_on_drop
from rules.mechanics.actions.starting import check_up
from rules.model.events import EventKind, Tone
from rules.model.messages import N_, Refusal
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character
from rules.model.terms import Term
from rules.odds import instant as odds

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


def _roll_each(step: Step, requests: Sequence[Request]) -> list[Roll]:
    for request, typed in zip(requests, known_for(step, requests), strict=True):
        step.tell(CHANCE, who=step.cast[request.who], trait=request.trait, chance=odds.single(request, typed))
    rolls = make_rolls(step, requests)
    for roll in rolls:
        _tell_roll(step, roll)
    return rolls


def _tell_roll(step: Step, roll: Roll) -> None:
    request, who = roll.request, step.cast[roll.request.who]
    trait, result, success = request.trait, roll.result, roll.success
    if request.kind == "percent":
        penalty, skill = request.difficulty, request.need
        step.tell(
            PERCENT_ROLLED, who=who, trait=trait, result=result, penalty=penalty, skill=skill, success=success
        )
    else:
        dice, spectacular = request.dice, roll.spectacular
        step.tell(
            DICE_ROLLED,
            who=who,
            trait=trait,
            result=result,
            dice=dice,
            spectacular=spectacular,
            success=success,
        )


def roll(
    step: Step,
    who: list[Character],
    trait: str,
    kind: RollKind | None = None,
    difficulty: int | Shift = 0,
    **dice: int,
) -> None:
    check_up(who)
    # A signed difficulty is added to the usual one, and a percentage's usual penalty is 0.
    harder = step.total(difficulty.by, signed=True) if isinstance(difficulty, Shift) else 0
    given = 0 if isinstance(difficulty, Shift) else difficulty
    penalty = given + harder - dice.get("bonus", 0)
    requests = [
        _request(step, each, trait, kind, penalty, difficulty=given, harder=harder, **dice) for each in who
    ]
    step.verdict["chance"] = odds.every(requests, known_for(step, requests))
    step.verdict["success"] = all(each.success for each in _roll_each(step, requests))


def joint(
    step: Step, who: list[Character], trait: str, need: int, difficulty: int | Shift = 0, drop: int = 0
) -> None:
    check_up(who)
    remark_on_drop(step, who, drop)
    reach = step.settled(difficulty, step.rules.pool_difficulty)
    requests = [dice_request(step.rules, "pool", each, trait, bonus=-drop, difficulty=reach) for each in who]
    chance = odds.joint(requests, known_for(step, requests), need)
    step.verdict["chance"] = chance
    step.tell(JOINT_CHANCE, dice=sum(each.dice for each in requests), need=need, chance=chance)
    rolls = make_rolls(step, requests)
    for character, made in zip(who, rolls, strict=True):
        step.tell(CONTRIBUTED, who=character, result=made.result, dice=made.request.dice)
    total = sum(each.result for each in rolls)
    step.verdict["success"] = total >= need
    step.tell(JOINED, who=who, total=total, need=need, success=total >= need)


def oppose(
    step: Step, who: list[Character], trait: str, rival: list[Character] | None = None, theirs: str = ""
) -> None:
    pair = [only(who), only(rival)] if rival else who
    if len(pair) != 2 or pair[0].id == pair[1].id:
        raise Refusal("An opposed roll takes two characters, as in `oppose Ana strength Beto`.")
    check_up(pair)
    sides = list(zip(pair, (trait, theirs or trait), strict=True))
    requests = [dice_request(step.rules, "test", *side) for side in sides]
    points = [points_of(*side) for side in sides]
    first, second, neither = odds.opposed(requests, known_for(step, requests), points)
    step.tell(OPPOSED_CHANCE, who=pair[0], rival=pair[1], first=first, second=second, neither=neither)
    step.verdict["chances"] = {pair[0].name: first, pair[1].name: second}
    rolls = make_rolls(step, requests)
    for each in rolls:
        _tell_roll(step, each)
    ours, others = (
        odds.rank(each.request, each.result, tie) for each, tie in zip(rolls, points, strict=True)
    )
    if ours == others:
        step.tell(TIED, who=pair[0], rival=pair[1])
    else:
        winner, loser = pair if ours > others else pair[::-1]
        step.verdict["winner"] = winner.name
        step.tell(BEAT, who=winner, rival=loser)


def divide(step: Step, who: list[Character], trait: str, second: str, penalty: int | None = None) -> None:
    check_up(who)
    rules = step.rules
    on_percent = rules.divided_percent if penalty is None else penalty
    places = ((trait, rules.divided_first), (second, rules.divided_second))
    requests = [
        _request(step, each, name, None, on_percent, harder=harder) for each in who for name, harder in places
    ]
    if penalty is not None and all(each.kind != "percent" for each in requests):
        raise Refusal("A penalty applies to percentages. Pools follow `divided_first` and `divided_second`.")
    _roll_each(step, requests)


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
        "rt",
        deferrable=False,
    ),
    Verb(
        Term("joint", "conjunta"),
        N_("Several pools add up to one total."),
        (WHO, TRAIT, NEED, replace(DROP, bare=True), DIFFICULTY),
        joint,
        ROLL_KEY,
        "jc",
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
        "oo",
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
        "dd",
        deferrable=False,
    ),
)


class InstantRolls(Mechanic):
    section = Section.ROLLS
    verbs = VERBS
