"""Which scene each player is in. They may be on the list of several, and only one of those is theirs."""

from collections.abc import Collection

from rules.model import party
from rules.model.records import replace
from rules.model.state import Campaign, Character, Encounter, Split


def living_players(campaign: Campaign) -> list[Character]:
    return [each for each in campaign.party.values() if each.player and not each.dead]


def is_split(campaign: Campaign) -> bool:
    return any(each.split for each in campaign.encounters.values())


def scene_holding(campaign: Campaign, member: str) -> Encounter | None:
    """The one that they were last sent to, or else the last open one that they are in."""
    current = campaign.encounter
    is_here = not current.preparing and party.is_in(current, member)
    for each in campaign.encounters.values():
        is_theirs = each.split and (
            member in each.split.sent or (member in each.split.players and not is_here)
        )
        if is_theirs and party.is_in(each, member):
            return each
    if is_here:
        return current
    others = reversed(campaign.encounters.values())
    return next((each for each in others if not each.preparing and party.is_in(each, member)), None)


def elsewhere(campaign: Campaign) -> dict[str, Encounter]:
    """By their id in the party, the players who are not in this encounter but in another."""
    here = {each.party for each in campaign.encounter.characters.values()}
    absent = (each.id for each in campaign.party.values() if each.player and each.id not in here)
    return {id: scene for id in absent if (scene := scene_holding(campaign, id))}


def party_time(encounter: Encounter) -> int:
    """In turns, so that the scenes of a split party can be compared."""
    return encounter.turn + (encounter.split.began if encounter.split else 0)


def turns_behind(campaign: Campaign, encounter: Encounter) -> int:
    """The furthest of the other scenes that players are in."""
    if not encounter.split:
        return 0
    occupied = [
        each for each in with_all_placed(campaign).encounters.values() if each.split and each.split.players
    ]
    return max(0, max(map(party_time, (encounter, *occupied))) - party_time(encounter))


def with_players_in(campaign: Campaign, id: str, members: Collection[str], *, sent: bool = False) -> Campaign:
    """That encounter is now their scene. If it was nobody's, it starts from the time of the current one."""
    encounters = {key: _without(each, members) for key, each in campaign.encounters.items()}
    scene = encounters[id]
    split = scene.split or Split(began=party_time(campaign.encounter) - scene.turn)
    split = replace(split, players=(*split.players, *members), sent=(*split.sent, *(members if sent else ())))
    return replace(campaign, encounters=encounters | {id: replace(scene, split=split)})


def without_players(campaign: Campaign, members: Collection[str]) -> Campaign:
    return replace(campaign, encounters={id: _without(it, members) for id, it in campaign.encounters.items()})


def _without(encounter: Encounter, members: Collection[str]) -> Encounter:
    if not (split := encounter.split) or not any(id in members for id in split.players):
        return encounter
    players, sent = (tuple(id for id in each if id not in members) for each in (split.players, split.sent))
    return replace(encounter, split=replace(split, players=players, sent=sent))


def with_all_placed(campaign: Campaign) -> Campaign:
    """Write down where those are whose scene follows only from where the GM is, before the GM moves on."""
    for member in living_players(campaign):
        scene = scene_holding(campaign, member.id)
        if scene and not (scene.split and member.id in scene.split.players):
            campaign = with_players_in(campaign, scene.id, [member.id])
    return campaign


def without_a_split_that_is_over(campaign: Campaign) -> Campaign:
    """It is over once the GM is in an open scene, and no player is in any other."""
    if not campaign.encounter.split or campaign.encounter.preparing:
        return campaign
    scenes = (scene_holding(campaign, each.id) for each in living_players(campaign))
    if any(each and each.id != campaign.current for each in scenes):
        return campaign
    encounters = {id: replace(it, split=None) if it.split else it for id, it in campaign.encounters.items()}
    return replace(campaign, encounters=encounters)
