"""The Textual app. Every key is routed, in order, to the modes, and the widgets draw what they say."""

import asyncio
import gc
from collections.abc import Sequence
from importlib import import_module
from time import monotonic

from rich.console import RenderableType
from textual import events
from textual.app import App, ComposeResult
from textual.filter import LineFilter

from rules.model.events import Tone
from tui import keys
from tui.drawing.lines import toned
from tui.live.core.stack import Stack
from tui.terminal.charset import AsciiFilter
from tui.terminal.keyboard import Keyboard
from tui.terminal.process import Process, end_if_terminal_is_gone
from tui.terminal.themes import theme
from tui.terminal.widgets.lines import Area, Region, StyledScreen
from tui.terminal.widgets.panels import Choices, Footer, Header, Panel
from tui.terminal.widgets.scene import ClocksRegion, Log, NextTurn, NotesRegion, Sheet
from tui.terminal.widgets.scroller import BoardRegion, PageRegion
from tui.words.catalogue import _

_POLL_S = 0.15
_FIRST_FRAME_S = 0.02  # to reach the terminal
_LONGEST_BLIND_S = 0.2  # in a burst of keys, frames are skipped for at most this long
_BETWEEN_SLICES_S = 0.001
_ROUND_TRIP_S = 0.6  # for the terminal to answer what Textual asks it at the start


def _size_class(breakpoints: list[tuple[int, str]], length: int) -> str:
    """Return the stylesheet's class for a width or a height: that of the last breakpoint that it reaches."""
    return [name for least, name in breakpoints if least <= length][-1]


