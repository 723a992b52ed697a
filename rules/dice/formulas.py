"""A pack's formulas: amounts, with comparisons, `and`, `or`, `not`, `min`, `max`, and `(trait)d6`.

What is true is 1 and what is false is 0. Dividing by 0 gives 0, so that no formula can stop a turn.
"""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, reduce

from rules.dice.amounts import OPERATIONS, Amount, Arithmetic, Dice, Extreme, Flat, Trait
from rules.dice.generator import check_dice
from rules.dice.notation import NUMBER, WORD, AmountReader, check_length
from rules.model import limits
from rules.model.messages import Refusal
from rules.model.pack import Formula
from rules.model.records import replace

Names = Mapping[str, int]

_CONSTANTS = {"true": 1, "otherwise": 1, "false": 0}
RESERVED = (*_CONSTANTS, "and", "or", "not", "min", "max", "half", "double", "x")
_SIGNS: dict[str, Callable[[int, int], int]] = OPERATIONS | {
    "/": lambda left, right: left // right if right else 0,
    ">=": operator.ge,
    "<=": operator.le,
    "!=": operator.ne,
    "==": operator.eq,
    "=": operator.eq,
    ">": operator.gt,
    "<": operator.lt,
    "and": lambda left, right: bool(left and right),
    "or": lambda left, right: bool(left or right),
}
_COMPARES = re.compile(r"[<>=!]=|[<>=]")
_OR, _AND, _NOT = (re.compile(rf"{word}\b") for word in ("or", "and", "not"))
_EXTREME = re.compile(r"(min|max) *\(")
_SIDES = re.compile(r"d(?:([0-9]+|%|[fF]\b)|(?=\())", re.IGNORECASE)


class Judgement(Amount, frozen=True):
    """Two parts of a formula joined by a comparison, `and` or `or`. It comes to 1 or 0."""

    left: Amount
    sign: str
    right: Amount


class Handful(Amount, frozen=True):
    """Dice whose number and sides are yet to be worked out. `like` says how they are kept."""

    count: Amount
    sides: Amount
    like: Dice


class _FormulaReader(AmountReader):
    """A parser for a pack's formulas, which adds logic, `min`, `max` and computed dice to amounts."""

    def _amount(self) -> Amount:
        """Read a whole formula: one or more conjunctions joined by `or`."""
        either = self._conjunction()
        while self._take(_OR):
            either = Judgement(either, "or", self._conjunction())
        return either

    def _conjunction(self) -> Amount:
        """Read one or more comparisons joined by `and`."""
        both = self._comparison()
        while self._take(_AND):
            both = Judgement(both, "and", self._comparison())
        return both

    def _comparison(self) -> Amount:
        """Read an amount or a chain of compared amounts, with any `not` before it."""
        if self._take(_NOT):
            return Judgement(self._comparison(), "==", Flat(0))
        left, chain = super()._amount(), []
        while sign := self._take(_COMPARES):  # as in `7 <= total <= 9`
            right = super()._amount()
            chain.append(Judgement(left, sign[0], right))
            left = right
        return reduce(lambda one, other: Judgement(one, "and", other), chain) if chain else left

    def _unsigned(self) -> Amount:
        """Read an atom, or dice whose number and sides may be formulas, as in `(trait)d6`."""
        count = Flat(1) if _SIDES.match(self._rest) else self._atom()
        if not (written := self._take(_SIDES)):
            return count
        sides = None if written[1] else self._bracketed()
        like = self._dice(limits.DICE, (written[1] or "2").lower())
        return Handful(count, sides or Flat(like.sides), like)

    def _atom(self) -> Amount:
        """Read a formula in brackets, a `min` or `max`, a number or a name."""
        if self._rest.startswith("("):
            return self._bracketed()
        if extreme := self._take(_EXTREME):
            return self._extreme(extreme[1])
        if number := self._take(NUMBER):
            return Flat(int(number[0]))
        if name := self._take(WORD):
            return Flat(_CONSTANTS[name[0]]) if name[0] in _CONSTANTS else Trait(name[0])
        raise self._refusal()

    def _extreme(self, word: str) -> Amount:
        """Read the arguments of `min` or `max`, and their closing bracket."""
        amount = self._amount()
        while self._take_sign(","):
            amount = Extreme(amount, word, self._amount())
        if not self._take_sign(")"):
            raise self._refusal()
        return amount

    def _refusal(self) -> Refusal:
        """Return the refusal for a formula that cannot be read any further."""
        if not self._rest:
            return Refusal('the formula "{word}" is not finished.', word=self._typed)
        return Refusal(
            'the formula "{word}" cannot be read from "{rest}" on.', word=self._typed, rest=self._rest
        )


