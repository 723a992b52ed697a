"""Improved Initiative's export: an object whose keys are `SHELF.ID`, and whose values are JSON again."""

from collections.abc import Iterator
from typing import Any

from campaigns.importing.attacks import Action
from campaigns.importing.loose_json import dig, list_at, parse, text_at, texts_at
from campaigns.importing.stat_blocks import ABILITIES, Block

CREATURES = ("Creatures",)
CHARACTERS = ("PersistentCharacters", "PlayerCharacters")
ENCOUNTERS = ("AutoSavedEncounters", "SavedEncounters")


def shelved(document: Any, shelves: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    """Each entry with its key, still packed."""
    if not isinstance(document, dict):
        return
    for key, entry in document.items():
        shelf, _, id = key.removeprefix("ImprovedInitiative.").partition(".")
        if id and shelf in shelves:
            yield key, entry


def unpacked(entry: Any) -> Any:
    return parse(entry) if isinstance(entry, str) else entry


def block_of(entry: Any) -> Block:
    """A persistent character wraps a stat block, and adds wounds and notes."""
    block = dig(entry, "StatBlock") or entry
    now = text_at(entry, "CurrentHP")
    saves = {f"{text_at(each, 'Name')}_save": text_at(each, "Modifier") for each in list_at(block, "Saves")}
    skills = {text_at(each, "Name"): text_at(each, "Modifier") for each in list_at(block, "Skills")}
    return Block(
        name=text_at(entry, "Name") or text_at(block, "Name"),
        max_hp=text_at(block, "HP", "Value"),
        hp="0" if now.startswith("-") and now[1:].isdecimal() else now,  # it can count below zero
        player=text_at(block, "Player") == "player",
        scores={"ac": text_at(block, "AC", "Value")}
        | {each: text_at(block, "Abilities", each[:3].title()) for each in ABILITIES},
        modifiers=saves | skills,
        initiative=text_at(block, "InitiativeModifier"),
        resistances=texts_at(block, "DamageResistances"),
        immunities=texts_at(block, "DamageImmunities"),
        vulnerabilities=texts_at(block, "DamageVulnerabilities"),
        actions=[
            Action(text_at(each, "Name"), text_at(each, "Content")) for each in list_at(block, "Actions")
        ],
        notes=text_at(entry, "Notes"),
    )
