"""Tells a crash from a hand edit, a torn history or another game's."""

from campaigns.changes import Change, patched
from campaigns.folder import Folder, digest
from campaigns.history import Entry
from campaigns.toml.document import Document
from campaigns.toml.reader import read_campaign
from rules.model.messages import Refusal
from rules.model.state import Campaign


def last_that_happened(folder: Folder, document: Document, data: bytes) -> Entry | None:
    """Return the last entry of the history whose save was finished, given the file and its bytes.

    An entry is written before the campaign file is replaced, so the last one may not have happened.
    """
    last = folder.history.last()
    if last is None or last.found or last.digest == digest(data):
        return last
    file_has_its_step = (document.id, document.step) == (last.game, last.step)
    was_saved = file_has_its_step or digest(folder.read_last_saved()) == last.digest
    return last if was_saved else folder.history.at(last.previous)


def state_after(folder: Folder, tip: Entry) -> Campaign | None:
    """Return the campaign as it was after the entry `tip`, or None if that cannot be worked out.

    It is the last saved copy, plus any steps that the copy missed.
    """
    data = folder.read_last_saved()
    try:
        copy = read_campaign(data)
    except Refusal:
        return None
    wanted = digest(data)
    missed: list[Change] = []
    entry: Entry | None = tip
    while entry and entry.step >= copy.step:
        if entry.digest == wanted:
            return patched(copy.campaign, missed[::-1], forward=True)
        missed.append(entry.since_previous)
        is_new_start = not entry.depth and entry.head == entry.at  # what came before it is unknown
        entry = None if is_new_start else folder.history.at(entry.previous)
    return None


def is_same_game(tip: Entry, document: Document, before: Campaign | None) -> bool:
    """Return whether the history and the file are of one campaign. `before` is the history's own.

    A hand-written file has no id until its first step, so then the names must agree.
    """
    if tip.game == document.id:
        return True
    return not (tip.game and document.id) and before is not None and before.name == document.campaign.name
