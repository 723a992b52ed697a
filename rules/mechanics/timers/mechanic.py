"""The part of timers in the turn, in saving and on screen."""

from collections.abc import Iterable
from typing import Any

from rules.engine.facts import Omen, Urgency
from rules.engine.mechanic import Mechanic, Section
from rules.engine.outlook import Outlook
from rules.engine.rehearsal import effect
from rules.engine.step import Step
from rules.language import parser
from rules.language.verb import Context
from rules.language.who import name_of
from rules.language.words import in_quotes
from rules.mechanics.actions import progress
from rules.mechanics.attrition import is_up_to_dice
from rules.mechanics.timers import waiting
from rules.model import limits
from rules.model.events import Tone
from rules.model.invalid import Invalid, Path, check_known, inside
from rules.model.messages import Message, Refusal
from rules.model.records import replace
from rules.model.state import Action, Encounter, Timer


def check_stored_command(context: Context, line: str) -> None:
    parser.check_deferrable(parser.parse(line, context).verb)


class Timers(Mechanic):
    section = Section.TURN
    verbs = waiting.VERBS

    def count_down(self, step: Step) -> None:
        step.timers = [replace(each, turns=each.turns - 1) if each.turns else each for each in step.timers]

    def follow_up(self, step: Step) -> bool:
        """Run the oldest that is due, and forget consequences that can no longer follow."""
        for index, timer in enumerate(step.timers):
            action, clock = step.actions.get(timer.action), step.clocks.get(timer.clock)
            if timer.clock and not clock:
                del step.timers[index]
                return True
            if action and action.is_group:
                if who := next((each for each in _come_to(action, timer) if each not in timer.done), ""):
                    step.timers[index] = replace(timer, done=(*timer.done, who))
                    waiting.fire(step, timer, replace(action, winner=who))
                    return True
                if not action.running:
                    del step.timers[index]
                    return True
            elif (
                timer.turns == 0 or (clock and clock.filled == clock.size) or (action and not action.running)
            ):
                del step.timers[index]
                if not action or (action.status == timer.outcome and timer.winner in ("", action.winner)):
                    waiting.fire(step, timer, action)
                return True
        if not step.timers and step.encounter.gone:  # nothing can name them any more
            step.encounter = replace(step.encounter, gone=())
        return False

    def check(self, context: Context, earlier: Encounter | None) -> None:
        scene = context.scene
        if len(scene.timers) > limits.TIMERS:
            problem = Message("there are more than {limit}, which is the limit.", limit=limits.TIMERS)
            raise Invalid(("timers",), problem)
        # A stored command reads as before for as long as the ids that it may name are there.
        is_same = scene.timers and earlier and _ids(earlier) <= _ids(scene.encounter)
        readable = {each.do for each in earlier.timers} if earlier and is_same else set()
        for number, timer in enumerate(scene.timers, 1):
            _check_timer(context, timer, readable, ("timers", str(number)))

    def mend(self, context: Context) -> Iterable[Message]:
        scene = context.scene
        for at, timer in enumerate(scene.timers):
            try:
                check_stored_command(context, timer.do)
            except Refusal as refusal:
                text = timer.do.strip()[: limits.NOTE_LETTERS] or "?"
                scene.timers[at] = replace(timer, do=f"remind {in_quotes(text)}", template="", member="")
                yield Message(
                    "In {encounter:title}, timer {number} is now only a reminder of `{text}`. {problem}",
                    encounter=scene.encounter.name,
                    number=timer.number,
                    text=text,
                    problem=refusal.message,
                )

    def expects(self, outlook: Outlook) -> Iterable[Omen]:
        scene = outlook.scene
        at_deadline = (
            {each.id for each in progress.active(scene) if each.turns == 1} if scene.timers else set()
        )
        due = [each for each in scene.timers if each.turns == 1]
        consequences = [each for each in scene.timers if each.action in at_deadline]
        if (due or consequences) and any(
            is_up_to_dice(outlook, each) or each.effects for each in scene.cast.values()
        ):
            # How anyone stands by then is not known, and so neither is what these will do to them.
            yield from (_omen(outlook, each, Urgency.DUE, Tone.BAD, []) for each in due)
            yield from (_omen(outlook, each, Urgency.DEADLINE, Tone.NOTICE, []) for each in consequences)
        elif due or consequences:
            harmed = outlook.rehearsal()
            outlook.rulebook.play_harm(harmed)
            outlook.rulebook.settle(harmed)
            one_after_another = harmed.rehearsal()
            for timer in due:
                yield _omen(outlook, timer, Urgency.DUE, Tone.BAD, _played(one_after_another, timer))
            for timer in consequences:
                yield _omen(outlook, timer, Urgency.DEADLINE, Tone.NOTICE, _played(harmed.rehearsal(), timer))
        later = [each for each in scene.timers if each.turns != 1 and each.action not in at_deadline]
        for timer in sorted(later, key=lambda each: (each.turns is None, each.turns)):
            yield _omen(
                outlook, timer, Urgency.LATER, Tone.ROUTINE, [_LOST] * waiting.has_lost_source(scene, timer)
            )

    def report(self, outlook: Outlook) -> dict[str, Any]:
        return {"timers": [_report(outlook, each) for each in outlook.scene.timers]}


def _come_to(group: Action, timer: Timer) -> tuple[str, ...]:
    """The members for whom it has ended as the timer says."""
    if timer.outcome == "succeeded":
        return group.finished
    return group.working if group.status == timer.outcome else ()


_LOST = Message("It will be skipped: whom it adds was forgotten.")


def _played(trial: Step, timer: Timer) -> list[Message]:
    """What it does to anyone, played in a rehearsal that has come as far as the timers."""
    if waiting.has_lost_source(trial, timer):
        return [_LOST]
    told = effect(trial, waiting.command_of(trial.context(by_id=True), timer))
    trial.rulebook.settle(trial)
    return told


def _omen(outlook: Outlook, timer: Timer, urgency: Urgency, tone: Tone, told: list[Message]) -> Omen:
    described = waiting.describe(outlook, timer)
    return Omen(
        urgency,
        tone,
        Message("#{number} {timer}{told:effects}", number=timer.number, timer=described, told=told),
    )


def _ids(encounter: Encounter) -> set[str]:
    return {*encounter.characters, *encounter.places, *encounter.actions, *encounter.clocks, *encounter.gone}


def _check_timer(context: Context, timer: Timer, readable: set[str], path: Path) -> None:
    scene = context.scene
    if [bool(timer.turns), bool(timer.action), bool(timer.clock)].count(True) != 1 or bool(
        timer.action
    ) != bool(timer.outcome):
        raise Invalid(path, Message("give either `turns`, or an `action` and its `outcome`, or a `clock`."))
    check_known(timer.action, scene.actions, (*path, "action"))
    check_known(timer.clock, scene.clocks, (*path, "clock"))
    if timer.winner not in scene.encounter.gone:
        check_known(timer.winner, scene.cast, (*path, "winner"))
    if timer.do not in readable:
        with inside(path):
            check_stored_command(context, timer.do)


def _report(outlook: Outlook, timer: Timer) -> dict[str, Any]:
    scene = outlook.scene
    return {
        "number": timer.number,
        "turns": timer.turns,
        "action": scene.actions[timer.action].name if timer.action else None,
        "outcome": timer.outcome,
        "clock": scene.clocks[timer.clock].name if timer.clock else None,
        "winner": name_of(scene, timer.winner) or None,
        "command": waiting.wording(outlook.context(by_id=True), timer)["en"],
    }
