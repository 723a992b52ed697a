"""The list of those who fit a search and are not in this scene."""

from rules.model.events import Tone
from rules.model.text import fold
from rules.views import people
from tui.drawing.lines import Frame, off_screen, rule, toned, window
from tui.drawing.people import people_lines
from tui.drawing.view import View
from tui.words.catalogue import _
from tui.words.phrases import say

_MOST_SHOWN = 6
_NOBODY = -1


class PeopleList:
    """Those elsewhere who fit a text. The first is picked, unless someone here fits or two share its name."""

    def __init__(self, view: View, typed: str, *, is_anyone_here: bool) -> None:
        self._view = view
        self.found = people.search(view.campaign, view.ended, typed)
        self._problems = {} if is_anyone_here or not typed else people.unreadable(view.campaign, view.ended)
        names = [fold(person.sheet.name) for person in self.found]
        is_plain = bool(names) and names.count(names[0]) == 1 and not is_anyone_here
        self._top = self._row = 0 if is_plain else _NOBODY

    @property
    def picked(self) -> people.Absentee | None:
        """Whoever the pointer is on."""
        return None if self._row == _NOBODY else self.found[self._row]

    def move(self, rows: int) -> None:
        """Move the pointer down by so many rows, or up if it is negative."""
        self._row = max(self._top, min(len(self.found) - 1, self._row + rows))

    def drawn(self, width: int, height: int) -> Frame:
        """Return the rows around the pointer, and then what is wrong with the first unreadable file."""
        view, lines = self._view, []
        if self.found:
            shown = window(max(0, self._row), len(self.found), max(1, min(_MOST_SHOWN, height - 1)))
            rows = [
                (person.sheet, people.last_seen(view.campaign, view.ended, person))
                for person in self.found[shown.start : shown.stop]
            ]
            more = off_screen(shown.start, len(self.found) - shown.stop)
            lines = [rule(_("Not here"), width, more), *people_lines(rows, self._row - shown.start)]
        for problem in list(self._problems.values())[:1]:
            lines += toned(say(problem.message), Tone.NOTICE, width)
        return lines
