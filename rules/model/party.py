"""Characters who exist once per campaign.

Their sheet is stored in the party. Each encounter stores only their situation there, and the two
are put together while that encounter is played.
"""

from typing import Any

from rules.model.records import replace
from rules.model.state import Campaign, Character, Encounter
from rules.model.status import Duration, Status

# A situation also holds their hazards, whether they have fled, and whose turn ends each condition.
_SITUATION = ("party", "initiative", "place", "breath", "rolled", "initiative_group", "targets")
SITUATION_KEYS = (
    "party",
    "initiative",
    "place",
    "hazards",
    "breath",
    "rolled",
    "band",
    "lapses",
    "targets",
    "fled",
)


def _situation(character: Character) -> dict[str, Any]:
    """Return the fields of a character that belong to one encounter, by name."""
    return {name: getattr(character, name) for name in _SITUATION}


_NO_SITUATION = _situation(Character())


def sheet_of(character: Character, id: str) -> Character:
    """Return a character's sheet under the given id, without anything that belongs to one encounter."""
    own = [status for status in character.statuses if status.kind != "hazard" and not status.is_flight]
    statuses = tuple([status.lasting_until(None) for status in own])
    return replace(character, id=id, statuses=statuses, **_NO_SITUATION)


def is_only_a_sheet(sheet: Character) -> bool:
    """Return whether a record holds nothing that belongs to one encounter.

    Having fled is allowed, as format 1 has no other place to say so.
    """
    own = tuple([status for status in sheet.statuses if not status.is_flight])
    return replace(sheet, statuses=own) == sheet_of(sheet, sheet.id)


def situation_of(character: Character) -> Character:
    """Return the part of a party member that an encounter stores."""
    ends = sorted((status.name, status.lasts.until) for status in character.statuses if status.lasts.until)
    here = [Status("condition", name, Duration(until=until)) for name, until in ends]
    here += [status for status in character.statuses if status.is_flight][:1]
    here += character.bearing("hazard").values()
    return Character(id=character.id, name=character.id, statuses=tuple(here), **_situation(character))


def _whole(sheet: Character, situation: Character) -> Character:
    """Put a party member's sheet and their situation together as one character."""
    statuses = sheet.statuses
    if situation.statuses:
        ends = {name: status.lasts.until for name, status in situation.bearing("condition").items()}
        own = (
            status.lasting_until(ends.get(status.name)) if status.kind == "condition" else status
            for status in statuses
        )
        taken = sheet.bearing("condition")
        fled = (status for status in situation.statuses if status.is_flight and status.name not in taken)
        statuses = (*own, *fled, *situation.bearing("hazard").values())
    return replace(sheet, id=situation.id, statuses=statuses, **_situation(situation))


def cast_of(campaign: Campaign, encounter: Encounter) -> dict[str, Character]:
    """Return an encounter's characters by id, with each party member's sheet filled in."""
    return {
        id: _whole(campaign.party[character.party], character) if character.party else character
        for id, character in encounter.characters.items()
    }


def elsewhere(campaign: Campaign, member: str) -> list[tuple[Encounter, Character]]:
    """Return each encounter but the current one that a party member is in, with their situation there."""
    found = []
    for encounter in campaign.encounters.values():
        if encounter.id != campaign.current:
            found += [(encounter, there) for there in encounter.characters.values() if there.party == member]
    return found


def is_in(encounter: Encounter, member: str) -> bool:
    """Return whether the party member with this id is in an encounter."""
    return any(character.party == member for character in encounter.characters.values())


def _split(character: Character, earlier: Character | None) -> tuple[Character, Character]:
    """Split a party member into their sheet and their situation, given the sheet as it was `earlier`.

    A flight that format 1 wrote on the sheet stays there, where its history expects to find it.
    """
    sheet, situation = sheet_of(character, character.party), situation_of(character)
    if earlier and earlier.statuses and any(status.is_flight for status in earlier.statuses):
        own = tuple(status.lasting_until(None) for status in character.statuses if status.kind != "hazard")
        here = tuple(status for status in situation.statuses if not status.is_flight)
        return replace(sheet, statuses=own), replace(situation, statuses=here)
    return sheet, situation


def store(campaign: Campaign, encounter: Encounter) -> Campaign:
    """Return the campaign with an encounter put back, and its party members' sheets moved to the party."""
    party, characters = campaign.party, encounter.characters
    if kept := [character for character in characters.values() if character.party]:
        halves = [_split(character, party.get(character.party)) for character in kept]
        party = party | {sheet.id: sheet for sheet, _ in halves}
        encounter = replace(encounter, characters=characters | {here.id: here for _, here in halves})
    return replace(campaign, party=party, encounters=campaign.encounters | {encounter.id: encounter})


def head_count(campaign: Campaign) -> int:
    """Return how many characters a campaign has, counting each party member once."""
    casts = (encounter.characters.values() for encounter in campaign.encounters.values())
    return len(campaign.party) + sum(not character.party for cast in casts for character in cast)
