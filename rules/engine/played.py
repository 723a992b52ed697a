"""A command and all its dice, as a history keeps them, so that it can be played again."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from rules.dice.amounts import Amount, Dice, Throw
from rules.dice.purposes import PURPOSE_KINDS, Purpose
from rules.dice.rolls import Request, Roll
from rules.dice.throws import Dicing, Percentile, Total
from rules.model.records import replace
from rules.model.results import BonusDie, TableResult, Thrown

_FATE_SIDES = 3


class Rolled(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """One roll, or one amount of dice. With an `answer`, the table gave it; without, the program threw it."""

    who: str
    kind: str  # of purpose
    subject: str
    natural: int = 0
    faces: tuple[int, ...] = ()
    sides: int = 0  # the sum of each size of die in it, so that other dice are not given these faces
    blow: int = 0  # its place in an attack
    answer: TableResult | None = None
    ahead: Literal["", "used", "replaced"] = ""  # what became of a result that was typed ahead for it
    role: Literal["", "failed save", "number"] = ""  # a number is neither passed nor failed
    # What has been made of it since.
    extra: int = 0
    passes: bool = False
    is_discarded: bool = False  # it is kept only to say what became of a result that was typed ahead
    bonus: tuple[BonusDie, ...] = ()  # the dice of a bonus, as the program threw them

    @property
    def purpose(self) -> Purpose:
        """What it was rolled for."""
        return PURPOSE_KINDS[self.kind](self.subject)


class Ruling(Struct, frozen=True, array_like=True):
    """What the GM has made of a blow, as `blow` takes it."""

    attack: int  # its place in the step
    blow: int
    how: str


class Moment(Struct, frozen=True, array_like=True):
    """One blow of a command."""

    attack: int  # its place in the command
    blow: int


class Reaction(Struct, frozen=True, array_like=True):
    """An ability that was used straight after a command, and takes effect inside it."""

    who: str
    line: str  # the stored `use`. With none, they only stop one level short of a fatal condition
    moment: Moment | None = None  # the blow that it comes ahead of, if not the whole command
    rulings: int = 0  # how many the GM had made by then


class Played(Struct, frozen=True, omit_defaults=True):
    """One command of a step, with the dice that fell for it, the GM's rulings and the reactions to it."""

    line: str  # in English, with names as they stood. With none, it only discards what was typed ahead
    language: str = "en"  # of any name that the rules made up
    rolls: list[Rolled] = []
    amounts: list[Rolled] = []
    rulings: list[Ruling] = []
    reactions: list[Reaction] = []


def _sides_of(dicing: Dicing) -> int:
    """Return the sum of the sizes of die that a throw uses, which tells it from other dice."""
    if not isinstance(dicing, Total):
        return dicing.sides
    return sum({part.sides for part in dicing.amount.parts() if isinstance(part, Dice)})


def amount_as_rolled(who: str, purpose: Purpose, blow: int, amount: Amount, thrown: Thrown) -> Rolled:
    """Return the history's record of an amount that has been thrown."""
    code, sides = purpose.kind.code, _sides_of(Total(amount))
    return Rolled(who, code, purpose.subject, thrown.natural, thrown.faces, sides, blow)


def roll_as_rolled(roll: Roll, blow: int, typed_ahead: TableResult | None) -> Rolled:
    """Return the history's record of a roll, with what became of any result typed ahead for it."""
    request, thrown = roll.request, None if roll.answer else roll.thrown
    is_number = request.is_open or request.asks == "verdict" or len(request.test.rule.degrees) == 1
    return Rolled(
        request.who,
        request.purpose.kind.code,
        request.purpose.subject,
        thrown.natural if thrown else 0,
        thrown.faces if thrown else (),
        _sides_of(request.test.dicing) if thrown else 0,
        blow,
        roll.answer,
        "" if not typed_ahead else "used" if typed_ahead is roll.answer else "replaced",
        "number" if is_number else "failed save" if roll.is_failed_save else "",
        bonus=roll.thrown.bonus if roll.thrown else (),
    )


