"""How much work exact odds would take, so that dice which could stall a key are refused beforehand."""

from functools import lru_cache

from rules.dice.amounts import Amount, Arithmetic, Dice, Extreme
from rules.dice.bonus_dice import spell_bonus_dice
from rules.dice.checks import Check
from rules.dice.throws import Pool, Total
from rules.model import limits
from rules.model.messages import Refusal

# In additions, of which some ten million are done in a second.
_MOST_FOR_DAMAGE = 500_000
_MOST_FOR_A_ROLL = 60_000
_MOST_WITH_BONUS_DICE = 250_000
_JUDGING_A_STEP = 3


def _span(amount: Amount) -> int:
    """Return how many whole numbers lie between an amount's least and most, counting both."""
    lowest, highest = amount.bounds()
    return highest - lowest + 1


def _effort(amount: Amount) -> int:
    """Return roughly how many additions an amount's exact odds would take."""
    if _span(amount) > limits.OUTCOMES:
        return _MOST_FOR_DAMAGE + 1
    if isinstance(amount, Arithmetic | Extreme):
        return _effort(amount.left) + _effort(amount.right) + 2 * _span(amount.left) * _span(amount.right)
    if not isinstance(amount, Dice):
        return 0
    one_die = _span(Dice(1, amount.sides, amount.fate, amount.explodes))
    if amount.select:
        return one_die * amount.kept * (amount.kept - 1) * _span(amount) + 10 * one_die * amount.kept
    return one_die * (amount.count - 1) * _span(amount) // 2


def too_many_outcomes(dice: object) -> Refusal:
    """Return the refusal of dice whose exact odds would take too long."""
    return Refusal("{dice} has too many outcomes for exact odds. Use fewer or smaller dice.", dice=str(dice))


@lru_cache(maxsize=1024)
def check_damage_dice(amount: Amount) -> Amount:
    """Return an amount of damage, or refuse it if its exact odds would take too long."""
    if _effort(amount) > _MOST_FOR_DAMAGE:
        raise too_many_outcomes(amount)
    return amount


def check_roll_dice(check: Check) -> Check:
    """Return a check, or refuse it if working out and judging all its results would take too long."""
    dicing = check.dicing
    if isinstance(dicing, Total):
        effort, results = _effort(dicing.amount), _span(dicing.amount) + dicing.count * check.counts_tops
        results *= 1 + sum(abs(die) - 1 for die in check.bonus_dice)
    elif isinstance(dicing, Pool):
        effort, results = 0, 2 * dicing.count + limits.EXPLOSIONS
    else:
        effort, results = 0, dicing.sides
    most = _MOST_WITH_BONUS_DICE if check.bonus_dice else _MOST_FOR_A_ROLL
    if effort + results * check.size * _JUDGING_A_STEP > most:
        raise too_many_outcomes(f"{dicing}{spell_bonus_dice(check.bonus_dice)}")
    return check
