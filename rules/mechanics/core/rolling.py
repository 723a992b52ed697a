"""Rolls settled at once, which several mechanics call for: a trait's roll, and one against another's."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from rules.dice.amounts import Dice
from rules.dice.checks import retargeted
from rules.dice.purposes import PurposeKind
from rules.dice.rolls import Request, Roll
from rules.dice.throws import Pool, Total
from rules.engine.rolling import known_for, make_rolls, remark_if_missing
from rules.engine.step import Step
from rules.language.params import WHO
from rules.language.who import Who, only
from rules.model.events import EventKind, Remark, Tone
from rules.model.messages import N_, Incomplete, Lacking, Refusal
from rules.model.pack import both
from rules.model.records import replace
from rules.model.results import TableResult, marked
from rules.model.scene import Scene
from rules.model.state import Character
from rules.odds import at_once as odds
from rules.odds.percentages import comparison
from rules.packs.influence import FAILS, STRAIGHT
from rules.packs.requests import kind_for, request_for
from rules.packs.sheet import points_of, stood_for

TRAIT_ROLL = PurposeKind("trait")
PAST_THE_DIE = Remark("past-the-die", N_("No d{sides} reaches {given}, so the difficulty is {sides}."))
POOL_ROLL = TRAIT_ROLL("")  # of so many dice, with no trait

OPPOSED_CHANCE = EventKind(
    "opposed-chance",
    N_("{who:label} {first:percent} · {rival:label} {second:percent} · neither {neither:percent}"),
    Tone.QUIET,
)
DICE_ROLLED = EventKind(
    "rolled",
    N_("{who} rolls {result}{spectacular:spectacular} on {dice:dice} of {trait:term}: {success:verdict}."),
    without_numbers=N_("{who} rolls {trait:term}: {success:verdict}."),
    plays=True,
)
POOL_ROLLED = EventKind(
    "rolled-pool",
    N_("{who} rolls {result} on {dice:dice}: {degree:both}."),
    without_numbers=N_("{who} rolls: {degree:both}."),
    plays=True,
)
NO_POOL_ROLLED = EventKind(
    "rolled-no-pool",
    N_("{who} rolls {result} with no dice: {degree:both}."),
    without_numbers=POOL_ROLLED.without_numbers,
    plays=True,
)
PERCENT_ROLLED = EventKind(
    "rolled-percent",
    N_("{who} rolls {result}{penalty:penalty} against {trait:term} {skill}%: {success:verdict}."),
    without_numbers=N_("{who} rolls {trait:term}: {success:verdict}."),
    plays=True,
)
GRADED = EventKind(
    "graded",
    N_("{who} rolls {result} on {trait:term}: {degree:both}."),
    without_numbers=N_("{who} rolls {trait:term}: {degree:both}."),
    plays=True,
)
OPPOSED_ROLL = EventKind(
    "vied",
    N_("{who} rolls {result} on {trait:term}."),
    without_numbers=N_("{who} rolls {trait:term}."),
    plays=True,
)
NOT_ENOUGH = EventKind(
    "not-enough",
    N_("{who} rolls {result} on {trait:term}: {degree:both}, which is not enough."),
    without_numbers=N_("{who} rolls {trait:term}: not enough."),
    plays=True,
)
FAILS_OUTRIGHT = EventKind(
    "fails-outright",
    N_("{who} is {condition:term}, and fails the {trait:term} save without a roll."),
    public=True,
)
MEANS = EventKind("roll-means", "{who}: {text:both}", Tone.NOTICE, public=True)
BEAT_BY = EventKind(
    "beat-by", N_("{who} beats {rival} by {margin}: {degree:both}."), Tone.NOTICE, public=True
)
LEVEL = EventKind("level-with", N_("{who} is level with {rival}: {degree:both}."), Tone.NOTICE, public=True)
BEAT = EventKind("beat", N_("{who} beats {rival}."), Tone.NOTICE, public=True)
TIED = EventKind("tied", N_("No winner between {who} and {rival}."), Tone.NOTICE, public=True)
ALONE = Remark("alone", N_("{who} works alone, but still rolls {drop:dice} fewer, because of drop={drop}."))
PASSED_OVER = Remark("passed-over", N_("Left out, as they are down: {who:names}."))
UNTRAINED = Remark("passed-over-lacking", N_("Left out, for lack of {trait:term}: {who:names}."))


def remark_on_drop(step: Step, members: Sequence[Character], drop: int) -> None:
    """Remark that `drop` costs dice even though only one character is rolling, if that is so."""
    if drop and len(members) == 1:
        step.remark(ALONE(who=members[0].name, drop=drop))


def check_up(who: Sequence[Character]) -> None:
    """Refuse if any of these characters is down or dead, and so cannot act."""
    if fallen := [character.name for character in who if not character.up]:
        raise Refusal("Down, and so cannot act: {who:names}. `heal` brings them up.", who=fallen)


def _lacks(step: Step, character: Character, trait: str) -> bool:
    """Return whether a character cannot roll a trait, because it is not on their sheet."""
    try:
        points_of(step.pack, character, trait, percent_too=True)
    except Lacking:
        return True
    return False


class Rollers(Struct, frozen=True):
    """Those who are to roll, and those whom a word for a group takes in although they are down."""

    able: list[Character]
    passed_over: list[Character]
    named: tuple[str, ...] = ()  # the ids of those whom the line names one by one

    def ready(self, step: Step, *traits: str) -> list[Character]:
        """Return those who roll, and remark on any who are passed over. Refuse any other who is down.

        A word for a group also passes over those who lack one of the `traits`, unless they all do.
        """
        check_up(self.able)
        if self.passed_over:
            step.remark(PASSED_OVER(who=[character.name for character in self.passed_over]))
        rollers = self.able
        for trait in traits:
            lacking = [one for one in rollers if one.id not in self.named and _lacks(step, one, trait)]
            if 0 < len(lacking) < len(rollers):
                step.remark(UNTRAINED(who=[character.name for character in lacking], trait=trait))
                rollers = [character for character in rollers if character not in lacking]
        return rollers

    @property
    def everyone(self) -> list[Character]:
        """All whom the line names, down or not."""
        return self.able + self.passed_over


class WhoRolls(Who):
    """Who makes a roll. A word for a group passes over those who are down, unless they all are."""

    def resolve(self, value: tuple[str, ...], scene: Scene) -> Any:
        """Return the `Rollers` that the value names."""
        everyone = super().resolve(value, scene)
        able = [one for one in everyone if one.up or one.id in value or one.id == scene.user] or everyone
        return Rollers(able, [one for one in everyone if one not in able], (*value, scene.user))


ROLLERS = replace(WHO, kind=WhoRolls())


def trait_request(
    step: Step,
    character: Character,
    trait: str,
    kind: str,
    options: dict[str, int],
    bonus: int = 0,
    penalty: int = 0,
) -> Request:
    """Return the request for a character's roll of a trait, by the pack's roll `kind` or the usual one.

    A percentage takes its own roll, with the `penalty` in place of the `bonus`.
    """
    pack = step.pack
    remark_if_missing(step, character, trait)
    kind = kind or kind_for(pack, "roll", character, trait)
    if kind == pack.uses.percentage:
        own = {name: value for name, value in options.items() if name in pack.options}
        return request_for(
            step, kind, character, trait, TRAIT_ROLL(trait), options=own | {"penalty": penalty}
        )
    request = request_for(step, kind, character, trait, TRAIT_ROLL(trait), bonus=bonus, options=options)
    pool, given = request.test.dicing, options.get("difficulty", 0)
    if isinstance(pool, Pool) and given > pool.sides:
        step.remark(PAST_THE_DIE(sides=pool.sides, given=given))
    return request


def tell_if_sure_to_fail(step: Step, roll: Roll) -> bool:
    """Tell that a save failed because a condition makes it fail, and return whether that is so."""
    cause = next((cause for cause in roll.request.causes if cause.what == FAILS), None)
    if cause and not roll.success:
        step.tell(FAILS_OUTRIGHT, who=step.cast[cause.who], trait=roll.request.trait, condition=cause.name)
    return bool(cause) and not roll.success


def tell_what_it_means(step: Step, roll: Roll) -> None:
    """Tell each note that the pack attaches to a roll's outcome."""
    for text in roll.request.test.told_of(roll.outcome):
        step.tell(MEANS, who=step.cast[roll.request.who], text=both(text))


