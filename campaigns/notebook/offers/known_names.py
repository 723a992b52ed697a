"""The names that can stand for a monster: those of the library, the templates and the sheets in the notes."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import overload

from msgspec import Struct

from campaigns import bestiary, library_files
from campaigns.importing.hit_points import ABBREVIATIONS, PHRASES
from campaigns.markdown_links import without_links
from campaigns.notebook.offers.portraits import person_of
from campaigns.notebook.offers.written_sheets import WrittenSheet, sheets_at
from campaigns.notebook.text import Section
from rules.language.plurals import singular
from rules.model.state import Campaign, Character
from rules.model.text import fold

NameKey = tuple[str, ...]  # the stem of each word
WORD = re.compile(r"[^\W\d_]+")

_HIT_POINT_WORDS = [word.encode() for word in (*ABBREVIATIONS, *PHRASES)]
_LEAD = re.compile(r"[ \t>#]*(?:[-*+•] +(?:\[[ xX]\] +)?|[0-9]+[.)] +)?")
_MARKS = (("*", ""), ("_", ""), ("`", ""), ("\r", ""), ("\t", " "), ("\u00a0", " "))
_VARIANT = re.compile(r", | \(")  # as in `Werewolf, Hybrid Form`
_MOST_IN_A_SECTION = 500


class SheetInNotes(Struct, frozen=True):
    """Someone's numbers, the section that holds them, and that section's place among all of them."""

    written: WrittenSheet
    section: Section
    place: int | None  # unless it is only a scene's copy
    line: int


@lru_cache(maxsize=32768)
def stem(word: str) -> str:
    """Return the form in which a word of a name is compared, which its plural shares."""
    return fold(singular(word.lower()) if word[-1] in "sSnNeEiI" else word)


def key_of(name: str) -> NameKey:
    """Return the form in which a name is looked up."""
    return tuple(map(stem, WORD.findall(name)))


class _PlainLines(Sequence[str]):
    """The lines of a section, each roughly stripped of its markup only when it is asked for."""

    def __init__(self, source: str) -> None:
        self._written = source.split("\n")
        self._plain: dict[int, str] = {}

    def __len__(self) -> int:
        return len(self._written)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[str]: ...
    def __getitem__(self, index: int | slice) -> str | Sequence[str]:
        if isinstance(index, slice):
            return [self[place] for place in range(len(self))[index]]
        if index not in self._plain:
            self._plain[index] = _roughly_plain(self._written[index])
        return self._plain[index]


def _roughly_plain(written: str) -> str:
    """Return a line without most markup, and with tabs between any cells."""
    if not written or written.startswith("```"):
        return ""
    lead = _LEAD.match(written)
    line = without_links(written[lead.end() if lead else 0 :])
    for mark, instead in _MARKS:
        line = line.replace(mark, instead)
    line = line.strip()
    return "\t".join(cell.strip() for cell in line.strip("|").split("|")) if line.startswith("|") else line


def _lines_with_hit_points(source: str) -> list[int]:
    """Return the index of each line that holds the letters of a word for hit points."""
    text = source.encode(errors="replace").lower()
    starts: list[int] = []
    for word in _HIT_POINT_WORDS:
        start = text.find(word)
        while start >= 0 and len(starts) < _MOST_IN_A_SECTION:
            starts.append(start)
            start = text.find(word, start + 1)
    indexes, line, counted = [], 0, 0
    for start in sorted(starts):
        line, counted = line + text.count(b"\n", counted, start), start
        indexes.append(line)
    return list(dict.fromkeys(indexes))


def _sheets_of(section: Section) -> list[tuple[NameKey, WrittenSheet, int]]:
    """Return the sheets in a section's text, each with its name's key and the index of its line."""
    if not (indexes := _lines_with_hit_points(section.source)):
        return []
    lines, wanted, person = _PlainLines(section.source), set(indexes), person_of(section)
    for index in indexes:
        row = index + 1
        is_a_header = "\t" in lines[index] and row < len(lines) and lines[row].startswith(("-", ":"))
        while is_a_header and row < len(lines) and "\t" in lines[row] and len(wanted) < _MOST_IN_A_SECTION:
            wanted.add(row)
            row += 1
    return [
        (key_of(sheet.name), sheet, index)
        for index in sorted(wanted)
        for sheet in sheets_at(lines, index, person)
    ]


class _Remembered:
    """What has been worked out of the notes and of the library, which outlasts a step of the campaign."""

    def __init__(self) -> None:
        self._sections: Sequence[Section] = ()
        self._by_source: dict[tuple[str, str], list[tuple[NameKey, WrittenSheet, int]]] = {}
        self._in_notes: dict[NameKey, list[SheetInNotes]] = {}
        self._library: library_files.Bestiary | None = None
        self._in_library: dict[NameKey, tuple[str, Character]] = {}

    def in_notes(self, sections: Sequence[Section]) -> dict[NameKey, list[SheetInNotes]]:
        """Return the sheets in some notes by name. Only sections that have changed are read again."""
        if sections != self._sections:
            earlier, self._by_source, self._in_notes = self._by_source, {}, {}
            for place, section in enumerate(sections):
                source = section.file, section.source  # the name of its file may say whom it is about
                found = self._by_source[source] = (
                    earlier[source] if source in earlier else _sheets_of(section)
                )
                for key, sheet, index in found:
                    entry = SheetInNotes(sheet, section, place, section.line + index)
                    self._in_notes.setdefault(key, []).append(entry)
            self._sections = sections[:]
        return self._in_notes

    def in_library(self, campaign: Campaign) -> dict[NameKey, tuple[str, Character]]:
        """Return the library's monsters by name, each with the name that it goes by."""
        library = bestiary.for_campaign(campaign)
        if library is not self._library:
            self._library, self._in_library = library, _by_name(list(library.templates.values()))
        return self._in_library


def _short_names(sheet: Character) -> Iterator[str]:
    """Yield what a sheet is called in prose, if its name also tells a variant or gives two names."""
    short = _VARIANT.split(sheet.name)[0]
    if short != sheet.name or "/" in short:
        yield from short.split("/")


def _by_name(sheets: list[Character]) -> dict[NameKey, tuple[str, Character]]:
    """Return sheets by their names' keys. A shapechanger's plain name stands for the form that fights."""
    hybrids_last = sorted(sheets, key=lambda sheet: "hybrid" in sheet.name.lower())
    by_short_name = {key_of(short): (short, sheet) for sheet in hybrids_last for short in _short_names(sheet)}
    return by_short_name | {key_of(sheet.name): (sheet.name, sheet) for sheet in sheets}


_REMEMBERED = _Remembered()


class KnownNames:
    """Every name that may be a monster's in a campaign and its notes."""

    def __init__(self, campaign: Campaign, sections: Sequence[Section]) -> None:
        self.templates = _by_name(list(campaign.templates.values()))
        self.library = _REMEMBERED.in_library(campaign) if bestiary.suits(campaign, None) else {}
        self.in_notes = _REMEMBERED.in_notes(sections)

    def __contains__(self, key: NameKey) -> bool:
        return key in self.templates or key in self.library or key in self.in_notes

    @cached_property
    def longest(self) -> dict[str, int]:
        """For each stem that starts a name, how many words the longest such name has."""
        keys = sorted(filter(None, (*self.templates, *self.library, *self.in_notes)), key=len)
        return {key[0]: len(key) for key in keys}
