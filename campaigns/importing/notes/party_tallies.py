"""Reads what the whole party counts from a line of its own, such as `Crew: Tier 1` or `They carry 40 gp`."""

import re
from collections.abc import Sequence
from itertools import chain

from campaigns.importing.markup import plain, read_line
from campaigns.importing.notes import headings
from campaigns.importing.notes.belongings import is_a_belonging
from campaigns.importing.notes.items import Item, Notes
from rules.language.goods import COUNT_WORDS
from rules.language.tallies import clock_for, stashed_as, tally_called
from rules.language.things import same_thing
from rules.language.words import quote
from rules.model.messages import Message
from rules.model.scene import Scene
from rules.model.state import Campaign
from rules.model.text import fold
from rules.packs.shelf import pack_of

_COUNTED = re.compile(r"\b([^\W\d]{1,20}):? ([0-9]{1,3})\b")
_ALL_CARRY = re.compile(
    r"(?:(?:(?:entre todos|el grupo|the (?:party|group|crew)|they) )?(?:llevan|tienen|carry)"
    r"|(?:el grupo|the (?:party|group|crew)|they) (?:lleva|tiene|carries|has|have)"
    r"|stash|alijo|(?:party|shared) (?:gear|funds|supplies)|(?:equipo|fondo) (?:común|del grupo)):? (.*?)\.?",
    re.IGNORECASE,
)
_BETWEEN_THINGS = re.compile(r",? (?:and|y) |[,;] ")
_NOT_IN_COMMON = re.compile(r"\b(?:each|apiece|per|cada|por|debts?|deudas?|owed)\b", re.IGNORECASE)
_LOT = re.compile(r"([1-9][0-9]{0,5}|[^\W\d_]+) ([^\W\d_]{1,15}(?: [^\W\d_]{1,15}){0,2})")


def _tallies_in(text: str, scene: Scene) -> dict[str, int]:
    """Return the game's tallies that a text gives, each with its number."""
    pairs = ((tally_called(scene, word), int(count)) for word, count in _COUNTED.findall(plain(text)))
    return {tally: count for tally, count in pairs if tally}


def _is_of_the_party(item: Item, party_words: Sequence[str]) -> bool:
    """Return whether a note is under the party's heading, or has a label such as `Crew:`."""
    label = read_line(0, item.text).text.partition(":")[0]
    is_labelled = headings.is_only_the_party(label) or headings.is_one_of(label, party_words)
    return item.is_of_the_party or is_labelled


def read_tallies(notes: Notes, campaign: Campaign) -> None:
    """Add a command that stashes the tallies of the first of the party's notes to give several.

    Any other note that gives several is reported.
    """
    scene = Scene(campaign)
    items = chain(notes.own, *(section.items for section in notes.scenes))
    counted = [item for item in items if item.kind == "note" and len(_tallies_in(item.text, scene)) > 1]
    own = (item for item in counted if item.is_of_the_party or item.line < notes.first_heading)
    first = next((item for item in own if _is_of_the_party(item, pack_of(campaign).party_words)), None)
    for item in counted:
        if item is first:
            _stash(item, notes, campaign)
        elif not item.is_unplayed:
            reason = Message("The party's figures go on one line, under the heading `## Party`.")
            notes.nearly.setdefault(item.line, reason)


def _stash(item: Item, notes: Notes, campaign: Campaign) -> None:
    """Add the command that stashes a note's tallies.

    One that the campaign counts already, or that a command of the notes names, is left as it is.
    """
    scene = Scene(campaign)
    commands = " ".join(other.text for other in notes.own if other.kind == "command")
    named = {tally_called(scene, word.strip('",')) for word in commands.split()}
    known = set(map(fold, campaign.things))
    lots, left = [], []
    for tally, count in _tallies_in(item.text, scene).items():
        name = stashed_as(scene, tally, "en")
        if tally in named or fold(name) in known or clock_for(scene, tally):
            left.append(name)
        elif count:
            lots.append(f"{count} {quote(name)}")
    _give(item, lots, left, notes)


def read_supplies(notes: Notes, campaign: Campaign) -> None:
    """Add a command that stashes what a note under the party's heading says that they all carry.

    What the campaign counts already is left as it is. Any other such note that counts gear is reported.
    """
    told_of = {item.line for item in notes.own if item.kind == "command"} | notes.nearly.keys()
    for item in list(notes.own):
        if item.kind != "note" or not item.is_of_the_party or item.is_unplayed or item.line in told_of:
            continue
        text = read_line(0, item.text).text
        said = _ALL_CARRY.fullmatch(text)
        if lots := said and _lots_in(said[1]):
            left = [name for _, name in lots if same_thing(name, campaign.things)]
            _give(item, [f"{count} {quote(name)}" for count, name in lots if name not in left], left, notes)
        elif said or any(
            is_a_belonging(" ".join(pair), ()) for pair in re.findall(r"\b([0-9]+) ?(\w+)", text)
        ):
            reason = Message(
                "What they all carry has a line to itself, as in `They carry 40 coins, 3 torches`."
            )
            notes.nearly[item.line] = reason


def _lots_in(listed: str) -> list[tuple[int, str]]:
    """Return each count and name of a list, or nothing unless all have counts and some are money or gear."""
    parts, lots = _BETWEEN_THINGS.split(listed), []
    for part in parts:
        lot = _LOT.fullmatch(part)
        count = lot and (int(lot[1]) if lot[1].isdecimal() else COUNT_WORDS.get(fold(lot[1])))
        if not (lot and count) or _NOT_IN_COMMON.search(part):
            return []
        lots.append((count, lot[2]))
    return lots if any(is_a_belonging(part, ()) for part in parts) else []


def _give(item: Item, lots: list[str], left: list[str], notes: Notes) -> None:
    """Add after a note the command that stashes its lots, and report the things that are `left`."""
    if left:
        notes.nearly[item.line] = Message("Counted already, and left as it is: {names:names}.", names=left)
    if lots:
        notes.own.insert(
            notes.own.index(item) + 1, Item(item.line, "command", f"give stash {', '.join(lots)}")
        )
