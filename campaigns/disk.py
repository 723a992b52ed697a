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
    return _CAUSES.get(error.errno or 0) or error.strerror or str(error)


def shown(path: Path | str) -> str:
    """Return a file's name as text that can be stored and printed, whatever bytes it has."""
    return CONTROL.sub("?", str(path))


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Name the file in whatever goes wrong."""
    try:
        yield
    except OSError as error:
        raise Refusal("Cannot read {file}: {cause}.", file=path, cause=cause(error)) from None
    except Refusal as problem:
        raise Refusal("{file}: {problem}", file=path, problem=problem.message) from None


def read_limited(path: Path) -> bytes:
    with path.open("rb") as file:
        # A pipe or device has no size, so it is read up to the limit.
        status = os.fstat(file.fileno())
        size = status.st_size if stat.S_ISREG(status.st_mode) else limits.FILE_BYTES
        data = file.read(size + 1) if size <= limits.FILE_BYTES else b""
    check_size(max(size, len(data)))
    return data


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal("It is larger than 16 MB, which is the limit.")


def signature(path: Path) -> tuple[int, ...]:
    """Changes when the file does."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_mode, status.st_gid


def _sync(file: int) -> None:
    """On macOS, `fsync` leaves the drive free to reorder writes, and a step depends on their order."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # not every file system there has it
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
            return
    os.fsync(file)


def _write(path: Path, data: bytes, flags: int, *, durable: bool, mode: int = 0o600) -> None:
    file = os.open(path, os.O_WRONLY | os.O_CREAT | _BINARY | flags, mode)
    try:
        left = memoryview(data)
        while left:
            left = left[os.write(file, left) :]
        if durable:
            _sync(file)
    finally:
        os.close(file)


def append(path: Path, data: bytes) -> None:
    _write(path, data, os.O_APPEND, durable=True)


def create(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Never overwrites, and leaves nothing behind if it fails."""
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
    """Returns the new file's signature."""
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
