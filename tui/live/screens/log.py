"""The whole log, in which a key opens any step to be fixed."""

from collections.abc import Callable
from functools import partial

from tui.drawing.pages import log_page
from tui.live.command_line.fixing import FixStep
from tui.live.core.controller import Controller
from tui.live.core.display import Display
from tui.live.core.page import Page
from tui.live.core.stack import KeyTable, Stack
from tui.words.catalogue import _

_EDIT = "e"


class LogPage(Page):
    """The page of the whole log, on which Enter rewinds to a step and `e` fixes it."""

    def __init__(self, stack: Stack, controller: Controller, begin: Callable[[str], None]) -> None:
        super().__init__(
            stack,
            _("Log, latest first"),
            partial(log_page, controller.game),
            version=lambda: controller.game.version,
            chosen=begin,
            enter_does=_("rewind to here"),
        )
        self._controller = controller

    def extra_keys(self) -> KeyTable:
        """Return the key that fixes a step, or none while the page is searching or busy."""
        return {} if self.is_typing or self.busy() else {_EDIT: self._fix_step}

    def _fix_step(self) -> None:
        """Open the step under the cursor to be fixed, if the line belongs to one."""
        if self.item and self.item.step:
            self.stack.push(FixStep(self.stack, self._controller, self.item.step, self.close))

    def show(self, display: Display) -> None:
        """Show the log, with a hint for fixing if the cursor is on a step and the page is idle."""
        super().show(display)
        if self.item and self.item.step and not (self.is_typing or self.busy()):
            display.keys.insert(0, (_EDIT, _("fix this step")))
