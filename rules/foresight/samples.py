"""A pack tried out for its author: a few odds to hold against the book, and what looks like a slip."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from rules.dice.checks import Check, names_used
from rules.dice.formulas import names_in, value_of
from rules.dice.rolls import Request
from rules.mechanics.core.rolling import TRAIT_ROLL
from rules.model.house_rules import HouseRules, house_numbers
from rules.model.messages import Message, Refusal, Wording
from rules.model.pack import EffectRule, Pack, RollRule
from rules.odds.at_once import degrees
from rules.packs.requests import check_for

_TRAITS_TRIED = (0, 1, 3, 6, 12, 20, 45, 90)


def _checks(
    pack: Pack, name: str, traits: tuple[int, ...], bonuses: tuple[int, ...] = (0,)
) -> Iterator[Check]:
    """Yield the pack's roll of this name for each trait and bonus, passing over any that is refused."""
    for trait, bonus in product(traits, bonuses):
        with suppress(Refusal):
            yield check_for(pack, name, HouseRules(), trait, bonus, ())


def _usual_traits(pack: Pack, name: str, rule: RollRule) -> tuple[int, ...]:
    """Return a few traits that would be typical for a roll, going by how its formulas use the trait."""
    if pack.traits.percent or name == pack.uses.percentage:
        return 30, 60
    is_sides = "d(trait" in rule.dice.replace(" ", "")
    is_rolled_under = "trait" in names_in(rule.target) or any(
        "trait" in names_in(formula) for formula in rule.degrees.values()
    )
    return (6, 8, 12) if is_sides or is_rolled_under else (1, 3, 5)


def sample_odds(pack: Pack) -> Iterator[tuple[str, int, Wording, dict[str, float]]]:
    """Yield each roll's name, a typical trait, its dice in words, and the chance of each degree.

    A trait that gives the same odds as an earlier one is left out.
    """
    for name, rule in pack.rolls.items():
        told = []
        for check in _checks(pack, name, _usual_traits(pack, name, rule)):
            if (chances := degrees(check)) not in told:
                told.append(chances)
                dice = Request("", "", name, check, TRAIT_ROLL()).wording(terse=True)
                yield name, check.trait, dice, chances


def doubts(pack: Pack) -> Iterator[Message]:
    """Yield a warning for each thing in a pack's rolls and effects that is legal but looks like a slip."""
    for name, rule in pack.rolls.items():
        tried = [degrees(check) for check in _checks(pack, name, _TRAITS_TRIED, (0, -10, 10))]
        unseen = [degree for degree in rule.degrees if not any(chances[degree] for chances in tried)]
        for degree in unseen:
            yield Message(
                "In {roll}, {degree} never came up. The first that holds counts, so put the best first.",
                roll=name,
                degree=degree,
            )
        if "trait" in names_in(rule.add) & names_in(rule.dice):
            yield Message("In {roll}, the trait counts twice: in `dice` and in `add`.", roll=name)
        if "bonus" not in names_used(rule) and name not in pack.uses.loose:  # which nobody makes
            yield Message("{roll} does not name `bonus`, so conditions do not change it.", roll=name)
        if (
            "trait" in names_in(rule.add)
            and rule.critical is None
            and any("natural" in names_in(formula) for formula in rule.degrees.values())
        ):
            yield Message(
                "In {roll}, players call out a total, which is taken for `natural`. Use `critical`.",
                roll=name,
            )
    for name, effect in pack.effects.items():
        if way := _immediate_ending(pack, effect):
            yield Message(
                "{effect} ends as {way} as soon as it begins. Give its counters a `start`.",
                effect=name,
                way=way,
            )


def _immediate_ending(pack: Pack, effect: EffectRule) -> str:
    """Return how an effect ends as soon as it begins, if it does so for every trait tried, or else ""."""
    unset = (*effect.counters, *(pack.rolls[effect.roll].degrees if effect.roll else ()), "airless")
    ways = []
    for trait in _TRAITS_TRIED:
        names = {**house_numbers(HouseRules()), **dict.fromkeys(unset, 0), "trait": trait}
        names |= {counter: value_of(formula, names) for counter, formula in effect.start.items()}
        ways.append(next((way for way, ending in effect.ends.items() if value_of(ending.when, names)), ""))
    return ways[0] if all(ways) else ""
