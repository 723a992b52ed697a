"""The cursor and the marks. They follow characters by id, whatever happens to the list."""

from rules.model.state import Character
from tui.drawing.view import View


class Selection:
    """The board's cursor, and the characters that are marked."""

    def __init__(self) -> None:
        self.cursor = ""
        self.row = 0
        self.is_on_the_dead = False
        self.marks: dict[str, None] = {}  # in the order they were made
        self._last_marks: dict[str, None] = {}

    def follow(self, view: View) -> None:
        """Keep the cursor and the marks on the same characters in a new view.

        The cursor does not follow someone who has just died into the folded row of the dead.
        """
        self.marks = {id: None for id in self.marks if id in view.row_of}
        row = view.row_of.get(self.cursor, self.row)
        has_been_folded_away = view.dead and row == len(view.rows) - 1 and not self.is_on_the_dead
        self.move_to(view, min(self.row, row - 1) if has_been_folded_away else row)

    def go_to_the_dead(self, view: View) -> None:
        """Move the cursor to the folded row of the dead, if there is one."""
        self.move_to(view, len(view.rows) - 1 if view.dead else self.row)

    def move_to(self, view: View, row: int) -> None:
        """Move the cursor to a row, or to the nearest that exists."""
        self.row = max(0, min(row, len(view.rows) - 1))
        self.cursor = view.rows[self.row][0].id if view.rows else ""
        self.is_on_the_dead = bool(view.dead) and self.row == len(view.rows) - 1

    def toggle(self, view: View) -> None:
        """Mark or unmark everyone in the cursor's row, and move down a row."""
        if not view.rows:
            return
        ids = dict.fromkeys(character.id for character in view.rows[self.row])
        if self.cursor in self.marks:
            self.marks = {id: None for id in self.marks if id not in ids}
        else:
            self.marks = self.marks | ids
        self.move_to(view, self.row + 1)

    def clear(self) -> None:
        """Clear the marks, and remember them for `bring_back`."""
        if self.marks:
            self._last_marks = self.marks
        self.marks = {}

    def bring_back(self, view: View) -> None:
        """Restore the marks that were last cleared."""
        self.marks = dict(self._last_marks)
        self.follow(view)

    def targets(self, view: View) -> list[Character]:
        """Return the marked characters, or else those in the cursor's row."""
        if self.marks:
            return [view.cast[id] for id in self.marks]
        return view.rows[self.row] if view.rows else []

    def state(self) -> tuple[str, ...]:
        """Return the ids under the cursor and the marks, to tell later whether the selection has changed."""
        return self.cursor, *self.marks
