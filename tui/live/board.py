"""The main screen, and what each of its keys does."""

from collections.abc import Callable, Iterator
from functools import partial

from campaigns import log
from campaigns.game import Game
from rules.events import Tone
from rules.grammar.verb import Key
from rules.messages import Message
from tui import keys
from tui.drawing import pages
from tui.drawing.lines import Frame, Listing, paragraph
from tui.drawing.log import RECENT_STEPS
from tui.drawing.panels import status_lines, top_row
from tui.drawing.sheet import Item, sheet
from tui.drawing.table import Table
from tui.live.asides import Find, Pasted
from tui.live.desk import Desk
from tui.live.display import Display
from tui.live.grid import TurnGrid, run
from tui.live.menu import Menu, Option, options_of
from tui.live.page import Page
from tui.live.prefill import prefill, retargeted
from tui.live.prompt import Prompt
from tui.live.stack import Mode, Stack, movement
from tui.words.catalogue import _
from tui.words.commands import words
from tui.words.phrases import say, tr

_LEAST_ROWS_FOR_LOG = 20
_FOOTER = (
    "turn",
    "add",
    "damage",
    "undo",
    "action",
    "hazard",
    "breath",
    "roll",
    "heal",
    "mark",
    "sheet",
    "log",
    "quit",
)


