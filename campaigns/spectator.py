"""A campaign as its players may see it. It reads the file, never writes it, and hands out no secret."""

from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from pathlib import Path

from campaigns.changes import patched
from campaigns.history import Entry
from campaigns.store import Store
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.state import Campaign
from rules.packs.shelf import pack_of
from rules.views.log import LogLine, is_preparation, story
from rules.views.players import OPENED, players_log, players_view

_MOST_STEPS = 1000  # how far back a screen looks for lines to show


class Spectator:
    """A follower of a campaign file, whose `view` is what the players may see of it."""

    def __init__(self, path: Path) -> None:
        self._store = Store(path)
        self._known: tuple[int, ...] | None = None
        self.is_lost = False  # the file cannot be read just now
        self.version = 0  # goes up whenever the file changes
        self.poll()

    def poll(self) -> bool:
        """Read the file again if it has changed, and return whether it had."""
        signature = self._store.signature()
        if signature == self._known:
            return False
        self._known = signature
        try:
            self._store.look()
            self.is_lost = False
        except Refusal:  # its message may quote the file, secrets and all
            self.is_lost = True
        self.version += 1
        self.view = players_view(self._store.campaign)
        self.pack = pack_of(self._store.campaign)
        return True

    def log(self) -> Iterator[LogLine]:
        """Return the players' log of the current encounter, the latest first."""
        store = self._store
        return public_log(store.campaign, store.folder.history.story(store.head))


def as_last_seen(campaign: Campaign, steps: Iterable[Entry]) -> Campaign | None:
    """Return the campaign as it was before the GM began to prepare the current scene.

    Even a changed sheet would give a scene away. It is None if the history does not reach back so far.
    """
    if not campaign.encounter.preparing:
        return campaign

    def is_secret(step: Entry) -> bool:
        """Return whether a step was preparation, or may have been.

        A hand edit is not marked, and nor is anything in a history of format 1.
        """
        return is_preparation(step) or (
            step.encounter == campaign.current and not step.commands and step.fixed is None
        )

    secret = takewhile(lambda step: step.depth and is_secret(step), steps)
    earlier = patched(campaign, [step.undo_difference for step in secret], forward=False)
    return None if earlier.encounter.preparing else earlier


def public_log(campaign: Campaign, steps: Iterable[Entry]) -> Iterator[LogLine]:
    """Yield the players' log of the current encounter, the latest first. A prepared scene has none."""
    if not campaign.encounter.preparing:
        for line in players_log(campaign, _lines_since_opening(campaign, steps)):
            yield replace(line, encounter="")


def _lines_since_opening(campaign: Campaign, steps: Iterable[Entry]) -> Iterator[LogLine]:
    """Yield the current encounter's lines, the latest first, back to when the players first saw it."""
    for line in story(islice(steps, _MOST_STEPS)):
        if line.encounter == campaign.current:
            yield line
            if line.event.code == OPENED.code:
                return
