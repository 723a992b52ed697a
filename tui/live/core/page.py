"""A full page of lines that scrolls and searches. Enter on a line opens its command."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import count, islice

from rules.model.text import fold
from rules.model.work import Work
from tui.drawing.lines import Line, Listing, rule
from tui.drawing.sheet import SheetLine
from tui.keys import COMMAND
from tui.live.core.display import Display
from tui.live.core.editor import Editor
from tui.live.core.stack import CANCEL, KeyTable, Mode, Stack, cancel_keys, list_steps, move_keys
from tui.words.catalogue import _

_LINES_AT_ONCE, _SLICES_AT_ONCE = 100, 4
_OVER = object()
_KEYS_THAT_WAIT = ("enter", "n", "N")  # they act on the line that is still being looked for


class Page(Mode):
    """A full page of lines, with a cursor and a search.

    Lines are fetched only as far as the GM scrolls, so a long log opens as fast as a short one. They are made
    afresh when `version` gives something new.
    """

    def __init__(
        self,
        stack: Stack,
        title: str,
        items: Callable[[int], Iterator[SheetLine]],
        *,
        version: Callable[[], Hashable],
        chosen: Callable[[str], None] = lambda command: None,
        enter_does: str = "",
    ) -> None:
        super().__init__(stack)
        self.title = title
        self.margin = 0  # the cells at its left that something else takes
        self._make_items = items
        self._version = version
        self._chosen = chosen
        self._enter_does = enter_does
        self._made_for: Hashable = None
        self._items: list[SheetLine] = []
        self._source: Iterator[SheetLine] = iter(())
        self._row = 0
        self._search: Editor | None = None
        self._wanted = ""
        self._missed = False
        self._is_whole = False  # every line has been fetched
        self._work: Work[None] | None = None  # a search, or the way to a far line
        self._held: list[str] = []

    def _fetch_towards(self, row: int) -> int:
        """Fetch a batch of lines towards a row, and return the nearest row that has been fetched.

        A row far past those is left for `work` to get to.
        """
        width = self.stack.size[0] - self.margin
        key = (self._version(), width)
        if key != self._made_for:
            self._made_for, self._items, self._source = key, [], self._make_items(width - 1)
            self._is_whole = False
        wanted = min(row + 1 - len(self._items), _LINES_AT_ONCE)
        if wanted > 0 and not self._is_whole:
            fetched = list(islice(self._source, wanted))
            self._items += fetched
            self._is_whole = len(fetched) < wanted
        return max(0, min(row, len(self._items) - 1))

    def _go_to(self, row: int) -> None:
        """Move the cursor to a row. If it is far past the fetched lines, carry on between keys."""
        self._row = self._fetch_towards(row)
        if self._row < row and not self._is_whole:
            self._begin_work(self._going_to(row))

    def _going_to(self, row: int) -> Work[None]:
        """Move the cursor towards a far row, pausing after each batch of lines."""
        while self._row < row and not self._is_whole:
            yield
            self._row = self._fetch_towards(row)

    def _finding(self, rows: Iterable[int]) -> Work[bool]:
        """Move the cursor to the first of these rows that has the wanted text, and return whether one has."""
        for looked_at, row in enumerate(rows, 1):
            while self._fetch_towards(row) < row and not self._is_whole:
                yield
            if row >= len(self._items):
                break
            if self._wanted in fold("".join(text for text, _ in self._items[row].line)):
                self._row = row
                return True
            if looked_at % _LINES_AT_ONCE == 0:
                yield
        return False

    def _searching(self, *stretches: Iterable[int]) -> Work[None]:
        """Look for the wanted text in each stretch of rows in turn, and note if it is in none."""
        for rows in stretches:
            if (yield from self._finding(rows)):
                return
        self._missed = True

    def _begin_work(self, work: Work[None]) -> None:
        """Start a search or a long move.

        Its first slices are done at once, so that a short page is done with before the next key.
        """
        self._work = work
        for _slice in range(_SLICES_AT_ONCE):
            self._advance()

    def _advance(self) -> None:
        """Do one slice of the search or the move. Once it is over, press the keys that waited for it."""
        if self._work and next(self._work, _OVER) is _OVER:
            self._work = None
            held, self._held = self._held, []
            for key in held:
                self.stack.press(key)

    def busy(self) -> bool:
        """Return whether a search or a move is still under way."""
        return self._work is not None

    def work(self) -> bool:
        """Do a slice of the search or the move, and return whether it is over."""
        self._advance()
        return not self._work

    def extra_keys(self) -> KeyTable:
        """Return the keys that a kind of page adds. They come before the usual ones, even during a search."""
        return {}

    def press(self, key: str) -> None:
        """Take a key. While a far line is being looked for, the key waits for it or ends the search."""
        if action := self.extra_keys().get(key):
            action()
            return
        self._missed = False
        if self._work and key in CANCEL:
            self._work, self._held = None, []
        elif self._work and (self._held or key in _KEYS_THAT_WAIT):
            self._held.append(key)
        else:
            if not self._search:
                self._work = None
            super().press(key)

    def key_table(self) -> KeyTable:
        """Return the keys that move, search, open a line's command and close, or those of an open search."""
        if self._search:
            return {**cancel_keys(self._close_search), "enter": self._search_for_typed}
        page = max(1, self.stack.size[1] - 4)
        return {
            self.stack.settings.key(COMMAND): self._leave_for_the_command_line,
            **cancel_keys(self.close),
            **move_keys(self._move, list_steps(page) | {" ": page}),
            "q": self.close,
            "/": self._open_search,
            "n": lambda: self._search_again(count(self._row + 1)),
            "N": lambda: self._search_again(range(self._row - 1, -1, -1)),
            "enter": self._open_command,
        }

    def press_other(self, key: str) -> None:
        """Type a key into the search, if it is open."""
        if self._search:
            self.stack.type_into(self._search, key)

    def _move(self, rows: int) -> None:
        """Move the cursor down by so many rows, or up if it is negative."""
        self._go_to(self._row + rows)

    def _open_command(self) -> None:
        """Hand on the command of the line under the cursor, if it has one."""
        if (item := self.item) and item.command:
            self._chosen(item.command)

    def _leave_for_the_command_line(self) -> None:
        """Close the page and begin a command, so that what is typed next is not taken for the page's keys."""
        self.close()
        if not self.stack.is_typing:
            self.stack.press(self.stack.settings.key(COMMAND))

    def _open_search(self) -> None:
        """Open the line in which a search is typed."""
        self._search = Editor()

    def _close_search(self) -> None:
        """Close the line in which a search is typed."""
        self._search = None

    def _search_for_typed(self) -> None:
        """Close the search's line, and look for its text from the cursor down and then from the top."""
        search, self._search = self._search, None
        if search and search.text:
            self._wanted = fold(search.text)
            self._begin_work(self._searching(count(self._row), range(self._row)))

    def _search_again(self, rows: Iterable[int]) -> None:
        """Look among these rows for the text of the last search, if there was one."""
        if self._wanted:
            self._begin_work(self._searching(rows))

    @property
    def item(self) -> SheetLine | None:
        """The item under the cursor, or None on an empty page."""
        self._row = self._fetch_towards(self._row)
        return self._items[self._row] if self._items else None

    def paste(self, text: str) -> None:
        """Insert pasted text into the search, if it is open."""
        if self._search:
            self._search.insert(text)

    @property
    def is_typing(self) -> bool:
        """Return whether the search is open."""
        return self._search is not None

    def show(self, display: Display) -> None:
        """Fetch the lines that are in sight, and show the page with its search and key hints."""
        if self._work:
            self._row = self._fetch_towards(self._row)
        else:
            self._go_to(self._row)
        self._fetch_towards(self._row + self.stack.size[1])
        missed = [[(f" {_('Not found.')}", "warn")]] if self._missed else []
        display.page, display.panel, display.keys = (
            self._listing,
            lambda width, height: missed,
            self._key_hints(),
        )
        display.editor, display.label = self._search, (" / ", "key")

    def _listing(self, width: int) -> Listing:
        """Return the fetched lines as a listing, under the title."""
        items, row, is_whole = self._items, self._row, self._is_whole

        def heading(shown: range) -> Line:
            """Return the title's rule, with arrows where there are more lines out of sight."""
            more = shown.stop < len(items) or not is_whole
            return rule(self.title, width, ("↑" if shown.start else "") + ("↓" if more else ""))

        def line(y: int) -> Line:
            """Return one row, with a pointer if the cursor is on it."""
            return [("▸" if y == row else " ", "key"), *items[y].line]

        return Listing(len(items), line, heading, range(row, row + 1))

    def _key_hints(self) -> list[tuple[str, str]]:
        """Return the keys for the footer to suggest."""
        if self._search:
            return [(_("Enter"), _("search")), ("Esc", _("cancel"))]
        if self._work:
            return [("…", _("searching")), ("Esc", _("stop"))]
        keys = [(_("Enter"), self._enter_does)] if self._items and self._items[self._row].command else []
        keys += [("↑↓", _("move")), ("/", _("search"))]
        if self._wanted:
            keys.append(("n N", _("next, previous")))
        return [*keys, ("Esc", _("back"))]
