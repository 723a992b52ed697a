"""The reader's search: of all the notes, the campaign's people, and whatever can be looked up."""

from collections.abc import Callable
from functools import partial

from campaigns.notebook.search import words_around
from campaigns.notebook.shelf import shelf_of
from campaigns.notebook.text import Section
from rules.model.events import Tone
from rules.model.state import Character
from rules.model.text import CONTROL, fold
from rules.views import people
from tui.drawing.lines import Frame, Line, Listing, clip, off_screen, pad, paragraph, pointer, rule, toned
from tui.drawing.named_topics import named_on_sheet
from tui.drawing.sheet import SheetLine
from tui.drawing.topic_pages import as_a_section, sheet_lines
from tui.drawing.topics import Topic, library_faults, topics_mentioning, topics_with
from tui.live.command_line.prompt import Prompt
from tui.live.command_line.topic_page import PageWithNames, TopicPage
from tui.live.core.controller import Controller
from tui.live.core.display import Display
from tui.live.core.stack import KeyTable, Stack, cancel_keys, move_keys
from tui.live.screens.find import SearchForPeople
from tui.live.screens.person import PersonPage
from tui.words.catalogue import _
from tui.words.phrases import say, tr

Match = Section | Topic | Character | people.Absentee

_WIDEST_NAME = 36


def open_notes_search(stack: Stack, controller: Controller, on_pick: Callable[[Section], None]) -> None:
    """Open the search. A section that is picked goes to `on_pick`, and anything else opens as a page."""
    stack.push(NotesSearch(stack, controller, on_pick))


def _name(match: Match) -> str:
    """Return what a match is listed as."""
    if isinstance(match, Section):
        return match.title or match.file
    return match.sheet.name if isinstance(match, people.Absentee) else match.name


