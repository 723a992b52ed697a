"""The regions that scroll: the board, and a full page."""

from collections.abc import Callable

from textual.geometry import Size
from textual.scroll_view import ScrollView

from tui.drawing.lines import Frame, Listing
from tui.live.core.display import Display
from tui.terminal.widgets.lines import Lines

_EMPTY = Listing(0, lambda y: [], lambda shown: [])


class Scroller(Lines, ScrollView):
    """A listing under its heading, scrolled so that its cursor is in sight."""

    def source(self) -> Callable[[int], Listing] | None:
        """Return the display's function that makes this region's listing, or None to hide the region."""
        raise NotImplementedError

    def _listing(self) -> Listing:
        """Return the listing at the screen's width. It is empty while the region is hidden."""
        source = self.source()
        return source(self.app.size.width) if source else _EMPTY

    def show(self, display: Display) -> None:
        """Show the display's listing scrolled to its cursor, or hide the region if there is none."""
        self.state = display
        self.display = self.source() is not None
        if self.display:
            self.virtual_size = Size(self.app.size.width, self._listing().height + 1)
            self._follow_cursor()
            self.repaint()
        else:
            self.forget_lines()

    def on_resize(self) -> None:
        """Keep the cursor in sight at the new size."""
        self._follow_cursor()

    def _shown(self) -> range:
        """Return the rows of the listing that are in sight."""
        top = round(self.scroll_y)
        return range(top, top + max(1, self.size.height - 1))

    def _follow_cursor(self) -> None:
        """Scroll the cursor's rows to the middle, if they are out of sight.

        So most moves repaint two lines and not all of them.
        """
        cursor, shown = self._listing().cursor, self._shown()
        top = shown.start
        if cursor and not (cursor[0] in shown and cursor[-1] in shown):
            top = cursor.start - max(0, len(shown) - len(cursor)) // 2
        if self.size.height:
            self.scroll_to(y=max(0, top), animate=False, force=True, immediate=True)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        """Have every line worked out again when the region scrolls."""
        self.forget_lines()
        super().watch_scroll_y(old_value, new_value)

    def visible_lines(self) -> Frame:
        """Return the listing's heading and the lines that are scrolled into sight."""
        listing, shown = self._listing(), self._shown()
        return [listing.heading(shown), *(listing.line(y) for y in shown if y < listing.height)]


class BoardRegion(Scroller):
    """The table of the scene's characters."""

    def source(self) -> Callable[[int], Listing] | None:
        """Return the display's function that makes the table of characters, or None if it has none."""
        return self.state.board


class PageRegion(Scroller):
    """A full page, such as the help or the log, which takes the place of the scene."""

    def source(self) -> Callable[[int], Listing] | None:
        """Return the display's function that makes the open page, or None if no page is open."""
        return self.state.page
