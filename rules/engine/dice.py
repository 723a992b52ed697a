"""The one way in which a step learns how dice fall, whether in play, a preview, the odds or a replay."""

from collections.abc import Mapping
from functools import partial

from rules.dice.amounts import Amount, Throw, rolled
from rules.dice.checks import Outcome
from rules.dice.generator import DiceSource
from rules.dice.purposes import Purpose
from rules.dice.rolls import Request
from rules.engine.played import Past
from rules.model.results import TableResult, Thrown


class StepDice:
    """The base class of a step's source of dice. It also holds the table's answers and any past rolls."""

    is_rehearsal = False  # no roll is made: the step stops at the first
    has_table = True  # players are asked for their rolls, and what is typed ahead is used

    def __init__(self, answers: Mapping[int, TableResult] | None = None) -> None:
        self.answers = answers or {}  # from the table, by the number of the roll
        self.can_ask = answers is not None  # a script cannot, so the program rolls what it may for a player
        self.past: Past | None = None  # of the command, if it is being played again
        # If given, the results that new rolls take, in place of those that were typed ahead at the time.
        self.spare: dict[str, tuple[TableResult, ...]] | None = None

    def thrower(self, who: str) -> Throw:
        """Return the function that throws a character's own dice."""
        raise NotImplementedError

    def total(self, who: str, purpose: Purpose, amount: Amount) -> Thrown:
        """Return what the dice of an amount, such as damage, come to."""
        raise NotImplementedError

    def roll(self, request: Request) -> tuple[Outcome, Thrown | None]:
        """Make a roll, and return its outcome and the dice as they fell, if any were thrown."""
        raise NotImplementedError


class RehearsalDice(StepDice):
    """The dice of a preview, which makes no roll and takes every amount at its highest."""

    is_rehearsal = True

    def total(self, who: str, purpose: Purpose, amount: Amount) -> Thrown:
        """Return the highest total that the amount can have, without throwing any dice."""
        return Thrown(amount.bounds()[1])


class ThrownDice(StepDice):
    """The dice of real play, which are thrown by a `DiceSource`."""

    def __init__(self, source: DiceSource, answers: Mapping[int, TableResult] | None = None) -> None:
        super().__init__(answers)
        self._source = source

    def thrower(self, who: str) -> Throw:
        """Return a function that throws dice for this character from the dice source."""
        return partial(self._source.throw, who)

    def total(self, who: str, purpose: Purpose, amount: Amount) -> Thrown:
        """Throw an amount's dice for a character, and return the total with the faces."""
        total, faces = rolled(amount, self.thrower(who))
        return Thrown(total, tuple(faces))

    def roll(self, request: Request) -> tuple[Outcome, Thrown | None]:
        """Throw the dice of a requested roll, and return its outcome and how the dice fell."""
        thrown = request.test.throw(self.thrower(request.who))
        return request.test.of_thrown(thrown), thrown


class UnattendedDice(ThrownDice):
    """The dice of a forecast, in which the program rolls for everyone."""

    has_table = False

    def total(self, who: str, purpose: Purpose, amount: Amount) -> Thrown:
        """Throw an amount's dice, and return the total alone, as nobody will look at the faces."""
        return Thrown(amount.roll(self.thrower(who)))
