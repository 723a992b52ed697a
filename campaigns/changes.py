"""What one step changed, in a form that can be applied forward or backward.

A change maps each key to a change within it, or to `[before, after]`, with None for absent. A key that
comes or goes also carries its position. A list, or the order of a table's keys, changes by edits: the items
that went and came, each with its position, and the changes within those that stayed.
"""

from collections.abc import Hashable, Sequence
from itertools import compress
from operator import is_not
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from rules.model.saved import STATUSES, campaign_from, table_of
from rules.model.saved_statuses import saved_statuses
from rules.model.state import Bearer, Campaign, Timer

Change = dict[str, Any]

# No id is empty or blank.
_ORDER, _EDITS = "", " "
_BACKWARD, _FORWARD = 0, 1


def difference(before: Any, after: Any) -> Change:
    """Between two records or two tables. Parts that they share are not looked into."""
    change: Change = {}
    if isinstance(before, Struct):
        keys, old, new = before.__struct_encode_fields__, astuple(before), astuple(after)
    else:
        change, keys = _membership(before, after) if list(before) != list(after) else ({}, tuple(before))
        old, new = tuple(map(before.get, keys)), tuple(map(after.get, keys))
    for key, was, now in compress(zip(keys, old, new, strict=True), map(is_not, old, new)):
        if key == STATUSES and isinstance(before, Bearer):
            change |= difference(saved_statuses(before), saved_statuses(after)) if was != now else {}
        elif type(was) is type(now) and isinstance(was, (dict, Struct)):
            if within := difference(was, now):
                change[key] = within
        elif was != now:
            change[key] = _edits(was, now) if isinstance(was, tuple) else [was, now]
    return change


def _membership(before: dict[str, Any], after: dict[str, Any]) -> tuple[Change, tuple[str, ...]]:
    change: Change = {
        key: [table_of(each), None, at] for at, (key, each) in enumerate(before.items()) if key not in after
    }
    change |= {
        key: [None, table_of(each), at] for at, (key, each) in enumerate(after.items()) if key not in before
    }
    kept, reordered = [key for key in before if key in after], [key for key in after if key in before]
    if kept != reordered:
        change[_ORDER] = _edits(kept, reordered)
    return change, tuple(kept)


def _identity(item: Hashable) -> Hashable:
    """A timer is the same timer as it counts down."""
    return item.number if isinstance(item, Timer) else item


def _edits(before: Sequence[Any], after: Sequence[Any]) -> Change:
    stayed = _pairs(list(map(_identity, before)), list(map(_identity, after)))
    old, new = {was for was, _ in stayed}, {now for _, now in stayed}
    went = [[at, each] for at, each in enumerate(before) if at not in old]
    came = [[at, each] for at, each in enumerate(after) if at not in new]
    within = [
        [at, difference(before[was], after[now])]
        for at, (was, now) in enumerate(stayed)
        if before[was] != after[now]
    ]
    return {_EDITS: [went, came, within]}


def _pairs(before: list[Hashable], after: list[Hashable]) -> list[tuple[int, int]]:
    """The positions, before and after, of the items that stayed."""
    shorter = min(len(before), len(after))
    head = next((at for at in range(shorter) if before[at] != after[at]), shorter)
    tail = next((at for at in range(shorter - head) if before[~at] != after[~at]), shorter - head)
    pairs = [(at, at) for at in range(head)]
    if head + tail < shorter:
        from difflib import SequenceMatcher  # most edits are at one spot, and never pay for the import

        middle = SequenceMatcher(None, before[head : len(before) - tail], after[head : len(after) - tail])
        for was, now, length in middle.get_matching_blocks():
            pairs += [(head + was + at, head + now + at) for at in range(length)]
    return pairs + [(len(before) - at, len(after) - at) for at in range(tail, 0, -1)]


def _edited(items: Sequence[Any], edits: list[Any], side: int) -> list[Any]:
    went, came, within = edits
    leaving, arriving = (went, came) if side == _FORWARD else (came, went)
    gone = {at for at, _ in leaving}
    edited = [each for at, each in enumerate(items) if at not in gone]
    for at, change in within:
        edited[at] = _patch(edited[at], change, side)
    for at, each in arriving:
        edited.insert(at, each)
    return edited


def _reordered(keys: list[str], edits: list[Any], side: int) -> list[str]:
    """By name and not by position, as the details of conditions may have been saved in any order."""
    (went, came, _within), present = edits, set(keys)
    moved = {key: at for at, key in (came if side == _FORWARD else went) if key in present}
    reordered = [key for key in keys if key not in moved]
    for key, at in moved.items():
        reordered.insert(at, key)
    return reordered


def _patch(table: dict[str, Any], change: Change, side: int) -> dict[str, Any]:
    arriving = []
    for key, entry in change.items():
        if key == _ORDER:
            continue
        if isinstance(entry, dict) and _EDITS in entry:
            table[key] = _edited(table.get(key, ()), entry[_EDITS], side)
        elif isinstance(entry, dict):
            table[key] = _patch(table.get(key, {}), entry, side)
        elif entry[side] is None:
            table.pop(key, None)
        elif len(entry) > 2:
            arriving.append((entry[2], key, entry[side]))
        else:
            table[key] = entry[side]
    order = change.get(_ORDER)
    if not arriving and not order:
        return table
    keys = _reordered(list(table), order[_EDITS], side) if isinstance(order, dict) else list(table)
    for at, key, value in sorted(arriving):
        keys.insert(at, key)
        table[key] = value
    if isinstance(order, list):  # histories of format 1 may hold both orders whole
        keys = order[side]
    return {key: table[key] for key in keys}


class Patching:
    """A campaign on its way through many changes."""

    def __init__(self, campaign: Campaign, *, forward: bool) -> None:
        self._table = table_of(campaign)
        self._side = _FORWARD if forward else _BACKWARD

    def apply(self, change: Change) -> None:
        self._table = _patch(self._table, change, self._side)

    def result(self) -> Campaign:
        return campaign_from(self._table)


def patched(campaign: Campaign, changes: list[Change], *, forward: bool) -> Campaign:
    patching = Patching(campaign, forward=forward)
    for change in changes:
        patching.apply(change)
    return patching.result()
