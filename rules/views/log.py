"""The log as the GM reads it."""

import math
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Protocol

from msgspec import Struct

from rules.engine.step import THROWN
from rules.mechanics.downtime.days import SESSION
from rules.mechanics.encounters.mechanic import EARNED, ENDED, ENTERED
from rules.model.events import EVENT_KINDS, Event, EventKind, Remark, Tone
from rules.model.messages import N_, Message

__all__ = ["ENDED", "ENTERED", "SESSION"]  # what divides a log into chapters

RESTORED = EventKind(
    "restored", N_("Play went back to an earlier save."), Tone.NOTICE, public=True, also=("step",)
)
CORRECTED = EventKind("corrected", N_("The GM has corrected an earlier step."), Tone.NOTICE, public=True)
CORRECTED_UNSEEN = EventKind("corrected-unseen", CORRECTED.template, Tone.NOTICE)
NOW_DIFFERENT = EventKind("now-different", N_("Now {changes:clauses}."), Tone.NOTICE)
NO_LONGER_DONE = EventKind(
    "no-longer-done", N_("Left out, as it can no longer be done: `{line}`."), Tone.NOTICE
)
NOTES_READ = EventKind("notes-read", N_("Notes were read from {file}."))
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
"""
SETTING_UP = frozenset(_SETTING_UP.split())
# What a GM has to read to its end.
_PROSE = "ability-text roll-means condition-carries said logged reminded timer-fired now-different"
PROSE = frozenset(_PROSE.split())


class SavedStep(Protocol):
    """A step as a history keeps it."""

    @property
    def step(self) -> int: ...
    @property
    def encounter(self) -> str: ...
    @property
    def title(self) -> str: ...
    @property
    def turn(self) -> int: ...
    @property
    def events(self) -> list[Event]: ...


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
        return self.event.is_seen_play and not self.is_preparation

    @property
    def tone(self) -> Tone:
        return max(self.event.kind.tone, Tone.ROUTINE)

    @property
    def message(self) -> Message:
        return (
            Message(self.event.kind.without_numbers, **self.event.values)
            if self.hides_numbers
            else self.event.message
        )

    @property
    def outcome(self) -> Message:
        """Without the faces of its dice."""
        return self.message if self.hides_numbers else self.event.outcome


def told(step: SavedStep) -> list[Event]:
    """A later release may have stored kinds of event that this one has no words for."""
    return [each for each in step.events if each.code in EVENT_KINDS]


def is_preparation(step: SavedStep) -> bool:
    return bool(step.events) and step.events[0].code == PREPARATION.code


def gms_log(story: Iterable[LogLine]) -> Iterator[LogLine]:
    return (each for each in story if each.event.kind.tone)


def story(steps: Iterable[SavedStep]) -> Iterator[LogLine]:
    """From steps in force, the latest first. Play that a restored backup left behind is no part of it."""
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
    """Of one step, what the board's log tells. Dice that only set something up are left out with it."""
    logged = [each for each in events if each.kind.tone]
    kept = [each for each in logged if each.code not in SETTING_UP]
    return [] if kept != logged and all(each.code == THROWN.code for each in kept) else kept


def results_of_scene(log: Iterable[LogLine], encounter: str) -> Iterator[LogLine]:
    played = (each for each in log if each.encounter == encounter and not each.is_preparation)
    for _step, group in groupby(played, lambda line: line.step):
        lines = list(group)
        if results_in([each.event for each in lines]):
            yield from (each for each in lines if each.event.code not in SETTING_UP)
