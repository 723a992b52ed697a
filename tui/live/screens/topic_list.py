"""The list of the monsters, spells, conditions and rules that fit the board's search."""

from campaigns import bestiary
from rules.model.events import Tone
from rules.model.text import fold
from tui.drawing.lines import Frame, cells, off_screen, pad, pointer, rule, toned, window
from tui.drawing.topics import Topic, library_faults, topics_with
from tui.drawing.view import View
from tui.words.catalogue import _
from tui.words.phrases import say

_MOST_SHOWN = 6
_WIDEST_NAME = 36
_NONE = -1


class TopicList:
    """The topics that fit a text in a fifth-edition game. People come first, so it gives way to them.

    If someone fits the text, it lists only what has just that name, and picks nothing.
    """

    def __init__(self, view: View, typed: str, *, does_anyone_fit: bool) -> None:
        is_wanted = bool(typed.strip() and bestiary.edition_of(view.campaign))
        self.found = topics_with(view, typed) if is_wanted else []
        self._faults = library_faults(view) if is_wanted and not does_anyone_fit else []
        if does_anyone_fit:
            self.found = [topic for topic in self.found if fold(typed) in topic.spellings]
        self._top = self._row = 0 if self.found and not does_anyone_fit else _NONE

    @property
    def picked(self) -> Topic | None:
        """The topic that the pointer is on."""
        return None if self._row == _NONE else self.found[self._row]

    def move(self, rows: int) -> None:
        """Move the pointer down by so many rows, or up if it is negative."""
        self._row = max(self._top, min(len(self.found) - 1, self._row + rows))

    def drawn(self, width: int, height: int) -> Frame:
        """Return the rows around the pointer, and then what is wrong with the library."""
        faults = [line for fault in self._faults for line in toned(say(fault), Tone.NOTICE, width)]
        if not self.found:
            return faults
        shown = window(max(0, self._row), len(self.found), max(1, min(_MOST_SHOWN, height - 1 - len(faults))))
        widest = min(_WIDEST_NAME, max(cells(self.found[row].name) for row in shown))
        lines = [rule(_("Look up"), width, off_screen(shown.start, len(self.found) - shown.stop))]
        for row in shown:
            topic, is_picked = self.found[row], row == self._row
            name = (pad(topic.name, widest), "cursor" if is_picked else "bold")
            lines.append([pointer(is_picked), name, (f"  {topic.label}", "dim")])
        return lines + faults
