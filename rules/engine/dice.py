"""The one way in which a step learns how dice fall, whether in play, a preview, the odds or a replay."""

from collections.abc import Mapping
from functools import partial

from rules.dice.amounts import Amount, rolled
from rules.dice.checks import Outcome
from rules.dice.generator import DiceSource
from rules.dice.purposes import Purpose
from rules.dice.rolls import Request
from rules.model.results import TableResult, Thrown


class StepDice:
    is_rehearsal = False  # no roll is made: the step stops at the first
    has_table = True  # players are asked for their rolls, and what is typed ahead is used

    def __init__(self, answers: Mapping[int, TableResult] | None = None) -> None:
        self.answers = answers or {}  # from the table, by the number of the roll

    def total(self, who: str, purpose: Purpose, amount: Amount) -> Thrown:
        raise NotImplementedError

    def roll(self, request: Request) -> tuple[Outcome, Thrown | None]:
        raise NotImplementedError


class RehearsalDice(StepDice):
    """For a preview. Amounts come to their most."""

    is_rehearsal = True

    def total(self, who: str, purpose: Purpose, amount: Amount) -> Thrown:
        return Thrown(amount.bounds()[1])


class ThrownDice(StepDice):
    def __init__(self, source: DiceSource, answers: Mapping[int, TableResult] | None = None) -> None:
        super().__init__(answers)
        self._source = source

    def total(self, who: str, purpose: Purpose, amount: Amount) -> Thrown:
        total, faces = rolled(amount, partial(self._source.throw, who))
        return Thrown(total, tuple(faces))

    def throw(self, request: Request) -> Thrown:
        return request.test.dicing.throw(partial(self._source.throw, request.who))

    def roll(self, request: Request) -> tuple[Outcome, Thrown | None]:
        thrown = self.throw(request)
        return request.test.of_dice(thrown.natural, thrown.tops), thrown


class UnattendedDice(ThrownDice):
    """For a forecast, in which the program rolls for everyone."""

    has_table = False
