"""Abilities that make a failed save pass, such as Legendary Resistance, as a forecast plays them.

At the table the GM is offered one after the save, and the step is played again. A future has no GM and no
last step, so its dice turn the save as it is rolled.
"""

from collections.abc import Mapping

from rules.dice.checks import Outcome
from rules.dice.generator import DiceSource
from rules.dice.rolls import Request
from rules.engine.dice import UnattendedDice
from rules.mechanics.abilities.boosting import BOOST, PASS
from rules.model import limits, terms
from rules.model.records import replace
from rules.model.results import TableResult, Thrown
from rules.packs.abilities import AbilityState

_COMMAND = f"{BOOST.term.en} {terms.SELF.en} {PASS.en}"


def turns_saves(ability: AbilityState) -> bool:
    """Return whether an ability makes its user's failed save pass, with uses that no turn gives back."""
    comes_back = ability.rule.recharge or ability.back == "turn"
    is_refilled = ability.track and ability.track.rule.back == "turn"
    return ability.rule.do == _COMMAND and not (comes_back or is_refilled)


def saves_turned_by(ability: AbilityState) -> int:
    """Return how many failed saves can still be made to pass with an ability."""
    if not (turns_saves(ability) and ability.is_ready):
        return 0
    uses = limits.COUNT if ability.uses is None else ability.uses
    return min(uses, ability.track.left // ability.cost) if ability.track and ability.cost else uses


class ResistingDice(UnattendedDice):
    """The dice of one future, in which each turns every save that they fail for as long as they can."""

    def __init__(self, source: DiceSource, sure_saves: Mapping[str, int]) -> None:
        super().__init__(source)
        self._left = dict(sure_saves)  # by id

    def roll(self, request: Request) -> tuple[Outcome, Thrown | None]:
        """Throw the dice of a roll, and return how they fell and its outcome once any save is turned."""
        outcome, thrown = super().roll(request)
        if request.is_save and not outcome.passed and self._left.get(request.who):
            self._left[request.who] -= 1
            outcome = replace(request.test.of_typed(TableResult(verdict="hit")), result=outcome.result)
        return outcome, thrown
