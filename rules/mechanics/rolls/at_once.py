"""Rolls settled at once: plain, joint, opposed, divided."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rules.dice.called_dice import die_that_counts
from rules.dice.formulas import names_in
from rules.dice.notation import read_amount
from rules.dice.rolls import Request, Roll
from rules.engine.in_use import InUse
from rules.engine.mechanic import Mechanic, Section
from rules.engine.rolling import known_for, make_rolls, remark_if_missing
from rules.engine.step import CHANGE, Offer, Step
from rules.engine.stored import Bindings, StoredCommand, branch, outcomes_of
from rules.engine.switching import switchable
from rules.language.kinds import Choice, Flag
from rules.language.numbers import Number, Shift
from rules.language.params import (
    BONUS,
    CALLED,
    DIFFICULTY,
    DROP,
    ELSE,
    NEED,
    STRAIGHT,
    THEN,
    TRAIT,
    WHO,
    OneResult,
    option,
    options_of,
)
from rules.language.results import read_result
from rules.language.traits import RolledTrait, TraitSum
from rules.language.verb import Command, Context, Param, Verb
from rules.language.who import Another, Who, only, spell_names
from rules.language.words import Word, quote
from rules.mechanics.core.menus import ROLL_KEY
from rules.mechanics.core.rolling import (
    POOL_ROLL,
    ROLLERS,
    Rollers,
    oppose,
    remark_on_drop,
    tell_roll,
    tell_what_it_means,
    trait_request,
)
from rules.mechanics.core.tracks.changing import DEED, run_for, those_with, use_up
from rules.mechanics.rolls.loose_dice import LOOSE_DICE, LooseDice, TraitOrPool, is_pool, roll_dice
from rules.mechanics.rolls.noticing import tell_who_notices
from rules.model import limits
from rules.model.events import EventKind, Tone
from rules.model.messages import N_, Message, Refusal
from rules.model.pack import Pack, both
from rules.model.records import replace
from rules.model.results import TableResult
from rules.model.state import Character
from rules.model.terms import Term
from rules.odds import at_once as odds
from rules.packs.requests import usual_difficulty
from rules.packs.sheet import as_sum, on_sheet, points_of

CHANCE = EventKind("chance", N_("{who} {trait:term} {chance:percent}"), Tone.QUIET)
JOINT_CHANCE = EventKind("joint-chance", N_("{dice:dice} for {need}: {chance:percent}"), Tone.QUIET)
CONTRIBUTED = EventKind(
    "contributed", N_("{who} rolls {result} on {dice:dice}."), without_numbers=N_("{who} lends a hand.")
)
JOINED = EventKind(
    "joint",
    N_("Together ({who:names}): {total} of {need}, {success:verdict}."),
    Tone.NOTICE,
    without_numbers=N_("Together ({who:names}): {success:verdict}."),
    plays=True,
)
OWN_DICE = EventKind("own-dice", N_("{who} rolls {dice}: {total}."))
TO_ROLL = EventKind("to-roll", "{dice}{target:against}", Tone.QUIET)
TO_TOTAL = EventKind("to-total", "{who} {trait:term} {dice}", Tone.QUIET)
DEGREES = EventKind("degrees", "{degrees:degrees}", Tone.QUIET)
GROUP_CHANCE = EventKind("group-chance", N_("{need} of {count} must pass: {chance:percent}"), Tone.QUIET)
SOME_FAILED = EventKind("some-failed", N_("{count} of them failed."), Tone.NOTICE)
LEADER_OWES = EventKind("leader-owes", N_("Whoever leads has {count} {track:both} to mark."), Tone.NOTICE)
BEST_OF = EventKind(
    "best-of", N_("Together ({who:names}): {degree:both}."), Tone.NOTICE, public=True, plays=True
)


def _roll_each(step: Step, requests: Sequence[Request]) -> list[Roll]:
    """Tell the chance of each request, make the rolls, and tell and return them."""
    for request, typed in zip(requests, known_for(step, requests), strict=True):
        rolled = request.trait or request.formula
        if request.is_unjudged:
            step.tell(TO_TOTAL, who=step.cast[request.who], trait=rolled, dice=request.formula)
            if len(requests) == 1:
                step.verdict["degrees"] = dict(odds.degrees(request.test, typed))
            continue
        step.tell(CHANCE, who=step.cast[request.who], trait=rolled, chance=odds.single(request, typed))
        if len(requests) == 1:
            _tell_degrees(step, odds.degrees(request.test, typed))
            if not (request.is_pool or request.is_percentile):
                step.tell(
                    TO_ROLL, dice=request.formula, target=request.need if request.test.rule.target else None
                )
    rolls = make_rolls(step, requests)
    for roll in rolls:
        tell_roll(step, roll)
        tell_what_it_means(step, roll)
        tell_who_notices(step, roll)
    if len(rolls) == 1:
        step.verdict["degree"] = rolls[0].outcome.degree
    return rolls


def _tell_degrees(step: Step, chances: dict[str, float]) -> None:
    """Give scripts the chance of each degree, and tell them if there are over two and none is sure."""
    step.verdict["degrees"] = dict(chances)
    if len(chances) > 2 and 1 not in chances.values():
        step.tell(DEGREES, degrees=[[step.pack.both(degree), chance] for degree, chance in chances.items()])


def _roll_own_dice(step: Step, who: list[Character], dice: str) -> None:
    """Throw dice for each character, with their own traits in the sum, and tell each total."""
    for character in who:
        remark_if_missing(step, character, dice)
        amount = (
            read_amount(dice, character.traits)
            .with_traits(partial(points_of, step.pack, character))
            .checked()
        )
        total = step.total(amount, LOOSE_DICE(character.id), announce=False, signed=True)
        step.tell(OWN_DICE, who=character, dice=str(amount), total=total)
        step.verdict["total"] = total if len(who) == 1 else None


def _after_abilities(step: Step, rollers: list[Character], options: dict[str, int]) -> list[Character]:
    """Have each roller use the abilities that a roll's options stand for, and return the rollers."""
    for name, rule in step.pack.options.items():
        for roller in rollers if options.get(name) else ():
            if rule.told:
                step.tell(DEED, who=roller, text=both(rule.told))
            if rule.uses:
                run_for(step, roller, f"use them {quote(rule.uses)}")
    return [step.cast[roller.id] for roller in rollers]


