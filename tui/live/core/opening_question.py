"""The question that the GM is asked before the players see something that was a secret."""

from collections.abc import Callable

from tui.drawing.lines import Frame, paragraph, rule
from tui.live.core.controller import Controller
from tui.live.core.display import Display
from tui.live.core.stack import KeyTable, Mode, Stack, cancel_keys
from tui.words.catalogue import _
from tui.words.phrases import tr


def ask_before_opening(stack: Stack, controller: Controller, line: str, go_on: Callable[[], None]) -> None:
    """Call `go_on`, once the GM has agreed if the line would show a prepared scene on the pages."""
    if controller.is_serving and (scene := controller.view.scene_opened_by(line)):
        question = tr("This shows {scene:title} on the players' pages. Go on?", scene=scene)
        stack.push(Opening(stack, _("A prepared scene"), question, go_on))
    else:
        go_on()


class Opening(Mode):
    """A question that waits for a yes. Only `y` agrees, so that no held Space or second Enter can."""

    def __init__(self, stack: Stack, title: str, question: str, go_on: Callable[[], None]) -> None:
        super().__init__(stack)
        self._title, self._question = title, question
        self._go_on = go_on

    def key_table(self) -> KeyTable:
        """Return the keys that decline (cancel or `n`) and agree (`y`, or the Spanish `s`)."""
        return {**cancel_keys(self.close), "n": self.close, "y": self._agree, "s": self._agree}

    def _agree(self) -> None:
        """Close the question, and go on with what was waiting for a yes."""
        self.close()
        self._go_on()

    def show(self, display: Display) -> None:
        """Show the question in the panel, and hide the command line and its choices."""
        display.panel, display.editor, display.choices = self._panel, None, None
        display.keys = [(_("y"), _("show it")), ("Esc", _("not yet"))]

    def _panel(self, width: int, height: int) -> Frame:
        """Return the lines of the question."""
        return [rule(self._title, width), *paragraph(self._question, "warn", width, ("   ", ""))][:height]
