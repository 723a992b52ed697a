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
    return {name: getattr(character, name) for name in _SITUATION}


_NO_SITUATION = _situation(Character())


def sheet_of(character: Character, id: str) -> Character:
    own = [each for each in character.statuses if each.kind != "hazard" and not each.is_flight]
    statuses = tuple([each.lasting_until(None) for each in own])
    return replace(character, id=id, statuses=statuses, **_NO_SITUATION)


def is_only_a_sheet(sheet: Character) -> bool:
    """Format 1 has no other place to say that they have fled."""
    own = tuple([each for each in sheet.statuses if not each.is_flight])
    return replace(sheet, statuses=own) == sheet_of(sheet, sheet.id)


def situation_of(character: Character) -> Character:
    ends = sorted((each.name, each.lasts.until) for each in character.statuses if each.lasts.until)
    here = [Status("condition", name, Duration(until=until)) for name, until in ends]
    here += [each for each in character.statuses if each.is_flight][:1]
    here += character.bearing("hazard").values()
    return Character(id=character.id, name=character.id, statuses=tuple(here), **_situation(character))


def _whole(sheet: Character, situation: Character) -> Character:
    statuses = sheet.statuses
    if situation.statuses:
        ends = {name: each.lasts.until for name, each in situation.bearing("condition").items()}
        own = (
            each.lasting_until(ends.get(each.name)) if each.kind == "condition" else each for each in statuses
        )
        taken = sheet.bearing("condition")
        fled = (each for each in situation.statuses if each.is_flight and each.name not in taken)
        statuses = (*own, *fled, *situation.bearing("hazard").values())
    return replace(sheet, id=situation.id, statuses=statuses, **_situation(situation))


def cast_of(campaign: Campaign, encounter: Encounter) -> dict[str, Character]:
    return {
        id: _whole(campaign.party[each.party], each) if each.party else each
        for id, each in encounter.characters.items()
    }


def elsewhere(campaign: Campaign, member: str) -> list[tuple[Encounter, Character]]:
    """Their situation in each encounter but the current one."""
    others = [each for each in campaign.encounters.values() if each.id != campaign.current]
    return [(other, each) for other in others for each in other.characters.values() if each.party == member]


def is_in(encounter: Encounter, member: str) -> bool:
    return any(each.party == member for each in encounter.characters.values())


def _split(character: Character, earlier: Character | None) -> tuple[Character, Character]:
    """A flight that format 1 wrote on the sheet stays there, where its history expects to find it."""
    sheet, situation = sheet_of(character, character.party), situation_of(character)
    if earlier and earlier.statuses and any(each.is_flight for each in earlier.statuses):
        own = tuple(each.lasting_until(None) for each in character.statuses if each.kind != "hazard")
        here = tuple(each for each in situation.statuses if not each.is_flight)
        return replace(sheet, statuses=own), replace(situation, statuses=here)
    return sheet, situation


def store(campaign: Campaign, encounter: Encounter) -> Campaign:
    """Put back an encounter whose characters are whole."""
    party, characters = campaign.party, encounter.characters
    if kept := [each for each in characters.values() if each.party]:
        halves = [_split(each, party.get(each.party)) for each in kept]
        party = party | {sheet.id: sheet for sheet, _ in halves}
        encounter = replace(encounter, characters=characters | {here.id: here for _, here in halves})
    return replace(campaign, party=party, encounters=campaign.encounters | {encounter.id: encounter})


def head_count(campaign: Campaign) -> int:
    casts = (encounter.characters.values() for encounter in campaign.encounters.values())
    return len(campaign.party) + sum(not each.party for cast in casts for each in cast)
