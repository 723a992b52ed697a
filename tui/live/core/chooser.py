"""A short list in the panel, of which one key picks an entry."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from rules.model.text import begins
from tui.drawing.lines import Frame, Line, cells, pad, pointer, rule, window
from tui.live.core.display import Display
from tui.live.core.stack import ARROW_AND_TAB_STEPS, KeyTable, Mode, Stack, cancel_keys, move_keys
from tui.words.catalogue import _


class ChooserEntry(Struct, frozen=True):
    """One row of a chooser: its label, the key that picks it, and a remark."""

    label: str
    letter: str = ""
    about: str = ""
    is_faint: bool = False


class Chooser(Mode):
    """A list from which the GM picks one entry, whose place is then given to `chosen`.

    With no `row` to start on, Enter alone picks nothing.
    """

    def __init__(
        self,
        stack: Stack,
        title: str,
        entries: Sequence[ChooserEntry],
        chosen: Callable[[int], None],
        row: int | None = 0,
    ) -> None:
        super().__init__(stack)
        self._title = title
        self._chosen = chosen
        self.entries = entries
        self.row = row
        self._typed = ""  # the letters that have picked nothing

    def key_table(self) -> KeyTable:
        """Return the keys that cancel, move the cursor, and pick the entry under it."""
        return {
            **cancel_keys(self.close),
            **move_keys(self._move, ARROW_AND_TAB_STEPS),
            "enter": self._choose_current,
        }

    def press_other(self, key: str) -> None:
        """Choose the first entry that has this letter, or else move to the one that begins as typed.

        If none does, the cursor goes, so that Enter cannot pick what was not asked for.
        """
        letters = [entry.letter for entry in self.entries]
        if key in letters:
            self.choose(letters.index(key))
        elif len(key) == 1 and key.isalpha():
            self._typed += key
            begun = (row for row, entry in enumerate(self.entries) if begins(entry.label, self._typed))
            self.row = next(begun, None)

    def _move(self, rows: int) -> None:
        """Move the cursor, round the ends of the list. With no cursor yet, put it on the first entry."""
        self._typed = ""
        self.row = 0 if self.row is None else (self.row + rows) % len(self.entries)

    def _choose_current(self) -> None:
        """Choose the entry under the cursor, if there is a cursor."""
        if self.row is not None:
            self.choose(self.row)

    def choose(self, place: int) -> None:
        """Close the list, and hand on the place of the chosen entry."""
        self.close()
        self._chosen(place)

    def show(self, display: Display) -> None:
        """Show the list in the panel, with hints for picking and cancelling."""
        display.panel = self._panel
        display.keys = [(_("a letter"), _("pick")), ("↑↓ " + _("Enter"), _("pick")), ("Esc", _("cancel"))]

    def _panel(self, width: int, height: int) -> Frame:
        """Return the panel's lines: the title, and as many entries round the cursor as fit."""
        widest = min(width - len(" ▸ "), max(cells(entry.label) for entry in self.entries))
        shown = window(self.row or 0, len(self.entries), max(1, height - 1))
        return [rule(self._title, width), *(self._entry_line(row, widest) for row in shown)]

    def _entry_line(self, row: int, widest: int) -> Line:
        """Return the line of one entry, with its label padded to `widest`."""
        entry, is_here = self.entries[row], row == self.row
        usual_style = "dim" if entry.is_faint else "bold"
        return [
            pointer(is_here),
            (f"{entry.letter}  " if entry.letter else "", "key"),
            (pad(entry.label, widest), "cursor" if is_here else usual_style),
            (f"  {entry.about}" if entry.about else "", "dim"),
        ]
