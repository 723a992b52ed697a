"""The folder beside a campaign: its history, last saved copy, ended encounters, backups and lock."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING

from campaigns import disk
from campaigns.history import History
from campaigns.toml.reader import read_encounter
from rules.messages import Refusal
from rules.state import Encounter, Ended

if TYPE_CHECKING:
    from filelock import BaseFileLock

_PATIENCE_S = 10


def digest(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()


class Folder:
    def __init__(self, campaign: Path) -> None:
        self.campaign = campaign
        self.path = campaign.with_name(f"{campaign.name}.history")
        self.history = History(self.path / "steps.log")
        self.last_saved = self.path / "last-saved.toml"
        self.scratch = self.path / "saving.tmp"
        self._access: tuple[int, ...] = ()

    @cached_property
    def _lock(self) -> "BaseFileLock":
        from filelock import FileLock  # slow to import, and readers never lock

        return FileLock(self.path / "lock")

    @contextmanager
    def locked(self) -> Iterator[os.stat_result]:
        """Hold the lock, and give the campaign file's status for new files to copy."""
        model = self.campaign.stat()
        if not self.history.path.exists():
            self.path.mkdir(0o700, exist_ok=True)
            self.history.path.touch(0o600)
            self._access = ()
        try:
            self._lock.acquire(_PATIENCE_S, poll_interval=0.002)
        except TimeoutError:
            raise Refusal("Another program is holding the campaign. Try again in a moment.") from None
        try:
            self._match_access(model)
            yield model
        finally:
            self._lock.release()

    def _match_access(self, model: os.stat_result) -> None:
        access = (model.st_mode, model.st_uid, model.st_gid)
        if access != self._access:
            for path in (self.path, *self.path.iterdir()):
                with suppress(PermissionError):  # a co-GM's files are theirs to change
                    disk.match_access(path, model)
            self._access = access

    def read_last_saved(self) -> bytes:
        try:
            return disk.read_limited(self.last_saved)
        except (OSError, Refusal):
            return b""

    def keep_last_saved(self, data: bytes, model: os.stat_result) -> None:
        # A copy that lags is brought up to date from the history, so failing here loses nothing.
        with suppress(OSError):
            disk.replace(self.last_saved, data, self.scratch, model, durable=False)

    def back_up(self, reason: str, data: bytes, model: os.stat_result) -> Path:
        path = self.path / f"{reason}-{digest(data)[:8]}.toml"
        disk.replace(path, data, self.scratch, model)
        return path

    def ended_path(self, file: str) -> Path:
        return self.path / f"ended-{file}.toml"

    def read_ended(self, ended: Ended) -> Encounter:
        path = self.ended_path(ended.file)
        with disk.reading(path):
            return read_encounter(disk.read_limited(path))