def _offer_a_roll(step: Step, skipped: list[Character], given: list[tuple[Param, int | Shift]]) -> None:
    """Offer the same roll to players who lack its trait, with what they roll left for the GM to type."""
    if not skipped or step.depth or any(isinstance(value, Shift) for _, value in given):
        return
    keyed = [f"{param.term.spoken(step.language)}={value}" for param, value in given if value]
    line = step.context().line("roll", spell_names(step, skipped), *keyed)
    label = Message("roll for them too (a trait, or dice)")
    step.offers.append(Offer(line, label, is_unfinished=True))


def roll(
    step: Step,
    who: Rollers,
    trait: str,
    kind: str = "",
    difficulty: int | Shift = 0,
    need: int = 0,
    bonus: int = 0,
    options: dict[str, int] | None = None,
    then: Command | None = None,
    otherwise: Command | None = None,
    called: TableResult | str | None = None,
) -> None:
    """Run `roll`: have each roll a trait, then run `then` for those who pass and `otherwise` for the rest."""
    first = who.able[0]
    if (amount := as_sum(first, trait)) and amount.dice and not on_sheet(step.pack, first, trait):
        if kind or difficulty or need or bonus or options or then or otherwise or called:
            raise Refusal("Dice of your own are only added up. Name a trait instead, or leave the rest out.")
        _roll_own_dice(step, who.everyone, trait)
        return
    is_for_the_order = step.pack.english(trait) == step.pack.initiative.trait == "initiative"
    if is_for_the_order and not (
        kind or difficulty or need or bonus or options or then or otherwise or called
    ):
        StoredCommand("initiative them ask").run(step, Bindings([roller.id for roller in who.able]))
        return
    rollers = _after_abilities(step, who.ready(step, trait), options or {})
    if not (kind or options or then or otherwise):
        skipped = [one for one in who.able if one.player and one.id not in {roller.id for roller in rollers}]
        _offer_a_roll(step, skipped, [(DIFFICULTY, difficulty), (NEED, need), (BONUS, bonus)])
    # A signed difficulty is added to the usual one, and a percentage's usual penalty is 0.
    harder = step.total(difficulty.by, CHANGE(), signed=True) if isinstance(difficulty, Shift) else 0
    given = 0 if isinstance(difficulty, Shift) else difficulty
    options = (options or {}) | {"difficulty": given, "harder": harder} | ({"need": need} if need else {})
    requests = [
        trait_request(step, roller, trait, kind, options, bonus, given + harder - bonus) for roller in rollers
    ]
    if is_pool(trait):
        requests = [replace(request, trait="", purpose=POOL_ROLL) for request in requests]
    is_to_be_judged = "dc" in options or kind or difficulty or need or then or otherwise
    lacks_a_dc = "dc" in step.pack.options and not is_to_be_judged
    if lacks_a_dc or any(step.pack.find(trait, request.test.rule.unjudged) for request in requests):
        requests = [replace(request, is_unjudged=True) for request in requests]
    in_use = step.scratch(InUse)
    called, in_use.called = called or in_use.called, None
    if called:
        only(rollers)
        if isinstance(called, str):
            called = read_result(die_that_counts(requests[0], called) or called, step.pack)
        requests = [replace(requests[0], called=called)]
    step.verdict["chance"] = odds.every(requests, known_for(step, requests))
    on_success, on_failure = branch(step, then), branch(step, otherwise)
    for command in filter(None, (on_success, on_failure)):
        command.try_out(step, [roller.id for roller in rollers])
    rolls = _roll_each(step, requests)
    step.verdict["success"] = all(made.success for made in rolls)
    if is_for_the_order and requests[0].is_unjudged:
        for made in rolls:
            run_for(step, step.cast[made.request.who], f"initiative them {made.result}")
    if on_success:
        on_success.follow(step, outcomes_of(made for made in rolls if made.success))
    if on_failure:
        on_failure.follow(step, outcomes_of(made for made in rolls if not made.success))


