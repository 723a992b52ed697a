"""The reactions on offer after a step, which are looked for between keys."""

from time import perf_counter

from campaigns.game import Game
from rules.model.state import Campaign
from rules.model.work import Work
from rules.views.step import Offer

_SLICE_S = 0.005


class ReactionOffers:
    """One search for reactions, and what it has found so far. Both hold only for one campaign."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._campaign: Campaign | None = None
        self._found: list[Offer] = []
        self._search: Work[None] | None = None
        self._kept: list[tuple[Offer, int]] = []  # from before some saves, each with how many those are

    def look(self) -> None:
        """Start to look for reactions to the last step."""
        self._campaign, self._found, self._kept = self._game.campaign, [], []
        self._search = self._game.finding_reactions(self._found)

    @property
    def found(self) -> list[Offer]:
        """The offers that have been found, or none if the campaign has changed since."""
        return [offer for offer, _saves in self.with_saves_since]

    @property
    def with_saves_since(self) -> list[tuple[Offer, int]]:
        """Each offer, with how many saves have been rolled since the step that it answers."""
        if self._campaign is not self._game.campaign:
            return []
        return [*self._kept, *((offer, 0) for offer in self._found)]

    def keep_past_a_save(self, offers: list[tuple[Offer, int]]) -> None:
        """Go on offering what `with_saves_since` gave before the save that has just been rolled."""
        self._kept = [(offer, saves + 1) for offer, saves in offers]

    @property
    def is_busy(self) -> bool:
        """Whether there is more to look at."""
        return self._search is not None and self._campaign is self._game.campaign

    def advance(self) -> None:
        """Take the search as far as its next pause."""
        try:
            if self._search:
                next(self._search)
        except StopIteration:
            self._search = None

    def work(self) -> bool:
        """Search for a short slice of time, and return whether that found anything."""
        count, deadline = len(self._found), perf_counter() + _SLICE_S
        while self.is_busy and perf_counter() < deadline:
            self.advance()
        return len(self._found) > count

    def finishing(self, enough: int) -> Work[None]:
        """Go on with the search until it is over, or has found `enough` offers."""
        while self.is_busy and len(self._found) < enough:
            self.advance()
            yield
