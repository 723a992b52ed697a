"""The reader's mode: which section is open, what each key does there, and what is shown."""

from collections.abc import Callable
from functools import partial
from weakref import WeakKeyDictionary

from campaigns.notebook.offers.offer import NotesOffer
from campaigns.notebook.offers.surroundings import Surroundings
from campaigns.notebook.shelf import shelf_of
from campaigns.notebook.text import Section
from rules.model.events import Tone
from rules.model.messages import Message, Refusal
from rules.model.text import CONTROL
from tui import keys
from tui.drawing.help import reader_keys_section
from tui.drawing.lines import Frame, Listing, clip, off_screen, rule
from tui.drawing.notes import painted
from tui.drawing.panels import status_lines
from tui.drawing.reader import beside, outline_lines, outline_width, still, title_of
from tui.live.command_line.prompt import Prompt
from tui.live.core.controller import Controller
from tui.live.core.display import Display
from tui.live.core.page import Page
from tui.live.core.stack import CANCEL, KeyTable, Mode, Stack, cancel_keys, list_steps, move_keys
from tui.live.rolls.command_grids import run
from tui.live.screens.overview import OverviewPage
from tui.live.screens.reader.editing import editor_call
from tui.live.screens.reader.hints import outline_hints, section_hints
from tui.live.screens.reader.open_section import SLICE_S, OpenSection
from tui.live.screens.reader.outline import Outline, Place
from tui.live.screens.reader.taking import choose_a_table, take
from tui.live.screens.reader.warm_up import WarmUp, learn_the_names
from tui.words.catalogue import _
from tui.words.phrases import say

_ROWS_ROUND_THE_TEXT = 3  # the top row, the heading and the footer
_MOST_STATUS_ROWS = 3
_KEYS_THAT_LEAVE = (*CANCEL, "q", "left", "right", "o", "/", "backspace")  # they need no layout
_KEYS_THAT_ONLY_MOVE = (*list_steps(1), " ", "left", "right", "o")  # they need no offers

_warm_ups: WeakKeyDictionary[Controller, WarmUp] = WeakKeyDictionary()
_left_at: WeakKeyDictionary[Controller, Place] = WeakKeyDictionary()


def open_reader(stack: Stack, controller: Controller) -> None:
    """Open the reader at this scene's own section, or else where it was left."""
    reader = next((mode for mode in stack.modes if isinstance(mode, Reader)), None)
    if reader:
        reader.close()
    stack.push(Reader(stack, controller))


