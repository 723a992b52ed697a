"""The blows of the last attack, any of which one key settles again."""

from rules.mechanics.fights.ruling import HALF, NO_ATTACK, blows_in, usual_blow
from rules.mechanics.typed import CRITICAL, HIT, MISS
from rules.model.events import Event, Tone
from rules.model.messages import Message
from tui.drawing.lines import Frame, clip, pointer, rule, window
from tui.live.asking import run
from tui.live.controller import Controller
from tui.live.display import Display
from tui.live.editor import Editor
from tui.live.stack import CANCEL, Mode, Stack, movement
from tui.words.catalogue import LANGUAGES, _, language
from tui.words.phrases import say

# In English, then in Spanish.
_LETTERS = {MISS: "mf", HALF: "hm", CRITICAL: "cc", HIT: "ia"}


def open_ruling(stack: Stack, controller: Controller) -> None:
    if blows := blows_in(controller.game.last_step()[1]):
        stack.push(Ruling(stack, controller, blows))
    else:
        controller.tell(Message(NO_ATTACK), Tone.NOTICE)


class Ruling(Mode):
    def __init__(self, stack: Stack, controller: Controller, blows: list[Event]) -> None:
        super().__init__(stack)
        self._controller = controller
        self._seen = controller.game.campaign
        self._blows = blows
        self._row = usual_blow(blows)
        self._amount = Editor()
        self._by_letter = {letters[LANGUAGES.index(language())]: term for term, letters in _LETTERS.items()}

    @property
    def is_typing(self) -> bool:
        return bool(self._amount.text)

    def press(self, key: str) -> None:
        if key in CANCEL:
            self.close()
        elif key in ("up", "down") or (key in ("j", "k") and not self.is_typing):
            self._row = (self._row + movement(key, 1)) % len(self._blows)
        elif key == "enter" and self.is_typing:
            self._settle(self._amount.text)
        elif self.is_typing or key.isdecimal():
            self.stack.type_into(self._amount, key)
        elif key in self._by_letter:
            self._settle(self._by_letter[key].en)

    def _settle(self, how: str) -> None:
        self.close()
        run(self.stack, self._controller, f"blow {how} number={self._row + 1}", seen=self._seen)

    def show(self, display: Display) -> None:
        display.panel = self._listed
        if self.is_typing:
            display.editor, display.label = self._amount, (" = ", "key")
            display.keys = [(_("Enter"), _("do it")), ("Esc", _("cancel"))]
            return
        display.keys = [(letter, term.spoken(language())) for letter, term in self._by_letter.items()]
        display.keys += [
            ("0-9", _("another amount")),
            *[("↑↓", _("move"))] * (len(self._blows) > 1),
            ("Esc", _("cancel")),
        ]

    def _listed(self, width: int, height: int) -> Frame:
        lines: Frame = [
            [
                pointer(at == self._row),
                (clip(say(self._blows[at].message), width - 3), "bold" * (at == self._row)),
            ]
            for at in window(self._row, len(self._blows), max(1, height - 1))
        ]
        return [rule(_("Settle a blow again"), width), *lines]
