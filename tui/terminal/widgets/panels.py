"""The regions above and below the scene."""

from tui.drawing.lines import Frame, key_hints
from tui.terminal.widgets.lines import Block


class Header(Block):
    """The top row: the campaign, the turn, and whether the game is saved."""

    def lines(self, width: int, height: int) -> Frame:
        """Return the display's top row, or no lines if it has none."""
        return self.state.header(width, height) if self.state.header else []


class Panel(Block):
    """The status line, or whatever is open in its place: a menu, the grid, a preview."""

    def lines(self, width: int, height: int) -> Frame:
        """Return the lines of the display's panel, cut to the height."""
        return self.state.panel(width, height)[:height] if self.state.panel else []


class Choices(Block):
    """The rows under the command line that say what it wants next."""

    def lines(self, width: int, height: int) -> Frame:
        """Return the lines of the display's choices, or none if it offers none."""
        return self.state.choices(width, height) if self.state.choices else []


class Footer(Block):
    """The last row, which suggests keys."""

    def lines(self, width: int, height: int) -> Frame:
        """Return one line of key hints, or no lines if there are no hints."""
        return [key_hints(self.state.keys, width)] if self.state.keys else []
