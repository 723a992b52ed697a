"""Records as the plain tables that files and histories hold, and back."""

from collections.abc import Iterator
from typing import Any

import msgspec

from rules.model.invalid import Path
from rules.model.saved_statuses import SavedStatuses, saved_statuses, statuses_from
from rules.model.state import Bearer, Campaign, Character, Encounter, Place

Table = dict[str, Any]

STATUSES = "statuses"  # the one field that is saved under other keys
STATUS_KEYS: dict[type, tuple[str, ...]] = {Character: SavedStatuses.__struct_fields__, Place: ("hazards",)}
_WITHIN: dict[type, dict[str, type]] = {
    Campaign: {"party": Character, "templates": Character, "encounters": Encounter},
    Encounter: {"characters": Character, "places": Place},
}


def table_of(record: object) -> Any:
    table = msgspec.to_builtins(record)
    _spell_statuses(record, table)
    return table


def _spell_statuses(record: object, table: Table) -> None:
    if isinstance(record, Bearer) and table.pop(STATUSES, None):
        table |= msgspec.to_builtins(saved_statuses(record))
    for section in _WITHIN.get(type(record), ()):
        for id, each in getattr(record, section).items():
            _spell_statuses(each, table[section][id])


def campaign_from(table: Table) -> Campaign:
    """It uses the table up. Raises `Invalid`."""
    for path, bearer in _bearers_in(table, Campaign, ()):
        if keys := bearer.keys() & STATUS_KEYS[Character]:
            saved = msgspec.convert({key: bearer.pop(key) for key in keys}, SavedStatuses)
            is_situation = bool(bearer.get("party")) and not bearer.get("max_hp")
            bearer[STATUSES] = msgspec.to_builtins(statuses_from(saved, path, is_situation=is_situation))
    return msgspec.convert(table, Campaign)


def _bearers_in(table: Table, record: type, path: Path) -> Iterator[tuple[Path, Table]]:
    if record in STATUS_KEYS:
        yield path, table
    for section, within in _WITHIN.get(record, {}).items():
        for id, each in table.get(section, {}).items():
            yield from _bearers_in(each, within, (*path, section, id))
