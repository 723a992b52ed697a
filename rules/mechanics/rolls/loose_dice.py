"""Dice that are no trait's: any that are added up, and a pool of so many."""

import re
from math import fsum

from msgspec import Struct

from rules.dice.amounts import Amount, Dice
from rules.dice.formulas import names_in, value_of
from rules.dice.purposes import PurposeKind
from rules.dice.rolls import spell_faces
from rules.engine.step import THROWN, Step
from rules.language.kinds import Text
from rules.language.numbers import Number, looks_like_amount, pop_amount, typed_amount
from rules.language.phrases import DICE, counts_dice, phrase_ahead
from rules.language.tallies import tally_of
from rules.language.traits import RolledTrait
from rules.language.verb import Context, Kind
from rules.language.who import Who
from rules.language.words import Words, in_quotes
from rules.model import limits
from rules.model.events import EventKind, Tone
from rules.model.messages import N_, Refusal
from rules.model.pack import both
from rules.model.terms import Term
from rules.odds.outcomes import outcomes
from rules.packs.requests import check_for

LOOSE_DICE = PurposeKind("dice")
POOL_CHANCE = EventKind("pool-chance", "{dice:dice} {chance:percent}", Tone.QUIET)
LOOSE_POOL = EventKind("loose-pool", N_("{result} on {dice:dice}: {degree:both}."))
NO_POOL = EventKind("loose-no-pool", N_("{result} with no dice: {degree:both}."))
NAMED_POOL = EventKind(
    "named-pool", N_("The {roll:both} roll, with {dice:dice}, is {result}: {degree:both}.")
)
NAMED_NO_POOL = EventKind(
    "named-no-pool", N_("The {roll:both} roll, with no dice, is {result}: {degree:both}.")
)
ROLLED_FOR = EventKind("pool-for", N_("The {roll:both} roll is for {text}."))
GOES_BY = EventKind("pool-goes-by", N_("{tally:both} stands at {count}."))
POOL_MEANS = EventKind("pool-means", "{roll:both}: {text:both}", Tone.NOTICE)

_FOR = Term("for", "para")
_COUNT_OF_DICE = re.compile(r"([0-9]{1,3})d?")
_SIDES = re.compile(r"d([0-9]+|F)")


class PoolOf(Struct, frozen=True):
    """So many of the game's own dice."""

    count: int


class LooseRoll(Struct, frozen=True):
    """One of the game's rolls that nobody makes. Without a `count`, it has its usual number of dice."""

    kind: str
    count: int | None = None
    about: str = ""  # what it is for, in the GM's words


def _loose_roll_ahead(words: Words, context: Context) -> str:
    """Return the pack's name for the roll of nobody's that the next word names, or nothing."""
    pack, word = context.pack, words.peek().text
    return next((kind for kind in pack.uses.loose if pack.term(kind).matches(word)), "")


def _take_count(words: Words) -> int | None:
    """Take a number of dice, as in `2`, `2d` or `2 dice`, if one comes next."""
    if not (words and (count := _COUNT_OF_DICE.fullmatch(words.peek().raw))):
        return None
    words.pop()
    words.pop_term(DICE)
    return Number(0, limits.DICE).parse(count[1])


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

    def take(self, words: Words, context: Context) -> Amount | PoolOf | LooseRoll:
        """Take and return one of the game's rolls, a pool, dice or a number."""
        if kind := _loose_roll_ahead(words, context):
            words.pop()
            count = _take_count(words)
            says_what_for = len(words) > 1 and words.pop_term(_FOR)
            return LooseRoll(kind, count, Text().take(words, context) if says_what_for else "")
        count = _take_pool(words, context)
        return typed_amount(pop_amount(words, context), context) if count is None else PoolOf(count)

    def starts(self, words: Words, context: Context) -> bool:
        """Return whether an amount or a roll comes next that does not name anyone, living or dead."""
        are_dice = looks_like_amount(words.peek()) or bool(_loose_roll_ahead(words, context))
        return are_dice and not Who(dead_too=True).starts(words, context)

    def spell(self, value: Amount | PoolOf | LooseRoll, context: Context) -> str:
        """Return a roll, a pool or an amount as it is typed."""
        if isinstance(value, LooseRoll):
            name = context.pack.spoken(value.kind, context.language)
            pool = "" if value.count is None else f" {_spell_pool(value.count, context)}"
            about = value.about and f" {_FOR.spoken(context.language)} {in_quotes(value.about)}"
            return name + pool + about
        return _spell_pool(value.count, context) if isinstance(value, PoolOf) else str(value)


def roll_dice(step: Step, amount: Amount | PoolOf | LooseRoll, **options: int) -> None:
    """Run `roll` for nobody: throw a pool and tell how it goes, or any dice and tell their total."""
    if isinstance(amount, LooseRoll):
        _roll_loose(step, amount, options)
        return
    if isinstance(amount, PoolOf):
        _roll_pool(step, step.pack.roll_for("roll"), amount.count, options)
        return
    if options:
        raise Refusal("Those dice are only added up. To count successes, write it as in `roll 6 dice`.")
    step.verdict["total"] = total = step.total(amount, LOOSE_DICE(), signed=True)
    if not amount.dice:
        step.tell(THROWN, dice=str(amount), total=total, lowest=total, highest=total)


def _roll_loose(step: Step, roll: LooseRoll, options: dict[str, int]) -> None:
    """Make one of the game's rolls for nobody, and first tell the tallies that it goes by."""
    pack = step.pack
    usual = pack.uses.loose[roll.kind] if roll.count is None else roll.count
    named = names_in(usual).union(*map(names_in, pack.rolls[roll.kind].tells))
    tallies = {tally: tally_of(step, tally) for tally in pack.tallies if tally in named}
    if roll.about:
        step.tell(ROLLED_FOR, roll=pack.both(roll.kind), text=roll.about)
    for tally, count in tallies.items():
        gauge = pack.gauges.get(tally)
        step.tell(GOES_BY, tally=both(gauge.title) if gauge else pack.both(tally), count=count)
    _roll_pool(step, roll.kind, value_of(usual, tallies), options | tallies)


def _roll_pool(step: Step, kind: str, count: int, options: dict[str, int]) -> None:
    """Make one of the game's rolls with so many dice, and tell its chance, outcome and meaning."""
    check = check_for(step.pack, kind, step.rules, count, 0, tuple(options.items()))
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
    values = {"result": outcome.result, "dice": count, "degree": degree, "faces": faces}
    if kind in step.pack.uses.loose:
        step.tell(NAMED_POOL if count else NAMED_NO_POOL, roll=step.pack.both(kind), **values)
    else:
        step.tell(LOOSE_POOL if count else NO_POOL, **values)
    for text in check.told_of(outcome):
        step.tell(POOL_MEANS, roll=step.pack.both(kind), text=both(text))
