"""Signals and job control, so that the terminal is always left as it was found."""

import asyncio
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress

from textual.app import App

_TERMINAL = 0
_ENDINGS = ("SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGUSR1", "SIGUSR2", "SIGALRM", "SIGXCPU")


def end_if_terminal_is_gone() -> None:
    """End the process at once if its terminal has been closed."""
    if not os.isatty(_TERMINAL):
        os._exit(1)  # every step is already saved, and there is no terminal left to restore


class Process:
    """The app's handlers for the signals that end, stop and continue it."""

    def __init__(self, app: App[None]) -> None:
        self._app = app

    def catch_endings(self) -> None:
        """Have each signal that would kill the program close the app instead, unless it is being ignored."""
        if sys.platform == "win32":
            return
        for name in _ENDINGS:
            number = getattr(signal, name)
            if signal.getsignal(number) != signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(number, self._end, number)

    def catch_stops(self) -> None:
        """Handle the signals that stop and continue the program.

        Textual's own handlers take the terminal twice after a stop that they did not see.
        """
        if sys.platform != "win32":
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGTSTP, self._app.call_later, self.suspend)
            loop.add_signal_handler(signal.SIGCONT, self._app.call_later, self._continued)

    def _end(self, number: int) -> None:
        """Close the app, with the exit status that stands for this signal."""
        end_if_terminal_is_gone()
        self._app.exit(return_code=128 + number)

    def suspend(self) -> None:
        """Give the terminal back and stop, until the shell brings the program to the front again.

        Where no shell could bring it back, as under `ssh -t`, the system ignores the stop.
        """
        if sys.platform == "win32":
            return
        with self._app.suspend():
            self._stop()
            while not self._is_in_front():  # after `bg`
                self._stop()
        self.catch_stops()

    def run_program(self, call: list[str]) -> int:
        """Lend the terminal to a program until it ends, and return its exit status. Raises `OSError`."""
        import subprocess  # only an editor pays for the import

        failure = None
        with nullcontext() if self._app.is_headless else self._app.suspend():
            try:
                # It starts first, or it would inherit the signals that are ignored.
                with subprocess.Popen(call) as program, self._keys_left_alone():
                    status = program.wait()
            except OSError as error:  # Textual would not take the terminal back after an exception
                failure = error
        if failure:
            raise failure
        return status

    @contextmanager
    def _keys_left_alone(self) -> Iterator[None]:
        """Leave Ctrl+C to another program meanwhile, and let Ctrl+Z stop both."""
        if sys.platform == "win32" or self._app.is_headless:
            yield
            return
        loop = asyncio.get_running_loop()
        for number in (signal.SIGTSTP, signal.SIGCONT):
            loop.remove_signal_handler(number)
        caught = [number for number in (signal.SIGINT, signal.SIGQUIT) if loop.remove_signal_handler(number)]
        for number in caught:
            signal.signal(number, signal.SIG_IGN)
        try:
            yield
        finally:
            for number in caught:
                loop.add_signal_handler(number, self._end, number)
            self.catch_stops()

    def _stop(self) -> None:
        """Stop the whole process group, and return once it is continued."""
        # The SIGCONT that ends this stop is ours, and must not be taken for another's.
        for number in (signal.SIGTSTP, signal.SIGCONT):
            asyncio.get_running_loop().remove_signal_handler(number)
        os.killpg(os.getpgrp(), signal.SIGTSTP)

    def _is_in_front(self) -> bool:
        """Return whether the program is the terminal's foreground job.

        If that cannot be told, it counts as so.
        """
        with suppress(OSError):
            return os.tcgetpgrp(_TERMINAL) == os.getpgrp()
        return True

    def _continued(self) -> None:
        """Take the terminal again after a stop from outside, once the program is in front."""
        end_if_terminal_is_gone()
        while not self._is_in_front():
            self._stop()
        self.take_terminal_again()
        self.catch_stops()

    def take_terminal_again(self) -> None:
        """Have Textual set the terminal up afresh, and start its reader of keys again."""
        with self._app.suspend():
            pass
