"""Reads a caster's slots and spells, with a command for each spell that is known to hurt or heal."""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct

from campaigns.fifth_edition_text import short_name
from campaigns.importing.fifth_edition import commands
from campaigns.importing.fifth_edition.block import StatBlock
from campaigns.importing.fifth_edition.damage import take_damage
from campaigns.importing.fifth_edition.sentences import (
    AMOUNT,
    CONDITIONS,
    SCORE,
    SUBJECT,
    has_only,
    plainly,
    sentences,
    vocabulary,
)
from rules.language.verb import Command
from rules.model.records import replace
from rules.model.state import Ability, Spell, Weapon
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
_DC = re.compile(r"\bdc\D{0,32}?([0-9]{1,2})\b")
_TO_HIT = re.compile(r"([+-][0-9]{1,2}) to hit")
_CASTER_LEVEL = re.compile(r"([0-9]{1,2})\w\w\W{1,3}level spellcaster|de nivel ([0-9]{1,2})")
_ONLY_SPELL = re.compile(r"can innately cast ([a-z' ]{3,30}?)(?: \(|,|\.)", re.IGNORECASE)
_VERSION = re.compile(r"level ([1-9]) version|([1-9])\w\w\W{1,3}level")
_PREAMBLE = vocabulary(
    rf"^{SUBJECT}(?:'s)?|the monster(?:'s)?|dc [0-9]+|[+-][0-9]+ to hit"
    rf"|[0-9]+\w\w\W{{1,3}}level|nivel [0-9]+|{SCORE}"
    "|requiring (?:no|only)|material|verbal|somatic|components|spellcasting|spellcaster|ability"
    "|innate|innately|spells?|save|attacks?|casts?|can|has|knows|following|these|prepared"
    "|using|uses|with|its|her|his|it|is|an?"
    "|the|as|and|or|of|one|bard|cleric|druid|paladin|ranger|sorcerer|warlock|wizard"
    "|lanzador|conjuros?|aptitud|magica|salvacion|tiene|preparados|siguientes|su|de|los|la|con"
)
# In a spell's text, a sign that it does more than a command that hurts or heals at once can do.
_DOES_MORE = re.compile(
    rf"\b(?:{CONDITIONS}|darts|rays|beams?|bolts|maximum|speed|(?:dis)?advantage|push(?:ed|es)?|pull"
    r"|can't|instead|undead|constructs?|plants?|next turn|reduces?|reduced|killed|dies|cover"
    r"|divided|extra|additional damage|half the amount|its reaction|disintegrated|choose acid|blindness)\b"
)
_LASTS = re.compile(r"[^;]*; (?!instantaneous|\.)")  # a spell's text begins with its range and duration
_MOST_NAME_WORDS = 6


class Cast(Struct):
    """One spell as its caster's sheet holds it."""

    name: str
    ability: Ability
    weapon: Weapon | None = None  # for a spell that rolls to hit
    is_whole: bool = False  # its command is known to do all that the spell does


class Casting(Struct):
    """The spells and slots of one entry, and whether all its words could be read."""

    spells: list[Cast] = []
    slots: dict[str, int] = {}
    is_whole: bool = True


class _Caster(Struct):
    """A caster's save DC and bonus to hit as written, their casting modifier, and their level."""

    dc: str
    bonus: str
    modifier: int | None
    level: int
    is_level_stated: bool


def begins_a_list(text: str) -> bool:
    """Return whether a text begins with the label of a list of spells, such as `At will:`."""
    return bool(_LIST.match(text))


def _read_caster(text: str, modifiers: Mapping[str, int], challenge: str) -> _Caster:
    """Return the caster's numbers that a spellcasting entry states. Failing a level, it is the challenge."""
    rating = re.match(r"[1-9][0-9]?\b(?!/)", challenge)
    text = plainly(text)
    dc, bonus, level = _DC.search(text), _TO_HIT.search(text), _CASTER_LEVEL.search(text)
    score = re.search(rf"\b(?!con\b)({SCORE})\b", text)  # `con` is also Spanish for `with`
    modifier = next((value for name, value in modifiers.items() if score and name.startswith(score[1])), None)
    return _Caster(
        dc[1] if dc else "",
        bonus[1] if bonus else "",
        modifier,
        int(level[1] or level[2]) if level else int(rating[0] if rating else 1),
        is_level_stated=bool(level),
    )


