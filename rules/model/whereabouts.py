"""Which scene each player is in. They may be on the list of several, and only one of those is theirs."""

from collections.abc import Collection, Iterable

from rules.model import party
from rules.model.records import replace
from rules.model.state import Campaign, Character, Encounter, Split


def living_players(campaign: Campaign) -> list[Character]:
    """Return the members of the party who are player characters and are not dead."""
    return [member for member in campaign.party.values() if member.player and not member.dead]


def has_players(cast: Iterable[Character]) -> bool:
    """Whether any of these is a living player character."""
    return any(character.player and not character.dead for character in cast)


def is_split(campaign: Campaign) -> bool:
    """Whether the party is split between scenes."""
    return any(encounter.split for encounter in campaign.encounters.values())


def scene_holding(campaign: Campaign, member: str) -> Encounter | None:
    """Return a party member's scene: the one they were last sent to, or the last open one they are in."""
    current = campaign.encounter
    is_here = not current.preparing and party.is_in(current, member)
    for scene in campaign.encounters.values():
        is_theirs = scene.split and (
            member in scene.split.sent or (member in scene.split.players and not is_here)
        )
        if is_theirs and party.is_in(scene, member):
            return scene
    if is_here:
        return current
    others = reversed(campaign.encounters.values())
    return next((scene for scene in others if not scene.preparing and party.is_in(scene, member)), None)


def elsewhere(campaign: Campaign) -> dict[str, Encounter]:
    """Return the scene of each player who is in another encounter than this one, by their party id."""
    here = {character.party for character in campaign.encounter.characters.values()}
    absent = (member.id for member in campaign.party.values() if member.player and member.id not in here)
    return {id: scene for id in absent if (scene := scene_holding(campaign, id))}


def party_time(encounter: Encounter) -> int:
    """Return an encounter's time in turns, on a count that all the scenes of a split party share."""
    return encounter.turn + (encounter.split.began if encounter.split else 0)


def turns_behind(campaign: Campaign, encounter: Encounter) -> int:
    """Return how many turns an encounter is behind the furthest scene that players are in."""
    if not encounter.split:
        return 0
    occupied = [
        scene
        for scene in with_all_placed(campaign).encounters.values()
        if scene.split and scene.split.players
    ]
    return max(0, max(map(party_time, (encounter, *occupied))) - party_time(encounter))


def seconds_skipped(encounter: Encounter) -> int:
    """Return the time that `days` has let pass for the rest of a split party, and not in this encounter."""
    return encounter.split.skipped if encounter.split else 0


def starting_from(origin: Encounter, turn: int) -> Split:
    """Return the split, with no players yet, of a scene at this turn whose time is that of `origin`."""
    return replace(origin.split or Split(), players=(), sent=(), began=party_time(origin) - turn)


def with_the_others_behind(campaign: Campaign, *, skipped: int = 0, waited: int = 0) -> Campaign:
    """Return the campaign with so many more seconds still to pass in each other scene that has players."""
    encounters = dict(campaign.encounters)
    for id, scene in campaign.encounters.items():
        if id != campaign.current and (split := scene.split) and split.players:
            split = replace(split, skipped=split.skipped + skipped, waited=split.waited + waited)
            encounters[id] = replace(scene, split=split)
    return replace(campaign, encounters=encounters)


def with_players_in(campaign: Campaign, id: str, members: Collection[str], *, sent: bool = False) -> Campaign:
    """Return the campaign with an encounter made the scene of these members of the party.

    If it was nobody's scene, it starts from the time of the current one.
    """
    encounters = {key: _without(encounter, members) for key, encounter in campaign.encounters.items()}
    scene = encounters[id]
    split = scene.split or starting_from(campaign.encounter, scene.turn)
    split = replace(split, players=(*split.players, *members), sent=(*split.sent, *(members if sent else ())))
    return replace(campaign, encounters=encounters | {id: replace(scene, split=split)})


def without_players(campaign: Campaign, members: Collection[str]) -> Campaign:
    """Return the campaign with these members no longer placed in any scene of a split party."""
    return replace(
        campaign,
        encounters={id: _without(encounter, members) for id, encounter in campaign.encounters.items()},
    )


def _without(encounter: Encounter, members: Collection[str]) -> Encounter:
    """Return an encounter that is no longer the scene of these members."""
    if not (split := encounter.split) or not any(id in members for id in split.players):
        return encounter
    players = tuple(id for id in split.players if id not in members)
    sent = tuple(id for id in split.sent if id not in members)
    return replace(encounter, split=replace(split, players=players, sent=sent))


def with_all_placed(campaign: Campaign) -> Campaign:
    """Return the campaign with every living player's scene written down.

    Some follow only from where the GM is, so this is done before the GM moves on.
    """
    for member in living_players(campaign):
        scene = scene_holding(campaign, member.id)
        if scene and not (scene.split and member.id in scene.split.players):
            campaign = with_players_in(campaign, scene.id, [member.id])
    return campaign


def without_a_split_that_is_over(campaign: Campaign) -> Campaign:
    """Return the campaign with its split ended, if the party is together again.

    That is once the GM is in an open scene, and no player is in any other.
    """
    if not campaign.encounter.split or campaign.encounter.preparing:
        return campaign
    scenes = (scene_holding(campaign, member.id) for member in living_players(campaign))
    if any(scene and scene.id != campaign.current for scene in scenes):
        return campaign
    encounters = {
        id: replace(scene, split=None) if scene.split else scene for id, scene in campaign.encounters.items()
    }
    return replace(campaign, encounters=encounters)
