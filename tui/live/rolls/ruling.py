"""The blows of the last attack, any of which one key settles again."""

from rules.language.results import CRITICAL, HIT, MISS
from rules.model.events import Tone
from rules.model.messages import Message
from rules.views.commands import HALF, NO_ATTACK
from rules.views.step import StepView
from tui.live.core.chooser import Chooser, Entry
from tui.live.core.controller import Controller
from tui.live.core.display import Display
from tui.live.core.editor import Editor
from tui.live.core.stack import CANCEL, Stack
from tui.live.rolls.command_grids import run
from tui.words.catalogue import LANGUAGES, _, language
from tui.words.phrases import say

# In English, then in Spanish.
_LETTERS = {MISS: "mf", HALF: "hm", CRITICAL: "cc", HIT: "ia"}


def open_ruling(stack: Stack, controller: Controller) -> None:
    if (step := StepView(controller.game.last_step()[1])).blows:
        stack.push(Ruling(stack, controller, step))
    else:
        controller.tell(Message(NO_ATTACK), Tone.NOTICE)


class Ruling(Chooser):
    """A blow is chosen by saying what it is to be: a letter, or an amount and Enter."""

    def __init__(self, stack: Stack, controller: Controller, step: StepView) -> None:
        entries = [Entry(say(each)) for each in step.blows]
        super().__init__(stack, _("Change a blow"), entries, self._settle, step.usual_blow)
        self._controller = controller
        self._seen = controller.game.campaign
        self._how = Editor()
        self._by_letter = {letters[LANGUAGES.index(language())]: term for term, letters in _LETTERS.items()}

    @property
    def is_typing(self) -> bool:
        return bool(self._how.text)

    def press(self, key: str) -> None:
        if key in (*CANCEL, "up", "down") or (key == "enter" and self.is_typing):
            super().press(key)
        elif self.is_typing or key.isdecimal():
            self.stack.type_into(self._how, key)
        elif key in ("j", "k"):
            super().press("down" if key == "j" else "up")
        elif key in self._by_letter:
            self._how.set(self._by_letter[key].en)
            super().press("enter")

    def _settle(self, at: int) -> None:
        run(self.stack, self._controller, f"blow {self._how.text} number={at + 1}", seen=self._seen)

    def show(self, display: Display) -> None:
        super().show(display)
        if self.is_typing:
            display.editor, display.label = self._how, (" = ", "key")
            display.keys = [(_("Enter"), _("do it")), ("Esc", _("cancel"))]
            return
        rulings = [(letter, term.spoken(language())) for letter, term in self._by_letter.items()]
        moving = [("↑↓", _("move"))] if len(self.entries) > 1 else []
        display.keys = [*rulings, ("0-9", _("another amount")), *moving, ("Esc", _("cancel"))]
