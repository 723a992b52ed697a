"""Reads Improved Initiative's export: an object whose keys are `SHELF.ID`, and whose values are more JSON."""

import re
from collections.abc import Iterator
from typing import Any

from campaigns.importing.fifth_edition.block import SCORES, StatBlock
from campaigns.importing.fifth_edition.exports.block_parts import (
    add_entries,
    add_fields,
    add_prose,
    add_scores,
    signed,
)
from campaigns.importing.loose_json import dig, list_at, parse, text_at, texts_at

CREATURES = ("Creatures",)
CHARACTERS = ("PersistentCharacters", "PlayerCharacters")
ENCOUNTERS = ("AutoSavedEncounters", "SavedEncounters")

_SECTIONS = {
    "traits": ("Traits",),
    "actions": ("Actions",),
    "bonus": ("BonusActions",),
    "reactions": ("Reactions",),
    "legendary": ("LegendaryActions", "MythicActions"),
}


def bare_blocks(document: Any) -> list[Any]:
    """Return the stat blocks of a document that is only one or a list of them, or else none."""
    entries = list_at(document)
    return entries if any(dig(entry, "HP", "Value") is not None for entry in entries) else []


def shelved(document: Any, shelves: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    """Yield the key and the entry, still packed, of everything on these shelves."""
    if not isinstance(document, dict):
        return
    for key, entry in document.items():
        shelf, _, id = key.removeprefix("ImprovedInitiative.").partition(".")
        if id and shelf in shelves:
            yield key, entry


def unpacked(entry: Any) -> Any:
    """Return an entry's value, which may have been packed as a text of JSON."""
    return parse(entry) if isinstance(entry, str) else entry


def _value_with_notes(source: Any, key: str) -> str:
    """Return a field's value with its notes in brackets, as in `15 (natural armor)`."""
    value, aside = text_at(source, key, "Value"), text_at(source, key, "Notes").strip("()")
    return f"{value} ({aside})" if value and aside and "(" not in aside else value


def _modifiers(source: Any, key: str) -> str:
    """Return a list of saves or skills as a stat block prints it: `Dex +3, Wis +1`."""
    return ", ".join(
        f"{text_at(bonus, 'Name')} {signed(text_at(bonus, 'Modifier'))}" for bonus in list_at(source, key)
    )


def _initiative(source: Any) -> str:
    """Return the whole initiative modifier, or nothing if it is just Dexterity's.

    The export gives the extra.
    """
    extra, score = text_at(source, "InitiativeModifier"), text_at(source, "Abilities", "Dex") or "10"
    if not (re.fullmatch("[+-]?[0-9]{1,3}", extra) and re.fullmatch("[0-9]{1,3}", score)):
        return extra
    return f"{(int(score) - 10) // 2 + int(extra):+}" if int(extra) else ""


def _title_and_text(action: Any) -> tuple[str, str]:
    """Return an action's title, with its usage in brackets, and its text."""
    name, usage = text_at(action, "Name"), text_at(action, "Usage").strip("()")
    return f"{name} ({usage})" if usage else name, text_at(action, "Content")


def block_of(entry: Any) -> StatBlock:
    """Return the stat block of a creature, or of a persistent character with their wounds and notes."""
    source, now = dig(entry, "StatBlock") or entry, text_at(entry, "CurrentHP")
    block = StatBlock(
        text_at(entry, "Name") or text_at(source, "Name"),
        hp_left="0" if now.startswith("-") and now[1:].isdecimal() else now,  # it can count below zero
        player=text_at(source, "Player") == "player",
        notes=text_at(entry, "Notes"),
    )

    def listed(key: str) -> str:
        """Return the items of a list in the export, with commas between them."""
        return ", ".join(texts_at(source, key))

    add_prose(block, text_at(source, "Type"))
    add_fields(
        block,
        ac=_value_with_notes(source, "AC"),
        hp=_value_with_notes(source, "HP"),
        speed=listed("Speed"),
        initiative=_initiative(source),
    )
    add_scores(block, [text_at(source, "Abilities", short.title()) for short in SCORES.values()])
    add_fields(
        block,
        saves=_modifiers(source, "Saves"),
        skills=_modifiers(source, "Skills"),
        vulnerable=listed("DamageVulnerabilities"),
        resists=listed("DamageResistances"),
        immune=listed("DamageImmunities"),
        conditions=listed("ConditionImmunities"),
        senses=listed("Senses"),
        languages=listed("Languages"),
        challenge=text_at(source, "Challenge"),
    )
    add_prose(block, text_at(source, "Description"))
    for section, keys in _SECTIONS.items():
        add_entries(
            block, section, [_title_and_text(action) for key in keys for action in list_at(source, key)]
        )
    return block