def tell_roll(step: Step, roll: Roll) -> None:
    """Tell a roll's result and outcome, in the words that suit its kind: percentage, pool or degrees."""
    if tell_if_sure_to_fail(step, roll):
        return
    request, who, faces = roll.request, step.cast[roll.request.who], roll.working
    trait, result, success = request.trait, roll.result, roll.success
    if request.purpose == POOL_ROLL:
        shown, degree = marked(result, spectacular=roll.spectacular), step.pack.both(roll.outcome.degree)
        thrown = request.test.dicing.amount if isinstance(request.test.dicing, Total) else None
        has_none = isinstance(thrown, Dice) and thrown.select == "kl"  # the worse of two stands in for none
        kind = NO_POOL_ROLLED if has_none else POOL_ROLLED
        step.tell(kind, who=who, result=shown, dice=request.dice, degree=degree, faces=faces)
        return
    if request.is_unjudged:
        shown = marked(result, spectacular=roll.spectacular)
        step.tell(OPPOSED_ROLL, who=who, trait=stood_for(step.pack, who, trait), result=shown, faces=faces)
        return
    is_pass_or_fail = tuple(request.test.rule.degrees) == ("success", "failure")
    if is_pass_or_fail and request.kind == step.pack.uses.percentage:
        penalty, skill = request.difficulty, request.need
        step.tell(
            PERCENT_ROLLED, who=who, trait=trait, result=result, penalty=penalty, skill=skill, success=success
        )
    elif is_pass_or_fail and request.is_pool:
        dice, spectacular = request.dice, roll.spectacular
        step.tell(
            DICE_ROLLED,
            who=who,
            trait=trait,
            result=result,
            dice=dice,
            spectacular=spectacular,
            success=success,
            faces=faces,
        )
    else:
        against = f" vs {request.need}" if request.test.rule.target and not request.is_pool else ""
        degree, shown = step.pack.both(roll.outcome.degree), marked(result, spectacular=roll.spectacular)
        if not roll.success and roll.outcome.degree in request.test.rule.passes:
            step.tell(
                NOT_ENOUGH,
                who=who,
                trait=trait,
                result=shown,
                degree=degree,
                faces=(faces + against).lstrip(),
            )
            return
        step.tell(GRADED, who=who, trait=trait, result=shown, degree=degree, faces=(faces + against).lstrip())


