"""The overview, on which a thread's number begins the command that closes it."""

from collections.abc import Callable
from functools import partial
from string import digits

from tui.drawing.overview import overview_page
from tui.live.core.controller import Controller
from tui.live.core.display import Display
from tui.live.core.page import Page
from tui.live.core.stack import KeyTable, Stack
from tui.words.catalogue import _
from tui.words.commands import words


class OverviewPage(Page):
    """The page of the overview. Enter begins a line's command, and a digit begins `done`."""

    def __init__(self, stack: Stack, controller: Controller, begin: Callable[[str], None]) -> None:
        super().__init__(
            stack,
            _("Overview"),
            lambda width: overview_page(controller.game, controller.view, width),
            version=lambda: (controller.view, controller.view.answered, controller.game.version),
            chosen=begin,
            enter_does=_("open"),
        )
        self._controller = controller
        self._begin = begin

    def extra_keys(self) -> KeyTable:
        """Return the digits, or no keys if no thread is open or the page is searching."""
        if self.is_typing or self.busy() or not self._controller.view.campaign.threads:
            return {}
        return {digit: partial(self._begin, f"{words('done')} {digit}") for digit in digits}

    def show(self, display: Display) -> None:
        """Show the overview, with a hint for closing a thread if one is open."""
        super().show(display)
        if self.extra_keys():
            display.keys.insert(0, ("1-9", _("close a thread")))
