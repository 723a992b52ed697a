"""Tells what a text is, from a file or pasted: an export, an SRD chapter, a table, commands or notes."""

import re
from pathlib import Path

from msgspec import Struct

from campaigns import disk
from campaigns.importing.fifth_edition.chapters import read_chapter
from campaigns.importing.fifth_edition.exports.reader import read_export
from campaigns.importing.notes.items import Notes
from campaigns.importing.notes.party_sheets import party_sheets, without_sheets
from campaigns.importing.notes.sections import blocks_in, read_notes, split_lines
from campaigns.importing.source import ImportRequest, ImportSource
from campaigns.importing.spreadsheets import headings
from campaigns.importing.spreadsheets.delimited import has_a_column_of_names, has_columns, read_delimited
from rules.model import limits
from rules.model.messages import Refusal
from rules.model.text import fold
from rules.views.commands import EVERY_VERB

_TABLES, _MARKDOWN = (".csv", ".tsv"), (".md", ".markdown")
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
_LINE_END = re.compile(r"\r\n?")
_MARKED_UP = re.compile(r"^ {0,3}(#{2,6} |```|~~~|> |\{\{descriptive|\|? ?:?-+:? ?\| ?:?-)", re.MULTILINE)
_VERBS = frozenset(fold(word) for verb in EVERY_VERB for word in verb.term.spellings)
_LINES_TO_JUDGE_BY = 200


class Commands(Struct):
    """The lines of a text that is a script, each with its number. The `label` names the file."""

    label: str
    lines: list[tuple[int, str]]


class LabelledNotes(Struct):
    """Notes or stat blocks, with the name of the file that they came from."""

    label: str
    notes: Notes


Reading = ImportSource | Commands | LabelledNotes


def _as_commands(label: str, raw: list[str]) -> Commands | None:
    """Return the lines as a script if at least half of them begin with a verb, or else None."""
    numbered = enumerate(map(str.strip, raw), 1)
    lines = [(number, line) for number, line in numbered if line and not line.startswith("#")]
    judged = [fold(line[:40].split()[0]) in _VERBS for _, line in lines[:_LINES_TO_JUDGE_BY]]
    if 2 * sum(judged) < len(judged) or not judged:
        return None
    if len(lines) > limits.NOTES_COMMANDS:
        raise Refusal("It has more than {limit} commands, which is the limit.", limit=limits.NOTES_COMMANDS)
    return Commands(label, lines)


def _with_plain_line_ends(text: str) -> str:
    """Return a text with LF ending each line. tmux pastes each LF as CR, and so each CRLF as two."""
    if "\n" not in text and "\r" not in text.replace("\r\r", ""):
        text = text.replace("\r\r", "\r")
    return _LINE_END.sub("\n", text)


def read_text(label: str, text: str, path: Path | None, request: ImportRequest) -> Reading:
    """Tell what kind of text this is, and return what that kind's reader makes of it.

    `path` is the file that it came from, or None for a paste.
    """
    suffix = path.suffix.lower() if path else ""
    text = _with_plain_line_ends(text)
    if suffix == ".json" or (suffix not in _TABLES and _JSON.match(text)):
        return read_export(label, text, request)
    if chapter := read_chapter(label, text):
        return chapter
    is_marked_up = suffix in _MARKDOWN or bool(_MARKED_UP.search(text))
    if suffix in _TABLES or request.name_column or (not is_marked_up and has_a_column_of_names(text)):
        return read_delimited(label, text, request)
    raw = split_lines(text)
    members = party_sheets(raw, request.pack.party_words)
    found = blocks_in(without_sheets(raw, members))
    if not (found or members or "```" in text or suffix in _MARKDOWN) and (
        commands := _as_commands(label, raw)
    ):
        return commands
    if request.templates and not found and has_a_column_of_names(text):
        return read_delimited(label, text, request)
    title = disk.shown(path.stem)[: limits.NAME_LETTERS] if path else ""
    notes = read_notes(raw, found, members, request, title)
    if found or is_marked_up or notes.scenes or any(item.kind == "cast" for item in notes.own):
        return LabelledNotes(label, notes)
    if has_columns(text) or headings.name_columns(raw[:1], ""):
        return read_delimited(label, text, request)
    if suffix == ".txt":
        return LabelledNotes(label, notes)
    raise Refusal(
        "It is text with no stat block, scene, table of names or command in it. "
        "Paste a stat block's whole text, from its name down, or begin each scene with `## `."
    )
