"""Statuses as files and histories spell them. These keys are a promise, and nothing else knows them."""

from typing import Protocol

from rules.model.fields import Bonus, Count, Points, Record, Seconds, Signed, Turns
from rules.model.invalid import Path, check_known
from rules.model.status import Duration, Save, SavedTakes, Source, Status, UntilTurn, flight


class SavedHarm(Record, frozen=True):
    """A hazard, as it is saved under `hazards`."""

    damage: Points | str
    turns: Turns | None = None
    save: Save | None = None
    seconds: Seconds | None = None
    saved: SavedTakes | None = None
    by: Source | None = None
    counts_as: str = ""
    spell: str = ""


class SavedDetails(Record, frozen=True):
    """What a condition has besides its turns, as it is saved under `riders`."""

    bonus: Bonus | None = None
    idle: bool | None = None
    save: Save | None = None
    days: Turns | None = None
    seconds: Seconds | None = None
    level: Count = 0
    once: bool = False
    by: Source | None = None
    changes: dict[str, Signed] = {}
    counts_as: str = ""
    dice: str = ""
    spell: str = ""
    slot: Count = 0
    time_of_day: Seconds | None = None
    ahead: bool = False


class SavedStatuses(Record, frozen=True):
    """A bearer's statuses, under the keys that stand in its own table. A place has only `hazards`."""

    conditions: dict[str, Count] = {}  # turns left; 0 for no limit
    riders: dict[str, SavedDetails] = {}
    effects: dict[str, dict[str, Count]] = {}
    hazards: dict[str, SavedHarm] = {}
    lapses: dict[str, UntilTurn] = {}
    fled: str = ""  # in a situation: what the condition is called


class HasStatuses(Protocol):
    """What saving statuses needs to know of a character or a place."""

    @property
    def statuses(self) -> tuple[Status, ...]:
        """The statuses that the character or place bears."""

    @property
    def is_situation(self) -> bool:
        """Whether the bearer is only what an encounter stores of a member of the party."""


_NO_DETAILS = SavedDetails()


def _details_of(condition: Status) -> SavedDetails:
    """Return what is saved of a condition under `riders`."""
    lasts = condition.lasts
    return SavedDetails(
        condition.bonus,
        condition.idle,
        condition.save,
        lasts.days,
        lasts.seconds,
        condition.level,
        condition.once,
        condition.by,
        condition.changes,
        condition.counts_as,
        condition.dice,
        condition.spell,
        condition.slot,
        lasts.time_of_day,
        lasts.is_ahead,
    )


def saved_statuses(bearer: HasStatuses) -> SavedStatuses:
    """Return a bearer's statuses as they are saved.

    Of a condition, a party member's situation holds only whose turn ends it. The rest is on their sheet.
    """
    flights = (status.name for status in bearer.statuses if bearer.is_situation and status.is_flight)
    saved = SavedStatuses(fled=next(flights, ""))
    for status in bearer.statuses:
        if status.kind == "effect":
            saved.effects[status.name] = status.counters
        elif status.kind == "hazard":
            saved.hazards[status.name] = SavedHarm(
                status.harm,
                status.lasts.turns,
                status.save,
                status.lasts.seconds,
                status.saved,
                status.by,
                status.counts_as,
                status.spell,
            )
        elif not bearer.is_situation:
            saved.conditions[status.name] = status.lasts.turns or 0
            if (details := _details_of(status)) != _NO_DETAILS:
                saved.riders[status.name] = details
        if status.lasts.until:
            saved.lapses[status.name] = status.lasts.until
    return saved


def statuses_from(saved: SavedStatuses, path: Path, *, is_situation: bool) -> tuple[Status, ...]:
    """Build a bearer's statuses from their saved form. Raises `Invalid`."""
    for name in saved.riders:
        check_known(name, saved.conditions, (*path, "riders"))
    ends = sorted(saved.lapses.items()) if is_situation else []
    return (
        *(Status("effect", name, counters=counters) for name, counters in saved.effects.items()),
        *(_condition(saved, name) for name in saved.conditions),
        *(Status("condition", name, Duration(until=until)) for name, until in ends),
        *([flight(saved.fled)] if saved.fled else []),
        *(_hazard(name, harm) for name, harm in saved.hazards.items()),
    )


def _hazard(name: str, harm: SavedHarm) -> Status:
    """Build the hazard of this name from its saved form."""
    lasts = Duration(harm.turns, seconds=harm.seconds)
    return Status(
        "hazard",
        name,
        lasts,
        harm=harm.damage,
        save=harm.save,
        saved=harm.saved,
        by=harm.by,
        counts_as=harm.counts_as,
        spell=harm.spell,
    )


def _condition(saved: SavedStatuses, name: str) -> Status:
    """Build the condition of this name from its saved turns, details and ending turn."""
    details = saved.riders.get(name, _NO_DETAILS)
    lasts = Duration(
        saved.conditions[name] or None,
        details.days,
        saved.lapses.get(name),
        details.seconds,
        details.time_of_day,
        details.ahead,
    )
    return Status(
        "condition",
        name,
        lasts,
        details.bonus,
        details.idle,
        save=details.save,
        level=details.level,
        once=details.once,
        by=details.by,
        changes=details.changes,
        counts_as=details.counts_as,
        dice=details.dice,
        spell=details.spell,
        slot=details.slot,
    )
