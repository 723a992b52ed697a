"""The Line API widgets that the regions are made of."""

from functools import cached_property

from rich.segment import Segment
from rich.style import Style
from textual import geometry
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from tui.drawing.lines import Frame, Line, to_width, width_of
from tui.live.core.display import Display
from tui.terminal.themes import line_styles

_FILLED = {"cursor", "paper", "struck", "link", "offer"}  # a space in these shows
_LEAST_ROWS_LEFT = 6  # for the header, the footer and a little of the board


class StyledScreen(Screen[None], inherit_css=False):
    """Holds the styles that lines name, for all regions.

    Like them, it inherits none of Textual's own stylesheets, which would slow the start and style nothing.
    """

    BLANK = True

    @cached_property
    def line_styles(self) -> dict[str, Style]:
        """The Rich style for each name that a line's spans may give."""
        return line_styles(self.app.theme)


class Area(Widget, inherit_css=False):
    """Holds regions side by side or one under another, and draws nothing itself."""

    BLANK = True


class Region(Widget, inherit_css=False):
    """A part of the screen that draws from the display."""

    def show(self, display: Display) -> None:
        """Take the latest display, and repaint whatever it has changed."""
        raise NotImplementedError


class Lines(Region):
    """Draws lines of styled text, and repaints each only as far as it has changed."""

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self.state = Display()
        self._lines: Frame = []
        self._strips: dict[int, Strip] = {}
        self._lines_size: geometry.Size | None = None

    def visible_lines(self) -> Frame:
        """Return the lines to draw at the widget's present size."""
        raise NotImplementedError

    def repaint(self) -> None:
        """Work the lines out again, and have Textual repaint the parts that differ."""
        before, size = self._lines, self.size
        if size != self._lines_size:
            self.forget_lines()  # or one that is hidden would come back as it was
            self.refresh()  # they are drawn once they are asked for
            return
        self._draw()
        changed = [
            geometry.Region(0, y, _changed_width(was, now), 1)
            for y, (was, now) in enumerate(zip(before, self._lines, strict=True))
            if was != now
        ]
        if changed:
            self.refresh(*changed)

    def forget_lines(self) -> None:
        """Mark the lines as stale, so that they are all worked out when they are next asked for."""
        self._lines_size = None

    def _draw(self) -> None:
        """Work out the lines for the present size, and drop the cached strips of those that changed."""
        width, height = self._lines_size = self.size
        lines = self.visible_lines()[:height] if width and height else []
        drawn = [to_width(line, width) for line in lines + [[]] * (height - len(lines))]
        self._strips = {  # slices, as a strip may lie past the end of either list
            y: strip for y, strip in self._strips.items() if self._lines[y : y + 1] == drawn[y : y + 1]
        }
        self._lines = drawn

    def render_lines(self, crop: geometry.Region) -> list[Strip]:
        """Return the styled strips of a part of the widget, for Textual to paint.

        It replaces Textual's own, as the regions have no border, padding or background to add line by line.
        """
        if self.size != self._lines_size:
            self._draw()
        assert isinstance(self.screen, StyledScreen)
        styles, filters = self.screen.line_styles, self.app.get_line_filters()
        for y in crop.line_range:
            if y not in self._strips:
                line = self._lines[y] if y < len(self._lines) else [(" " * crop.right, "")]
                segments = [Segment(text, styles[name]) for text, name in _merged(line)]
                for line_filter in filters:
                    segments = line_filter.apply(segments, self.styles.background)
                self._strips[y] = Strip(segments)
        return [self._strips[y].crop(crop.x, crop.right) for y in crop.line_range]


def _merged(line: Line) -> Line:
    """Return a line with its neighbouring spans joined wherever they would look the same.

    Each change of style costs bytes, and a space looks the same in most styles.
    """
    merged: Line = []
    for text, style in line:
        if merged and (
            style == merged[-1][1] or (not text.strip() and _FILLED.isdisjoint((style, merged[-1][1])))
        ):
            merged[-1] = (merged[-1][0] + text, merged[-1][1])
        elif text:
            merged.append((text, style))
    return merged


def _changed_width(before: Line, after: Line) -> int:
    """Return how many cells from the left must be repainted to turn one line into another.

    Both are as wide as the widget.
    """
    before, after = list(before), list(after)
    while before and after and before[-1] == after[-1]:
        del before[-1], after[-1]
    return max(1, _inked_width(before), _inked_width(after))


def _inked_width(line: Line) -> int:
    """Return a line's width without the blank spans at its end."""
    while line and line[-1][1] not in _FILLED and not line[-1][0].strip():
        line = line[:-1]
    return width_of(line)


class Block(Lines):
    """A region that is as tall as its lines, if the stylesheet says `height: auto`."""

    def __init__(self) -> None:
        super().__init__()
        self._wanted_height = 0

    def lines(self, width: int, height: int) -> Frame:
        """Return the region's lines for a width, and for at most this height."""
        raise NotImplementedError

    def visible_lines(self) -> Frame:
        """Return the region's lines, drawn for its greatest height if all fit, or else for its real one."""
        is_whole = self.styles.is_auto_height and self._wanted_height <= self.size.height
        return self.lines(self.size.width, self._most_height() if is_whole else self.size.height)

    def _most_height(self) -> int:
        """Return the most rows that a block may take, which leaves some for the rest of the screen."""
        return max(1, self.app.size.height - _LEAST_ROWS_LEFT)

    def get_content_height(self, container: geometry.Size, viewport: geometry.Size, width: int) -> int:
        """Return how many rows the lines need at this width, for Textual's layout."""
        self._wanted_height = len(self.lines(width, self._most_height())) if width else 0
        return self._wanted_height

    def needs_layout(self) -> bool:
        """Return whether the lines need another height than the one that they were last laid out for."""
        width = self.size.width or self.app.size.width
        return (
            self.styles.is_auto_height and len(self.lines(width, self._most_height())) != self._wanted_height
        )

    def show(self, display: Display) -> None:
        """Take the new display and repaint, or lay out again if the region's height is to change."""
        self.state = display
        if self.needs_layout():
            self.forget_lines()
            self.refresh(layout=True)
        else:
            self.repaint()
