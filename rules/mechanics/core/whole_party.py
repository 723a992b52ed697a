"""Lets a rule reach the members of the party who are in other scenes."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.engine.step import Step
from rules.model.events import Event
from rules.model.records import replace


@contextmanager
def the_whole_party(step: Step) -> Iterator[list[str]]:
    """Bring the members of the party who are elsewhere into the cast for a block, and yield their ids."""
    told, elsewhere = len(step.events), step.gather_party()
    yield elsewhere
    if elsewhere:
        unseen = {id for id in elsewhere if not step.cast[id].player}
        step.events[told:] = [_kept_from_players(event, unseen) for event in step.events[told:]]
        step.rulebook.on_removal(step, elsewhere)
        step.send_back(elsewhere)


def _kept_from_players(event: Event, unseen: set[str]) -> Event:
    """Return an event as hidden from the players if it is only about the `unseen` NPCs.

    What NPCs do elsewhere is the GM's to tell: the players may not even have met them.
    """
    return replace(event, hidden=event.about) if event.about and unseen.issuperset(event.about) else event
