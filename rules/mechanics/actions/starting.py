"""Starting and ending prolonged actions, extended actions and races."""

from collections.abc import Sequence
from functools import partial
from typing import Any, TypeVar

from rules.engine.rolling import remark_if_missing
from rules.engine.step import Step
from rules.language.kinds import Choice, Each
from rules.language.numbers import Number
from rules.language.params import (
    ACTION,
    AS,
    BONUS,
    DAYS,
    DIFFICULTY,
    DROP,
    NEED,
    TRAIT,
    TURNS,
    flag,
    option,
    with_options,
)
from rules.language.references import RUNNING_OR_FAILED, called
from rules.language.verb import Command, Key, Verb
from rules.language.who import Who, only
from rules.mechanics.actions import progress
from rules.mechanics.actions.action_words import ActionDeadline, ActionName, ActionTrait, RacersTraits
from rules.mechanics.actions.consequence import ON_FAILURE, attach
from rules.mechanics.actions.head_starts import HeadStarts
from rules.mechanics.core.cast.seating import keep
from rules.mechanics.core.rolling import ROLLERS, Rollers, check_up, remark_on_drop
from rules.model import limits, terms
from rules.model.events import EventKind, Remark, Tone
from rules.model.messages import N_, Refusal, name_taken, not_racing
from rules.model.pack import Pack
from rules.model.projects import PROJECT
from rules.model.records import replace
from rules.model.scene import RESERVED_IDS, Scene
from rules.model.state import Action, ActionKind, Character, MemberPart
from rules.model.terms import Term
from rules.model.text import fold, unused
from rules.packs.requests import check_options, usual_difficulty
from rules.packs.shelf import pack_of

Value = TypeVar("Value")

STARTED = EventKind(
    "started",
    N_("{action} begins ({who:names}): needs {need:needed}{turns:within}."),
    Tone.NOTICE,
    without_numbers=N_("{action} begins ({who:names})."),
    brief=N_("{action}: needs {need:needed}{turns:within}"),
    also=("apart",),
)
BEGUN_BY_DAYS = EventKind(
    "project-started",
    N_("{action} begins ({who:names}): needs {need:needed}{days:in_days}, with a roll a day."),
    Tone.NOTICE,
    without_numbers=N_("{action} begins ({who:names})."),
    brief=N_("{action}: needs {need:needed}{days:in_days}, with a roll a day"),
    also=("apart",),
)

TAKEN_UP = Remark(
    "taken-up", N_("{action} had failed. Any consequence of that has already run; `undo` takes it back.")
)


def enlist(step: Step, who: Sequence[Character], *, daily: bool) -> None:
    """Refuse characters who cannot join an action, as they are down or already run two.

    A project does not count toward the two. It outlasts the scene, so its members are kept in the party.
    """
    check_up(who)
    if daily:
        keep(step, list(who))
        return
    busy = progress.occupying(step)
    for character in who:
        if len(actions := busy.get(character.id, [])) >= limits.ACTIONS_AT_ONCE:
            raise Refusal(
                "{who} already runs two actions, which is the limit. `stop` {actions:any} first.",
                who=character.name,
                actions=[action.name for action in actions],
            )


def check_action(scene: Scene, action: Action) -> None:
    """Refuse an action that could not be rolled, now instead of turns later."""
    if action.endure and (action.turns is None or action.kind != "prolonged"):
        raise Refusal("Only a prolonged action with a deadline can be endured. Give `turns=N`.")
    pack = pack_of(scene.campaign)
    check_options(pack, action.options)
    if progress.marking_of(pack, action) and action.need ** len(action.who) > limits.CONTEST_STATES:
        raise Refusal("That contest is too large for exact odds. Give fewer sides, or a smaller need.")
    for who in action.working:
        progress.member_request(scene, action, who)


def claim_name(scene: Scene, name: str) -> str:
    """Free a name for a new action and return it, or refuse if a running action has it.

    An ended action is renamed, so that `Hang on` can be tried twice.
    """
    holder = called(name, scene.actions.values())
    if holder and holder.running:
        raise name_taken(holder.name)
    if holder:
        scene.put_action(
            replace(holder, name=unused(name, {fold(action.name) for action in scene.actions.values()}))
        )
    return name


def _new_id(step: Step, name: str, *, daily: bool) -> str:
    """Return an unused id for an action or a project.

    It has no colon of its own, which marks rolls for no action.
    """
    taken = {*RESERVED_IDS, *map(fold, step.campaign.projects if daily else step.actions)}
    id = unused(name.replace(":", ";"), taken)
    return PROJECT + id if daily else id


