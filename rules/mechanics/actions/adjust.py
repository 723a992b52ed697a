"""The verbs that adjust, pause and resume an ongoing action."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from rules.engine.step import Step
from rules.language.kinds import Either
from rules.language.numbers import Changeable, Number, Shift
from rules.language.params import (
    ACTION,
    BONUS,
    DAYS,
    DIFFICULTY,
    DROP,
    NEED,
    TRAIT,
    TURNS,
    changeable,
    option,
    with_options,
)
from rules.language.phrases import GOOD_ROLLS, SUCCESSES
from rules.language.verb import Verb
from rules.language.who import Who
from rules.mechanics.actions import progress
from rules.mechanics.actions.action_words import ActionDeadline, AdjustedAction
from rules.mechanics.actions.starting import (
    ADJUST_KEY,
    NAME,
    SPECTACULAR,
    check_action,
    claim_name,
    enlist,
    taken_up_again,
)
from rules.mechanics.core.rolling import remark_on_drop
from rules.model.events import EventKind
from rules.model.messages import N_, Refusal, not_racing
from rules.model.records import replace
from rules.model.state import Action, Character, MemberPart
from rules.model.terms import NONE, Term
from rules.packs.requests import usual_difficulty

ADJUSTED = EventKind(
    "adjusted", N_("{action} ({who:names}) is adjusted: {progress} of {need}{turns:within}.")
)
PROJECT_ADJUSTED = EventKind(
    "project-adjusted", N_("{action} is adjusted: {progress} of {need}{days:in_days}.")
)
PAUSED = EventKind("paused", N_("{action} is paused."), public=True)
RESUMED = EventKind("resumed", N_("{action} goes on."), public=True)

ADJUST = Term("adjust", "ajustar")
_OWN_TO_A_RACER = ("trait", "bonus", "progress")


def _new_values(step: Step, record: Action | MemberPart, changes: dict[str, Any]) -> dict[str, Any]:
    """Return the typed changes to an action or a member's part, with each `+=` or `-=` worked out."""
    if isinstance(changes.get("turns"), Shift) and isinstance(record, Action) and record.turns is None:
        raise Refusal("{action} has no deadline to change. Give `turns=N`.", action=record.name)
    if isinstance(record, Action) and record.difficulty is None:
        record = replace(record, difficulty=usual_difficulty(step, record.kind))
    return {key: step.new_value(value, getattr(record, key)) for key, value in changes.items()}


def adjust(
    step: Step,
    action: Action,
    join: Iterable[Character] = (),
    leave: Iterable[Character] = (),
    racer: Iterable[Character] = (),
    **changes: Any,
) -> None:
    """Run `adjust`: change an action's numbers or members, and end it if that completes it.

    A failed action is taken up again. In a race or a group, a trait, bonus or progress goes to `racer`, or
    else to those who join, or else to all.
    """
    if not action.running:
        if action.turns == 0 and not changes.keys() & {"turns", "days"}:
            raise Refusal("{action} has run out of time. Give it more with `turns=N`.", action=action.name)
        enlist(step, [step.cast[id] for id in action.who], daily=action.daily)
        action = taken_up_again(step, action)
    joining = [character for character in join if character.id not in action.who]
    enlist(step, joining, daily=action.daily)
    if joining and action.kind == "extended":
        action = action.counted_apart()
    if "days" in changes:
        if not action.daily:
            raise Refusal("{action} goes by turns. Give `turns=N`.", action=action.name)
        changes["turns"] = changes.pop("days")
    changes["who"] = (*action.who, *(character.id for character in joining))
    if "options" in changes:
        changes["options"] = action.options | changes["options"]
    if changes.get("turns") is NONE:
        changes |= {"turns": None, "endure": False}
    if changes.get("name", action.name) != action.name:
        step.put_action(replace(action, name=""))
        claim_name(step, changes["name"])
    if outsiders := [
        character for character in racer if character.id not in changes["who"] or not action.racers
    ]:
        raise not_racing(outsiders[0].name, action.name)
    if action.racers or action.is_group:
        own = {key: changes.pop(key) for key in _OWN_TO_A_RACER if key in changes}
        racers = action.racers | {character.id: MemberPart(action.trait) for character in joining}
        meant = [character.id for character in racer or joining] or action.who
        changes["racers"] = racers | {
            who: replace(racers[who], **_new_values(step, racers[who], own)) for who in meant
        }
    step.put_action(replace(action, **_new_values(step, action, changes)))
    progress.withdraw(step, step.actions[action.id], {character.id for character in leave})
    changed = step.actions[action.id]
    if changed.running and changed != action:
        check_action(step, changed)
        if "drop" in changes:
            remark_on_drop(step, [step.cast[id] for id in changed.who], changed.drop)
        _tell_adjusted(step, changed)
        progress.tell_finished(
            step, changed, [id for id in action.working if id in changed.who and id not in changed.working]
        )
        if not changed.endure:
            progress.judge(step, changed)


def _tell_adjusted(step: Step, action: Action) -> None:
    """Tell an adjusted action's progress, need and deadline."""
    who = [step.cast[id] for id in action.who]
    done, deadline = action.need - action.remaining, action.turns or 0
    if action.daily:
        step.tell(PROJECT_ADJUSTED, action=action, progress=done, need=action.need, days=deadline)
    else:
        step.tell(ADJUSTED, action=action, who=who, progress=done, need=action.need, turns=deadline)


def _set_paused(step: Step, action: Action, paused: bool) -> None:
    """Run `pause` or `resume`: set whether an action is paused, and tell it if that is a change."""
    if action.paused != paused:
        step.tell(
            PAUSED if paused else RESUMED, action=step.put_action(replace(action, paused=paused, divided=()))
        )


VERBS = (
    Verb(
        ADJUST,
        N_("Change a running action's numbers or members."),
        (
            replace(ACTION, kind=AdjustedAction()),
            changeable(replace(NEED, required=False, bare=False)),
            replace(
                option(Term("progress", "progreso"), Changeable(Number(0)), N_("successes so far")),
                signed=True,
                unit=Term(*SUCCESSES.spellings, *GOOD_ROLLS.spellings),
            ),
            option(TURNS.term, Either(Changeable(ActionDeadline()), NONE), N_("turns left")),
            DIFFICULTY,
            option(Term("join", "unir"), Who(), N_("who joins")),
            option(Term("leave", "sacar"), Who(), N_("who leaves")),
            option(Term("racer", "corredor"), Who(), N_("whose trait, bonus or progress")),
            option(TRAIT.term, TRAIT.kind, TRAIT.ask),
            changeable(BONUS),
            changeable(DROP),
            replace(SPECTACULAR, bare=False),
            replace(NAME, bare=False),
            replace(DAYS, kind=Either(Changeable(Number()), NONE)),
        ),
        adjust,
        ADJUST_KEY,
        "aa",
        adapt_to_pack=with_options,
    ),
    Verb(
        Term("pause", "pausar"),
        N_("Suspend an action and its deadline."),
        (ACTION,),
        partial(_set_paused, paused=True),
        ADJUST_KEY,
        "pp",
    ),
    Verb(
        Term("resume", "reanudar"),
        N_("Go on with a paused action."),
        (ACTION,),
        partial(_set_paused, paused=False),
        ADJUST_KEY,
        "rr",
    ),
)
