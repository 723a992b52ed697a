"""The grid of table rolls, filled in whatever order the players call them out."""

from collections.abc import Callable

from campaigns.changed import Changed
from rules.dice.rolls import Request, RollsNeeded
from rules.engine.rolling import doubt_about
from rules.foresight.preview import rolls_called_for
from rules.language.who import spell_names
from rules.language.words import in_quotes, quote
from rules.mechanics.typed import read_result, spell_result
from rules.model.events import Tone
from rules.model.messages import Message, Refusal
from rules.model.state import Campaign, Typed
from rules.model.text import CONTROL
from rules.play import parse
from tui.drawing.lines import Frame, Line, rule, toned
from tui.drawing.rolls import roll_lines
from tui.live import job
from tui.live.controller import Controller, Waiting
from tui.live.display import Display
from tui.live.stack import CANCEL, Mode, Stack
from tui.words.catalogue import _, language
from tui.words.phrases import say, tr

_LONGEST_TYPED = 8
_VALUE_WIDTH = 9  # with the cursor before it
_MOVES = {"down": 1, "j": 1, "tab": 1, "up": -1, "k": -1, "shift+tab": -1}


def _identity(request: Request) -> tuple[object, ...]:
    """What makes it the same roll, whatever else has changed."""
    return request.who, request.purpose, request.trait, "" if request.purpose else say(request.label)


