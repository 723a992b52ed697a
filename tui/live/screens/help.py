"""The help. Its search narrows the page, letter by letter, to the keys, commands and rules that match."""

from collections.abc import Callable, Iterator

from tui.drawing.help import help_page
from tui.drawing.sheet import SheetLine
from tui.live.core.controller import Controller
from tui.live.core.page import Page
from tui.live.core.stack import KeyTable, Stack, cancel_keys
from tui.words.catalogue import _


class HelpPage(Page):
    """The page of help, which its search narrows as it is typed."""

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

    def _lines(self, width: int) -> Iterator[SheetLine]:
        """Return the items of the help that match the search."""
        return help_page(self.stack.settings, self._controller.view, width, self._words)

    def extra_keys(self) -> KeyTable:
        """Return the keys that show all the help again, and that go to the matches of an open search."""
        if self._search:
            return {**cancel_keys(self._show_all), "enter": self._go_to_matches, "down": self._go_to_matches}
        return cancel_keys(self._show_all) if self._words else {}

    def press(self, key: str) -> None:
        """Handle a key, and then narrow the help to the search."""
        super().press(key)
        self._follow_search()

    def _show_all(self) -> None:
        """Drop the search, and show the whole help again."""
        self._close_search()
        self._narrow("")

    def _go_to_matches(self) -> None:
        """Close the search's line, and put the cursor on the first command that matched."""
        self._close_search()
        self._fetch_towards(self.stack.size[1])
        first_command = next((row for row, item in enumerate(self._items) if item.command), 0)
        self._row = first_command if self._words else 0

    def paste(self, text: str) -> None:
        """Paste text into an open search, and then narrow the help to it."""
        super().paste(text)
        self._follow_search()

    def _follow_search(self) -> None:
        """Narrow the page to the text of the search, if one is being typed."""
        if self._search:
            self._narrow(self._search.text.strip())

    def _narrow(self, words: str) -> None:
        """Show only the help that matches these words, or all of it if there are none."""
        self._words, self._row = words, 0
        self.title = f"{_('Help')}: {words}" if words else _("Help")
