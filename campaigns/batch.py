"""Several commands and changes that are saved as one step, or not at all."""

from collections.abc import Callable

from rules.dice.rolls import RollsNeeded
from rules.engine.played import Played
from rules.engine.step import Step
from rules.language.verb import Command
from rules.model.events import Event
from rules.model.messages import Refusal
from rules.model.state import Campaign, Encounter
from rules.play import Applied, as_played, carry_out
from rules.views.commands import NEEDING_A_HISTORY
from rules.views.log import PREPARATION


class Batch:
    """A campaign being changed in memory by several commands, and all that is needed to save them as one."""

    def __init__(
        self,
        campaign: Campaign,
        language: str,
        read: Callable[[Campaign, str, str], Command],
        apply: Callable[[Campaign, Command], Applied],
        archived: dict[str, Encounter],
    ) -> None:
        self.campaign = campaign
        self.events: list[Event] = []
        self.archived = archived  # the encounters that it ends, which `read` and `apply` can look into
        self.played: list[Played] | None = []  # unless any of it was no command
        self.language = language
        self._read = read
        self._apply = apply

    @property
    def told(self) -> list[Event]:
        """The events to save for the whole batch. If any of it was secret preparation, all of it is."""
        events = [event for event in self.events if event.code != PREPARATION.code]
        return events if len(events) == len(self.events) else [PREPARATION(), *events]

    def _absorb(self, applied: Applied) -> list[Event]:
        """Add the result of one command or change to the batch, and return its events."""
        self.campaign = applied.campaign
        self.events += applied.opening + applied.events
        self.archived |= applied.archived
        return applied.events

    def parse(self, line: str) -> Command:
        """Read a line as a command, against the campaign as the batch has left it so far."""
        return self._read(self.campaign, line, self.language)

    def command(self, first: Command) -> list[Event]:
        """Apply a command and any that follow from it, and return their events.

        Refuses a command that needs the history, or a roll from the table.
        """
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
                self.played.append(as_played(self.campaign, command, applied, self.language))
            events += self._absorb(applied)
            command = applied.then
        return events

    def change(self, how: Callable[[Step], object]) -> None:
        """Apply a change that is no command. The batch can then no longer be replayed."""
        self._absorb(carry_out(self.campaign, how, self.language))
        self.played = None
