"""Reads the SRD's spells, in the JSON of the 5e-bits database."""

import re
from typing import Any

from campaigns.importing.fifth_edition.attacks import shortened
from campaigns.importing.fifth_edition.exports.open_data import entries_in
from campaigns.importing.fifth_edition.passages import parted, passage_of
from campaigns.importing.loose_json import dig, list_at, text_at, texts_at
from campaigns.importing.markup import plain
from campaigns.library_files import Passage
from rules.model.pack import Timing
from rules.model.state import Spell
from rules.model.text import check_name

_TIMINGS: dict[str, Timing] = {"1 bonus action": "extra", "1 reaction": "reaction"}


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


def spell_of(entry: Any) -> Spell:
    """Return the spell of one entry: its level, timing and short text. No command is made of it."""
    name, about = check_name(text_at(entry, "name")), plain(" ".join(texts_at(entry, "desc")))
    level = text_at(entry, "level")
    return Spell(
        name,
        name,
        level=int(level) if re.fullmatch("[0-9]", level) else 0,
        concentration=dig(entry, "concentration") is True,
        timing=_TIMINGS.get(text_at(entry, "casting_time")),
        text=shortened(plain(f"{text_at(entry, 'range')}; {text_at(entry, 'duration')}. {about}")),
    )
