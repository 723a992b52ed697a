"""Turns a file's references into ids, and fills in what follows from them."""

from collections.abc import Mapping
from contextlib import suppress

from rules.dice.purposes import is_own_key
from rules.engine.step import Step
from rules.engine.stored import StoredCommand
from rules.language import parser
from rules.language.who import group_of
from rules.mechanics import RULEBOOK
from rules.model import limits, party, terms
from rules.model.fields import Named
from rules.model.invalid import Invalid, Path, check_unlike, inside
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.scene import RESERVED_IDS, Scene, scene_of
from rules.model.shape import at, name_at
from rules.model.state import Action, Campaign, Character, Encounter, MemberPart, Timer
from rules.model.status import Status
from rules.model.text import closest, fold


class _Names:
    """Finds the id meant by a reference: an id itself, or a name in any case."""

    def __init__(self, table: Mapping[str, Named]) -> None:
        self._table = table
        self._ids = {fold(id): id for id in table} | {fold(named.name): id for id, named in table.items()}

    def __contains__(self, id: object) -> bool:
        return id in self._table

    def id(self, reference: str, path: Path) -> str:
        """Return the id that a reference means, or refuse one that is not in the file."""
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
        """Return the ids that several references mean, each once."""
        return tuple({self.id(name_at(reference, path), path): None for reference in references})


def link(campaign: Campaign, *, repairing: bool) -> Campaign:
    """Return the campaign with every reference turned into an id.

    If `repairing` follows, a timer that cannot be read is left for it.
    """
    hazards = {
        id: replace(hazard, kind=terms.canonical(name_at(hazard.kind, ("hazards", id, "kind"))))
        for id, hazard in campaign.hazards.items()
    }
    current = _Names(campaign.encounters).id(campaign.current, ("current",)) or next(
        iter(campaign.encounters)
    )
    name = campaign.name and name_at(campaign.name, ("name",))
    campaign, members = replace(campaign, hazards=hazards, name=name, current=current), _Names(campaign.party)
    projects = {
        id: _link_action(project, members, ("projects", id)) for id, project in campaign.projects.items()
    }
    campaign = replace(campaign, projects=projects, timers=_campaigns_timers(campaign))
    encounters = {
        id: _link_encounter(campaign, encounter, members, repairing)
        for id, encounter in campaign.encounters.items()
    }
    return replace(campaign, encounters=encounters)


def _campaigns_timers(campaign: Campaign) -> tuple[Timer, ...]:
    """Return the campaign's own timers, each with a scene and a number. They must be in seconds."""
    held = [timer for encounter in campaign.encounters.values() for timer in encounter.timers]
    highest = max((timer.number for timer in (*held, *campaign.timers)), default=0)
    taken, timers = {0, *(timer.number for timer in held)}, []
    for place, timer in enumerate(campaign.timers, 1):
        if not timer.seconds or timer.turns or timer.action or timer.clock or timer.falls:
            problem = Refusal("give only `seconds`, or move it under [[encounters.NAME.timers]].")
            raise at(("timers", str(place)), problem)
        number = highest + len(held) + place if timer.number in taken else timer.number
        taken.add(number)
        timers.append(replace(timer, number=number, scene=timer.scene or campaign.current))
    return tuple(timers)


def _link_encounter(campaign: Campaign, encounter: Encounter, members: _Names, repairing: bool) -> Encounter:
    """Return an encounter with its references as ids, and with what the mechanics fill in."""
    path = ("encounters", encounter.id)
    check_unlike([*campaign.clocks, *encounter.clocks], (*path, "clocks"))
    for character in encounter.characters.values():
        members.id(character.party, (*path, "characters", character.id, "party"))
    cast = _Names(party.cast_of(campaign, encounter))
    stored = {
        id: _link_statuses(character, cast, (*path, "characters", id))
        for id, character in encounter.characters.items()
    }
    scene = Step(scene_of(campaign, replace(encounter, characters=stored)).campaign, RULEBOOK)
    places, actions = _Names(scene.places), _Names(scene.actions)
    for character in list(scene.cast.values()):
        scene.put(_link_character(character, cast, places, actions, (*path, "characters", character.id)))
    try:
        RULEBOOK.fill_in(scene)
    except Invalid as invalid:
        raise Invalid((*path, *invalid.path), invalid.message) from None
    for action in encounter.actions.values():
        scene.actions[action.id] = _link_action(action, cast, (*path, "actions", action.id))
    for index, timer in enumerate(scene.timers[: limits.TIMERS]):
        timer = _link_timer(scene, timer, cast, actions, (*path, "timers", str(index + 1)), repairing)
        is_numbered = timer.number and all(earlier.number != timer.number for earlier in scene.timers[:index])
        scene.timers[index] = timer if is_numbered else replace(timer, number=scene.next_timer_number())
    scene.encounter = replace(
        scene.encounter,
        spotlight=cast.id(encounter.spotlight, (*path, "spotlight")),
        round=replace(encounter.round, acting=tuple(id for id in encounter.round.acting if id in scene.cast)),
        absent=members.ids(encounter.absent, (*path, "absent")),
    )
    if encounter.id == campaign.current:
        RULEBOOK.settle(scene)
        return scene.snapshot().encounter
    # Undo may bring back a condition that the party has lost since, and with it the need for its end here.
    linked = scene.snapshot().encounter
    kept = {
        id: replace(character, statuses=stored[id].statuses) for id, character in linked.characters.items()
    }
    return replace(linked, characters=kept)


