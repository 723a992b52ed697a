"""The part of timers in the turn, in saving and on screen."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from heapq import merge
from typing import Any

from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import Expectation, Urgency
from rules.engine.handles import KeepingInGroup
from rules.engine.mechanic import Mechanic, Section
from rules.engine.rehearsal import effect
from rules.engine.step import Step, Stretch
from rules.engine.stored import StoredCommand
from rules.language.verb import Context
from rules.language.who import Who, members, name_of
from rules.mechanics.core.damage.attrition import is_up_to_dice
from rules.mechanics.timers import falling, following, waiting
from rules.mechanics.timers.carrying import carrying
from rules.model import limits
from rules.model.events import Tone
from rules.model.invalid import Invalid, Path, check_known, inside
from rules.model.messages import Message, Refusal
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Action, Character, Encounter, Timer
from rules.model.time import in_turns
from rules.model.whereabouts import turns_behind
from rules.packs.shelf import pack_of


class Timers(Mechanic):
    """The mechanic of timers and consequences: it counts them down, and runs those that are due."""

    section = Section.TURN
    verbs = waiting.VERBS

    def count_down(self, step: Step) -> None:
        """Count every timer down by one turn. The campaign's stand still while this scene catches up."""
        length, here = step.pack.turn_seconds, step.encounter
        is_behind = here.split and turns_behind(step.campaign, replace(here, turn=here.turn - 1))
        _count_down(step, Stretch(length, 1), length if is_behind else 0)

    def pass_time(self, step: Step, stretch: Stretch) -> None:
        """Count every timer down by a stretch of time. Days pass for every part of a split party at once."""
        if stretch.is_skipped:
            _count_down_what_was_skipped(step, stretch)
        else:
            _count_down(step, stretch, following.seconds_behind(step) if stretch.turns else 0)

    def falling_due(self, scene: Scene, stretch: Stretch) -> Iterable[int]:
        """Return, in order, the seconds into a stretch at which a timer falls due, repeats included."""
        length, moments = pack_of(scene.campaign).turn_seconds, []
        if stretch.is_skipped:
            timers = [timer for timer in scene.all_timers() if _has_yet_to_count(scene, timer)]
        else:
            timers = following.as_seen_here(scene) if stretch.turns else list(scene.all_timers())
        for timer in timers:
            if timer.seconds or (timer.turns and stretch.turns):
                left, unit = (timer.seconds, 1) if timer.seconds else (timer.turns or 0, length)
                moments.append(range(left * unit, stretch.seconds + 1, timer.every * unit or stretch.seconds))
        return merge(*moments)

    def before_days(self, step: Step) -> None:
        """Stop the timers that repeat more often than daily."""
        waiting.stop_the_frequent(step)

    def put_in_order(self, step: Step) -> None:
        """Give the campaign the timers in seconds of every open scene."""
        following.gather(step)

    def follow_up(self, step: Step) -> bool:
        """Run the oldest that is due, and forget consequences that can no longer follow."""
        if any(_follow_up(step, timer) for timer in step.all_timers()):
            return True
        if not step.timers and step.encounter.gone:  # nothing can name them any more
            step.encounter = replace(step.encounter, gone=())
        return False

    def on_renaming(self, step: Step, before: Character) -> None:
        """Keep a member of a group in the timers that were set for it, though their new name is not its."""
        keeping = KeepingInGroup(before)
        for timer in step.all_timers():
            if timer.scene not in ("", step.encounter.id) or waiting.is_only_a_reminder(
                step.context(), timer
            ):
                continue
            command, do = waiting.command_of(step.context(), timer), timer.do
            if (widened := command.repointed(keeping)) != command:
                do = StoredCommand.of(step, widened, travels=bool(timer.scene)).line
            step.put_timer(replace(timer, do=do, falls=Who().repointed(timer.falls, keeping)))
        if (renamed := step.cast[before.id]).handle:  # for a reminder in a scene where they are not
            handles = step.campaign.handles | {renamed.handle: renamed.name}
            step.campaign = replace(step.campaign, handles=handles)

    def changing_scene(self, step: Step) -> AbstractContextManager[None]:
        """Return the context that carries timers along in a move to another encounter."""
        return carrying(step)

    def check(self, context: Context, earlier: Encounter | None) -> None:
        """Raise `Invalid` if the scene has too many timers, or one that is not valid."""
        scene = context.scene
        if len(scene.timers) > limits.TIMERS:
            problem = Message("there are more than {limit}, which is the limit.", limit=limits.TIMERS)
            raise Invalid(("timers",), problem)
        # A stored command reads as before for as long as the ids that it may name are there.
        is_same = scene.timers and earlier and _ids(earlier) <= _ids(scene.encounter)
        readable = {timer.do for timer in earlier.timers} if earlier and is_same else set()
        for number, timer in enumerate(scene.timers, 1):
            _check_timer(context, timer, readable, ("timers", str(number)))

    def repair(self, context: Context) -> Iterable[Message]:
        """Turn each timer whose command cannot be read into a reminder, and yield a notice of it."""
        scene = context.scene
        for index, timer in enumerate(scene.timers):
            try:
                StoredCommand(timer.do).read(context)
            except Refusal as refusal:
                text = timer.do.strip()[: limits.NOTE_LETTERS] or "?"
                scene.timers[index] = following.as_a_reminder(timer, text)
                yield Message(
                    "In {encounter:title}, timer {number} is now only a reminder of `{text}`. {problem}",
                    encounter=scene.encounter.name,
                    number=timer.number,
                    text=text,
                    problem=refusal.message,
                )

    def expects(self, analysis: SceneAnalysis) -> Iterable[Expectation]:
        """Yield a line for each timer: those due next turn, consequences at a deadline, then the rest."""
        analysis = following.gathered(analysis)
        scene, timers = analysis.scene, following.as_seen_here(analysis.scene)
        at_deadline = (
            {action.id for action in scene.active_actions() if action.turns == 1} if timers else set()
        )
        left = {timer.number: _turns_left(analysis.pack, timer) for timer in timers}
        due = [timer for timer in timers if left[timer.number] == 1]
        consequences = [timer for timer in timers if timer.action in at_deadline]
        if (due or consequences) and any(
            is_up_to_dice(analysis, character) or character.bearing("effect")
            for character in scene.cast.values()
        ):
            # How anyone stands by then is not known, and so neither is what these will do to them.
            yield from (_expectation(analysis, timer, Urgency.DUE, Tone.BAD, []) for timer in due)
            yield from (
                _expectation(analysis, timer, Urgency.DEADLINE, Tone.NOTICE, []) for timer in consequences
            )
        elif due or consequences:
            harmed = analysis.rehearsal()
            analysis.rulebook.play_harm(harmed)
            analysis.rulebook.settle(harmed)
            one_after_another = harmed.rehearsal()
            for timer in due:
                yield _expectation(
                    analysis, timer, Urgency.DUE, Tone.BAD, _rehearsed_effect(one_after_another, timer)
                )
            for timer in consequences:
                yield _expectation(
                    analysis,
                    timer,
                    Urgency.DEADLINE,
                    Tone.NOTICE,
                    _rehearsed_effect(harmed.rehearsal(), timer),
                )
        later = [timer for timer in timers if left[timer.number] != 1 and timer.action not in at_deadline]
        for timer in sorted(later, key=lambda timer: (left[timer.number] is None, left[timer.number])):
            yield _expectation(
                analysis,
                timer,
                Urgency.LATER,
                Tone.ROUTINE,
                [_LOST] if waiting.has_lost_source(scene, timer) else [],
            )

    def report(self, analysis: SceneAnalysis) -> dict[str, Any]:
        """Return the JSON key that lists the scene's timers and the campaign's."""
        analysis = following.gathered(analysis)
        return {"timers": [_report(analysis, timer) for timer in following.as_seen_here(analysis.scene)]}


