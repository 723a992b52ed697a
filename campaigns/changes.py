"""What one step changed, in a form that can be applied forward or backward.

A change maps each key to a change within it, or to `[before, after]`, with None for absent. A key that
comes or goes also carries its position, and a table whose keys moved carries both orders.
"""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from rules.state import Campaign

Change = dict[str, Any]

_ORDER = ""  # no id is empty


def difference(before: Any, after: Any) -> Change:
    """Between two records or two tables. Parts that they share are not looked into."""
    change: Change = {}
    if isinstance(before, Struct):
        pairs = zip(before.__struct_encode_fields__, astuple(before), astuple(after), strict=True)
    else:
        kept = list(before)
        if kept != list(after):
            change, kept = _membership(before, after)
        pairs = zip(kept, map(before.get, kept), map(after.get, kept), strict=True)
    for key, was, now in pairs:
        if was is now:
            continue
        if type(was) is type(now) and isinstance(was, (dict, Struct)):
            if within := difference(was, now):
                change[key] = within
        elif was != now:
            change[key] = [was, now]
    return change


def _membership(before: dict[str, Any], after: dict[str, Any]) -> tuple[Change, list[str]]:
    change: Change = {
        key: [each, None, at] for at, (key, each) in enumerate(before.items()) if key not in after
    }
    change |= {key: [None, each, at] for at, (key, each) in enumerate(after.items()) if key not in before}
    kept = [key for key in before if key in after]
    if kept != [key for key in after if key in before]:
        change[_ORDER] = [list(before), list(after)]
    return change, kept


def _patch(table: dict[str, Any], change: Change, side: int) -> dict[str, Any]:
    arriving = []
    for key, entry in change.items():
        if isinstance(entry, dict):
            table[key] = _patch(table.get(key, {}), entry, side)
        elif entry[side] is None:
            table.pop(key, None)
        elif len(entry) > 2:
            arriving.append((entry[2], key, entry[side]))
        elif key != _ORDER:
            table[key] = entry[side]
    items = list(table.items())
    for at, key, value in sorted(arriving):
        items.insert(at, (key, value))
    table = dict(items)
    return {key: table[key] for key in change[_ORDER][side]} if _ORDER in change else table


def patched(campaign: Campaign, changes: list[Change], *, forward: bool) -> Campaign:
    table = msgspec.to_builtins(campaign)
    for change in changes:
        table = _patch(table, change, int(forward))
    return msgspec.convert(table, Campaign)
