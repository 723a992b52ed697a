"""Turns a file's references into ids, and checks that its parts agree with each other."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from msgspec.structs import replace

from campaigns.toml.shape import at, name_at
from campaigns.toml.writer import Path
from rules import limits, party, terms
from rules.dice import Amount
from rules.grammar import parser
from rules.grammar.verb import Context
from rules.messages import Refusal
from rules.scene import Scene
from rules.state import Action, Campaign, Character, Encounter, Named, Racer, Timer
from rules.text import closest, fold
from rules.verbs import VERBS, breath, upkeep
from rules.verbs.ongoing import check_action
from rules.verbs.timers import next_number


@contextmanager
def _inside(path: Path) -> Iterator[None]:
    try:
        yield
    except Refusal as problem:
        raise at(path, problem) from None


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


def _check_distinct(path: Path, *tables: Mapping[str, Named]) -> None:
    names: set[str] = set()
    ids: set[str] = set()
    for each in (each for table in tables for each in table.values()):
        if fold(each.name) in names or fold(each.id) in ids:
            raise at(path, Refusal("{name} is given twice. Rename one.", name=each.name))
        names.add(fold(each.name))
        ids.add(fold(each.id))


def _check_sheet(sheet: Character, path: Path, *, template: bool = False) -> None:
    with _inside((*path, sheet.id)):
        if sheet.hp > sheet.max_hp:
            raise Refusal(
                "{hp} hit points is more than the maximum of {most}.", hp=sheet.hp, most=sheet.max_hp
            )
        if (not sheet.max_hp and not template) or (sheet.hp_dice and not Amount.read(sheet.hp_dice).highest):
            raise Refusal("Give at least 1 hit point.")
        if len(path) == 1 and sheet != party.sheet_of(sheet, sheet.id):
            raise Refusal(
                "{keys:all} belong under [encounters.NAME.characters.NAME].", keys=party.SITUATION[1:]
            )


def link(campaign: Campaign) -> Campaign:
    if max(party.head_count(campaign), len(campaign.templates)) > limits.CHARACTERS:
        raise Refusal("It has more than {limit} characters, which is the limit.", limit=limits.CHARACTERS)
    _check_distinct(("encounters",), campaign.encounters, campaign.ended)
    for section in ("party", "templates", "hazards"):
        _check_distinct((section,), getattr(campaign, section))
    for section in ("party", "templates"):
        for sheet in getattr(campaign, section).values():
            _check_sheet(sheet, (section,), template=section == "templates")
    hazards = {
        id: replace(each, kind=terms.canonical(name_at(each.kind, ("hazards", id, "kind"))))
        for id, each in campaign.hazards.items()
    }
    current = _Names(campaign.encounters).id(campaign.current, ("current",)) or next(
        iter(campaign.encounters)
    )
    campaign = replace(campaign, hazards=hazards, name=campaign.name and name_at(campaign.name, ("name",)))
    members, bare = _Names(campaign.party), replace(campaign, encounters={})
    encounters = {
        id: _link_encounter(bare, each, members, id == current) for id, each in campaign.encounters.items()
    }
    return replace(campaign, encounters=encounters, current=current)


def _link_encounter(campaign: Campaign, encounter: Encounter, members: _Names, current: bool) -> Encounter:
    path = ("encounters", encounter.id)
    for each in encounter.characters.values():
        if each.party:
            members.id(each.party, (*path, "characters", each.id, "party"))
        else:
            _check_sheet(each, (*path, "characters"))
    # Only this encounter's share of the party, or many encounters would each pay for all of it.
    seated = {each.party: campaign.party[each.party] for each in encounter.characters.values() if each.party}
    scene = Scene(
        replace(campaign, party=seated, encounters={encounter.id: encounter}, current=encounter.id), VERBS
    )
    _check_distinct((*path, "characters"), scene.cast, scene.places)
    _check_distinct((*path, "actions"), scene.actions)
    cast, places, actions = _Names(scene.cast), _Names(scene.places), _Names(scene.actions)
    for each in list(scene.cast.values()):
        _link_character(scene, each, cast, places, actions, (*path, "characters", each.id), current)
    for action in list(scene.actions.values()):
        scene.actions[action.id] = _link_action(scene, action, cast, (*path, "actions", action.id), current)
    busy = Counter(who for each in scene.actions.values() if each.running for who in each.who)
    if overworked := [who for who, count in busy.items() if count > limits.ACTIONS_AT_ONCE]:
        raise at((*path, "actions"), Refusal("{who} has more than two running.", who=overworked[0]))
    if len(scene.timers) > limits.TIMERS:
        raise at(
            (*path, "timers"),
            Refusal("there are more than {limit}, which is the limit.", limit=limits.TIMERS),
        )
    scene.timers = [
        _link_timer(scene, each, cast, actions, (*path, "timers", str(number)))
        for number, each in enumerate(scene.timers, 1)
    ]
    for index, timer in enumerate(scene.timers):
        if not timer.number or any(each.number == timer.number for each in scene.timers[:index]):
            scene.timers[index] = replace(timer, number=next_number(scene.timers))
    scene.change_encounter(
        spotlight=cast.id(encounter.spotlight, (*path, "spotlight")),
        absent=members.ids(encounter.absent, (*path, "absent")),
    )
    if current:
        upkeep.clear_fallen(scene)
    return scene.snapshot().encounter


def _link_character(
    scene: Scene,
    character: Character,
    cast: _Names,
    places: _Names,
    actions: _Names,
    path: Path,
    current: bool,
) -> None:
    rolled = tuple(
        each
        if each.purpose == terms.BREATH.en
        else replace(each, purpose=actions.id(each.purpose, (*path, "rolled")))
        for each in character.rolled
    )
    counter = character.breath and replace(
        character.breath, by=cast.ids(character.breath.by, (*path, "breath", "by"))
    )
    linked = scene.put(
        character, place=places.id(character.place, (*path, "place")), breath=counter, rolled=rolled
    )
    with _inside(path):
        if counter and current:
            breath.breath_request(scene, linked)
        elif not counter and not linked.dead and breath.in_airless_place(scene, linked):
            breath.lose_air(scene, linked, breath_taken=True)


def _link_action(scene: Scene, action: Action, cast: _Names, path: Path, current: bool) -> Action:
    racers = {cast.id(who, (*path, "racers")): each for who, each in action.racers.items()}
    who = tuple(dict.fromkeys((*cast.ids(action.who, (*path, "who")), *racers)))
    trait = terms.canonical(action.trait)
    parts = {id: racers.get(id) or Racer(bonus=action.bonus) for id in who if action.kind == "race"}
    parts = {id: replace(each, trait=terms.canonical(each.trait) or trait) for id, each in parts.items()}
    action = replace(
        action, who=who, trait=trait or next((each.trait for each in parts.values()), ""), racers=parts
    )
    with _inside(path):
        if fold(action.id) == terms.BREATH.en:
            raise Refusal("{name} is taken. Pick another name.", name=action.id)
        if racers and action.kind != "race":
            raise Refusal("only a race has racers.")
        if action.running and not (who and action.trait):
            raise Refusal("add {keys:all}.", keys=["trait" if who else "who"])
        if action.running and (action.turns == 0 or not (action.remaining or action.endure)):
            raise Refusal('it has no turns or need left. Set `status = "succeeded"` or "failed".')
        if action.running and current:
            check_action(scene, action)
    return action


def _link_timer(scene: Scene, timer: Timer, cast: _Names, actions: _Names, path: Path) -> Timer:
    winner = (
        timer.winner if timer.winner in scene.encounter.gone else cast.id(timer.winner, (*path, "winner"))
    )
    outcome = timer.outcome or ("succeeded" if winner else None)
    timer = replace(timer, action=actions.id(timer.action, (*path, "action")), winner=winner, outcome=outcome)
    with _inside(path):
        if bool(timer.turns) == bool(timer.action) or bool(timer.action) != bool(timer.outcome):
            raise Refusal("give either `turns`, or an `action` and its `outcome`.")
        stored = Context(scene, by_id=True)
        try:
            command = parser.parse(timer.do, stored)
        except Refusal:
            command = parser.parse(timer.do, Context(scene))
        parser.check_deferrable(command.verb)
    return replace(timer, do=parser.spell(command, stored))
