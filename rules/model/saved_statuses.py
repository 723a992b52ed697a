"""Statuses as files and histories spell them. These keys are a promise, and nothing else knows them."""

from typing import Protocol

from rules.model.fields import Bonus, Count, Points, Record, Seconds, Signed, Turns
from rules.model.invalid import Path, check_known
from rules.model.status import Duration, Save, Source, Status, UntilTurn, flight


class SavedHarm(Record, frozen=True):
    damage: Points | str
    turns: Turns | None = None
    save: Save | None = None
    seconds: Seconds | None = None


class SavedDetails(Record, frozen=True):
    """Of a condition."""

    bonus: Bonus | None = None
    idle: bool | None = None
    save: Save | None = None
    days: Turns | None = None
    seconds: Seconds | None = None
    level: Count = 0
    once: bool = False
    by: Source | None = None
    changes: dict[str, Signed] = {}


class SavedStatuses(Record, frozen=True):
    """These keys stand in their bearer's own table. A place has only `hazards`."""

    conditions: dict[str, Count] = {}  # turns left; 0 for no limit
    riders: dict[str, SavedDetails] = {}
    effects: dict[str, dict[str, Count]] = {}
    hazards: dict[str, SavedHarm] = {}
    lapses: dict[str, UntilTurn] = {}
    fled: str = ""  # in a situation: what the condition is called


class HasStatuses(Protocol):
    @property
    def statuses(self) -> tuple[Status, ...]: ...
    @property
    def is_situation(self) -> bool: ...


_NO_DETAILS = SavedDetails()


def _details_of(it: Status) -> SavedDetails:
    lasts = it.lasts
    return SavedDetails(
        it.bonus, it.idle, it.save, lasts.days, lasts.seconds, it.level, it.once, it.by, it.changes
    )


def saved_statuses(bearer: HasStatuses) -> SavedStatuses:
    """A situation tells only whose turn ends a condition; the rest of it is on their sheet."""
    flights = (each.name for each in bearer.statuses if bearer.is_situation and each.is_flight)
    saved = SavedStatuses(fled=next(flights, ""))
    for each in bearer.statuses:
        if each.kind == "effect":
            saved.effects[each.name] = each.counters
        elif each.kind == "hazard":
            saved.hazards[each.name] = SavedHarm(each.harm, each.lasts.turns, each.save, each.lasts.seconds)
        elif not bearer.is_situation:
            saved.conditions[each.name] = each.lasts.turns or 0
            if (details := _details_of(each)) != _NO_DETAILS:
                saved.riders[each.name] = details
        if each.lasts.until:
            saved.lapses[each.name] = each.lasts.until
    return saved


def statuses_from(saved: SavedStatuses, path: Path, *, is_situation: bool) -> tuple[Status, ...]:
    """Raises `Invalid`."""
    for name in saved.riders:
        check_known(name, saved.conditions, (*path, "riders"))
    ends = sorted(saved.lapses.items()) if is_situation else []
    return (
        *(Status("effect", name, counters=counters) for name, counters in saved.effects.items()),
        *(_condition(saved, name) for name in saved.conditions),
        *(Status("condition", name, Duration(until=it)) for name, it in ends),
        *([flight(saved.fled)] if saved.fled else []),
        *(
            Status(
                "hazard", kind, Duration(each.turns, seconds=each.seconds), harm=each.damage, save=each.save
            )
            for kind, each in saved.hazards.items()
        ),
    )


def _condition(saved: SavedStatuses, name: str) -> Status:
    it = saved.riders.get(name, _NO_DETAILS)
    lasts = Duration(saved.conditions[name] or None, it.days, saved.lapses.get(name), it.seconds)
    return Status(
        "condition",
        name,
        lasts,
        it.bonus,
        it.idle,
        save=it.save,
        level=it.level,
        once=it.once,
        by=it.by,
        changes=it.changes,
    )
