"""The `download` call: fetches an edition of the SRD into the library, and shows how far it has got."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event

from campaigns.downloading import addresses
from campaigns.downloading.into_library import download
from campaigns.srd_files import Edition
from rules.model.messages import Refusal
from tui.words import download as words
from tui.words.phrases import say

_ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP")
_STEPS_IN_A_LOG = 4


class _Progress:
    """The progress on standard error: one row that is rewritten at a terminal, or else a few lines."""

    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self._is_terminal = sys.stderr.isatty()
        self._step = -1
        self._row = ""  # what the terminal's last row holds

    def show(self, arrived: int) -> None:
        """Show that so many bytes have arrived, if that is a step further."""
        step = (100 if self._is_terminal else _STEPS_IN_A_LOG) * arrived // self._edition.size
        if step == self._step:
            return
        self._step, text = step, words.progress(self._edition, arrived)
        if self._is_terminal:
            print(f"\r{text:<{len(self._row)}}", end="", file=sys.stderr, flush=True)
            self._row = text
        else:
            print(text, file=sys.stderr)

    def end(self) -> None:
        """End the terminal's row, so that what follows starts on its own."""
        if self._row:
            print(file=sys.stderr)


@contextmanager
def _stopped_by_signals() -> Iterator[Event]:
    """Yield an event that Ctrl+C and its like set, so that they never land halfway through a save."""
    stop = Event()
    numbers = [getattr(signal, name) for name in _ENDINGS if hasattr(signal, name)]
    earlier = {
        number: signal.signal(number, lambda number, frame: stop.set())
        for number in numbers
        if signal.getsignal(number) != signal.SIG_IGN
    }
    try:
        yield stop
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


def download_edition(edition: Edition) -> None:
    """Download an edition and print the report, or else print why not and how to do it by hand, and exit."""
    progress = _Progress(edition)
    with _stopped_by_signals() as stop:
        try:
            addresses.base()  # so that no progress is shown for a bad mirror
            progress.show(0)
            report = download(edition, progress.show, stop)
        except Refusal as refusal:
            progress.end()
            print(words.failure(refusal), *words.by_hand(edition), sep="\n", file=sys.stderr)
            raise (KeyboardInterrupt if stop.is_set() else SystemExit(1)) from None
    progress.end()
    print(*map(say, report), words.credit(edition), sep="\n")
