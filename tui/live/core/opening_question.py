"""While pages are served, the GM is asked before the players see a scene that was being prepared."""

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
        stack.push(Opening(stack, scene, go_on))
    else:
        go_on()


class Opening(Mode):
    """The question whether to show the players a prepared scene.

    Only `y`, or the Spanish `s`, agrees, so that neither a held Space nor a second Enter can.
    """

    def __init__(self, stack: Stack, scene: str, go_on: Callable[[], None]) -> None:
        super().__init__(stack)
        self._scene = scene
        self._go_on = go_on

    def key_table(self) -> KeyTable:
        return {**cancel_keys(self.close), "n": self.close, "y": self._agree, "s": self._agree}

    def _agree(self) -> None:
        """Close the question, and go on with what was waiting for a yes."""
        self.close()
        self._go_on()

    def show(self, display: Display) -> None:
        display.panel, display.editor, display.choices = self._panel, None, None
        display.keys = [(_("y"), _("show it")), ("Esc", _("not yet"))]

    def _panel(self, width: int, height: int) -> Frame:
        """Return the panel's lines, which put the question."""
        question = tr("This shows {scene:title} on the players' pages. Go on?", scene=self._scene)
        return [rule(_("A prepared scene"), width), *paragraph(question, "warn", width, ("   ", ""))]
