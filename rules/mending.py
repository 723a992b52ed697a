"""Mends what a release could save but no longer opens: names that clash, and commands now refused."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules import limits, party
from rules.grammar.verb import Verb
from rules.grammar.words import in_quotes
from rules.messages import Message, Refusal
from rules.state import Campaign, Encounter, Named
from rules.text import fold, unused
from rules.validity import check_stored_command, scene_of


def mended(campaign: Campaign, verbs: Sequence[Verb]) -> tuple[Campaign, list[Message]]:
    """The campaign, and what had to be changed in it."""
    notices: list[Message] = []
    encounters = {
        id: _with_readable_timers(campaign, _with_distinct_names(campaign, each, notices), verbs, notices)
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


def _with_readable_timers(
    campaign: Campaign, encounter: Encounter, verbs: Sequence[Verb], notices: list[Message]
) -> Encounter:
    if not encounter.timers:
        return encounter
    scene, timers = scene_of(campaign, encounter, verbs), list(encounter.timers)
    for at, timer in enumerate(timers):
        try:
            check_stored_command(scene, timer.do)
        except Refusal as refusal:
            text = timer.do.strip()[: limits.NOTE_LETTERS] or "?"
            timers[at] = replace(timer, do=f"remind {in_quotes(text)}", template="", member="")
            notices.append(
                Message(
                    "In {encounter:title}, timer {number} is now only a reminder of `{text}`. {problem}",
                    encounter=encounter.name,
                    number=timer.number,
                    text=text,
                    problem=refusal.message,
                )
            )
    return replace(encounter, timers=tuple(timers))