def _start(
    kind: ActionKind,
    step: Step,
    who: list[Character],
    trait: str,
    name: str = "",
    otherwise: Command | None = None,
    **settings: Any,
) -> None:
    """Start an action of some kind and tell it. Unless it is given a name, it is named after its trait."""
    if "days" in settings:
        if "turns" in settings:
            raise Refusal("Give turns or days, not both.")
        settings["turns"], settings["daily"] = settings.pop("days"), True
    daily = settings.get("daily", False)
    enlist(step, who, daily=daily)
    # A step that is played again may be from a time when the two could share a name.
    if daily and name and not step.dice.past and (clock := called(name, step.clocks.values())):
        raise Refusal(
            "{name} is a clock already, and a project counts its own progress. "
            "Pick another name, or first type `forget {name:quoted}`.",
            name=clock.name,
        )
    if name:
        claim_name(step, name)
    else:
        word = terms.spoken(trait, step.language)
        name = unused(word[0].upper()[0] + word[1:], {fold(action.name) for action in step.actions.values()})
    if "difficulty" in settings:
        settings["difficulty"] = step.new_value(settings["difficulty"], usual_difficulty(step, kind))
    remark_on_drop(step, who, settings.get("drop", 0))
    id, members = _new_id(step, name, daily=daily), tuple(character.id for character in who)
    action = Action(id=id, name=name, kind=kind, who=members, trait=trait, **settings)
    if kind == "extended" and len(who) > 1:
        action = action.counted_apart()
    check_action(step, action)
    for character in who:
        remark_if_missing(step, character, action.part_of(character.id).trait)
    step.actions[id] = action
    need, deadline, apart = action.need, action.turns or 0, bool(action.racers)
    needed = {"rolls": need} if kind == "extended" else need
    if daily:
        step.tell(BEGUN_BY_DAYS, who=who, action=action, need=needed, days=deadline, apart=apart)
    else:
        step.tell(STARTED, who=who, action=action, need=needed, turns=deadline, apart=apart)
    if otherwise:
        attach(step, action, otherwise)


def _start_with_those_up(kind: ActionKind, step: Step, who: Rollers, **settings: Any) -> None:
    """Run `prolonged` or `extended`, for those who can roll."""
    _start(kind, step, who.ready(step, settings["trait"]), **settings)


def _one_each(values: Sequence[Value], who: list[Character]) -> Sequence[Value]:
    """Return one value for each character, from a list of just one or of one each."""
    if len(values) not in (1, len(who)):
        raise Refusal(
            "Give one value for all, or one each for {who:all}, in that order.",
            who=[character.name for character in who],
        )
    return values if len(values) > 1 else [values[0]] * len(who)


def race(
    step: Step,
    who: Rollers,
    trait: Sequence[str],
    need: int = 0,
    bonus: Sequence[int] = (0,),
    start: Sequence[int] = (0,),
    **settings: Any,
) -> None:
    """Run `race`: start a race in which each racer has their own trait, bonus and head start."""
    need = need or (step.pack.contest.need if step.pack.contest else 1)
    able = who.ready(step, *trait) if len(trait) == 1 else who.ready(step)
    if len(able) < 2:
        raise Refusal("A race needs two or more. Mark them with x, or list them: `race Ana,Beto`.")
    if max(start) >= need:
        raise Refusal("A head start must be less than the {need} needed.", need=need)
    parts = map(MemberPart, _one_each(trait, able), _one_each(bonus, able), _one_each(start, able))
    racers = {character.id: part for character, part in zip(able, parts, strict=True)}
    _start("race", step, able, trait[0], need=need, racers=racers, **settings)


def _finish_members(step: Step, group: Action, named: list[str] | None) -> None:
    """Declare that the named members of a group action, or else all of them, have finished."""
    finishers = [who for who in group.working if named is None or who in named]
    racers = group.racers | {who: replace(group.racers[who], progress=group.need) for who in finishers}
    group = step.put_action(replace(group, racers=racers))
    progress.tell_finished(step, group, finishers)
    if named is None or not group.remaining:
        progress.end(step, group, "succeeded")


def taken_up_again(step: Step, action: Action) -> Action:
    """Return an action as running, setting it going again if it has failed.

    What followed from its failure stands.
    """
    if action.running:
        return action
    if not action.who:
        raise Refusal("Nobody is left in {action}.", action=action.name)
    step.remark(TAKEN_UP(action=action.name))
    return step.put_action(replace(action, status="running"))


