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
    """Return a record as the plain table that a file or a history holds."""
    table = msgspec.to_builtins(record)
    _spell_statuses(record, table)
    return table


def _spell_statuses(record: object, table: Table) -> None:
    """Put the statuses in a record's table, and in the tables within it, under their saved keys."""
    if isinstance(record, Bearer) and table.pop(STATUSES, None):
        table |= msgspec.to_builtins(saved_statuses(record))
    for section in _WITHIN.get(type(record), ()):
        for id, inner in getattr(record, section).items():
            _spell_statuses(inner, table[section][id])


def campaign_from(table: Table) -> Campaign:
    """Build a campaign from its plain table, which is changed on the way. Raises `Invalid`."""
    for path, bearer in _bearers_in(table, Campaign, ()):
        if keys := bearer.keys() & STATUS_KEYS[Character]:
            saved = msgspec.convert({key: bearer.pop(key) for key in keys}, SavedStatuses)
            is_situation = bool(bearer.get("party")) and not bearer.get("max_hp")
            bearer[STATUSES] = msgspec.to_builtins(statuses_from(saved, path, is_situation=is_situation))
    return msgspec.convert(table, Campaign)


def _bearers_in(table: Table, record: type, path: Path) -> Iterator[tuple[Path, Table]]:
    """Yield the path and the table of each character and place within the table of a `record`."""
    if record in STATUS_KEYS:
        yield path, table
    for section, within in _WITHIN.get(record, {}).items():
        for id, inner in table.get(section, {}).items():
            yield from _bearers_in(inner, within, (*path, section, id))
