"""The blows of the last attack, any of which one key settles again."""

from functools import partial

from rules.language.results import CRITICAL, HIT, MISS
from rules.model.events import Tone
from rules.model.messages import Message
from rules.model.terms import Term
from rules.views.commands import HALF, NO_ATTACK
from rules.views.step import StepView
from tui.live.core.chooser import Chooser, ChooserEntry
from tui.live.core.controller import Controller
from tui.live.core.display import Display
from tui.live.core.editor import Editor
from tui.live.core.stack import KeyTable, Stack, cancel_keys, move_keys
from tui.live.rolls.command_grids import run
from tui.words.catalogue import LANGUAGES, _, language
from tui.words.phrases import say

# In English, then in Spanish.
_LETTERS = {MISS: "mf", HALF: "hm", CRITICAL: "cc", HIT: "ia"}


def open_ruling(stack: Stack, controller: Controller) -> None:
    """Open the list of the last attack's blows, or say that the last step was no attack."""
    if (step := StepView(controller.game.last_step()[1])).blows:
        stack.push(BlowChooser(stack, controller, step))
    else:
        controller.tell(Message(NO_ATTACK), Tone.NOTICE)


class BlowChooser(Chooser):
    """The list of an attack's blows.

    A blow is chosen by saying what it is to be: a letter, or an amount and Enter.
    """

    def __init__(self, stack: Stack, controller: Controller, step: StepView) -> None:
        entries = [ChooserEntry(say(blow)) for blow in step.blows]
        super().__init__(stack, _("Change a blow"), entries, self._settle, step.usual_blow)
        self._controller = controller
        self._seen = controller.game.campaign
        self._how = Editor()
        self._by_letter = {letters[LANGUAGES.index(language())]: term for term, letters in _LETTERS.items()}

    @property
    def is_typing(self) -> bool:
        """Return whether another amount is being typed for the blow."""
        return bool(self._how.text)

    def key_table(self) -> KeyTable:
        """Return the keys that cancel, move and rule on a blow; while typing, Enter replaces the letters."""
        always = cancel_keys(self.close) | move_keys(self._move, {"down": 1, "up": -1})
        if self.is_typing:
            return always | {"enter": self._choose_current}
        rulings: KeyTable = {letter: partial(self._rule_as, term) for letter, term in self._by_letter.items()}
        return always | rulings | move_keys(self._move, {"j": 1, "k": -1})

    def press_other(self, key: str) -> None:
        """Type an amount, which begins with a digit."""
        if self.is_typing or key.isdecimal():
            self.stack.type_into(self._how, key)

    def _rule_as(self, ruling: Term) -> None:
        """Make the blow under the cursor a miss, a hit, a critical or half its damage."""
        self._how.set(ruling.en)
        self._choose_current()

    def _settle(self, place: int) -> None:
        """Run the `blow` command that changes the blow at this place in the list."""
        line, controller = f"blow {self._how.text} number={place + 1}", self._controller
        run(self.stack, controller, line, partial(controller.remember_command, line), self._seen)

    def show(self, display: Display) -> None:
        """Show the blows, with the editor if an amount is being typed, or else the rulings' letters."""
        super().show(display)
        if self.is_typing:
            display.editor, display.label = self._how, (" = ", "key")
            display.keys = [(_("Enter"), _("do it")), ("Esc", _("cancel"))]
            return
        rulings = [(letter, term.spoken(language())) for letter, term in self._by_letter.items()]
        moving = [("↑↓", _("move"))] if len(self.entries) > 1 else []
        display.keys = [*rulings, ("0-9", _("another amount")), *moving, ("Esc", _("cancel"))]
