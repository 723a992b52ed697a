"""A pack's ability as one character has it, with its numbers worked out from their traits."""

import re
from functools import lru_cache

from msgspec import Struct

from rules.dice.formulas import names_in
from rules.model.pack import AbilityRule, Bilingual, Formula, Pack, Text, both
from rules.model.state import Ability, Character
from rules.packs.sheet import formula_on, implied_by_a_track, on_sheet

AMOUNT = "{amount}"
UNKNOWN = "?"  # stands for a number that needs a trait which the sheet lacks
_FORMULA = re.compile(r"\{([^{}]*)\}")


class Feature(Struct, frozen=True):
    """What a pack says of one of its abilities, with one character's numbers."""

    about: Text
    partly: Text
    lacks: str  # a trait that its numbers need, and that the sheet does not have
    is_a_pool: bool
    short_rest: int  # how many uses that gives back, if all of them need a long one


def in_language(text: Text, language: str) -> str:
    """Return a pack's text in Spanish if that is the language, and otherwise in English."""
    english, spanish = both(text)
    return spanish if language == "es" else english


@lru_cache(maxsize=512)
def formulas_in(*texts: Text) -> tuple[str, ...]:
    """Return the formulas that some texts have in braces, apart from `{amount}`."""
    written = (spelling.replace(AMOUNT, "") for text in texts for spelling in both(text))
    return tuple(formula for spelling in written for formula in _FORMULA.findall(spelling))


def traits_missing(pack: Pack, character: Character, formula: Formula) -> list[str]:
    """Return the traits that a formula needs and a character lacks."""
    needed = sorted(names_in(formula) - pack.traits.defaults.keys())
    return [
        trait
        for trait in needed
        if not (on_sheet(pack, character, trait) or implied_by_a_track(pack, character, trait))
    ]


def _value(pack: Pack, character: Character, formula: Formula | None) -> int | None:
    """Return a formula's value for a character, or None if there is no formula or they lack a trait of it."""
    if formula is None or traits_missing(pack, character, formula):
        return None
    return formula_on(pack, character, formula)


def _filled(pack: Pack, character: Character, text: str) -> str:
    """Return a text with each formula in braces worked out for a character."""

    def worked_out(found: re.Match[str]) -> str:
        value = _value(pack, character, found[1])
        return UNKNOWN if value is None else str(value)

    return _FORMULA.sub(worked_out, text).replace("+-", "-") if "{" in text else text


def _text_for(pack: Pack, character: Character, rule: AbilityRule, own: Ability, text: str) -> str:
    """Return one of a rule's texts with its numbers. `own` is what the sheet says of the ability."""
    return _filled(pack, character, text.replace(AMOUNT, own.amount or rule.amount))


def _trait_lacked(pack: Pack, character: Character, rule: AbilityRule, own: Ability) -> str:
    """Return a trait that the ability's numbers need and the character lacks, or "" if there is none."""
    is_amount_used = not own.amount and AMOUNT in "".join((*both(rule.do), *both(rule.text)))
    formulas: list[Formula] = [*formulas_in(rule.do, rule.text, rule.amount if is_amount_used else "")]
    if rule.uses is not None and not (own.uses or own.recharge or own.source):
        formulas.append(rule.uses)
    return next((trait for formula in formulas for trait in traits_missing(pack, character, formula)), "")


def as_held(pack: Pack, character: Character, rule: AbilityRule, own: Ability, language: str) -> Ability:
    """Return one of the pack's abilities as a character's sheet would hold it, in a language.

    It has no command while they lack a trait that it needs.
    """
    do, text = (
        _text_for(pack, character, rule, own, in_language(written, language))
        for written in (rule.do, rule.text)
    )
    is_paid_otherwise = own.source and not rule.track
    uses = None if is_paid_otherwise else _value(pack, character, rule.uses)
    return Ability(
        "" if _trait_lacked(pack, character, rule, own) else do,
        None if uses is None else max(1, uses),
        rule.back if uses is not None or own.uses else None,
        source=rule.track,
        cost=rule.cost,
        timing=rule.timing,
        text=text,
    )


def feature_of(pack: Pack, character: Character, name: str, held: Ability) -> Feature | None:
    """Return what the pack says of a character's ability, or None if it is the GM's own.

    `held` is the ability as `as_held` and the sheet together give it.
    """
    rule, own = (
        pack.abilities.get(pack.english(name)),
        character.abilities.get(name, Ability(source=held.source)),
    )
    if not rule or (own.do and own.do not in both(rule.do)):
        return None
    about, partly = (
        Bilingual(*(_text_for(pack, character, rule, own, spelling) for spelling in both(text)))
        for text in (rule.about or ("" if rule.do else rule.text), rule.partly)
    )
    short_rest = max(0, _value(pack, character, rule.short_rest) or 0)
    return Feature(about, partly, _trait_lacked(pack, character, rule, own), rule.pool, short_rest)


def features_held(pack: Pack, character: Character) -> dict[str, AbilityRule]:
    """Return the pack's abilities that a sheet lists with no command of its own, by their English names."""
    listed = (pack.english(name) for name, own in character.abilities.items() if not own.do)
    return {name: pack.abilities[name] for name in listed if name in pack.abilities}


def blows_granted(pack: Pack, character: Character) -> int:
    """Return how many blows a character's features give their attack, which is 1 if none gives more."""
    return max((rule.blows for rule in features_held(pack, character).values()), default=1)


def readable(rule: AbilityRule, line: str) -> str:
    """Return a pack's command with 1 for each formula, so that it can be checked apart from any sheet."""
    return _FORMULA.sub("1", line.replace(AMOUNT, rule.amount))
