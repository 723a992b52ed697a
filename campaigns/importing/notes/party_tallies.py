"""Reads what the whole party counts from a line under its heading, such as `Tier 1, Rep 3, Heat 2`."""

import re

from campaigns.importing.markup import plain
from campaigns.importing.notes.items import Item, Notes
from rules.language.tallies import clock_for, stashed_as, tally_called
from rules.language.words import quote
from rules.model.messages import Message
from rules.model.scene import Scene
from rules.model.state import Campaign
from rules.model.text import fold

_COUNTED = re.compile(r"\b([^\W\d]{1,20}):? ([0-9]{1,3})\b")


def _tallies_in(text: str, scene: Scene) -> dict[str, int]:
    """Return the game's tallies that a text gives, each with its number."""
    pairs = ((tally_called(scene, word), int(count)) for word, count in _COUNTED.findall(plain(text)))
    return {tally: count for tally, count in pairs if tally}


def read_tallies(notes: Notes, campaign: Campaign) -> None:
    """Add a command that stashes the tallies of the first of the party's notes to give several.

    One that the campaign counts already, or that a command of the notes names, is left as it is.
    """
    scene = Scene(campaign)
    commands = " ".join(item.text for item in notes.own if item.kind == "command")
    named = {tally_called(scene, word.strip('",')) for word in commands.split()}
    known = set(map(fold, campaign.things))
    for index, item in enumerate(notes.own):
        tallies = _tallies_in(item.text, scene) if item.kind == "note" and item.is_of_the_party else {}
        if len(tallies) < 2:
            continue
        lots, left = [], []
        for tally, count in tallies.items():
            name = stashed_as(scene, tally, "en")
            if tally in named or fold(name) in known or clock_for(scene, tally):
                left.append(name)
            elif count:
                lots.append(f"{count} {quote(name)}")
        if left:
            notes.nearly[item.line] = Message(
                "Counted already, and left as it is: {names:names}.", names=left
            )
        if lots:
            notes.own.insert(index + 1, Item(item.line, "command", f"give stash {', '.join(lots)}"))
        return
