"""A number that is typed on the board when no roll is waiting for it."""

from rules.model.events import Tone
from rules.model.messages import Message, Refusal
from tui.drawing.lines import Frame, toned
from tui.live.core.controller import Controller
from tui.live.core.display import Display
from tui.live.core.editor import Editor
from tui.live.core.stack import KeyTable, Mode, Stack, cancel_keys
from tui.live.rolls.command_grids import run
from tui.words.catalogue import _
from tui.words.commands import words
from tui.words.phrases import say, tr

KEEP = "="  # no result holds it, and no rhythm of play ends in it


class StrayNumber(Mode):
    """The mode that takes a number for which no roll is owed, and keeps it only if the GM says so.

    Up to Enter every key is text, so that `9 fire` fires none of the board's commands. Enter drops the
    number. The very next key may still keep it, and any other goes to the board.
    """

    def __init__(self, stack: Stack, controller: Controller, why: Message) -> None:
        super().__init__(stack)
        self._controller = controller
        self._why = why
        self._who = controller.view.spell(controller.view.rows[controller.selection.row])
        self._entry = Editor()
        self._is_dropped = False
        self._refusal = ""

    @property
    def is_typing(self) -> bool:
        """Return whether letters still go into the entry."""
        return not self._is_dropped

    def key_table(self) -> KeyTable:
        """Return the keys that cancel, drop the number, and keep it."""
        return {**cancel_keys(self.close), "enter": self._drop, KEEP: self._keep}

    def before_key(self) -> None:
        """Clear the last refusal."""
        self._refusal = ""

    def press_other(self, key: str) -> None:
        """Type a key into the entry, or give it to the board once the number has been dropped."""
        if self._is_dropped:
            self.close()
            self.stack.press(key)
        else:
            self.stack.type_into(self._entry, key)

    def paste(self, text: str) -> None:
        """Insert pasted text as one line, or give it to the board once the number has been dropped."""
        if self._is_dropped:
            self.close()
            self.stack.paste(text)
        else:
            self._entry.insert(" ".join(text.split()))

    def _drop(self) -> None:
        """End the entry, and say that it was not used. With nothing typed, just close."""
        if typed := self._entry.text.strip():
            self._is_dropped = True
            unused = Message("{why} {typed} was not used.", why=self._why, typed=typed)
            self._controller.tell(unused, Tone.NOTICE)
        else:
            self.close()

    def _keep(self) -> None:
        """Keep the number for the next roll of whoever is under the cursor, or show why it cannot be."""
        controller = self._controller
        try:
            line = controller.view.understand(f"{words('rolled')} {self._who} {self._entry.text}").line
        except Refusal as refusal:
            self._refusal, self._is_dropped = say(refusal.message), False
            return
        self.close()
        run(self.stack, controller, line, lambda: controller.remember_command(line))

    def show(self, display: Display) -> None:
        """Show the entry under the reason why it has no use, and the key that keeps it."""
        keep = (KEEP, tr("keep it for {who}'s next roll", who=self._who.replace('"', "")))
        if self._is_dropped:
            display.keys = [keep, *display.keys]
            return
        display.panel, display.editor, display.label = self._panel, self._entry, (" ? ", "warn")
        display.keys = [keep, (f"{_('Enter')} Esc", _("drop it"))]

    def _panel(self, width: int, height: int) -> Frame:
        """Return the lines of the refusal, or else of the reason why the number has no use."""
        if self._refusal:
            return toned(self._refusal, Tone.BAD, width)
        return toned(say(self._why), Tone.NOTICE, width)
