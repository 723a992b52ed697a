"""The next passage to read aloud, shown whole to the GM before the players get it."""

from collections.abc import Callable, Iterator

from rules.model.text import CONTROL
from tui.drawing.lines import paragraph
from tui.drawing.sheet import SheetLine
from tui.live.core.display import Display
from tui.live.core.page import Page
from tui.live.core.stack import KeyTable, Stack
from tui.words.catalogue import _
from tui.words.phrases import tr

_MARGINS = ("  ", "")


class PassagePage(Page):
    """The page that shows the GM one passage, and calls `send` on Enter."""

    def __init__(self, stack: Stack, passages: tuple[str, ...], index: int, send: Callable[[], None]) -> None:
        def items(width: int) -> Iterator[SheetLine]:
            """Yield the passage, wrapped to the width."""
            for text in passages[index].split("\n"):
                yield from map(SheetLine, paragraph(CONTROL.sub(" ", text), "", width, _MARGINS))

        title = tr("To read aloud: {number} of {count}", number=index + 1, count=len(passages))
        super().__init__(stack, title, items, version=lambda: None)
        self._send = send

    def extra_keys(self) -> KeyTable:
        """Return Enter as the key that shows the players the passage, unless a search is being typed."""
        return {} if self.is_typing else {"enter": self._show_the_players}

    def _show_the_players(self) -> None:
        """Close the page, and send the passage to the players."""
        self.close()
        self._send()

    def show(self, display: Display) -> None:
        """Show the GM the passage, with a hint that Enter shows it to the players."""
        super().show(display)
        if not self.is_typing:
            display.keys = [(_("Enter"), _("show the players")), ("↑↓", _("move")), ("Esc", _("not yet"))]