def _amount_at_level(spell: Spell, level: int) -> str:
    """Return a spell's damage or healing at a level, from the highest that it lists up to there."""
    reached = [int(key) for key in spell.amounts if key.isdecimal() and len(key) < 3 and int(key) <= level]
    return spell.amounts.get(str(max(reached)), "") if reached else ""


def _healing(amount: str, modifier: int | None) -> Command | None:
    """Return the command for a healing spell, whose amount may end in `+mod` for the caster's modifier."""
    dice = amount.removesuffix("+mod")
    if not re.fullmatch(AMOUNT, dice):
        return None
    if dice == amount or modifier == 0:
        return commands.heal(dice)
    return None if modifier is None else commands.heal(f"{dice}{modifier:+}")


def _cast(name: str, price: Ability, spell: Spell | None, caster: _Caster, level: int) -> Cast:
    """Return a spell as an ability at a price, with a command if the spell and the caster's numbers allow."""
    if not spell:
        return Cast(name, price)
    timing = spell.timing or price.timing
    ability = replace(price, text=spell.text, concentration=spell.concentration, timing=timing)
    amount = _amount_at_level(spell, max(level, spell.level) if spell.level else caster.level)
    damage, rest = take_damage(amount)
    if spell.heals:
        healing = _healing(amount, caster.modifier)
        return Cast(name, replace(ability, do=commands.written(healing), targets=spell.targets))
    if not damage or rest or (spell.save and not caster.dc) or (spell.reach and not caster.bonus):
        return Cast(name, ability)
    if spell.reach:
        main, *more = damage
        weapon = Weapon(
            main.damage, bonus=int(caster.bonus), kind=main.kind, reach=spell.reach, more=tuple(more)
        )
        return Cast(name, replace(ability, do=commands.written(commands.attack_with(name))), weapon)
    harm = commands.deal_damage(damage, spell.save or "", int(caster.dc or 0), halves=spell.halves)
    return Cast(name, replace(ability, do=commands.written(harm), targets=spell.targets))


def _is_played_whole(spell: Spell, caster: _Caster) -> bool:
    """Return whether a spell's figures can be trusted to be all that it does when this caster casts it."""
    text = spell.text.lower().replace("’", "'")
    is_level_known = spell.level or caster.is_level_stated
    return bool(is_level_known) and not (_DOES_MORE.search(text) or _LASTS.match(text) or text.endswith("…"))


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


def _listed_cast(written: str, price: Ability, spells: Spells, caster: _Caster, level: int) -> Cast:
    """Return a spell as a list names it, perhaps with an aside such as `(self only)`, which is not played."""
    name, version = short_name(written), _VERSION.search(written)
    spell = spells.get(fold(name))
    cast = _cast(name, price, spell, caster, int(version[1] or version[2]) if version else level)
    cast.is_whole = bool(spell and cast.ability.do and "(" not in written and _is_played_whole(spell, caster))
    return cast


def read_casting(
    text: str, own_price: Ability, block: StatBlock, modifiers: Mapping[str, int], spells: Spells
) -> Casting | None:
    """Return the spells and slots that an entry of a block lists, or None if it lists no spells."""
    first_list, only = _LIST.search(text), _ONLY_SPELL.search(text)
    if not (first_list or only):
        return None
    caster, casting = _read_caster(text, modifiers, block.field("challenge")), Casting()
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
            casting.spells.append(_listed_cast(written, price, spells, caster, level))
            if label["daily"] and not label["each"] and not price.source:
                price = replace(timed, source=name)
    if not casting.spells and only and "following" not in only[1]:
        casting.spells.append(_listed_cast(only[1], own_price, spells, caster, 0))
        casting.is_whole = _has_only_a_preamble(text[: only.start(1)] + text[only.end(1) :], block.name)
    return casting if casting.spells else None
