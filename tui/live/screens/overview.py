"""The overview, on which a thread's number begins the command that closes it."""

from collections.abc import Callable
from functools import partial
from string import digits

from tui import keys
from tui.drawing.lines import paragraph
from tui.drawing.overview import overview_page
from tui.live.core.controller import Controller
from tui.live.core.display import Display
from tui.live.core.page import Page
from tui.live.core.stack import KeyTable, Stack
from tui.words.catalogue import _
from tui.words.commands import words
from tui.words.phrases import tr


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
        """Return the key that imports, and the digits if a thread is open. A search leaves none."""
        if self.is_typing or self.busy():
            return {}
        numbers = digits if self._controller.view.campaign.threads else ""
        closing: KeyTable = {digit: partial(self._begin, f"{words('done')} {digit}") for digit in numbers}
        return closing | {self.stack.settings.key(keys.IMPORT): self._open_import}

    def _open_import(self) -> None:
        """Go back to the board, and open its prompt for a file to import."""
        self.close()
        self.stack.modes[0].press(self.stack.settings.key(keys.IMPORT))

    def show(self, display: Display) -> None:
        """Show the overview, with a hint for closing a thread if one is open."""
        super().show(display)
        if not (self._controller.game.campaign.notebooks or self.is_typing or self._missed):
            key = self.stack.settings.label(keys.IMPORT)
            advice = tr("To read your own notes here, press {key} and give a file or a folder.", key=key)
            display.panel = lambda width, height: paragraph(advice, "dim", width)
        if "1" in self.extra_keys():
            display.keys.insert(0, ("1-9", _("close a thread")))
