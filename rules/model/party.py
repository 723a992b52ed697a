"""Characters who exist once per campaign.

Their sheet is stored in the party. Each encounter stores only their situation there, and the two
are put together while that encounter is played.
"""

from typing import Any

from rules.model.records import replace
from rules.model.state import Campaign, Character, Encounter

SITUATION = ("party", "initiative", "place", "hazards", "breath", "rolled", "band", "lapses", "targets")


def _situation(character: Character) -> dict[str, Any]:
    return {name: getattr(character, name) for name in SITUATION}


def sheet_of(character: Character, id: str) -> Character:
    return replace(character, id=id, **_situation(Character()))


def situation_of(character: Character) -> Character:
    return Character(id=character.id, name=character.id, **_situation(character))


def cast_of(campaign: Campaign, encounter: Encounter) -> dict[str, Character]:
    return {
        id: replace(campaign.party[each.party], id=id, **_situation(each)) if each.party else each
        for id, each in encounter.characters.items()
    }


def is_in(encounter: Encounter, member: str) -> bool:
    return any(each.party == member for each in encounter.characters.values())


def store(campaign: Campaign, encounter: Encounter) -> Campaign:
    """Put back an encounter whose characters are whole."""
    party, characters = campaign.party, encounter.characters
    if kept := [each for each in characters.values() if each.party]:
        party = party | {each.party: sheet_of(each, each.party) for each in kept}
        encounter = replace(encounter, characters=characters | {each.id: situation_of(each) for each in kept})
    return replace(campaign, party=party, encounters=campaign.encounters | {encounter.id: encounter})


def head_count(campaign: Campaign) -> int:
    casts = (encounter.characters.values() for encounter in campaign.encounters.values())
    return len(campaign.party) + sum(not each.party for cast in casts for each in cast)
