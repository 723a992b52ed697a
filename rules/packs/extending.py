"""Lays one pack's TOML over that of the pack that it extends."""

from typing import Any

Table = dict[str, Any]

# Their order counts, or their keys belong together, so they are replaced whole.
_WHOLE = ("degrees", "dice_if", "passes_if", "tells", "title", "about", "call", "printed", "assumed")


def extended(base: Table, changes: Table) -> Table:
    """Return `base` with `changes` merged in, key by key. A table set to `false` is taken away."""
    table = dict(base)
    for key, change in changes.items():
        if not isinstance(base.get(key), dict):
            table[key] = change
        elif change is False:
            del table[key]
        elif isinstance(change, dict) and key not in _WHOLE:
            table[key] = extended(base[key], change)
        else:
            table[key] = change
    return table
