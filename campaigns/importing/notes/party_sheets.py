"""Finds the players' sheets that run over several lines, each under its name below the party's heading."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from msgspec import Struct

from campaigns.fifth_edition_text import WHOLE_ATTACK_LABEL
from campaigns.importing.markup import Line, plain, read_line
from campaigns.importing.notes import headings
from campaigns.importing.notes.cast_lines import (
    cast_text,
    fields_in_any_game,
    gives_hit_points,
    is_a_cast_line,
    name_and_rest,
)
from campaigns.importing.notes.comments import without_comments
from campaigns.importing.notes.items import Item
from campaigns.importing.notes.unplayed_lines import FENCE
from rules.model.terms import Term

# These only group a sheet's lines, and say nothing of what is in them.
_GROUPS = Term(
    *("stats", "estadísticas", "combat", "combate", "ability scores", "scores", "características"),
    *("attributes", "atributos", "defenses", "defences", "defensas", "spellcasting", "magic", "magia"),
)
_OF_A_MONSTER = re.compile(f"{WHOLE_ATTACK_LABEL}|^(?:challenge|cr|desafío|vd):? [0-9]", re.IGNORECASE)
_LABEL = re.compile(r"(?P<label>[^\W\d_][^\d:,()]{0,40}):(?: |$)")
_ALL_BOLD = re.compile(r"(?:[-*+] )?(?:\*\*[^*]+\*\*|__[^_]+__):?")
_A_FIGURE = re.compile(r"[-+\u2212]?[0-9]")
_ITEM = re.compile(r"(?:[-*+•]|[0-9]+[.)]) ")
_MOST_NAME_WORDS, _MOST_LINES, _LONGEST = 5, 200, 600


class PartySheet(Struct):
    """A sheet as one item, and the indexes of the lines that it is made of."""

    item: Item
    taken: list[int]


def _is_the_partys(title: str, party_words: Sequence[str]) -> bool:
    """Return whether a heading is, or may be, that of the players."""
    tests = (headings.is_only_the_party, headings.is_the_party_in_detail, headings.is_of_characters)
    return any(test(title) for test in tests) or headings.is_one_of(title, party_words)


def _runs_under_the_party(raw: list[str], party_words: Sequence[str]) -> Iterator[list[Line]]:
    """Yield the lines below each of the party's headings, less quotations, fences and blank lines."""
    run: list[Line] = []
    level, is_fenced = 0, False
    for number, written in enumerate(raw, 1):
        is_a_fence = bool(FENCE.match(written))
        is_fenced ^= is_a_fence
        if is_a_fence or is_fenced or not (level or written.startswith("#")):
            continue
        line = read_line(number, written)
        is_a_scene = line.level == 2 and headings.is_numbered(line.text)
        if line.level and (not level or line.level <= level or is_a_scene):
            yield run
            run, level = [], line.level if _is_the_partys(line.text, party_words) else 0
        elif level and line.text and not line.is_quoted:
            run.append(line)
    yield run


def _indent(line: Line, raw: list[str]) -> int:
    """Return how far a line is indented."""
    written = raw[line.number - 1]
    return len(written) - len(written.lstrip())


def _starts_of_members(run: list[Line], raw: list[str]) -> list[int]:
    """Return the places of the lines that may name a member: the highest headings, or else bold names.

    Failing those, they are the items that have others nested under them.
    """
    if levels := [line.level for line in run if line.level]:
        highest = min(levels)
        return [place for place, line in enumerate(run) if line.level == highest]
    nests = any(line.is_listed and _indent(line, raw) for line in run)
    if nests and run[0].is_listed:
        return [place for place, line in enumerate(run) if line.is_listed and not _indent(line, raw)]
    return [
        place
        for place, line in enumerate(run)
        if line.starts_bold
        and not (line.is_listed or _LABEL.match(line.text))
        and not (place and raw[line.number - 2].strip(" -"))
        and is_a_name(name_and_rest(line.text)[0])
    ]


def is_a_name(words: str) -> bool:
    """Return whether some words can be someone's name, and are no label of a sheet."""
    if re.search("[0-9]", words) or not 0 < len(words.split()) <= _MOST_NAME_WORDS or _GROUPS.matches(words):
        return False
    is_a_label = any(fields_in_any_game(f"{words}: {item}").args for item in ("light", "axe +1 1d6"))
    return not is_a_label and not headings.names_others_than_players(words)


def _tables(rows: Iterable[Line], raw: list[str]) -> list[list[list[str]]]:
    """Return the cells of some rows, as one table for each run that no blank line breaks."""
    tables: list[list[list[str]]] = []
    last = 0
    for row in rows:
        if not tables or not all(map(str.strip, raw[last : row.number])):
            tables.append([])
        tables[-1].append(list(filter(None, map(plain, raw[row.number - 1].split("|")))) or [row.text])
        last = row.number
    return tables


