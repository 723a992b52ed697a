"""What each key does on the board."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.language.verb import Key
from rules.model.events import Tone
from rules.model.messages import Message
from rules.model.pack import both
from tui import keys
from tui.drawing import pages
from tui.drawing.sheet import Item, sheet
from tui.live.asking import TurnGrid, run
from tui.live.controller import Controller
from tui.live.find import Find
from tui.live.help import HelpPage
from tui.live.importing import Importing
from tui.live.menu import Menu, Option, options_of
from tui.live.page import Page
from tui.live.paste import Pasted
from tui.live.prefill import prefill, retargeted
from tui.live.prompt import Prompt
from tui.live.ruling import open_ruling
from tui.live.stack import Stack, movement
from tui.words.catalogue import _
from tui.words.commands import words


class BoardKeys:
    def __init__(self, stack: Stack, controller: Controller, quit: Callable[[], None]) -> None:
        self.stack = stack
        self.controller = controller
        self._quit = quit
        self._by_key = self._key_actions()
        self._actions = {stack.settings.key(key): action for key, action in self._by_key.items()}
        self._last = ""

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
            keys.RECAP: self._recap,
            keys.IMPORT: lambda: stack.push(Importing(stack, controller)),
            keys.HELP: lambda: stack.push(HelpPage(stack, controller, self._prompt)),
            keys.QUIT: self._quit,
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
            self._quit()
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
        self._last, self.controller.last_selection = line, self.controller.selection.state()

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
        elif key.id == "damage" and controller.blow_awaits_damage:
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
        if controller.who() and controller.selection.state() != self.controller.last_selection:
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

    def _recap(self) -> None:
        from tui.live.recap import RecapPage

        self.stack.push(RecapPage(self.stack, self.controller))

    def _sheet(self) -> None:
        controller = self.controller
        who = controller.selection.cursor if controller.view.rows else ""

        def items(width: int) -> Iterator[Item]:
            character = controller.view.scene.cast.get(who)
            return sheet(controller.view, character, width, editing=True) if character else iter(())

        if who:
            self._page(controller.view.scene.cast[who].name, items, _("change"))
