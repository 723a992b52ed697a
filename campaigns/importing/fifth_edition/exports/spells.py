"""Reads the SRD's spells, in the JSON of the 5e-bits database."""

import re
from typing import Any, cast

from campaigns.bestiary import Passage
from campaigns.importing.fifth_edition.attacks import shortened
from campaigns.importing.fifth_edition.block import SCORES
from campaigns.importing.fifth_edition.exports.open_data import entries_in
from campaigns.importing.fifth_edition.passages import parted, passage_of
from campaigns.importing.fifth_edition.sentences import KINDS
from campaigns.importing.loose_json import dig, list_at, table_at, text_at, texts_at
from campaigns.importing.markup import plain
from rules.model.pack import Timing
from rules.model.records import replace
from rules.model.state import Reach, Spell
from rules.model.text import check_name

_DICE = r"[0-9]{1,2}d[0-9]{1,2}"
_TIMINGS: dict[str, Timing] = {"1 bonus action": "extra", "1 reaction": "reaction"}
_NEVER_MISSES = ("magic missile",)
_LONGEST_AMOUNT = 40


def spells_in(document: Any) -> list[Any]:
    """Return a document's entries if they are spells, or else none."""
    entries = entries_in(document)
    return entries if any(dig(entry, "casting_time") and dig(entry, "index") for entry in entries) else []


def whole_text_of(entry: Any) -> Passage:
    """Return all that an entry says of its spell, laid out as the book has it."""
    level, school = text_at(entry, "level"), text_at(entry, "school", "name")
    kind = f"{school} Cantrip".strip() if level in ("", "0") else f"Level {level} {school}".strip()
    classes = ", ".join(text_at(caster, "name") for caster in list_at(entry, "classes"))
    material = text_at(entry, "material").removesuffix(".")
    duration = text_at(entry, "duration")
    fields = {
        "Casting Time": text_at(entry, "casting_time")
        + (" or ritual" if dig(entry, "ritual") is True else ""),
        "Range": text_at(entry, "range"),
        "Components": ", ".join(texts_at(entry, "components")) + (f" ({material})" if material else ""),
        "Duration": f"Concentration, {duration.lower()}" if dig(entry, "concentration") is True else duration,
    }
    higher = texts_at(entry, "higher_level")
    if higher:
        higher[0] = f"_At Higher Levels._ {higher[0]}"
    lines = [f"_{kind} ({classes})_" if classes else f"_{kind}_", ""]
    lines += [f"**{label}:** {value}" for label, value in fields.items() if value]
    return passage_of(text_at(entry, "name"), [*lines, *parted([*texts_at(entry, "desc"), *higher])])


def _with_kinds(amount: str, kind: str, about: str) -> str:
    """Return a spell's damage with its kind, or nothing if that is unclear.

    The fields give two dice one kind, so theirs are taken from the text `about` the spell.
    """
    if not re.fullmatch(rf"{_DICE}\+{_DICE}", amount):
        return f"{amount} {kind}"
    kinds = re.findall(rf"{_DICE} ({KINDS}) damage", about)
    return " + ".join(map(" ".join, zip(amount.split("+"), kinds, strict=True))) if len(kinds) == 2 else ""


def _by_level(table: dict[str, Any]) -> dict[str, str]:
    """Return a spell's amounts by level, in lower case and without spaces."""
    levels = (level for level in table if level.isdecimal() and len(level) < 3)
    return {
        level: plain(text_at(table[level])[:_LONGEST_AMOUNT]).lower().replace(" ", "") for level in levels
    }


def spell_of(entry: Any) -> Spell:
    """Return the spell of one entry, with its damage or healing if a command can give that."""
    name, about = check_name(text_at(entry, "name")), plain(" ".join(texts_at(entry, "desc")))
    level, area = text_at(entry, "level"), text_at(entry, "area_of_effect", "type")
    spell = Spell(
        name,
        name,
        level=int(level) if re.fullmatch("[0-9]", level) else 0,
        concentration=dig(entry, "concentration") is True,
        targets=(2 if area == "line" else 3) if area else None,
        timing=_TIMINGS.get(text_at(entry, "casting_time")),
        text=shortened(plain(f"{text_at(entry, 'range')}; {text_at(entry, 'duration')}. {about}")),
    )
    if (healing := table_at(entry, "heal_at_slot_level")) and re.search(r"regains? (a number|[0-9])", about):
        return replace(spell, heals=True, amounts=_by_level(healing))
    damage = table_at(entry, "damage", "damage_at_slot_level") or table_at(
        entry, "damage", "damage_at_character_level"
    )
    kind, success = text_at(entry, "damage", "damage_type", "index"), text_at(entry, "dc", "dc_success")
    if not (damage and re.fullmatch(KINDS, kind)):
        return spell
    hurting = replace(
        spell,
        amounts={level: _with_kinds(amount, kind, about) for level, amount in _by_level(damage).items()},
    )
    reach, save = text_at(entry, "attack_type"), text_at(entry, "dc", "dc_type", "index")
    if reach in ("melee", "ranged"):
        return replace(hurting, reach=cast(Reach, reach))
    if save in SCORES.values() and success in ("half", "none"):
        return replace(hurting, save=cast(Any, save), halves=success == "half")
    return hurting if name.lower() in _NEVER_MISSES else spell