def _table_as_lines(rows: list[list[str]]) -> list[str]:
    """Return a table's fields. Figures under their names make one line, and otherwise each row makes one."""
    header, *body = rows
    if len(body) == 1 and len(body[0]) == len(header) and all(map(_A_FIGURE.match, body[0])):
        return [", ".join(f"{name} {figure}" for name, figure in zip(header, body[0], strict=True))]
    has_a_header = not any(map(_A_FIGURE.match, header))
    return [
        f"{row[0].rstrip(':')}: {row[1]}" if len(row) == 2 else " ".join(row)
        for row in (body if has_a_header else rows)
    ]


def _texts(body: list[Line], raw: list[str]) -> Iterator[str]:
    """Yield a sheet's lines as plain fields. Those listed under a label are each given that label."""
    label, label_indent, is_a_heading = "", 0, False
    for is_a_table, group in groupby(body, lambda line: line.is_in_a_table):
        if is_a_table:
            for table in _tables(group, raw):
                yield from _table_as_lines(table)
            continue
        for line in group:
            text, written = cast_text(line), raw[line.number - 1].strip()
            own = _LABEL.match(text)
            is_a_title = bool(_ALL_BOLD.fullmatch(written)) and not re.search("[0-9:,]", text.rstrip(":"))
            if line.level or is_a_title or (own and own.end() == len(text)):
                label, is_a_heading = text.rstrip(":"), bool(line.level)
                label_indent = _indent(line, raw) if line.is_listed else -1
                continue
            if not (is_a_heading or (_ITEM.match(written) and _indent(line, raw) > label_indent)):
                label = ""
            if own and _GROUPS.matches(own["label"]):
                yield text[own.end() :]
            else:
                yield f"{label}: {text}" if label and not (own or _GROUPS.matches(label)) else text


def is_of_someone_else(line: Line) -> bool:
    """Return whether a line gives a character by a name of its own, as `Familiar: hp 1` does."""
    if not (gives_hit_points(line.text) and is_a_cast_line(line)):
        return False
    text = cast_text(line)
    name, rest = name_and_rest(text)
    if text.startswith(f"{name}: ") and not _A_FIGURE.match(rest):
        return not _GROUPS.matches(name)
    return not fields_in_any_game(f"{name} {rest.split()[0]}" if f"{name}:" in text else name).args


def _sheet(title: Line, below: list[Line], raw: list[str], *, follows_others: bool) -> PartySheet | None:
    """Return the sheet under a name, or None if it gives no hit points or is a monster's stat block."""
    name, beside = name_and_rest(cast_text(title))
    end = next((place for place, line in enumerate(below) if is_of_someone_else(line)), len(below))
    body = [line for line in below[: min(end, _MOST_LINES)] if len(line.text) <= _LONGEST]
    if not (body and is_a_name(name)) or any(_OF_A_MONSTER.search(line.text) for line in body):
        return None
    lines = list(filter(None, (beside, *_texts(body, raw))))
    if not any(gives_hit_points(text) and fields_in_any_game(text).has_plain_hp for text in lines):
        return None
    # The heading might start a scene, so it stays only where it must end one such as `Allies`.
    first = body[0] if title.level and follows_others else title
    item = Item(first.number, "cast", f"{name}: {'. '.join(lines)}", lines=tuple(lines))
    taken = {line.number - 1 for line in (first, *body)}
    rules = {index for index in range(first.number, body[-1].number) if _is_a_rule(raw[index])}
    return PartySheet(item, sorted(taken | rules))


def _is_a_rule(written: str) -> bool:
    """Return whether a line is the one of dashes under a table's header."""
    return "-" in written and not written.strip("|-: ")


def party_sheets(raw: list[str], party_words: Sequence[str]) -> list[PartySheet]:
    """Return the sheets of several lines that stand under the party's heading."""
    raw, sheets = without_comments(raw)[0], []
    for run in filter(None, _runs_under_the_party(raw, party_words)):
        follows_others = False
        for start, end in pairwise([*_starts_of_members(run, raw), len(run)]):
            if sheet := _sheet(run[start], run[start + 1 : end], raw, follows_others=follows_others):
                sheets.append(sheet)
            follows_others = not sheet
    return sheets


def without_sheets(raw: list[str], sheets: list[PartySheet]) -> list[str]:
    """Return the lines of a text, with blank ones in place of these sheets'."""
    taken = {index for sheet in sheets for index in sheet.taken}
    return ["" if index in taken else written for index, written in enumerate(raw)]
