"""What a campaign file holds."""

from collections.abc import Collection, Iterable
from itertools import chain

from msgspec import Struct

from rules.model.messages import Message
from rules.model.state import Campaign, Character, Encounter

FIRST_FORMAT, LATEST_FORMAT = 1, 2


class Document(Struct, frozen=True):
    """The `id` and `step` tie the file to its history. They are not part of the game, so undo leaves them."""

    campaign: Campaign
    id: str = ""
    step: int = 0
    mends: tuple[Message, ...] = ()  # what had to be changed for it to open
    format: int = FIRST_FORMAT  # it never goes down, as undo can bring back whatever raised it


def format_for(encounters: Collection[Encounter], sheets: Iterable[Character] = ()) -> int:
    """The oldest that can say all of this, so that older programs go on opening what they can."""
    people = (who for each in encounters for who in each.characters.values())
    is_new = any(each.split for each in encounters) or any(map(_needs_second_format, chain(people, sheets)))
    return 2 if is_new else FIRST_FORMAT


def _needs_second_format(who: Character) -> bool:
    has_fled_here = who.is_situation and any(each.is_flight for each in who.statuses)
    has_dice = any(each.thrown for each in who.rolled) or any(each.dice for each in who.weapons.values())
    return has_fled_here or has_dice


def format_of(campaign: Campaign) -> int:
    if campaign.untold_days:
        return 2
    return format_for(campaign.encounters.values(), (*campaign.party.values(), *campaign.templates.values()))
