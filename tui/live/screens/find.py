"""Finding a character by a few letters."""

from rules.model.text import fold
from tui.live.core.controller import Controller
from tui.live.core.display import Display
from tui.live.core.editor import Editor
from tui.live.core.stack import KeyTable, Mode, Stack, cancel_keys
from tui.words.catalogue import _


class Find(Mode):
    """The search for a character, in which the cursor follows the name as it is typed."""

    def __init__(self, stack: Stack, controller: Controller) -> None:
        super().__init__(stack)
        self._controller = controller
        self._editor = Editor()
        self._came_from = controller.selection.row
        self._found = True

    def key_table(self) -> KeyTable:
        """Return the keys that put the cursor back (cancel) or leave it on the match (Enter)."""
        return {**cancel_keys(self._go_back), "enter": self.close}

    def press_other(self, key: str) -> None:
        """Type a key into the search, and move the cursor to the match."""
        self.stack.type_into(self._editor, key)
        self._seek()

    def _go_back(self) -> None:
        """Close the search, and put the cursor back where it was."""
        self._controller.selection.move_to(self._controller.view, self._came_from)
        self.close()

    def paste(self, text: str) -> None:
        """Insert pasted text into the search, and move the cursor to the match."""
        self._editor.insert(text.strip())
        self._seek()

    def _seek(self) -> None:
        """Move the cursor to the character whose name best fits the text, and unfold the dead if need be."""
        view, wanted = self._controller.view, fold(self._editor.text)
        fitting = [character for character in view.cast.values() if wanted in fold(character.name)]
        self._found = bool(fitting)
        if fitting and wanted:
            best = min(
                fitting,  # the whole name is best, and then its start
                key=lambda character: (
                    fold(character.name) != wanted,
                    not fold(character.name).startswith(wanted),
                ),
            )
            if best in view.dead:
                self._controller.fold_the_dead(False)
                view = self._controller.view
            self._controller.selection.move_to(view, view.row_of[best.id])

    @property
    def is_typing(self) -> bool:
        """Return True, as letters go into the name that is sought."""
        return True

    def show(self, display: Display) -> None:
        """Show the search line, with a warning if nobody matches."""
        missed = [] if self._found else [[(f" {_('Not found.')}", "warn")]]
        display.panel = lambda width, height: missed
        display.editor, display.label = self._editor, (" / ", "key")
        display.keys = [(_("Enter"), _("stay there")), ("Esc", _("cancel"))]
