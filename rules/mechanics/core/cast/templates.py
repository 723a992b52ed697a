"""Templates, which are sheets saved by name for `add` to copy, and the `forget` verb."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from rules.dice.amounts import Amount
from rules.engine.analysis import SceneAnalysis
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.language.newcomers import CharacterName
from rules.language.params import ANYONE, AS, NAME
from rules.language.references import Reference, called
from rules.language.verb import Param, Pointer, Verb
from rules.language.who import only
from rules.mechanics.core.cast.mechanic import remove
from rules.mechanics.core.cast.seating import STRANDED
from rules.mechanics.core.cast.sheets import NEW_SETTINGS, check_maximum, with_settings
from rules.mechanics.core.cast.summaries import summary
from rules.mechanics.core.menus import CHARACTER_KEY
from rules.model import limits, party
from rules.model.events import EventKind, Remark
from rules.model.fields import Named
from rules.model.identity import Sort
from rules.model.messages import N_, Refusal
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character
from rules.model.terms import Term
from rules.model.text import fold, split_number, unused

SAVED = EventKind("template-saved", N_("Template {name} is saved: {sheet:sheet}."))
IMPORTED = EventKind("templates-imported", N_("Templates imported: {count}."))
FORGOTTEN = EventKind("forgotten", N_("Forgotten: {name}."))
NAMESAKE = Remark("namesake", N_("That was {what:forgotten}. Something else is also called {name}."))


def _check_room(step: Step, newcomers: int) -> None:
    """Refuse if so many new templates would take the campaign past its limit."""
    if len(step.campaign.templates) + newcomers > limits.CHARACTERS:
        raise Refusal("A campaign holds at most {limit} templates. `forget` some.", limit=limits.CHARACTERS)


def store_template(step: Step, sheet: Character) -> None:
    """Save a sheet as a template, rested and unhurt, in place of any template of that name."""
    templates = step.campaign.templates
    earlier = called(sheet.name, templates.values())
    _check_room(step, 0 if earlier else 1)
    id = earlier.id if earlier else unused(sheet.name, set(map(fold, templates)))
    sheet = step.rulebook.on_copy(party.sheet_of(sheet, id))
    if sheet != earlier:
        step.campaign = replace(step.campaign, templates=templates | {id: sheet})
        step.tell(SAVED, name=sheet.name, sheet=summary(step.pack, sheet))


def store_new_templates(step: Step, sheets: Sequence[Character]) -> None:
    """Save many sheets as templates, with one line in the log. Their names must not be in use."""
    _check_room(step, len(sheets))
    templates = dict(step.campaign.templates)
    ids = set(map(fold, templates))
    for sheet in sheets:
        id = unused(sheet.name, ids)
        ids.add(fold(id))
        templates[id] = step.rulebook.on_copy(party.sheet_of(sheet, id))
    step.campaign = replace(step.campaign, templates=templates)
    step.tell(IMPORTED, count=len(sheets))


def save(step: Step, who: list[Character], name: str = "") -> None:
    """Run `save`: store one character as a template, by default under their name without its number."""
    character = only(who)
    store_template(step, replace(character, name=name or split_number(character.name)[0]))


def template(
    step: Step, name: str, hp: Amount | None = None, max_hp: Amount | None = None, **settings: Any
) -> None:
    """Run `template`: write or change a template. Given only the name of someone here, save their sheet."""
    models = [
        character
        for character in step.cast.values()
        if fold(name) in (fold(character.name), fold(split_number(character.name)[0]))
    ]
    if models and not (hp or max_hp or settings):
        save(step, models[:1], name)
        return
    sheet = with_settings(
        step, called(name, step.campaign.templates.values()) or Character(name=name), **settings
    )
    if full := max_hp or hp:
        check_maximum(full)
        sheet = replace(
            sheet, hp_dice=str(full) if full.dice else "", max_hp=0 if full.dice else full.highest
        )
    store_template(step, sheet)


def _forgettable(scene: Scene) -> Mapping[str, Named]:
    """Return everything that `forget` can delete, by an id of the form `table/id`."""
    campaign = scene.campaign
    tables: dict[str, Mapping[str, Named]] = {
        "places": scene.places,
        "clocks": scene.clocks,
        "templates": campaign.templates,
        "hazards": campaign.hazards,
        "party": campaign.party,
        "encounters": {
            id: encounter for id, encounter in campaign.encounters.items() if id != campaign.current
        },
        "ended": campaign.ended,
    }
    return {
        f"{table}/{id}": Named(f"{table}/{id}", entry.name)
        for table, entries in tables.items()
        for id, entry in entries.items()
    }


def _dismiss(step: Step, member: str) -> None:
    """Take a member of the party out of this encounter and retire their id, so that they can be forgotten.

    Refuse if they are still in another encounter.
    """
    remove(step, [character for character in step.cast.values() if character.party == member])
    campaign = step.snapshot()
    encounters = {}
    for id, encounter in campaign.encounters.items():
        if party.is_in(encounter, member):
            name = campaign.party[member].name
            raise Refusal(
                "{who} is still in {encounter:title}. `remove` them there first.",
                who=name,
                encounter=encounter.name,
            )
        encounters[id] = replace(
            encounter, absent=tuple(absentee for absentee in encounter.absent if absentee != member)
        )
    step.open(replace(campaign, encounters=encounters, forgotten=(*campaign.forgotten, member)))


def forget(step: Step, name: Named) -> None:
    """Run `forget`: delete a place, clock, template, saved hazard, party member or other encounter."""
    table, _, id = name.id.partition("/")
    if table == "places":
        step.rulebook.on_forgetting_place(step, id)
        del step.places[id]
        step.encounter = replace(step.encounter, gone=(*step.encounter.gone, id))
    elif table == "clocks":
        del step.clocks[id]
        if id in step.campaign.clocks:  # timers elsewhere may name it
            others = step.campaign.encounters.items()
            told = {
                key: replace(encounter, gone=(*encounter.gone, id))
                for key, encounter in others
                if encounter.timers
            }
            step.campaign = replace(step.campaign, encounters=step.campaign.encounters | told)
        step.encounter = replace(step.encounter, gone=(*step.encounter.gone, id))
    else:
        if table == "party":
            _dismiss(step, id)
        split = step.campaign.encounters[id].split if table == "encounters" else None
        if split and split.players:
            members = (step.campaign.party.get(player) for player in split.players)
            step.remark(STRANDED(who=[member.name for member in members if member]))
        entries = getattr(step.campaign, table)
        rest: dict[str, Any] = {table: {key: entry for key, entry in entries.items() if key != id}}
        step.campaign = replace(step.campaign, **rest)
    step.tell(FORGOTTEN, name=name.name)
    if called(name.name, _forgettable(step).values()):
        step.remark(NAMESAKE(name=name.name, what=table))


class _Forgettable(Reference):
    """The argument of `forget`. Its value says which table holds the thing, as `table/id`."""

    def repointed(self, value: str, pointer: Pointer) -> str:
        """Return the `table/id` with its id replaced, as the pointer says."""
        table, _, id = value.partition("/")
        return f"{table}/{pointer.id(cast(Sort, 'encounters' if table == 'ended' else table), id)}"


_FORGETTABLE = _Forgettable("templates", _forgettable, N_("There is nothing to forget."))

VERBS = (
    Verb(
        Term("save", "guardar"),
        N_("Save a character as a template."),
        (ANYONE, AS),
        save,
        CHARACTER_KEY,
        "ag",
        deferrable=False,
    ),
    Verb(
        Term("template", "plantilla"),
        N_("Write or change a template. Any dice in it are rolled for each copy."),
        (replace(NAME, kind=CharacterName()), *NEW_SETTINGS),
        template,
        CHARACTER_KEY,
        "ta",
        deferrable=False,
    ),
    Verb(
        Term("forget", "olvidar"),
        N_("Delete a place, clock, template, hazard, party member, or another or ended scene."),
        (Param(NAME.term, _FORGETTABLE, N_("what to forget"), required=True),),
        forget,
        CHARACTER_KEY,
        "fo",
        deferrable=False,
    ),
)


class Templates(Mechanic):
    """The verbs that save templates and forget things, and the list of templates in JSON."""

    section = Section.CHARACTERS
    verbs = VERBS

    def report(self, analysis: SceneAnalysis) -> dict[str, Any]:
        """Return the JSON key that lists the templates' names."""
        return {"templates": [template.name for template in analysis.scene.campaign.templates.values()]}