class TurnkeeperApp(App[None], inherit_bindings=False):
    """The Textual app, which hands keys to a stack of modes and has its regions draw their display."""

    CSS_PATH = "turnkeeper.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (76, "-medium"), (96, "-wide")]  # noqa: RUF012 - as Textual declares it
    VERTICAL_BREAKPOINTS = [(0, "-short"), (20, "-middling"), (28, "-tall")]  # noqa: RUF012

    def __init__(self, stack: Stack, encoding: str = "utf-8") -> None:
        super().__init__(ansi_color=True)
        self.register_theme(theme(stack.settings.theme))
        self.set_reactive(App.theme, stack.settings.theme)  # assigning would have the stylesheet read twice
        self.stylesheet.set_variables(self.get_css_variables())
        self._stack = stack
        stack.copy = self.copy_to_clipboard
        self._keyboard = Keyboard(self._press, lambda: stack.is_typing)
        self._process = Process(self)
        stack.run_program = self._process.run_program
        self._plain = [AsciiFilter(encoding)] if stack.settings.ascii else []
        self._regions: list[Region] = []
        self._shown_at = self._ready_at = self._held_at = 0.0
        self._has_command_line = False
        self._is_working = False
        self._lost_keys = False

    def get_default_screen(self) -> StyledScreen:
        """Return the screen, with the classes for its size already set.

        Otherwise every widget would be styled once more.
        """
        across = _size_class(self.HORIZONTAL_BREAKPOINTS, self.size.width)
        down = _size_class(self.VERTICAL_BREAKPOINTS, self.size.height)
        return StyledScreen(classes=f"{across} {down}")

    def compose(self) -> ComposeResult:
        """Yield the screen's regions, from top to bottom. The command line is mounted later."""
        yield Header()
        with Area(id="scene"):
            yield BoardRegion()
            yield ClocksRegion()
            with Area(id="below"):
                with Area(id="story"):
                    yield NextTurn(self._stack.settings.label(keys.OVERVIEW))
                    yield NotesRegion()
                    yield Log()
                yield Sheet()
        yield PageRegion()
        yield Panel()
        yield Choices()
        yield Footer()

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Return Textual's filters, and the one that draws in ASCII if the settings ask for it."""
        return [*super().get_line_filters(), *self._plain]

    def on_load(self) -> None:
        """Catch the signals that end the program, before Textual takes the terminal."""
        if not self.is_headless:
            self._process.catch_endings()

    def on_mount(self) -> None:
        """Draw the first frame, now that the regions exist."""
        self._find_regions()

    def _find_regions(self) -> None:
        """List the regions that are mounted, and draw them."""
        self._regions = [widget for widget in self.screen.walk_children() if isinstance(widget, Region)]
        self.show()

    async def mount_command_line(self) -> None:
        """Add the command line's widget to the screen, once.

        It waits until the board is up, as Textual's Input is slow to load.
        """
        from tui.terminal.widgets.command_line import CommandLine

        if not self._has_command_line:
            self._has_command_line = True
            await self.screen.mount(line := CommandLine(), after=self.query_one(Panel))
            self._stack.edit = line.edit
            self._find_regions()

    def on_ready(self) -> None:
        """Finish starting, once the first frame is drawn: the command line, job control and polling."""
        self.set_timer(_FIRST_FRAME_S, self.mount_command_line)
        if not self.is_headless:
            self._ready_at = monotonic()
            self._process.catch_stops()
            self.set_interval(_POLL_S, self._poll)
            self._stack.wake = lambda: self.call_later(self._poll)
            gc.freeze()  # or a full collection would walk all of Textual in the middle of some turn
            gc.enable()

    def on_resize(self) -> None:
        """Draw again, once the new size has been laid out."""
        self.call_later(self.show)

    async def on_event(self, event: events.Event) -> None:
        """Route keys and pasted text to the modes, and leave other events to Textual.

        Keys never go through focus or bindings, which would let a burst of them out of order.
        """
        if isinstance(event, events.Key):
            await self.mount_command_line()  # for keys typed before the screen was up
            was_holding = self._keyboard.is_holding
            self._keyboard.take(event)
            if self._keyboard.is_holding and not was_holding:
                self._held_at = monotonic()
                self._release_keys()
            if self._keyboard.is_holding and was_holding:
                return
        elif isinstance(event, events.Paste):
            self._keyboard.before_paste()
            self._stack.paste(event.text)
        elif not isinstance(event, events.AppFocus | events.AppBlur):  # these would repaint everything
            await super().on_event(event)
            return
        self._show_soon()

    def _release_keys(self) -> None:
        """Release the keys that the keyboard holds once their wait is over, or else look again later."""
        left_s = self._held_at + self._keyboard.patience_s() - monotonic()
        if left_s > 0 or self.message_queue_size:
            asyncio.get_running_loop().call_later(max(0, left_s), self.call_later, self._release_keys)
        else:
            self._keyboard.release()
            self.show()

    def _press(self, key: str) -> None:
        """Hand a key to the modes, unless it suspends the program.

        After keys were lost, the first Enter only dismisses the warning.
        """
        if key == self._stack.settings.key(keys.SUSPEND) and not (len(key) == 1 and self._stack.is_typing):
            self._process.suspend()
        elif self._lost_keys and key in ("enter", "escape"):
            self._lost_keys = False
            if key == "escape":
                self._stack.press(key)
        else:
            self._stack.press(key)

    def panic(self, *renderables: RenderableType) -> None:
        """End the app on an error, unless the error is a typed byte that is not UTF-8.

        Textual's reader ends at such a byte, so it is started again and the GM is warned. It also ends when
        the terminal goes.
        """
        from rich.traceback import Traceback  # slow to import

        if not self.is_headless:
            end_if_terminal_is_gone()
        errors = [
            renderable.trace.stacks[0].exc_type
            for renderable in renderables
            if isinstance(renderable, Traceback)
        ]
        if errors != [UnicodeDecodeError.__name__]:
            super().panic(*renderables)
            return
        self._process.take_terminal_again()
        self._lost_keys = True
        self.show()

    def _show_soon(self) -> None:
        """Draw now, or after the waiting events if a frame was drawn only a moment ago."""
        if not self.message_queue_size or monotonic() - self._shown_at > _LONGEST_BLIND_S:
            self.show()
        else:
            self.call_later(self._show_if_idle)

    def _show_if_idle(self) -> None:
        """Draw, unless more events are waiting."""
        if not self.message_queue_size:
            self.show()

    def show(self) -> None:
        """Have every region draw the modes' display. Once no mode is left, exit."""
        if not self._stack.modes:
            # An answer still on its way would land at the shell's prompt.
            self.set_timer(max(0.001, self._ready_at + _ROUND_TRIP_S - monotonic()), self.exit)
            return
        if not self._regions or not self.is_running:  # a worker may outlive the widgets
            return
        self._stack.size = self.size
        display = self._stack.display()
        if self._lost_keys:
            notice = _(
                "Some keys were lost, as they were not UTF-8. Type without accents, and look before Enter."
            )
            display.panel = lambda width, height: toned(notice, Tone.BAD, width)
        self.query_one("#scene").display = display.page is None
        for region in self._regions:
            region.show(display)
        self._shown_at = monotonic()
        self.call_after_refresh(self._start_work)

    def _has_work(self) -> bool:
        """Return whether there is work to do between keys. Preloading waits until the screen is all up."""
        may_preload = self._ready_at and self._has_command_line
        return self._stack.busy() or bool(may_preload and self._stack.to_preload)

    def _start_work(self) -> None:
        """Start the worker, if there is work to do between keys and none is running."""
        if self._has_work() and not self._is_working:
            self._is_working = True
            self.run_worker(self._work(), group="work", exclusive=True)

    async def _work(self) -> None:
        """Do the modes' odds, searches and long commands in slices, and then preload. Keys go first."""
        while self._has_work():
            await asyncio.sleep(_BETWEEN_SLICES_S)
            if self.message_queue_size or self._keyboard.is_holding:
                continue
            if self._stack.to_preload and not self._stack.busy():
                import_module(self._stack.to_preload.pop(0))
            elif self._stack.work():
                self.show()
        self._is_working = False

    def _poll(self) -> None:
        """Have the modes look for changes from outside, and draw if there are any."""
        end_if_terminal_is_gone()
        if self._stack.poll():
            self.show()
