"""Statuses as files and histories spell them. These keys are a promise, and nothing else knows them."""

from typing import Protocol

from rules.model.fields import Bonus, Count, Points, Record, Turns
from rules.model.invalid import Path, check_known
from rules.model.status import Duration, Save, Status, UntilTurn, flight


class SavedHarm(Record, frozen=True):
    damage: Points | str
    turns: Turns | None = None
    save: Save | None = None


class SavedDetails(Record, frozen=True):
    """Of a condition."""

    bonus: Bonus | None = None
    idle: bool | None = None
    save: Save | None = None
    days: Turns | None = None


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


def saved_statuses(bearer: HasStatuses) -> SavedStatuses:
    """A situation tells only whose turn ends a condition; the rest of it is on their sheet."""
    flights = (each.name for each in bearer.statuses if bearer.is_situation and each.is_flight)
    saved = SavedStatuses(fled=next(flights, ""))
    for each in bearer.statuses:
        if each.kind == "effect":
            saved.effects[each.name] = each.counters
        elif each.kind == "hazard":
            saved.hazards[each.name] = SavedHarm(each.harm, each.lasts.turns, each.save)
        elif not bearer.is_situation:
            saved.conditions[each.name] = each.lasts.turns or 0
            if (details := SavedDetails(each.bonus, each.idle, each.save, each.lasts.days)) != _NO_DETAILS:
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
            Status("hazard", kind, Duration(each.turns), harm=each.damage, save=each.save)
            for kind, each in saved.hazards.items()
        ),
    )


def _condition(saved: SavedStatuses, name: str) -> Status:
    details = saved.riders.get(name, _NO_DETAILS)
    lasts = Duration(saved.conditions[name] or None, details.days, saved.lapses.get(name))
    return Status("condition", name, lasts, details.bonus, details.idle, save=details.save)
