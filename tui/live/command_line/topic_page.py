"""The page of a monster, a spell, a condition or a rule, and any page from which those can be reached."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import chain, repeat
from string import ascii_lowercase

from rules.language.words import quote
from rules.views.commands import ADD
from tui.drawing.named_topics import named_by
from tui.drawing.sheet import SheetLine
from tui.drawing.topics import Topic
from tui.live.core.chooser import Chooser, ChooserEntry
from tui.live.core.controller import Controller
from tui.live.core.page import Page
from tui.live.core.stack import KeyTable, Stack
from tui.live.rolls.command_grids import run
from tui.words.catalogue import _
from tui.words.commands import words


def titles_of(topics: Sequence[Topic]) -> str:
    """Return the topics' names with their kinds, as in `Fireball (spell)`."""
    return ", ".join(f"{topic.name} ({topic.label})" for topic in topics)


class PageWithNames(Page):
    """A page on which Tab lists the spells and conditions that it names, and a letter opens one.

    `named` gives them, and is asked again when `version` gives something new.
    """

    def __init__(
        self,
        stack: Stack,
        controller: Controller,
        title: str,
        items: Callable[[int], Iterator[SheetLine]],
        named: Callable[[], list[Topic]],
        *,
        version: Callable[[], Hashable] = lambda: None,
        chosen: Callable[[str], None] = lambda command: None,
        enter_does: str = "",
    ) -> None:
        super().__init__(stack, title, items, version=version, chosen=chosen, enter_does=enter_does)
        self._controller = controller
        self._find_named = named
        self._known: tuple[Hashable, list[Topic]] | None = None

    @property
    def _named(self) -> list[Topic]:
        """The spells and conditions that the page names."""
        if not self._known or self._known[0] != self._version():
            self._known = self._version(), self._find_named()
        return self._known[1]

    def extra_keys(self) -> KeyTable:
        """Return the key that lists what the page names, unless a search is being typed."""
        return {"tab": self._list_named} if self._named and not self.is_typing else {}

    def _list_named(self) -> None:
        """Open the list of what the page names."""
        named, letters = self._named, chain(ascii_lowercase, repeat(" "))
        entries = [ChooserEntry(topic.name, next(letters), topic.label) for topic in named]

        def chosen(place: int) -> None:
            """Open a topic over this page."""
            self.stack.push(TopicPage(self.stack, self._controller, [named[place]]))

        self.stack.push(Chooser(self.stack, _("Look up"), entries, chosen))

    def _key_hints(self) -> list[tuple[str, str]]:
        """Return the keys for the footer to suggest."""
        own = [("Tab", _("look up"))] if "tab" in self.extra_keys() else []
        return [*own, *super()._key_hints()]


class TopicPage(PageWithNames):
    """Some topics, one under another. If just one of them is a monster, the board's key adds it."""

    def __init__(self, stack: Stack, controller: Controller, topics: Sequence[Topic]) -> None:
        super().__init__(
            stack, controller, titles_of(topics), self._lines, lambda: named_by(controller.view, topics)
        )
        self._topics = topics
        self._monsters = [topic.name for topic in topics if topic.template]
        assert ADD.key
        self._add_key = stack.settings.key(ADD.key)

    def _lines(self, width: int) -> Iterator[SheetLine]:
        """Yield each topic's lines, under its name if there are several."""
        for topic in self._topics:
            if len(self._topics) > 1:
                yield SheetLine([(titles_of([topic]), "title")])
            yield from map(SheetLine, [*topic.draw(width), []])

    def extra_keys(self) -> KeyTable:
        """Return the keys that look up and add, unless a search is being typed."""
        can_add = len(self._monsters) == 1 and not self.is_typing
        return super().extra_keys() | ({self._add_key: self._add} if can_add else {})

    def _add(self) -> None:
        """Close the page, and add its monster to the scene."""
        self.close()
        run(self.stack, self._controller, f"{words('add')} {quote(self._monsters[0])}")

    def _key_hints(self) -> list[tuple[str, str]]:
        """Return the keys for the footer to suggest."""
        own = [(self._add_key, _("add to the scene"))] if self._add_key in self.extra_keys() else []
        return [*own, *super()._key_hints()]
