"""JSON from other programs: which one wrote it, and who is in it."""

from typing import Any

from campaigns.importing import improved_initiative as improved
from campaigns.importing import srd
from campaigns.importing.loose_json import list_at, parse, text_at
from campaigns.importing.source import Faults, Request, Source, check_count
from campaigns.importing.stat_blocks import Converter
from rules.model import limits
from rules.model.messages import Message, Refusal


def read_export(label: str, text: str, request: Request) -> Source:
    document = parse(text)
    source, converter, faults = Source(label), Converter(), Faults()
    monsters = srd.monsters_in(document)
    people = list(improved.shelved(document, improved.CHARACTERS))
    creatures = list(improved.shelved(document, improved.CREATURES))
    if not (monsters or people or creatures):
        raise Refusal("It holds neither the SRD's monsters nor an Improved Initiative library.")
    check_count(max(len(monsters), len(people), len(creatures)))
    for number, monster in enumerate(monsters, 1):
        name = text_at(monster, "name")[: limits.NAME_LETTERS]
        with faults.at(name or Message("Entry {number}", number=number)):
            source.templates.append(converter.sheet(srd.block_of(monster)))
    for entries, sheets in ((people, source.characters), (creatures, source.templates)):
        for key, entry in entries:
            with faults.at(key):
                block = improved.block_of(improved.unpacked(entry))
                with faults.at(block.name[: limits.NAME_LETTERS] or key):
                    sheets.append(converter.sheet(block))
    faults.refuse_any()
    if any(_may_hold_a_fight(entry) for _, entry in improved.shelved(document, improved.ENCOUNTERS)):
        source.remarks.append(Message("Left: its encounters, and the wounds that only they record."))
    source.remarks += converter.remarks(request.pack)
    return source


def _may_hold_a_fight(encounter: Any) -> bool:
    try:
        return bool(list_at(improved.unpacked(encounter), "Combatants"))
    except Refusal:
        return True
