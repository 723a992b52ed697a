"""What makes a thing of the campaign the same thing, whatever it is called or numbered."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from rules.model.fields import Named
from rules.model.projects import PROJECT
from rules.model.scene import Scene
from rules.model.state import Campaign, Timer

Sort = Literal[
    "characters", "places", "clocks", "actions", "timers", "encounters", "templates", "party", "hazards"
]
SORTS_OF_A_SCENE: tuple[Sort, ...] = ("characters", "places", "clocks", "actions")


class Identity(NamedTuple):
    """One thing in one state of a campaign."""

    sort: Sort
    id: str  # for a timer, the number that it was given first
    scene: str = ""  # the id of the encounter that holds it or set the timer; else empty


def things(scene: Scene, sort: Sort) -> Mapping[str, Named]:
    """Return, by id, all the things of one sort that a command in this scene can name."""
    campaign = scene.campaign
    match sort:
        case "characters":
            return scene.cast
        case "timers":
            numbers = (str(timer.number) for timer in scene.all_timers())
            return {number: Named(number, f"#{number}") for number in numbers}
        case "encounters":
            return {**campaign.ended, **campaign.encounters}
        case "places" | "clocks" | "actions":
            table: Mapping[str, Named] = getattr(scene, sort)
        case _:
            table = getattr(campaign, sort)
    return table


def thing_with_id(scene: Scene, sort: Sort, id: str) -> tuple[Sort, Named | None]:
    """Return the true sort of an id, since WHO may name a place, and the thing that has it here."""
    if sort == "characters" and id in scene.places:
        sort = "places"
    return sort, things(scene, sort).get(id)


def identities_in(scene: Scene, sort: Sort, id: str) -> list[Identity]:
    """Return the identities that an id may have in a scene: first the campaign's, and then the scene's own.

    A character or a clock has both, since it may be kept in one state of a campaign and not in another.
    """
    if sort == "timers":
        return [identity for identity, timer in timers_in(scene).items() if str(timer.number) == id]
    if sort not in SORTS_OF_A_SCENE or (sort == "actions" and id.startswith(PROJECT)):
        return [Identity(sort, id)]
    own = Identity(sort, id, scene.encounter.id)
    if sort == "characters" and (member := scene.cast[id].party):
        return [Identity("party", member), own]
    if sort == "clocks" and id in scene.campaign.clocks:
        return [Identity(sort, id), own]
    return [own]


def _identity_of(timer: Timer, scene: str) -> Identity:
    """Return the identity of a timer that is seen in a scene. Moving to the campaign does not change it."""
    return Identity("timers", str(timer.first_number or timer.number), timer.scene or scene)


def timers_in(scene: Scene) -> dict[Identity, Timer]:
    """Return the timers that a command in this scene can name."""
    return {_identity_of(timer, scene.encounter.id): timer for timer in scene.all_timers()}


def timers_of(campaign: Campaign) -> dict[Identity, Timer]:
    """Return the timers of every open scene, and the campaign's."""
    held = {"": campaign.timers} | {id: encounter.timers for id, encounter in campaign.encounters.items()}
    return {_identity_of(timer, scene): timer for scene, timers in held.items() for timer in timers}


def inventory(campaign: Campaign) -> dict[Identity, str]:
    """Return the name of everything in a campaign, in order. A timer is called after what it does."""
    tables: list[tuple[Sort, str, Mapping[str, Named]]] = [
        ("encounters", "", {**campaign.ended, **campaign.encounters}),
        ("party", "", campaign.party),
        ("templates", "", campaign.templates),
        ("hazards", "", campaign.hazards),
        ("clocks", "", campaign.clocks),
        ("actions", "", {PROJECT + id: project for id, project in campaign.projects.items()}),
    ]
    for scene, encounter in campaign.encounters.items():
        cast = {id: campaign.party.get(seat.party, seat) for id, seat in encounter.characters.items()}
        tables += [
            ("characters", scene, cast),
            ("places", scene, encounter.places),
            ("clocks", scene, encounter.clocks),
            ("actions", scene, encounter.actions),
        ]
    names = {
        Identity(sort, id, scene): thing.name for sort, scene, table in tables for id, thing in table.items()
    }
    return names | {identity: _name_of(timer) for identity, timer in timers_of(campaign).items()}


def _name_of(timer: Timer) -> str:
    """Return what tells a timer from others and is the same in any scene: its verb, and any outcome."""
    return f"{timer.do.partition(' ')[0]} {timer.outcome or ''}"
