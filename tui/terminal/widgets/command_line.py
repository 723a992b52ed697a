"""The line being typed. Textual's Input edits, scrolls and draws it."""

from collections.abc import Callable

from rich.cells import cell_len
from textual import geometry
from textual.app import ComposeResult
from textual.widgets import Input

from tui.drawing.lines import Frame, cells
from tui.live.core.display import Display
from tui.live.core.editor import Editor
from tui.terminal.widgets.lines import Lines, Region

# Textual names Alt+B and Alt+F as Ctrl and an arrow, and Alt+Backspace as Ctrl+W.
_EDITS: dict[str, Callable[[Input], None]] = {
    "left": Input.action_cursor_left,
    "right": Input.action_cursor_right,
    "ctrl+left": Input.action_cursor_left_word,
    "ctrl+right": Input.action_cursor_right_word,
    "home": Input.action_home,
    "ctrl+a": Input.action_home,
    "end": Input.action_end,
    "ctrl+e": Input.action_end,
    "backspace": Input.action_delete_left,
    "delete": Input.action_delete_right,
    "ctrl+d": Input.action_delete_right,
    "ctrl+w": Input.action_delete_left_word,
    "ctrl+u": Input.action_delete_left_all,
    "ctrl+k": Input.action_delete_right_all,
}


class Lead(Lines):
    """The sign or word before the line."""

    def show(self, display: Display) -> None:
        """Take the display's label, and lay the region out again if it has changed."""
        has_changed, self.state = display.label != self.state.label, display
        if has_changed:
            self.forget_lines()
            self.refresh(layout=True)

    def get_content_width(self, container: geometry.Size, viewport: geometry.Size) -> int:
        """Return the label's width, so that the line starts just after it."""
        return cells(self.state.label[0])

    def visible_lines(self) -> Frame:
        """Return the label as the only line."""
        return [[self.state.label]]


class CommandLine(Region):
    """The region in which a line is typed. It is hidden while no mode has an editor."""

    def __init__(self) -> None:
        super().__init__()
        self._input = Input(id="line", select_on_focus=False)
        self._input.cursor_blink = False
        self.display = False

    def compose(self) -> ComposeResult:
        """Yield the label and the input, side by side."""
        yield Lead()
        yield self._input

    def show(self, display: Display) -> None:
        """Load the display's editor and focus it, or hide the region if there is none."""
        self.display = display.editor is not None
        if display.editor:
            self._load(display.editor)
            self.screen.set_focus(self._input, scroll_visible=False)  # only so that it draws its cursor
            # A line that came in a burst has not been laid out yet, so Input could not scroll to its end.
            self.call_after_refresh(self._scroll_to_cursor)

    def _scroll_to_cursor(self) -> None:
        """Scroll a long line sideways until its cursor is in sight."""
        cursor = geometry.Region(cell_len(self._input.value[: self._input.cursor_position]), 0, 1, 1)
        self._input.scroll_to_region(cursor, animate=False, force=True, immediate=True)

    def edit(self, editor: Editor, key: str) -> None:
        """Apply a key that moves or deletes to an editor, by way of Textual's Input.

        The key router calls it, so that edits keep their place in a burst of keys.
        """
        if action := _EDITS.get(key):
            self._load(editor)
            action(self._input)
            editor.set(self._input.value, self._input.cursor_position)

    def _load(self, editor: Editor) -> None:
        """Copy an editor's text and cursor into the Input."""
        with self._input.prevent(Input.Changed):
            self._input.value = editor.text
        self._input.cursor_position = len(editor.before)
