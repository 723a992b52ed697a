"""Characters from a spreadsheet's CSV or TSV, as spreadsheets really save them."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from charset_normalizer import from_bytes
from msgspec import Struct

from rules.dice.notation import read_amount
from rules.language.numbers import Number
from rules.mechanics.scores import RESIST, read_trait
from rules.model import limits, terms
from rules.model.messages import Refusal
from rules.model.state import Character
from rules.model.terms import Term
from rules.model.text import check_name, check_text, fold

_COLUMNS = (
    Term("name", "nombre", "character", "personaje", "character name", "nombre del personaje"),
    Term("hp", "pv", "hit points", "puntos de vida", "pg", "puntos de golpe", "vida", "health"),
    Term("max_hp", "pv_máx", "max hp", "hp max", "pv máx", "pv máximos"),
    Term("armour", "armadura", "armor"),
    Term("player", "jugador", "jugadora", "pc", "pj"),
    Term("hidden", "oculto"),
    Term("notes", "notas", "note", "nota"),
)
_NO = Term("no", "falso", "false", "n", "0", "0.0", "none", "nadie", "ninguno")
_THE_GM = Term(
    "npc", "pnj", "gm", "dm", "dj", "master", "game master", "director", "director de juego", "narrador"
)
_TOTAL = Term("total", "totales", "totals", "sum", "suma", "```")
_BLANKS = ("", "-", "–", "—", "n/a")
_SEPARATORS = ",;\t|"
_TITLE_ROWS = 50
_MOST_COLUMNS = 200
_NUMERIC = re.compile(r"[+-]?[0-9][0-9.,\s]*%?")
_WHOLE = re.compile(r"([0-9]+)(?:[.,](?:0{1,2}|0{4,}))?\s*(%?)")
_THOUSANDS = re.compile(r"[0-9]{1,3}[.,][0-9]{3}")

Row = tuple[int, list[str]]


class Roster(Struct):
    sheets: list[Character]
    traits: list[str]
    ignored: list[str]
    footers: list[int]  # lines left out, such as a total
    has_hp: bool


def read_roster(data: bytes) -> Roster:
    decoded = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if decoded is None:
        raise Refusal("It is not text. Save the sheet as CSV.")
    header, rows = _find_table(str(decoded))
    name_at = list(map(_column, header)).index("name")
    footers = [
        line for line, cells in rows[-1:] if _TOTAL.matches(next(filter(None, cells[name_at:]), "")[:20])
    ]
    rows = rows[: len(rows) - len(footers)]
    known, traits, ignored = _sort_columns(header, rows)
    sheets: dict[str, Character] = {}
    for line, cells in rows:
        try:
            if any(cells[len(header) :]):
                raise Refusal(
                    "It has more cells than the header. Put quotes around text that holds the separator."
                )
            sheet = _sheet(cells + [""] * len(header), header, known, traits)
            if sheets.setdefault(fold(sheet.name), sheet) is not sheet:
                raise Refusal("{name} is given twice. Rename one.", name=sheet.name)
        except Refusal as problem:
            raise Refusal("Line {line}: {problem}", line=line, problem=problem.message) from None
    return Roster(list(sheets.values()), list(traits), ignored, footers, "hp" in known or "max_hp" in known)


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for cells in reader:
            if any(cells := [each.strip() for each in cells]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise Refusal("Line {line} has a stray or unclosed quote, or is not text.", line=line) from None


def _column(heading: str) -> str | None:
    term = (
        terms.match(heading.rstrip(":?").lstrip("¿"), _COLUMNS)
        if len(heading) < limits.NAME_LETTERS
        else None
    )
    return term.en if term else None


def _header_under(text: str, separator: str) -> tuple[int, int]:
    """How many headings the best header has when split this way, and how few rows come before it."""
    best = (0, 0)
    try:
        for index, (_, cells) in enumerate(islice(_rows(text, separator), _TITLE_ROWS)):
            if "name" in map(_column, cells[:_MOST_COLUMNS]):
                best = max(best, (sum(map(bool, cells)), -index))
                if best[0] > 1:
                    break
    except Refusal:
        pass  # the wrong separator makes quotes look stray
    return best


def _find_table(text: str) -> tuple[list[str], list[Row]]:
    headers = {separator: _header_under(text, separator) for separator in _SEPARATORS}
    separator = max(headers, key=headers.__getitem__)
    headings, before = headers[separator]
    if not headings:
        raise Refusal("No row has a `name` or `nombre` heading. Add one above the names.")
    if headings > _MOST_COLUMNS:
        raise Refusal("It has more than {limit} columns, which is the limit.", limit=_MOST_COLUMNS)
    (_, header), *rows = islice(_rows(text, separator), -before, -before + limits.CHARACTERS + 2)
    if len(rows) > limits.CHARACTERS:
        raise Refusal("It has more than {limit} characters, which is the limit.", limit=limits.CHARACTERS)
    return header, [row for row in rows if row[1] != header]


def _sort_columns(header: list[str], rows: list[Row]) -> tuple[dict[str, int], dict[str, int], list[str]]:
    """Known columns, traits and the rest. One that is half numbers is a trait, so slips are caught."""
    known: dict[str, int] = {}
    traits: dict[str, int] = {}
    ignored, seen = [], set()
    for index, heading in enumerate(header):
        cells = [row[index] for _, row in rows if index < len(row) and row[index].lower() not in _BLANKS]
        numbers = sum(bool(_NUMERIC.fullmatch(each)) for each in cells)
        column = _column(heading)
        numeric = numbers and (2 * numbers >= len(cells) or terms.match(heading, terms.TRAITS))
        if not column and not (heading and numeric):
            ignored += [heading or f"#{index + 1}"] if heading or cells else []
            continue
        name = column or terms.canonical(check_name(heading))
        if fold(name) in seen:
            raise Refusal("Two columns mean {name}. Delete or rename one.", name=name)
        seen.add(fold(name))
        (known if column else traits)[name] = index
    return known, traits, ignored


def _number(cell: str) -> str:
    if _THOUSANDS.fullmatch(cell):
        raise Refusal('"{word}" could be thousands or decimals. Write it without the separator.', word=cell)
    whole = _WHOLE.fullmatch(cell)
    return whole[1] + whole[2] if whole else cell.replace(" ", "")


def _sheet(cells: list[str], header: list[str], known: dict[str, int], traits: dict[str, int]) -> Character:
    fields: dict[str, Any] = {
        "name": check_name(cells[known["name"]].replace("\n", " ")),
        "traits": {},
        "resist": {},
    }
    for name, index in (*known.items(), *traits.items()):
        cell = cells[index]
        if name == "name" or cell.lower() in _BLANKS:
            continue
        try:
            prefix, _, kind = name.partition(".")
            if kind.strip() and RESIST.matches(prefix):
                fields["resist"][terms.canonical(kind.strip())] = Number(0, limits.POINTS).parse(
                    _number(cell)
                )
            elif name not in known:
                fields["traits"][name] = read_trait(_number(cell))
            else:
                fields |= _field(name, cell)
        except Refusal as problem:
            raise Refusal(
                "column {column}: {problem}", column=header[index], problem=problem.message
            ) from None
    if "hp_dice" in fields and fields.keys() & {"hp", "max_hp"}:
        raise Refusal("Give hit points as dice or as numbers, not both.")
    if fields.get("hp", 0) > fields.setdefault("max_hp", fields.get("hp", 0)):
        raise Refusal(
            "{hp} hit points is more than the maximum of {most}.", hp=fields["hp"], most=fields["max_hp"]
        )
    if "hp" in fields and not fields["max_hp"]:
        raise Refusal("Give at least 1 hit point.")
    return Character(**{"hp": fields["max_hp"]} | fields)


def _field(name: str, cell: str) -> dict[str, Any]:
    if name == "notes":
        return {name: tuple(check_text(" ".join(line.split())) for line in cell.splitlines() if line.strip())}
    if name in ("player", "hidden"):
        return {
            name: not terms.match(cell, (_NO, _THE_GM))
        }  # the player column often holds the player's own name
    if name != "armour" and "d" in cell.lower():
        return {"hp_dice": str(read_amount(_number(cell)))}
    return {name: Number(0, limits.POINTS).parse(_number(cell))}
