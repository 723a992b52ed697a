"""A weapon, and what someone resists, from the cells of a table."""

from collections.abc import Mapping

from campaigns.importing import cells
from campaigns.importing.fifth_edition.damage import take_damage
from campaigns.importing.fifth_edition.defences import Defences
from campaigns.importing.fifth_edition.sentences import plainly
from rules.mechanics.core.cast.fields.weapons import UNNAMED
from rules.model import terms
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.state import Character, Weapon
from rules.model.text import check_name


def weapon_from(given: Mapping[str, str]) -> dict[str, Weapon]:
    """Return the weapon that a row describes, under its name. `given` has the cells by their meaning."""
    damage, rest = take_damage(plainly(given.get("damage", "").removesuffix(".0"), spanish=True))
    if rest or not damage:
        raise Refusal('"{word}" cannot be stored here.', word=rest)
    main, *more = damage
    kind = main.kind or given.get("damage_kind", "").lower()
    weapon = Weapon(
        main.damage,
        bonus=int(cells.modifier(given.get("to_hit", "0"))),
        kind=terms.canonical(check_name(kind)) if kind else "",
        more=tuple(more),
    )
    return {check_name(given.get("weapon", UNNAMED.en)).lower(): weapon}


def with_defences(sheet: Character, field: str, listed: str) -> Character:
    """Return a sheet with the defences that a cell lists, read as that field of a stat block is."""
    read = Defences()
    read.read_field(field, listed)
    return replace(
        sheet,
        resist=sheet.resist | read.resist,
        vulnerable=sheet.vulnerable | read.vulnerable,
        immune=tuple(dict.fromkeys((*sheet.immune, *read.immune))),
        notes=(*sheet.notes, *read.at_times),
    )
