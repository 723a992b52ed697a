"""The shelf: all the notes that a campaign remembers, read from their files and kept up to date."""

import os
from collections.abc import Sequence
from pathlib import Path
from time import monotonic
from weakref import WeakKeyDictionary

from msgspec import Struct

from campaigns.game import Game
from campaigns.notebook.links import follow
from campaigns.notebook.search import Search
from campaigns.notebook.sections import sections_in
from campaigns.notebook.text import Section
from campaigns.notes_files import Listing, NotesOnDisk, natural_order, unreadable
from rules.model import limits
from rules.model.messages import Message, Refusal
from rules.model.work import Work, finish

_TO_READ = os.O_RDONLY | getattr(os, "O_BINARY", 0)
_FEW_FILES = 200  # so many can be looked over as often as anyone asks
_SECONDS_BETWEEN_LOOKS = 0.4


class _Note(Struct, frozen=True):
    """A file as it was last read: its sections, or else why it has none."""

    file: NotesOnDisk
    sections: Sequence[Section] = ()
    problem: Message | None = None


class Shelf:
    """The notes at some paths, which are relative to a campaign's file. It never writes to them."""

    def __init__(self, campaign_file: Path, paths: Sequence[str]) -> None:
        self.campaign_file, self.paths = campaign_file, tuple(paths)
        self.sections: list[Section] = []  # a new list whenever anything changes
        self.problems: list[Message] = []
        self._listing = Listing(campaign_file)
        self._notes: dict[str, _Note] = {}  # by the name that is shown
        self._search = Search()
        self._next_look = 0.0
        self._looking: Work[bool] | None = None
        finish(self._look())

    def refresh(self) -> bool:
        """Read whatever has changed on the disk, and return whether anything has.

        Many thousands of files are looked over in parts, one at each call.
        """
        if monotonic() < self._next_look:
            return False
        self._looking = self._looking or self._look()
        try:
            next(self._looking)
        except StopIteration as done:
            self._looking = None
            return bool(done.value)
        return False

    def _look(self) -> Work[bool]:
        """Look over all the files, take up any change, and return whether there was one."""
        listing = Listing(self.campaign_file)
        yield from listing.add_all(self.paths)
        has_changed = (listing.files, listing.problems) != (self._listing.files, self._listing.problems)
        if has_changed:
            self._take(listing)
        if len(listing.files) > _FEW_FILES:
            self._next_look = monotonic() + _SECONDS_BETWEEN_LOOKS
        return has_changed

    def _take(self, listing: Listing) -> None:
        """Put the files of a listing on the shelf, reading only those that are new or changed."""
        before, self._notes = self._notes, {}
        self._listing, self.sections, self.problems = listing, [], list(listing.problems)
        for file in sorted(listing.files.values(), key=lambda file: natural_order(file.name)):
            known = before.get(file.name)
            note = known if known and known.file == file else _read(file)
            self._notes[file.name] = note
            if note.problem:
                self.problems.append(note.problem)
            self.sections += note.sections
            if len(self.sections) > limits.SHELF_SECTIONS:
                self.problems.append(
                    Message(
                        "There are too many headings, so the files after {file} are skipped.", file=file.name
                    )
                )
                break

    def path_of(self, section: Section) -> Path:
        """Return the path of the file that a section is in, or was in if it has left the shelf."""
        note = self._notes.get(section.file)
        return Path(note.file.path) if note else self.campaign_file.parent / section.file

    def sections_of(self, file: str) -> Sequence[Section]:
        """Return the sections of one file, or none if it is not on the shelf."""
        return self._notes[file].sections if file in self._notes else ()

    def follow(self, section: Section, link: str) -> Section | None:
        """Return the section to which a link in another leads, or None if that is not on the shelf."""
        return follow(
            section, link, {name: note.sections for name, note in self._notes.items() if note.sections}
        )

    def search(self, text: str) -> list[Section]:
        """Return the sections that have all the words of a text, titles first."""
        return self._search.find(text, self.sections)


def _read(file: NotesOnDisk) -> _Note:
    """Read a file, and cut it into sections."""
    try:
        source = _decoded(_bytes_of(file))
    except OSError as error:
        return _Note(file, problem=unreadable(file.name, error))
    except Refusal:
        source = None
    if source is None or ("\0" in source and source.count("\0") * 4 > len(source)):
        return _Note(file, problem=Message("{file} is skipped, as it is not text.", file=file.name))
    if len(source) > limits.NOTES_LINES and max(map(source.count, "\n\r")) > limits.NOTES_LINES:
        return _Note(file, problem=Message("{file} is skipped, as it has over 50,000 lines.", file=file.name))
    return _Note(file, sections_in(file.name, source))


def _bytes_of(file: NotesOnDisk) -> bytes:
    """Return as many bytes as a file had when it was found. A file object would double the time."""
    descriptor = os.open(file.path, _TO_READ)
    try:
        return os.read(descriptor, file.size)
    finally:
        os.close(descriptor)


def _decoded(data: bytes) -> str:
    """Return a file's text. UTF-8 goes around the decoder, which is too slow for a thousand files."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        from campaigns.importing.decoding import decode

        return decode(data)


_SHELVES: WeakKeyDictionary[Game, Shelf] = WeakKeyDictionary()


def shelf_of(game: Game) -> Shelf:
    """Return a game's one shelf. It is read when first asked for, and again if its paths have changed."""
    shelf = _SHELVES.get(game)
    if shelf is None or shelf.paths != game.campaign.notebooks:
        shelf = _SHELVES[game] = Shelf(game.path, game.campaign.notebooks)
    return shelf
