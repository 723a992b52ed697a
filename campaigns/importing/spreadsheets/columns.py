"""Decides what each column of a table is for, and how its cells are read."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Struct

from campaigns.importing import cells
from campaigns.importing.hidden_words import says_hidden
from campaigns.importing.source import ImportRequest
from campaigns.importing.spreadsheets import headings
from campaigns.importing.spreadsheets.table import Table
from rules.mechanics.core.cast.fields.features import FEATURES
from rules.mechanics.core.cast.fields.spells import SPELLS
from rules.mechanics.core.cast.fields.traits import SAVES, SLOTS, trait_called
from rules.mechanics.core.cast.fields.weapon_names import describes_a_weapon, is_a_weapon
from rules.mechanics.core.cast.scores import RESIST, VULNERABLE
from rules.model import limits, terms
from rules.model.messages import Refusal
from rules.model.terms import Term
from rules.model.text import check_name, check_text, fold
from rules.packs.sheet import is_score

_NO = Term("no", "falso", "false", "n", "0", "0.0", "none", "nadie", "ninguno", "❌", "✗", "✘")
_THE_GM = Term(
    "npc", "pnj", "gm", "dm", "dj", "master", "game master", "director", "director de juego", "narrador"
)
_LISTS = {"spells": SPELLS, "features": FEATURES, "saves": SAVES}  # the label of each, by its meaning
_SMALL = re.compile(r"\D[0-9]+|[0-5]")  # signed, or too low to be a usual score


class Column(Struct, frozen=True):
    """How one column is read. It fills a `field` of the sheet, or one `key` of a field such as the traits."""

    index: int
    field: str
    read: Callable[[str], Any]
    key: str = ""
    may_be_modifiers: bool = False  # though it is read as scores


class Columns(Struct):
    """What each column of a table is for, by its index, and the headings of those that are left out."""

    now: int | None  # hit points
    most: int | None
    others: list[Column] = []
    weapon: dict[str, int] = {}  # the columns that describe one, by meaning
    defences: list[tuple[str, int]] = []  # likewise, those that list kinds of damage
    written: list[tuple[int, str]] = []  # those whose cells are fields, each with the words to put first
    ignored: list[str] = []
    repeated: list[str] = []
    doubtful: list[str] = []  # they seem to be about hit points, and are not read as such


def sort_columns(table: Table, request: ImportRequest) -> Columns:
    """Return what each column of a table is for, judged by its heading and its cells."""
    columns = Columns(*_hit_point_columns(table))
    _find_weapon_and_defences(table, request, columns)
    seen, taken = set(), (*columns.weapon.values(), *(index for _, index in columns.defences))
    for index, heading in enumerate(table.header):
        if index in (table.name_index, columns.now, columns.most, *taken):
            continue
        filled = [row.cells[index] for row in table.rows if not cells.is_blank(row.cells[index])]
        if (lead := _lead_of_fields(heading, filled, request)) is not None:
            columns.written.append((index, lead))
            continue
        column = _column(index, table, filled, request)
        if filled and not headings.meaning_of(heading) and headings.is_about_health(heading):
            columns.doubtful.append(heading)
        if not column:
            if heading or filled:
                columns.ignored.append(heading or f"#{index + 1}")
        elif (use := (column.field, fold(column.key))) in seen and column.field != "notes":
            columns.repeated.append(heading)
        else:
            seen.add(use)
            columns.others.append(column)
    return columns


def _find_weapon_and_defences(table: Table, request: ImportRequest, columns: Columns) -> None:
    """Record in `columns` which of them describe a weapon, and which list defences.

    Damage with no column for its weapon's name is a weapon's only if it is dice.
    """
    meanings = [headings.meaning_of(heading) if request.pack.health else "" for heading in table.header]
    weapon: dict[str, int] = {
        meaning: meanings.index(meaning)
        for meaning in ("weapon", "damage", "to_hit", "damage_kind")
        if meaning in meanings
    }
    has_dice = "damage" in weapon and any(
        re.search(r"\dd\d", row.cells[weapon["damage"]]) for row in table.rows
    )
    columns.weapon = weapon if has_dice or weapon.keys() >= {"weapon", "damage"} else {}
    columns.defences = [
        (meaning, index)
        for index, meaning in enumerate(meanings)
        if meaning in ("resists", "immune", "vulnerable")
        and not any(cells.is_numeric(row.cells[index]) for row in table.rows)
    ]


def _lead_of_fields(heading: str, filled: list[str], request: ImportRequest) -> str | None:
    """Return the words that make a field of each cell of a column, or None if it is no such column.

    Under `Weapons` the cells are whole fields. Under `Sword` or `Hit dice`, they follow the heading.
    """
    meaning, pack = headings.meaning_of(heading), request.pack
    if meaning in ("weapon", "fields"):
        return "" if any(re.match(r"[^\W\d_]{2}.*[0-9]", cell) for cell in filled) else None
    if meaning in _LISTS and pack.has("spells"):
        return _LISTS[meaning].en if not all(map(cells.is_numeric, filled)) else None
    if meaning or not filled or not heading.replace(" ", "").isalpha():
        return None
    *before, last = heading.split()
    if pack.health and is_a_weapon(last) and all(map(describes_a_weapon, before)):
        return heading if any(re.match(r"[+0-9][^%]*$", cell) for cell in filled) else None
    is_a_track = pack.find(trait_called(heading, pack), pack.tracks) or SLOTS.matches(heading)
    return heading if is_a_track and not all(map(cells.is_numeric, filled)) else None


def _hit_point_columns(table: Table) -> tuple[int | None, int | None]:
    """Return the indexes of the columns for current and for maximum hit points.

    A bare `HP` is the maximum beside a `Current HP`, and what is left beside a `Max HP`.
    """
    found: dict[str, int] = {}
    for index, meaning in enumerate(map(headings.meaning_of, table.header)):
        if (
            meaning in headings.HIT_POINT_MEANINGS
            and index != table.name_index
            and found.setdefault(meaning, index) != index
        ):
            raise Refusal("Two columns mean {name}. Delete or rename one.", name=meaning)
    if found.keys() >= {"hp", "current_hp", "max_hp"}:
        raise Refusal("Two columns mean {name}. Delete or rename one.", name="hp")
    if "current_hp" in found:
        return found["current_hp"], found.get("max_hp", found.get("hp", found.get("average_hp")))
    if "hp" in found and "max_hp" in found:
        return found["hp"], found["max_hp"]
    return None, found.get("hp", found.get("max_hp", found.get("average_hp")))


def _column(index: int, table: Table, filled: list[str], request: ImportRequest) -> Column | None:
    """Return how to read the column at an index, whose cells are `filled`, or None if it is of no use."""
    heading, health = table.header[index], request.pack.health
    match meaning := headings.meaning_of(heading):
        case "player" | "hidden":
            return Column(index, meaning, _is_yes)
        case "visible":
            return Column(index, "hidden", lambda cell: not _is_yes(cell) or says_hidden(cell))
        case "notes":
            return Column(index, meaning, _notes)
        case "armour" if (
            health and health.armour_trait and "ac" not in map(headings.meaning_of, table.header)
        ):
            return Column(index, "traits", partial(cells.trait, signed=False), health.armour_trait)
        case "armour" | "temp_hp":
            return Column(index, meaning, cells.whole_number)
        case "ac":
            key = heading.lower() if terms.is_usual_trait(heading) else "ac"
            return Column(index, "traits", partial(cells.trait, signed=False), key)
        case "initiative" if not (request.templates or any(cell.startswith("+") for cell in filled)):
            return Column(index, meaning, partial(cells.whole_number, low=-limits.POINTS))
        case "initiative" | "initiative_bonus":
            return Column(index, "traits", cells.modifier, "initiative")
    return _column_of_numbers(index, headings.without_score(heading), filled, request)


def _column_of_numbers(index: int, heading: str, filled: list[str], request: ImportRequest) -> Column | None:
    """Return how to read a column as a trait or a resistance, or None if it is mostly not numbers."""
    is_usual = terms.is_usual_trait(heading)
    filled = list(map(cells.without_aside, filled)) if is_usual else filled
    numbers = list(filter(cells.is_numeric, filled))
    if not (numbers and (is_usual or 2 * len(numbers) >= len(filled))):
        return None
    try:
        name = trait_called(check_name(heading), request.pack) or terms.canonical(check_name(heading))
    except Refusal:
        return None
    prefix, _, kind = name.partition(".")
    if kind.strip() and (against := terms.match(prefix, (RESIST, VULNERABLE))):
        read = partial(cells.points_or_percentage, most=100 if against is RESIST else limits.COUNT)
        return Column(index, against.en, read, terms.canonical(kind.strip()))
    # Spreadsheets drop a plus sign, and a modifier of 2 must not become a score of 2.
    has_sign = not all(number[0].isdigit() for number in numbers)
    is_scored, is_small = is_score(request.pack, name, 0), all(map(_SMALL.fullmatch, numbers))
    if is_scored and has_sign and is_small:
        return Column(index, "traits", cells.modifier, name)
    read = partial(cells.trait, signed=request.pack.traits.signed)
    return Column(index, "traits", read, name, may_be_modifiers=is_scored and (has_sign or is_small))


def _is_yes(cell: str) -> bool:
    """Return whether a filled cell means yes. Any name does, as the player column often holds one."""
    return not terms.match(cell, (_NO, _THE_GM))


def _notes(cell: str) -> tuple[str, ...]:
    """Return each line of a cell as a note."""
    return tuple(check_text(" ".join(line.split())) for line in cell.splitlines() if line.strip())
