"""The list from which a section of the notes is prepared as a secret scene."""

from collections.abc import Callable
from functools import partial

from campaigns.notebook.in_scene import scene_of
from campaigns.notebook.offers.head_counts import read_count
from campaigns.notebook.offers.surroundings import Surroundings
from campaigns.notebook.preparing import Foe, foes_in, foes_typed, prepare_section
from campaigns.notebook.shelf import shelf_of
from campaigns.notebook.text import Section
from rules.language.words import in_quotes
from rules.model import limits
from rules.model.events import Tone
from rules.model.messages import Message, Refusal
from rules.model.records import replace
from rules.model.text import CONTROL
from tui.drawing.lines import Frame, Line, Listing, cells, off_screen, pad, paragraph, pointer, rule, toned
from tui.live.core.controller import Controller
from tui.live.core.display import Display
from tui.live.core.editor import Editor
from tui.live.core.stack import KeyTable, Mode, Stack, cancel_keys, list_steps, move_keys
from tui.words.catalogue import _
from tui.words.phrases import say, tr

_STEPS = list_steps(page=10) | {"tab": 1, "shift+tab": -1}
_WIDEST_NAME = 34


def open_preparing(stack: Stack, controller: Controller, section: Section) -> None:
    """Open the list of a section's monsters, from which Enter prepares its scene."""
    stack.push(Preparing(stack, controller, section))


class _Question(Mode):
    """A short line to be typed. `take` is given it on Enter, and may refuse it."""

    def __init__(
        self, stack: Stack, label: str, hint: str, take: Callable[[str], None], text: str = ""
    ) -> None:
        super().__init__(stack)
        self._label, self._hint, self._take = label, hint, take
        self._editor, self._problem = Editor(text), ""

    @property
    def is_typing(self) -> bool:
        """Return True, as letters go into the answer."""
        return True

    def key_table(self) -> KeyTable:
        """Return the keys that give the answer or cancel."""
        return {**cancel_keys(self.close), "enter": self._answer}

    def before_key(self) -> None:
        """Clear the last problem."""
        self._problem = ""

    def press_other(self, key: str) -> None:
        """Type a key into the answer."""
        self.stack.type_into(self._editor, key)

    def paste(self, text: str) -> None:
        """Insert pasted text into the answer."""
        self._editor.insert(" ".join(text.split()))

    def _answer(self) -> None:
        """Hand on what was typed, and close unless it is refused."""
        try:
            self._take(self._editor.text.strip())
        except Refusal as refusal:
            self._problem = say(refusal.message)
        else:
            self.close()

    def show(self, display: Display) -> None:
        """Show the line, under its hint or the problem with it."""
        display.editor, display.label = self._editor, (f" {self._label}: ", "key")
        display.panel = lambda width, height: (
            toned(self._problem, Tone.BAD, width) if self._problem else paragraph(self._hint, "dim", width)
        )
        display.keys = [(_("Enter"), _("accept")), ("Esc", _("cancel"))]


