"""A command and all its dice, as a history keeps them, so that it can be played again."""

from collections import defaultdict, deque

from msgspec import Struct

from rules.dice.amounts import Amount
from rules.dice.generator import DiceSource
from rules.dice.purposes import Purpose
from rules.dice.rolls import Request, Roll
from rules.engine.dice import ThrownDice
from rules.model.results import TableResult, Thrown


class Rolled(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """One roll, or one amount of dice. With an `answer`, the table gave it; without, the program threw it."""

    who: str
    kind: str  # of purpose
    subject: str
    natural: int = 0
    faces: tuple[int, ...] = ()
    tops: int = 0
    answer: TableResult | None = None


class Played(Struct, frozen=True, omit_defaults=True):
    line: str  # in English, with names as they stood
    language: str = "en"  # of any name that the rules made up
    rolls: list[Rolled] = []
    amounts: list[Rolled] = []


def as_rolled(who: str, purpose: Purpose, thrown: Thrown) -> Rolled:
    return Rolled(who, purpose.kind.code, purpose.subject, thrown.natural, thrown.faces, thrown.tops)


def roll_as_rolled(roll: Roll) -> Rolled:
    who, purpose = roll.request.who, roll.request.purpose
    if roll.thrown and not roll.answer:
        return as_rolled(who, purpose, roll.thrown)
    return Rolled(who, purpose.kind.code, purpose.subject, answer=roll.answer)


class ReplayedDice(ThrownDice):
    """They fall as they fell, found by who rolled and what for. Any that never fell are thrown now."""

    def __init__(self, played: Played, source: DiceSource) -> None:
        super().__init__(source, {at: each.answer or TableResult() for at, each in enumerate(played.rolls)})
        self._rolls, self._amounts = _by_purpose(played.rolls), _by_purpose(played.amounts)

    def total(self, who: str, purpose: Purpose, amount: Amount) -> Thrown:
        return _as_it_fell(self._amounts, who, purpose, super().total(who, purpose, amount))

    def throw(self, request: Request) -> Thrown:
        return _as_it_fell(self._rolls, request.who, request.purpose, super().throw(request))


_Fallen = defaultdict[tuple[str, str, str], deque[Thrown]]


def _by_purpose(rolls: list[Rolled]) -> _Fallen:
    fallen: _Fallen = defaultdict(deque)
    for each in rolls:
        if not each.answer:
            fallen[each.who, each.kind, each.subject].append(Thrown(each.natural, each.faces, each.tops))
    return fallen


def _as_it_fell(fallen: _Fallen, who: str, purpose: Purpose, anew: Thrown) -> Thrown:
    """The dice are thrown `anew` in any case, so that the generator moves on just as it did."""
    theirs = fallen[who, purpose.kind.code, purpose.subject]
    return theirs.popleft() if theirs else anew
