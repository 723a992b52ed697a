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
    """The chances of each way, added up."""
    chances: dict[Way, float] = defaultdict(float)
    for way, chance in pairs:
        chances[way] += chance
    return dict(chances)


def _one_die(dice: Dice) -> Chances:
    sides = dice.sides
    if dice.fate:
        return dict.fromkeys((-1, 0, 1), 1 / 3)
    last = limits.EXPLOSIONS if dice.explodes else 0
    return {
        tops * sides + face: (1 / sides) ** (tops + 1)
        for tops in range(last + 1)
        for face in range(1, sides + (tops == last))
    }


def _sum_of(die: Chances, count: int) -> Chances:
    lowest = min(die)
    one, total = [die.get(each, 0.0) for each in range(lowest, max(die) + 1)], [1.0]
    for _ in range(count):
        total = convolve(total, one)
    return {number: chance for number, chance in enumerate(total, lowest * count) if chance}


def _sum_of_kept(die: Chances, dice: Dice) -> Chances:
    """Goes through the faces from the best, deciding how many dice show each, until enough are kept."""
    faces = sorted(die, reverse=dice.select in ("kh", "dl"))
    undecided, done = {(0, 0): 1.0}, []  # by the number of dice placed, and their sum
    for at, face in enumerate(faces):
        share = min(1.0, die[face] / sum(die[each] for each in faces[at:]))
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
    theirs = chances_of(right).items()
    return gathered((combine(a, b), p * q) for a, p in chances_of(left).items() for b, q in theirs)


@lru_cache(maxsize=512)
def chances_of(amount: Amount) -> Chances:
    if isinstance(amount, Arithmetic):
        return _combined(amount.left, OPERATIONS[amount.sign], amount.right)
    if isinstance(amount, Extreme):
        return _combined(amount.left, amount.pick, amount.right)
    if not isinstance(amount, Dice) or not amount.kept:
        return {amount.bounds()[0]: 1.0}
    return (
        _sum_of_kept(_one_die(amount), amount) if amount.select else _sum_of(_one_die(amount), amount.count)
    )


@lru_cache(maxsize=512)
def damage_chances(amount: Amount) -> Chances:
    """As damage, which is never below 0."""
    return gathered((max(0, total), chance) for total, chance in chances_of(amount).items())


@lru_cache(maxsize=512)
def mean_damage(amount: Amount) -> int:
    """Rounded down, as a stat block has it."""
    return floor(sum(total * chance for total, chance in damage_chances(amount).items()) + 1e-9)