def succeed(step: Step, action: Action, winner: list[Character] | None = None) -> None:
    """Run `succeed`: declare that an action succeeds. A race goes to the `winner`, or else to its leader."""
    action = taken_up_again(step, action)
    named = winner if action.is_group or not winner else [only(winner)]
    if outsiders := [character for character in named or () if character.id not in action.racers]:
        raise not_racing(outsiders[0].name, action.name)
    if action.is_group:
        _finish_members(step, action, [character.id for character in winner] if winner else None)
        return
    if action.kind != "race":
        progress.end(step, action, "succeeded")
        return
    lead = max(racer.progress for racer in action.racers.values())
    leaders = [winner[0].id] if winner else [who for who in action.who if action.racers[who].progress == lead]
    if len(leaders) > 1:
        raise Refusal(
            "They are level. Name the winner: {who:any}.", who=[step.cast[id].name for id in leaders]
        )
    progress.end(step, action, "succeeded", leaders[0])


def _as_the_pack_races(verb: Verb, pack: Pack) -> Verb:
    """Return the `race` verb as it suits the pack, with the pack's options.

    A contest has a usual need. A head start takes another Spanish word if one of the options has its own.
    """
    params = list(verb.params)
    if pack.contest:
        params[params.index(NEED)] = replace(NEED, required=False)
        verb = replace(verb, help=N_("A contest: each turn the highest roll marks a victory."))
    if any(pack.term(option).matches(_HEAD_START.term.es) for option in pack.options):
        params[params.index(_HEAD_START)] = replace(_HEAD_START, term=Term("start", "adelanto"))
    return with_options(replace(verb, params=tuple(params)), pack)


UNSETTLED_ACTION = replace(ACTION, kind=RUNNING_OR_FAILED)
NAME = replace(AS, kind=ActionName())
_TRAIT = replace(TRAIT, kind=ActionTrait())
_DEADLINE = replace(TURNS, kind=ActionDeadline(), ask=N_("how many turns"))
_START_KEY = Key("action", "o", N_("action"))
ADJUST_KEY = Key("adjust", "S", N_("adjust or settle an action"))
SPECTACULAR = option(
    Term("spectacular", "espectacular"),
    Choice(Term("halve", "mitad"), Term("finish", "termina")),
    N_("what a spectacular success does"),
    bare=True,
    needs="spectacular",
)
_ENDURE = flag(Term("endure", "resistir"), N_("judge it only when the turns run out"))
_DAILY = replace(
    flag(Term("daily", "diaria", "diario"), N_("a project: it rolls each day, not each turn")),
    exact=True,
    lower_case=True,
)
_BY_DAYS = (_DAILY, DAYS)
_NEW_DIFFICULTY = replace(DIFFICULTY, exact=True)
_HEAD_START = option(Term("start", "ventaja"), HeadStarts(Number(0)), N_("head starts, such as 0,2"))

VERBS = (
    Verb(
        Term("prolonged", "prolongada"),
        N_("Successes add up each turn, alone or together."),
        (ROLLERS, _TRAIT, NEED, _DEADLINE, _ENDURE, DROP, NAME, DIFFICULTY, BONUS, *_BY_DAYS, ON_FAILURE),
        partial(_start_with_those_up, "prolonged"),
        _START_KEY,
        "pp",
        adapt_to_pack=with_options,
    ),
    Verb(
        Term("extended", "extendida"),
        N_("One roll a turn, until enough have succeeded. Several each keep their own count."),
        (ROLLERS, _TRAIT, NEED, _DEADLINE, SPECTACULAR, NAME, _NEW_DIFFICULTY, BONUS, *_BY_DAYS, ON_FAILURE),
        partial(_start_with_those_up, "extended"),
        _START_KEY,
        "ee",
        adapt_to_pack=with_options,
    ),
    Verb(
        Term("race", "carrera", "persecución"),
        N_("An extended action that the first to finish wins."),
        (
            ROLLERS,
            replace(TRAIT, kind=RacersTraits(TRAIT.kind), ask=N_("a trait for all, or one each")),
            NEED,
            _DEADLINE,
            SPECTACULAR,
            NAME,
            _HEAD_START,
            _NEW_DIFFICULTY,
            replace(BONUS, kind=Each(BONUS.kind)),
        ),
        race,
        _START_KEY,
        "rc",
        adapt_to_pack=_as_the_pack_races,
    ),
    Verb(
        Term("stop", "parar", "detener"),
        N_("Give an action up, with no consequence."),
        (ACTION,),
        partial(progress.end, status="stopped"),
        Key("stop", "s", N_("stop an action")),
    ),
    Verb(
        Term("succeed", "lograr"),
        N_("Declare that an action succeeds."),
        (UNSETTLED_ACTION, option(terms.WINNER, Who(), N_("who wins the race"), bare=True)),
        succeed,
        ADJUST_KEY,
        "sl",
    ),
    Verb(
        Term("fail", "fallar"),
        N_("Declare that an action fails."),
        (ACTION,),
        partial(progress.end, status="failed"),
        ADJUST_KEY,
        "ff",
    ),
)