class Grid(Mode):
    """Subclasses say where the rolls come from and where an answer goes."""

    def __init__(self, stack: Stack, controller: Controller) -> None:
        super().__init__(stack)
        self.controller = controller
        self.seen = controller.game.campaign
        self.requests: list[Request] = []
        self.known: list[Typed | None] = []
        self.owed: list[int] = []
        self.rows: list[int] = []  # the requests on show
        self.row = 0
        self.typing = ""
        self.problem = ""

    def answer(self, index: int, typed: Typed) -> None:
        raise NotImplementedError

    def go_on(self) -> None:
        """After an answer: to the next empty roll, or out."""
        raise NotImplementedError

    def read_again(self) -> bool:
        """The campaign has changed under the grid. False if its rolls no longer mean anything."""
        raise NotImplementedError

    def to_next_empty(self, among: list[int]) -> None:
        empty = [row for row, index in enumerate(self.rows) if index in among]
        self.row = next((row for row in empty if row >= self.row), empty[0] if empty else self.row)

    def press(self, key: str) -> None:
        self.problem = ""
        if key in (*CANCEL, *_MOVES) and self.typing:  # a number is never lost by moving on
            self._take([self.rows[self.row]], self.typing, finish=False)
        if key in CANCEL:
            self.close()
        elif key in _MOVES:
            self.row = (self.row + _MOVES[key] * (not self.problem)) % max(1, len(self.rows))
        elif key == "backspace":
            self.typing = self.typing[:-1]
        elif key == "r":
            self._take([self.rows[self.row]], "auto")
        elif key == "R":
            self._take(list(self.owed), "auto")
        elif key == "enter" and (self.typing or not self.owed):
            self._take([self.rows[self.row]] if self.typing else [], self.typing)
        elif len(key) == 1:
            self.paste(key)

    def paste(self, text: str) -> None:
        """Whatever is typed shows, so that `-1` or `1 2` is refused and not read as something else."""
        self.typing = CONTROL.sub(" ", self.typing + text).lstrip()[:_LONGEST_TYPED]

    def _take(self, indexes: list[int], text: str, *, finish: bool = True) -> None:
        try:
            for index in indexes:
                request = self.requests[index]
                called = "100" if request.is_percentile and text.strip() == "00" else text.strip()
                typed = read_result(called, self.controller.view.pack)
                request.check(typed, self.controller.view.scene.cast[request.who].name)
                self.answer(index, typed)
            self.typing = ""
            if finish:
                self.go_on()
        except Changed:
            self._take_after_change(text if indexes == [self.rows[self.row]] else "")
        except Refusal as refusal:
            self.problem = say(refusal.message)

    def _take_after_change(self, text: str) -> None:
        """An answer to a roll that is still the same counts. The step waits, as the rest is unseen."""
        index, typing = self.rows[self.row], self.typing
        before = self.requests[index], self.known[index]
        self.poll()
        if typing and text and self.typing and self in self.stack.modes:
            index, notice = self.rows[self.row], self.problem
            if (self.requests[index], self.known[index]) == before:
                self._take([index], text, finish=False)
                self.to_next_empty(self.owed)
                self.problem = self.problem or notice

    def _doubt(self, index: int) -> str:
        request, typed = self.requests[index], self.known[index]
        if index == self.rows[self.row] and self.typing.isdecimal():
            typed = Typed(int(self.typing))
        doubt = typed and doubt_about(request, typed, self.controller.view.scene.cast[request.who].name)
        return say(doubt.message) if doubt else ""

    def poll(self) -> bool:
        if self.seen is self.controller.game.campaign or self not in self.stack.modes:
            return False
        index = self.rows[self.row]
        roll, was_known = _identity(self.requests[index]), self.known[index]
        before, self.seen = self.seen.encounter, self.controller.game.campaign
        self.problem = _("The campaign has changed elsewhere.")
        is_same_moment = (before.id, before.turn) == (self.seen.encounter.id, self.seen.encounter.turn)
        if not (is_same_moment and self.read_again() and self.rows):
            self.close()
            self.controller.tell(
                Message("The campaign has changed elsewhere, and those rolls are off."), Tone.NOTICE
            )
            return True
        same = [row for row, index in enumerate(self.rows) if _identity(self.requests[index]) == roll]
        if not same:
            self.typing, self.row = "", 0
            self.to_next_empty(self.owed)
            return True
        self.row = self.row if self.row in same else same[0]
        if (typed := self.known[self.rows[self.row]]) and typed != was_known:
            name = self.controller.view.scene.cast[self.requests[self.rows[self.row]].who].name
            self.problem = tr(
                "{who}'s roll came from elsewhere: {result}.", who=name, result=spell_result(typed)
            )
            if not self.typing:
                self.to_next_empty(self.owed)
        return True

    def show(self, display: Display) -> None:
        keys = [(_("Enter"), _("take it") if self.owed else _("do it")), ("r", _("roll for them"))]
        request = self.requests[self.rows[self.row]]
        if request.test.rule.critical is not None:
            is_spectacular = self.controller.view.pack.has("spectacular")
            keys.append(("4!", _("spectacular")) if is_spectacular else ("!", _("critical")))
        if request.is_pool and request.test.dicing.bounds()[0] < 0:
            keys.append(("-1", _("botch")))
        display.keys = [*keys, ("R", _("roll all")), ("Esc", _("later"))]
        display.panel, display.editor, display.choices = self._listed, None, None

    def _listed(self, width: int, height: int) -> Frame:
        doubt = next(filter(None, map(self._doubt, [self.rows[self.row], *self.rows])), "")
        told, tone = (self.problem, Tone.BAD) if self.problem else (doubt, Tone.NOTICE)
        below = toned(told, tone, width)[:3] if told else [[]]
        most = max(1, height - 1 - len(below))
        first = min(max(0, self.row - most // 2), max(0, len(self.rows) - most))
        shown = self.rows[first : first + most]
        texts = roll_lines(
            self.controller.view.scene, [self.requests[index] for index in shown], width - _VALUE_WIDTH
        )
        lines = [self._line(first + at, index, texts[at]) for at, index in enumerate(shown)]
        return [rule(_("Table rolls"), width, tr("{count} to go", count=len(self.owed))), *lines, *below]

    def _line(self, row: int, index: int, text: str) -> Line:
        typed, here = self.known[index], row == self.row
        value = spell_result(typed) if typed else "?" if index in self.owed else "-"
        if here:
            value = self.typing or (value if typed else "")
        style = "cursor" if here else "good" if typed else "warn"
        return [
            (" ▸ " if here else "   ", "key"),
            (value.rjust(4), style),
            (f"  {text}", "bold" if here else ""),
        ]


class TurnGrid(Grid):
    """The rolls of the coming turn. Each answer is saved at once, and one undo takes them all back."""

    def __init__(self, stack: Stack, controller: Controller, *, then: str = "", ahead_for: str = "") -> None:
        super().__init__(stack, controller)
        self._then = then
        self._ahead_for = ahead_for
        self._answered = False
        self._read()
        own = [index for index in self.rows if self.requests[index].who == ahead_for]
        self.to_next_empty([index for index in own if not self.known[index]] or own or self.owed)

    def _read(self) -> None:
        outlook, cast = self.controller.view.outlook, self.controller.view.scene.cast
        self.seen, self.requests, self.known, self.owed = (
            self.controller.game.campaign,
            outlook.requests,
            outlook.known,
            outlook.owed,
        )
        self.rows = [
            index
            for index, each in enumerate(self.requests)
            if (cast[each.who].rolls_at_table and each.dice)
            or self.known[index]
            or each.who == self._ahead_for
        ]
        self.row = min(self.row, len(self.rows) - 1)

    def answer(self, index: int, typed: Typed) -> None:
        scene, request = self.controller.view.scene, self.requests[index]
        target = in_quotes(request.label) if isinstance(request.label, str) else quote(request.purpose)
        who = spell_names(scene, [scene.cast[request.who]])
        line = f"rolled {who} {spell_result(typed)} for={target} instead"
        before = self.seen
        if self._answered:
            self.controller.amend(line, self.seen)
        else:
            self.controller.perform(line, seen=self.seen)
        self._read()
        self._answered = self._answered or self.seen is not before

    def go_on(self) -> None:
        own = [index for index in self.owed if self.requests[index].who == self._ahead_for]
        if self.owed if self._then else own:
            self.to_next_empty(own or self.owed)
            return
        self.close()
        if self._then:
            run(self.stack, self.controller, self._then, seen=self.seen)

    def read_again(self) -> bool:
        self._answered = False
        self._read()
        return True


class CommandGrid(Grid):
    """The rolls of something settled at once. Nothing is saved until the last is in."""

    def __init__(
        self, stack: Stack, controller: Controller, line: str, needed: RollsNeeded, done: Callable[[], None]
    ) -> None:
        super().__init__(stack, controller)
        self._command = line
        self._done = done
        self._answers: dict[int, Typed] = {}
        self._read(needed)

    def _read(self, needed: RollsNeeded) -> None:
        cast = self.controller.view.scene.cast
        self.requests, self.known, self.owed = list(needed.requests), list(needed.known), needed.owed
        self.rows = [index for index, each in enumerate(self.requests) if cast[each.who].rolls_at_table]
        self.to_next_empty(self.owed)

    def answer(self, index: int, typed: Typed) -> None:
        self._answers[index] = self.known[index] = typed
        self.owed = [each for each in self.owed if each != index]

    def go_on(self) -> None:
        try:
            self.controller.perform(self._command, self._answers, self.seen)
        except Waiting as waiting:
            if waiting.needed:
                self._read(waiting.needed)
        else:
            self.close()
            self._done()

    def read_again(self) -> bool:
        """The answers so far hold as long as the command still calls for the same rolls."""
        try:
            command = parse(self.seen, self._command, language())
            needed = rolls_called_for(self.controller.view.outlook, command, self._answers)
        except Refusal:
            return False
        # A command that rolls in stages is rehearsed only as far as its first.
        first = list(map(_identity, needed.requests)) if needed else []
        if not first or first != list(map(_identity, self.requests))[: len(first)]:
            return False
        if needed and len(first) == len(self.requests):
            row = self.row
            self._read(needed)
            self.row = min(row, len(self.rows) - 1)
        return True


def open_grid(
    stack: Stack, controller: Controller, waiting: Waiting, done: Callable[[], None] = lambda: None
) -> None:
    if waiting.needed:
        stack.push(CommandGrid(stack, controller, waiting.line, waiting.needed, done))
    else:
        stack.push(TurnGrid(stack, controller, then=waiting.line))


def run(
    stack: Stack,
    controller: Controller,
    line: str,
    done: Callable[[], None] = lambda: None,
    seen: Campaign | None = None,
) -> None:
    """Carry out a command, asking the table for its rolls. A refusal goes to the status line."""

    def ended(obstacle: job.Obstacle) -> None:
        if isinstance(obstacle, Waiting):
            open_grid(stack, controller, obstacle, done)
        elif obstacle:
            controller.tell(obstacle.message, Tone.BAD)
        else:
            done()

    job.start(stack, controller, controller.performing(line, seen=seen), ended)
