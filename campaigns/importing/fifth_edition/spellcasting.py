"""Reads a caster's slots and spells, whose commands are in the book of the campaign's edition."""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct

from campaigns.block_spells import Caster, entries_for, is_played_whole, read_caster, stated_level
from campaigns.fifth_edition_text import short_name
from campaigns.importing.fifth_edition.attacks import shortened
from campaigns.importing.fifth_edition.block import StatBlock
from campaigns.importing.fifth_edition.sentences import (
    SCORE,
    SUBJECT,
    has_only,
    plainly,
    sentences,
    vocabulary,
)
from rules.model.records import replace
from rules.model.state import Ability, Spell
from rules.model.text import fold

Spells = Mapping[str, Spell]  # by folded name

_LIST = re.compile(
    r"(?:(?:cantrips|trucos) \((?P<aside>[^()]{0,20})\)|cantrips|trucos|at[ -]will|a voluntad"
    r"|(?P<daily>[1-9])e? ?/ ?(?:day|día|dia)(?P<each> each| cada uno)?"
    r"|(?:(?:level |nivel )(?P<nivel>[1-9])|(?P<level>[1-9])[\w.ºª]{0,4}[ -](?:level|nivel))"
    r" \((?P<slots>[1-9]) (?:slots?|espacios?)\)) ?:",
    re.IGNORECASE,
)
_BETWEEN_SPELLS = re.compile(r",(?![^(]{0,80}\))")
_ONLY_SPELL = re.compile(r"can innately cast ([a-z' ]{3,30}?)(?: \(|,|\.)", re.IGNORECASE)
_ONLY_CASTS = re.compile(
    r"The [\w' -]{1,40}? casts (?:the )?(?P<spells>[^.]{3,160}?)(?: spell)?"
    r"(?: on itself| in response to the spell['’]s trigger)?"
    r", (?P<how>(?:requiring|using) [^.]*)\.?(?P<more>.*)",
    re.DOTALL,
)
_BETWEEN_CHOICES = re.compile(r",? or |, ")
_SAME_ABILITY = "the same spellcasting ability as Spellcasting"
_PREAMBLE = vocabulary(
    rf"^{SUBJECT}(?:'s)?|the monster(?:'s)?|dc [0-9]+|[+-][0-9]+ to hit"
    rf"|[0-9]+\w\w\W{{1,3}}level|nivel [0-9]+|{SCORE}"
    "|requiring (?:no|only)|material|verbal|somatic|components|spellcasting|spellcaster|ability"
    "|innate|innately|spells?|save|attacks?|casts?|can|has|knows|following|these|prepared"
    "|using|uses|with|its|her|his|it|is|an?"
    "|the|as|and|or|of|one|bard|cleric|druid|paladin|ranger|sorcerer|warlock|wizard"
    "|lanzador|conjuros?|aptitud|magica|salvacion|tiene|preparados|siguientes|su|de|los|la|con"
)
_MOST_NAME_WORDS = 6


class Cast(Struct):
    """One spell as its caster's sheet holds it."""

    name: str
    ability: Ability
    caster: Caster
    is_whole: bool = False  # its command is known to do all that the spell does


class Casting(Struct):
    """The spells and slots of one entry, and whether all its words could be read."""

    spells: list[Cast] = []
    slots: dict[str, int] = {}
    is_whole: bool = True
    is_only_a_cast: bool = False  # the entry is no list, but a sentence that casts


def begins_a_list(text: str) -> bool:
    """Return whether a text begins with the label of a list of spells, such as `At will:`."""
    return bool(_LIST.match(text))


def _has_only_a_preamble(text: str, monster: str) -> bool:
    """Return whether a text says no more than who casts, with which numbers and components."""
    return all(has_only(_PREAMBLE, sentence.plain) for sentence in sentences(text, monster))


def _spell_lists(text: str) -> Iterator[tuple[re.Match[str], list[str], str]]:
    """Yield the label of each list of spells in a text, with the names in it and any lines after it."""
    labels = list(_LIST.finditer(text))
    ends = [*(label.start() for label in labels[1:]), len(text)]
    for label, end in zip(labels, ends, strict=False):
        listed, _, after = text[label.end() : end].strip().partition("\n")
        names = (name.strip(" .-") for name in _BETWEEN_SPELLS.split(listed))
        yield label, list(filter(None, names)), after.strip(" \n-•")


