"""Tells what a text is, from a file or pasted: an export, a table, commands, or notes and stat blocks."""

import re

from msgspec import Struct

from campaigns.importing import headings
from campaigns.importing.delimited import has_a_column_of_names, has_columns, read_delimited
from campaigns.importing.exports import read_export
from campaigns.importing.notes.reading import Notes, blocks_in, read_notes, split_lines
from campaigns.importing.source import Request, Source
from rules.model import limits
from rules.model.messages import Refusal
from rules.model.text import fold
from rules.views.commands import EVERY_VERB

_TABLES, _MARKDOWN = (".csv", ".tsv"), (".md", ".markdown")
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
_MARKED_UP = re.compile(r"^ {0,3}(## |```|~~~|> )", re.MULTILINE)
_VERBS = frozenset(fold(word) for verb in EVERY_VERB for word in verb.term.spellings)
_LINES_TO_JUDGE_BY = 200


class Commands(Struct):
    label: str
    lines: list[tuple[int, str]]


class LabelledNotes(Struct):
    label: str
    notes: Notes


Reading = Source | Commands | LabelledNotes


def _as_commands(label: str, raw: list[str]) -> Commands | None:
    """If most of its lines begin with a verb."""
    lines = [(n, line) for n, line in enumerate(map(str.strip, raw), 1) if line and not line.startswith("#")]
    judged = [fold(line[:40].split()[0]) in _VERBS for _, line in lines[:_LINES_TO_JUDGE_BY]]
    if 2 * sum(judged) < len(judged) or not judged:
        return None
    if len(lines) > limits.NOTES_COMMANDS:
        raise Refusal("It has more than {limit} commands, which is the limit.", limit=limits.NOTES_COMMANDS)
    return Commands(label, lines)


def _is_only_a_table(notes: Notes, raw: list[str]) -> bool:
    """Under a title at most. Such a file has always been a roster."""
    lines = [each.strip() for each in raw if each.strip()]
    around = [each for each in lines if "|" not in each]
    is_titled = len(around) <= 2 and not any(each.startswith("##") for each in around)
    items = [*notes.own, *(each for scene in notes.scenes for each in scene.items)]
    is_plain = all(each.kind in ("table", "note") and not each.is_of_the_party for each in items)
    return len(lines) > len(around) and is_titled and is_plain


def read_text(label: str, text: str, suffix: str, request: Request) -> Reading:
    if suffix == ".json" or (suffix not in _TABLES and _JSON.match(text)):
        return read_export(label, text, request)
    is_marked_up = suffix in _MARKDOWN or bool(_MARKED_UP.search(text))
    if suffix in _TABLES or request.name_column or (not is_marked_up and has_a_column_of_names(text)):
        return read_delimited(label, text, request)
    raw = split_lines(text)
    found = blocks_in(raw)
    if not (found or "```" in text or suffix in _MARKDOWN) and (commands := _as_commands(label, raw)):
        return commands
    notes = read_notes(raw, found, request)
    if not found and _is_only_a_table(notes, raw):
        return read_delimited(label, text, request)
    if found or is_marked_up or notes.scenes or any(each.kind == "cast" for each in notes.own):
        return LabelledNotes(label, notes)
    if has_columns(text) or headings.name_columns(raw[:1], ""):
        return read_delimited(label, text, request)
    raise Refusal(
        "It is text with no stat block, scene, table of names or command in it. "
        "Paste a stat block's whole text, from its name down, or begin each scene with `## `."
    )
