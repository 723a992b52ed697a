"""The three ways in which a roll's dice are read: added up, counted as successes, or as tens and units."""

from msgspec import Struct

from rules.dice.amounts import Amount, Dice, Throw, rolled
from rules.model import limits
from rules.model.results import Thrown


class Total(Struct, frozen=True):
    """Dice whose result is their total, such as `2d6` or `2d20kh1`."""

    amount: Amount

    @property
    def count(self) -> int:
        """How many dice are thrown."""
        return self.amount.dice

    @property
    def sides(self) -> int:
        """How many sides the first of its dice has, or 0 if it has none."""
        return next((part.sides for part in self.amount.parts() if isinstance(part, Dice)), 0)

    @property
    def keeps_highest(self) -> bool:
        """Whether the result is the highest face of some ordinary dice, or the face of just one."""
        dice = self.amount
        if not isinstance(dice, Dice) or dice.explodes or dice.fate:
            return False
        return dice.kept == 1 and dice.select in ("", "kh", "dl")

    def bounds(self) -> tuple[int, int]:
        """Return the least and the most that the dice can come to."""
        return self.amount.bounds()

    def throw(self, throw: Throw) -> Thrown:
        """Throw the dice, and return their total, their faces and the top faces that count."""
        dice = self.amount
        if isinstance(dice, Dice) and dice.count == 1 and dice.is_plain_sum:
            (face,) = throw(1, dice.sides)  # a forecast throws a d20 by the ten thousand
            return Thrown(face, (face,), int(face == dice.sides))
        natural, faces = rolled(dice, throw)
        return Thrown(natural, tuple(faces), faces.count(self.sides) if self.keeps_highest else 0)

    def __str__(self) -> str:
        text = str(self.amount)
        return text.removeprefix("1") if text.startswith("1d") else text


class Pool(Struct, frozen=True):
    """Dice whose result is how many reach the `difficulty`.

    It is never below 0, except that a botch is -1.
    """

    count: int
    sides: int
    difficulty: int
    again: bool = False  # each top face earns another die
    cancel: bool = False  # each 1 takes away a success
    botch: bool = False  # a 1 with no success is a botch

    @property
    def is_plain(self) -> bool:
        """Whether successes are simply counted, with no extra dice, cancelling or botch."""
        return not (self.again or self.cancel or self.botch)

    def bounds(self) -> tuple[int, int]:
        """Return the least and the most that the result can be."""
        most = self.count * (1 + limits.EXPLOSIONS) if self.again else self.count
        return (-1 if self.botch else 0), most

    def throw(self, throw: Throw) -> Thrown:
        """Throw the pool and any extra dice that it earns, and return its successes and faces."""
        faces = latest = throw(self.count, self.sides)
        for _ in range(limits.EXPLOSIONS if self.again else 0):
            if tops := latest.count(self.sides):
                latest = throw(tops, self.sides)
                faces = faces + latest
        hits, ones = len([face for face in faces if face >= self.difficulty]), faces.count(1)
        is_botched = self.botch and ones and not hits
        net = max(0, hits - ones) if self.cancel else hits
        return Thrown(-1 if is_botched else net, tuple(faces))

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"


class Percentile(Struct, frozen=True):
    """A d100 with `extra` tens dice. Above 0 the lowest reading counts, and below 0 the highest."""

    extra: int

    count = 1
    sides = 100

    def bounds(self) -> tuple[int, int]:
        """Return the least and the most that the result can be."""
        return 1, 100

    def read(self, tens: list[int], units: int) -> int:
        """Return the reading that counts, from digits of 0 to 9 on each die. All zeros read as 100."""
        readings = [(10 * digit + units) or 100 for digit in tens]
        return min(readings) if self.extra > 0 else max(readings)

    def throw(self, throw: Throw) -> Thrown:
        """Throw the tens dice and the units die, and return the reading and the faces."""
        *tens, units = (face - 1 for face in throw(2 + abs(self.extra), 10))
        return Thrown(self.read(tens, units), (*(10 * digit for digit in tens), units))

    def __str__(self) -> str:
        return f"d100 ({self.extra:+}d10)" if self.extra else "d100"


Dicing = Total | Pool | Percentile
