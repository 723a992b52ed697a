"""A short list in the panel, of which one key picks an entry."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from tui.drawing.lines import Frame, Line, cells, pad, pointer, rule, window
from tui.live.core.display import Display
from tui.live.core.stack import KeyTable, Mode, Stack, cancel_keys, move_keys
from tui.words.catalogue import _

_MOVES = {"down": 1, "tab": 1, "up": -1, "shift+tab": -1}


class Entry(Struct, frozen=True):
    label: str
    letter: str = ""
    about: str = ""
    is_faint: bool = False


class Chooser(Mode):
    """`chosen` is given the entry's place. With no `row` to start on, Enter alone picks nothing."""

    def __init__(
        self,
        stack: Stack,
        title: str,
        entries: Sequence[Entry],
        chosen: Callable[[int], None],
        row: int | None = 0,
    ) -> None:
        super().__init__(stack)
        self._title = title
        self._chosen = chosen
        self.entries = entries
        self.row = row

    def key_table(self) -> KeyTable:
        return {**cancel_keys(self.close), **move_keys(self._move, _MOVES), "enter": self._choose_current}

    def press_other(self, key: str) -> None:
        """Choose the first entry that has this letter, if any."""
        letters = [entry.letter for entry in self.entries]
        if key in letters:
            self.choose(letters.index(key))

    def _move(self, rows: int) -> None:
        """Move the cursor, round the ends of the list. With no cursor yet, put it on the first entry."""
        self.row = 0 if self.row is None else (self.row + rows) % len(self.entries)

    def _choose_current(self) -> None:
        """Choose the entry under the cursor, if there is a cursor."""
        if self.row is not None:
            self.choose(self.row)

    def choose(self, at: int) -> None:
        self.close()
        self._chosen(at)

    def show(self, display: Display) -> None:
        display.panel = self._listed
        display.keys = [(_("a letter"), _("pick")), ("↑↓ " + _("Enter"), _("pick")), ("Esc", _("cancel"))]

    def _listed(self, width: int, height: int) -> Frame:
        widest = min(width - len(" ▸ "), max(cells(each.label) for each in self.entries))
        shown = window(self.row or 0, len(self.entries), max(1, height - 1))
        return [rule(self._title, width), *(self._line(at, widest) for at in shown)]

    def _line(self, at: int, widest: int) -> Line:
        entry, is_here = self.entries[at], at == self.row
        return [
            pointer(is_here),
            (entry.letter and f"{entry.letter}  ", "key"),
            (pad(entry.label, widest), "cursor" if is_here else "dim" if entry.is_faint else "bold"),
            (entry.about and f"  {entry.about}", "dim"),
        ]
