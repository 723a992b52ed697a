"""Actions that go by days. They are stored with the campaign, and a scene holds them among its own."""

from collections.abc import Iterable, Mapping

from rules.model.records import replace
from rules.model.state import Action, Campaign, Character

PROJECT = "project:"  # what begins the id of one in a scene, so that it never clashes with an action's


def in_scene(project: Action, cast: Mapping[str, Character]) -> Action:
    here = {each.party: id for id, each in cast.items() if each.party}
    return replace(
        project,
        id=PROJECT + project.id,
        daily=True,
        who=tuple(here[member] for member in project.who if member in here),
        racers={here[member]: each for member, each in project.racers.items() if member in here},
        away={member: project.racers.get(member) for member in project.who if member not in here},
    )


def _as_stored(action: Action, cast: Mapping[str, Character]) -> Action:
    racers = {cast[id].party: each for id, each in action.racers.items()}
    return replace(
        action,
        id=action.id.removeprefix(PROJECT),
        daily=False,
        who=(*(cast[id].party for id in action.who), *action.away),
        racers=racers | {member: each for member, each in action.away.items() if each},
        away={},
    )


def store(campaign: Campaign, actions: Iterable[Action], cast: Mapping[str, Character]) -> Campaign:
    """One that has not changed stays as it was stored, whoever is here."""
    changed = {}
    for action in (each for each in actions if each.daily):
        before = campaign.projects.get(id := action.id.removeprefix(PROJECT))
        if not before or in_scene(before, cast) != action:
            changed[id] = _as_stored(action, cast)
    return replace(campaign, projects=campaign.projects | changed) if changed else campaign
