"""Undo and redo, along the history. A long way is worked out a little at a time, and then saved at once."""

from msgspec import Struct

from campaigns.changes import Patching
from campaigns.history import Entry
from campaigns.store import Store
from rules.engine import validity
from rules.engine.repairing import repaired
from rules.mechanics import RULEBOOK
from rules.model.invalid import Invalid
from rules.model.messages import Refusal
from rules.model.state import Campaign
from rules.model.work import Work

_STEPS_AT_ONCE = 100


class Journey(Struct, frozen=True):
    """Where an undo or redo leads."""

    campaign: Campaign
    last: Entry  # the last step that it takes back, or does again
    head: int
    depth: int
    undone: tuple[int, ...] = ()
    redo: tuple[int, int] | None = None  # where redo stands after a redo


def undo(store: Store, count: int) -> Work[Journey]:
    """Work out where undoing `count` steps leads, saving nothing. Refuses if there are not so many."""
    tip = store.tip
    assert tip
    patching, undone = Patching(store.campaign, forward=False), []
    steps = store.folder.history.steps(tip.head) if count <= tip.depth else ()
    for step in steps:
        patching.apply(step.undo_difference)
        undone.append(step.at)
        if len(undone) == count:
            return Journey(patching.result(), step, step.undo_head, tip.depth - count, tuple(undone))
        if len(undone) % _STEPS_AT_ONCE == 0:
            yield
    reach = len(undone) if count <= tip.depth else tip.depth
    if reach:
        raise Refusal("Undo reaches back only {count:steps}.", count=reach)
    raise Refusal("There is nothing to undo.")


def redo(store: Store, count: int) -> Work[Journey]:
    """Work out where redoing `count` steps leads, saving nothing. Refuses if there are not so many."""
    tip, history = store.tip, store.folder.history
    assert tip
    patching, done = Patching(store.campaign, forward=True), 0
    undoing, left = history.at(tip.redo), tip.redo_left
    while undoing and (step := history.at(undoing.undone[left - 1])):
        patching.apply(step.undo_difference)
        done += 1
        if left > 1:
            source, left = undoing.at, left - 1
        else:  # that undo is spent, so redo goes on with the one before it
            source, left = undoing.redo_before
        if done == count:
            return Journey(patching.result(), step, step.at, tip.depth + count, redo=(source, left))
        undoing = undoing if source == undoing.at else history.at(source)
        if done % _STEPS_AT_ONCE == 0:
            yield
    if done:
        raise Refusal("Redo reaches only {count:steps}.", count=done)
    raise Refusal("There is nothing to redo.")


def save(store: Store, journey: Journey) -> None:
    """Save the campaign that an undo or redo leads to, repairing it first if it is not valid."""
    tip, campaign = store.tip, journey.campaign
    assert tip
    try:
        validity.check(campaign, RULEBOOK)
    except Invalid:  # an earlier release may have saved it so
        campaign, repairs = repaired(campaign, RULEBOOK)
        validity.check(campaign, RULEBOOK)
        store.notices += repairs
    source, left = journey.redo or (store.folder.history.next_offset(), len(journey.undone))
    standing = {"undone": journey.undone, "redo_before": (tip.redo, tip.redo_left)} if journey.undone else {}
    store.commit_travel(
        campaign, head=journey.head, depth=journey.depth, redo=source, redo_left=left, **standing
    )
