"""The party as it stood when play left a scene that is still open.

Open scenes share the party's sheets, so only the history knows how they were then.
"""

from collections.abc import Collection, Iterable, Mapping

from campaigns.changes import Patching
from campaigns.history import Entry
from rules.model.records import replace
from rules.model.state import Campaign, Character
from rules.views.log import is_preparation, told

Party = Mapping[str, Character]


def parties_when_left(
    campaign: Campaign, steps: Iterable[Entry], scenes: Collection[str]
) -> dict[str, Party]:
    """Return by scene the party as its last step of play left it. `steps` has the latest first.

    A scene is missing if the steps do not reach it, or a fix on the way may have changed what happened there.
    """
    parties: dict[str, Party] = {}
    if not scenes:
        return parties
    rewound = Patching(campaign, forward=False)
    for step in steps:
        if step.fixed is not None or not step.depth or len(parties) == len(scenes):
            break
        is_wanted = step.encounter in scenes and step.encounter not in parties
        if is_wanted and not is_preparation(step) and any(event.is_seen_play for event in told(step)):
            parties[step.encounter] = rewound.result().party
        rewound.apply(step.undo_difference)
    return parties


def with_earlier_party(campaign: Campaign, scene: str, earlier: Party) -> Campaign:
    """Return a campaign whose party has its earlier sheets, under the names and secrecy that it has now.

    A member who has no earlier sheet is taken out of the scene, rather than shown as they are today.
    """
    party = {
        id: replace(earlier[id], name=member.name, hidden=member.hidden or earlier[id].hidden)
        if id in earlier
        else member
        for id, member in campaign.party.items()
    }
    if not (encounter := campaign.encounters.get(scene)):
        return campaign
    known = {
        id: character
        for id, character in encounter.characters.items()
        if not character.party or character.party in earlier
    }
    encounters = campaign.encounters | {scene: replace(encounter, characters=known)}
    return replace(campaign, party=party, encounters=encounters)
