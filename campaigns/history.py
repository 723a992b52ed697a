"""The append-only record of every step, one checksummed line each.

Entries point at each other by byte offset, so undo, redo and start-up read only what they need.
"""

import mmap
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from zlib import crc32

import msgspec
from msgspec import Raw, Struct, field

from campaigns import disk
from campaigns.changes import Change
from rules.engine.played import Played
from rules.model.events import Event

NOWHERE = -1
_REMEMBERED = 256
_MOST_EVENTS, _LARGE_REMEMBERED = 2000, 3  # a large cast's turns would otherwise fill the memory
_NO_CHANGE = Raw(b"{}")
NOT_PLAYED = Raw(b"[]")


class Afterthought(Struct, frozen=True):
    """A reaction or a smite within a step, which undo takes back by itself."""

    to: int  # the entry of the step as it stood before
    change: Raw  # since then
    events: list[Event]  # those that name it


class Entry(Struct, frozen=True, omit_defaults=True):
    """One line of the history: a step, an undo, a redo, or the file as it was found."""

    at: int  # its own byte offset, by which others point at it
    game: str  # the campaign's id
    step: int
    digest: str  # of the campaign file once this has happened
    previous: int = NOWHERE  # the entry before, passing over any whose save never finished
    found: bool = False  # the file was found this way, so there was no save to finish
    change: Raw = _NO_CHANGE
    amends: Raw = _NO_CHANGE  # for a step that stands in for the last one, what it adds to that
    # Where undo and redo stand afterwards.
    head: int = NOWHERE  # the latest step in force
    depth: int = 0  # how many steps undo reaches
    redo: int = NOWHERE  # the undo whose steps redo takes first
    redo_left: int = 0
    # An undo lists its steps, latest first, and where redo stood before it.
    undone: tuple[int, ...] = ()
    redo_before: tuple[int, int] = (NOWHERE, 0)
    # A step says what it follows and what happened.
    parent: int = NOWHERE
    encounter: str = ""
    title: str = ""
    turn: int = 0
    events: list[Event] = []
    played: Raw = NOT_PLAYED  # left undecoded, as reading the log has no use for it
    afterthought: Afterthought | None = None
    # A fix is one step to undo. The log tells the replayed steps instead, which were appended just before.
    fixed: int | None = field(default=None, name="mended")  # the latest of those
    is_aside: bool = False  # it stands among them, but is no step: it tells of the fix, or of one left out

    @property
    def commands(self) -> list[Played]:
        """The commands that replay the step: several if it was amended, and none if it was no command."""
        return msgspec.json.decode(self.played, type=list[Played])

    @property
    def difference(self) -> Change:
        """What the entry changed in the campaign, in a form that can be applied in either direction."""
        change: Change = msgspec.json.decode(self.change)
        return change

    @property
    def undo_difference(self) -> Change:
        """What one undo takes back of the step: its afterthought if it has one, and otherwise all of it."""
        change: Change = msgspec.json.decode((self.afterthought or self).change)
        return change

    @property
    def undo_head(self) -> int:
        """The step that is the latest in force after that undo."""
        return self.afterthought.to if self.afterthought else self.parent

    @property
    def since_previous(self) -> Change:
        """What has changed since the entry before. For an amended step, that is only the amendment."""
        change: Change = msgspec.json.decode(self.amends)
        return change or self.difference


_decode = msgspec.json.Decoder(Entry).decode


def _parse(line: bytes, at: int) -> Entry | None:
    """Decode a line of the history, or return None if it is damaged or was not written at offset `at`."""
    checksum, _, body = line.rstrip(b"\n").partition(b" ")
    if checksum != b"%08x" % crc32(body):
        return None
    try:
        entry = _decode(body)
    except msgspec.DecodeError:
        return None
    return entry if entry.at == at else None


def last_entry(data: bytes | mmap.mmap) -> Entry | None:
    """Return the last sound entry of a history's bytes, passing over a torn end."""
    end = len(data)
    while end > 0:
        start = data.rfind(b"\n", 0, end - 1) + 1
        if entry := _parse(data[start:end], start):
            return entry
        end = start
    return None


class History:
    """A history's file, with a cache of the entries that were lately read or written."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._recent: dict[int, Entry] = {}
        self._events = 0  # in the cached entries

    def forget(self) -> None:
        """Empty the cache, as is needed when someone else has touched the file."""
        self._recent.clear()
        self._events = 0

    def _remember(self, entry: Entry) -> None:
        """Cache an entry, and drop the oldest ones if the cache is too large."""
        self._recent[entry.at] = entry
        self._events += len(entry.events)
        while len(self._recent) > (_REMEMBERED if self._events <= _MOST_EVENTS else _LARGE_REMEMBERED):
            self._events -= len(self._recent.pop(next(iter(self._recent))).events)

    def at(self, offset: int) -> Entry | None:
        """Return the entry at a byte offset, or None if there is no sound entry there."""
        if offset in self._recent or offset == NOWHERE:
            return self._recent.get(offset)
        try:
            with self.path.open("rb") as file:
                file.seek(offset)
                entry = _parse(file.readline(), offset)
        except OSError:
            return None
        if entry:
            self._remember(entry)
        return entry

    @contextmanager
    def _mapped(self) -> Iterator[bytes | mmap.mmap]:
        """Map the file into memory for reading. A missing or empty file gives no bytes."""
        with ExitStack() as stack:
            try:
                file = stack.enter_context(self.path.open("rb"))
                data: bytes | mmap.mmap = stack.enter_context(
                    mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
                )
            except (OSError, ValueError):  # mmap refuses an empty file
                data = b""
            yield data

    def last(self) -> Entry | None:
        """Return the last sound entry, or None if there is none."""
        with self._mapped() as data:
            return last_entry(data)

    def holds(self, text: bytes) -> bool:
        """Return whether these bytes occur anywhere in the file."""
        with self._mapped() as data:
            return data.find(text) >= 0

    def steps(self, head: int) -> Iterator[Entry]:
        """Yield the steps that undo would take back from `head`, the latest first. A fix is one step."""
        while entry := self.at(head):
            yield entry
            head = entry.undo_head

    def story(self, head: int) -> Iterator[Entry]:
        """Yield the steps as the log tells them, the latest first: a fix gives way to its replayed steps."""
        while entry := self.at(head):
            if entry.fixed is None:
                yield entry
            head = entry.parent if entry.fixed is None else entry.fixed

    def next_offset(self) -> int:
        """Return the offset that the next entry will have.

        Every entry begins with its own line break, so a torn line never swallows the next.
        """
        return (self.path.stat().st_size if self.path.exists() else 0) + 1

    def append(self, *entries: Entry) -> None:
        """Write entries at the end of the file, and cache them."""
        disk.append(self.path, b"".join(map(line_of, entries)))
        for entry in entries:
            self._remember(entry)


def line_of(entry: Entry) -> bytes:
    """Return an entry as it is written: a line break, its checksum and its JSON."""
    body = msgspec.json.encode(entry)
    return b"\n%08x %b" % (crc32(body), body)
