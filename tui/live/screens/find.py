"""Finding anyone in the campaign by a few letters, or else something to look up."""

from collections.abc import Callable
from contextlib import suppress

from rules.model.messages import Refusal
from rules.model.text import fold
from tui.drawing.lines import Frame
from tui.live.command_line.topic_page import TopicPage
from tui.live.core.controller import Controller
from tui.live.core.display import Display
from tui.live.core.editor import Editor
from tui.live.core.stack import KeyTable, Mode, Stack, cancel_keys, move_keys
from tui.live.screens.people_list import PeopleList
from tui.live.screens.person import PersonPage
from tui.live.screens.topic_list import TopicList
from tui.words.catalogue import _

_FILES_AT_ONCE = 10


class SearchForPeople(Mode):
    """A search that is typed, and that looks for people in ended scenes too."""

    def __init__(self, stack: Stack, controller: Controller) -> None:
        super().__init__(stack)
        self._controller = controller
        self._editor = Editor()
        self._unopened = list(controller.view.campaign.ended.values())

    def busy(self) -> bool:
        """Return whether the names in some ended scene have yet to be read."""
        return bool(self._unopened)

    def work(self) -> bool:
        """Read the names in a few ended scenes, so that the first letter need not wait for them all."""
        few, self._unopened = self._unopened[:_FILES_AT_ONCE], self._unopened[_FILES_AT_ONCE:]
        for record in few:
            with suppress(Refusal):  # the list says what is wrong
                self._controller.game.ended.roll_call(record, "")
        return False

    @property
    def is_typing(self) -> bool:
        """Return True, as letters go into the name that is sought."""
        return True


class Find(SearchForPeople):
    """The search for a character, in which the cursor follows the name as it is typed.

    Those who fit and are not here are listed under the board, and then what can be looked up. `begin` opens
    the command line with a text.
    """

    def __init__(self, stack: Stack, controller: Controller, begin: Callable[[str], None]) -> None:
        super().__init__(stack, controller)
        self._begin = begin
        self._away = PeopleList(controller.view, "", is_anyone_here=True)
        self._topics = TopicList(controller.view, "", does_anyone_fit=True)
        self._came_from = controller.selection.row
        self._found = True

    def key_table(self) -> KeyTable:
        """Return the keys that put the cursor back, go through the lists, and accept."""
        moves = move_keys(self._move, {"down": 1, "tab": 1, "up": -1, "shift+tab": -1})
        return {**cancel_keys(self._go_back), **moves, "enter": self._accept}

    def _move(self, rows: int) -> None:
        """Move the pointer a row down or up, through those who are elsewhere and then through the topics."""
        is_past_the_people = not self._away.found or self._away.picked is self._away.found[-1]
        if self._topics.picked or (rows > 0 and is_past_the_people):
            self._topics.move(rows)
        else:
            self._away.move(rows)

    def _accept(self) -> None:
        """Open the page of what is picked in the lists, or else leave the cursor on the match here."""
        if topic := self._topics.picked:
            self._go_back()
            self.stack.push(TopicPage(self.stack, self._controller, [topic]))
        elif person := self._away.picked:
            self._go_back()
            self.stack.push(PersonPage(self.stack, self._controller, person, self._begin))
        elif self._found or not self._away.found:
            self.close()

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
        fitting = [
            character
            for character in view.cast.values()
            if all(fold(word) in fold(character.name) for word in self._editor.text.split())
        ]
        self._found = bool(fitting)
        self._away = PeopleList(view, self._editor.text, is_anyone_here=self._found)
        self._topics = TopicList(view, self._editor.text, does_anyone_fit=bool(fitting or self._away.found))
        if fitting and wanted:
            best = min(
                fitting,  # the whole name is best, and then its start
                key=lambda character: (
                    fold(character.name) != wanted,
                    not fold(character.name).startswith(wanted),
                    wanted not in fold(character.name),
                ),
            )
            if best in view.dead:
                self._controller.fold_the_dead(False)
                view = self._controller.view
            self._controller.selection.move_to(view, view.row_of[best.id])

    def _panel(self, width: int, height: int) -> Frame:
        """Return those who are elsewhere and the topics, with a warning if nothing matches."""
        is_missed = not (self._found or self._away.found or self._topics.found)
        missed = [[(f" {_('Not found.')}", "warn")]] if is_missed else []
        topics = self._topics.drawn(width, height - len(missed))
        if self._topics.picked and self._away.found:  # two pointers would leave Enter in doubt
            return topics
        return missed + self._away.drawn(width, height - len(missed) - len(topics)) + topics

    def show(self, display: Display) -> None:
        """Show the search line and the lists."""
        away, picked = self._away, self._topics.picked or self._away.picked
        display.panel = self._panel
        display.editor, display.label = self._editor, (" / ", "key")
        display.keys = [("↑↓", _("pick"))] if away.found or self._topics.found else []
        if picked or self._found or not away.found:
            display.keys.insert(0, (_("Enter"), _("open") if picked else _("stay there")))
        display.keys.append(("Esc", _("cancel")))
