"""The log, as the GM reads it and as the players may."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct

from campaigns.history import Entry
from campaigns.store import Store
from rules.events import EVENT_KINDS, Event
from rules.messages import Message
from rules.state import Campaign
from rules.verbs.encounters import ENDED, ENTERED


class LogLine(Struct, frozen=True):
    step: Entry
    event: Event
    encounter: str
    veiled: bool = False

    @property
    def message(self) -> Message:
        return Message(self.event.kind.veiled, **self.event.values) if self.veiled else self.event.message


def told(step: Entry) -> list[Event]:
    """A later release may have stored kinds of event that this one has no words for."""
    return [each for each in step.events if each.code in EVENT_KINDS]


def everything(store: Store, most_steps: int | None = None) -> Iterator[LogLine]:
    """Latest first, without undone steps."""
    named_since: dict[str, str] = {}
    for step in islice(store.folder.history.steps(store.head), most_steps):
        encounter = named_since.get(step.encounter, step.encounter)
        for event in reversed(told(step)):
            # An ending belongs to the encounter that ended, though its step finishes in the next.
            yield LogLine(step, event, event.values["id"] if event.code == ENDED.code else encounter)
            if event.code == ENTERED.code and "was" in event.values:
                named_since[event.values["was"]] = encounter


def for_players(campaign: Campaign, lines: Iterable[LogLine]) -> Iterator[LogLine]:
    """Only public kinds of event, and none about anyone who was hidden then or stayed hidden to the end."""
    always = {name for each in campaign.party.values() if each.hidden for name in (each.id, each.name)}
    concealed = {
        (encounter.id, id): campaign.party[each.party].hidden if each.party else each.hidden
        for encounter in campaign.encounters.values()
        for id, each in encounter.characters.items()
    }
    for line in lines:
        event = line.event
        # Going backward, the first mention of someone who has left tells how they left.
        secret = [concealed.setdefault((line.encounter, id), id in event.hidden) for id in event.about]
        if event.kind.public and not event.hidden and not any(secret) and always.isdisjoint(event.about):
            yield LogLine(line.step, event, line.encounter, veiled=event.npc)