class NotesSearch(SearchForPeople):
    """A list of all that fits a text, which narrows as it is typed. Names and titles come first."""

    def __init__(self, stack: Stack, controller: Controller, on_pick: Callable[[Section], None]) -> None:
        super().__init__(stack, controller)
        self._on_pick = on_pick
        self._sought: tuple[object, ...] = ()
        self._found: list[Match] = []
        self._details: dict[int, str] = {}
        self._row = 0

    @property
    def _matches(self) -> list[Match]:
        """All that fits the text. It is sought only when wanted, so a burst of keys costs one search."""
        sections = shelf_of(self._controller.game).sections
        sought = (self._editor.text, self._controller.view, sections)
        if sought != self._sought:
            self._sought, self._found, self._details, self._row = sought, self._seek(), {}, 0
        return self._found

    def _seek(self) -> list[Match]:
        """Return what is called by the text, then titles and names that hold it, and then mentions.

        Within each of those, the GM's own notes and people come before the library.
        """
        typed, view = self._editor.text.strip(), self._controller.view
        parts, whole = [fold(word) for word in typed.split()], fold(typed)
        if not whole:
            return []
        named = topics_with(view, typed)
        listed = set(map(id, named))
        found: list[Match] = [
            *shelf_of(self._controller.game).search(typed),
            *(here for here in view.cast.values() if all(part in fold(here.name) for part in parts)),
            *people.search(view.campaign, view.ended, typed),
            *named,
            *(topic for topic in topics_mentioning(view, typed) if id(topic) not in listed),
        ]

        def rank(match: Match) -> int:
            """Return 0 for a whole name, 1 for a part of one, and 2 for a mention."""
            names = match.spellings if isinstance(match, Topic) else (fold(_name(match)),)
            if whole in names:
                return 0
            return 1 if any(all(part in name for part in parts) for name in names) else 2

        return sorted(found, key=rank)

    def key_table(self) -> KeyTable:
        """Return the keys that close, go through the list, and open what is picked."""
        page = max(1, self.stack.size[1] - 5)
        steps = {"down": 1, "tab": 1, "up": -1, "shift+tab": -1, "pagedown": page, "pageup": -page}
        return {**cancel_keys(self.close), **move_keys(self._move, steps), "enter": self._open}

    def press_other(self, key: str) -> None:
        """Type a key into the search."""
        self.stack.type_into(self._editor, key)

    def paste(self, text: str) -> None:
        """Insert pasted text into the search."""
        self._editor.insert(" ".join(text.split()))

    def _move(self, rows: int) -> None:
        """Move the pointer down by so many rows, or up if it is negative."""
        last = len(self._matches) - 1
        self._row = max(0, min(last, self._row + rows))

    def _open(self) -> None:
        """Close the search, and show what is picked."""
        if not self._matches:
            return
        stack, controller, match = self.stack, self._controller, self._matches[self._row]
        self.close()
        if isinstance(match, Section):
            self._on_pick(match)
        elif isinstance(match, Topic):
            stack.push(TopicPage(stack, controller, [match]))
        elif isinstance(match, people.Absentee):
            stack.push(PersonPage(stack, controller, match, self._begin))
        else:
            draw = partial(sheet_lines, controller.view, match)
            named = partial(named_on_sheet, controller.view, match)
            stack.push(
                PageWithNames(stack, controller, match.name, lambda width: map(SheetLine, draw(width)), named)
            )

    def _begin(self, line: str) -> None:
        """Open the command line with this text on it."""
        self.stack.push(Prompt(self.stack, self._controller, line, self._controller.finish_command, {}))

    def _detail(self, match: Match) -> str:
        """Return what is said beside a match: its kind, or its words that fit and its file."""
        if isinstance(match, Section):
            return " · ".join(filter(None, (words_around(match, self._editor.text), match.file)))
        if isinstance(match, Topic):
            typed = self._editor.text
            is_named = any(fold(typed) in spelling for spelling in match.spellings)
            words = "" if is_named else words_around(as_a_section(match.text), typed)
            return " · ".join(filter(None, (match.label, words)))
        return _("in this scene") if isinstance(match, Character) else _("not in this scene")

    def _listing(self, width: int) -> Listing:
        """Return the matches as a listing, or what can be sought if there are none."""
        matches, row, widest = self._matches, self._row, min(_WIDEST_NAME, 2 * width // 5)
        if not matches:
            hint = _("Type a few letters of a note, a person, a monster, a spell or a condition.")
            is_missed = self._editor.text.strip()
            lines = paragraph(_("Not found.") if is_missed else hint, "warn" if is_missed else "dim", width)
            return Listing(len(lines), lines.__getitem__, lambda shown: rule(_("Search"), width))

        def line(y: int) -> Line:
            """Return one match, with a pointer if it is picked."""
            if y not in self._details:
                self._details[y] = CONTROL.sub(" ", self._detail(matches[y]))
            name = pad(CONTROL.sub(" ", _name(matches[y])), widest)
            detail = clip(self._details[y], width - widest - 5)
            return [pointer(y == row), (name, "bold" if y == row else ""), (f" {detail}", "dim")]

        def heading(shown: range) -> Line:
            """Return the rule that counts the matches, and those out of sight."""
            more = off_screen(shown.start, max(0, len(matches) - shown.stop))
            return rule(tr("Found: {count}", count=len(matches)), width, more)

        return Listing(len(matches), line, heading, range(row, row + 1))

    def _fault_lines(self, width: int, height: int) -> Frame:
        """Return what is wrong with the library, if some of it cannot be searched."""
        faults = library_faults(self._controller.view)
        return [line for fault in faults for line in toned(say(fault), Tone.NOTICE, width)]

    def show(self, display: Display) -> None:
        """Show the matches in place of the reader, over the line in which the search is typed."""
        display.page, display.panel, display.choices = self._listing, self._fault_lines, None
        display.editor, display.label = self._editor, (" / ", "key")
        picking = [(_("Enter"), _("open")), ("↑↓", _("pick"))] if self._matches else []
        display.keys = [*picking, ("Esc", _("back"))]
