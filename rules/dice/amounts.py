"""Amounts as trees. Each knows its range, can be rolled, and prints as text that reads back the same."""

import operator
from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct

from rules.dice.generator import check_dice
from rules.model import limits
from rules.model.messages import Refusal
from rules.model.records import replace

Throw = Callable[[int, int], list[int]]  # the faces of so many dice of so many sides
Sign = Literal["+", "-", "*", "/"]

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
_SUM, _PRODUCT, _ATOM = 1, 2, 3


class Amount(Struct, frozen=True):
    """A whole number, or a way to get one from dice and traits."""

    def bounds(self) -> tuple[int, int]:
        """Return the least and the most that it can come to. Its traits must have been filled in."""
        raise NotImplementedError

    def roll(self, throw: Throw) -> int:
        """Return its total, with `throw` giving the faces of its dice."""
        raise NotImplementedError

    def parts(self) -> Iterator["Amount"]:
        """Yield its numbers, dice and traits, from left to right."""
        yield self

    def with_traits(self, points: Callable[[str], int]) -> "Amount":
        """Return the amount with each trait replaced by the number that `points` gives for it."""
        return self

    def binding(self) -> int:
        """Return its operator's precedence, which decides where brackets are printed."""
        return _ATOM

    @property
    def dice(self) -> int:
        """How many dice it has, before any explode."""
        return 0

    @property
    def traits(self) -> list[str]:
        """The names of the traits in it."""
        return [part.name for part in self.parts() if isinstance(part, Trait)]

    @property
    def lowest(self) -> int:
        """The least that it can come to, but not below 0, as damage and hit points never are."""
        return max(0, self.bounds()[0])

    @property
    def highest(self) -> int:
        """The most that it can come to, but not below 0."""
        return max(0, self.bounds()[1])

    def checked(self) -> "Amount":
        """Return the amount, or refuse it if it has too many dice or could be too large.

        With traits, its size is known only once they are.
        """
        check_dice(self.dice)
        if not self.traits and max(map(abs, self.bounds())) > limits.POINTS:
            raise Refusal("{word} is past the limit of {limit}.", word=str(self), limit=limits.POINTS)
        return self


class Flat(Amount, frozen=True):
    """A plain number."""

    value: int

    def bounds(self) -> tuple[int, int]:
        """Return the number itself as both the lowest and the highest total."""
        return self.value, self.value

    def roll(self, throw: Throw) -> int:
        """Return the number itself, without throwing any dice."""
        return self.value

    def binding(self) -> int:
        """Return the precedence of a sum if the number is negative, and otherwise the tightest."""
        return _SUM if self.value < 0 else _ATOM

    def __str__(self) -> str:
        return str(self.value)


class Trait(Amount, frozen=True):
    """A name that stands for a number, such as `strength`, until that is filled in."""

    name: str

    def with_traits(self, points: Callable[[str], int]) -> Amount:
        """Return the plain number that `points` gives for this trait's name."""
        return Flat(points(self.name))

    def __str__(self) -> str:
        return self.name


class OfRoll(Amount, frozen=True):
    """The `result` or `critical` of a roll that is yet to be made. It is read again once that is known."""

    name: str

    def bounds(self) -> tuple[int, int]:
        """Return 0 and 1, which stand in for the bounds until the roll is made."""
        return 0, 1

    def __str__(self) -> str:
        return self.name


class Dice(Amount, frozen=True):
    """Several dice of one kind, such as `4d6kh3`."""

    count: int
    sides: int
    fate: bool = False  # three sides, which show -1, 0 and 1
    explodes: bool = False
    select: str = ""  # kh, kl, dh or dl: keep or drop the highest or lowest
    selected: int = 0

    @property
    def dice(self) -> int:
        """How many dice it has, before any explode."""
        return self.count

    @property
    def kept(self) -> int:
        """How many of the dice count toward the total."""
        if not self.select:
            return self.count
        return self.selected if self.select[0] == "k" else self.count - self.selected

    def bounds(self) -> tuple[int, int]:
        """Return the lowest and highest totals of the kept dice, counting every explosion allowed."""
        if self.fate:
            return -self.kept, self.kept
        return self.kept, self.kept * self.sides * (1 + limits.EXPLOSIONS if self.explodes else 1)

    @property
    def is_plain_sum(self) -> bool:
        """Whether the total is just the sum of all the faces."""
        return not (self.fate or self.explodes or self.select)

    def roll(self, throw: Throw) -> int:
        """Throw the dice, exploding any that should, and return the sum of those that are kept."""
        if self.is_plain_sum:
            return sum(throw(self.count, self.sides))
        faces = [self._die_value(face, throw) for face in throw(self.count, self.sides)]
        faces.sort(reverse=self.select in ("kh", "dl"))
        return sum(faces[: self.kept])

    def _die_value(self, face: int, throw: Throw) -> int:
        """Return what one die that shows `face` counts for, throwing it again while it explodes."""
        if self.fate:
            return face - 2
        worth = face
        for _ in range(limits.EXPLOSIONS if self.explodes else 0):
            if face != self.sides:
                break
            (face,) = throw(1, self.sides)
            worth += face
        return worth

    def __str__(self) -> str:
        selection = f"{self.select}{self.selected}" if self.select else ""
        return f"{self.count}d{'F' if self.fate else self.sides}{'!' if self.explodes else ''}{selection}"


