"""Editing a past step: its command, or one of its rolls."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec import Struct

from campaigns.fixing.past_step import PastStep, StepDie
from campaigns.game import Game
from rules.dice.rolls import RollsNeeded
from rules.language.spelling import spell
from rules.language.verb import Command
from rules.model.events import Tone
from rules.model.messages import Message, Refusal, Wording
from rules.model.work import Work, finish
from rules.play import in_language
from rules.views.commands import FIX, Correction
from rules.views.gm import GmView
from rules.views.log import CORRECTED, CORRECTED_UNSEEN, PREPARATION
from tui.drawing.background import Background
from tui.drawing.lines import Frame, clip, paragraph, pointer, rule, toned, window
from tui.live.core import job
from tui.live.core.controller import Controller, TableMustRoll
from tui.live.core.display import Display
from tui.live.core.editor import Editor
from tui.live.core.opening_question import Opening
from tui.live.core.stack import ARROW_AND_TAB_STEPS, KeyTable, Mode, Stack, cancel_keys, move_keys
from tui.live.rolls.command_grids import open_grid
from tui.words.catalogue import _, language
from tui.words.phrases import say, term, tr

_PREVIEW_ROWS = 4
_LAST_NUMBER = re.compile(r"(?<=[ =])[0-9]+$")  # a digit typed first replaces it, as it does a roll
_UNFINISHED = re.compile(r"(?P<verb>\S+)(?: (?P<back>[0-9]{1,6}))?(?: [^\W\d]+ ?= ?[0-9]*)?")


class FixPreview(Struct, frozen=True):
    """What a fix would do, in words, and what it would show the players."""

    text: str
    is_refused: bool = False
    shows: list[Wording] = []


def foreseen(game: Game, command: Command) -> Work[FixPreview]:
    """Work out what a `fix` would make different, or why it cannot be done yet."""
    try:
        fixed = yield from game.fixing(command, is_live=True)
    except Refusal as refusal:
        return FixPreview(say(refusal.message), is_refused=True)
    except RollsNeeded as needed:
        cast = GmView(game.campaign).cast
        who = list({cast[needed.requests[place].who].name: None for place in needed.owed})
        return FixPreview(tr("It needs a roll that was never made, and will ask: {who:names}.", who=who))
    told = [
        say(event.message)
        for event in fixed.events
        if event.kind not in (CORRECTED, CORRECTED_UNSEEN, PREPARATION)
    ]
    warning = [tr("The players will then see {shown:everyone}.", shown=fixed.shows)] if fixed.shows else []
    return FixPreview(" ".join(warning + told) or _("Only the log will be different."), shows=fixed.shows)


def outcome_lines(outcome: object, width: int, height: int) -> Frame:
    """Draw the preview of a fix in as many of these rows as it needs, or an ellipsis until it is ready."""
    if not isinstance(outcome, FixPreview):
        return paragraph("…", "dim", width, (" → ", "good"))
    style, sign = ("warn", " ? ") if outcome.is_refused else ("good", " → ")
    lines, rows = paragraph(outcome.text, style, width, (sign, style)), max(2, height)
    if len(lines) > rows:
        lines[rows - 1 :] = [[(clip("   " + _("…and more, which the log will list."), width), "warn")]]
    return lines


class _Row(Struct, frozen=True):
    """One thing that can be done to the step: its label, the fix that it makes, and what stands there now."""

    label: str
    correction: Correction
    was: str = ""


def _row_of(die: StepDie, number: int) -> _Row:
    """Return the row for one of the step's rolls or amounts of dice."""
    correction, roll = Correction("roll", roll=number), die.recalled.roll
    if not roll:
        return _Row(str(die.recalled.amount), correction, die.result(language()))
    request = roll.request
    about = filter(
        None, (roll.name, say(request.label), term(request.trait), say(request.wording(terse=True)))
    )
    return _Row(" · ".join(about), correction, die.result(language()))


def _rows_of(past: PastStep, game: Game) -> list[_Row]:
    """Return the rows for a step: its command, each of its rolls, a command before it, and dropping it."""
    dice = []
    with suppress(Refusal, RollsNeeded):  # the rules have been corrected since it was played
        dice = past.dice(game.for_replays)
    return [
        _Row(
            _("the command"),
            Correction("replace"),
            in_language(past.before, past.entry.commands[0].line, language()),
        ),
        *(_row_of(die, number) for number, die in enumerate(dice, 1)),
        _Row(_("do something before it"), Correction("before")),
        _Row(_("drop this step"), Correction("drop")),
    ]