def _count_down(step: Step, stretch: Stretch, counted_already: int) -> None:
    """Count every timer down by a stretch, less the seconds of it that the campaign has counted already."""
    step.timers = [_counted_down(timer, stretch) for timer in step.timers]
    if step.campaign.timers and stretch.seconds > counted_already:
        new = Stretch(stretch.seconds - counted_already, 0)
        timers = tuple(_counted_down(timer, new) for timer in step.campaign.timers)
        step.campaign = replace(step.campaign, timers=timers)


def _has_yet_to_count(scene: Scene, timer: Timer) -> bool:
    """Return whether a timer has yet to count the time that `days` has let pass in another scene."""
    return not timer.scene or (timer.scene == scene.encounter.id and timer.uncounted > 0)


def _count_down_what_was_skipped(step: Step, stretch: Stretch) -> None:
    """Count a stretch that has passed elsewhere off this scene's timers, and off those set here since."""
    for timer in step.all_timers():
        if _has_yet_to_count(step, timer):
            uncounted = max(0, timer.uncounted - stretch.seconds)
            step.put_timer(replace(_counted_down(timer, stretch), uncounted=uncounted))


def _follow_up(step: Step, timer: Timer) -> bool:
    """Run a timer if it is due, or forget it if it never can be. Return whether either was done."""
    if action := step.actions.get(timer.action):
        return _follow_an_action(step, timer, action)
    if timer.falls and not members(step, timer.falls):
        step.drop_timer(timer)
        step.tell(waiting.OUTLIVED, command=waiting.wording(step.context(), timer))
        return True
    clock = step.clocks.get(timer.clock)
    if timer.clock and not clock:
        step.drop_timer(timer)
        return True
    is_full = clock and clock.filled == clock.size
    if not (_is_due(timer) or is_full or (timer.falls and falling.have_fallen(step, timer))):
        return False
    if timer.every:
        step.put_timer(_wound_again(timer))
    else:
        step.drop_timer(timer)
    waiting.fire(step, timer, None)
    return True


