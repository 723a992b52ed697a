"""Game time. Most of it follows from the days and the encounters' turns, so only the rest is stored."""

from typing import Literal

from rules.model.records import replace
from rules.model.state import Campaign
from rules.model.status import Duration

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60
Span = tuple[int, Literal["turns", "seconds", "days"]]  # a length, as it is told


def in_turns(seconds: int, turn_seconds: int) -> int:
    """Rounded up."""
    return -(-seconds // turn_seconds)


def span_of_seconds(seconds: int, turn_seconds: int) -> Span:
    """The last minute of anything is counted in turns."""
    return (seconds, "seconds") if seconds >= MINUTE else (in_turns(seconds, turn_seconds), "turns")


def span_of(lasts: Duration, turn_seconds: int) -> Span | None:
    if lasts.seconds:
        return span_of_seconds(lasts.seconds, turn_seconds)
    if lasts.days:
        return lasts.days, "days"
    return (lasts.turns, "turns") if lasts.turns else None


def turns_left(lasts: Duration, turn_seconds: int) -> int | None:
    return in_turns(lasts.seconds, turn_seconds) if lasts.seconds else lasts.turns


def _played(campaign: Campaign, turn_seconds: int) -> int:
    return campaign.played + turn_seconds * sum(each.turn for each in campaign.encounters.values())


def game_time(campaign: Campaign, turn_seconds: int) -> int:
    """In seconds."""
    return campaign.day * DAY + campaign.waited + _played(campaign, turn_seconds)


def with_turns_counted(before: Campaign, after: Campaign, turns: int, lengths: tuple[int, int]) -> Campaign:
    """Time has moved on by just these turns, whatever has become of the encounters and the turn's length."""
    missing = _played(before, lengths[0]) + turns * lengths[1] - _played(after, lengths[1])
    return replace(after, played=after.played + missing) if missing else after
