"""Undo and redo, along the history."""

from itertools import islice

from campaigns.changes import patched
from campaigns.history import Entry
from campaigns.store import Store
from rules.messages import Refusal


def undo(store: Store, count: int) -> list[Entry]:
    """Take steps back, and return them, latest first."""
    tip = store.tip
    assert tip
    steps = list(islice(store.folder.history.steps(tip.head), count)) if count <= tip.depth else []
    if len(steps) < count:
        reach = len(steps) if count <= tip.depth else tip.depth
        if reach:
            raise Refusal("Undo reaches back only {count:steps}.", count=reach)
        raise Refusal("There is nothing to undo.")
    store.commit_travel(
        patched(store.campaign, [each.difference for each in steps], forward=False),
        head=steps[-1].parent,
        depth=tip.depth - count,
        undone=tuple(each.at for each in steps),
        redo=store.folder.history.next_offset(),
        redo_left=count,
        redo_before=(tip.redo, tip.redo_left),
    )
    return steps


def redo(store: Store, count: int) -> list[Entry]:
    """Do undone steps again, and return them, earliest first."""
    tip, history = store.tip, store.folder.history
    assert tip
    steps: list[Entry] = []
    source, left = tip.redo, tip.redo_left
    while len(steps) < count:
        undone = history.at(source)
        step = history.at(undone.undone[left - 1]) if undone else None
        if not undone or not step:
            if steps:
                raise Refusal("Redo reaches only {count:steps}.", count=len(steps))
            raise Refusal("There is nothing to redo.")
        steps.append(step)
        source, left = (source, left - 1) if left > 1 else undone.redo_before
    store.commit_travel(
        patched(store.campaign, [each.difference for each in steps], forward=True),
        head=steps[-1].at,
        depth=tip.depth + count,
        redo=source,
        redo_left=left,
    )
    return steps
