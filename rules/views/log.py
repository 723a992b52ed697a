"""The log as the GM reads it."""

import math
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Protocol

from msgspec import Struct

from rules.engine.step import THROWN
from rules.mechanics.downtime.days import SESSION
from rules.mechanics.encounters.experience import EARNED
from rules.mechanics.encounters.mechanic import ENDED, ENTERED
from rules.model.events import EVENT_KINDS, Event, EventKind, Remark, Tone
from rules.model.messages import N_, Message
from rules.model.records import replace

__all__ = ["ENDED", "ENTERED", "SESSION"]  # what divides a log into chapters

RESTORED = EventKind(
    "restored", N_("Play went back to an earlier save."), Tone.NOTICE, public=True, also=("step",)
)
CORRECTED = EventKind("corrected", N_("The GM has corrected an earlier step."), Tone.NOTICE, public=True)
CORRECTED_UNSEEN = EventKind("corrected-unseen", CORRECTED.template, Tone.NOTICE)
ROLL_CORRECTED = EventKind(
    "roll-corrected", N_("Roll {number} ({what:facts}) goes from {before} to {after}."), Tone.NOTICE
)
NOW_DIFFERENT = EventKind("now-different", N_("Now {changes:clauses}."), Tone.NOTICE)
NO_LONGER_DONE = EventKind(
    "no-longer-done", N_("Left out, as it can no longer be done: {line:described}."), Tone.NOTICE
)
NOTES_READ = EventKind("notes-read", N_("Notes were read from {file}."))
NOTES_REMEMBERED = EventKind("notes-remembered", N_("The notes at {file} are remembered."))
NOTES_FORGOTTEN = EventKind("notes-forgotten", N_("The notes at {file} are forgotten. No file is touched."))
SPELLS_IMPORTED = EventKind("spells-imported", N_("Spells imported: {count}."))
# It comes first in a step that leaves the scene a secret.
PREPARATION = Remark("preparation", "", Tone.QUIET)

N_("no rolls for actions")  # histories of format 1 hold these words, and they still need translating
# By their codes, which never change. These are said once under the board, and kept in the whole log.
_SETTING_UP = """
added changed kept forgotten present character-renamed renamed noted notes-erased ruled system
armed disarmed template-armed template-disarmed template-saved ability-given ability-dropped
track-made track-unmade clock clock-shown place-named hazard-saved initiative initiative-shared own-dice
timer-set timer-set-for-a-time timer-repeats timer-cancelled consequence-set clock-consequence-set prize-set
templates-imported spells-imported notes-read edited encounter encounter-ended earned sheet-changed
notes-remembered notes-forgotten
"""
SETTING_UP = frozenset(_SETTING_UP.split())
# What tells of the campaign's files and of corrections, and is no part of a recap.
_HOUSEKEEPING = """
notes-read notes-remembered notes-forgotten templates-imported spells-imported edited
roll-corrected now-different no-longer-done left-undone
"""
HOUSEKEEPING = frozenset(_HOUSEKEEPING.split())
# What a GM has to read to its end.
_PROSE = "ability-text roll-means condition-carries said logged reminded timer-fired now-different"
PROSE = frozenset(_PROSE.split())


class SavedStep(Protocol):
    """A step as a history keeps it."""

    @property
    def step(self) -> int:
        """The step's number in the history."""

    @property
    def encounter(self) -> str:
        """The id of the encounter in which the step was played."""

    @property
    def title(self) -> str:
        """The name that the encounter had when the step was saved."""

    @property
    def turn(self) -> int:
        """The number of the encounter's turn that is saved with the step."""

    @property
    def events(self) -> list[Event]:
        """What happened in the step, in order."""


class LogLine(Struct, frozen=True):
    """An event, with where and when it happened. `step` only tells one step's lines from the next's."""

    event: Event
    step: int
    encounter: str
    title: str
    turn: int
    hides_numbers: bool = False  # as players are told of an NPC
    is_preparation: bool = False

    @property
    def is_play(self) -> bool:
        """Whether it shows the players that its encounter is being played, and not prepared."""
        return self.event.is_seen_play and not self.is_preparation

    @property
    def tone(self) -> Tone:
        """The tone in which it is drawn, which is never quieter than routine."""
        return max(self.event.kind.tone, Tone.ROUTINE)

    @property
    def message(self) -> Message:
        """The event in words, without its numbers if those are hidden."""
        if self.hides_numbers:
            return Message(self.event.kind.without_numbers, **self.event.values)
        return self.event.message

    @property
    def outcome(self) -> Message:
        """The event in words, without the faces of its dice."""
        return self.message if self.hides_numbers else self.event.outcome


def told(step: SavedStep) -> list[Event]:
    """Return the events of a step that can be put into words. A later release may have stored others."""
    return [event for event in step.events if event.code in EVENT_KINDS]


def is_preparation(step: SavedStep) -> bool:
    """Return whether a step was made while its scene was still a secret from the players."""
    return bool(step.events) and step.events[0].code == PREPARATION.code


def gms_log(story: Iterable[LogLine]) -> Iterator[LogLine]:
    """Yield the lines that the GM's log shows, latest first, which are all but the quiet ones.

    How far past zero a blow went is left out if it killed.
    """
    dead = set()
    for line in story:
        event = line.event
        if event.code == "died":
            dead.add((line.step, event.values["who"]))
        if event.code == "hurt" and (line.step, event.values["who"]) in dead:
            yield replace(line, event=replace(event, values=event.values | {"past": 0}))
        elif event.kind.tone:
            yield line


def is_housekeeping(event: Event) -> bool:
    """Return whether an event is only a hint to the GM, or tells of files or of what a fix has changed."""
    return isinstance(event.kind, Remark) or event.code in HOUSEKEEPING


def story(steps: Iterable[SavedStep]) -> Iterator[LogLine]:
    """Yield a line for each event of the steps in force, the latest first.

    Play that a restored backup left behind is no part of it.
    """
    named_since: dict[str, str] = {}
    last_kept = math.inf
    for number, step in enumerate(steps):
        if step.step > last_kept:
            continue
        encounter = named_since.get(step.encounter, step.encounter)
        is_secret = is_preparation(step)
        for event in reversed(told(step)):
            # An ending belongs to the encounter that ended, though its step finishes in the next.
            where = event.values["id"] if event.code in (ENDED.code, EARNED.code) else encounter
            yield LogLine(event, -number, where, step.title, step.turn, is_preparation=is_secret)
            if event.code == ENTERED.code and event.values.get("was"):
                named_since[event.values["was"]] = encounter
            elif event.code == RESTORED.code:
                last_kept = event.values["step"]


def results_in(events: list[Event]) -> list[Event]:
    """Return those of one step's events that the board's log tells, which leaves out setting up.

    Dice that only set something up are left out with it.
    """
    logged = [event for event in events if event.kind.tone]
    kept = [event for event in logged if event.code not in SETTING_UP]
    return [] if kept != logged and all(event.code == THROWN.code for event in kept) else kept


def results_of_scene(log: Iterable[LogLine], encounter: str) -> Iterator[LogLine]:
    """Yield the lines of one encounter that the board's log tells, without preparation or setting up."""
    played = (line for line in log if line.encounter == encounter and not line.is_preparation)
    for _step, group in groupby(played, lambda line: line.step):
        lines = list(group)
        if results_in([line.event for line in lines]):
            yield from (line for line in lines if line.event.code not in SETTING_UP)