class Reader(Mode):
    """The GM's notes: an outline, which begins with the overview, and the section that is open."""

    def __init__(self, stack: Stack, controller: Controller) -> None:
        super().__init__(stack)
        self._controller = controller
        self._shelf = shelf_of(controller.game)
        self._shelf.refresh()
        self._outline = Outline(self._shelf, controller.view.encounter)
        self._surroundings = Surroundings(controller.game.campaign, self._shelf)
        self._warm_up = WarmUp(self._surroundings)
        if self._outline.sections:
            self._warm_up = _warm_ups.setdefault(controller, self._warm_up)
        else:
            self._warm_up.is_over = True  # there is only the library to search, which needs no finder
        self._overview = OverviewPage(stack, controller, self._open_prompt)
        self._is_in_outline = False
        self._held: list[str] = []  # keys that wait for a long section's layout
        self._board_actions = {
            key: partial(self._leave_for, stack.settings.key(key))
            for key in (keys.HELP, keys.QUIT, keys.FORECAST)
        }
        controller.status = []
        if place := _left_at.get(controller):
            self._outline.return_to(place)
        if wanted := self._outline.scenes_own:
            self._outline.jump_to(wanted, can_return=bool(self._outline.open))
        self._is_in_outline = not self._outline.open

    def close(self) -> None:
        """Close the reader, and remember its place."""
        self._warm_up.wait()
        _left_at[self._controller] = self._outline.place
        if self._outline.open:
            self._outline.open.give_up()
        super().close()

    def _leave_for(self, key: str) -> None:
        """Close the reader, and press one of the board's keys."""
        self.close()
        self.stack.modes[0].press(key)

    def _catch_up(self) -> None:
        """Follow any change to the notes, the campaign and the screen's size."""
        controller, outline = self._controller, self._outline
        shelf = shelf_of(controller.game)
        has_changed = outline.follow(shelf, controller.view.encounter)
        if has_changed or self._surroundings.campaign is not controller.game.campaign:
            self._shelf, self._surroundings = shelf, Surroundings(controller.game.campaign, shelf)
        ready = self._surroundings if self._warm_up.is_over else None
        if has_changed and ready:
            learn_the_names(ready)  # or a long section's thread might do so at the same time as this one
        width = self.stack.size[0]
        self._overview.margin = outline_width(width)
        if outline.open and (outline_width(width) or not self._is_in_outline):
            outline.open.fit(ready, width - outline_width(width) - 2, self._height)

    @property
    def _height(self) -> int:
        """How many rows the text has."""
        width, height = self.stack.size
        return max(1, height - _ROWS_ROUND_THE_TEXT - len(self._status_lines(width, height)))

    def poll(self) -> bool:
        """Look for edits to the notes."""
        self._shelf.refresh()
        return self._outline.is_behind(self._shelf)

    def busy(self) -> bool:
        """Return whether the offers, a long section or a far line of the overview are still to come."""
        opened = self._outline.open
        return not self._warm_up.is_over or (not opened.is_ready if opened else self._overview.busy())

    def work(self) -> bool:
        """Wait a little for the layout. Once it is there, press the keys that waited for it."""
        if not self._warm_up.is_over:
            if self._warm_up.wait(SLICE_S):
                self._catch_up()
            return self._warm_up.is_over
        if not (opened := self._outline.open):
            return self._overview.work()
        if not opened.work():
            return False
        held, self._held = self._held, []
        for key in held:
            self.stack.press(key)
        return True

    def press(self, key: str) -> None:
        """Take a key, or hold it if it acts on a section that is still being laid out."""
        opened = self._outline.open
        only_moves = key in _KEYS_THAT_ONLY_MOVE or (self._is_in_outline and key == "enter")
        if not only_moves or (opened and opened.is_long and not self._is_in_outline):
            self._warm_up.wait()
        self._catch_up()
        opened = self._outline.open
        if opened and not opened.is_ready and not self._is_in_outline:
            can_go_ahead = key in _KEYS_THAT_LEAVE or (only_moves and opened.layout.rows)
            if key not in CANCEL and (self._held or not can_go_ahead):
                self._held.append(key)
                return
        self._held = []
        super().press(key)

    def before_key(self) -> None:
        """Clear the status line, which has been read by now."""
        self._controller.status = []

    def key_table(self) -> KeyTable:
        """Return the keys of the outline, the overview or a section, and those that they share."""
        key = self.stack.settings.key
        shared: KeyTable = {
            key(keys.UNDO): partial(run, self.stack, self._controller, "undo"),
            key(keys.REDO): partial(run, self.stack, self._controller, "redo"),
            key(keys.COMMAND): partial(self._open_prompt, ""),
            key(keys.OVERVIEW): self.close,
            key(keys.HELP): self._open_help,
            **cancel_keys(self.close),
            "q": self.close,
            "/": self._open_search,
            "o": self._toggle_outline,
            "backspace": self._go_back,
            **move_keys(self._outline.move, {"left": -1, "right": 1}),
        }
        if self._outline.open:
            shared |= {"p": self._prepare, "e": self._edit}
        if self._is_in_outline:
            return shared | self._outline_keys()
        if self._outline.open:
            return shared | self._section_keys()
        return shared | {"tab": partial(self._outline.move, 1)}

    def _outline_keys(self) -> KeyTable:
        """Return the keys that move in the outline, and that go from it into the text."""
        return {
            **move_keys(self._outline.move, list_steps(self._height)),
            **move_keys(self._outline.move_by_file, {"left": -1, "right": 1}),
            "enter": self._toggle_outline,
        }

    def _section_keys(self) -> KeyTable:
        """Return the keys that scroll a section, and pick and take its offers."""
        assert self._outline.open
        page = max(1, self._height - 1)
        return {
            **move_keys(self._outline.open.scroll, list_steps(page)),
            **move_keys(self._page, {" ": page, "pagedown": page, "pageup": -page}),
            **move_keys(self._pick_next, {"tab": 1, "shift+tab": -1}),
            **{str(number): partial(self._take_numbered, number) for number in range(1, 10)},
            "enter": self._take_picked,
            "r": self._roll_on_a_list,
            "V": self._read_aloud,
        }

    def press_other(self, key: str) -> None:
        """Hand a key to the overview. In the outline, Tab, Space and a digit act on the text beside it."""
        if not self._is_in_outline:
            if not self._outline.open:
                self._overview.press(key)
        elif key in ("tab", " ") or (key.isdigit() and outline_width(self.stack.size[0])):
            self._is_in_outline = False
            if outline_width(self.stack.size[0]):
                self.press(key)

    def _toggle_outline(self) -> None:
        """Move the keys from the text to the outline, or back."""
        self._is_in_outline = not self._is_in_outline

    def _page(self, rows: int) -> None:
        """Scroll by a page. Past either end of the section, go to the one beside it."""
        assert self._outline.open
        if not self._outline.open.scroll(rows):
            self._outline.move(1 if rows > 0 else -1)

    def _pick_next(self, direction: int) -> None:
        """Pick the next or the previous offer or link. Past the last, go on into the section beside this."""
        opened = self._outline.open
        assert opened
        if opened.pick_next(direction):
            return
        self._outline.move(direction)
        self._catch_up()
        if (beside_it := self._outline.open) and beside_it is not opened:
            if direction < 0:
                beside_it.scroll(len(beside_it.layout.rows))
            beside_it.pick_next(direction)

    def _take_numbered(self, number: int) -> None:
        """Pick the offer in sight that has this number, and take it up."""
        opened = self._outline.open
        assert opened
        if number <= len(numbered := opened.numbered()):
            opened.pick(numbered[number - 1])
            self._take_picked()
        else:
            self._tell(Message("No offer in sight has that number."))

    def _take_picked(self) -> None:
        """Take up the picked offer, or follow the picked link. With neither, pick the first."""
        opened = self._outline.open
        assert opened
        if not (stop := opened.stop):
            if not opened.pick_next(1):
                self._tell(Message("There is nothing to act on here."))
        elif stop.offer:
            self._take(stop.offer)
        elif target := self._shelf.follow(opened.section, stop.link):
            self._outline.jump_to(target)
        else:
            self._tell(Message('There is no note called "{name}".', name=CONTROL.sub("?", stop.link)))

    def _take(self, offer: NotesOffer) -> None:
        """Begin to carry out an offer of the open section."""
        assert self._outline.open
        take(self.stack, self._controller, self._outline.open, offer)

    def _roll_on_a_list(self) -> None:
        """Offer a roll on the table or list in sight, after asking which if there are several."""
        opened = self._outline.open
        assert opened
        tables = opened.tables_in_sight()
        if not tables:
            self._tell(Message("There is no table or list in sight."))
        elif len(tables) == 1:
            self._take(tables[0])
        else:
            choose_a_table(self.stack, self._controller, opened, tables)

    def _read_aloud(self) -> None:
        """Show the GM the picked passage, or else the section's first that the players have not had."""
        opened = self._outline.open
        assert opened
        passages = [offer for offer in opened.layout.offers if offer.kind == "passage"]
        picked = [offer for offer in passages if opened.stop and offer is opened.stop.offer]
        unread = [offer for offer in passages if not self._is_used(offer)]
        if passages:
            self._take((picked or unread or passages)[0])
        else:
            self._tell(Message("This section has nothing to read aloud."))

    def _go_back(self) -> None:
        """Return to where the last link or search was followed from. With none, go to the outline."""
        if self._outline.go_back():
            self._is_in_outline = False
        else:
            self._is_in_outline = True

    def _prepare(self) -> None:
        """Open the screen that prepares the section as a scene."""
        from tui.live.screens.preparing import open_preparing

        assert self._outline.open
        self._is_in_outline = False
        open_preparing(self.stack, self._controller, self._outline.open.section)

    def _open_search(self) -> None:
        """Open the search of all the notes."""
        from tui.live.screens.notes_search import open_notes_search

        def found(section: Section) -> None:
            """Show the section that was picked."""
            self._catch_up()
            self._outline.jump_to(section)
            self._is_in_outline = False

        open_notes_search(self.stack, self._controller, found)

    def _edit(self) -> None:
        """Open the GM's editor at the line that is being read, and then take up their changes."""
        opened = self._outline.open
        assert opened
        if self._outline.is_a_copy(opened.section):
            self._tell(Message("This is the scene's copy, so there is no file to edit."))
            return
        try:
            call = editor_call(self._shelf.path_of(opened.section), opened.line)
            if status := self.stack.run_program(call):
                self._tell(Message("The editor ended with an error ({number}).", number=status))
        except Refusal as refusal:
            self._tell(refusal.message)
        except OSError:
            self._tell(Message('The editor, "{name}", could not be started.', name=CONTROL.sub("?", call[0])))
        self._shelf.refresh()

    def _open_prompt(self, text: str) -> None:
        """Open the ordinary command line with this text on it."""
        controller = self._controller
        self.stack.push(Prompt(self.stack, controller, text, controller.finish_command, self._board_actions))

    def _open_help(self) -> None:
        """Open a page of the reader's keys."""
        self.stack.push(
            Page(
                self.stack, _("Help"), partial(reader_keys_section, self.stack.settings), version=lambda: None
            )
        )

    def _tell(self, message: Message) -> None:
        """Put a notice on the status line."""
        self._controller.tell(message, Tone.NOTICE)

    def _is_used(self, offer: NotesOffer) -> bool:
        """Return whether an offer has been ticked."""
        opened = self._outline.open
        return bool(opened and opened.is_used(self._controller.game.campaign, offer))

    def show(self, display: Display) -> None:
        """Show the outline and the text, with the status and the keys that suit them."""
        self._catch_up()
        opened, settings = self._outline.open, self.stack.settings
        if opened:
            display.keys = section_hints(opened, settings, can_go_back=self._outline.can_go_back)
            page: Callable[[int], Listing] = partial(self._section_listing, opened)
        else:
            self._overview.show(display)
            assert display.page
            page = display.page
            display.keys.insert(0, ("o", _("outline")))
        if self._is_in_outline:
            display.keys = outline_hints(settings, has_a_section=bool(opened))
        display.page, display.panel = partial(self._listing, page), self._status_lines

    def _listing(self, page: Callable[[int], Listing], width: int) -> Listing:
        """Return the outline beside a page, or on a narrow screen whichever has the keys."""
        outline, margin, height = self._outline, outline_width(width), self._height
        if not margin and not self._is_in_outline:
            return page(width)
        size = (margin - 1 if margin else width, height)
        lines = outline_lines(
            outline.sections, outline.entry, outline.scenes_own, size, has_keys=self._is_in_outline
        )
        return beside(lines, page(width - margin), margin, height) if margin else still(lines[0], lines[1:])

    def _section_listing(self, opened: OpenSection, width: int) -> Listing:
        """Return the rows of a section that are in sight, under its file's name."""
        layout = opened.layout if opened.layout.rows else opened.opening
        shown = opened.shown or range(opened.height)
        numbers = {index: number for number, index in enumerate(opened.numbered(), 1)}
        lines: Frame = []
        for row in layout.rows[shown.start : shown.stop]:
            sign = "▸" if row.line in opened.rolled and row.pieces else " "
            lines.append([(sign, "key"), *painted(row, layout.stops, self._is_used, numbers, opened.picked)])
        file = CONTROL.sub("?", opened.section.file)
        title = clip(f"{title_of(opened.section)} · {file}" if opened.top else file, width - 16)
        note = (
            _("Reading…") if self.busy() else off_screen(shown.start, max(0, len(layout.rows) - shown.stop))
        )
        heading = rule(title, width, note)
        return still(
            heading, lines, None if opened.picked is None else layout.row_of[opened.picked] - shown.start
        )

    def _status_lines(self, width: int, height: int) -> Frame:
        """Return what the last key came to, or else what is wrong with the notes."""
        controller, opened = self._controller, self._outline.open
        told = [(say(controller.trouble), Tone.BAD)] if controller.trouble else controller.status
        if not told and opened and self._outline.is_a_copy(opened.section):
            told = [(_("This scene's notes are missing, so this is the copy that it keeps."), Tone.NOTICE)]
        elif not told and self._shelf.problems and (self._is_in_outline or not opened):
            first, *others = self._shelf.problems
            more = [Message("`turnkeeper notes` names {count} more.", count=len(others))] if others else []
            told = [(say(problem), Tone.NOTICE) for problem in (first, *more)]
        return status_lines(told, width, _MOST_STATUS_ROWS)