def _link_statuses(character: Character, cast: _Names, path: Path) -> Character:
    """Return the character with an id for each one at whose turn a status of theirs lapses."""

    def linked(status: Status) -> Status:
        if not (until := status.lasts.until):
            return status
        whose = cast.id(name_at(until.whose, path), (*path, "lapses", status.name))
        return status.lasting_until(replace(until, whose=whose))

    return replace(character, statuses=tuple(map(linked, character.statuses)))


def _link_character(
    character: Character, cast: _Names, places: _Names, actions: _Names, path: Path
) -> Character:
    """Return the character with ids for their targets, place, stranglers and rolls typed ahead."""
    rolled = tuple(
        typed
        if is_own_key(typed.purpose, actions)
        else replace(typed, purpose=actions.id(typed.purpose, (*path, "rolled")))
        for typed in character.rolled
    )
    breath = character.breath and replace(
        character.breath, by=cast.ids(character.breath.by, (*path, "breath", "by"))
    )
    targets, place = (
        cast.ids(character.targets, (*path, "targets")),
        places.id(character.place, (*path, "place")),
    )
    return replace(character, targets=targets, place=place, breath=breath, rolled=rolled)


def _link_action(action: Action, cast: _Names, path: Path) -> Action:
    """Return an action with its members as ids, and a part for each if they are counted apart."""
    if action.daily or action.away:
        raise at(path, Refusal("a project goes under [projects.NAME], with no `daily` or `away`."))
    racers = {cast.id(who, (*path, "racers")): part for who, part in action.racers.items()}
    who = tuple(dict.fromkeys((*cast.ids(action.who, (*path, "who")), *racers)))
    trait = terms.canonical(action.trait)
    if action.kind == "race" or (action.kind == "extended" and (racers or len(who) > 1)):
        racers = {id: racers.get(id) or MemberPart(bonus=action.bonus) for id in who}
        racers = {
            id: replace(part, trait=terms.canonical(part.trait) or trait) for id, part in racers.items()
        }
    trait = trait or next((part.trait for part in racers.values()), "")
    return replace(action, who=who, trait=trait, racers=racers)


def _link_timer(
    scene: Step, timer: Timer, cast: _Names, actions: _Names, path: Path, repairing: bool
) -> Timer:
    """Return a timer with ids for its action, winner and clock, and its command in stored form."""
    winner = (
        timer.winner if timer.winner in scene.encounter.gone else cast.id(timer.winner, (*path, "winner"))
    )
    outcome = timer.outcome or ("succeeded" if winner else None)
    timer = replace(timer, action=actions.id(timer.action, (*path, "action")), winner=winner, outcome=outcome)
    timer = replace(timer, clock=_Names(scene.clocks).id(timer.clock, (*path, "clock")))
    falls = (who if _is_a_reference(scene, who) else cast.id(who, (*path, "falls")) for who in timer.falls)
    timer = replace(timer, falls=tuple(falls), scene="", first_number=0)
    with suppress(Refusal):
        StoredCommand(timer.do).read(scene.context())
        return timer
    # It was written by hand, with names.
    with suppress(Refusal) if repairing else inside(path):
        command = parser.parse(timer.do, scene.context())
        return replace(timer, do=StoredCommand.of(scene, command).line)
    return timer


def _is_a_reference(scene: Scene, word: str) -> bool:
    """Return whether a word of a file stands for a group, a crowd, a place or someone who has gone."""
    return bool(group_of(word)) or word in (*RESERVED_IDS, *scene.places, *scene.encounter.gone)
