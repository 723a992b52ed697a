"""Reading and writing files so that a crash leaves the old or the new, and secrets stay as private."""

import errno
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from campaigns.access import Access
from rules.model import limits
from rules.model.messages import Message, Refusal
from rules.model.text import CONTROL

_BINARY = getattr(os, "O_BINARY", 0)
_CAUSES = {
    errno.ENOENT: Message("it is not there"),
    errno.EACCES: Message("permission is denied"),
    errno.EPERM: Message("permission is denied"),
    errno.EROFS: Message("the disk is read-only"),
    errno.ENOSPC: Message("the disk is full"),
    errno.EDQUOT: Message("the disk is full"),
    errno.EISDIR: Message("it is a folder"),
}


def cause(error: OSError) -> Message | str:
    """Return why a file could not be used, in words that can be translated if the error is a common one."""
    return _CAUSES.get(error.errno or 0) or error.strerror or str(error)


def shown(path: Path | str) -> str:
    """Return a file's name as text that can be stored and printed, whatever bytes it has."""
    return CONTROL.sub("?", str(path))


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn any error or refusal inside the block into a refusal that names the file."""
    try:
        yield
    except OSError as error:
        raise Refusal("Cannot read {file}: {cause}.", file=path, cause=cause(error)) from None
    except Refusal as problem:
        raise Refusal("{file}: {problem}", file=path, problem=problem.message) from None


def read_limited(path: Path) -> bytes:
    """Return a file's bytes. Refuses a file that is past the size limit."""
    with path.open("rb") as file:
        # A pipe or device has no size, so it is read up to the limit.
        status = os.fstat(file.fileno())
        size = status.st_size if stat.S_ISREG(status.st_mode) else limits.FILE_BYTES
        data = file.read(size + 1) if size <= limits.FILE_BYTES else b""
    check_size(max(size, len(data)))
    return data


def check_size(size: int) -> None:
    """Refuse a file of this many bytes if that is past the limit."""
    if size > limits.FILE_BYTES:
        raise Refusal("It is larger than 16 MB, which is the limit.")


def signature(path: Path) -> tuple[int, ...]:
    """Return numbers that change whenever the file does, without reading it. Empty if it is missing."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_mode, status.st_gid


def _sync(file: int) -> None:
    """Wait until an open file or folder has reached the drive.

    On macOS, `fsync` leaves the drive free to reorder writes, and a step depends on their order.
    """
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # not every file system there has it
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
            return
    os.fsync(file)


def _write(path: Path, data: bytes, flags: int, *, durable: bool, mode: int = 0o600) -> None:
    """Write to a file that is opened with these extra flags. If `durable`, wait for the drive."""
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | _BINARY | flags, mode), "wb") as file:
        file.write(data)
        file.flush()
        if durable:
            _sync(file.fileno())


def append(path: Path, data: bytes) -> None:
    """Add bytes to the end of a file, and wait until they have reached the drive."""
    _write(path, data, os.O_APPEND, durable=True)


def create(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Write a new file. It never overwrites, and leaves nothing behind if it fails."""
    try:
        _write(path, data, os.O_EXCL, durable=True, mode=mode)
    except FileExistsError:
        raise
    except OSError:
        with suppress(OSError):
            path.unlink()
        raise


def replace(
    path: Path,
    data: bytes,
    scratch: Path,
    access: Access,
    *,
    durable: bool = True,
    last_check: Callable[[], None] = lambda: None,
) -> tuple[int, ...]:
    """Replace a file all at once, by writing `scratch` and renaming it, and return the new signature.

    `last_check` is called just before the rename, and may raise to leave the old file in place.
    """
    try:
        scratch.unlink(missing_ok=True)
        _write(scratch, data, os.O_EXCL, durable=durable)
        access.give(scratch)
        written = signature(scratch)
        last_check()
        scratch.replace(path)
    except BaseException:
        with suppress(OSError):
            scratch.unlink()
        raise
    if durable:
        # The file is in place whatever happens now, and not every system can sync a folder.
        with suppress(OSError):
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                _sync(folder)
            finally:
                os.close(folder)
    return written
