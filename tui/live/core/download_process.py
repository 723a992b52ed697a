"""A download of the SRD in another process, so that no key waits while its files are read."""

import os
import subprocess
import sys
from contextlib import suppress
from threading import Event, Thread

import msgspec
from msgspec import Struct

from campaigns.srd_files import EDITIONS
from rules.model.messages import Refusal
from tui.words import download as words
from tui.words.catalogue import language, use_language
from tui.words.phrases import say

# -P, or a folder called `rules` where the GM happens to be would be taken for ours.
WORKER = [sys.executable, "-P", "-m", "tui.live.core.download_process"]


class News(Struct, frozen=True):
    """How a download stands: the bytes that have arrived, and at its end the report or else the failure."""

    arrived: int = 0
    report: tuple[str, ...] = ()
    failure: str = ""

    @property
    def is_last(self) -> bool:
        """Whether the download is over."""
        return bool(self.report or self.failure)


class Downloading:
    """A download that runs in another process, whose `news` changes until it is the last.

    The worker stops and tidies up when its input ends, and so also when this process does, however that is.
    """

    def __init__(self, edition: str) -> None:
        self.news = News()
        self._lost = News(failure=words.failure(Refusal("The download ended unexpectedly.")))
        try:
            self._worker: subprocess.Popen[bytes] | None = subprocess.Popen(
                [*WORKER, edition, language()],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # or a closed terminal would end it before it has tidied up
            )
        except OSError:
            self._worker, self.news = None, self._lost
        else:
            Thread(target=self._follow, args=[self._worker], daemon=True).start()

    def stop(self) -> None:
        """Ask the worker to stop. Its last news says whether that came in time."""
        if self._worker and self._worker.stdin:
            self._worker.stdin.close()

    def _follow(self, worker: "subprocess.Popen[bytes]") -> None:
        """Take each piece of news that the worker prints, until it ends."""
        with worker:
            for line in worker.stdout or ():
                with suppress(msgspec.DecodeError):
                    self.news = msgspec.json.decode(line, type=News)
        if not self.news.is_last:
            self.news = self._lost


def _send(news: News) -> None:
    """Print news as a line of JSON, if the parent is still there to read it."""
    with suppress(BrokenPipeError):
        os.write(sys.stdout.fileno(), msgspec.json.encode(news) + b"\n")


def work_for_parent() -> None:
    """Be the worker: download the edition that the arguments name, until standard input ends."""
    from campaigns.downloading.into_library import download  # the screen's own process has no use for it

    edition, stop = EDITIONS[sys.argv[1]], Event()
    use_language(sys.argv[2])

    def stop_at_end_of_input() -> None:
        """Wait for the parent to close the pipe, and then stop the download."""
        os.read(sys.stdin.fileno(), 1)
        stop.set()

    Thread(target=stop_at_end_of_input, daemon=True).start()
    try:
        report = download(edition, lambda arrived: _send(News(arrived)), stop)
    except Refusal as refusal:
        _send(News(failure=words.failure(refusal)))
    else:
        _send(News(report=tuple(map(say, report))))


if __name__ == "__main__":
    work_for_parent()
