"""A forecast on every core. For the screen it runs apart, so that no key ever waits for it."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from threading import Thread
from time import monotonic

import msgspec

from rules.foresight.forecast import FUTURES, Forecast, Tally
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.state import Campaign

_BETWEEN_REPORTS_S = 0.1
_NICENESS = 10
_AT_FIRST, _AT_ONCE = 5, 20  # futures
_BETWEEN_LOOKS_S = 0.2

_forecast: Forecast | None = None  # for each forked process to find


def _tally_share(numbers: range) -> Tally | None:
    """Play these futures in a forked process and return their tally, or None if a turn is refused."""
    assert _forecast
    with suppress(Refusal):
        return _forecast.tally(numbers)
    return None


def _end_with(parent: int) -> None:
    """Have this process end when its parent does, however that ends. Ctrl+C is the parent's to handle."""

    def exit_if_orphaned(signal_number: int, frame: object) -> None:
        """End this process at once if its parent has gone."""
        if os.getppid() != parent:
            os._exit(0)

    # A timer and not a thread, since a process that has threads cannot safely be forked.
    signal.signal(signal.SIGALRM, exit_if_orphaned)
    signal.setitimer(signal.ITIMER_REAL, _BETWEEN_LOOKS_S, _BETWEEN_LOOKS_S)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # in silence, if it finds the parent gone by writing to it


def tallies(campaign: Campaign, turns: int, cores: int | None = None) -> Iterator[Tally]:
    """Play a forecast on several cores, and yield the running tally until it holds every future.

    Raises `Refusal` if a turn would be refused.
    """
    from multiprocessing import get_context  # the screen's own process has no use for it

    global _forecast
    _forecast = Forecast(campaign, turns)
    shares = [range(start, min(start + _AT_ONCE, FUTURES)) for start in range(_AT_FIRST, FUTURES, _AT_ONCE)]
    tally = Tally()
    for number in range(_AT_FIRST):  # here, so that the others start with what these have worked out
        yield (tally := tally + _forecast.tally(range(number, number + 1)))
    with get_context("fork").Pool(cores, _end_with, [os.getpid()]) as pool:
        for numbers, share in zip(shares, pool.imap(_tally_share, shares), strict=True):
            tally += share or _forecast.tally(numbers)  # which then raises the refusal
            yield tally


class Forecasting:
    """A forecast that runs in another process, whose `tally` grows until it `is_done`.

    The worker and its own workers end when this process does.
    """

    def __init__(self, campaign: Campaign, turns: int) -> None:
        self.tally = Tally()
        self.is_done = False
        self._job = replace(campaign, encounters={campaign.current: campaign.encounter}, ended={}), turns
        self._worker: subprocess.Popen[bytes] | None = None
        self._is_stopped = False
        Thread(target=self._run_worker, daemon=True).start()

    @property
    def has_failed(self) -> bool:
        """Whether the worker ended before it had played every future."""
        return self.is_done and self.tally.futures < FUTURES

    def stop(self) -> None:
        """Kill the worker, and leave the tally as it stands."""
        self._is_stopped = True
        if self._worker:
            self._worker.kill()

    def _run_worker(self) -> None:
        """Start the worker, send it the campaign, and take each tally that it reports until it ends."""
        # -P, or a folder called `rules` where the GM happens to be would be taken for ours.
        command, pipe = [sys.executable, "-P", "-m", __name__, str(os.getpid())], subprocess.PIPE
        with (
            suppress(OSError),
            subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as worker,
        ):
            self._worker = worker
            assert worker.stdin and worker.stdout
            if not self._is_stopped:
                worker.stdin.write(msgspec.json.encode(self._job) + b"\n")
                worker.stdin.flush()
                for line in worker.stdout:
                    if line.endswith(b"\n"):
                        self.tally = msgspec.json.decode(line, type=Tally)
        self.is_done = True


def _work_for_parent() -> None:
    """Be the worker: read a campaign from standard input, and print its tallies as lines of JSON."""
    _end_with(int(sys.argv[1]))
    campaign, turns = msgspec.json.decode(sys.stdin.buffer.readline(), type=tuple[Campaign, int])
    os.nice(_NICENESS)
    reported_at = 0.0
    for tally in tallies(campaign, turns):
        if tally.futures == FUTURES or monotonic() - reported_at > _BETWEEN_REPORTS_S:
            reported_at = monotonic()
            sys.stdout.buffer.write(msgspec.json.encode(tally) + b"\n")
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _work_for_parent()
