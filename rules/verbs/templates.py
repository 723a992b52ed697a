"""Sheets saved by name for `add` to copy, and forgetting what was saved."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from rules import limits, party
from rules.dice.amounts import Amount
from rules.events import EventKind, Remark
from rules.grammar.names import CharacterName
from rules.grammar.params import ANYONE, AS, NAME
from rules.grammar.references import Reference, called
from rules.grammar.verb import Param, Verb
from rules.grammar.who import only
from rules.messages import N_, Refusal
from rules.scene import Scene
from rules.state import Character, Named
from rules.terms import Term
from rules.text import fold, split_number, unused
from rules.verbs import places
from rules.verbs.cast import remove, summary
from rules.verbs.damage import CHARACTER_KEY
from rules.verbs.sheets import NEW_SETTINGS, check_maximum, with_settings

SAVED = EventKind("template-saved", N_("Template {name} is saved: {sheet:sheet}."))
FORGOTTEN = EventKind("forgotten", N_("Forgotten: {name}."))
NAMESAKE = Remark("namesake", N_("That was {what:forgotten}. Something else is also called {name}."))


def store_template(scene: Scene, sheet: Character) -> None:
    templates = scene.campaign.templates
    earlier = called(sheet.name, templates.values())
    if not earlier and len(templates) >= limits.CHARACTERS:
        raise Refusal("A campaign holds at most {limit} templates. `forget` some.", limit=limits.CHARACTERS)
    id = earlier.id if earlier else unused(sheet.name, set(map(fold, templates)))
    sheet = replace(party.sheet_of(sheet, id), hp=sheet.max_hp, dead=False, conditions={})
    if sheet != earlier:
        scene.change_campaign(templates=templates | {id: sheet})
        scene.tell(SAVED, name=sheet.name, sheet=summary(sheet))


def save(scene: Scene, who: list[Character], name: str = "") -> None:
    character = only(who)
    store_template(scene, replace(character, name=name or split_number(character.name)[0]))


def template(
    scene: Scene, name: str, hp: Amount | None = None, max_hp: Amount | None = None, **settings: Any
) -> None:
    models = [
        each
        for each in scene.cast.values()
        if fold(name) in (fold(each.name), fold(split_number(each.name)[0]))
    ]
    if models and not (hp or max_hp or settings):
        save(scene, models[:1], name)
        return
    sheet = with_settings(
        scene, called(name, scene.campaign.templates.values()) or Character(name=name), **settings
    )
    if full := max_hp or hp:
        check_maximum(full)
        sheet = replace(
            sheet, hp_dice=str(full) if full.dice else "", max_hp=0 if full.dice else full.highest
        )
    store_template(scene, sheet)


def _forgettable(scene: Scene) -> Mapping[str, Named]:
    campaign = scene.campaign
    tables: dict[str, Mapping[str, Named]] = {
        "places": scene.places,
        "templates": campaign.templates,
        "hazards": campaign.hazards,
        "party": campaign.party,
        "encounters": {id: each for id, each in campaign.encounters.items() if id != campaign.current},
        "ended": campaign.ended,
    }
    return {
        f"{table}/{id}": Named(f"{table}/{id}", each.name)
        for table, entries in tables.items()
        for id, each in entries.items()
    }


def _dismiss(scene: Scene, member: str) -> None:
    remove(scene, [each for each in scene.cast.values() if each.party == member])
    campaign = scene.snapshot()
    encounters = {}
    for id, encounter in campaign.encounters.items():
        if any(each.party == member for each in encounter.characters.values()):
            name = campaign.party[member].name
            raise Refusal(
                "{who} is still in {encounter:title}. `remove` them there first.",
                who=name,
                encounter=encounter.name,
            )
        encounters[id] = replace(encounter, absent=tuple(each for each in encounter.absent if each != member))
    scene.open(replace(campaign, encounters=encounters))


def forget(scene: Scene, name: Named) -> None:
    table, _, id = name.id.partition("/")
    if table == "places":
        places.move(scene, places.inside(scene, scene.places[id]), places.OUT)
        del scene.places[id]
        scene.change_encounter(gone=(*scene.encounter.gone, id))
    else:
        if table == "party":
            _dismiss(scene, id)
        scene.change_campaign(**{table: {k: v for k, v in getattr(scene.campaign, table).items() if k != id}})
    scene.tell(FORGOTTEN, name=name.name)
    if called(name.name, _forgettable(scene).values()):
        scene.remark(NAMESAKE(name=name.name, what=table))


_FORGETTABLE = Reference(_forgettable, N_("There is nothing to forget."))

VERBS = (
    Verb(
        Term("save", "guardar"),
        N_("Save a character as a template."),
        (ANYONE, AS),
        save,
        CHARACTER_KEY,
        deferrable=False,
    ),
    Verb(
        Term("template", "plantilla"),
        N_("Write or change a template. Dice for hit points are rolled for each copy."),
        (replace(NAME, kind=CharacterName()), *NEW_SETTINGS),
        template,
        CHARACTER_KEY,
        deferrable=False,
    ),
    Verb(
        Term("forget", "olvidar"),
        N_("Delete a place, template, hazard, party member, or another or ended encounter."),
        (Param(NAME.term, _FORGETTABLE, N_("what to forget"), required=True),),
        forget,
        CHARACTER_KEY,
        deferrable=False,
    ),
)
