"""Recognises the pools that only count successes, whose odds can be had without judging every outcome."""

from functools import lru_cache

from rules.dice.checks import Check
from rules.dice.throws import Pool
from rules.model import limits
from rules.model.state import Spectacular
from rules.odds.runner import Test


def _counts_from(check: Check, needed: int) -> bool:
    """Return whether a check is a plain pool that gains one at `needed` successes, and one for each more."""
    if not isinstance(pool := check.dicing, Pool) or not pool.is_plain or check.add or check.shift:
        return False
    judged = (check.of_dice(result) for result in range(pool.count + needed + 1))
    return all(
        outcome.gain == max(0, outcome.result - needed + 1) and not outcome.wipes for outcome in judged
    )


@lru_cache(maxsize=4096)
def adds_successes(check: Check) -> bool:
    """Return whether a check is a plain pool that gains one for each success."""
    return _counts_from(check, 1)


@lru_cache(maxsize=4096)
def as_test(check: Check, effect: Spectacular | None) -> Test | None:
    """Return a check as the simple test of an extended action, or None if its rule does not fit one."""
    pool, needed = check.dicing, check.target
    if not (effect and isinstance(pool, Pool) and 0 < needed <= limits.DICE and _counts_from(check, needed)):
        return None
    judged = [check.of_dice(result) for result in range(pool.count + 1)]
    first = next((outcome.result for outcome in judged if outcome.critical), 0)
    if check.rule.critical is None or any(
        (outcome.passed, outcome.critical) != (outcome.result >= needed, 0 < first <= outcome.result)
        for outcome in judged
    ):
        return None
    return Test(pool.count, (pool.sides - pool.difficulty + 1) / pool.sides, needed, first, effect)