class FixStep(Mode):
    """The panel in which a past step is fixed. It opens on the last roll, which is most often the damage."""

    def __init__(self, stack: Stack, controller: Controller, back: int, done: Callable[[], None]) -> None:
        super().__init__(stack)
        self._controller, self._back, self._done = controller, back, done
        self._seen = controller.game.campaign
        self._rows = _rows_of(finish(controller.game.past_step(back)), controller.game)
        self._editor = Editor()
        self._background = Background()
        self._previewed = Correction("drop")
        self._refusal = ""
        self._go_to(len(self._rows) - 3)

    def _go_to(self, row: int) -> None:
        """Move to a row and reset the text: the step's command on the first row, and otherwise nothing."""
        self._row, self._is_untouched = row % len(self._rows), True
        self._editor.set(self._rows[0].was if not self._row else "")

    @property
    def is_typing(self) -> bool:
        """Return True, as letters are never commands in this panel."""
        return True

    def _command(self) -> Command | None:
        """Return the `fix` that the row and its text make, or None until there is something to do."""
        correction, text = self._rows[self._row].correction, self._editor.text.strip()
        if correction.kind != "drop" and (
            not text or (correction.kind == "replace" and text == self._rows[0].was)
        ):
            return None
        return Command(
            FIX, {"steps": self._back, "correction": Correction(correction.kind, text, correction.roll)}
        )

    def key_table(self) -> KeyTable:
        """Return the keys that cancel, move between the rows, and submit the fix."""
        return cancel_keys(self.close) | move_keys(self._move, ARROW_AND_TAB_STEPS) | {"enter": self._submit}

    def before_key(self) -> None:
        """Clear the last refusal."""
        self._refusal = ""

    def _move(self, rows: int) -> None:
        """Move down by so many rows, or up if it is negative, going round at either end."""
        self._go_to(self._row + rows)

    def press_other(self, key: str) -> None:
        """Type a key into the row, unless it drops the step; a first digit replaces the last number."""
        if self._rows[self._row].correction.kind != "drop":
            if key.isdigit() and self._is_untouched:
                self._editor.set(_LAST_NUMBER.sub("", self._editor.text))
            self._is_untouched = False
            self.stack.type_into(self._editor, key)

    def paste(self, text: str) -> None:
        """Insert pasted text as one line, unless the row is the one that drops the step."""
        if self._rows[self._row].correction.kind != "drop":
            self._editor.insert(" ".join(text.split()))

    def poll(self) -> bool:
        """Close if the campaign has changed elsewhere, as the steps are counted back from the present."""
        if self._controller.game.campaign is self._seen:
            return False
        self.close()
        self._done()
        self._controller.tell(Message("The campaign has changed elsewhere."), Tone.NOTICE)
        return True

    def _submit(self) -> None:
        """Carry out the fix, if there is one, asking first if it would show the players anything new."""
        if command := self._command():
            line = spell(command, self._controller.view.context())
            start_fix(self.stack, self._controller, command, partial(self._start, line))

    def _start(self, line: str) -> None:
        """Close the panel, and start the job that carries out the line."""
        self.close()
        job.start(
            self.stack, self._controller, self._controller.performing(line, seen=self._seen), self._ended
        )

    def _ended(self, obstacle: job.Obstacle) -> None:
        """Take the end of the job: reopen with its refusal, or finish and ask for any rolls that it needs."""
        if isinstance(obstacle, Refusal):
            self._refusal = say(obstacle.message)
            self.stack.push(self)
            return
        self._controller.last_command = ""  # it may be the very one that was wrong
        self._done()
        if isinstance(obstacle, TableMustRoll):
            open_grid(self.stack, self._controller, obstacle)

    def busy(self) -> bool:
        """Return whether the preview of the fix is still being worked out."""
        return self._background.busy

    def work(self) -> bool:
        """Work briefly on the preview of the fix, and return whether it is finished."""
        return self._background.work()

    def show(self, display: Display) -> None:
        """Show the step's rows, the editor and a preview of the fix, unless another mode is on top."""
        if self.stack.modes[-1] is not self:
            return
        command, outcome = self._command(), None
        if command and command.args["correction"] != self._previewed:
            self._background, self._previewed = Background(), command.args["correction"]
        if command:
            outcome = self._background.ask("fix", partial(foreseen, self._controller.game, command))
        display.panel = partial(self._panel, outcome)
        is_typed = self._rows[self._row].correction.kind != "drop"
        display.editor, display.label = self._editor if is_typed else None, (" = ", "key")
        display.keys = [(_("Enter"), _("fix it")), ("↑↓", _("move")), ("Esc", _("cancel"))]

    def _panel(self, outcome: object, width: int, height: int) -> Frame:
        """Draw the rows, and under them the refusal or the preview."""
        shown = window(self._row, len(self._rows), max(1, min(height - _PREVIEW_ROWS - 1, 2 * height // 3)))
        lines = [rule(_("Fix this step"), width)]
        for index in shown:
            row, is_here = self._rows[index], index == self._row
            label = clip(row.label, max(10, width - 12 - len(row.was)))
            lines.append(
                [
                    pointer(is_here),
                    (label, "cursor" if is_here else ""),
                    (f"  {row.was}" if row.was else "", "bold"),
                ]
            )
        if self._refusal:
            return lines + toned(self._refusal, Tone.BAD, width)[:_PREVIEW_ROWS]
        return lines + (outcome_lines(outcome, width, height - len(lines)) if outcome else [[]])


def step_to_list(game: Game, typed: str) -> int:
    """Return how far back the step is that a `fix` with no change names, such as `fix 1 roll=20`, or 0.

    A number beyond the history's reach may be a result, so that gives the last step.
    """
    found = _UNFINISHED.fullmatch(typed)
    if found and FIX.term.matches(found["verb"]):
        for back in (int(found["back"] or 1), 1):
            with suppress(Refusal):
                finish(game.past_step(back))
                return back
    return 0


def start_fix(stack: Stack, controller: Controller, command: Command, start: Callable[[], None]) -> None:
    """Call `start`, once the GM has agreed if the fix would show the players anything new."""
    if shows := finish(foreseen(controller.game, command)).shows:
        question = tr("This shows the players {shown:everyone}. Go on?", shown=shows)
        stack.push(Opening(stack, _("New to the players"), question, start))
    else:
        start()
