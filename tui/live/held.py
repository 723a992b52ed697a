"""Answers that no step has used yet. They are not saved, so that undo only ever takes back the GM's steps."""

from typing import Any

from rules.dice.rolls import Request
from rules.model.results import TableResult
from rules.model.state import Campaign
from tui.drawing.view import View
from tui.words.phrases import say

Answers = dict[Any, TableResult]  # by whatever tells a grid's rolls apart


def identity(request: Request) -> tuple[object, ...]:
    """What makes it the same roll, whatever else has changed."""
    return request.who, request.purpose, request.trait, "" if request.purpose.key else say(request.label)


def key_of(request: Request) -> object:
    """The same for as long as it is the same roll, with the same dice."""
    return identity(request), say(request.wording(for_players=True))


class HeldAnswers:
    """Each kind of grid finds its answers here again, for as long as they are for the same occasion."""

    def __init__(self) -> None:
        self._held: dict[str, tuple[object, Answers]] = {}

    def of_the_turn(self, campaign: Campaign) -> Answers:
        return self._of("turn", (campaign.current, campaign.encounter.turn))

    def of_command(self, campaign: Campaign, line: str) -> Answers:
        return self._of("command", (campaign, line))

    def _of(self, grid: str, occasion: object) -> Answers:
        if grid not in self._held or self._held[grid][0] != occasion:
            self._held[grid] = occasion, {}
        return self._held[grid][1]

    def drop_those_not_due(self, view: View) -> None:
        """An answer to a roll of this turn that is no longer due must not wait for a later one like it."""
        occasion, answers = self._held.get("turn", (None, {}))
        if answers and occasion == (view.campaign.current, view.encounter.turn):
            for key in answers.keys() - set(map(key_of, view.coming_rolls.requests)):
                del answers[key]
