"""The Textual app: one Line API widget, and every key routed in order to the modes."""

import asyncio
import gc
import sys
from collections.abc import Callable
from time import monotonic

from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip

from tui.drawing.lines import Frame
from tui.drawing.theme import ASCII, THEMES
from tui.live.stack import Stack
from tui.terminal.painter import Painter
from tui.terminal.throttle import QUERY, Throttle

_POLL_S = 0.15
_LONGEST_BLIND_S = 0.2  # in a burst of keys, frames are skipped for at most this long
_KEY_NAMES = {"ctrl+j": "enter", "ctrl+h": "backspace"}


class Canvas(Screen[None]):
    """Textual asks for whole lines at the start and after a resize; the painter does the rest."""

    def __init__(self, whole_frame: Callable[[Size], Frame], styles: dict[str, Style]) -> None:
        super().__init__()
        self._whole_frame = whole_frame
        self._line_styles = styles

    def render_lines(self, crop: Region) -> list[Strip]:
        lines = self._whole_frame(self.size)[crop.y : crop.bottom]
        strips = (Strip([Segment(text, self._line_styles[style]) for text, style in line]) for line in lines)
        return [strip.crop(crop.x, crop.right) for strip in strips]


class TurnkeeperApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, stack: Stack) -> None:
        super().__init__(ansi_color=True)
        self._stack = stack
        self._theme_styles = {name: Style.parse(each) for name, each in THEMES[stack.settings.theme].items()}
        self._painter = Painter(
            {name: self._escape_code(style) for name, style in self._theme_styles.items()}
        )
        self._throttle = Throttle()
        self._painted_size: Size | None = None
        self._painted_at = 0.0
        self._wakeup: asyncio.Handle | None = None
        self._working = False

    def _escape_code(self, style: Style) -> str:
        system = ColorSystem.STANDARD if self.console.color_system == "standard" else ColorSystem.EIGHT_BIT
        return style.render("|", color_system=system).partition("|")[0].replace("[", "[0;") or "\x1b[m"

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from tui.terminal import driver

        return driver.Driver

    def get_default_screen(self) -> Canvas:
        return Canvas(self._whole_frame, self._theme_styles)

    def on_mount(self) -> None:
        self.set_interval(_POLL_S, self._poll)
        gc.freeze()  # or a full collection would walk all of Textual in the middle of some turn

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            printable = event.character if event.is_printable else None
            self._stack.press(printable or _KEY_NAMES.get(event.key, event.key))
        elif isinstance(event, events.Paste):
            self._stack.paste(event.text)
        elif isinstance(event, events.CursorPosition):
            self._throttle.answered()
        elif not isinstance(event, events.AppFocus | events.AppBlur):  # these would repaint everything
            await super().on_event(event)
            return
        if not self._stack.modes:
            self.exit()
        elif not self.message_queue_size or monotonic() - self._painted_at > _LONGEST_BLIND_S:
            self._paint()
        else:
            self._paint_in(0)

    def _frame(self, size: Size) -> Frame:
        frame = self._stack.draw(size.width, size.height)
        if self._stack.busy() and not self._working:
            self._working = True
            self.call_later(self._work)
        if self._stack.settings.ascii:
            return [[(text.translate(ASCII), style) for text, style in line] for line in frame]
        return frame

    def _whole_frame(self, size: Size) -> Frame:
        frame = self._frame(size)
        self._painter.assume(frame)
        self._painted_size = size
        self._paint_in(0)
        return frame

    def _paint_in(self, seconds: float) -> None:
        if self._wakeup:
            self._wakeup.cancel()
        self._wakeup = asyncio.get_running_loop().call_later(seconds, self.call_later, self._paint)

    def _paint(self) -> None:
        if not (self._painted_size and self._stack.modes):
            return
        if wait := self._throttle.wait(monotonic()):
            if self._throttle.should_ask():
                self._send(QUERY)
            self._paint_in(wait)
        elif changes := self._painter.paint(self._frame(self._painted_size)):
            self._throttle.sent(len(changes.encode()))
            self._send(changes)
            self._painted_at = monotonic()

    def _send(self, text: str) -> None:
        if self._driver:
            self._driver.write(text)

    def _poll(self) -> None:
        if self._stack.poll():
            self._paint()

    async def _work(self) -> None:
        """Each slice queues behind any keys that came meanwhile."""
        if self._stack.work():
            self._paint()
        self._working = self._stack.busy()
        if self._working:
            asyncio.get_running_loop().call_later(0.0005, self.call_later, self._work)
