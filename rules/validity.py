"""The one definition of a valid campaign: what a step may save is what the reader accepts.

Given the campaign `before` a step, parts that the step did not touch are not checked again.
"""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import chain, repeat
from typing import Any

from msgspec import Struct, inspect
from msgspec.structs import astuple, replace

from rules import limits, party, terms
from rules.dice.notation import read_amount
from rules.grammar import parser
from rules.grammar.verb import Context, Verb
from rules.messages import Message, Refusal
from rules.scene import Scene
from rules.state import Action, Campaign, Character, Encounter, Named, Timer
from rules.text import check_name, check_text, fold
from rules.verbs.breath import breath_request
from rules.verbs.ongoing import check_action

Path = tuple[str, ...]


class Invalid(Refusal):
    """`path` leads to the fault through the campaign's tables, as they are in its file."""

    def __init__(self, path: Path, problem: Message) -> None:
        super().__init__(problem.template, **problem.values)
        self.path = path


@contextmanager
def inside(path: Path) -> Iterator[None]:
    try:
        yield
    except Invalid:
        raise
    except Refusal as problem:
        raise Invalid(path, problem.message) from None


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
    _check_record(campaign, before, ())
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
    _check_unlike([each.name for each in entries], path)
    _check_unlike([each.id for each in entries], path)


def _check_unlike(names: list[str], path: Path) -> None:
    if len(set(map(fold, names))) < len(names):
        ((folded, _),) = Counter(map(fold, names)).most_common(1)
        first, second, *_ = (each for each in names if fold(each) == folded)
        problem = Message(
            "{name} and {other} would answer to one name. Rename one.", name=second, other=first
        )
        raise Invalid(path, problem)


def _check_known(id: str, table: Container[str], path: Path) -> None:
    if id and id not in table:
        raise Invalid(path, Message("{name} is no longer here.", name=id))


def options_of(shape: inspect.Type) -> list[inspect.Type]:
    """The types that a field may hold, other than None."""
    if isinstance(shape, inspect.Metadata):
        return options_of(shape.type)
    if isinstance(shape, inspect.UnionType):
        return [option for each in shape.types for option in options_of(each)]
    return [] if isinstance(shape, inspect.NoneType) else [shape]


@cache
def _fields(record: type) -> list[tuple[str, inspect.Type]]:
    shape = inspect.type_info(record)
    assert isinstance(shape, inspect.StructType)
    return [(each.encode_name, each.type) for each in shape.fields]


def _check_record(record: Struct, before: Struct | None, path: Path) -> None:
    earlier = astuple(before) if before else repeat(None)
    for (name, shape), value, was in zip(_fields(type(record)), astuple(record), earlier, strict=False):
        if value is not was:
            _check_value(value, was, shape, (*path, name))


def _check_value(value: Any, was: Any, shape: inspect.Type, path: Path) -> None:
    """Against the bounds that the state's own annotations give."""
    if isinstance(value, Struct):
        _check_record(value, was, path)
        return
    for option in options_of(shape):
        if isinstance(option, inspect.IntType) and type(value) is int:
            _check_number(value, option, path)
        elif isinstance(option, inspect.StrType) and isinstance(value, str):
            _check_words(value, option, path)
        elif isinstance(option, inspect.DictType):
            _check_table(value, was or {}, option.value_type, path)
        elif isinstance(option, inspect.VarTupleType):
            for at, (item, earlier) in enumerate(zip(value, chain(was or (), repeat(None)), strict=False), 1):
                if item is not earlier:
                    _check_value(item, earlier, option.item_type, (*path, str(at)))


def _check_number(number: int, shape: inspect.IntType, path: Path) -> None:
    if not (shape.ge or 0) <= number <= (shape.le or 0):
        problem = Message(
            'Give a whole number from {low} to {high}, not "{word}".',
            low=shape.ge,
            high=shape.le,
            word=number,
        )
        raise Invalid(path, problem)


def _check_words(text: str, shape: inspect.StrType, path: Path) -> None:
    with inside(path):
        check_text(text, limits.LINE_LETTERS if path[-1] == "do" else limits.NOTE_LETTERS)
        is_name = path[-1] == "name" and text
        if (is_name and check_name(text) != text) or (
            shape.pattern and not re.fullmatch(shape.pattern, text)
        ):
            raise Refusal('"{word}" cannot be stored here.', word=text)


def _check_table(table: dict[str, Any], before: dict[str, Any], item: inspect.Type, path: Path) -> None:
    if new := table.keys() - before.keys():
        _check_unlike(list(table), path)
        for key in new:
            _check_words(key, inspect.StrType(), (*path, key, "name"))
    for key, value in table.items():
        if value is not (was := before.get(key)):
            _check_value(value, was, item, (*path, key))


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
