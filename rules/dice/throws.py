"""The three ways in which a roll's dice are read: added up, counted as successes, or as tens and units."""

from msgspec import Struct

from rules.dice.amounts import Amount, Dice, Throw, rolled
from rules.model import limits
from rules.model.results import Thrown


class Total(Struct, frozen=True):
    amount: Amount

    @property
    def count(self) -> int:
        return self.amount.dice

    @property
    def sides(self) -> int:
        return next((each.sides for each in self.amount.parts() if isinstance(each, Dice)), 0)

    @property
    def keeps_highest(self) -> bool:
        dice = self.amount
        is_plain = isinstance(dice, Dice) and not (dice.explodes or dice.fate)
        return isinstance(dice, Dice) and is_plain and dice.kept == 1 and dice.select in ("", "kh", "dl")

    def bounds(self) -> tuple[int, int]:
        return self.amount.bounds()

    def throw(self, throw: Throw) -> Thrown:
        dice = self.amount
        if isinstance(dice, Dice) and dice.count == 1 and dice.is_plain_sum:
            (face,) = throw(1, dice.sides)  # a forecast throws a d20 by the ten thousand
            return Thrown(face, (face,), int(face == dice.sides))
        natural, faces = rolled(dice, throw)
        return Thrown(natural, tuple(faces), faces.count(self.sides) if self.keeps_highest else 0)

    def __str__(self) -> str:
        return str(self.amount).removeprefix("1" if str(self.amount).startswith("1d") else "")


class Pool(Struct, frozen=True):
    """Its result is never below 0, except that a botch is -1."""

    count: int
    sides: int
    difficulty: int
    again: bool = False
    cancel: bool = False
    botch: bool = False

    @property
    def is_plain(self) -> bool:
        return not (self.again or self.cancel or self.botch)

    def bounds(self) -> tuple[int, int]:
        return -self.botch, self.count * (1 + limits.EXPLOSIONS * self.again)

    def throw(self, throw: Throw) -> Thrown:
        faces = latest = throw(self.count, self.sides)
        for _ in range(limits.EXPLOSIONS * self.again):
            if tops := latest.count(self.sides):
                latest = throw(tops, self.sides)
                faces = faces + latest
        hits, ones = len([face for face in faces if face >= self.difficulty]), faces.count(1)
        is_botched = self.botch and ones and not hits
        return Thrown(-1 if is_botched else max(0, hits - ones * self.cancel), tuple(faces))

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"


class Percentile(Struct, frozen=True):
    """A d100 with `extra` tens dice. Above 0 the lowest reading counts, and below 0 the highest."""

    extra: int

    count = 1
    sides = 100

    def bounds(self) -> tuple[int, int]:
        return 1, 100

    def read(self, tens: list[int], units: int) -> int:
        readings = [10 * each + units or 100 for each in tens]
        return min(readings) if self.extra > 0 else max(readings)

    def throw(self, throw: Throw) -> Thrown:
        *tens, units = (each - 1 for each in throw(2 + abs(self.extra), 10))
        return Thrown(self.read(tens, units), (*(10 * each for each in tens), units))

    def __str__(self) -> str:
        return f"d100 ({self.extra:+}d10)" if self.extra else "d100"


Dicing = Total | Pool | Percentile
