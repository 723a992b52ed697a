"""Reads two chapters of SRD 5.2.1 in Markdown: its spells, and its glossary of rules and conditions."""

import re
from collections.abc import Callable

from msgspec import Struct

from campaigns.importing.fifth_edition.attacks import shortened
from campaigns.importing.fifth_edition.passages import passage_of
from campaigns.importing.markup import plain
from campaigns.importing.source import Faults, ImportSource, check_count
from campaigns.srd_files import OF_2024
from rules.model.messages import Refusal
from rules.model.pack import Timing
from rules.model.state import Spell

_HEADING = re.compile(r"(#{1,6}) (.*)")
_LEVEL = re.compile(r"Level (?P<level>[1-9]) \w+|\w+ Cantrip")
_FIELD = re.compile(r"(?:- )?\*\*(Casting Time|Range|Components?|Duration):\*\*(.*)")
_TIMINGS: dict[str, Timing] = {"Bonus Action": "extra", "Reaction": "reaction"}
_CONDITION_TAG = "Condition"


class _Entry(Struct):
    """A heading and the lines under it."""

    number: int  # of the heading's line
    level: int
    title: str
    lines: list[str] = []


def _entries(text: str) -> list[_Entry]:
    """Return each heading of a text that begins with one."""
    entries: list[_Entry] = []
    for number, line in enumerate(text.split("\n"), 1):
        if heading := _HEADING.match(line):
            entries.append(_Entry(number, len(heading[1]), plain(heading[2])))
        elif entries:
            entries[-1].lines.append(line)
    return entries


def _gathered(entries: list[_Entry], stands_alone: Callable[[_Entry], bool]) -> list[_Entry]:
    """Return the entries that stand alone, each with the text of those that follow it and do not."""
    gathered: list[_Entry] = []
    for entry in entries:
        if stands_alone(entry) or not gathered:
            gathered.append(entry)
        else:
            gathered[-1].lines += ["", f"### {entry.title}", *entry.lines]
    return gathered


def _fields(entry: _Entry) -> dict[str, str]:
    """Return a spell's casting time, range, components and duration, by their labels."""
    return {field[1]: plain(field[2]) for field in map(_FIELD.match, entry.lines) if field}


def _add_spell(source: ImportSource, entry: _Entry) -> None:
    """Add a spell and its whole text. No command is made of it."""
    passage, fields = passage_of(entry.title, entry.lines), _fields(entry)
    level = _LEVEL.match(plain(passage.lines[0]))
    if not (level and fields.keys() >= {"Casting Time", "Range", "Duration"}):
        raise Refusal("A spell needs its level, casting time, range and duration.")
    about = plain(" ".join(line for line in passage.lines[1:] if not _FIELD.match(line)))
    spell = Spell(
        passage.name,
        passage.name,
        level=int(level["level"] or 0),
        concentration=fields["Duration"].startswith("Concentration"),
        timing=_TIMINGS.get(fields["Casting Time"].partition(",")[0]),
        text=shortened(f"{fields['Range']}; {fields['Duration']}. {about}"),
    )
    source.spells.append(spell)
    source.spell_texts.append(passage)


def _add_rule(source: ImportSource, entry: _Entry) -> None:
    """Add a rule or a condition. A tag in its title, as in `Dash [Action]`, becomes its first line."""
    name, _, tag = entry.title.removesuffix("]").partition(" [")
    if tag == _CONDITION_TAG:
        source.conditions.append(passage_of(name, entry.lines))
    else:
        source.rules.append(passage_of(name, [f"_{tag}_" if tag else "", "", *entry.lines]))


class _Chapter(Struct, frozen=True):
    """How one chapter is known and read."""

    list_title: str  # of the heading under which its entries stand
    stands_alone: Callable[[_Entry], bool]
    add: Callable[[ImportSource, _Entry], None]


# A heading with no spell's fields under it, such as a summoned creature's, is part of the spell before it.
_CHAPTERS = {
    "# Spells": _Chapter("Spell Descriptions", lambda entry: bool(_fields(entry)), _add_spell),
    "# Rules Glossary": _Chapter("Rules Definitions", lambda entry: True, _add_rule),
}


def read_chapter(label: str, text: str) -> ImportSource | None:
    """Return the spells, conditions and rules of a text, or None if it is neither of the two chapters.

    What stands above a chapter's list is kept as rules.
    """
    chapter = _CHAPTERS.get(text.lstrip("\ufeff \n").partition("\n")[0].rstrip())
    if not chapter:
        return None
    entries = _entries(text.lstrip("\ufeff"))
    titles = [entry.title for entry in entries]
    if chapter.list_title not in titles[:-1]:
        return None
    start = titles.index(chapter.list_title)
    listed = _gathered(entries[start + 1 :], chapter.stands_alone)
    check_count(max(start, len(listed)))
    source, faults = ImportSource(label, edition=OF_2024), Faults()
    for entry in _gathered(entries[: start + 1], lambda entry: entry.level <= 2):
        if any(map(str.strip, entry.lines)):
            with faults.on_line(entry.number):
                _add_rule(source, entry)
    for entry in listed:
        with faults.on_line(entry.number):
            chapter.add(source, entry)
    source.remarks += faults.leave(if_any_of=[*source.spells, *source.conditions, *source.rules])
    return source
