"""Answers that no step has used yet. They are no steps, so that undo only ever takes back the GM's own."""

from campaigns.answers import TurnAnswers, keep_answers, read_answers
from campaigns.game import Game
from rules.dice.rolls import Request
from rules.model.messages import Refusal
from rules.model.results import TableResult
from rules.model.state import Campaign
from tui.drawing.view import View
from tui.words.phrases import say


def identity(request: Request) -> tuple[object, ...]:
    """Return the parts of a request that make it the same roll, whatever else has changed."""
    purpose = request.purpose
    return (
        request.who,
        purpose.kind.code,
        purpose.subject,
        request.trait,
        "" if purpose.key else say(request.label),
    )


def key_of(request: Request) -> str:
    """Return a text that stays the same for as long as a request is the same roll, with the same dice."""
    return repr((identity(request), request.wording(for_players=True)))


class HeldAnswers:
    """The answers that a grid finds again when it is reopened. Those for the turn outlast the program."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._for_the_turn = read_answers(game)
        self._for_a_command: tuple[object, dict[int, TableResult]] = None, {}

    def of_the_turn(self, campaign: Campaign) -> dict[str, TableResult]:
        """Return the answers for the coming turn, by `key_of` their rolls."""
        held = self._for_the_turn
        is_for_it = (held.game, held.encounter, held.turn) == self._turn_of(campaign)
        return held.results if is_for_it else {}

    def _turn_of(self, campaign: Campaign) -> tuple[str, str, int]:
        """Return what identifies the coming turn: the game, the scene and the turn's number."""
        return self._game.id, campaign.current, campaign.encounter.turn

    def hold_for_the_turn(self, campaign: Campaign, results: dict[str, TableResult]) -> None:
        """Keep these answers for the coming turn, in place of any others.

        If they cannot be saved, the GM is told and play goes on.
        """
        self._for_the_turn = TurnAnswers(*self._turn_of(campaign), results)
        try:
            keep_answers(self._game, self._for_the_turn)
        except Refusal as refusal:
            self._game.notices.append(refusal.message)

    def of_command(self, campaign: Campaign, line: str) -> dict[int, TableResult]:
        """Return the answers held for a command, by the index of each roll, for the caller to add to.

        They are dropped as soon as another line or another state is asked about.
        """
        if self._for_a_command[0] != (campaign, line):
            self._for_a_command = (campaign, line), {}
        return self._for_a_command[1]

    def drop_those_not_due(self, view: View) -> None:
        """Forget answers to rolls of this turn that are no longer due, or they might feed later ones."""
        if held := self.of_the_turn(view.campaign):
            due = set(map(key_of, view.coming_rolls.requests))
            if held.keys() - due:
                self.hold_for_the_turn(view.campaign, {key: held[key] for key in held.keys() & due})
