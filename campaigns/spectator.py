"""A campaign as its players may see it. It reads the file, never writes it, and hands out no secret."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from campaigns.store import Store
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.views.log import LogLine, story
from rules.views.players import OPENED, players_log, players_view

_MOST_STEPS = 1000  # how far back a screen looks for lines to show


class Spectator:
    def __init__(self, path: Path) -> None:
        self._store = Store(path)
        self._known: tuple[int, ...] | None = None
        self.is_lost = False  # the file cannot be read just now
        self.version = 0  # goes up whenever the file changes
        self.poll()

    def poll(self) -> bool:
        """True if the file has changed."""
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
        return True

    def log(self) -> Iterator[LogLine]:
        """Of the current encounter, the latest first."""
        campaign = self._store.campaign
        if not self.view.is_preparing:
            for line in players_log(campaign, self._since_it_began()):
                yield replace(line, encounter="")

    def _since_it_began(self) -> Iterator[LogLine]:
        store = self._store
        for line in story(islice(store.folder.history.steps(store.head), _MOST_STEPS)):
            if line.encounter == store.campaign.current:
                yield line
                if line.event.code == OPENED.code:
                    return
