"""What a stretch of the story adds up to: what the party found, spent and earned, and who died."""

from collections import Counter
from collections.abc import Iterator, Mapping

from rules.language.things import counted
from rules.mechanics.core.tracks.moving import (
    GAINED,
    GAUGE_MOVED,
    SPENT,
    STASH_EARNED,
    STASH_GAINED,
    STASH_SPENT,
)
from rules.model.messages import Message
from rules.model.pack import Pack
from rules.model.state import Campaign
from rules.model.terms import XP
from rules.model.text import split_number
from rules.views.log import SESSION, LogLine

# What is handed over or shared stays in the party, and so is neither.
_GAINS, _PAYMENTS = (GAINED.code, STASH_GAINED.code, STASH_EARNED.code), (SPENT.code, STASH_SPENT.code)
COUNTED = frozenset((*_GAINS, *_PAYMENTS, GAUGE_MOVED.code))
_DEATHS = ("died", "overkilled", "suffocated")


def _is_starting_gear(line: LogLine, pack: Pack) -> bool:
    """Whether a line from before any play gives a player something, or sets one of the game's tallies."""
    event = line.event
    is_a_tally = event.kind is STASH_GAINED and event.values["thing"] in pack.tallies
    return is_a_tally or event.kind in (GAINED, GAUGE_MOVED)


def without_starting_gear(story: list[LogLine], pack: Pack) -> list[LogLine]:
    """Return a story, the latest first, without what players were given before any play or session."""
    begun = (index for index, line in enumerate(story) if line.is_play or line.event.kind is SESSION)
    first = max(begun, default=-1)
    return [line for index, line in enumerate(story) if index <= first or not _is_starting_gear(line, pack)]


def accounts(campaign: Campaign, log: list[LogLine]) -> Iterator[Message]:
    """Yield a sentence for each of the totals of a log, which is in the order of play."""
    found, spent, earned = Counter[str](), Counter[str](), Counter[str]()
    dead: dict[str, None] = {}
    gauges: dict[tuple[str, ...], tuple[int, int]] = {}  # by title, where each began and where it is now
    for line in log:
        code, values = line.event.code, line.event.values
        if code == GAINED.code and values["thing"] == XP.en:
            earned[values["who"]] += values["count"]
        elif code == GAUGE_MOVED.code:
            title = tuple(values["title"])
            gauges[title] = gauges[title][0] if title in gauges else values["before"], values["now"]
        elif code in COUNTED:
            (found if code in _GAINS else spent)[values["thing"]] += values["count"]
        elif code in _DEATHS and split_number(values["who"])[1] is None:  # `Rat 2` is only part of the story
            dead[values["who"]] = None
        elif code == "revived":
            dead.pop(values["who"], None)
    if found:
        yield Message("The party gains {things:every}.", things=_in_words(campaign, found))
    if spent:
        yield Message("The party spends {things:every}.", things=_in_words(campaign, spent))
    for title, (before, now) in gauges.items():
        if before != now:
            yield Message("{title:both} goes from {before} to {now}.", title=title, before=before, now=now)
    for points in dict.fromkeys(earned.values()):
        who = [name for name in earned if earned[name] == points]
        yield Message("{who:together} {who:earns/earn} {points} XP{who:/ each}.", who=who, points=points)
    if dead:
        yield Message("Dead: {who:together}.", who=list(dead))


def _in_words(campaign: Campaign, totals: Mapping[str, int]) -> list[Message]:
    """Return each thing with its count, ready for a reader of either language."""
    return [
        Message("{text:both}", text=[counted(campaign, name, count, language) for language in ("en", "es")])
        for name, count in totals.items()
    ]
