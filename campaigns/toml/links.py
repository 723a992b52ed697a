"""Turns a file's references into ids, and fills in what follows from them."""

from collections.abc import Mapping
from contextlib import suppress

from rules.dice.rolls import is_own_purpose
from rules.engine.step import Step
from rules.language import parser
from rules.mechanics import RULEBOOK
from rules.mechanics.breath import air
from rules.mechanics.timers.mechanic import check_stored_command
from rules.mechanics.timers.waiting import next_number
from rules.model import limits, terms
from rules.model.invalid import Path, inside
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.scene import scene_of
from rules.model.shape import at, name_at
from rules.model.state import Action, Campaign, Character, Encounter, Named, Racer, Timer
from rules.model.text import closest, fold


class _Names:
    """Finds the id meant by a reference: an id itself, or a name in any case."""

    def __init__(self, table: Mapping[str, Named]) -> None:
        self._table = table
        self._ids = {fold(id): id for id in table} | {fold(each.name): id for id, each in table.items()}

    def id(self, reference: str, path: Path) -> str:
        if not reference or reference in self._table:
            return reference
        if fold(reference) not in self._ids:
            names = closest(reference, self._table)
            raise at(
                path,
                Refusal('"{word}" is not in the file. Known: {names:terms}.', word=reference, names=names),
            )
        return self._ids[fold(reference)]

    def ids(self, references: tuple[str, ...], path: Path) -> tuple[str, ...]:
        return tuple({self.id(name_at(each, path), path): None for each in references})


def link(campaign: Campaign, *, mending: bool) -> Campaign:
    """If `mending` follows, a timer that cannot be read is left for it."""
    hazards = {
        id: replace(each, kind=terms.canonical(name_at(each.kind, ("hazards", id, "kind"))))
        for id, each in campaign.hazards.items()
    }
    current = _Names(campaign.encounters).id(campaign.current, ("current",)) or next(
        iter(campaign.encounters)
    )
    name = campaign.name and name_at(campaign.name, ("name",))
    campaign, members = replace(campaign, hazards=hazards, name=name, current=current), _Names(campaign.party)
    projects = {id: _link_action(each, members, ("projects", id)) for id, each in campaign.projects.items()}
    campaign = replace(campaign, projects=projects)
    encounters = {
        id: _link_encounter(campaign, each, members, mending) for id, each in campaign.encounters.items()
    }
    return replace(campaign, encounters=encounters)


def _link_encounter(campaign: Campaign, encounter: Encounter, members: _Names, mending: bool) -> Encounter:
    path = ("encounters", encounter.id)
    for each in encounter.characters.values():
        members.id(each.party, (*path, "characters", each.id, "party"))
    scene = Step(scene_of(campaign, encounter).campaign, RULEBOOK)
    cast, places, actions = _Names(scene.cast), _Names(scene.places), _Names(scene.actions)
    for each in list(scene.cast.values()):
        _link_character(scene, each, cast, places, actions, (*path, "characters", each.id))
    for action in encounter.actions.values():
        scene.actions[action.id] = _link_action(action, cast, (*path, "actions", action.id))
    for index, timer in enumerate(scene.timers[: limits.TIMERS]):
        timer = _link_timer(scene, timer, cast, actions, (*path, "timers", str(index + 1)), mending)
        is_numbered = timer.number and all(each.number != timer.number for each in scene.timers[:index])
        scene.timers[index] = timer if is_numbered else replace(timer, number=next_number(scene.timers))
    scene.encounter = replace(
        scene.encounter,
        spotlight=cast.id(encounter.spotlight, (*path, "spotlight")),
        round=replace(encounter.round, acting=tuple(id for id in encounter.round.acting if id in scene.cast)),
        absent=members.ids(encounter.absent, (*path, "absent")),
    )
    if encounter.id == campaign.current:
        RULEBOOK.settle(scene)
    return scene.snapshot().encounter


def _link_character(
    scene: Step, character: Character, cast: _Names, places: _Names, actions: _Names, path: Path
) -> None:
    rolled = tuple(
        each
        if is_own_purpose(each.purpose, scene.actions)
        else replace(each, purpose=actions.id(each.purpose, (*path, "rolled")))
        for each in character.rolled
    )
    counter = character.breath and replace(
        character.breath, by=cast.ids(character.breath.by, (*path, "breath", "by"))
    )
    lapses = {
        name: replace(each, whose=cast.id(name_at(each.whose, path), (*path, "lapses", name)))
        for name, each in character.lapses.items()
    }
    character = replace(character, lapses=lapses, targets=cast.ids(character.targets, (*path, "targets")))
    linked = scene.put(
        replace(character, place=places.id(character.place, (*path, "place")), breath=counter, rolled=rolled)
    )
    if not counter and not linked.dead and air.in_airless_place(scene, linked):
        with inside(path):
            air.lose_air(scene, linked, breath_taken=True)


def _link_action(action: Action, cast: _Names, path: Path) -> Action:
    if action.daily or action.away:
        raise at(path, Refusal("a project goes under [projects.NAME], with no `daily` or `away`."))
    racers = {cast.id(who, (*path, "racers")): each for who, each in action.racers.items()}
    who = tuple(dict.fromkeys((*cast.ids(action.who, (*path, "who")), *racers)))
    trait = terms.canonical(action.trait)
    if action.kind == "race" or (action.kind == "extended" and (racers or len(who) > 1)):
        racers = {id: racers.get(id) or Racer(bonus=action.bonus) for id in who}
        racers = {
            id: replace(each, trait=terms.canonical(each.trait) or trait) for id, each in racers.items()
        }
    trait = trait or next((each.trait for each in racers.values()), "")
    return replace(action, who=who, trait=trait, racers=racers)


def _link_timer(scene: Step, timer: Timer, cast: _Names, actions: _Names, path: Path, mending: bool) -> Timer:
    winner = (
        timer.winner if timer.winner in scene.encounter.gone else cast.id(timer.winner, (*path, "winner"))
    )
    outcome = timer.outcome or ("succeeded" if winner else None)
    timer = replace(timer, action=actions.id(timer.action, (*path, "action")), winner=winner, outcome=outcome)
    timer = replace(timer, clock=_Names(scene.clocks).id(timer.clock, (*path, "clock")))
    with suppress(Refusal):
        check_stored_command(scene.context(by_id=True), timer.do)
        return timer
    # It was written by hand, with names.
    with suppress(Refusal) if mending else inside(path):
        command = parser.parse(timer.do, scene.context())
        return replace(timer, do=parser.spell(command, scene.context(by_id=True)))
    return timer
