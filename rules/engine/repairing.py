"""Repairs what a release could save but no longer opens: names that clash, and commands now refused."""

from rules.engine.rulebook import Rulebook
from rules.engine.validity import stored_context
from rules.model import party
from rules.model.fields import Named
from rules.model.messages import Message
from rules.model.records import replace
from rules.model.state import Campaign, Encounter
from rules.model.text import fold, unused


def repaired(campaign: Campaign, rulebook: Rulebook) -> tuple[Campaign, list[Message]]:
    """Repair a campaign that has been read, and return it with a notice of each change."""
    notices: list[Message] = []
    encounters = {}
    for id, encounter in campaign.encounters.items():
        renamed = _with_distinct_names(campaign, encounter, notices)
        encounters[id] = _repaired_by_mechanics(campaign, renamed, rulebook, notices)
    if notices:
        campaign = replace(campaign, encounters=encounters)
    return campaign, notices


def _with_distinct_names(campaign: Campaign, encounter: Encounter, notices: list[Message]) -> Encounter:
    """Return an encounter in which no two characters or places share a name, adding to `notices`.

    The party keeps its names, and otherwise whoever came first does.
    """
    cast = party.cast_of(campaign, encounter).values()
    local: list[Named] = [*(member for member in cast if not member.party), *encounter.places.values()]
    seen = {fold(member.name) for member in cast if member.party}
    taken = {fold(named.name) for named in (*local, *campaign.party.values())}
    renamed = {}
    for named in local:
        if fold(named.name) in seen:
            renamed[named.id] = name = unused(named.name, taken)
            taken.add(fold(name))
            notices.append(
                Message(
                    "In {encounter:title}, two things answered to {before}. One is now called {name}.",
                    encounter=encounter.name,
                    before=named.name,
                    name=name,
                )
            )
        seen.add(fold(named.name))
    if not renamed:
        return encounter
    return replace(
        encounter,
        characters={
            id: replace(member, name=renamed.get(id, member.name))
            for id, member in encounter.characters.items()
        },
        places={
            id: replace(place, name=renamed.get(id, place.name)) for id, place in encounter.places.items()
        },
    )


def _repaired_by_mechanics(
    campaign: Campaign, encounter: Encounter, rulebook: Rulebook, notices: list[Message]
) -> Encounter:
    """Return an encounter as each mechanic has repaired it, adding to `notices`."""
    context = stored_context(campaign, encounter, rulebook)
    repairs = [notice for mechanic in rulebook.mechanics for notice in mechanic.repair(context)]
    notices += repairs
    return context.scene.snapshot().encounter if repairs else encounter
