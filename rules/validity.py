"""The one definition of a valid campaign: what a step may save is what the reader accepts.

Given the campaign `before` a step, parts that the step did not touch are not checked again.
"""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from rules import limits, party, terms
from rules.bounds import check_record
from rules.dice.notation import read_amount
from rules.grammar import parser
from rules.grammar.verb import Context, Verb
from rules.invalid import Invalid, Path, check_unlike, inside
from rules.messages import Message, Refusal
from rules.scene import Scene
from rules.state import Action, Campaign, Character, Encounter, Named, Timer
from rules.text import fold
from rules.verbs.breath import breath_request
from rules.verbs.ongoing import check_action


def check(campaign: Campaign, verbs: Sequence[Verb], before: Campaign | None = None) -> None:
    """Raises `Invalid`."""
    check_values_and_names(campaign, before)
    for section in ("party", "templates"):
        for sheet in _changed(getattr(campaign, section), getattr(before, section, {})):
            _check_shared_sheet(sheet, (section, sheet.id))
    _check_known(campaign.current, campaign.encounters, ("current",))
    for encounter in campaign.encounters.values():
        earlier = before.encounters.get(encounter.id) if before else None
        for member in encounter.absent:
            _check_known(member, campaign.party, ("encounters", encounter.id, "absent"))
        if encounter is not earlier or encounter.id == campaign.current:
            _check_encounter(scene_of(campaign, encounter, verbs), earlier, encounter.id == campaign.current)


def scene_of(campaign: Campaign, encounter: Encounter, verbs: Sequence[Verb]) -> Scene:
    """With only this encounter's share of the party, or many encounters would each pay for all of it."""
    seated = {each.party: campaign.party[each.party] for each in encounter.characters.values() if each.party}
    alone = replace(campaign, party=seated, encounters={encounter.id: encounter}, current=encounter.id)
    return Scene(alone, verbs)


def _changed(table: Mapping[str, Any], before: Mapping[str, Any]) -> Iterable[Any]:
    return () if table is before else [each for id, each in table.items() if each is not before.get(id)]


def check_size(campaign: Campaign) -> None:
    if max(party.head_count(campaign), len(campaign.templates)) > limits.CHARACTERS:
        problem = Message("It has more than {limit} characters, which is the limit.", limit=limits.CHARACTERS)
        raise Invalid((), problem)


def check_values_and_names(campaign: Campaign, before: Campaign | None) -> None:
    """The part that holds even in the middle of a step."""
    check_size(campaign)
    check_record(campaign, before)
    _check_distinct(("encounters",), campaign.encounters, campaign.ended)
    for section in ("party", "templates", "hazards"):
        if getattr(campaign, section) is not getattr(before, section, None):
            _check_distinct((section,), getattr(campaign, section))
    is_same_party = before is not None and _names(campaign.party) == _names(before.party)
    for encounter in _changed(campaign.encounters, before.encounters if before and is_same_party else {}):
        path = ("encounters", encounter.id)
        for each in encounter.characters.values():
            _check_known(each.party, campaign.party, (*path, "characters", each.id, "party"))
        _check_distinct((*path, "characters"), party.cast_of(campaign, encounter), encounter.places)
        _check_distinct((*path, "actions"), encounter.actions)


def _names(table: Mapping[str, Named]) -> dict[str, str]:
    return {id: each.name for id, each in table.items()}


def _check_distinct(path: Path, *tables: Mapping[str, Named]) -> None:
    entries = [each for table in tables for each in table.values()]
    check_unlike([each.name for each in entries], path)
    check_unlike([each.id for each in entries], path)


def _check_known(id: str, table: Container[str], path: Path) -> None:
    if id and id not in table:
        raise Invalid(path, Message("{name} is no longer here.", name=id))


def _check_sheet(sheet: Character, path: Path) -> None:
    if sheet.hp > sheet.max_hp:
        problem = Message(
            "{hp} hit points is more than the maximum of {most}.", hp=sheet.hp, most=sheet.max_hp
        )
        raise Invalid(path, problem)
    if not sheet.max_hp and path[0] != "templates":
        raise Invalid(path, Message("Give at least 1 hit point."))
    if sheet.hp_dice:
        with inside(path):
            _check_hp_dice(sheet.hp_dice)