class Board(Mode):
    def __init__(self, stack: Stack, game: Game) -> None:
        super().__init__(stack)
        self.desk = Desk(game)
        self._by_id = {each.id: each for each in keys.KEYS}
        self._by_key = self._key_actions()
        self._actions = {stack.settings.key(key): action for key, action in self._by_key.items()}
        self.desk.tell_once(stack.settings.notices())
        self._last = ""
        self._last_selection: tuple[str, ...] = ()
        stack.played = game.store.path

    def _key_actions(self) -> dict[Key, Callable[[], object]]:
        desk, stack, store = self.desk, self.stack, self.desk.game.store
        return {key: partial(self._verb_key, key) for key in keys.VERB_KEYS} | {
            keys.TURN: partial(self._do, "next"),
            keys.UNTIL: partial(self._do, "until"),
            keys.UNDO: partial(self._do, "undo"),
            keys.REDO: partial(self._do, "redo"),
            keys.DOWN: partial(self._move, 1),
            keys.UP: partial(self._move, -1),
            keys.FIND: lambda: stack.push(Find(stack, desk)),
            keys.MARK: lambda: desk.selection.toggle(desk.view),
            keys.REMARK: lambda: desk.selection.bring_back(desk.view),
            keys.SHEET: self._sheet,
            keys.SPOTLIGHT: partial(self._do, "spotlight next"),
            keys.SPOTLIGHT_BACK: partial(self._do, "spotlight previous"),
            keys.MOVE_DOWN: partial(self._do_to_selection, "order {} down"),
            keys.MOVE_UP: partial(self._do_to_selection, "order {} up"),
            keys.FOLD: partial(self._do_to_selection, "fold {}"),
            keys.REPEAT: self._repeat,
            keys.COMMAND: partial(self._prompt, ""),
            keys.OVERVIEW: lambda: self._page(
                _("Overview"), lambda w: pages.overview_page(desk.view, w), _("open")
            ),
            keys.LOG: lambda: self._page(
                _("Log, latest first"), partial(pages.log_page, store), _("rewind to here")
            ),
            keys.RULES: lambda: self._page(
                _("House rules"), lambda w: pages.rules_page(desk.view.scene.rules, w), _("change")
            ),
            keys.HELP: self._help,
            keys.QUIT: self.close,
        }

    def press(self, key: str) -> None:
        desk = self.desk
        if len(key) > 1 and (
            rows := movement(key, max(1, self.stack.size[1] // 2))
        ):  # j and k can be remapped
            self._move(rows)
        elif key == "ctrl+c":
            self.close()
        elif key == "escape":
            desk.selection.clear()
            desk.status = []
        elif key in tuple("0123456789"):
            self._type_ahead(key)
        elif action := self._actions.get("space" if key == " " else key):
            action()
        elif key in ("-", "+"):  # or the digits of `-1` would be taken without it
            self._type_ahead(key)

    def paste(self, text: str) -> None:
        lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1)]
        lines = [(number, line) for number, line in lines if line and not line.startswith("#")]
        if len(lines) > 1:
            self.stack.push(Pasted(self.stack, self.desk, lines))
        elif lines:
            self._prompt("")
            self.stack.paste(lines[0][1])

    def _move(self, rows: int) -> None:
        view, selection = self.desk.view, self.desk.selection
        selection.move_to(view, selection.row + rows)

    def _do(self, line: str, *, done: Callable[[], None] = lambda: None) -> None:
        run(self.stack, self.desk, line, done)

    def _do_to_selection(self, template: str) -> None:
        if who := self.desk.who():
            self._do(template.format(who))

    def _prompt(self, text: str) -> None:
        self.stack.push(Prompt(self.stack, self.desk, text, self._completed, self._by_key))

    def _completed(self, line: str) -> None:
        self.desk.selection.clear()
        self._last, self._last_selection = line, self.desk.selection.state()

    def _verb_key(self, key: Key) -> None:
        desk, options = self.desk, options_of(key)

        def chosen(option: Option) -> None:
            self._prompt(prefill(desk, option))

        if key.id == "damage" and self._blow_awaits_damage():
            self._prompt(f"{words('damage')} ")
        elif len(options) == 1:
            chosen(options[0])
        else:
            self.stack.push(Menu(self.stack, _(key.label).capitalize(), options, chosen))

    def _blow_awaits_damage(self) -> bool:
        """The cursor is still on the attacker, who is not the one to be damaged."""
        return self.desk.blow_landed and self.desk.selection.state() == self._last_selection

    def _repeat(self) -> None:
        """For whoever is selected now, if the GM has moved or marked since."""
        line, desk = self._last, self.desk
        if not line:
            desk.tell(Message("There is no command to repeat yet."), Tone.NOTICE)
            return
        if desk.who() and desk.selection.state() != self._last_selection:
            line = retargeted(desk, line)
        self._do(line, done=partial(self._completed, line))

    def _type_ahead(self, digit: str) -> None:
        desk = self.desk
        requests, who = desk.view.outlook.requests, desk.selection.cursor
        if any(each.who == who for each in requests):
            self.stack.push(TurnGrid(self.stack, desk, ahead_for=who))
            self.stack.press(digit)
        elif who:
            self._prompt(f"{words('rolled')} {desk.who()} {digit}")

    def _page(self, title: str, items: Callable[[int], Iterator[Item]], enter_does: str) -> None:
        desk = self.desk

        def version() -> tuple[object, ...]:
            return desk.view, desk.view.answered, desk.game.store.head

        self.stack.push(
            Page(self.stack, title, items, version=version, chosen=self._prompt, enter_does=enter_does)
        )

    def _help(self) -> None:
        rules = self.desk.view.scene.rules
        self._page(_("Help"), partial(pages.help_page, self.stack.settings, rules), _("type this command"))

    def _sheet(self) -> None:
        desk = self.desk
        who = desk.selection.cursor if desk.view.rows else ""

        def items(width: int) -> Iterator[Item]:
            character = desk.view.scene.cast.get(who)
            return sheet(desk.view, character, width, editing=True) if character else iter(())

        if who:
            self._page(desk.view.scene.cast[who].name, items, _("change"))

    def poll(self) -> bool:
        return self.desk.poll()

    def busy(self) -> bool:
        return self.desk.view.oracle.busy

    def work(self) -> bool:
        return self.desk.view.work()

    def show(self, display: Display) -> None:
        desk, view = self.desk, self.desk.view
        desk.shown = view.campaign
        state = (_("NOT SAVING"), "alarm") if desk.trouble else (_("saved"), "dim")
        if view.scene.encounter.preparing and not desk.trouble:
            state = (_("preparing"), "accent")
        display.header = lambda width, height: [top_row(view.campaign, state, width)]
        display.board, display.view = self._table, view
        display.selected = view.rows[desk.selection.row][0] if view.rows else None
        if self.stack.size[1] >= _LEAST_ROWS_FOR_LOG:
            display.log = partial(log.everything, desk.game.store, RECENT_STEPS)
            display.log_version = desk.game.store.head
        display.panel = partial(self._status, with_logged=display.log is None)
        display.keys = self._footer()

    def _table(self, width: int) -> Listing:
        view, selection = self.desk.view, self.desk.selection
        if view.rows:
            table = view.remembered(("table", width), lambda: Table(view, width))
            return table.listing(selection.row, selection.marks)
        key = self.stack.settings.label(self._by_id["add"])
        welcome = tr("Nobody is here yet. Press {key} to add someone: a name, or `Guard x4`.", key=key)
        lines = [*paragraph(welcome, "bold", width, ("   ", "")), []]
        return Listing(len(lines), lines.__getitem__, lambda shown: [])

    def _status(self, width: int, height: int, *, with_logged: bool) -> Frame:
        """It never repeats a log that is on screen."""
        desk = self.desk
        told = [(say(desk.trouble), Tone.BAD)] if desk.trouble else desk.status
        told = [each for each in told if with_logged or each not in desk.logged]
        return status_lines(told, width, 5 if desk.trouble or desk.urgent else 2)

    def _footer(self) -> list[tuple[str, str]]:
        label, marks = self.stack.settings.label, self.desk.selection.marks
        hints = [(label(self._by_id[id]), _(self._by_id[id].label)) for id in _FOOTER]
        if marks:
            hints.insert(0, ("Esc", tr("unmark {count}", count=len(marks))))
        elif self._blow_awaits_damage():
            key, _usual = hints.pop(_FOOTER.index("damage"))
            hints.insert(0, (key, _("deal this blow's damage")))
        return [each for each in (*hints, (label(keys.HELP), _(keys.HELP.label))) if each[0]]
