"""Who is in the encounter: adding, changing, keeping and removing characters."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from rules import limits, party
from rules.dice.amounts import Amount
from rules.events import EventKind, Remark
from rules.grammar.names import CharacterName
from rules.grammar.numbers import Copies, Shift
from rules.grammar.params import ANYONE, NAME
from rules.grammar.references import called
from rules.grammar.verb import Context, Key, Param, Verb
from rules.grammar.words import quote
from rules.messages import N_, Refusal
from rules.rolls import Lacking
from rules.scene import Scene
from rules.state import Character, Departure
from rules.terms import Term
from rules.text import check_name, fold, split_number, unused
from rules.verbs import breath, initiative, progress
from rules.verbs.damage import CHARACTER_KEY, note_hp_change
from rules.verbs.ongoing import check_action
from rules.verbs.sheets import NEW_SETTINGS, SETTINGS, check_maximum, with_new_hp, with_settings

ADDED = EventKind(
    "added",
    N_("Added {who:names}: {sheet:sheet}."),
    veiled=N_("Added {who:names}."),
    brief=N_("{who:names}: {sheet:sheet}"),
)
CHANGED = EventKind("changed", N_("{who} is now: {sheet:sheet}."), brief=N_("{who}: {sheet:sheet}"))
REMOVED = EventKind("removed", N_("{who} leaves the encounter."), public=True)
KEPT = EventKind("kept", N_("{who} is kept from scene to scene."))
PASSED_ON = Remark("spotlight-passed", N_("The spotlight passes to {who}."))


def summary(character: Character) -> dict[str, Any]:
    """The sheet as an event stores it."""
    fields = ("hp", "max_hp", "hp_dice", "player", "hidden", "dice", "armour", "resist", "traits")
    return {name: value for name in fields if (value := getattr(character, name)) or name == "hp"}


def check_room(scene: Scene, newcomers: int) -> None:
    if party.head_count(scene.snapshot()) + newcomers > limits.CHARACTERS:
        raise Refusal(
            "A campaign holds at most {limit} characters. `remove` some, or `end` an encounter.",
            limit=limits.CHARACTERS,
        )


def names_in_use(scene: Scene) -> set[str]:
    return {
        fold(each.name)
        for table in (scene.cast, scene.places, scene.campaign.party)
        for each in table.values()
    }


def _numbered(scene: Scene, name: str, copies: int) -> list[str]:
    everyone = (*scene.cast.values(), *scene.places.values(), *scene.campaign.party.values())
    siblings = [split_number(each.name) for each in everyone]
    siblings = [(group, number) for group, number in siblings if number and fold(group) == fold(name)]
    group, highest = max(siblings, key=lambda each: each[1] or 0, default=(name, 0))
    return [check_name(f"{group} {(highest or 0) + n}") for n in range(1, copies + 1)]


def keep_in_party(scene: Scene, character: Character) -> Character:
    members = scene.campaign.party
    if called(character.name, members.values()):
        raise Refusal("{name} is taken. Pick another name.", name=character.name)
    id = unused(character.name, set(map(fold, members)))
    scene.change_campaign(party=members | {id: party.sheet_of(character, id)})
    return scene.put(character, party=id)


def seat(scene: Scene, sheets: list[Character]) -> list[Character]:
    """Put finished sheets into the encounter."""
    for id, sheet in zip(scene.new_ids(each.name for each in sheets), sheets, strict=True):
        scene.cast[id] = replace(sheet, id=id)
        if sheet.player and not sheet.party:
            keep_in_party(scene, scene.cast[id])
    return list(scene.cast.values())[len(scene.cast) - len(sheets) :]


def bring_in(scene: Scene, members: Iterable[Character]) -> list[Character]:
    """Seat members of the party."""
    seated = seat(scene, [replace(each, party=each.id) for each in members])
    arrived = {each.party for each in seated}
    scene.change_encounter(absent=tuple(id for id in scene.encounter.absent if id not in arrived))
    return seated


def add(
    scene: Scene,
    name: str,
    copies: Amount | None = None,
    hp: Amount | None = None,
    max_hp: Amount | None = None,
    **settings: Any,
) -> None:
    holder = called(name, (*scene.cast.values(), *scene.places.values()))
    member = called(name, scene.campaign.party.values())
    if holder and not copies:
        raise Refusal(
            "{name} is already here. `add {name:quoted} x1` adds a numbered copy; `set` changes a sheet.",
            name=holder.name,
        )
    if member and not copies and not any(each.party == member.id for each in scene.cast.values()):
        member = with_settings(scene, member, **settings)
        added = bring_in(scene, [with_new_hp(scene, member, hp, max_hp) if hp or max_hp else member])
    else:
        count = scene.total(copies) if copies else 1
        check_room(scene, count)
        template = called(name, scene.campaign.templates.values())
        model = with_settings(scene, template or Character(name=name), **settings)
        names = _numbered(scene, model.name, count) if copies else [model.name]
        added = seat(scene, [with_new_hp(scene, replace(model, name=each), hp, max_hp) for each in names])
    rolled = {"hp_rolled": [each.max_hp for each in added]} if added[0].hp_dice and not added[0].party else {}
    scene.tell(ADDED, who=added, sheet=summary(added[0]) | rolled)


def check_still_rolls(scene: Scene, changed: Iterable[Character]) -> None:
    ids = {each.id for each in changed}
    for action in scene.actions.values():
        if action.running and not ids.isdisjoint(action.who):
            check_action(scene, action)
    for id in ids:
        if scene.cast[id].breath:
            breath.breath_request(scene, scene.cast[id])


def _points(scene: Scene, given: Amount | Shift | None, before: int) -> int:
    if isinstance(given, Shift):
        return given.applied(scene, before)
    return scene.total(given) if given else before


def change(
    scene: Scene,
    who: list[Character],
    hp: Amount | Shift | None = None,
    max_hp: Amount | Shift | None = None,
    **settings: Any,
) -> None:
    if isinstance(max_hp, Amount):
        check_maximum(max_hp)
    for before in who:
        most = max(1, _points(scene, max_hp, before.max_hp))
        now = _points(scene, hp, before.hp)
        if isinstance(hp, Amount) and not max_hp:
            most = max(most, now)
        after = scene.cast[before.id] = replace(
            with_settings(scene, before, **settings), hp=min(now, most), max_hp=most
        )
        if after.player and not after.party:
            after = keep_in_party(scene, after)
        if after != before:
            scene.tell(CHANGED, who=after, sheet=summary(replace(after, hp_dice="")))
        if after.hp != before.hp:
            note_hp_change(scene, before, after)
    try:
        check_still_rolls(scene, who)
    except Lacking as lacking:
        raise Refusal(
            "{who} is rolling {trait:term} each turn. `stop` the action, or `breathe`, first.",
            **lacking.message.values,
        ) from None


def keep(scene: Scene, who: list[Character]) -> None:
    for character in who:
        if not character.party:
            scene.tell(KEPT, who=keep_in_party(scene, character))


def remove(scene: Scene, who: list[Character]) -> None:
    leaving = {each.id: each for each in who}
    for character in who:
        scene.tell(REMOVED, who=character)
    for action in list(scene.actions.values()):
        progress.withdraw(scene, action, leaving)
    if scene.encounter.spotlight in leaving:
        scene.change_encounter(spotlight=initiative.following(scene, 1, passing_over=leaving))
        if holder := scene.cast.get(scene.encounter.spotlight):
            scene.remark(PASSED_ON(who=holder.name))
    scene.campaign = scene.snapshot()  # the party keeps their latest sheets
    scene.cast = {id: each for id, each in scene.cast.items() if id not in leaving}
    absent = (*scene.encounter.absent, *(each.party for each in who if each.party))
    left = [each for each in scene.encounter.left if each.was not in leaving]
    # A number is never taken for the start of another, so copies need not be remembered.
    left += [
        Departure(each.id, each.name, each.party) for each in who if each.party or not each.name[-1].isdigit()
    ]
    scene.change_encounter(absent=absent, gone=(*scene.encounter.gone, *leaving), left=tuple(left))


def _addable(context: Context) -> Iterable[str]:
    scene = context.scene
    here = {each.party for each in scene.cast.values()}
    away = (each for each in scene.campaign.party.values() if each.id not in here)
    return [quote(each.name) for each in (*scene.campaign.templates.values(), *away)]


ADD = Verb(
    Term("add", "añadir", "agregar"),
    N_("Add a character, numbered copies, or someone from the party."),
    (
        replace(NAME, kind=CharacterName(), offer=_addable),
        Param(Term("copies", "copias"), Copies(), N_("copies")),
        *NEW_SETTINGS,
    ),
    add,
    Key("add", "a", N_("add")),
)
SET = Verb(
    Term("set", "poner", "cambiar"),
    N_("Change a sheet. `none` takes a trait away."),
    (ANYONE, *SETTINGS),
    change,
    CHARACTER_KEY,
)

VERBS = (
    ADD,
    SET,
    Verb(Term("remove", "quitar"), N_("Take out of the encounter."), (ANYONE,), remove, CHARACTER_KEY),
    Verb(
        Term("keep", "conservar"),
        N_("Keep an NPC in the party, wounds and all."),
        (ANYONE,),
        keep,
        CHARACTER_KEY,
    ),
)
