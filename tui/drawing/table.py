"""The board's table: a row for each character, of as many lines as it needs."""

from bisect import bisect_left, bisect_right
from collections.abc import Container
from itertools import accumulate, zip_longest

from rules.model.state import Character
from rules.views.gm import Row
from tui.drawing.cells import fact_span
from tui.drawing.columns import GUTTER, ColumnWidths, armour_title, columns
from tui.drawing.lines import Frame, Line, Listing, cells, off_screen, pad, spread, to_width, width_of
from tui.drawing.row import (
    armour_cell,
    counter_cell,
    group_cells,
    hazards_cell,
    health_cell,
    lead_cell,
    line_of_the_dead,
    task_cell,
)
from tui.drawing.view import View
from tui.words.catalogue import _

_MOST_LINES = 5
_MOST_MEASURED_WHOLE, _BLOCK = 100, 20


def rows_near(cursor: int, count: int, screen_height: int) -> range:
    """Return the rows that could be in sight. They move a block at a time, so that columns seldom change."""
    if count <= _MOST_MEASURED_WHOLE:
        return range(count)
    first = cursor - cursor % _BLOCK
    return range(max(0, first - screen_height), min(count, first + _BLOCK + screen_height))


class BoardTable:
    """The board's rows laid out for one state and width, and drawn only as they come into sight."""

    def __init__(self, view: View, width: int, near: range) -> None:
        """Measure the columns and rows. Only the rows `near` the cursor count; any other is one line."""
        self._view = view
        self._width = width
        measured = [row for row in view.rows[near.start : near.stop] if row is not view.dead] or view.rows
        self._columns = columns(view, [character for row in measured for character in row], width)
        self._is_anyone_doing = any(
            len(row) > 1 or view.tasks(row[0].id) or view.tagged(row[0].id) for row in measured
        )
        heights = (self._height(row) if index in near else 1 for index, row in enumerate(view.rows))
        self._tops = [0, *accumulate(heights)]  # the line on which each row begins
        self._bodies: dict[int, Frame] = {}

    def listing(self, cursor: int, marks: Container[str]) -> Listing:
        """Return the table as lines that scroll, with the cursor on one row and these characters marked."""

        def line(y: int) -> Line:
            """Draw the line of the table that is `y` lines from its top."""
            row_number = bisect_right(self._tops, y) - 1
            row, within, sizes = self._view.rows[row_number], y - self._tops[row_number], self._columns
            if row is self._view.dead:
                return line_of_the_dead(row, self._width, row_number == cursor, row[0].id in marks)
            if within:
                return [(" " * (GUTTER + sizes.initiative + sizes.name), ""), *self._body(row_number)[within]]
            return (
                lead_cell(self._view, row, sizes, row_number == cursor, row[0].id in marks)
                + self._body(row_number)[0]
            )

        return Listing(self._tops[-1], line, self._heading, range(*self._tops[cursor : cursor + 2]))

    def _heading(self, shown: range) -> Line:
        """Draw the columns' titles, and how many rows are above and below the lines shown."""
        sizes = self._columns
        titles = (
            _("Health") if sizes.health_bar else _("HP"),
            armour_title(self._view),
            _("Hazard"),
            sizes.counter_title,
            _("Doing") if self._is_anyone_doing else "",
        )
        parts = [pad(title, width) for title, width in zip(titles, sizes.body, strict=True) if width]
        text = " " * (GUTTER + sizes.initiative) + " ".join([pad(_("Name"), sizes.name), *parts])
        above = bisect_left(self._tops, shown.start)
        below = len(self._tops) - bisect_right(self._tops, shown.stop)
        return spread([(text.rstrip(), "dim")], [(off_screen(above, below), "key")], self._width)

    def _height(self, row: Row) -> int:
        """Return how many lines a row takes."""
        if len(row) > 1:
            return 1
        actions = len(self._view.tasks(row[0].id))
        hazards = len(self._view.harm(row[0].id)) if self._columns.hazard_kind else 1
        return min(
            _MOST_LINES,
            max(1, hazards, len(self._view.counters(row[0].id)), len(self._tag_lines(row[0], actions))),
        )

    def _tag_lines(self, character: Character, actions: int) -> Frame:
        """Draw a character's tags beside each action's line, and then on lines of their own."""
        sizes = self._columns
        lines: Frame = [[] for _ in range(actions)]
        for fact in self._view.tagged(character.id):
            text, style = fact_span(fact, fact.tag)
            room = sizes.tags if len(lines) <= actions else sizes.doing
            if lines and width_of(lines[-1]) + len(gap := "  " if lines[-1] else " ") + cells(text) <= room:
                lines[-1] += [(gap, ""), (text, style)]
            else:
                lines.append([(text, style)])
        return lines

    def _doing(self, character: Character) -> Frame:
        """Draw a character's Doing column: their actions, with their tags."""
        actions = self._view.tasks(character.id)
        begun = [task_cell(self._view, task, character.id, self._columns) for task in actions]
        tags = self._tag_lines(character, len(actions))
        return [(action or []) + rest for action, rest in zip_longest(begun, tags)]

    def _body(self, row_number: int) -> Frame:
        """Return a row's lines to the right of its name, which are cached as the cursor leaves them be."""
        if row_number not in self._bodies:
            row = self._view.rows[row_number]
            parts = group_cells(self._view, row, self._columns) if len(row) > 1 else self._cells(row[0])
            self._bodies[row_number] = [
                _across(side_by_side, self._columns) for side_by_side in zip_longest(*parts)
            ]
        return self._bodies[row_number]

    def _cells(self, character: Character) -> list[Frame]:
        """Draw each of a character's columns to the right of the name."""
        view, sizes = self._view, self._columns
        return [
            [health_cell(character, sizes)],
            [armour_cell(view, character, sizes)],
            hazards_cell(view, character, sizes),
            [counter_cell(view, counter, character.id, sizes) for counter in view.counters(character.id)],
            self._doing(character),
        ]


def _across(parts: tuple[Line | None, ...], sizes: ColumnWidths) -> Line:
    """Join one line of each column into a line of the table."""
    line: Line = []
    for part, width in zip(parts, sizes.body, strict=True):
        if width:
            line += [(" ", ""), *to_width(part or [], width)]
    return line