def oppose(
    step: Step,
    who: list[Character],
    trait: str,
    rival: list[Character] | None = None,
    theirs: str = "",
    options: dict[str, int] | None = None,
) -> None:
    """Roll one character's trait against another's, and tell the odds, the rolls and the winner.

    The rival rolls `theirs`, or else the same trait. The winner and margin go into the step's verdict.
    """
    pair = [only(who), only(rival)] if rival else who
    if len(pair) != 2 or pair[0].id == pair[1].id:
        raise Incomplete("An opposed roll takes two characters, as in `oppose Ana strength Beto`.")
    check_up(pair)
    pack, options = step.pack, options or {}
    shared = {
        name: value
        for name, value in options.items()
        if name == STRAIGHT or pack.options[name].usual is not None
    }
    sides = zip(pair, (trait, theirs or trait), (options, shared), strict=True)
    requests = [
        trait_request(step, character, name, kind_for(pack, "oppose", character, name), given)
        for character, name, given in sides
    ]
    rule = comparison(pack, "oppose", (request.kind for request in requests))
    by_totals = not (rule.must_pass or "degree" in rule.by)
    requests = [replace(request, is_opposed=by_totals) for request in requests]
    first, second, neither = odds.opposed(rule, requests, known_for(step, requests))
    step.tell(OPPOSED_CHANCE, who=pair[0], rival=pair[1], first=first, second=second, neither=neither)
    step.verdict["chances"] = {pair[0].name: first, pair[1].name: second}
    rolls = make_rolls(step, requests)
    for character, made in zip(pair, rolls, strict=True):
        if by_totals:
            step.tell(
                OPPOSED_ROLL, who=character, result=made.result, trait=made.request.trait, faces=made.working
            )
        else:
            tell_roll(step, made)
    ours, others = (odds.rank(rule, roll.request.test, roll.outcome) for roll in rolls)
    if rule is pack.oppose:  # a percentage wins by no margin
        step.verdict["margin"] = rolls[0].result - rolls[1].result
    winner, loser = pair
    won, lost = rolls
    if others > ours:
        winner, loser = loser, winner
        won, lost = lost, won
    if ours != others:
        step.verdict["winner"] = winner.name
    if not rule.margin:
        step.tell(TIED if ours == others else BEAT, who=winner, rival=loser)
        return
    degree = pack.both(retargeted(won.request.test, lost.result).of_typed(TableResult(won.result)).degree)
    if ours == others:
        step.tell(LEVEL, who=winner, rival=loser, degree=degree)
    else:
        step.tell(BEAT_BY, who=winner, rival=loser, margin=abs(won.result - lost.result), degree=degree)
