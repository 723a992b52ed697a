"""The sheet of someone who is not in this scene."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from rules.model.messages import Refusal
from rules.views import people
from rules.views.commands import ADD, NOTE
from tui.drawing.lines import paragraph
from tui.drawing.named_topics import named_on_sheet
from tui.drawing.people import whereabouts
from tui.drawing.sheet import SheetLine, sheet_to_read
from tui.drawing.stat_block import whole_block
from tui.drawing.topics import Topic
from tui.drawing.view import View
from tui.live.command_line.topic_page import PageWithNames
from tui.live.core.controller import Controller
from tui.live.core.stack import KeyTable, Stack
from tui.live.rolls.command_grids import run
from tui.words.catalogue import _
from tui.words.commands import words
from tui.words.phrases import say


class PersonPage(PageWithNames):
    """Where someone was last seen, their notes and their sheet. One key brings them in, and one notes."""

    def __init__(
        self, stack: Stack, controller: Controller, person: people.Absentee, begin: Callable[[str], None]
    ) -> None:
        super().__init__(
            stack,
            controller,
            person.sheet.name,
            self._lines,
            self._named_on_it,
            version=lambda: controller.view,
        )
        self._person = person
        self._begin = begin
        assert ADD.key and NOTE.key
        self._add_key, self._note_key = stack.settings.key(ADD.key), stack.settings.key(NOTE.key)

    def _lines(self, width: int) -> Iterator[SheetLine]:
        """Yield the page's lines, or else why there is no sheet to show."""
        view = self._controller.view
        try:
            sheet = people.sheet_of(view.campaign, view.ended, self._person)
        except Refusal as refusal:
            yield from map(SheetLine, paragraph(say(refusal.message), "warn", width))
            return
        if not sheet:
            yield from map(SheetLine, paragraph(_("Not found."), "warn", width))
            return
        seen = whereabouts(sheet, people.last_seen(view.campaign, view.ended, self._person))
        yield from (*map(SheetLine, paragraph(seen, "accent", width)), SheetLine([]))
        apart = View(people.alone(view.campaign, sheet), self._controller.game.language)
        yield from sheet_to_read(apart, apart.cast[sheet.id], width)
        if sheet.text:
            yield from (SheetLine([]), *map(SheetLine, whole_block(apart, apart.cast[sheet.id], width)))

    def _named_on_it(self) -> list[Topic]:
        """Return the spells and conditions that the sheet names."""
        view = self._controller.view
        with suppress(Refusal):  # the page says what is wrong
            if sheet := people.sheet_of(view.campaign, view.ended, self._person):
                return named_on_sheet(view, sheet)
        return []

    def extra_keys(self) -> KeyTable:
        """Return the board's own keys for adding and for notes, unless a search is being typed."""
        own: KeyTable = {self._add_key: self._bring_in, self._note_key: self._begin_note}
        return {} if self.is_typing else super().extra_keys() | own

    def _line(self, verb: str) -> str:
        """Return a verb, followed by the words that name this person."""
        return f"{words(verb)} {people.named(self._person, self._controller.view.context())}"

    def _bring_in(self) -> None:
        """Go back to the board, and add them to this scene."""
        self.close()
        run(self.stack, self._controller, self._line("add"), lambda: None)

    def _begin_note(self) -> None:
        """Open the command line with the start of a note on them."""
        self._begin(self._line("note") + " ")

    def _key_hints(self) -> list[tuple[str, str]]:
        """Return the keys for the footer to suggest."""
        own = (
            [] if self.is_typing else [(self._add_key, _("bring here")), (self._note_key, _("write a note"))]
        )
        return [*own, *super()._key_hints()]
