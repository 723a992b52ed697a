"""The one definition of a valid campaign: what a step may save is what the reader accepts.

Given the campaign `before` a step, parts that the step did not touch are not checked again.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from rules.dice.notation import read_amount
from rules.engine.rulebook import Rulebook
from rules.language.verb import Context
from rules.model import limits, party
from rules.model.bounds import check_record
from rules.model.fields import Named
from rules.model.invalid import Invalid, Path, check_known, check_unlike, inside
from rules.model.messages import Message, Refusal
from rules.model.scene import scene_of
from rules.model.state import Campaign, Character, Encounter
from rules.packs.shelf import pack_of


def check(campaign: Campaign, rulebook: Rulebook, before: Campaign | None = None) -> None:
    """Raise `Invalid` unless the whole campaign is valid."""
    check_values_and_names(campaign, before)
    for section in ("party", "templates"):
        for sheet in _changed(getattr(campaign, section), getattr(before, section, {})):
            _check_shared_sheet(sheet, (section, sheet.id))
    for project in campaign.projects.values():
        for member in project.who:
            check_known(member, campaign.party, ("projects", project.id, "who"))
    check_known(campaign.current, campaign.encounters, ("current",))
    for encounter in campaign.encounters.values():
        earlier = before.encounters.get(encounter.id) if before else None
        for member in encounter.absent:
            check_known(member, campaign.party, ("encounters", encounter.id, "absent"))
        if encounter is not earlier or encounter.id == campaign.current:
            context = stored_context(campaign, encounter, rulebook)
            _check_encounter(context, rulebook, earlier, encounter.id == campaign.current)


def stored_context(campaign: Campaign, encounter: Encounter, rulebook: Rulebook) -> Context:
    """Return the context in which an encounter's stored commands are read."""
    return Context(scene_of(campaign, encounter), by_id=True, verbs=rulebook.lexicon(pack_of(campaign)))


def _changed(table: Mapping[str, Any], before: Mapping[str, Any]) -> Iterable[Any]:
    """Return the records of a table that are not the very ones that it held before."""
    return () if table is before else [record for id, record in table.items() if record is not before.get(id)]


def check_size(campaign: Campaign) -> None:
    """Raise `Invalid` if the campaign has too many characters or templates."""
    if max(party.head_count(campaign), len(campaign.templates)) > limits.CHARACTERS:
        problem = Message("It has more than {limit} characters, which is the limit.", limit=limits.CHARACTERS)
        raise Invalid((), problem)


def check_values_and_names(campaign: Campaign, before: Campaign | None) -> None:
    """Raise `Invalid` if a value is out of bounds, two names clash or a party member is unknown.

    This is the part of validity that holds even in the middle of a step.
    """
    check_size(campaign)
    check_record(campaign, before)
    _check_distinct(("encounters",), campaign.encounters, campaign.ended)
    for section in ("party", "projects", "clocks", "templates", "hazards"):
        if getattr(campaign, section) is not getattr(before, section, None):
            _check_distinct((section,), getattr(campaign, section))
    has_same_names = before is not None and all(
        _names(getattr(campaign, section)) == _names(getattr(before, section))
        for section in ("party", "clocks")
    )
    for encounter in _changed(campaign.encounters, before.encounters if before and has_same_names else {}):
        path = ("encounters", encounter.id)
        for character in encounter.characters.values():
            check_known(character.party, campaign.party, (*path, "characters", character.id, "party"))
        _check_distinct((*path, "characters"), party.cast_of(campaign, encounter), encounter.places)
        _check_distinct((*path, "actions"), encounter.actions)
        _check_distinct((*path, "clocks"), encounter.clocks, campaign.clocks)


def _names(table: Mapping[str, Named]) -> dict[str, str]:
    """Return the name of each record of a table, by id."""
    return {id: record.name for id, record in table.items()}


def _check_distinct(path: Path, *tables: Mapping[str, Named]) -> None:
    """Raise `Invalid` if any two records of these tables have the same name or id."""
    entries = [entry for table in tables for entry in table.values()]
    check_unlike([entry.name for entry in entries], path)
    check_unlike([entry.id for entry in entries], path)


def _check_sheet(sheet: Character, path: Path) -> None:
    """Raise `Invalid` if a sheet's hit points, their maximum or their dice make no sense."""
    if sheet.hp > max(sheet.max_hp, sheet.full_hp):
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
    """Refuse dice for hit points that can never come to 1."""
    if not read_amount(text).highest:
        raise Refusal("Give at least 1 hit point.")


def _check_shared_sheet(sheet: Character, path: Path) -> None:
    """Check a party member's or a template's sheet, which must hold nothing of an encounter."""
    _check_sheet(sheet, path)
    if not party.is_only_a_sheet(sheet):
        keys = party.SITUATION_KEYS[1:]
        raise Invalid(path, Message("{keys:all} belong under [encounters.NAME.characters.NAME].", keys=keys))


def _check_encounter(
    context: Context, rulebook: Rulebook, earlier: Encounter | None, is_current: bool
) -> None:
    """Check an encounter's own characters, and have the mechanics check their state in it."""
    scene = context.scene
    try:
        for character in scene.cast.values():
            if not character.party:
                _check_sheet(character, ("characters", character.id))
        rulebook.check(context, earlier)
        if is_current:
            rulebook.check_playable(scene)
    except Invalid as invalid:
        raise Invalid(("encounters", scene.encounter.id, *invalid.path), invalid.message) from None
