"""Downloads an edition's files, and imports them into the library all together or not at all."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from campaigns import disk
from campaigns.downloading.fetching import fetch
from campaigns.srd_files import Edition
from rules.model.messages import Message, Refusal


def download(edition: Edition, progress: Callable[[int], None], stop: Event) -> list[Message]:
    """Put an edition in the library, and return the report. `progress` is told how many bytes have arrived.

    If it fails, or `stop` is set before the library is written, it raises `Refusal` and leaves no trace.
    """

    def check_stopped() -> None:
        """Refuse to go on if the GM has asked to stop."""
        if stop.is_set():
            raise Refusal("The download was stopped.")

    def note_progress(arrived: int) -> None:
        """Pass the progress on, unless the GM has asked to stop."""
        check_stopped()
        progress(arrived)

    check_stopped()
    contents = fetch(edition.files, note_progress)
    from campaigns.importing.into_library import import_to_library  # its readers are slow to load

    try:
        with TemporaryDirectory(prefix="turnkeeper-", ignore_cleanup_errors=True) as folder:
            paths = [Path(folder, file.name) for file in edition.files]
            for path, content in zip(paths, contents, strict=True):
                path.write_bytes(content)
            return import_to_library(paths, check_cancelled=check_stopped)
    except OSError as error:
        # With no room in any temporary folder, Python says that it has found none.
        is_full = isinstance(error, FileNotFoundError)
        cause = Message("no temporary folder has room") if is_full else disk.cause(error)
        raise Refusal("Cannot keep the downloaded files: {cause}.", cause=cause) from None