def joint(
    step: Step,
    who: Rollers,
    trait: str,
    need: int = 0,
    difficulty: int | Shift = 0,
    drop: int = 0,
    bonus: int = 0,
    options: dict[str, int] | None = None,
    leader: list[Character] | None = None,
) -> None:
    """Run `joint`: have several roll together, to a total or as a group, as the pack says."""
    if leader:  # a mistake is refused before any die is thrown
        those_with(step, [only(leader)], step.pack.joint.leader_marks)
    rollers = _after_abilities(step, who.ready(step, trait), options or {})
    remark_on_drop(step, rollers, drop)
    options = (options or {}) | {"difficulty": step.new_value(difficulty, usual_difficulty(step, "joint"))}
    requests = [
        trait_request(step, roller, trait, step.pack.roll_for("joint"), options, bonus - drop)
        for roller in rollers
    ]
    if step.pack.joint.by == "total":
        _add_up(step, rollers, requests, need)
    else:
        failures = _roll_as_group(step, rollers, requests, step.pack.joint.by)
        if failures and step.pack.joint.leader_marks:
            _charge_leader(step, only(leader) if leader else None, failures)


def _charge_leader(step: Step, leader: Character | None, failures: int) -> None:
    """Mark the leader's track once for each failure. If no leader was named, tell what they owe."""
    track = step.pack.joint.leader_marks
    if leader:
        use_up(step, *those_with(step, [step.cast[leader.id]], track)[0], failures)
    else:
        step.tell(LEADER_OWES, count=failures, track=step.pack.both(track))


