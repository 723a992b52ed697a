"""Brings stored sheets up to date whose spells have the commands that were once derived from JSON.

`derived_spells.json` lists those commands, by spell and then by the level at which each began. For a spell
that rolled to hit, it has the damage of the weapon. Any other command is the GM's own, and is left alone.
"""

import re
from functools import cache
from pkgutil import get_data

import msgspec

from campaigns.block_spells import Caster, as_held, entries_for, is_played_whole, read_caster, stated_level
from campaigns.fifth_edition_text import BlockPart, parts_of
from rules.model.records import replace
from rules.model.state import Ability, Character
from rules.model.terms import SIX_SCORES, find_trait

_DERIVED_TEXT = re.compile(r"[^;.]{1,40}; [^;.]{1,60}\. ")  # a spell's range and duration
_LIST = re.compile(
    r"(?:cantrips|trucos|at[ -]will|a voluntad|/ ?d[aíi]|slots?\)|espacios?\))[^:]{0,20}:|innately cast"
)
_SLOTS = re.compile(r"slots([1-9])")


@cache
def _derived() -> dict[str, dict[int, str]]:
    """Return the derived commands of each spell, by level."""
    data = get_data("campaigns", "derived_spells.json") or b""
    return msgspec.json.decode(data, type=dict[str, dict[int, str]])


def _modifiers_of(sheet: Character) -> dict[str, int]:
    """Return the modifier of each of the six scores that a sheet has."""
    scores = {score.en: sheet.traits.get(find_trait(score.en, sheet.traits) or "") for score in SIX_SCORES}
    return {
        name: (value - 10) // 2 if isinstance(value, int) else int(value)
        for name, value in scores.items()
        if value is not None and not str(value).endswith("%")
    }


def _listing(name: str, lists: list[BlockPart]) -> tuple[BlockPart, str] | None:
    """Return the first entry that lists a spell, with the brackets after its name there."""
    pattern = re.compile(rf"(?:[:,]|cast) *{re.escape(name)} *(\([^()]*\))?(?=[,.\n]|$| [0-9]| at will)")
    found = ((part, pattern.search(part.body.lower())) for part in lists)
    return next(((part, match[1] or "") for part, match in found if match), None)


def _was_derived(sheet: Character, name: str, caster: Caster, level: int | None) -> bool:
    """Return whether a spell on a sheet has no command, or the one that was derived for it."""
    ability, by_level = sheet.abilities[name], _derived().get(name, {})
    if not ability.do:
        return not ability.text or bool(_DERIVED_TEXT.match(ability.text))
    if not (by_level and _DERIVED_TEXT.match(ability.text)):
        return False
    if entries_for(name)[0].level:  # the level that a block stated was not always read
        slot = _SLOTS.fullmatch(ability.source)
        levels = {int(slot[1]) if slot else 0, level or 0}
        lines = [
            by_level[max((start for start in by_level if start <= at), default=min(by_level))]
            for at in levels
        ]
    else:  # nor was the caster's
        lines = list(by_level.values())
    if (weapon := sheet.weapons.get(name)) and ability.do.replace('"', "") == f"attack self them with={name}":
        damage = " + ".join(
            [f"{weapon.damage} {weapon.kind}", *(f"{part.damage} {part.kind}" for part in weapon.more)]
        )
        return damage in lines and weapon.bonus == caster.attack and not weapon.then
    modifier = f"{caster.modifier:+}" if caster.modifier else ""
    return ability.do in (line.format(dc=caster.dc, modifier=modifier) for line in lines)


def _as_price(ability: Ability, level: int | None) -> Ability:
    """Return what a spell's ability says of its price and its uses, without what the book now says."""
    return replace(ability, do="", text="", concentration=False, targets=None, level=level)


def with_book_spells(sheet: Character) -> Character:
    """Return a sheet whose listed spells take their commands from the book, by the numbers of its block.

    A spell that no book has keeps all that it had.
    """
    parts = parts_of(sheet.text)
    lists = [part for part in parts if part.kind == "entry" and _LIST.search(part.body.lower())]
    challenge = next((part.body for part in parts if (part.kind, part.key) == ("field", "challenge")), "")
    casters = {part: read_caster(part.body, _modifiers_of(sheet), challenge) for part in lists}
    has_slots = any(map(_SLOTS.fullmatch, sheet.tracks))
    abilities, weapons, marks = dict(sheet.abilities), dict(sheet.weapons), dict.fromkeys(sheet.by_hand)
    for name, ability in sheet.abilities.items():
        if ability.level is not None or not (listing := _listing(name, lists)) or not entries_for(name):
            continue
        caster, (level, aside) = casters[listing[0]], stated_level(listing[1])
        if not _was_derived(sheet, name, caster, level):
            continue
        abilities[name] = as_held(
            name, _as_price(ability, level), caster, casters[lists[0]], has_slots=has_slots
        )
        if ability.do.startswith("attack"):
            del weapons[name]
        if aside or not is_played_whole(name):
            marks[name] = None
        else:
            marks.pop(name, None)
    if not lists:
        return sheet
    traits = sheet.traits | {
        name: value for name, value in casters[lists[0]].traits.items() if name not in sheet.traits
    }
    return replace(sheet, abilities=abilities, weapons=weapons, by_hand=tuple(marks), traits=traits)