def _follow_an_action(step: Step, timer: Timer, action: Action) -> bool:
    """Run a consequence for one whose action has ended so, or forget it. Return whether either was done."""
    if action.is_group:
        for member in _members_with_outcome(action, timer):
            if member not in timer.done:
                step.put_timer(replace(timer, done=(*timer.done, member)))
                waiting.fire(step, timer, replace(action, winner=member))
                return True
    if action.running:
        return False
    step.drop_timer(timer)
    if not action.is_group and action.status == timer.outcome and timer.winner in ("", action.winner):
        waiting.fire(step, timer, action)
    return True


def _counted_down(timer: Timer, stretch: Stretch) -> Timer:
    """Return a timer with a stretch of time counted off it."""
    if timer.seconds:
        return replace(timer, seconds=max(0, timer.seconds - stretch.seconds))
    return replace(timer, turns=max(0, timer.turns - stretch.turns)) if timer.turns else timer


def _is_due(timer: Timer) -> bool:
    """Return whether a timer's turns or seconds have run out."""
    return 0 in (timer.turns, timer.seconds)


def _wound_again(timer: Timer) -> Timer:
    """Return a repeating timer with its whole interval to go again."""
    return replace(timer, seconds=timer.every) if timer.seconds == 0 else replace(timer, turns=timer.every)


def _turns_left(pack: Pack, timer: Timer) -> int | None:
    """Return in how many turns a timer falls due, or None if it waits for an action, a clock or a fall."""
    return in_turns(timer.seconds, pack.turn_seconds) if timer.seconds else timer.turns


def _members_with_outcome(group: Action, timer: Timer) -> tuple[str, ...]:
    """Return the members for whom a group's action has ended as the timer says."""
    if timer.outcome == "succeeded":
        return group.finished
    return group.working if group.status == timer.outcome else ()


_LOST = Message("It will be skipped: whom it adds was forgotten.")


def _rehearsed_effect(trial: Step, timer: Timer) -> list[Message]:
    """Return what a timer would do to anyone, by playing it in a rehearsal that has reached the timers."""
    if waiting.has_lost_source(trial, timer):
        return [_LOST]
    if waiting.is_only_a_reminder(trial.context(), timer):
        return []
    trial.is_timer_running = True
    told = effect(trial, waiting.command_of(trial.context(), timer))
    trial.rulebook.settle(trial)
    return told


def _expectation(
    analysis: SceneAnalysis, timer: Timer, urgency: Urgency, tone: Tone, told: list[Message]
) -> Expectation:
    """Return a timer's line in Next turn, with the effects that are `told` of it."""
    described = waiting.describe(analysis, timer)
    return Expectation(
        urgency,
        tone,
        Message("#{number} {timer}{told:effects}", number=timer.number, timer=described, told=told),
    )


def _ids(encounter: Encounter) -> set[str]:
    """Return every id of an encounter that a stored command may name."""
    return {*encounter.characters, *encounter.places, *encounter.actions, *encounter.clocks, *encounter.gone}


def _check_timer(context: Context, timer: Timer, readable: set[str], path: Path) -> None:
    """Raise `Invalid` unless a timer waits for one thing that exists, and its command can be read.

    Commands in `readable` are not read again.
    """
    scene = context.scene
    causes = [
        cause for cause in (timer.turns, timer.seconds, timer.action, timer.clock, timer.falls) if cause
    ]
    if len(causes) != 1 or bool(timer.action) != bool(timer.outcome):
        problem = Message(
            "give either `turns`, `seconds`, an `action` and its `outcome`, a `clock`, or who `falls`."
        )
        raise Invalid(path, problem)
    if timer.every > (limits.SECONDS if timer.seconds else limits.COUNT if timer.turns else 0):
        raise Invalid(path, Message('"every" goes with "seconds", or with 999 "turns" at most.'))
    check_known(timer.action, scene.actions, (*path, "action"))
    check_known(timer.clock, scene.clocks, (*path, "clock"))
    if timer.winner not in scene.encounter.gone:
        check_known(timer.winner, scene.cast, (*path, "winner"))
    if timer.do not in readable:
        with inside(path):
            StoredCommand(timer.do).read(context)


def _report(analysis: SceneAnalysis, timer: Timer) -> dict[str, Any]:
    """Return what scripts are told of a timer."""
    scene, length = analysis.scene, analysis.pack.turn_seconds
    return {
        "number": timer.number,
        "turns": _turns_left(analysis.pack, timer),
        "every": (in_turns(timer.every, length) if timer.seconds else timer.every) or None,
        "action": scene.actions[timer.action].name if timer.action else None,
        "outcome": timer.outcome,
        "clock": scene.clocks[timer.clock].name if timer.clock else None,
        "falls": falling.names(scene, timer) or None,
        "winner": name_of(scene, timer.winner) or None,
        "command": waiting.wording(analysis.context(), timer)["en"],
    }
