"""Mends what a release could save but no longer opens: names that clash, and commands now refused."""

from rules.engine.rulebook import Rulebook
from rules.engine.validity import stored_context
from rules.model import party
from rules.model.fields import Named
from rules.model.messages import Message
from rules.model.records import replace
from rules.model.state import Campaign, Encounter
from rules.model.text import fold, unused


def mended(campaign: Campaign, rulebook: Rulebook) -> tuple[Campaign, list[Message]]:
    """The campaign, and what had to be changed in it."""
    notices: list[Message] = []
    encounters = {
        id: _with_mechanics_mended(campaign, _with_distinct_names(campaign, each, notices), rulebook, notices)
        for id, each in campaign.encounters.items()
    }
    return replace(campaign, encounters=encounters) if notices else campaign, notices


def _with_distinct_names(campaign: Campaign, encounter: Encounter, notices: list[Message]) -> Encounter:
    """The party keeps its names, and otherwise whoever came first."""
    cast = party.cast_of(campaign, encounter).values()
    local: list[Named] = [*(each for each in cast if not each.party), *encounter.places.values()]
    seen = {fold(each.name) for each in cast if each.party}
    taken = {fold(each.name) for each in (*local, *campaign.party.values())}
    renamed = {}
    for each in local:
        if fold(each.name) in seen:
            renamed[each.id] = name = unused(each.name, taken)
            taken.add(fold(name))
            notices.append(
                Message(
                    "In {encounter:title}, two things answered to {before}. One is now called {name}.",
                    encounter=encounter.name,
                    before=each.name,
                    name=name,
                )
            )
        seen.add(fold(each.name))
    if not renamed:
        return encounter
    return replace(
        encounter,
        characters={
            id: replace(it, name=renamed.get(id, it.name)) for id, it in encounter.characters.items()
        },
        places={id: replace(it, name=renamed.get(id, it.name)) for id, it in encounter.places.items()},
    )


def _with_mechanics_mended(
    campaign: Campaign, encounter: Encounter, rulebook: Rulebook, notices: list[Message]
) -> Encounter:
    context = stored_context(campaign, encounter, rulebook)
    mends = [mend for each in rulebook.mechanics for mend in each.mend(context)]
    notices += mends
    return context.scene.snapshot().encounter if mends else encounter
