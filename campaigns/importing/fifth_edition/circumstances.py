"""Finds a stat block's circumstances: traits by their names, and defences against nonmagical attacks."""

import re
from collections.abc import Iterable

from msgspec import Struct

from campaigns.fifth_edition_text import BlockPart
from campaigns.importing.fifth_edition.sentences import AMOUNT, SUBJECT, plainly, sentences
from rules.dice.notation import read_amount
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.state import Character
from rules.model.text import find

_ITS = r"(?:the [\w-]+'s|its)"
_NEAR = r"(?:5 (?:ft\.?|feet|pies)|1[,.]5 ?m(?:etros)?\.?)"
_ABLE = r"(?:isn't incapacitated|doesn't have the incapacitated condition|no is incapacitated)"
_SOMEONE = r"(?:the monster|(?:the|el|la) [\w-]+|it|he|she)"
_MAGICAL_BLOWS = (
    rf"{_ITS} weapon attacks are magical"
    r"|los attacks? (?:con|de) armas? (?:the monster|del? [\w -]+) son magicos"
)


class _Trait(Struct, frozen=True):
    """A trait that is a circumstance: the names that it goes by, and its usual text in plain wording."""

    circumstance: str
    names: tuple[str, ...]
    usual: str


_TRAITS = (
    _Trait(
        "magic resistance",
        ("magic resistance", "resistencia mágica", "resistencia a la magia"),
        rf"{SUBJECT} has advantage on saving throws against spells and other magical effects"
        rf"|{SUBJECT} tiene ventaja en las tiradas de salvacion contra conjuros and otros efectos magicos",
    ),
    _Trait(
        "pack tactics",
        ("pack tactics", "atacar en manada", "tácticas de manada", "táctica de manada"),
        rf"{SUBJECT} has advantage on (?:an attack roll|attack rolls) against a creature if at least one of "
        rf"{_ITS} allies is within {_NEAR} of the creature and the ally {_ABLE}"
        rf"|{SUBJECT} tiene ventaja en (?:one attack roll|las tiradas de attack) contra one criatura "
        rf"if al menos one de (?:sus aliados|los aliados the monster) (?:is|se encuentra) a {_NEAR} "
        rf"(?:or menos )?de (?:the target|ella) and (?:(?:el|ese|dicho) aliado )?{_ABLE}",
    ),
    _Trait(
        "undead fortitude",
        ("undead fortitude", "fortaleza de muerto viviente", "fortaleza de no muerto"),
        rf"if damage reduces {_SOMEONE} to 0 hit points, it (?:must make|makes) a constitution saving throw "
        r"(?:with a dc of 5 ?\+ ?the damage taken,|\(dc 5 plus the damage taken\)) "
        r"unless the damage is radiant or from a critical hit\. "
        rf"on a success(?:ful save)?, {_SOMEONE} drops to 1 hit point instead",
    ),
    _Trait(
        "sneak attack",
        ("sneak attack", "ataque furtivo"),
        rf"{SUBJECT} deals an extra (?:{AMOUNT}) damage when it hits a target with a weapon attack and has "
        rf"advantage on the attack roll, or when the target is within {_NEAR} of an ally of {_SOMEONE} that "
        rf"{_ABLE} and {_SOMEONE} doesn't have disadvantage on the attack roll",
    ),
    _Trait("magical", ("magic weapons", "armas mágicas"), _MAGICAL_BLOWS),
)
_DICE = re.compile(r"\b[0-9]{1,2}d[0-9]{1,2}(?:[+-][0-9]{1,2})?\b")
_ONCE_A_TURN = re.compile(r"[^()]*(?:\(1/turno?\))?\.?", re.IGNORECASE)
_WEAPON_KIND = "bludgeoning|piercing|slashing"
_NONMAGICAL = re.compile(
    rf"(?P<kinds>(?:(?:{_WEAPON_KIND})(?: damage)?(?:,? and |, )?){{1,3}}) "
    r"(?:from non-?magical (?:weapons|attacks)|(?:de|por|con) (?:attacks|armas) no magic[oa]s)"
    r"(?: (?:that aren't|not made with|que no (?:sean|son|esten|is)(?: (?:hechos|realizados) con armas)?) "
    r"(?:de )?(?P<metal>silvered|plata|platead[oa]s|adamantin[eao]s?)(?: weapons)?)?"
)
_DEFENCES = {"resists": "nonmagical resistance", "immune": "nonmagical immunity"}


def with_circumstances(sheet: Character, entries: Iterable[BlockPart]) -> Character:
    """Return a sheet with the circumstances that its block's traits and its notes of defences describe."""
    for entry in entries:
        if entry.key == "traits":
            sheet = _with_trait(sheet, entry)
    for note in sheet.notes:
        sheet = _with_defence(sheet, note)
    return sheet


def _with_trait(sheet: Character, entry: BlockPart) -> Character:
    """Return a sheet with any circumstance that a trait is. The trait loses its mark if its text is usual."""
    trait = next((trait for trait in _TRAITS if find(entry.name, trait.names)), None)
    if not (trait or re.search("magical|m[aá]gicos", entry.body)):
        return sheet
    text = ". ".join(sentence.plain for sentence in sentences(entry.body, sheet.name))
    if not trait:  # such as Angelic Weapons, which goes on to say more
        is_magical = re.match(rf"(?:{_MAGICAL_BLOWS})(?:$|\. | and )", text)
        return replace(sheet, circumstances=sheet.circumstances | {"magical": ""}) if is_magical else sheet
    details = _only_dice_in(text) if trait.circumstance == "sneak attack" else ""
    if details is None:
        return sheet
    sheet = replace(sheet, circumstances=sheet.circumstances | {trait.circumstance: details})
    has_usual_title = _ONCE_A_TURN.fullmatch(entry.title) if details else "(" not in entry.title
    if not (has_usual_title and re.fullmatch(trait.usual, text)):
        return sheet
    return replace(
        sheet,
        by_hand=tuple(name for name in sheet.by_hand if name != entry.name),
        abilities={name: ability for name, ability in sheet.abilities.items() if name != entry.name},
    )


def _only_dice_in(text: str) -> str | None:
    """Return the dice that a text gives, or None unless it gives just one lot that can be rolled."""
    found = _DICE.findall(text)
    try:
        return str(read_amount(found[0])) if len(found) == 1 else None
    except Refusal:
        return None


def _with_defence(sheet: Character, note: str) -> Character:
    """Return a sheet with a circumstance in place of a note of a defence against nonmagical attacks."""
    label, _, rest = note.partition(": ")
    name = _DEFENCES.get(label)
    found = name and name not in sheet.circumstances and _NONMAGICAL.fullmatch(plainly(rest, spanish=True))
    if not (name and found):
        return sheet
    kinds = list(dict.fromkeys(re.findall(_WEAPON_KIND, found["kinds"])))
    details = [] if len(kinds) == len(_WEAPON_KIND.split("|")) else kinds
    if metal := found["metal"]:
        details.append("adamantine" if metal.startswith("adam") else "silvered")
    return replace(
        sheet,
        circumstances=sheet.circumstances | {name: " ".join(details)},
        notes=tuple(other for other in sheet.notes if other != note),
    )
