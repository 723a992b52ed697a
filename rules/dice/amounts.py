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
        raise NotImplementedError

    def roll(self, throw: Throw) -> int:
        raise NotImplementedError

    def parts(self) -> Iterator["Amount"]:
        """Its numbers, dice and traits."""
        yield self

    def with_traits(self, points: Callable[[str], int]) -> "Amount":
        return self

    def binding(self) -> int:
        """How tightly it holds together, which decides where brackets are printed."""
        return _ATOM

    @property
    def dice(self) -> int:
        return sum(each.count for each in self.parts() if isinstance(each, Dice))

    @property
    def traits(self) -> list[str]:
        return [each.name for each in self.parts() if isinstance(each, Trait)]

    @property
    def lowest(self) -> int:
        """Neither this nor `highest` goes below 0, as damage and hit points do not."""
        return max(0, self.bounds()[0])

    @property
    def highest(self) -> int:
        return max(0, self.bounds()[1])

    def checked(self) -> "Amount":
        """Refuses an amount that is past a limit. With traits, its size is known only once they are."""
        check_dice(self.dice)
        if not self.traits and max(map(abs, self.bounds())) > limits.POINTS:
            raise Refusal("{word} is past the limit of {limit}.", word=str(self), limit=limits.POINTS)
        return self


class Flat(Amount, frozen=True):
    value: int

    def bounds(self) -> tuple[int, int]:
        return self.value, self.value

    def roll(self, throw: Throw) -> int:
        return self.value

    def binding(self) -> int:
        return _SUM if self.value < 0 else _ATOM

    def __str__(self) -> str:
        return str(self.value)


class Trait(Amount, frozen=True):
    name: str

    def with_traits(self, points: Callable[[str], int]) -> Amount:
        return Flat(points(self.name))

    def __str__(self) -> str:
        return self.name


class OfRoll(Amount, frozen=True):
    """The `result` or `critical` of a roll that is yet to be made. It is read again once that is known."""

    name: str

    def bounds(self) -> tuple[int, int]:
        return 0, 1

    def __str__(self) -> str:
        return self.name


class Dice(Amount, frozen=True):
    count: int
    sides: int
    fate: bool = False  # three sides, which show -1, 0 and 1
    explodes: bool = False
    select: str = ""  # kh, kl, dh or dl: keep or drop the highest or lowest
    selected: int = 0

    @property
    def kept(self) -> int:
        if not self.select:
            return self.count
        return self.selected if self.select[0] == "k" else self.count - self.selected

    def bounds(self) -> tuple[int, int]:
        if self.fate:
            return -self.kept, self.kept
        return self.kept, self.kept * self.sides * (1 + limits.EXPLOSIONS if self.explodes else 1)

    @property
    def is_plain_sum(self) -> bool:
        return not (self.fate or self.explodes or self.select)

    def roll(self, throw: Throw) -> int:
        if self.is_plain_sum:
            return sum(throw(self.count, self.sides))
        faces = [self._worth(face, throw) for face in throw(self.count, self.sides)]
        faces.sort(reverse=self.select in ("kh", "dl"))
        return sum(faces[: self.kept])

    def _worth(self, face: int, throw: Throw) -> int:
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
    left: Amount
    sign: Sign
    right: Amount

    def bounds(self) -> tuple[int, int]:
        lefts, rights = self.left.bounds(), self.right.bounds()
        if self.sign == "/" and rights[0] <= 0 <= rights[1]:
            raise Refusal("{word} could divide by 0.", word=str(self))
        corners = [OPERATIONS[self.sign](left, right) for left in lefts for right in rights]
        return min(corners), max(corners)

    def roll(self, throw: Throw) -> int:
        return OPERATIONS[self.sign](self.left.roll(throw), self.right.roll(throw))

    def parts(self) -> Iterator[Amount]:
        yield from self.left.parts()
        yield from self.right.parts()

    def with_traits(self, points: Callable[[str], int]) -> Amount:
        return Arithmetic(self.left.with_traits(points), self.sign, self.right.with_traits(points))

    def binding(self) -> int:
        return _SUM if self.sign in "+-" else _PRODUCT

    def __str__(self) -> str:
        left = f"({self.left})" if self.left.binding() < self.binding() else str(self.left)
        right = f"({self.right})" if self.right.binding() <= self.binding() else str(self.right)
        return f"{'' if (left, self.sign) == ('0', '-') else left}{self.sign}{right}"


class Extreme(Amount, frozen=True):
    """The `min` or `max` of two. Only a pack's formulas have one."""

    left: Amount
    word: str
    right: Amount

    def pick(self, left: int, right: int) -> int:
        return min(left, right) if self.word == "min" else max(left, right)

    def bounds(self) -> tuple[int, int]:
        lowest, highest = map(self.pick, self.left.bounds(), self.right.bounds())
        return lowest, highest

    def roll(self, throw: Throw) -> int:
        return self.pick(self.left.roll(throw), self.right.roll(throw))

    def parts(self) -> Iterator[Amount]:
        yield from self.left.parts()
        yield from self.right.parts()

    def __str__(self) -> str:
        return f"{self.word}({self.left},{self.right})"


def rolled(amount: Amount, throw: Throw) -> tuple[int, list[int]]:
    """Its total, and the faces as they fell."""
    faces: list[int] = []

    def noting(count: int, sides: int) -> list[int]:
        fell = throw(count, sides)
        faces.extend([each - 2 for each in fell] if sides == 3 and next(are_fate, False) else fell)
        return fell

    are_fate = (each.fate for each in amount.parts() if isinstance(each, Dice) and each.sides == 3)
    return amount.roll(noting), faces


def negated(amount: Amount) -> Amount:
    return Flat(-amount.value) if isinstance(amount, Flat) else Arithmetic(Flat(0), "-", amount)


def with_dice_twice(amount: Amount) -> Amount:
    """As on a critical hit."""
    if isinstance(amount, Dice):
        return Arithmetic(amount, "+", amount) if amount.select else replace(amount, count=2 * amount.count)
    if isinstance(amount, Arithmetic | Extreme):
        return replace(amount, left=with_dice_twice(amount.left), right=with_dice_twice(amount.right))
    return amount


def without_dice(amount: Amount) -> Amount:
    if isinstance(amount, Arithmetic | Extreme):
        return replace(amount, left=without_dice(amount.left), right=without_dice(amount.right))
    return Flat(0) if isinstance(amount, Dice) else amount
