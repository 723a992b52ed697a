"""What each key does on the board."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from campaigns.game import Changed
from rules.language.verb import Key
from rules.language.words import quote
from rules.model.events import Tone
from rules.model.messages import Message, Refusal
from rules.model.pack import both
from rules.model.state import Campaign
from tui import keys
from tui.drawing import pages
from tui.drawing.sheet import SheetLine
from tui.live.command_line.prefill import prefill, retargeted
from tui.live.core import job
from tui.live.core.chooser import Chooser, ChooserEntry
from tui.live.core.controller import Controller
from tui.live.core.page import Page
from tui.live.core.stack import KeyTable, Stack, scroll_steps
from tui.live.core.verb_menu import MenuOption, menu, options_of
from tui.live.hosting.server_switch import Serving
from tui.live.rolls.command_grids import TurnGrid, run
from tui.live.rolls.ruling import open_ruling
from tui.live.rolls.stray_number import StrayNumber
from tui.words.catalogue import _
from tui.words.commands import words
from tui.words.phrases import say

if TYPE_CHECKING:
    from tui.live.command_line.noted import NotedOffer

_DIGITS = 9


class BoardKeys:
    """The board's table of keys, as the user has mapped them, and the action behind each."""

    def __init__(
        self, stack: Stack, controller: Controller, serving: Serving, quit: Callable[[], None]
    ) -> None:
        self.stack = stack
        self.controller = controller
        self._serving = serving
        self._quit = quit
        self._by_key = self._key_actions()
        signs = {key: partial(self._type_ahead, key) for key in "+-"}  # or `-1` would be taken as `1`
        mapped = {stack.settings.key(key): action for key, action in self._by_key.items()}
        self._actions: KeyTable = {**signs, **mapped, **self._fixed_actions()}
        # The verbs' keys that do more than begin a line.
        self._shortcuts: dict[str, Callable[[Key, list[MenuOption]], None]] = {
            "blow": lambda key, options: open_ruling(stack, controller),
            "escape": self._escape,
            "damage": self._damage,
            "use": self._use,
            "read": lambda key, options: self._read_aloud(),
        }

    def _key_actions(self) -> dict[Key, Callable[[], object]]:
        """Return the action of each key that can be remapped."""
        controller = self.controller
        return {key: partial(self._verb_key, key) for key in keys.VERB_KEYS} | {
            keys.TURN: self._step,
            keys.UNTIL: partial(self._run, "until"),
            keys.UNDO: partial(self._run, "undo"),
            keys.REDO: partial(self._run, "redo"),
            keys.DOWN: partial(self._move, 1),
            keys.UP: partial(self._move, -1),
            keys.FIND: self._open_find,
            keys.MARK: lambda: controller.selection.toggle(controller.view),
            keys.REMARK: lambda: controller.selection.bring_back(controller.view),
            keys.SHEET: self._open_sheet,
            keys.SPOTLIGHT: partial(self._run, "pass"),
            keys.SPOTLIGHT_BACK: partial(self._run, "spotlight previous"),
            keys.MOVE_DOWN: partial(self._reorder, 1),
            keys.MOVE_UP: partial(self._reorder, -1),
            keys.FOLD: self._fold,
            keys.REPEAT: self._repeat,
            keys.COMMAND: partial(self._open_prompt, ""),
            keys.OVERVIEW: self._open_overview,
            keys.THINGS: self._open_things,
            keys.LOG: self._open_log,
            keys.RULES: lambda: self._open_page(
                _("The game and its house rules"),
                lambda width: pages.rules_page(controller.view, width),
                _("change"),
            ),
            keys.OFFER: self._take_offer,
            keys.REACT: self._react,
            keys.CUT: self._switch_scene,
            keys.FORECAST: self._open_forecast,
            keys.SEATS: self._open_seats,
            keys.RECAP: self._open_recap,
            keys.IMPORT: self._open_import,
            keys.HELP: self._open_help,
            keys.QUIT: self._quit,
        }

    def _fixed_actions(self) -> KeyTable:
        """Return the table of the keys that cannot be remapped."""
        moves = {key: partial(self._move_by_key, key) for key in scroll_steps(1)}
        digits = {key: partial(self._type_ahead, key) for key in "0123456789"}
        return {**moves, **digits, "ctrl+c": self._quit, "escape": self._unmark}

    def press(self, key: str) -> None:
        """Do what a key stands for on the board, if anything."""
        if action := self._actions.get("space" if key == " " else key):
            action()

    def _unmark(self) -> None:
        """Clear the marks and the status line."""
        self.controller.selection.clear()
        self.controller.status = []

    def _move_by_key(self, key: str) -> None:
        """Move the cursor as an arrow, Home or End says, or by half a screen for Page Up and Page Down."""
        self._move(scroll_steps(page=max(1, self.stack.size[1] // 2))[key])

    def paste(self, text: str) -> None:
        """Put one pasted line on the command line, or ask what to do with several lines or with JSON."""
        lines = [line for line in map(str.strip, text.splitlines()) if line and not line.startswith("#")]
        if len(lines) > 1 or text.lstrip().startswith(("{", "[{")):
            from tui.live.screens.paste import Pasted

            self.stack.push(Pasted(self.stack, self.controller, text, self._open_prompt))
        elif lines:
            self._open_prompt("")
            self.stack.paste(lines[0])

    def _move(self, rows: int) -> None:
        """Move the cursor down by so many rows, or up if it is negative."""
        view, selection = self.controller.view, self.controller.selection
        selection.move_to(view, selection.row + rows)

    def _run(self, line: str, *, done: Callable[[], None] = lambda: None) -> None:
        """Carry out a command at once, and call `done` if it goes through."""
        run(self.stack, self.controller, line, done)

    def _step(self) -> None:
        """Step the turn. Where play starts at round 1, a prepared scene only opens, to keep that round."""
        view = self.controller.view
        if view.encounter.preparing and view.pack.rounds.first:
            self._run(f"switch {quote(view.encounter.name)}")
        else:
            self._run("next")

    def _do(self, line: str) -> None:
        """Carry out a command at once, as the one to repeat.

        The keys that only step the turn, undo or arrange the board leave that one as it was.
        """
        self._run(line, done=partial(self.controller.remember_command, line))

    def _reorder(self, direction: int) -> None:
        """Move the selection one place down or up the order of turns, past any who are dead."""
        view = self.controller.view
        if who := self.controller.selection.targets(view):
            row = view.way_past_the_dead(who, direction) or ("down" if direction > 0 else "up")
            self._run(f"order {self.controller.who()} {row}")

    def _fold(self) -> None:
        """Fold or unfold the dead if they are selected, or else the selected group."""
        controller = self.controller
        view, chosen = controller.view, controller.selection.targets(controller.view)
        if controller.selection.is_on_the_dead and not controller.selection.marks:
            controller.fold_the_dead(False)
        elif chosen and not view.folds_the_dead and all(character.dead for character in chosen):
            controller.fold_the_dead(True)
            controller.selection.go_to_the_dead(controller.view)
        elif chosen:
            self._run(f"fold {controller.who()}")

    def _open_prompt(self, text: str, done: Callable[[str], None] | None = None) -> None:
        """Open the command line with this text on it."""
        from tui.live.command_line.prompt import Prompt  # stepping turns needs none of it

        done = done or self.controller.finish_command
        self.stack.push(Prompt(self.stack, self.controller, text, done, self._by_key, self._open_noted))

    def _open_noted(self, noted: "NotedOffer") -> None:
        """Open the command line with what the scene's notes offer for a line that was not understood."""
        from tui.live.command_line.offered import OfferedPrompt

        self.stack.push(
            OfferedPrompt(self.stack, self.controller, noted.offer, lambda outcome: None, noted=noted)
        )

    def _verb_key(self, key: Key) -> None:
        """Do what a verb's key stands for, which is mostly to begin a line. A game may have no use for it."""
        if options := options_of(key, self.controller.view.verbs):
            self._shortcuts.get(key.id, self._begin_line)(key, options)
        else:
            self._refuse_key()

    def _begin_line(self, key: Key, options: list[MenuOption]) -> None:
        """Open the command line for a key's verb, after a menu if the key has several."""

        def chosen(option: MenuOption) -> None:
            """Open the command line with the chosen verb and the selection on it."""
            self._open_prompt(prefill(self.controller, option))

        if len(options) == 1:
            chosen(options[0])
        else:
            self.stack.push(menu(self.stack, key, options, chosen))

    def _escape(self, key: Key, options: list[MenuOption]) -> None:
        """Have the selection try to escape at once, or begin the line if nobody is selected."""
        if who := self.controller.who():
            self._do(f"escape {who}")
        else:
            self._begin_line(key, options)

    def _damage(self, key: Key, options: list[MenuOption]) -> None:
        """Begin a `damage` line. After a blow that landed, it leaves out the attacker under the cursor."""
        if self.controller.blow_awaits_damage:
            self._open_prompt(f"{words('damage')} ")
        else:
            self._begin_line(key, options)

    def _use(self, key: Key, options: list[MenuOption]) -> None:
        """Open the selection's weapons and abilities, or begin the line if nobody is selected."""
        from tui.live.command_line.moves import Moves, users_and_targets

        if self.controller.who():
            self.stack.push(
                Moves(self.stack, self.controller, *users_and_targets(self.controller), self._open_prompt)
            )
        else:
            self._begin_line(key, options)

    def _read_aloud(self) -> None:
        """Show the GM the scene's next passage, to be sent to the players."""
        from tui.live.screens.passage import PassagePage

        scene, seen = self.controller.view.encounter, self.controller.game.campaign

        def send() -> None:
            """Give the players the passage, or show the next one afresh if the campaign has changed."""
            if self.controller.game.campaign is seen:
                self._do("read")
            else:  # another passage may be next by now
                self._read_aloud()

        if scene.read < len(scene.aloud):
            self.stack.push(PassagePage(self.stack, scene.aloud, scene.read, send))
        else:
            self._run("read")  # which says why there is none

    def _refuse_key(self) -> None:
        """Tell the GM that this game has no use for the key."""
        game = both(self.controller.view.pack.title)
        self.controller.tell(
            Message("This game, {game:both}, has no use for that key.", game=game), Tone.NOTICE
        )

    def _take_offer(self) -> None:
        """Carry out the command that the footer offers, or open the list of moves that it calls for."""
        from tui.live.command_line.moves import Moves

        controller = self.controller
        if not controller.offers:
            controller.tell(Message("Nothing is on offer just now."), Tone.NOTICE)
            return
        offer, *others = controller.offers

        def taken() -> None:
            """Remember the offer's command, and put the other offers back."""
            controller.remember_command(offer.line)
            if not offer.revises:  # one that plays the step again brings that step's offers anew
                controller.offer_also(others)

        if offer.outlasts_the_turn:
            self._roll_owed_save(offer.line, taken)
            return
        if not (offer.chooser or offer.is_unfinished):
            self._run(offer.line, done=taken)
            return
        controller.offers = others

        def done(line: str) -> None:
            """Finish the command that was chosen or typed, and put the other offers back."""
            controller.finish_command(line)
            controller.offer_also(others)

        if offer.is_unfinished:
            self._open_prompt(f"{offer.line} ", done=done)
            return
        users, marked = [controller.view.cast[offer.chooser]], controller.selection.marks
        targets = [controller.view.cast[id] for id in marked]
        self.stack.push(
            Moves(
                self.stack,
                controller,
                users,
                targets,
                partial(self._open_prompt, done=done),
                timing=offer.timing,
            )
        )

    def _roll_owed_save(self, line: str, done: Callable[[], None]) -> None:
        """Roll a save that is owed, and keep on offer any reactions to the step before it."""
        game, reactions = self.controller.game, self.controller.reactions

        def searched(obstacle: job.Obstacle) -> None:
            """Roll the save, now that the reactions are known."""
            offers, depth = reactions.with_saves_since, game.undo_depth

            def rolled() -> None:
                """Keep the reactions, unless something else has been done meanwhile."""
                if game.undo_depth == depth + 1:
                    reactions.keep_past_a_save(offers)
                done()

            self._run(line, done=rolled)

        job.start(self.stack, self.controller, reactions.finishing(_DIGITS), searched)

    def _use_reaction(self, line: str, saves_since: int, seen: Campaign) -> None:
        """Use a reaction. Any saves since the step that it answers are first undone, and the GM is told."""
        controller = self.controller
        undone: list[tuple[str, Tone]] = []
        try:
            if saves_since and controller.game.campaign is not seen:
                raise Changed
            for _save in range(saves_since):
                controller.perform("undo")
                undone += [(text, Tone.NOTICE) for text, _tone in controller.status[:1]]
        except Refusal as refusal:
            controller.tell(refusal.message, Tone.BAD)
            return

        def tell_of_saves() -> None:
            """Put the saves that were undone at the top of the status."""
            if undone:
                controller.status = undone + [told for told in controller.status if told not in undone]
                controller.urgent = True

        self._run(line, done=tell_of_saves)
        tell_of_saves()  # also if the reaction waits for a roll, which may be put off

    def _react(self) -> None:
        """Use the reaction on offer, or list them if there are several, once the search for them is over."""
        controller = self.controller

        def searched(obstacle: job.Obstacle) -> None:
            """Use the one reaction that has been found, or have the GM pick among several."""
            offers, seen = controller.reactions.with_saves_since, controller.game.campaign

            def use(place: int) -> None:
                """Use the reaction at a place in the list."""
                offer, saves_since = offers[place]
                self._use_reaction(offer.line, saves_since, seen)

            if not offers:
                controller.tell(Message("No reaction would change the last step."), Tone.NOTICE)
            elif len(offers) == 1:
                use(0)
            else:
                entries = [
                    ChooserEntry(say(offer.label), str(number) if number <= _DIGITS else " ")
                    for number, (offer, _saves) in enumerate(offers, 1)
                ]
                self.stack.push(Chooser(self.stack, _("Reactions"), entries, use))

        job.start(self.stack, controller, controller.reactions.finishing(_DIGITS), searched)

    def _switch_scene(self) -> None:
        """Switch to the next scene that holds some of a split party."""
        if elsewhere := self.controller.view.elsewhere:
            self._run(f"switch {quote(elsewhere[0].encounter)}")
        else:
            self.controller.tell(
                Message("No player is in another scene. `send` splits the party."), Tone.NOTICE
            )

    def _open_forecast(self) -> None:
        """Open the forecast, in a game that has hit points."""
        from tui.live.screens.forecast import ForecastPage  # only this key pays for the import

        if self.controller.view.pack.health:
            self.stack.push(ForecastPage(self.stack, self.controller, self._open_prompt))
        else:
            self._refuse_key()

    def _open_import(self) -> None:
        """Open the prompt for a file to import."""
        from tui.live.screens.import_prompt import ImportPrompt

        self.stack.push(ImportPrompt(self.stack, self.controller))

    def _open_help(self) -> None:
        """Open the help."""
        from tui.live.screens.help import HelpPage

        self.stack.push(HelpPage(self.stack, self.controller, self._open_prompt))

    def _open_seats(self) -> None:
        """Open the page of the players' links."""
        from tui.live.hosting.seats_page import open_seats  # only this key pays for the server's libraries

        open_seats(self.stack, self.controller, self._serving)

    def _repeat(self) -> None:
        """Repeat the last command: for whoever is selected now, if the GM has moved or marked since."""
        line, controller = self.controller.last_command, self.controller
        if not line:
            controller.tell(Message("There is no command to repeat yet."), Tone.NOTICE)
            return
        if controller.who() and controller.selection_has_moved:
            line = retargeted(controller, line)
        self._run(line, done=partial(controller.finish_command, line))

    def _type_ahead(self, digit: str) -> None:
        """Begin a number with this digit or sign: for a roll that the player under the cursor owes, if any.

        Straight after an attack it is more likely a parry or damage that was never asked for.
        """
        controller, view = self.controller, self.controller.view
        if not view.rows:
            return
        roller = view.cast[controller.selection.cursor]
        coming = [request for request in view.coming_rolls.requests if request.who == roller.id]
        if not any(request.is_asked_of(roller) for request in coming):
            names = [character.name for character in view.rows[controller.selection.row]]
            why = Message("No roll is owed by {who:names}.", who=names)
            self.stack.push(StrayNumber(self.stack, controller, why))
        elif controller.has_attacked and not controller.selection_has_moved:
            why = Message("No roll is owed for that attack.")
            self.stack.push(StrayNumber(self.stack, controller, why))
        else:
            self.stack.push(TurnGrid(self.stack, controller, ahead_for=roller.id))
        self.stack.press(digit)

    def _open_page(self, title: str, items: Callable[[int], Iterator[SheetLine]], enter_does: str) -> None:
        """Open a page of items that follows the game, on which Enter begins an item's command."""
        controller = self.controller

        def version() -> tuple[object, ...]:
            """Return what the page's lines depend on."""
            return controller.view, controller.view.answered, controller.game.version

        self.stack.push(
            Page(self.stack, title, items, version=version, chosen=self._open_prompt, enter_does=enter_does)
        )

    def _open_overview(self) -> None:
        """Open the reader of the GM's notes, or only the overview if it has nothing to show or search."""
        from campaigns import bestiary, library_files

        campaign = self.controller.game.campaign
        edition = bestiary.edition_of(campaign)
        if campaign.notebooks or campaign.encounter.section or (edition and library_files.has_srd(edition)):
            from tui.live.screens.reader import open_reader

            open_reader(self.stack, self.controller)
        else:
            from tui.live.screens.overview import OverviewPage

            self.stack.push(OverviewPage(self.stack, self.controller, self._open_prompt))

    def _open_find(self) -> None:
        """Open the search for a character."""
        from tui.live.screens.find import Find

        self.stack.push(Find(self.stack, self.controller, self._open_prompt))

    def _open_things(self) -> None:
        """Open the page of who carries what."""
        from tui.drawing.things import things_page

        self._open_page(
            _("Who carries what"), lambda width: things_page(self.controller.view, width), _("give or spend")
        )

    def _open_log(self) -> None:
        """Open the whole log."""
        from tui.live.screens.log import LogPage

        self.stack.push(LogPage(self.stack, self.controller, self._open_prompt))

    def _open_recap(self, session: int | None = None) -> None:
        """Open the recap of the session with this number, or else of the last."""
        from tui.live.screens.recap import RecapPage

        self.stack.push(RecapPage(self.stack, self.controller, session))

    def _open_sheet(self) -> None:
        """Open the full sheet of the character under the cursor."""
        from tui.live.screens.sheet_page import SheetPage

        controller = self.controller
        if who := controller.selection.cursor if controller.view.rows else "":
            self.stack.push(SheetPage(self.stack, controller, who, self._open_prompt))
