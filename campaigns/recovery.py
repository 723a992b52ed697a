"""Tells a crash from a hand edit, a torn history or another game's."""

from campaigns.changes import Change, patched
from campaigns.folder import Folder, digest
from campaigns.history import Entry
from campaigns.toml.document import Document
from campaigns.toml.reader import read_campaign
from rules.model.messages import Refusal
from rules.model.state import Campaign


def last_that_happened(folder: Folder, document: Document, data: bytes) -> Entry | None:
    """An entry is written before the campaign file is replaced, so the last one may not have happened."""
    last = folder.history.last()
    if last is None or last.found or last.digest == digest(data):
        return last
    saved = (document.id, document.step) == (last.game, last.step) or digest(
        folder.read_last_saved()
    ) == last.digest
    return last if saved else folder.history.at(last.previous)


def state_after(folder: Folder, tip: Entry) -> Campaign | None:
    """The campaign as the history last knew it: the saved copy, plus any steps that the copy missed."""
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
        entry = folder.history.at(entry.previous) if entry.depth or entry.head != entry.at else None
    return None


def is_same_game(tip: Entry, document: Document, before: Campaign | None) -> bool:
    """A hand-written file has no id until its first step, so then the names must agree."""
    if tip.game == document.id:
        return True
    return not (tip.game and document.id) and before is not None and before.name == document.campaign.name
