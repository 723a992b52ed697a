"""Tells which program wrote some JSON, and reads who and what is in it."""

from typing import Any

from campaigns.importing.fifth_edition.exports import conditions, open_data, spells
from campaigns.importing.fifth_edition.exports import improved_initiative as improved
from campaigns.importing.fifth_edition.sheets import Converter
from campaigns.importing.loose_json import list_at, parse, text_at
from campaigns.importing.source import Faults, ImportRequest, ImportSource, check_count
from campaigns.importing.unread_formats import refuse_json
from campaigns.srd_files import OF_2014
from rules.model import limits
from rules.model.messages import Message, Refusal


def _name_or_number(name: str, number: int) -> Message | str:
    """Return what to call an entry in the report: its name, or else its number."""
    return name[: limits.NAME_LETTERS] or Message("Entry {number}", number=number)


def _edition_of(entries: list[Any]) -> str:
    """Return the edition whose SRD these entries are, by their addresses, or else an empty string.

    It is not for monsters, since a GM often makes one by changing a copy of the SRD's.
    """
    is_of_2014 = entries and all(text_at(entry, "url").startswith("/api/2014/") for entry in entries)
    return OF_2014 if is_of_2014 else ""


def read_export(label: str, text: str, request: ImportRequest) -> ImportSource:
    """Return the sheets, spells and conditions in another program's JSON, or refuse it as unknown."""
    document = parse(text)
    source, converter = ImportSource(label), Converter(request.spells)
    faults, lesser = Faults(), Faults()  # a faulty character refuses the file; anything else is left out
    monsters, listed_spells = open_data.monsters_in(document), spells.spells_in(document)
    listed_conditions = conditions.conditions_in(document)
    source.edition = _edition_of(listed_spells or listed_conditions)
    people = list(improved.shelved(document, improved.CHARACTERS))
    creatures = list(improved.shelved(document, improved.CREATURES))
    for number, bare in enumerate(improved.bare_blocks(document), 1):
        shelf = people if text_at(bare, "Player") == "player" else creatures
        shelf.append((f"#{number}", bare))
    if not (monsters or listed_spells or listed_conditions or people or creatures):
        refuse_json(document)
    check_count(max(map(len, (monsters, listed_spells, listed_conditions, people, creatures))))
    for number, monster in enumerate(monsters, 1):
        with lesser.at(_name_or_number(text_at(monster, "name"), number)):
            source.templates.append(converter.sheet(open_data.block_of(monster)))
    for number, spell in enumerate(listed_spells, 1):
        with lesser.at(_name_or_number(text_at(spell, "name"), number)):
            figures, whole_text = spells.spell_of(spell), spells.whole_text_of(spell)
            source.spells.append(figures)
            source.spell_texts.append(whole_text)
    for number, condition in enumerate(listed_conditions, 1):
        with lesser.at(_name_or_number(text_at(condition, "name"), number)):
            source.conditions.append(conditions.condition_of(condition))
    for entries, sheets, found in (
        (people, source.characters, faults),
        (creatures, source.templates, lesser),
    ):
        for key, entry in entries:
            with found.at(key[: limits.NAME_LETTERS]):
                block = improved.block_of(improved.unpacked(entry))
                with found.at(block.name[: limits.NAME_LETTERS] or key):
                    sheets.append(converter.sheet(block))
    faults.refuse_any()
    taken = [*source.characters, *source.templates, *source.spells, *source.conditions]
    source.remarks += lesser.leave(if_any_of=taken)
    if any(_may_hold_a_fight(entry) for _, entry in improved.shelved(document, improved.ENCOUNTERS)):
        source.remarks.append(Message("Left out: its scenes, and the wounds that only they record."))
    source.remarks += converter.remarks(request.pack)
    return source


def _may_hold_a_fight(encounter: Any) -> bool:
    """Return whether a saved encounter has anyone in it, or cannot be read."""
    try:
        return bool(list_at(improved.unpacked(encounter), "Combatants"))
    except Refusal:
        return True
