"""The help. Its search narrows the page, letter by letter, to the keys, commands and rules that match."""

from collections.abc import Callable, Iterator

from tui.drawing.help import help_page
from tui.drawing.sheet import Item
from tui.live.core.controller import Controller
from tui.live.core.page import Page
from tui.live.core.stack import CANCEL, Stack
from tui.words.catalogue import _


class HelpPage(Page):
    def __init__(self, stack: Stack, controller: Controller, chosen: Callable[[str], None]) -> None:
        super().__init__(
            stack,
            _("Help"),
            self._lines,
            version=lambda: (controller.view, self._words),
            chosen=chosen,
            enter_does=_("type this command"),
        )
        self._controller = controller
        self._words = ""

    def _lines(self, width: int) -> Iterator[Item]:
        return help_page(self.stack.settings, self._controller.view, width, self._words)

    def press(self, key: str) -> None:
        if key in CANCEL and (self._words or self._search):
            self._search = None
            self._narrow("")
        elif self._search and key in ("enter", "down"):
            self._search = None
            self._reach(self.stack.size[1])
            first_command = next((row for row, each in enumerate(self._items) if each.command), 0)
            self._row = first_command if self._words else 0
        else:
            super().press(key)
            self._follow_search()

    def paste(self, text: str) -> None:
        super().paste(text)
        self._follow_search()

    def _follow_search(self) -> None:
        if self._search:
            self._narrow(self._search.text.strip())

    def _narrow(self, words: str) -> None:
        self._words, self._row = words, 0
        self.title = f"{_('Help')}: {words}" if words else _("Help")
