"""Several commands and changes that are saved as one step, or not at all."""

from collections.abc import Callable

from rules.dice.rolls import RollsNeeded
from rules.engine.played import Played
from rules.engine.step import Step
from rules.language.verb import Command
from rules.model.events import Event
from rules.model.messages import Refusal
from rules.model.state import Campaign, Encounter
from rules.play import Applied, as_played, carry_out, parse
from rules.views.commands import NEEDING_A_HISTORY
from rules.views.log import PREPARATION


class Batch:
    def __init__(
        self, campaign: Campaign, language: str, apply: Callable[[Campaign, Command], Applied]
    ) -> None:
        self.campaign = campaign
        self.events: list[Event] = []
        self.archived: dict[str, Encounter] = {}
        self.played: list[Played] | None = []  # unless any of it was no command
        self._language = language
        self._apply = apply

    @property
    def told(self) -> list[Event]:
        """If any of it was a secret, all of it is."""
        events = [each for each in self.events if each.code != PREPARATION.code]
        return events if len(events) == len(self.events) else [PREPARATION(), *events]

    def _take(self, applied: Applied) -> list[Event]:
        self.campaign = applied.campaign
        self.events += applied.opening + applied.events
        self.archived |= applied.archived
        return applied.events

    def parse(self, line: str) -> Command:
        return parse(self.campaign, line, self._language)

    def command(self, first: Command) -> list[Event]:
        """Gives what happened."""
        command: Command | None = first
        events = []
        if first.verb.term.en in NEEDING_A_HISTORY:
            raise Refusal("`{verb}` cannot be one of several commands. Give it alone.", verb=first.verb.term)
        while command:
            try:
                applied = self._apply(self.campaign, command)
            except RollsNeeded:
                raise Refusal("The table must roll first.") from None
            if self.played is not None:
                self.played.append(as_played(self.campaign, command, applied, self._language))
            events += self._take(applied)
            command = applied.then
        return events

    def change(self, how: Callable[[Step], object]) -> None:
        self._take(carry_out(self.campaign, how, self._language))
        self.played = None
