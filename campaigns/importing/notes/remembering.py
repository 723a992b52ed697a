"""What lets the same notes be read twice: telling a scene as they made it, and a line that has been run."""

from hashlib import blake2s

import msgspec

from campaigns.toml.writer import Writer
from rules.model import party
from rules.model.records import replace
from rules.model.state import Campaign, Character, Encounter

_SHARED_TABLES = ("party", "templates", "clocks", "hazards", "projects")
_SHARED_VALUES = ("name", "notes", "rules", "system", "pack")


def digest(value: object) -> str:
    return blake2s(msgspec.json.encode(value), digest_size=5).hexdigest()


def _has_only_joined(character: Character) -> bool:
    return character == party.situation_of(Character(character.id, party=character.party or "-"))


def digest_of_scene(encounter: Encounter) -> str:
    """Players who join it later do not change it."""
    cast = {id: each for id, each in encounter.characters.items() if not _has_only_joined(each)}
    return digest(Writer().encounter(replace(encounter, characters=cast, imported=""), Campaign()))


def is_as_made(encounter: Encounter) -> bool:
    return encounter.imported == digest_of_scene(encounter)


def reaches_past_its_scene(before: Campaign, after: Campaign) -> bool:
    return any(getattr(before, each) != getattr(after, each) for each in (*_SHARED_TABLES, *_SHARED_VALUES))


def without_doing_it_again(start: Campaign, before: Campaign, after: Campaign) -> Campaign:
    """Whatever the campaign had at the `start` stays as it was `before` the line."""
    kept = {each: getattr(before, each) for each in _SHARED_VALUES}
    for table in _SHARED_TABLES:
        had = getattr(before, table)
        kept[table] = getattr(after, table) | {id: had[id] for id in getattr(start, table) if id in had}
    return replace(after, **kept)