class Preparing(Mode):
    """The monsters of a section, to be ticked, counted and timed before its scene is made."""

    def __init__(self, stack: Stack, controller: Controller, section: Section) -> None:
        super().__init__(stack)
        self._controller, self._section = controller, section
        self._surroundings = Surroundings(controller.game.campaign, shelf_of(controller.game))
        self._earlier = scene_of(section, self._surroundings)
        self._is_in_play = bool(self._earlier and not self._earlier.is_unplayed)
        self.foes = [] if self._is_in_play else foes_in(section, self._surroundings)
        self._row, self._problem = 0, ""

    def key_table(self) -> KeyTable:
        """Return the keys that change the list, prepare the scene, or go back to the notes."""
        if self._is_in_play:
            return {**cancel_keys(self.close), "enter": self._go_to_the_scene}
        on_a_row: KeyTable = {
            **move_keys(self._move, _STEPS),
            **move_keys(self._count_on, {"+": 1, "right": 1, "-": -1, "left": -1}),
            **{digit: partial(self._ask_for_count, digit) for digit in "123456789"},
            " ": self._tick,
            "t": self._ask_for_turn,
            "h": self._hide,
        }
        return {
            **(on_a_row if self.foes else {}),
            **cancel_keys(self.close),
            "a": self._ask_for_more,
            "enter": self._prepare,
        }

    def before_key(self) -> None:
        """Clear the last problem."""
        self._problem = ""

    def _move(self, rows: int) -> None:
        """Move the cursor, as far as the ends of the list."""
        self._row = max(0, min(len(self.foes) - 1, self._row + rows))

    def _tick(self) -> None:
        """Tick the cursor's row, or take its tick away."""
        foe = self.foes[self._row]
        self.foes[self._row] = replace(foe, is_ticked=not foe.is_ticked)

    def _change(self, count: str | None = None, turn: int | None = None) -> None:
        """Give the cursor's row a count or a turn, and tick it."""
        foe = self.foes[self._row]
        newcomer = replace(
            foe.newcomer,
            count=foe.newcomer.count if count is None else count,
            turn=foe.newcomer.turn if turn is None else turn,
        )
        self.foes[self._row] = replace(foe, newcomer=newcomer, is_ticked=True)

    def _hide(self) -> None:
        """Keep the cursor's row off the players' screen, or let them see it."""
        foe = self.foes[self._row]
        self.foes[self._row] = replace(
            foe, newcomer=replace(foe.newcomer, is_hidden=not foe.newcomer.is_hidden)
        )

    def _count_on(self, more: int) -> None:
        """Give the cursor's row one more or one fewer, unless its count is dice."""
        count = self.foes[self._row].newcomer.count or "1"
        if count.isdigit():
            self._change(count=str(max(1, min(limits.COPIES, int(count) + more))))

    def _ask_for_count(self, digit: str) -> None:
        """Ask how many there are of the cursor's row, starting with a digit that has been typed."""

        def take(text: str) -> None:
            """Take a number or dice."""
            if not (count := read_count(text.lower())):
                raise Refusal("Give a number from 1 to {most}, or dice such as 1d4.", most=limits.COPIES)
            self._change(count=count.amount)

        self.stack.push(
            _Question(self.stack, _("how many"), _("A number, or dice such as 1d4."), take, digit)
        )

    def _ask_for_turn(self) -> None:
        """Ask on which turn the cursor's row arrives."""

        def take(text: str) -> None:
            """Take a turn's number, or nothing for the start."""
            if text and not (text.isascii() and text.isdigit() and len(text) <= len(str(limits.COUNT))):
                raise Refusal(
                    'Give a whole number from {low} to {high}, not "{word}".',
                    low=0,
                    high=limits.COUNT,
                    word=text,
                )
            self._change(turn=max(0, int(text or 0) - self._controller.view.pack.rounds.first))

        hint = _("The turn on which they arrive. Leave it empty if they are there from the start.")
        self.stack.push(_Question(self.stack, _("turn"), hint, take))

    def _ask_for_more(self) -> None:
        """Ask for monsters that the section does not name."""

        def take(text: str) -> None:
            """Add a row for each monster in the text."""
            more = foes_typed(text, self._section, self._surroundings)
            if text and not more:
                raise Refusal("No monster has that name. Give its numbers, as in `2 wolves (hp 8, bite 3)`.")
            self._row = len(self.foes) if more else self._row
            self.foes += more

        hint = _("Write it as in your notes: `3 goblins`, or `2 wolves (hp 8, bite 3)`.")
        self.stack.push(_Question(self.stack, _("add"), hint, take))

    def _prepare(self) -> None:
        """Prepare the scene and show its board, or say why that cannot be done."""
        controller = self._controller
        try:
            name = prepare_section(controller.game, self._section, self.foes, self._surroundings)
        except Refusal as refusal:
            self._problem = say(refusal.message)
            return
        controller.note_own_change()
        controller.tell(Message("{name} is prepared. Players see it once you play.", name=name), Tone.NOTICE)
        self._show_the_board()

    def _go_to_the_scene(self) -> None:
        """Show the board of the section's scene, which is already being played."""
        assert self._earlier
        try:
            if self._earlier.id != self._controller.game.campaign.current:
                self._controller.perform(f"switch {in_quotes(self._earlier.name)}")
        except Refusal as refusal:
            self._problem = say(refusal.message)
        else:
            self._show_the_board()

    def _show_the_board(self) -> None:
        """Close this list and the notes beneath it."""
        for mode in self.stack.modes[:0:-1]:
            mode.close()

    def show(self, display: Display) -> None:
        """Show the list, what Enter will do, and the keys."""
        display.page, display.panel, display.editor = self._listing, self._panel, None
        on_a_row = [(_("Space"), _("mark")), ("1-9", _("how many")), ("t", _("turn"))] if self.foes else []
        hiding = [("h", _("hide"))] if self.foes else []
        changing = [(_("Enter"), _("prepare")), *on_a_row, ("a", _("add")), *hiding]
        display.keys = [
            *([(_("Enter"), _("go there"))] if self._is_in_play else changing),
            ("Esc", _("back")),
        ]

    def _panel(self, width: int, height: int) -> Frame:
        """Return the problem, or else a sentence on what Enter does."""
        if self._problem:
            return toned(self._problem, Tone.BAD, width)
        if self._earlier and self._is_in_play:
            told = tr("{name} is being played, so it is left as it is.", name=self._earlier.name)
        elif self._earlier:
            told = _("This is prepared already. Enter makes its scene agree with the list.")
        elif self.foes:
            told = _("Enter makes a secret scene with those who are ticked.")
        else:
            told = _("No monsters are named here. Enter makes a secret scene without any.")
        return paragraph(told, "dim", width)

    def _listing(self, width: int) -> Listing:
        """Return the rows under the section's title."""
        title = tr("Prepare: {name}", name=CONTROL.sub(" ", self._section.title))
        counts = max((len(foe.newcomer.count or "1") for foe in self.foes), default=0)
        names = min(_WIDEST_NAME, width // 2, max((cells(_label(foe)) for foe in self.foes), default=0))

        def line(row: int) -> Line:
            """Return one row: its tick, count and name, and what else there is to know of it."""
            foe, is_here = self.foes[row], row == self._row
            usual = "bold" if foe.is_ticked else "dim"
            return [
                pointer(is_here),
                ("[x] ", "good") if foe.is_ticked else ("[ ] ", "dim"),
                ((foe.newcomer.count or "1").rjust(counts) + " ", usual),
                (pad(_label(foe), names), "cursor" if is_here else usual),
                ("  " + " · ".join(_remarks(foe)), "dim"),
            ]

        def heading(shown: range) -> Line:
            """Return the title's rule, with how many rows are out of sight."""
            return rule(title, width, off_screen(shown.start, max(0, len(self.foes) - shown.stop)))

        return Listing(len(self.foes), line, heading, range(self._row, self._row + 1))


def _label(foe: Foe) -> str:
    """Return a row's name, with the monster after it if they have a name of their own."""
    newcomer = foe.newcomer
    return f"{newcomer.own_name} ({newcomer.model.name})" if newcomer.own_name else newcomer.name


def _remarks(foe: Foe) -> list[str]:
    """Return what is said after a row's name, the most important first."""
    newcomer, points = foe.newcomer, foe.newcomer.model.hit_points
    remarks = [
        tr("arrives on turn {turn}", turn=newcomer.turn) if newcomer.turn else "",
        _("hidden") if newcomer.is_hidden else "",
        tr("the text says {counts}", counts=" / ".join(foe.counts)) if len(foe.counts) > 1 else "",
        _("in a table") if foe.is_in_a_table else "",
        tr("{points} hp", points=points) if points else "",
    ]
    return list(filter(None, remarks))
