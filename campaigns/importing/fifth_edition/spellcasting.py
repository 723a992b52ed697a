"""Reads a caster's slots and spells, with a command for each spell that is known to hurt or heal."""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct

from campaigns.fifth_edition_text import short_name
from campaigns.importing.fifth_edition import commands
from campaigns.importing.fifth_edition.damage import take_damage
from campaigns.importing.fifth_edition.sentences import AMOUNT, SCORE, plainly
from rules.language.verb import Command
from rules.model.records import replace
from rules.model.state import Ability, Spell, Weapon
from rules.model.text import fold

Spells = Mapping[str, Spell]  # by folded name

_LIST = re.compile(
    r"(?:(?:cantrips|trucos) \([^()]{0,20}\)|cantrips|trucos|at[ -]will|a voluntad"
    r"|(?P<daily>[1-9])e? ?/ ?(?:day|día|dia)(?P<each> each| cada uno)?"
    r"|(?:(?:level |nivel )(?P<nivel>[1-9])|(?P<level>[1-9])[\w.ºª]{0,4}[ -](?:level|nivel))"
    r" \((?P<slots>[1-9]) (?:slots?|espacios?)\)) ?:",
    re.IGNORECASE,
)
_BETWEEN_SPELLS = re.compile(r",(?![^(]{0,80}\))")
_DC = re.compile(r"\bdc\D{0,32}?([0-9]{1,2})\b")
_TO_HIT = re.compile(r"([+-][0-9]{1,2}) to hit")
_CASTER_LEVEL = re.compile(r"([0-9]{1,2})\w\w-level spellcaster|de nivel ([0-9]{1,2})")
_ONLY_SPELL = re.compile(r"can innately cast ([a-z' ]{3,30}?)(?: \(|,|\.)", re.IGNORECASE)
_VERSION = re.compile(r"level ([1-9]) version")
_MOST_NAME_WORDS = 6


class Cast(Struct):
    """One spell as its caster's sheet holds it."""

    name: str
    ability: Ability
    weapon: Weapon | None = None  # for a spell that rolls to hit


class Casting(Struct):
    """The spells and slots of one entry, and whether every name in its lists could be read."""

    spells: list[Cast] = []
    slots: dict[str, int] = {}
    is_whole: bool = True


class _Caster(Struct):
    """A caster's save DC and bonus to hit as written, their casting modifier, and their level."""

    dc: str
    bonus: str
    modifier: int | None
    level: int


def begins_a_list(text: str) -> bool:
    """Return whether a text begins with the label of a list of spells, such as `At will:`."""
    return bool(_LIST.match(text))


def _read_caster(text: str, modifiers: Mapping[str, int]) -> _Caster:
    """Return the caster's numbers that a spellcasting entry states."""
    text = plainly(text)
    dc, bonus, level = _DC.search(text), _TO_HIT.search(text), _CASTER_LEVEL.search(text)
    score = re.search(rf"\b(?!con\b)({SCORE})\b", text)  # `con` is also Spanish for `with`
    modifier = next((value for name, value in modifiers.items() if score and name.startswith(score[1])), None)
    return _Caster(
        dc[1] if dc else "",
        bonus[1] if bonus else "",
        modifier,
        int(level[1] or level[2]) if level else 1,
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


def _spell_lists(text: str) -> Iterator[tuple[re.Match[str], list[str]]]:
    """Yield the label of each list of spells in a text, with the names in that list."""
    labels = list(_LIST.finditer(text))
    ends = [*(label.start() for label in labels[1:]), len(text)]
    for label, end in zip(labels, ends, strict=False):
        listed = text[label.end() : end].strip().partition("\n")[0]
        yield label, list(filter(None, (name.strip(" .-") for name in _BETWEEN_SPELLS.split(listed))))


def read_casting(
    text: str, own_price: Ability, modifiers: Mapping[str, int], spells: Spells
) -> Casting | None:
    """Return the spells and slots that an entry lists, or None if it lists no spells."""
    caster, casting = _read_caster(text, modifiers), Casting()
    timed = Ability(timing=own_price.timing)
    for label, listed in _spell_lists(text):
        level, price = int(label["level"] or label["nivel"] or 0), timed
        if level:
            casting.slots[f"slots{level}"] = int(label["slots"])
            price = replace(timed, source=f"slots{level}")
        elif label["daily"]:
            price = replace(timed, uses=int(label["daily"]))
        for written in listed:
            name, version = short_name(written), _VERSION.search(written)
            if not name or len(name.split()) > _MOST_NAME_WORDS or not re.fullmatch(r"[\w'’/ -]{1,60}", name):
                casting.is_whole = False
                continue
            spell = spells.get(fold(name))
            casting.spells.append(_cast(name, price, spell, caster, int(version[1]) if version else level))
            if label["daily"] and not label["each"] and not price.source:
                price = replace(timed, source=name)
    if not casting.spells and (only := _ONLY_SPELL.search(text)) and "following" not in only[1]:
        name = short_name(only[1])
        casting.spells.append(_cast(name, own_price, spells.get(fold(name)), caster, 0))
    return casting if casting.spells else None
