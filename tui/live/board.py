"""The main screen, and what each of its keys does."""

from collections.abc import Callable, Iterator
from functools import partial

from campaigns.game import Game
from rules.language.verb import Key
from rules.model.events import Tone
from rules.model.messages import Message
from rules.model.pack import both
from tui import keys
from tui.drawing import pages
from tui.drawing.clocks import clock_lines
from tui.drawing.lines import Frame, Listing, paragraph
from tui.drawing.log import RECENT_STEPS
from tui.drawing.panels import gms_top_row, status_lines
from tui.drawing.sheet import Item, sheet
from tui.drawing.table import Table, rows_near
from tui.live.asking import TurnGrid, run
from tui.live.controller import Controller
from tui.live.display import Display
from tui.live.find import Find
from tui.live.footer import footer
from tui.live.menu import Menu, Option, options_of
from tui.live.page import Page
from tui.live.paste import Pasted
from tui.live.prefill import prefill, retargeted
from tui.live.prompt import Prompt
from tui.live.ruling import open_ruling
from tui.live.stack import Mode, Stack, movement
from tui.words.catalogue import _
from tui.words.commands import words
from tui.words.phrases import say, tr

_LEAST_ROWS_FOR_LOG = 20


class Board(Mode):
    def __init__(self, stack: Stack, game: Game) -> None:
        super().__init__(stack)
        self.controller = Controller(game)
        self._by_key = self._key_actions()
        self._actions = {stack.settings.key(key): action for key, action in self._by_key.items()}
        self.controller.tell_once(stack.settings.notices())
        self._last = ""
        self._last_selection: tuple[str, ...] = ()
        stack.played = game.path

    def _key_actions(self) -> dict[Key, Callable[[], object]]:
        controller, stack = self.controller, self.stack
        return {key: partial(self._verb_key, key) for key in keys.VERB_KEYS} | {
            keys.TURN: partial(self._do, "next"),
            keys.UNTIL: partial(self._do, "until"),
            keys.UNDO: partial(self._do, "undo"),
            keys.REDO: partial(self._do, "redo"),
            keys.DOWN: partial(self._move, 1),
            keys.UP: partial(self._move, -1),
            keys.FIND: lambda: stack.push(Find(stack, controller)),
            keys.MARK: lambda: controller.selection.toggle(controller.view),
            keys.REMARK: lambda: controller.selection.bring_back(controller.view),
            keys.SHEET: self._sheet,
            keys.SPOTLIGHT: partial(self._do, "pass"),
            keys.SPOTLIGHT_BACK: partial(self._do, "spotlight previous"),
            keys.MOVE_DOWN: partial(self._do_to_selection, "order {} down"),
            keys.MOVE_UP: partial(self._do_to_selection, "order {} up"),
            keys.FOLD: partial(self._do_to_selection, "fold {}"),
            keys.REPEAT: self._repeat,
            keys.COMMAND: partial(self._prompt, ""),
            keys.OVERVIEW: lambda: self._page(
                _("Overview"), lambda w: pages.overview_page(controller.view, w), _("open")
            ),
            keys.LOG: lambda: self._page(
                _("Log, latest first"), partial(pages.log_page, controller.game), _("rewind to here")
            ),
            keys.RULES: lambda: self._page(
                _("The game and its house rules"), lambda w: pages.rules_page(controller.view, w), _("change")
            ),
            keys.OFFER: self._take_offer,
            keys.FORECAST: self._forecast,
            keys.SEATS: self._seats,
            keys.HELP: self._help,
            keys.QUIT: self.close,
        }

    def press(self, key: str) -> None:
        controller = self.controller
        if (key.isdecimal() or key == "enter") and controller.is_just_after_a_page():
            late = Message("A player's page had already given the last roll, so that was not used.")
            controller.tell(late, Tone.NOTICE)
        elif len(key) > 1 and (
            rows := movement(key, max(1, self.stack.size[1] // 2))
        ):  # j and k can be remapped
            self._move(rows)
        elif key == "ctrl+c":
            self.close()
        elif key == "escape":
            controller.selection.clear()
            controller.status = []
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
            self.stack.push(Pasted(self.stack, self.controller, lines))
        elif lines:
            self._prompt("")
            self.stack.paste(lines[0][1])

    def _move(self, rows: int) -> None:
        view, selection = self.controller.view, self.controller.selection
        selection.move_to(view, selection.row + rows)

    def _do(self, line: str, *, done: Callable[[], None] = lambda: None) -> None:
        run(self.stack, self.controller, line, done)

    def _do_to_selection(self, template: str) -> None:
        if who := self.controller.who():
            self._do(template.format(who))

    def _prompt(self, text: str) -> None:
        self.stack.push(Prompt(self.stack, self.controller, text, self._completed, self._by_key))

    def _completed(self, line: str) -> None:
        self.controller.selection.clear()
        self._last, self._last_selection = line, self.controller.selection.state()

    def _verb_key(self, key: Key) -> None:
        controller, options = self.controller, options_of(key, self.controller.view.verbs)

        def chosen(option: Option) -> None:
            self._prompt(prefill(controller, option))

        if not options:
            self._refuse_key()
        elif key.id == "blow":
            open_ruling(self.stack, controller)
        elif key.id == "escape" and controller.who():
            self._do_to_selection("escape {}")
        elif key.id == "damage" and self._blow_awaits_damage():
            self._prompt(f"{words('damage')} ")
        elif len(options) == 1:
            chosen(options[0])
        else:
            self.stack.push(Menu(self.stack, _(key.label).capitalize(), options, chosen))

    def _refuse_key(self) -> None:
        game = both(self.controller.view.pack.title)
        self.controller.tell(
            Message("This game, {game:both}, has no use for that key.", game=game), Tone.NOTICE
        )

    def _blow_awaits_damage(self) -> bool:
        """The cursor is still on the attacker, who is not the one to be damaged."""
        return self.controller.blow_landed and self.controller.selection.state() == self._last_selection

    def _take_offer(self) -> None:
        if self.controller.offer:
            self._do(self.controller.offer)

    def _forecast(self) -> None:
        from tui.live.forecast import ForecastPage  # only this key pays for the import

        if self.controller.view.pack.health:
            self.stack.push(ForecastPage(self.stack, self.controller, self._prompt))
        else:
            self._refuse_key()

    def _seats(self) -> None:
        from tui.live.seats import open_seats  # only this key pays for the server's libraries

        open_seats(self.stack, self.controller)

    def _repeat(self) -> None:
        """For whoever is selected now, if the GM has moved or marked since."""
        line, controller = self._last, self.controller
        if not line:
            controller.tell(Message("There is no command to repeat yet."), Tone.NOTICE)
            return
        if controller.who() and controller.selection.state() != self._last_selection:
            line = retargeted(controller, line)
        self._do(line, done=partial(self._completed, line))

    def _type_ahead(self, digit: str) -> None:
        controller = self.controller
        requests, who = controller.view.outlook.requests, controller.selection.cursor
        if any(each.who == who for each in requests):
            self.stack.push(TurnGrid(self.stack, controller, ahead_for=who))
            self.stack.press(digit)
        elif who:
            self._prompt(f"{words('rolled')} {controller.who()} {digit}")

    def _page(self, title: str, items: Callable[[int], Iterator[Item]], enter_does: str) -> None:
        controller = self.controller

        def version() -> tuple[object, ...]:
            return controller.view, controller.view.answered, controller.game.version

        self.stack.push(
            Page(self.stack, title, items, version=version, chosen=self._prompt, enter_does=enter_does)
        )

    def _help(self) -> None:
        self._page(
            _("Help"),
            lambda width: pages.help_page(self.stack.settings, self.controller.view, width),
            _("type this command"),
        )

    def _sheet(self) -> None:
        controller = self.controller
        who = controller.selection.cursor if controller.view.rows else ""

        def items(width: int) -> Iterator[Item]:
            character = controller.view.scene.cast.get(who)
            return sheet(controller.view, character, width, editing=True) if character else iter(())

        if who:
            self._page(controller.view.scene.cast[who].name, items, _("change"))

    def poll(self) -> bool:
        has_changed = self.controller.poll()
        if hosting := self.controller.hosting:
            has_changed = hosting.poll() or has_changed
        if not has_changed and self.stack.modes[-1] is self:
            self.controller.anticipate()
        return has_changed

    def busy(self) -> bool:
        hosting = self.controller.hosting
        return self.controller.view.background.busy or bool(hosting and hosting.is_behind)

    def work(self) -> bool:
        """The pages are told once the GM's own screen is drawn, and before any odds."""
        if (hosting := self.controller.hosting) and hosting.is_behind:
            hosting.catch_up()
            return False
        return self.controller.view.work()

    def close(self) -> None:
        self.controller.stop_hosting()
        super().close()

    def show(self, display: Display) -> None:
        controller, view = self.controller, self.controller.view
        controller.shown = view.campaign
        state = (_("NOT SAVING"), "alarm") if controller.trouble else (_("saved"), "dim")
        if view.scene.encounter.preparing and not controller.trouble:
            state = (_("preparing"), "accent")
        if controller.hosting:
            state = (
                tr("{state} · {count} online", state=state[0], count=controller.hosting.connected),
                state[1],
            )
        display.header = lambda width, height: [gms_top_row(view, state, width)]
        display.board, display.view = self._table, view
        display.clocks = partial(clock_lines, view.clocks, for_gm=True) if view.clocks else None
        display.selected = view.rows[controller.selection.row][0] if view.rows else None
        if self.stack.size[1] >= _LEAST_ROWS_FOR_LOG:
            display.log = partial(controller.game.log, RECENT_STEPS)
            display.log_version = controller.game.version
        display.panel = partial(self._status, with_logged=display.log is None)
        display.keys = footer(controller, self.stack.settings, awaits_damage=self._blow_awaits_damage())

    def _table(self, width: int) -> Listing:
        view, selection = self.controller.view, self.controller.selection
        if view.rows:
            near = rows_near(selection.row, len(view.rows), self.stack.size[1])
            table = view.remembered(("table", width, near), lambda: Table(view, width, near))
            return table.listing(selection.row, selection.marks)
        key = self.stack.settings.label(keys.BY_ID["add"])
        welcome = tr("Nobody is here yet. Press {key} to add someone: a name, or `Guard x4`.", key=key)
        lines = [*paragraph(welcome, "bold", width, ("   ", "")), []]
        return Listing(len(lines), lines.__getitem__, lambda shown: [])

    def _status(self, width: int, height: int, *, with_logged: bool) -> Frame:
        """It never repeats a log that is on screen."""
        controller = self.controller
        told = [(say(controller.trouble), Tone.BAD)] if controller.trouble else controller.status
        told = [each for each in told if with_logged or each not in controller.logged]
        return status_lines(told, width, 5 if controller.trouble or controller.urgent else 2)
