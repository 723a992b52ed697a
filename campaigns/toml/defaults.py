"""Fills in what a person leaves out of a file: names, hit points, and players' places in the party."""

from rules.model import party, terms
from rules.model.invalid import Invalid, Path
from rules.model.messages import Refusal
from rules.model.saved import Table, campaign_from
from rules.model.shape import at, located, name_at
from rules.model.state import FIRST_ENCOUNTER, Campaign
from rules.model.text import fold, unused

_DEFAULT_HP = Campaign().rules.default_hp


def with_defaults(table: Table, *, alone: bool = False) -> Campaign:
    """Return the campaign in a file's tables, having filled in what they leave out.

    `alone` is for an ended encounter's file, whose characters are whole and have no party to join.
    """
    default_hp = table.get("rules", {}).get("default_hp", _DEFAULT_HP)
    encounters = table["encounters"] = table.get("encounters") or {FIRST_ENCOUNTER: {}}
    for section in ("party", "projects", "clocks", "encounters", "templates", "spells", "hazards", "ended"):
        _name_entries(table.get(section, {}), (section,))
    for id, ended in table.get("ended", {}).items():
        _name_entries(ended.get("clocks", {}), ("ended", id, "clocks"))
    for id, encounter in encounters.items():
        for section in ("places", "characters", "actions", "clocks"):
            _name_entries(encounter.get(section, {}), ("encounters", id, section))
        for character in encounter.get("characters", {}).values():
            path = ("encounters", id, "characters")
            if alone or not _joins_party(character, table.setdefault("party", {}), path):
                _fill_hp(character, default_hp)
    for sheet in table.get("party", {}).values():
        _fill_hp(sheet, default_hp)
    for template in table.get("templates", {}).values():
        _fill_hp(template, 0)
    try:
        return campaign_from(table)
    except Invalid as invalid:
        raise located(invalid) from None


def _name_entries(entries: dict[str, Table], path: Path) -> None:
    """Give each entry of a section its id and name, and respell its traits and such as they are stored.

    Refuses a trait that is given in both languages.
    """
    for id, entry in entries.items():
        entry["id"], entry["name"] = id, name_at(entry.get("name", id), (*path, id, "name"))
        if path[-1] == "encounters":
            continue
        for key in ("traits", "tracks", "resist", "vulnerable", "hazards"):
            stored = {terms.canonical(name): value for name, value in entry.get(key, {}).items()}
            if len(stored) < len(entry.get(key, {})):
                raise at((*path, id, key), Refusal("one of these is given in both languages. Keep one."))
            if stored:
                entry[key] = stored


def _fill_hp(sheet: Table, default: int) -> None:
    """Fill in a sheet's `hp` and `max_hp`, each from the other or else from the default."""
    sheet.setdefault("max_hp", sheet.get("hp") or default)
    sheet.setdefault("hp", sheet["max_hp"])


def _joins_party(character: Table, members: dict[str, Table], path: Path) -> bool:
    """Link a character to their sheet in the party, and return whether they have one there.

    A player written out in an encounter has their sheet moved to the party.
    """
    sheet = {
        key: value for key, value in character.items() if key not in (*party.SITUATION_KEYS, "id", "name")
    }
    wanted = fold(character.get("party") or character["name"])
    member = character.get("party") if character.get("party") in members else None
    if not member and (not sheet or sheet.get("player") or "party" in character):
        member = next(
            (id for id, candidate in members.items() if wanted in (fold(id), fold(candidate["name"]))), None
        )
    if member and sheet:
        problem = Refusal(
            "their sheet is in the party. Move {keys:all} to [party.{id}].", keys=list(sheet), id=member
        )
        raise at((*path, character["id"]), problem)
    if sheet.get("player") and not character.get("party"):
        member = unused(character["name"], set(map(fold, members)))
        members[member] = sheet | {"id": member, "name": character["name"]}
        for key in sheet:
            del character[key]
    if member:
        character |= {"party": member, "name": character["id"]}
    return bool(character.get("party"))
