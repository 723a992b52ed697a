"""Two small modes of the board: finding a name, and confirming pasted lines."""

from rules.events import Tone
from rules.messages import Message, Refusal
from rules.odds.work import Work
from rules.text import CONTROL, fold
from tui.drawing.lines import Frame, rule
from tui.live import job
from tui.live.desk import Desk, Waiting
from tui.live.display import Display
from tui.live.editor import Editor
from tui.live.stack import CANCEL, Mode, Stack
from tui.words.catalogue import _
from tui.words.phrases import tr


class Find(Mode):
    """The cursor follows the name as it is typed."""

    def __init__(self, stack: Stack, desk: Desk) -> None:
        super().__init__(stack)
        self._desk = desk
        self._editor = Editor()
        self._came_from = desk.selection.row
        self._found = True

    def press(self, key: str) -> None:
        if key in CANCEL:
            self._desk.selection.move_to(self._desk.view, self._came_from)
        if key in (*CANCEL, "enter"):
            self.close()
        else:
            self.stack.type_into(self._editor, key)
            self._seek()

    def paste(self, text: str) -> None:
        self._editor.insert(text.strip())
        self._seek()

    def _seek(self) -> None:
        view, wanted = self._desk.view, fold(self._editor.text)
        fitting = [each for each in view.scene.cast.values() if wanted in fold(each.name)]
        self._found = bool(fitting)
        if fitting and wanted:
            best = min(
                fitting, key=lambda each: (fold(each.name) != wanted, not fold(each.name).startswith(wanted))
            )
            self._desk.selection.move_to(view, view.row_of[best.id])

    @property
    def is_typing(self) -> bool:
        return True

    def show(self, display: Display) -> None:
        missed = [] if self._found else [[(f" {_('Not found.')}", "warn")]]
        display.panel = lambda width, height: missed
        display.editor, display.label = self._editor, (" / ", "key")
        display.keys = [(_("Enter"), _("stay there")), ("Esc", _("cancel"))]


class Pasted(Mode):
    """Several pasted lines run as commands only when the GM says so."""

    def __init__(self, stack: Stack, desk: Desk, lines: list[tuple[int, str]]) -> None:
        super().__init__(stack)
        self._desk = desk
        self._lines = lines

    def press(self, key: str) -> None:
        if key in (*CANCEL, "enter"):
            self.close()
        if key == "enter":
            job.start(self.stack, self._desk, self._running(), lambda obstacle: None)

    def _running(self) -> Work[None]:
        for number, line in self._lines:
            try:
                yield from self._desk.performing(line)
            except (Refusal, Waiting) as obstacle:
                problem = (
                    obstacle.message
                    if isinstance(obstacle, Refusal)
                    else Message("The table must roll first.")
                )
                self._desk.tell(Message("Line {line}: {problem}", line=number, problem=problem), Tone.BAD)
                return
            yield

    def show(self, display: Display) -> None:
        display.panel = self._listed
        display.keys = [(_("Enter"), _("run them")), ("Esc", _("cancel"))]

    def _listed(self, width: int, height: int) -> Frame:
        shown = [
            [(f"   {CONTROL.sub('?', line[:width])}", "")] for _, line in self._lines[: max(1, height // 2)]
        ]
        return [rule(tr("{count} pasted lines", count=len(self._lines)), width), *shown]
