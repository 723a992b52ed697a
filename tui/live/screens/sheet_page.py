"""The full sheet of someone in this scene."""

from collections.abc import Callable, Iterator

from tui.drawing.named_topics import named_on_sheet
from tui.drawing.sheet import SheetLine, sheet
from tui.drawing.stat_block import whole_block
from tui.drawing.topics import Topic
from tui.live.command_line.topic_page import PageWithNames
from tui.live.core.controller import Controller
from tui.live.core.stack import Stack
from tui.words.catalogue import _


class SheetPage(PageWithNames):
    """A character's sheet, which follows the game. Enter gives `begin` the command that changes a line."""

    def __init__(self, stack: Stack, controller: Controller, who: str, begin: Callable[[str], None]) -> None:
        super().__init__(
            stack,
            controller,
            controller.view.cast[who].name,
            self._lines,
            self._named_on_it,
            version=lambda: (controller.view, controller.view.answered, controller.game.version),
            chosen=begin,
            enter_does=_("change"),
        )
        self._who = who

    def _lines(self, width: int) -> Iterator[SheetLine]:
        """Yield the character's stat block, if they have one, and then their sheet."""
        view = self._controller.view
        if character := view.cast.get(self._who):
            if character.text:
                yield from (*map(SheetLine, whole_block(view, character, width)), SheetLine([]))
            yield from sheet(view, character, width)

    def _named_on_it(self) -> list[Topic]:
        """Return the spells and conditions that the sheet names."""
        view = self._controller.view
        return named_on_sheet(view, view.cast[self._who]) if self._who in view.cast else []
