"""The folder beside a campaign: its history, last saved copy, ended encounters, backups and lock."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING

from campaigns import disk
from campaigns.access import Access
from campaigns.history import History
from campaigns.toml.reader import read_encounter
from rules.model.messages import Message, Refusal
from rules.model.state import Encounter, Ended

if TYPE_CHECKING:
    from filelock import BaseFileLock

_PATIENCE_S = 10
_LOCK = "lock"
# Entries are found by their byte offsets, which merging or changing line ends would shift.
_NEVER_MERGED = b"* -merge -text\n"


def digest(data: bytes) -> str:
    """Return a short hash of these bytes, by which the history recognises a version of the file."""
    return blake2b(data, digest_size=8).hexdigest()


class Folder:
    """The `.history` folder of one campaign file, and the reading and writing of what is in it."""

    def __init__(self, campaign: Path) -> None:
        self.campaign = campaign
        self.path = campaign.with_name(f"{campaign.name}.history")
        self.history = History(self.path / "steps.log")
        self.last_saved = self.path / "last-saved.toml"
        self.scratch = self.path / "saving.tmp"
        self._matched: Access | None = None  # what the folder's files were last given

    @cached_property
    def _lock(self) -> "BaseFileLock":
        """The lock that every program takes before it writes to this campaign."""
        from filelock import FileLock  # slow to import, and readers never lock

        return FileLock(self.path / _LOCK, fallback_to_soft=False, preserve_lock_file=True)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the campaign's lock for the block, first creating the folder if need be.

        Refuses if another program holds it for too long.
        """
        self.access = Access.of(self.campaign)
        if not self.history.path.exists() or self.access != self._matched:
            self._set_up_files()
        try:
            self._acquire_lock()
        except TimeoutError:
            raise Refusal("Another program is holding the campaign. Try again in a moment.") from None
        try:
            yield
        finally:
            self._lock.release()

    def _acquire_lock(self) -> None:
        """Wait for the lock, using a lock file where the system has no `flock`. Raises `TimeoutError`."""
        try:
            self._lock.acquire(_PATIENCE_S, poll_interval=0.002)
        except OSError as error:
            if error.errno != errno.ENOSYS:
                raise
            # Without `flock`, a file that exists is the lock. So it cannot be the one that is always there.
            from filelock import SoftFileLock

            self._lock = SoftFileLock(self.path / "held")
            self._lock.acquire(_PATIENCE_S, poll_interval=0.002)

    def _set_up_files(self) -> None:
        """Create the folder and its standing files, and give everything in it the campaign's access.

        This comes before locking, since the lock itself may have been left read-only.
        """
        self.path.mkdir(0o700, exist_ok=True)
        access = self.access.for_history()
        with suppress(PermissionError):  # a co-GM's files are theirs to change
            access.for_folder().give(self.path)
        for name, content in ((self.history.path.name, b""), (_LOCK, b""), (".gitattributes", _NEVER_MERGED)):
            with suppress(FileExistsError):
                disk.create(self.path / name, content, mode=0o600)
        for path in self.path.iterdir():
            with suppress(PermissionError, FileNotFoundError):
                if not path.is_symlink():
                    (access.for_folder() if path.is_dir() else access).give(path)
        self._matched = self.access

    def write(self, path: Path, data: bytes, *, durable: bool = True) -> None:
        """Replace one of the folder's own files, all at once. The lock must be held."""
        disk.replace(path, data, self.scratch, self.access.for_history(), durable=durable)

    def read_last_saved(self) -> bytes:
        """Return the copy of the campaign file from the last save, or no bytes if it cannot be read."""
        try:
            return disk.read_limited(self.last_saved)
        except (OSError, Refusal):
            return b""

    def keep_last_saved(self, data: bytes) -> None:
        """Save a copy of the campaign file, against which a later hand edit can be found."""
        # A copy that lags is brought up to date from the history, so failing here loses nothing.
        with suppress(OSError):
            self.write(self.last_saved, data, durable=False)

    def back_up(self, reason: str, data: bytes, suffix: str = "toml") -> Path:
        """Write a backup that is named for its reason and its contents, and return its path."""
        path = self.path / f"{reason}-{digest(data)[:8]}.{suffix}"
        self.write(path, data)
        return path

    def ended_path(self, file: str) -> Path:
        """Return where an ended encounter is kept, given the `file` of its record."""
        return self.path / f"ended-{file}.toml"

    def read_ended(self, ended: Ended) -> tuple[Encounter, list[Message]]:
        """Read an ended encounter from its file, and return it with notices of any repairs."""
        path = self.ended_path(ended.file)
        if not os.path.lexists(path):
            raise Refusal(
                "{name:title} was kept in {file}, which is not there. Copy it from the original's history "
                "folder, or `forget {name:quoted}` to free the name.",
                name=ended.name,
                file=path,
            )
        with disk.reading(path):
            return read_encounter(disk.read_limited(path))
