"""What one step changed, in a form that can be applied forward or backward.

A change maps each key to a change within it, or to `[before, after]`, with None for absent. A key that
comes or goes also carries its position. A list, or the order of a table's keys, changes by edits: the items
that went and came, each with its position, and the changes within those that stayed.
"""

from collections.abc import Hashable, Sequence
from itertools import compress
from operator import is_not
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from campaigns.old_spells import campaign_with_book_spells
from rules.model.saved import STATUSES, campaign_from, table_of
from rules.model.saved_statuses import saved_statuses
from rules.model.state import Bearer, Campaign, Timer

Change = dict[str, Any]

# No id is empty or blank.
_ORDER, _EDITS = "", " "
_BACKWARD, _FORWARD = 0, 1


def difference(before: Any, after: Any) -> Change:
    """Return the change that turns one record or table into another.

    Parts that they share are not looked into.
    """
    change: Change = {}
    if isinstance(before, Struct):
        keys, old, new = before.__struct_encode_fields__, astuple(before), astuple(after)
    else:
        keys = tuple(before)
        if keys != tuple(after):
            change, keys = _key_changes(before, after)
        old, new = tuple(map(before.get, keys)), tuple(map(after.get, keys))
    for key, was, now in compress(zip(keys, old, new, strict=True), map(is_not, old, new)):
        if key == STATUSES and isinstance(before, Bearer):
            if was != now or before.is_situation != after.is_situation:  # which saves the same ones otherwise
                change |= difference(saved_statuses(before), saved_statuses(after))
        elif type(was) is type(now) and isinstance(was, (dict, Struct)):
            if within := difference(was, now):
                change[key] = within
        elif was != now:
            change[key] = _list_edits(was, now) if isinstance(was, tuple) else [was, now]
    return change


def _key_changes(before: dict[str, Any], after: dict[str, Any]) -> tuple[Change, tuple[str, ...]]:
    """Return the change for the keys of a table that went, came or moved, and the keys that stayed."""
    change: Change = {}
    for index, (key, value) in enumerate(before.items()):
        if key not in after:
            change[key] = [table_of(value), None, index]
    for index, (key, value) in enumerate(after.items()):
        if key not in before:
            change[key] = [None, table_of(value), index]
    kept = [key for key in before if key in after]
    reordered = [key for key in after if key in before]
    if kept != reordered:
        change[_ORDER] = _list_edits(kept, reordered)
    return change, tuple(kept)


def _identity(item: Hashable) -> Hashable:
    """Return what an item of a list is recognised by. A timer is the same timer as it counts down."""
    return item.number if isinstance(item, Timer) else item


def _list_edits(before: Sequence[Any], after: Sequence[Any]) -> Change:
    """Return the change between two lists: the items that went, came, and changed where they stood."""
    stayed = _surviving_positions(list(map(_identity, before)), list(map(_identity, after)))
    old, new = {was for was, _ in stayed}, {now for _, now in stayed}
    went = [[index, item] for index, item in enumerate(before) if index not in old]
    came = [[index, item] for index, item in enumerate(after) if index not in new]
    within = [
        [index, difference(before[was], after[now])]
        for index, (was, now) in enumerate(stayed)
        if before[was] != after[now]
    ]
    return {_EDITS: [went, came, within]}


def _surviving_positions(before: list[Hashable], after: list[Hashable]) -> list[tuple[int, int]]:
    """Return the positions, before and after, of the items that stayed in a list."""
    shorter = min(len(before), len(after))
    head = next((offset for offset in range(shorter) if before[offset] != after[offset]), shorter)
    tail = next(
        (offset for offset in range(shorter - head) if before[-1 - offset] != after[-1 - offset]),
        shorter - head,
    )
    pairs = [(index, index) for index in range(head)]
    if head + tail < shorter:
        from difflib import SequenceMatcher  # most edits are at one spot, and never pay for the import

        middle = SequenceMatcher(None, before[head : len(before) - tail], after[head : len(after) - tail])
        for was, now, length in middle.get_matching_blocks():
            pairs += [(head + was + offset, head + now + offset) for offset in range(length)]
    return pairs + [(len(before) - offset, len(after) - offset) for offset in range(tail, 0, -1)]


def _edited(items: Sequence[Any], edits: list[Any], side: int) -> list[Any]:
    """Return a list with its edits applied, forward or backward as `side` says."""
    went, came, within = edits
    leaving, arriving = (went, came) if side == _FORWARD else (came, went)
    gone = {index for index, _ in leaving}
    edited = [item for index, item in enumerate(items) if index not in gone]
    for index, change in within:
        edited[index] = _patch(edited[index], change, side)
    for index, item in arriving:
        edited.insert(index, item)
    return edited


def _reordered(keys: list[str], edits: list[Any], side: int) -> list[str]:
    """Return a table's keys in the order that the edits give, forward or backward as `side` says.

    Keys are moved by name and not by position, as the details of conditions may have been saved in any order.
    """
    went, came, _within = edits
    present = set(keys)
    moved = {key: index for index, key in (came if side == _FORWARD else went) if key in present}
    reordered = [key for key in keys if key not in moved]
    for key, index in moved.items():
        reordered.insert(index, key)
    return reordered


def _patch(table: dict[str, Any], change: Change, side: int) -> dict[str, Any]:
    """Apply a change to a table, forward or backward as `side` says, and return the result.

    The table that is passed in is altered too.
    """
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
        elif len(entry) > 2:  # a key that comes, with its position
            arriving.append((entry[2], key, entry[side]))
        else:
            table[key] = entry[side]
    order = change.get(_ORDER)
    if not arriving and not order:
        return table
    keys = _reordered(list(table), order[_EDITS], side) if isinstance(order, dict) else list(table)
    for index, key, value in sorted(arriving):
        keys.insert(index, key)
        table[key] = value
    if isinstance(order, list):  # histories of format 1 may hold both orders whole
        keys = order[side]
    return {key: table[key] for key in keys}


def may_change_names(change: Change) -> bool:
    """Return whether a change could make, delete or rename anything, or go to another scene or game."""
    for key, entry in change.items():
        if not isinstance(entry, dict):
            if len(entry) > 2 or key in ("name", "party", "current", "system", "pack"):
                return True
        elif _EDITS in entry:
            went, came, _within = entry[_EDITS]
            if key in ("timers", "pack") and (went or came):
                return True
        elif may_change_names(entry):
            return True
    return False


class Patching:
    """A campaign held as plain tables while many changes are applied to it, all in one direction."""

    def __init__(self, campaign: Campaign, *, forward: bool) -> None:
        self._table = table_of(campaign)
        self._side = _FORWARD if forward else _BACKWARD

    def apply(self, change: Change) -> None:
        """Apply one more change, or take it back if the direction is backward."""
        self._table = _patch(self._table, change, self._side)

    def result(self) -> Campaign:
        """Return the campaign as the changes so far have left it."""
        campaign = campaign_from(msgspec.to_builtins(self._table))  # from a copy, as more changes may follow
        return campaign_with_book_spells(campaign)  # an old step may have brought back an old sheet


def patched(campaign: Campaign, changes: list[Change], *, forward: bool) -> Campaign:
    """Return the campaign with these changes applied in order, or taken back if not `forward`."""
    patching = Patching(campaign, forward=forward)
    for change in changes:
        patching.apply(change)
    return patching.result()