def thrown_again(was: Rolled, dicing: Dicing, anew: Throw) -> Thrown:
    """Throw dice again with the faces that fell before, if these are dice of the same size.

    Any further die is thrown `anew`.
    """
    faces = deque(was.faces if was.sides == _sides_of(dicing) else ())
    if isinstance(dicing, Percentile):  # its faces are told as tens and units
        told = list(faces) if len(faces) == 2 + abs(dicing.extra) else []
        faces = deque([*(tens // 10 + 1 for tens in told[:-1]), *(units + 1 for units in told[-1:])])
    parts = dicing.amount.parts() if isinstance(dicing, Total) else ()
    has_fate = any(isinstance(part, Dice) and part.fate for part in parts)

    def throw(count: int, sides: int) -> list[int]:
        lift = 2 if has_fate and sides == _FATE_SIDES else 0
        fell = [faces.popleft() + lift for _ in range(min(count, len(faces)))]
        fell = [face for face in fell if 1 <= face <= sides]
        return fell + anew(count - len(fell), sides) if len(fell) < count else fell

    return dicing.throw(throw)


_Key = tuple[str, str, str, int]


class Recalled(Struct, frozen=True):
    """A roll or an amount as it has been played again, with its place in the record."""

    at: int
    roll: Roll | None = None
    amount: Amount | None = None
    total: int = 0


class Past:
    """The dice of a command that is being played again, found by who rolled and what for.

    If it `is_replaced` by another, whom or what they were rolled against no longer matters.
    """

    def __init__(self, played: Played, *, is_replaced: bool = False) -> None:
        self.played = played
        self.rolls, self.amounts = list(played.rolls), list(played.amounts)  # with any dice that they gain
        self.recalled: list[Recalled] = []
        self._is_replaced = is_replaced
        self._rolls, self._amounts = self._by_key(played.rolls), self._by_key(played.amounts)

    def _key(self, who: str, purpose: Purpose, blow: int) -> _Key:
        """Return the key by which a roll is matched with a recorded one."""
        is_loose = self._is_replaced and not purpose.kind.recurs
        return who, purpose.kind.code, "" if is_loose else purpose.subject, blow

    def _by_key(self, rolls: Iterable[Rolled]) -> defaultdict[_Key, deque[int]]:
        """Return the places of the recorded rolls that were not discarded, in order, by their keys."""
        fallen: defaultdict[_Key, deque[int]] = defaultdict(deque)
        for place, rolled in enumerate(rolls):
            if not rolled.is_discarded:
                fallen[self._key(rolled.who, rolled.purpose, rolled.blow)].append(place)
        return fallen

    def _for(self, request: Request, place: int) -> Rolled:
        """Return the recorded roll at a place. A result on the line of a replacing command overrules it."""
        was = self.rolls[place]
        if not (self._is_replaced and request.called):
            return was
        ahead: Literal["", "replaced"] = "replaced" if was.ahead else ""
        answer = None if request.called == TableResult() else request.called  # `auto` has it thrown
        return replace(was, answer=answer, ahead=ahead, faces=(), sides=0)

    def look_up(self, requests: Sequence[Request], blow: int) -> list[Rolled | None]:
        """Return the recorded roll that each request would get, if any, without using it up."""
        found: list[Rolled | None] = []
        seen: Counter[_Key] = Counter()
        for request in requests:
            key = self._key(request.who, request.purpose, blow)
            places = self._rolls[key]
            found.append(self._for(request, places[seen[key]]) if seen[key] < len(places) else None)
            seen[key] += 1
        return found

    def take(self, requests: Sequence[Request], blow: int) -> list[int | None]:
        """Use up a recorded roll for each request, and return its place in `rolls`, or None."""
        fallen = (self._rolls[self._key(request.who, request.purpose, blow)] for request in requests)
        taken = [places.popleft() if places else None for places in fallen]
        for request, place in zip(requests, taken, strict=True):
            if place is not None:
                self.rolls[place] = self._for(request, place)
        return taken

    def note_roll(self, place: int, roll: Roll) -> None:
        """Note how a recorded roll has gone this time, and keep any dice that it has gained."""
        was = replace(self.rolls[place], subject=roll.request.purpose.subject)
        if roll.thrown and roll.thrown.bonus:  # dice that it does not take this time are kept for another
            gained = Counter(roll.thrown.bonus) - Counter(was.bonus)
            was = replace(was, bonus=(*was.bonus, *gained.elements()))
        is_thrown = roll.thrown and not roll.answer
        self.rolls[place] = _with_more_dice(was, roll.request.test.dicing, roll.thrown if is_thrown else None)
        self.recalled.append(Recalled(place, roll))

    def take_amount(
        self, who: str, purpose: Purpose, blow: int, amount: Amount, anew: Throw
    ) -> Thrown | None:
        """Use up a recorded amount and return it as thrown again, or None if there is none."""
        if not (fallen := self._amounts[self._key(who, purpose, blow)]):
            return None
        place = fallen.popleft()
        was = replace(self.amounts[place], subject=purpose.subject)
        thrown = Thrown(was.answer.result or 0) if was.answer else thrown_again(was, Total(amount), anew)
        self.amounts[place] = _with_more_dice(was, Total(amount), None if was.answer else thrown)
        self.recalled.append(Recalled(place, amount=amount, total=thrown.natural))
        return thrown

    def as_it_went(self, *, discards: bool) -> Played:
        """Return the command's record as it has now been played.

        If it `discards`, what was not needed this time is never used again.
        """
        if not discards:
            return replace(self.played, rolls=self.rolls, amounts=self.amounts)
        rolls = {recalled.at for recalled in self.recalled if recalled.roll}
        amounts = {recalled.at for recalled in self.recalled if not recalled.roll}
        return replace(
            self.played,
            rolls=[
                rolled if place in rolls else replace(rolled, is_discarded=True)
                for place, rolled in enumerate(self.rolls)
                if place in rolls or rolled.ahead
            ],
            amounts=[rolled for place, rolled in enumerate(self.amounts) if place in amounts],
        )


def _with_more_dice(was: Rolled, dicing: Dicing, thrown: Thrown | None) -> Rolled:
    """Return the record with the new throw in it, if that has more dice or dice of another size."""
    if thrown and (len(thrown.faces) > len(was.faces) or _sides_of(dicing) != was.sides):
        return replace(was, natural=thrown.natural, faces=thrown.faces, sides=_sides_of(dicing))
    return was
