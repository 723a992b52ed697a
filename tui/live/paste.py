"""Several pasted lines, waiting for the GM to say that they are commands."""

from rules.model.events import Tone
from rules.model.messages import Message, Refusal
from rules.model.text import CONTROL
from rules.model.work import Work
from tui.drawing.lines import Frame, rule
from tui.live import job
from tui.live.controller import Controller, Waiting
from tui.live.display import Display
from tui.live.opening import ask_before_opening
from tui.live.stack import CANCEL, Mode, Stack
from tui.words.catalogue import _
from tui.words.phrases import tr


class Pasted(Mode):
    """Several pasted lines run as commands only when the GM says so."""

    def __init__(self, stack: Stack, controller: Controller, lines: list[tuple[int, str]]) -> None:
        super().__init__(stack)
        self._controller = controller
        self._lines = lines

    def press(self, key: str) -> None:
        if key in (*CANCEL, "enter"):
            self.close()
        if key == "enter":
            opening = (line for _, line in self._lines if self._controller.view.scene_opened_by(line))
            ask_before_opening(self.stack, self._controller, next(opening, ""), self._start, at_once=False)

    def _start(self) -> None:
        job.start(self.stack, self._controller, self._running(), lambda obstacle: None)

    def _running(self) -> Work[None]:
        for number, line in self._lines:
            try:
                yield from self._controller.performing(line)
            except (Refusal, Waiting) as obstacle:
                problem = (
                    obstacle.message
                    if isinstance(obstacle, Refusal)
                    else Message("The table must roll first.")
                )
                self._controller.tell(
                    Message("Line {line}: {problem}", line=number, problem=problem), Tone.BAD
                )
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
