"""A command that takes many steps, such as `next 999`. It runs between keys, and Esc stops it."""

from collections.abc import Callable
from functools import partial
from time import perf_counter

from rules.model.events import Tone
from rules.model.messages import Message, Refusal
from rules.model.work import Work
from tui.live.core.controller import Controller, TableMustRoll
from tui.live.core.display import Display
from tui.live.core.stack import KeyTable, Mode, Stack, cancel_keys, scroll_steps
from tui.words.catalogue import _
from tui.words.phrases import tr

Obstacle = Refusal | TableMustRoll | None

_STEPS_AT_ONCE = 5  # so short a command is over before the next key
_SLICE_S = 0.02


class Job(Mode):
    """The mode that plays a long command's steps between keys.

    Keys that would depend on its outcome wait for it, and so do just what they would have done after.
    """

    def __init__(
        self, stack: Stack, controller: Controller, work: Work[None], ended: Callable[[Obstacle], None]
    ) -> None:
        super().__init__(stack)
        self._controller = controller
        self._work = work
        self._ended = ended
        self._held: list[Callable[[], None]] = []
        self._has_shown = False

    def key_table(self) -> KeyTable:
        """Return the keys that stop the job or scroll; with keys held, only stop, once the job has shown."""
        if not self._held:
            board = self.stack.modes[0]
            return cancel_keys(self._stop) | {key: partial(board.press, key) for key in scroll_steps(1)}
        # An Esc in the middle of a burst of keys belongs with them.
        return cancel_keys(self._stop) if self._has_shown else {}

    def press_other(self, key: str) -> None:
        """Hold the key until the command is over."""
        self._held.append(partial(self.stack.press, key))

    def paste(self, text: str) -> None:
        """Hold pasted text until the command is over."""
        self._held.append(partial(self.stack.paste, text))

    def _stop(self) -> None:
        """Give up the remaining steps and the keys that were waiting, and say so."""
        self._work.close()
        self.close()
        done = self._controller.status[-1:]
        dropped = Message("Stopped. The keys typed meanwhile were dropped.")
        self._controller.tell(dropped if self._held else Message("Stopped."), Tone.NOTICE)
        self._controller.status += done

    def advance(self) -> bool:
        """Play one step, and return whether there may be more.

        After the last, or at an obstacle, it closes, calls `ended` and presses the keys that waited.
        """
        obstacle: Obstacle = None
        try:
            next(self._work)
            return True
        except StopIteration:
            pass
        except (Refusal, TableMustRoll) as raised:
            obstacle = raised
        self.close()
        self._ended(obstacle)
        for key in self._held:
            key()
        return False

    def busy(self) -> bool:
        """Return True, as a job has steps to play for as long as it is open."""
        return True

    def work(self) -> bool:
        """Play steps for a short slice of time. There is always something new to draw."""
        self._has_shown, deadline = True, perf_counter() + _SLICE_S
        while self.advance() and perf_counter() < deadline:
            pass
        return True

    def show(self, display: Display) -> None:
        """Show in the footer how many keys are waiting, and that Esc stops the job."""
        waiting = [("…", tr("keys waiting: {count}", count=len(self._held)))] if self._held else []
        display.keys = [*waiting, ("Esc", _("stop"))]


def start(stack: Stack, controller: Controller, work: Work[None], ended: Callable[[Obstacle], None]) -> None:
    """Start playing a command's steps. `ended` is called with whatever stopped it, or with None."""
    job = Job(stack, controller, work, ended)
    stack.push(job)
    for _step in range(_STEPS_AT_ONCE):
        if not job.advance():
            return
