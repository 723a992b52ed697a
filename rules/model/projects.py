"""Actions that go by days. They are stored with the campaign, and a scene holds them among its own."""

from collections.abc import Iterable, Mapping

from rules.model.records import replace
from rules.model.state import Action, Campaign, Character

PROJECT = "project:"  # what begins the id of one in a scene, so that it never clashes with an action's


def in_scene(project: Action, cast: Mapping[str, Character]) -> Action:
    """Return a stored project as an action of the scene, with members who are not in the cast as `away`."""
    here = {character.party: id for id, character in cast.items() if character.party}
    return replace(
        project,
        id=PROJECT + project.id,
        daily=True,
        who=tuple(here[member] for member in project.who if member in here),
        racers={here[member]: racer for member, racer in project.racers.items() if member in here},
        away={member: project.racers.get(member) for member in project.who if member not in here},
    )


def _as_stored(action: Action, cast: Mapping[str, Character]) -> Action:
    """Return a scene's daily action as the campaign stores it, with its members by their party ids."""
    racers = {cast[id].party: racer for id, racer in action.racers.items()}
    return replace(
        action,
        id=action.id.removeprefix(PROJECT),
        daily=False,
        who=(*(cast[id].party for id in action.who), *action.away),
        racers=racers | {member: racer for member, racer in action.away.items() if racer},
        away={},
    )


def store(campaign: Campaign, actions: Iterable[Action], cast: Mapping[str, Character]) -> Campaign:
    """Return the campaign with a scene's daily actions stored as projects. Unchanged ones are left alone."""
    changed = {}
    for action in actions:
        if not action.daily:
            continue
        id = action.id.removeprefix(PROJECT)
        before = campaign.projects.get(id)
        if not before or in_scene(before, cast) != action:
            changed[id] = _as_stored(action, cast)
    return replace(campaign, projects=campaign.projects | changed) if changed else campaign
