"""The regions above and below the scene."""

from tui.drawing.lines import Frame, key_hints
from tui.terminal.widgets.lines import Block


class Header(Block):
    def lines(self, width: int, height: int) -> Frame:
        return self.state.header(width, height) if self.state.header else []


class Panel(Block):
    """The status line, or whatever is open in its place: a menu, the grid, a preview."""

    def lines(self, width: int, height: int) -> Frame:
        return self.state.panel(width, height)[:height] if self.state.panel else []


class Choices(Block):
    """What the command line wants next."""

    def lines(self, width: int, height: int) -> Frame:
        return self.state.choices(width, height) if self.state.choices else []


class Footer(Block):
    def lines(self, width: int, height: int) -> Frame:
        return [key_hints(self.state.keys, width)] if self.state.keys else []
