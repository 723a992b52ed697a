"""The main screen."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

from campaigns.game import Game
from rules.model.events import Tone
from rules.views.log import LogLine, results_of_scene
from tui import keys
from tui.drawing.clocks import clock_lines
from tui.drawing.elsewhere import elsewhere_lines
from tui.drawing.lines import Frame, Listing, paragraph
from tui.drawing.log import RECENT_STEPS
from tui.drawing.panels import gms_top_row, status_lines
from tui.drawing.table import BoardTable, rows_near
from tui.live.core.controller import Controller
from tui.live.core.display import Display, Drawer
from tui.live.core.stack import Mode, Stack
from tui.live.hosting.server_switch import Serving
from tui.live.screens.footer import footer
from tui.live.screens.preloading import modules_to_preload
from tui.words.catalogue import _
from tui.words.phrases import say, tr

if TYPE_CHECKING:
    from tui.live.screens.board_keys import BoardKeys
    from tui.live.screens.scene_notes import SceneNotes

_LEAST_ROWS_FOR_LOG = 20


class Board(Mode):
    """The mode at the bottom of an open campaign: the table of characters, and the panels round it."""

    def __init__(self, stack: Stack, game: Game) -> None:
        super().__init__(stack)
        self.controller = Controller(game)
        self.serving = Serving(stack, self.controller)
        self.controller.tell_once(stack.settings.notices())
        self._notes: SceneNotes | None = None
        stack.played = game.path
        stack.to_preload = modules_to_preload(game.campaign)

    @cached_property
    def _keys(self) -> "BoardKeys":
        """The board's table of keys, which is made at the first key."""
        from tui.live.screens.board_keys import BoardKeys  # the first frame needs none of what keys open

        return BoardKeys(self.stack, self.controller, self.serving, self.close)

    def press(self, key: str) -> None:
        """Pass a key to the board's key handler, unless it takes the offer of the SRD. Esc stops that."""
        srd = self.controller.srd
        if srd and key == "escape" and not self.controller.selection.marks:
            srd.stop()
            srd.is_outcome_shown = False
        if srd and key == srd.KEY and self._offers_the_srd():
            srd.start()
        else:
            self._keys.press(key)

    def _offers_the_srd(self) -> bool:
        """Return whether the board offers the SRD, as an empty scene does while the library lacks it."""
        srd = None if self.controller.view.rows else self.controller.srd_offer()
        return bool(srd and srd.is_open)

    def paste(self, text: str) -> None:
        """Pass pasted text to the board's key handler."""
        self._keys.paste(text)

    def poll(self) -> bool:
        """Take up changes from the file and the players' pages. If there are none, work the next turn out."""
        has_changed = self.controller.poll()
        has_changed = self.controller.poll_download() or has_changed
        if hosting := self.serving.hosting:
            has_changed = hosting.poll() or has_changed
        if self._notes:
            has_changed = self._notes.poll() or has_changed
        if not has_changed and self.stack.modes[-1] is self:
            self.controller.anticipate()
        return has_changed

    def busy(self) -> bool:
        """Return whether there are reactions, odds or notes to work on, or the players' pages are behind."""
        hosting, is_reading = self.serving.hosting, bool(self._notes and self._notes.is_busy)
        if self.controller.reactions.is_busy:
            return True
        return is_reading or self.controller.view.background.busy or bool(hosting and hosting.is_behind)

    def work(self) -> bool:
        """Bring the players' pages up to date, or else look for reactions, read notes or work out odds.

        So the pages are told once the GM's own screen is drawn, and before any odds.
        """
        if (hosting := self.serving.hosting) and hosting.is_behind:
            hosting.catch_up()
            return False
        if self.controller.reactions.is_busy:
            return self.controller.reactions.work()
        if self._notes and self._notes.is_busy:
            return self._notes.work()
        return self.controller.view.work()

    def close(self) -> None:
        """Stop serving the players' pages, stop any download, and close the campaign."""
        self.serving.stop()
        if self.controller.srd:
            self.controller.srd.stop()
        super().close()

    def show(self, display: Display) -> None:
        """Fill the display with the GM's scene: top row, table, clocks, sheet, log, status and key hints."""
        controller, view = self.controller, self.controller.view
        controller.shown = view.campaign
        state = (_("NOT SAVING"), "alarm") if controller.trouble else (_("saved"), "dim")
        if view.encounter.preparing:
            unseen = _("preparing, unseen")
            state = (f"{state[0]} · {unseen}", state[1]) if controller.trouble else (unseen, "accent")
        if self.serving.hosting:
            state = (
                tr("{state} · {count} online", state=state[0], count=self.serving.hosting.connected),
                state[1],
            )
        display.header = lambda width, height: [gms_top_row(view, state, width)]
        display.board, display.view = self._table, view
        display.clocks = partial(clock_lines, view.clocks, for_gm=True) if view.clocks else None
        display.elsewhere = partial(elsewhere_lines, view.elsewhere) if view.elsewhere else None
        display.section = self._section()
        has_sheet = view.rows and not controller.selection.is_on_the_dead
        display.selected = view.rows[controller.selection.row][0] if has_sheet else None
        if self.stack.size[1] >= _LEAST_ROWS_FOR_LOG:
            display.log = self._log_lines
            display.log_version = (controller.game.version, len(controller.remarks_shown))
        display.panel = partial(self._status_lines, with_logged=display.log is None)
        display.keys = footer(controller, self.stack.settings, self.stack.size[0])
        if controller.srd and controller.srd.can_be_stopped and not controller.selection.marks:
            display.keys.insert(0, ("Esc", _("stop the download")))

    def _section(self) -> Drawer | None:
        """Return what draws the scene's section of the notes, if it has one."""
        has_one = self.controller.view.encounter.section is not None
        if has_one and not self._notes:
            from tui.live.screens.scene_notes import SceneNotes  # only such a scene pays for the import

            self._notes = SceneNotes(self.controller, self.stack.settings.label(keys.OVERVIEW))
        if self._notes:
            self._notes.follow()
        return self._notes.lines if has_one and self._notes else None

    def _log_lines(self) -> Iterator[LogLine]:
        """Yield the scene's recent lines of the log, the latest first. A prepared scene has none.

        A remark is left out for as long as the status line tells it.
        """
        scene, below = (
            self.controller.view.encounter,
            [say(shown.outcome) for shown in self.controller.remarks_shown],
        )
        for line in results_of_scene(
            () if scene.preparing else self.controller.game.log(RECENT_STEPS), scene.id
        ):
            if line.event.is_remark and (text := say(line.event.outcome)) in below:
                below.remove(text)
            else:
                yield line

    def _table(self, width: int) -> Listing:
        """Return the table of characters as a listing, or a welcome if the scene is empty."""
        view, selection = self.controller.view, self.controller.selection
        if view.rows:
            near = rows_near(selection.row, len(view.rows), self.stack.size[1])
            table = view.remembered(("table", width, near), lambda: BoardTable(view, width, near))
            return table.listing(selection.row, selection.marks)
        key = self.stack.settings.label(keys.BY_ID["add"])
        welcome = tr("Nobody is here yet. Press {key} to add someone: a name, or `Guard x4`.", key=key)
        lines = [*paragraph(welcome, "bold", width, ("   ", "")), []]
        # An open command line makes the offer itself, where the line calls for it.
        if self.stack.modes[-1] is self and self._offers_the_srd() and (srd := self.controller.srd):
            lines += [*srd.offer_lines(width), []]
        return Listing(len(lines), lines.__getitem__, lambda shown: [])

    def _status_lines(self, width: int, height: int, *, with_logged: bool) -> Frame:
        """Return the status lines. Unless `with_logged`, they leave out what the log on screen tells."""
        controller = self.controller
        told = [(say(controller.trouble), Tone.BAD)] if controller.trouble else controller.status
        told = [line for line in told if with_logged or line not in controller.logged]
        lines = status_lines(told, width, 5 if controller.trouble or controller.urgent else 2)
        news = controller.srd.news_lines(width, height - len(lines)) if controller.srd else []
        return (lines if told or not news else []) + news
