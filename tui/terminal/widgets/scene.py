"""The regions under the board: clocks, Next turn, the encounter's notes, the log and the selected sheet."""

from itertools import groupby

from tui.drawing.lines import Frame, paragraph, rule
from tui.drawing.log import log_lines
from tui.drawing.panels import next_turn
from tui.drawing.side_sheet import side_sheet
from tui.live.core.display import Display, Drawer
from tui.terminal.widgets.lines import Block
from tui.words.catalogue import _

_FEWEST_LOG_ROWS, _MOST_LOG_ROWS = 3, 12
_FEW_ROWS = 5  # of the table, which leave room for notes even in a window of middling height


def _log_has_changed(before: Display, now: Display) -> bool:
    """Return whether the log differs between two displays, without the work of reading it."""
    return (bool(before.log), before.log_version) != (bool(now.log), now.log_version)


def _latest_log(display: Display, width: int, height: int) -> Frame:
    """Return a heading and the latest lines of the log, which are wrapped for the players."""
    is_the_players = display.view is None  # who have no whole log to look in
    told = log_lines(display.log(), width, height - 1, wraps=is_the_players) if display.log else []
    return [rule(_("Log"), width), *told] if told else []


def _rows_of_the_last_step(display: Display, width: int) -> int:
    """Return how many rows the log needs for its heading and all of the last step."""
    for _step, lines in groupby(display.log() if display.log else (), lambda line: (line.step, line.turn)):
        return 1 + len(log_lines(lines, width, _MOST_LOG_ROWS, wraps=False))
    return 0


class ClocksRegion(Block):
    """The scene's clocks, with the rest of a split party above them."""

    def lines(self, width: int, height: int) -> Frame:
        """Return the lines on those who are elsewhere, and then the clocks in the room that is left."""
        others = self.state.elsewhere(width, height) if self.state.elsewhere else []
        room = height - len(others)
        return others + (self.state.clocks(width, room) if self.state.clocks and room else [])


class NextTurn(Block):
    """The panel that says what the next turn will bring."""

    def __init__(self, more_key: str) -> None:
        super().__init__()
        self._more_key = more_key

    def lines(self, width: int, height: int) -> Frame:
        """Return the lines on what the next turn will bring, which the view remembers for each size."""
        if not (view := self.state.view):
            return []
        return view.remembered(
            ("next", width, height), lambda: next_turn(view, width, height, self._more_key)
        )


class NotesRegion(Block):
    """The scene's notes. They take the place of the log, or of Next turn, while that is empty.

    A scene's section takes all the room that is left, and the log is then drawn here, under it.
    """

    def __init__(self) -> None:
        super().__init__()
        self._section: Frame = []  # all of it that could be shown

    def show(self, display: Display) -> None:
        """Take the new display, and stand in for the log if it is empty."""
        if has_news := _log_has_changed(self.state, display):
            self.set_class(bool(display.log and not any(display.log())), "-instead-of-log")
        self.set_class(display.section is not None, "-section")
        view = display.view
        has_notes = bool(view and view.encounter.notes and not display.section)
        self.set_class(bool(view and has_notes and not any(view.next_turn())), "-instead-of-next")
        self.set_class(bool(view and has_notes and len(view.rows) <= _FEW_ROWS), "-under-few")
        before = self._section
        self._section = (
            display.section(self.size.width or self.app.size.width, self.app.size.height)
            if display.section
            else []
        )
        if display.section and not has_news and self._section is before:
            self.state = display
        else:
            super().show(display)

    def _section_and_log(self, section: Drawer, width: int, height: int) -> Frame:
        """Return the section over the log, which has all of the last step, and any room to spare."""
        spare = height - len(section(width, self.app.size.height))
        rows = max(_FEWEST_LOG_ROWS, height // 4, spare)
        if rows < _MOST_LOG_ROWS:
            rows = max(rows, _rows_of_the_last_step(self.state, width))
        log = _latest_log(self.state, width, min(rows, height, _MOST_LOG_ROWS))
        room = height - len(log)
        return [*(section(width, room) if room else []), *log]

    def lines(self, width: int, height: int) -> Frame:
        """Return the section, or else the notes that fit: an imported scene's first, or else the latest."""
        if self.state.section:
            return self._section_and_log(self.state.section, width, height)
        if not self.state.view:
            return []
        here = self.state.view.encounter
        # Prepared notes are read from the top; of those that are typed in play, the latest matter.
        notes = here.notes[:height] if here.imported else here.notes[-height:]
        lines = [line for note in notes for line in paragraph(note, "", width, ("   ", ""))]
        return [rule(_("Scene notes"), width), *lines][:height] if lines else []


class Log(Block):
    """The latest lines of the log."""

    def show(self, display: Display) -> None:
        """Take the new display, and repaint only if the log has changed."""
        has_changed = _log_has_changed(self.state, display)
        self.set_class(display.section is not None, "-with-the-notes")
        self.state = display
        if has_changed:
            self.repaint()

    def lines(self, width: int, height: int) -> Frame:
        """Return a heading and the latest lines of the log."""
        return _latest_log(self.state, width, height)


class Sheet(Block):
    """The sheet or stat block of the character under the cursor."""

    def show(self, display: Display) -> None:
        """Take the new display, and style the region for no selection or for a stat block."""
        self.set_class(display.selected is None, "-empty")
        self.set_class(bool(display.selected and display.selected.text), "-monster")
        super().show(display)

    def lines(self, width: int, height: int) -> Frame:
        """Return the selected character's name over their stat block or sheet, or no lines for nobody."""
        view, character = self.state.view, self.state.selected
        if not view or not character:
            return []

        def draw() -> Frame:
            """Return the character's name and their stat block, or their sheet if they have no block."""
            if character.text:
                from tui.drawing.stat_block import fitted_block  # most games have none

                return [rule(character.name, width), *fitted_block(view, character, width, height - 1)]
            return [rule(character.name, width), *side_sheet(view, character, width, height - 1)]

        return view.remembered(("sheet", character.id, width, height), draw)
