"""Dice that are no trait's: any that are added up, and a pool of so many."""

import re
from math import fsum

from msgspec import Struct

from rules.dice.amounts import Amount, Dice
from rules.dice.purposes import PurposeKind
from rules.dice.rolls import spell_faces
from rules.engine.step import THROWN, Step
from rules.language.numbers import Number, looks_like_amount, pop_amount, typed_amount
from rules.language.phrases import DICE, counts_dice, phrase_ahead
from rules.language.traits import RolledTrait
from rules.language.verb import Context, Kind
from rules.language.who import Who
from rules.language.words import Words
from rules.model import limits
from rules.model.events import EventKind, Tone
from rules.model.messages import N_, Refusal
from rules.odds.outcomes import outcomes
from rules.packs.requests import check_for

LOOSE_DICE = PurposeKind("dice")
POOL_CHANCE = EventKind("pool-chance", "{dice:dice} {chance:percent}", Tone.QUIET)
LOOSE_POOL = EventKind("loose-pool", N_("{result} on {dice:dice}: {degree:both}."))

_SIDES = re.compile(r"d([0-9]+|F)")


class PoolOf(Struct, frozen=True):
    """So many of the game's own dice."""

    count: int


def _take_pool(words: Words, context: Context) -> int | None:
    """Take a pool such as `6 dice`, if one comes next, and return its size. Some games have none."""
    phrase, pack, start = phrase_ahead(words), context.pack, words.position
    if not phrase or phrase.unit is not DICE or phrase.is_signed:
        return None
    words.drop(phrase.words)
    count = Number(0, limits.DICE).parse(phrase.count)
    if not counts_dice(pack, "trait"):
        sides = dict.fromkeys([*_SIDES.findall(pack.rolls[pack.roll_for("roll")].dice), "6"])
        raise Refusal(
            "This game has no pools of dice. Say which dice: {lines:commands}.",
            lines=[words.with_instead(start, f"{count}d{size}") for size in sides],
        )
    return count


def _spell_pool(count: object, context: Context) -> str:
    """Return a pool as it is typed."""
    return f"{count} {DICE.spoken(context.language)}"


def is_pool(trait: str) -> bool:
    """Whether what someone rolls is a number of dice, and not a trait."""
    return trait.isdecimal()


class TraitOrPool(RolledTrait):
    """What someone rolls: a trait, or so many dice, whose value is then just that number as text."""

    def take(self, words: Words, context: Context) -> str:
        """Take and return a pool's size or a trait."""
        count = _take_pool(words, context)
        return str(super().take(words, context) if count is None else count)

    def spell(self, value: str, context: Context) -> str:
        """Return a pool or a trait as it is typed."""
        return _spell_pool(value, context) if is_pool(value) else super().spell(value, context)


class LooseDice(Kind):
    """Dice and numbers, where they are nobody's name."""

    def take(self, words: Words, context: Context) -> Amount | PoolOf:
        """Take and return a pool, dice or a number."""
        count = _take_pool(words, context)
        return typed_amount(pop_amount(words, context), context) if count is None else PoolOf(count)

    def starts(self, words: Words, context: Context) -> bool:
        """Return whether an amount comes next that does not name anyone, living or dead."""
        return looks_like_amount(words.peek()) and not Who(dead_too=True).starts(words, context)

    def spell(self, value: Amount | PoolOf, context: Context) -> str:
        """Return a pool or an amount as it is typed."""
        return _spell_pool(value.count, context) if isinstance(value, PoolOf) else str(value)


def roll_dice(step: Step, amount: Amount | PoolOf, **options: int) -> None:
    """Run `roll` for nobody: throw a pool and tell how it goes, or any dice and tell their total."""
    if isinstance(amount, PoolOf):
        _roll_pool(step, amount.count, options)
        return
    if options:
        raise Refusal("Those dice are only added up. To count successes, write it as in `roll 6 dice`.")
    step.verdict["total"] = total = step.total(amount, LOOSE_DICE(), signed=True)
    if not amount.dice:
        step.tell(THROWN, dice=str(amount), total=total, lowest=total, highest=total)


def _roll_pool(step: Step, count: int, options: dict[str, int]) -> None:
    """Make the game's usual roll with so many dice, and tell its chance and its outcome."""
    check = check_for(step.pack, step.pack.roll_for("roll"), step.rules, count, 0, tuple(options.items()))
    step.verdict["chance"] = chance = fsum(odds for outcome, odds in outcomes(check) if outcome.passed)
    step.tell(POOL_CHANCE, dice=count, chance=chance)
    if step.dice.is_rehearsal:
        return

    def throw(dice: int, sides: int) -> list[int]:
        """Throw the dice as an amount, which is how a history keeps those that nobody rolls."""
        faces = step.throw(Dice(dice, sides), LOOSE_DICE()).faces
        if len(faces) != dice:
            raise Refusal("A pool has no total to correct. Drop the step, or type `auto` to roll it anew.")
        return list(faces)

    thrown = check.dicing.throw(throw)
    outcome = check.of_dice(thrown.natural, thrown.tops)
    step.verdict |= {"total": outcome.result, "success": outcome.passed, "degree": outcome.degree}
    degree, faces = step.pack.both(outcome.degree), spell_faces(thrown.faces)
    step.tell(LOOSE_POOL, result=outcome.result, dice=count, degree=degree, faces=faces)
