"""What is on the screen just now. Each mode fills it in over those beneath it, and the widgets draw it."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from rules.model.state import Character
from rules.views.log import LogLine
from tui.drawing.lines import Frame, Listing, Span
from tui.drawing.view import View
from tui.live.core.editor import Editor

Drawer = Callable[[int, int], Frame]  # lines for a width, and at most so many


class Display(Struct):
    """The parts of the screen, mostly as functions that draw them. A part that is None is not shown."""

    header: Drawer | None = None
    board: Callable[[int], Listing] | None = None
    clocks: Drawer | None = None
    elsewhere: Drawer | None = None  # the rest of a split party
    view: View | None = None  # for Next turn and the notes
    section: Drawer | None = None  # of the GM's notes, if the scene was made from one
    selected: Character | None = None  # whose sheet shows
    log: Callable[[], Iterator[LogLine]] | None = None  # latest first
    log_version: object = None  # changes when the log does
    page: Callable[[int], Listing] | None = None  # takes the place of all from the board to the log
    panel: Drawer | None = None  # the status, a menu, the grid or a preview
    editor: Editor | None = None
    label: Span = ("", "")  # before the editor
    choices: Drawer | None = None
    keys: list[tuple[str, str]] = []