class Arithmetic(Amount, frozen=True):
    """Two amounts added, subtracted, multiplied or divided. Division rounds down."""

    left: Amount
    sign: Sign
    right: Amount

    @property
    def dice(self) -> int:
        """How many dice its two sides have, before any explode."""
        return self.left.dice + self.right.dice

    def bounds(self) -> tuple[int, int]:
        """Return the lowest and highest results of the operation, or refuse one that could divide by 0."""
        lefts, rights = self.left.bounds(), self.right.bounds()
        if self.sign == "/" and rights[0] <= 0 <= rights[1]:
            raise Refusal("{word} could divide by 0.", word=str(self))
        corners = [OPERATIONS[self.sign](left, right) for left in lefts for right in rights]
        return min(corners), max(corners)

    def roll(self, throw: Throw) -> int:
        """Roll the left amount and then the right, and return the result of the operation on them."""
        return OPERATIONS[self.sign](self.left.roll(throw), self.right.roll(throw))

    def parts(self) -> Iterator[Amount]:
        """Yield the numbers, dice and names of the left amount, and then those of the right."""
        yield from self.left.parts()
        yield from self.right.parts()

    def with_traits(self, points: Callable[[str], int]) -> Amount:
        """Return the same operation with the traits on both sides replaced by their points."""
        return Arithmetic(self.left.with_traits(points), self.sign, self.right.with_traits(points))

    def binding(self) -> int:
        """Return the precedence of a sum for `+` and `-`, and that of a product otherwise."""
        return _SUM if self.sign in "+-" else _PRODUCT

    def __str__(self) -> str:
        left = f"({self.left})" if self.left.binding() < self.binding() else str(self.left)
        right = f"({self.right})" if self.right.binding() <= self.binding() else str(self.right)
        if left == "0" and self.sign == "-":  # as `negated` makes it
            return f"-{right}"
        return f"{left}{self.sign}{right}"


class Extreme(Amount, frozen=True):
    """The `min` or `max` of two amounts. Only a pack's formulas have one."""

    left: Amount
    word: str
    right: Amount

    @property
    def dice(self) -> int:
        """How many dice its two sides have, before any explode."""
        return self.left.dice + self.right.dice

    def pick(self, left: int, right: int) -> int:
        """Return the lesser of two numbers for a `min`, and the greater for a `max`."""
        return min(left, right) if self.word == "min" else max(left, right)

    def bounds(self) -> tuple[int, int]:
        """Return the `min` or `max` of the two amounts' lowest totals, and that of their highest."""
        lowest, highest = map(self.pick, self.left.bounds(), self.right.bounds())
        return lowest, highest

    def roll(self, throw: Throw) -> int:
        """Roll both amounts, and return the lesser total for a `min` or the greater for a `max`."""
        return self.pick(self.left.roll(throw), self.right.roll(throw))

    def parts(self) -> Iterator[Amount]:
        """Yield the numbers, dice and names of the left amount, and then those of the right."""
        yield from self.left.parts()
        yield from self.right.parts()

    def __str__(self) -> str:
        return f"{self.word}({self.left},{self.right})"


def rolled(amount: Amount, throw: Throw) -> tuple[int, list[int]]:
    """Roll an amount, and return its total and the faces as they fell."""
    faces: list[int] = []

    def throw_and_note(count: int, sides: int) -> list[int]:
        """Throw dice and add their faces to the list, with Fate dice as -1, 0 and 1."""
        fell = throw(count, sides)
        is_fate = sides == 3 and next(are_fate, False)
        faces.extend([face - 2 for face in fell] if is_fate else fell)
        return fell

    are_fate = (part.fate for part in amount.parts() if isinstance(part, Dice) and part.sides == 3)
    return amount.roll(throw_and_note), faces


def negated(amount: Amount) -> Amount:
    """Return the amount with its sign changed."""
    return Flat(-amount.value) if isinstance(amount, Flat) else Arithmetic(Flat(0), "-", amount)


def with_dice_twice(amount: Amount) -> Amount:
    """Return the amount with its dice doubled and its numbers as they are, as on a critical hit."""
    if isinstance(amount, Dice):
        return Arithmetic(amount, "+", amount) if amount.select else replace(amount, count=2 * amount.count)
    if isinstance(amount, Arithmetic | Extreme):
        return replace(amount, left=with_dice_twice(amount.left), right=with_dice_twice(amount.right))
    return amount


def without_dice(amount: Amount) -> Amount:
    """Return the amount with 0 in place of all its dice."""
    if isinstance(amount, Arithmetic | Extreme):
        return replace(amount, left=without_dice(amount.left), right=without_dice(amount.right))
    return Flat(0) if isinstance(amount, Dice) else amount
