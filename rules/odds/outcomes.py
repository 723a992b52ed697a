"""Every way in which one roll can come out, with its chance."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import product

from msgspec import Struct

from rules.dice.amounts import Flat
from rules.dice.bonus_dice import with_bonus_dice
from rules.dice.checks import Check, Outcome
from rules.dice.throws import Dicing, Percentile, Pool, Total
from rules.model import limits
from rules.model.results import TableResult
from rules.odds.amounts import Chances, chances_of, gathered
from rules.odds.distribution import Distribution, binomial

# One that is possible but too rare for a float has a chance of 0.
Outcomes = Sequence[tuple[Outcome, float]]


def _net_of_one_die(pool: Pool) -> Distribution:
    """Return the distribution of what one die adds to a pool, with its extra dice and cancelling."""

    def worth(face: int) -> int:
        """Return 1 for a success, less 1 if the face cancels one."""
        return (face >= pool.difficulty) - (pool.cancel and face == 1)

    last = limits.EXPLOSIONS if pool.again else 0
    net = gathered(
        (tops + worth(face), (1 / pool.sides) ** (tops + 1))
        for tops in range(last + 1)
        for face in range(1, pool.sides + 1 if tops == last else pool.sides)
    )
    return Distribution.of(net)


def _pool_chances(pool: Pool) -> Chances:
    """Return the chance of each number of successes in a pool, with -1 for a botch."""
    misses = (pool.difficulty - 1) / pool.sides
    possible = dict.fromkeys(range(pool.count + 1), 0.0) if misses else {}
    if pool.is_plain:
        return possible | dict(binomial(pool.count, 1 - misses).items())
    one, net = _net_of_one_die(pool), Distribution(0, [1.0])
    for _ in range(pool.count):
        net += one
    chances = possible | gathered((max(0, successes), chance) for successes, chance in net.items())
    if pool.botch and misses and pool.count:
        chances[-1] = misses**pool.count - (misses - 1 / pool.sides) ** pool.count
        chances[0] = max(0.0, chances[0] - chances[-1])
    return chances


def _percentile_chances(dice: Percentile) -> Chances:
    """Return the chance of each reading of a d100 with its extra tens dice."""
    falls = list(product(range(10), repeat=2 + abs(dice.extra)))
    return gathered((dice.read(tens, units), 1 / len(falls)) for *tens, units in falls)


@lru_cache(maxsize=512)
def _natural_chances(dicing: Dicing) -> Chances:
    """Return the chance of each result of the dice, before any modifier."""
    if isinstance(dicing, Total):
        return chances_of(dicing.amount)
    return _pool_chances(dicing) if isinstance(dicing, Pool) else _percentile_chances(dicing)


@lru_cache(maxsize=2048)
def _every_outcome(check: Check) -> Outcomes:
    """Return every outcome that a check's dice can give, with its chance."""
    dicing, naturals = check.dicing, _natural_chances(check.dicing)
    falls = [(natural, 0, chance) for natural, chance in naturals.items()]
    if check.counts_tops and isinstance(dicing, Total) and dicing.keeps_highest:
        by_tops = binomial(dicing.count, 1 / dicing.sides).items()
        falls = [(natural, 0, chance) for natural, chance in naturals.items() if natural < dicing.sides]
        falls += [(dicing.sides, tops, chance) for tops, chance in by_tops if tops]
    return _with_any_bonus(check, falls)


def _with_any_bonus(check: Check, falls: Sequence[tuple[int, int, float]]) -> Outcomes:
    """Return the outcomes of these falls, with each total of any bonus dice.

    A fall is what the roll's own dice come to, how many show their top face, and the chance of that.
    """
    bonuses = chances_of(with_bonus_dice(Flat(0), check.bonus_dice)).items()
    return [
        (check.of_dice(natural, tops, added), chance * share)
        for natural, tops, chance in falls
        for added, share in bonuses
    ]


def outcomes(check: Check, typed: TableResult | None = None) -> Outcomes:
    """Return every outcome of a check with its chance, or just the one if its result has been typed."""
    if not typed or typed.result is None:
        return _every_outcome(check)
    if check.awaits_bonus_dice(typed):
        return _with_any_bonus(check, [(typed.thrown.natural if typed.thrown else typed.result, 0, 1.0)])
    return [(check.of_typed(typed), 1.0)]


def merged(every: Outcomes, key: Callable[[Outcome], Hashable]) -> Outcomes:
    """Return one outcome for each key, with the chances of all that share it. The last stands for them."""
    by_key: dict[Hashable, tuple[Outcome, float]] = {}
    for outcome, chance in every:
        alike = key(outcome)
        _earlier, so_far = by_key.get(alike, (outcome, 0.0))
        by_key[alike] = outcome, chance + so_far
    return list(by_key.values())


@lru_cache(maxsize=1024)
def one_of_each_degree(check: Check) -> Outcomes:
    """Return one outcome for each degree, with that degree's chance, for rules that go by degree alone."""
    return merged(_every_outcome(check), lambda outcome: outcome.degree)


class Roller(Struct, frozen=True):
    """Someone who makes the same roll each turn, after `idle` turns of making none."""

    check: Check
    typed: tuple[TableResult, ...] = ()
    idle: int = 0
    first: Check | None = None  # their first roll, if something changes that one alone

    @property
    def alike_after(self) -> int:
        """The last turn that is idle, typed ahead or changed. All later turns have the same odds."""
        return self.idle + max(len(self.typed), 1 if self.first else 0)

    def check_on(self, turn: int) -> Check:
        """Return the check that they make on this turn, counted from 1."""
        return self.first if self.first and turn == self.idle + 1 else self.check

    def on(self, turn: int) -> Outcomes:
        """Return the outcomes of their roll on this turn, counted from 1. An idle turn has none."""
        if turn <= self.idle:
            return ()
        made = turn - self.idle - 1
        return outcomes(self.check_on(turn), self.typed[made] if made < len(self.typed) else None)