@lru_cache(maxsize=256)
def _check_hp_dice(text: str) -> None:
    if not read_amount(text).highest:
        raise Refusal("Give at least 1 hit point.")


def _check_shared_sheet(sheet: Character, path: Path) -> None:
    _check_sheet(sheet, path)
    if sheet != party.sheet_of(sheet, sheet.id):
        keys = party.SITUATION[1:]
        raise Invalid(path, Message("{keys:all} belong under [encounters.NAME.characters.NAME].", keys=keys))


def _check_encounter(scene: Scene, earlier: Encounter | None, is_current: bool) -> None:
    """Only in the current one must everyone be able to roll: the party's traits change while others wait."""
    encounter = scene.encounter
    path = ("encounters", encounter.id)
    for each in scene.cast.values():
        _check_character(scene, each, (*path, "characters", each.id))
    for action in scene.actions.values():
        _check_action(scene, action, (*path, "actions", action.id))
    if is_current:
        _check_rolls(scene, path)
    busy = Counter(who for each in scene.actions.values() if each.running for who in each.who)
    if overworked := [who for who, count in busy.items() if count > limits.ACTIONS_AT_ONCE]:
        raise Invalid((*path, "actions"), Message("{who} has more than two running.", who=overworked[0]))
    _check_known(encounter.spotlight, scene.cast, (*path, "spotlight"))
    if len(scene.timers) > limits.TIMERS:
        problem = Message("there are more than {limit}, which is the limit.", limit=limits.TIMERS)
        raise Invalid((*path, "timers"), problem)
    # A stored command reads as before for as long as the ids that it may name are there.
    is_same = scene.timers and earlier and _ids(earlier) <= _ids(encounter)
    readable = {each.do for each in earlier.timers} if earlier and is_same else set()
    for number, timer in enumerate(scene.timers, 1):
        _check_timer(scene, timer, readable, (*path, "timers", str(number)))


def _ids(encounter: Encounter) -> set[str]:
    return {*encounter.characters, *encounter.places, *encounter.actions, *encounter.gone}


def _check_character(scene: Scene, character: Character, path: Path) -> None:
    if not character.party:
        _check_sheet(character, path)
    _check_known(character.place, scene.places, (*path, "place"))
    for typed in character.rolled:
        if typed.purpose != terms.BREATH.en:
            _check_known(typed.purpose, scene.actions, (*path, "rolled"))
    for strangler in character.breath.by if character.breath else ():
        _check_known(strangler, scene.cast, (*path, "breath", "by"))


def _check_action(scene: Scene, action: Action, path: Path) -> None:
    for who in action.who:
        _check_known(who, scene.cast, (*path, "who"))
    if fold(action.id) == terms.BREATH.en:
        raise Invalid(path, Message("{name} is taken. Pick another name.", name=action.id))
    if action.racers and action.kind != "race":
        raise Invalid(path, Message("only a race has racers."))
    if action.running and not (action.who and action.trait):
        raise Invalid(path, Message("add {keys:all}.", keys=["trait" if action.who else "who"]))
    if action.running and (action.turns == 0 or not (action.remaining or action.endure)):
        raise Invalid(path, Message('it has no turns or need left. Set `status = "succeeded"` or "failed".'))


def _check_rolls(scene: Scene, path: Path) -> None:
    at = path
    try:
        for each in scene.cast.values():
            if each.breath:
                at = (*path, "characters", each.id)
                breath_request(scene, each)
        for action in scene.actions.values():
            if action.running:
                at = (*path, "actions", action.id)
                check_action(scene, action)
    except Refusal as problem:
        raise Invalid(at, problem.message) from None


def _check_timer(scene: Scene, timer: Timer, readable: set[str], path: Path) -> None:
    if bool(timer.turns) == bool(timer.action) or bool(timer.action) != bool(timer.outcome):
        raise Invalid(path, Message("give either `turns`, or an `action` and its `outcome`."))
    _check_known(timer.action, scene.actions, (*path, "action"))
    if timer.winner not in scene.encounter.gone:
        _check_known(timer.winner, scene.cast, (*path, "winner"))
    if timer.do not in readable:
        with inside(path):
            check_stored_command(scene, timer.do)


def check_stored_command(scene: Scene, line: str) -> None:
    parser.check_deferrable(parser.parse(line, Context(scene, by_id=True)).verb)
