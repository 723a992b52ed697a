"""The chance of each total of an amount."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import lru_cache
from math import comb, floor
from typing import TypeVar

from rules.dice.amounts import OPERATIONS, Amount, Arithmetic, Dice, Extreme
from rules.model import limits
from rules.odds.distribution import convolve

Chances = Mapping[int, float]
Way = TypeVar("Way", bound=Hashable)


def gathered(pairs: Iterable[tuple[Way, float]]) -> dict[Way, float]:
    """Return the total chance of each way, from pairs of a way and a chance in which ways may repeat."""
    chances: dict[Way, float] = defaultdict(float)
    for way, chance in pairs:
        chances[way] += chance
    return dict(chances)


def _one_die(dice: Dice) -> Chances:
    """Return the chance of each value of one of these dice, with any explosions."""
    sides = dice.sides
    if dice.fate:
        return dict.fromkeys((-1, 0, 1), 1 / 3)
    last = limits.EXPLOSIONS if dice.explodes else 0
    return {
        tops * sides + face: (1 / sides) ** (tops + 1)
        for tops in range(last + 1)
        for face in range(1, sides + 1 if tops == last else sides)  # a top face explodes, but for the last
    }


def _sum_of(die: Chances, count: int) -> Chances:
    """Return the chance of each total of `count` dice, from the chances of one."""
    lowest = min(die)
    one, total = [die.get(face, 0.0) for face in range(lowest, max(die) + 1)], [1.0]
    for _ in range(count):
        total = convolve(total, one)
    return {number: chance for number, chance in enumerate(total, lowest * count) if chance}


def _sum_of_kept(die: Chances, dice: Dice) -> Chances:
    """Return the chance of each total of the dice that are kept, as in `4d6kh3`.

    It goes through the faces from the first to be kept, deciding how many dice show each, until enough are.
    """
    faces = sorted(die, reverse=dice.select in ("kh", "dl"))
    undecided, done = {(0, 0): 1.0}, []  # by the number of dice placed, and their sum
    for index, face in enumerate(faces):
        share = min(1.0, die[face] / sum(die[later] for later in faces[index:]))
        following: dict[tuple[int, int], float] = defaultdict(float)
        for (placed, total), chance in undecided.items():
            left, wanted = dice.count - placed, dice.kept - placed
            exactly = [comb(left, n) * share**n * (1 - share) ** (left - n) for n in range(wanted)]
            for showing, odds in enumerate(exactly):
                following[placed + showing, total + showing * face] += chance * odds
            done.append((total + wanted * face, chance * max(0.0, 1 - sum(exactly))))
        undecided = following
    return gathered(done)


def _combined(left: Amount, combine: Callable[[int, int], int], right: Amount) -> Chances:
    """Return the chance of each result of combining two independent amounts, as by adding them."""
    lefts, rights = chances_of(left).items(), chances_of(right).items()
    return gathered(
        (combine(left_total, right_total), left_chance * right_chance)
        for left_total, left_chance in lefts
        for right_total, right_chance in rights
    )


@lru_cache(maxsize=512)
def chances_of(amount: Amount) -> Chances:
    """Return the exact chance of each total of an amount."""
    if isinstance(amount, Arithmetic):
        return _combined(amount.left, OPERATIONS[amount.sign], amount.right)
    if isinstance(amount, Extreme):
        return _combined(amount.left, amount.pick, amount.right)
    if not isinstance(amount, Dice) or not amount.kept:
        return {amount.bounds()[0]: 1.0}
    die = _one_die(amount)
    return _sum_of_kept(die, amount) if amount.select else _sum_of(die, amount.count)


@lru_cache(maxsize=512)
def damage_chances(amount: Amount) -> Chances:
    """Return the chance of each total of an amount as damage, which is never below 0."""
    return gathered((max(0, total), chance) for total, chance in chances_of(amount).items())


@lru_cache(maxsize=512)
def mean_damage(amount: Amount) -> int:
    """Return an amount's average damage, rounded down as a stat block has it."""
    return floor(sum(total * chance for total, chance in damage_chances(amount).items()) + 1e-9)
