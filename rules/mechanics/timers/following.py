"""Timers in minutes, hours or days, which belong to the campaign and so follow the party."""

from rules.engine.analysis import SceneAnalysis
from rules.engine.step import Step
from rules.engine.stored import StoredCommand
from rules.language.words import in_quotes
from rules.model import limits
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Timer
from rules.model.whereabouts import turns_behind
from rules.packs.shelf import pack_of


def gather(step: Step) -> None:
    """Move the open scenes' timers in seconds to the campaign, under numbers that no scene uses.

    Such a timer has just been set, or its scene has just opened, or a file left it there.
    """
    here = step.encounter.id
    for id in _scenes_to_gather_from(step):
        step.open(replace(step.snapshot(), current=id))
        leaving = [_for_the_campaign(step, timer) for timer in step.timers if timer.seconds]
        step.timers = [timer for timer in step.timers if not timer.seconds]
        step.campaign = replace(step.campaign, timers=(*step.campaign.timers, *leaving))
        step.open(replace(step.snapshot(), current=here))
    if step.campaign.timers:
        _renumber_clashes(step)


def _scenes_to_gather_from(scene: Scene) -> list[str]:
    """Return the ids of the encounters that hold a timer in seconds, and are not being prepared."""
    here = replace(scene.encounter, timers=tuple(scene.timers))
    return [
        id
        for id, encounter in (scene.campaign.encounters | {here.id: here}).items()
        if not encounter.preparing and any(timer.seconds for timer in encounter.timers)
    ]


def _for_the_campaign(step: Step, timer: Timer) -> Timer:
    """Return a timer of this scene with a command that holds in any."""
    command = StoredCommand(timer.do).bound(step.context())
    return replace(timer, scene=step.encounter.id, do=StoredCommand.packed(step, command).line)


def as_a_reminder(timer: Timer, text: str) -> Timer:
    """Return a timer that only reminds the GM of a text, when this one would have run."""
    return replace(timer, do=f"remind {in_quotes(text[: limits.NOTE_LETTERS])}", template="", member="")


def _renumber_clashes(step: Step) -> None:
    """Give a new number to each of the campaign's timers whose own is that of another."""
    taken, timers = {timer.number for timer in step.timers_of_every_scene()}, list(step.campaign.timers)
    for place, timer in enumerate(timers):
        if timer.number in taken:
            number = step.next_timer_number(in_every_scene=True)
            timers[place] = replace(timer, number=number, first_number=timer.first_number or timer.number)
            step.campaign = replace(step.campaign, timers=tuple(timers))
        taken.add(timers[place].number)


def gathered(analysis: SceneAnalysis) -> SceneAnalysis:
    """Return the analysis of a scene as `gather` will leave it, for a file that no step has touched yet."""
    if not _scenes_to_gather_from(analysis.scene):
        return analysis
    trial = analysis.rehearsal()
    gather(trial)
    return SceneAnalysis(Scene(trial.snapshot()), analysis.rulebook)


def seconds_behind(scene: Scene) -> int:
    """Return the time that this scene can play before any is new to the campaign, if the party is split."""
    if not (scene.encounter.split and scene.campaign.timers):
        return 0
    return turns_behind(scene.snapshot(), scene.encounter) * pack_of(scene.campaign).turn_seconds


def as_seen_here(scene: Scene) -> list[Timer]:
    """Return all the timers, with the campaign's counting the time that must be played in this scene."""
    behind = seconds_behind(scene)
    return [
        replace(timer, seconds=timer.seconds + behind) if behind and timer.scene and timer.seconds else timer
        for timer in scene.all_timers()
    ]