@lru_cache(maxsize=2048)
def tree_of(formula: Formula) -> Amount:
    """Parse a formula, and return its tree. Refuses one that cannot be read."""
    if not isinstance(formula, str):
        return Flat(int(formula))
    check_length(formula)
    plain = re.sub("≤|=<", "<=", re.sub("≥|=>", ">=", formula))
    return _FormulaReader(plain, ()).whole()


def nodes_of(tree: Amount) -> Iterator[Amount]:
    """Yield a formula's tree and every part within it."""
    yield tree
    if isinstance(tree, Handful):
        yield from (*nodes_of(tree.count), *nodes_of(tree.sides))
    elif isinstance(tree, Arithmetic | Judgement | Extreme):
        yield from (*nodes_of(tree.left), *nodes_of(tree.right))


def has_dice(tree: Amount) -> bool:
    """Return whether a formula's tree has dice anywhere in it."""
    return any(isinstance(node, Handful) for node in nodes_of(tree))


@lru_cache(maxsize=2048)
def names_in(formula: Formula) -> frozenset[str]:
    """Return the names that a formula uses."""
    return frozenset(node.name for node in nodes_of(tree_of(formula)) if isinstance(node, Trait))


def _value(tree: Amount, names: Names) -> int:
    """Work out a formula's tree, given the value of each name. Refuses dice."""
    if isinstance(tree, Trait):
        return names[tree.name]
    if isinstance(tree, Flat):
        return tree.value
    if isinstance(tree, Extreme):
        return tree.pick(_value(tree.left, names), _value(tree.right, names))
    if isinstance(tree, Arithmetic | Judgement):
        return _SIGNS[tree.sign](_value(tree.left, names), _value(tree.right, names))
    raise Refusal("dice cannot be rolled here.")


def value_of(formula: Formula, names: Names) -> int:
    """Work out a formula that has no dice, given the value of each name. The result is kept within limits."""
    return max(-limits.POINTS, min(limits.POINTS, int(_value(tree_of(formula), names))))


def holds(formula: Formula, names: Names) -> bool:
    """Return whether a formula is true. A name that is not given is false."""
    return bool(value_of(formula, {name: names.get(name, 0) for name in names_in(formula)}))


def _resolved(tree: Amount, names: Names) -> Amount:
    """Return a formula's tree as an amount, with everything but its dice worked out."""
    if isinstance(tree, Handful):
        count, sides = check_dice(max(0, int(_value(tree.count, names)))), _value(tree.sides, names)
        if not 2 <= sides <= limits.SIDES:
            raise Refusal("Roll at least one die, of 2 to {limit} sides.", limit=limits.SIDES)
        dice = replace(tree.like, count=count, sides=sides, selected=min(count, tree.like.selected))
        return replace(dice, select="", selected=0) if dice.kept == count else dice
    if isinstance(tree, Arithmetic | Extreme) and has_dice(tree):
        left, right = _resolved(tree.left, names), _resolved(tree.right, names)
        if isinstance(tree, Extreme):
            return Extreme(left, tree.word, right)
        return Arithmetic(left, tree.sign, right)
    return Flat(int(_value(tree, names)))


@lru_cache(maxsize=1024)
def _amount_given(formula: Formula, names: tuple[tuple[str, int], ...]) -> Amount:
    """Return a formula as a checked amount. The names come as pairs, so that the result can be cached."""
    return _resolved(tree_of(formula), dict(names)).checked()


def amount_of(formula: Formula, names: Names) -> Amount:
    """Return a formula as an amount, with its names worked out. Refuses one past the limits."""
    return _amount_given(formula, tuple((name, names[name]) for name in names_in(formula)))
