"""Game time. Most of it follows from the days and the encounters' turns, so only the rest is stored."""

from typing import Literal

from rules.model.records import replace
from rules.model.state import Campaign
from rules.model.status import Duration

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60
Span = tuple[int, Literal["turns", "seconds", "days"]]  # a length, as it is told


def in_turns(seconds: int, turn_seconds: int) -> int:
    """Return a number of seconds as turns, rounded up."""
    return -(-seconds // turn_seconds)


def span_of_seconds(seconds: int, turn_seconds: int) -> Span:
    """Return a length as it is told: in seconds, or in turns if it is under a minute."""
    return (seconds, "seconds") if seconds >= MINUTE else (in_turns(seconds, turn_seconds), "turns")


def span_of(lasts: Duration, turn_seconds: int) -> Span | None:
    """Return what is left of a duration as it is told, or None if it has no limit of time."""
    if lasts.seconds:
        return span_of_seconds(lasts.seconds, turn_seconds)
    if lasts.days:
        return lasts.days, "days"
    return (lasts.turns, "turns") if lasts.turns else None


def turns_left(lasts: Duration, turn_seconds: int) -> int | None:
    """Return the turns that are left of a duration, or None if it has no limit in turns or seconds."""
    return in_turns(lasts.seconds, turn_seconds) if lasts.seconds else lasts.turns


def _seconds_played(campaign: Campaign, turn_seconds: int) -> int:
    """Return the seconds of game time that have passed in turns, in all encounters."""
    return campaign.played + turn_seconds * sum(encounter.turn for encounter in campaign.encounters.values())


def game_time(campaign: Campaign, turn_seconds: int) -> int:
    """Return the seconds of game time since the campaign began."""
    return campaign.day * DAY + campaign.waited + _seconds_played(campaign, turn_seconds)


def with_turns_counted(before: Campaign, after: Campaign, turns: int, lengths: tuple[int, int]) -> Campaign:
    """Return `after`, corrected so that the time played since `before` is just these turns.

    Encounters may have come or gone meanwhile. `lengths` are the seconds in a turn, before and after.
    """
    old_length, new_length = lengths
    missing = _seconds_played(before, old_length) + turns * new_length - _seconds_played(after, new_length)
    return replace(after, played=after.played + missing) if missing else after