def _listed_cast(written: str, price: Ability, spells: Spells, caster: Caster) -> Cast:
    """Return a spell as a list names it, perhaps with an aside such as `(self only)`, which is not played.

    One that no book has, but the GM has imported, gets its level and text from there.
    """
    name = short_name(written)
    level, aside = stated_level(written.partition("(")[2].lower())
    ability = replace(price, level=level)
    if (own := spells.get(fold(name))) and not entries_for(name):
        timing = own.timing or price.timing
        ability = replace(
            ability, level=level or own.level, text=own.text, concentration=own.concentration, timing=timing
        )
    return Cast(name, ability, caster, is_whole=is_played_whole(name) and not aside)


def _read_only_casts(
    text: str, price: Ability, block: StatBlock, modifiers: Mapping[str, int], spells: Spells
) -> Casting | None:
    """Return the spell that an entry casts, or those among which it chooses and that share its price.

    Return None unless the books have them all, and the block's own list has none.
    """
    if not (found := _ONLY_CASTS.fullmatch(text)):
        return None
    listed = next((entry.body for entry in block.entries if entry.name == "spellcasting"), "")
    choices = _BETWEEN_CHOICES.split(found["spells"])
    if not all(entries_for(name) and name not in listed.lower() for name in map(short_name, choices)):
        return None
    if any(choice.partition(")")[2] for choice in choices):  # as in `Fireball (level 5 version) twice`
        return None
    how = found["how"].replace("spell-casting", "spellcasting")
    caster = read_caster(
        plainly(listed if _SAME_ABILITY in how else how), modifiers, block.field("challenge")
    )
    is_whole = not found["more"] and _has_only_a_preamble(how.replace(_SAME_ABILITY, ""), block.name)
    casting = Casting(is_whole=is_whole, is_only_a_cast=True)
    price = price if is_whole else replace(price, text=shortened(text))
    for written in choices:
        casting.spells.append(_listed_cast(written, price, spells, caster))
        if price.uses or price.recharge:
            price = Ability(timing=price.timing, source=short_name(written), text=price.text)
    return casting


def read_casting(
    text: str, own_price: Ability, block: StatBlock, modifiers: Mapping[str, int], spells: Spells
) -> Casting | None:
    """Return the spells and slots that an entry of a block lists, or None if it lists no spells."""
    first_list, only = _LIST.search(text), _ONLY_SPELL.search(text)
    if not (first_list or only):
        return _read_only_casts(text, own_price, block, modifiers, spells)
    caster, casting = read_caster(plainly(text), modifiers, block.field("challenge")), Casting()
    timed = Ability(timing=own_price.timing)
    if first_list:
        casting.is_whole = own_price == timed and _has_only_a_preamble(text[: first_list.start()], block.name)
    for label, listed, after in _spell_lists(text):
        level, price = int(label["level"] or label["nivel"] or 0), timed
        if after or label["aside"] not in (None, "at will", "a voluntad"):
            casting.is_whole = False
        if level:
            casting.slots[f"slots{level}"] = int(label["slots"])
            price = replace(timed, source=f"slots{level}")
        elif label["daily"]:
            price = replace(timed, uses=int(label["daily"]))
        for written in listed:
            name = short_name(written)
            if not name or len(name.split()) > _MOST_NAME_WORDS or not re.fullmatch(r"[\w'’/ -]{1,60}", name):
                casting.is_whole = False
                continue
            casting.spells.append(_listed_cast(written, price, spells, caster))
            if label["daily"] and not label["each"] and not price.source:
                price = replace(timed, source=name)
    if not casting.spells and only and "following" not in only[1]:
        casting.spells.append(_listed_cast(only[1], own_price, spells, caster))
        casting.is_whole = _has_only_a_preamble(text[: only.start(1)] + text[only.end(1) :], block.name)
    return casting if casting.spells else None