def _add_up(step: Step, who: list[Character], requests: list[Request], need: int) -> None:
    """Make the rolls of a joint effort, and tell whether their total reaches `need`."""
    step.verdict["chance"] = chance = odds.total_reaches(requests, known_for(step, requests), need)
    step.tell(JOINT_CHANCE, dice=sum(request.dice for request in requests), need=need, chance=chance)
    rolls = make_rolls(step, requests)
    for character, made in zip(who, rolls, strict=True):
        step.tell(CONTRIBUTED, who=character, result=made.result, dice=made.request.dice, faces=made.working)
    total = sum(made.outcome.gain for made in rolls)
    step.verdict["success"] = total >= need
    step.tell(JOINED, who=who, total=total, need=need, success=total >= need)


def _roll_as_group(step: Step, who: list[Character], requests: list[Request], by: str) -> int:
    """Make a group's rolls, tell whether half pass or what the best comes to, and return how many fail."""
    known, need = known_for(step, requests), (len(who) + 1) // 2 if by == "half" else 1
    step.verdict["chance"] = chance = odds.enough_pass(requests, known, need)
    step.tell(GROUP_CHANCE, need=need, count=len(who), chance=chance)
    if by == "best":
        _tell_degrees(step, odds.best_degrees(requests, known))
    rolls = make_rolls(step, requests)
    for made in rolls:
        tell_roll(step, made)
        tell_who_notices(step, made)
    passed = sum(made.success for made in rolls)
    step.verdict["success"] = passed >= need
    if by == "best":
        best = max(rolls, key=lambda made: made.outcome.standing)
        step.verdict["degree"] = degree = best.outcome.degree
        step.tell(BEST_OF, who=who, degree=step.pack.both(degree))
        tell_what_it_means(step, best)
        if passed < len(rolls):
            step.tell(SOME_FAILED, count=len(rolls) - passed)
    else:
        step.tell(JOINED, who=who, total=passed, need=need, success=passed >= need)
    return len(rolls) - passed


def divide(step: Step, who: Rollers, trait: str, second: str, penalty: int | None = None) -> None:
    """Run `divide`: have each character roll two traits in one turn, each of them harder."""
    rollers, rules = who.ready(step, trait, second), step.rules
    on_percent = rules.divided_percent if penalty is None else penalty
    places = ((trait, rules.divided_first), (second, rules.divided_second))
    requests = [
        trait_request(step, roller, name, "", {"harder": harder}, penalty=on_percent)
        for roller in rollers
        for name, harder in places
    ]
    if penalty is not None and all(request.is_pool for request in requests):
        raise Refusal("A penalty applies to percentages. Pools follow `divided_first` and `divided_second`.")
    _roll_each(step, requests)


class ResultOrFaces(OneResult):
    """A called result, or all the dice as they fell, as in `6,6,2`, which stay text until the roll."""

    def read(self, word: Word, context: Context) -> Any:
        """Return the faces of a word that lists some, in a game that counts top faces, or else a result."""
        are_faces = "," in word.raw and all(map(str.isdecimal, word.raw.split(",")))
        counts_tops = "tops" in names_in(context.pack.rolls[context.pack.roll_for("roll")].critical or 0)
        return word.raw if are_faces and counts_tops else super().read(word, context)

    def spell(self, value: TableResult | str, context: Context) -> str:
        """Return the faces or the result as they are typed."""
        return value if isinstance(value, str) else super().spell(value, context)


def _with_kinds(verb: Verb, pack: Pack) -> Verb:
    """Return `roll` with the pack's options, and with a choice of its kinds of roll if it has several."""
    kinds = Choice(*map(pack.term, pack.uses.roll))
    kind = [Param(Term("kind", "tipo"), kinds, N_("which roll"))] if len(pack.uses.roll) > 1 else []
    who, trait, *others = verb.params
    params = (who, trait, *kind, *options_of(pack, bare=not pack.has("pools"), at_once=True), *others)
    return replace(verb, params=params, variant=_ROLL_DICE.under(pack))


