"""A full page of lines that scrolls and searches. Enter on a line opens its command."""

from collections.abc import Callable, Hashable, Iterator

from rules.text import fold
from tui.drawing.lines import Frame, Line, fill, key_hints, rule
from tui.drawing.sheet import Item
from tui.live.editor import Editor
from tui.live.stack import CANCEL, Mode, Stack, movement
from tui.words.catalogue import _


class Page(Mode):
    """Lines are fetched only as far as the GM scrolls, so a long log opens as fast as a short one."""

    def __init__(
        self,
        stack: Stack,
        title: str,
        items: Callable[[int], Iterator[Item]],
        *,
        version: Callable[[], Hashable],
        chosen: Callable[[str], None],
        enter_does: str = "",
    ) -> None:
        super().__init__(stack)
        self._title = title
        self._make_items = items
        self._version = version
        self._chosen = chosen
        self._enter_does = enter_does
        self._made_for: Hashable = None
        self._items: list[Item] = []
        self._source: Iterator[Item] = iter(())
        self._row = self._top = 0
        self._search: Editor | None = None
        self._wanted = ""
        self._missed = False

    def _reach(self, row: int) -> int:
        """The nearest row that exists."""
        key = (self._version(), self.stack.size[0])
        if key != self._made_for:
            self._made_for, self._items, self._source = key, [], self._make_items(self.stack.size[0] - 1)
        while len(self._items) <= row and (item := next(self._source, None)):
            self._items.append(item)
        return max(0, min(row, len(self._items) - 1))

    def _find(self, start: int, direction: int) -> None:
        row = start
        while row >= 0 and self._reach(row) == row and self._items:
            if fold(self._wanted) in fold("".join(text for text, _ in self._items[row].line)):
                self._row, self._missed = row, False
                return
            row += direction
        self._missed = True

    def press(self, key: str) -> None:
        self._missed = False
        if self._search:
            self._press_searching(self._search, key)
            return
        page = max(1, self.stack.size[1] - 4)
        if key in (*CANCEL, "q"):
            self.close()
        elif rows := movement("pagedown" if key == " " else key, page):
            self._row = self._reach(self._row + rows)
            if abs(rows) == page:
                self._top = max(0, min(self._row, self._top + rows))
        elif key == "/":
            self._search = Editor()
        elif key in ("n", "N") and self._wanted:
            direction = 1 if key == "n" else -1
            self._find(self._row + direction, direction)
        elif key == "enter":
            self._row = self._reach(self._row)
            if self._items and self._items[self._row].command:
                self._chosen(self._items[self._row].command)

    def _press_searching(self, search: Editor, key: str) -> None:
        if key == "enter" and search.text:
            self._wanted = search.text
            self._find(self._row, 1)
            if self._missed:
                self._find(0, 1)
        if key in (*CANCEL, "enter"):
            self._search = None
        else:
            search.press(key)

    def paste(self, text: str) -> None:
        if self._search:
            self._search.insert(text)

    def draw(self, beneath: Frame, width: int, height: int) -> Frame:
        rows = max(1, height - 3)
        self._row = self._reach(self._row)
        if not self._top <= self._row < self._top + rows:
            self._top = max(0, self._row - rows // 2)
        more = self._reach(self._top + rows) == self._top + rows
        lines = [
            [("▸" if at == self._row else " ", "key"), *item.line]
            for at, item in enumerate(self._items[self._top : self._top + rows], self._top)
        ]
        heading = rule(self._title, width, "↑" * bool(self._top) + "↓" * more)
        return [beneath[0], heading, *fill(lines, width, rows), *fill([self._footer(width)], width, 1)]

    def _footer(self, width: int) -> Line:
        if self._search:
            return [(" / ", "key"), *self._search.draw(width - 3)]
        if self._missed:
            return [(f" {_('Not found.')}", "warn")]
        keys = [(_("Enter"), self._enter_does)] if self._items and self._items[self._row].command else []
        keys += [("↑↓", _("move")), ("/", _("search")), *[("n N", _("next, previous"))] * bool(self._wanted)]
        return key_hints([*keys, ("Esc", _("back"))], width)
