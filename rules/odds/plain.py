"""Which rolls only count successes. Their odds have quicker ways than going through every outcome."""

from functools import lru_cache

from rules.dice.checks import Check
from rules.dice.throws import Pool
from rules.model import limits
from rules.model.state import Spectacular
from rules.odds.runner import Test


def _counts_from(check: Check, needed: int) -> bool:
    """Whether `needed` successes gain one, and each further success one more."""
    if not isinstance(pool := check.dicing, Pool) or not pool.is_plain or check.add or check.shift:
        return False
    judged = (check.of_dice(result) for result in range(pool.count + needed + 1))
    return all(each.gain == max(0, each.result - needed + 1) and not each.wipes for each in judged)


@lru_cache(maxsize=4096)
def adds_successes(check: Check) -> bool:
    return _counts_from(check, 1)


@lru_cache(maxsize=4096)
def as_test(check: Check, effect: Spectacular | None) -> Test | None:
    pool, needed = check.dicing, check.target
    if not (effect and isinstance(pool, Pool) and 0 < needed <= limits.DICE and _counts_from(check, needed)):
        return None
    judged = [check.of_dice(result) for result in range(pool.count + 1)]
    first = next((each.result for each in judged if each.critical), 0)
    if check.rule.critical is None or any(
        (each.passed, each.critical) != (each.result >= needed, 0 < first <= each.result) for each in judged
    ):
        return None
    return Test(pool.count, (pool.sides - pool.difficulty + 1) / pool.sides, needed, first, effect)