def _with_group_options(verb: Verb, pack: Pack) -> Verb:
    """Return `joint` with the pack's options, and the help that fits how its groups roll."""
    adds_up = pack.has("joint total")
    params = (
        *verb.params,
        *options_of(pack, bare=not (adds_up or pack.has("pools")), at_once=True),
        STRAIGHT,
        *([_LEADER] if pack.joint.leader_marks and not adds_up else []),
    )
    return replace(verb, params=params, help=_JOINT_HELP[pack.joint.by])


def _with_rivals_options(verb: Verb, pack: Pack) -> Verb:
    """Return `oppose` with the pack's options.

    Only flags are kept, unless a roll must pass or its degree matters.
    """
    has_target = pack.oppose.must_pass or "degree" in pack.oppose.by
    options = (param for param in options_of(pack) if has_target or isinstance(param.kind, Flag))
    return replace(verb, params=(*verb.params, *options, STRAIGHT))


_LEADER = option(Term("leader", "líder"), Who(), N_("who leads, and pays for each failure"))
_JOINT_HELP = {
    "total": N_("Several rolls add up to one total."),
    "half": N_("A group rolls, and passes if half of it does."),
    "best": N_("A group rolls, and takes its best result."),
}
_ROLL = Term("roll", "tirada", "tirar", "tira")
_DICE = Param(Term("dice", "dados"), LooseDice(), N_("which dice: 2d6+3"), required=True, keyword="amount")
_FOR_A_POOL = (
    replace(NEED, required=False, bare=False, needs="pools"),
    replace(DIFFICULTY, kind=Number(1, limits.SIDES)),
)
_ROLL_DICE = Verb(_ROLL, N_("Any dice, for nobody."), (_DICE, *_FOR_A_POOL), roll_dice, ROLL_KEY, "nn")

VERBS = (
    switchable(
        Verb(
            _ROLL,
            N_("One roll of a trait, or of a sum of traits."),
            (
                ROLLERS,
                replace(TRAIT, kind=TraitOrPool()),
                replace(NEED, required=False, needs="pools"),
                DIFFICULTY,
                BONUS,
                STRAIGHT,
                replace(CALLED, kind=ResultOrFaces()),
                THEN,
                ELSE,
            ),
            roll,
            ROLL_KEY,
            "rt",
            opens=True,
            owns_numbers=True,
            adapt_to_pack=_with_kinds,
            variant=_ROLL_DICE,
        ),
        "check",
        "save",
    ),
    Verb(
        Term("joint", "conjunta"),
        _JOINT_HELP["total"],
        (
            ROLLERS,
            replace(TRAIT, kind=RolledTrait()),
            replace(NEED, needs="joint total"),
            replace(DROP, bare=True),
            DIFFICULTY,
            BONUS,
        ),
        joint,
        ROLL_KEY,
        "jc",
        opens=True,
        adapt_to_pack=_with_group_options,
    ),
    Verb(
        Term("oppose", "opuesta", "oponer", "enfrentada"),
        N_("Two roll; the better one wins."),
        (
            WHO,
            TRAIT,
            Param(Term("rival", "rival"), Another(), N_("against whom")),
            Param(TRAIT.term, TraitSum(), N_("the rival's trait, if it differs"), keyword="theirs"),
        ),
        oppose,
        ROLL_KEY,
        "oo",
        opens=True,
        adapt_to_pack=_with_rivals_options,
    ),
    Verb(
        Term("divide", "dividida", "dividir"),
        N_("Two actions in one turn, each harder."),
        (
            ROLLERS,
            TRAIT,
            replace(TRAIT, ask=N_("the second trait"), keyword="second"),
            option(Term("penalty", "penalización"), Number(0, 100), N_("penalty on a percentage"), bare=True),
        ),
        divide,
        ROLL_KEY,
        "dd",
        opens=True,
        needs="divide",
    ),
)


class RollsAtOnce(Mechanic):
    """The mechanic of rolls that are settled at once. It keeps nothing between commands."""

    section = Section.ROLLS
    verbs = VERBS
