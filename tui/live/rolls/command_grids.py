"""Carrying out a command for which the table may have to roll: a turn, or something settled at once."""

from collections.abc import Callable, Mapping

from rules.dice.rolls import Request, RollsNeeded
from rules.model.events import Tone
from rules.model.messages import Message, Refusal
from rules.model.results import TableResult
from rules.model.state import Campaign
from rules.play import parse
from tui.live.core import job
from tui.live.core.controller import Controller, Waiting
from tui.live.core.held_answers import identity, key_of
from tui.live.core.late_rolls import A_MOMENT_S, A_ROLL_S
from tui.live.core.opening_question import ask_before_opening
from tui.live.core.stack import Stack
from tui.live.rolls.grid import Grid
from tui.words.catalogue import language
from tui.words.phrases import say


class TurnGrid(Grid):
    """The rolls of the coming turn. Each answer is saved at once, and one undo takes them all back."""

    def __init__(self, stack: Stack, controller: Controller, *, then: str = "", ahead_for: str = "") -> None:
        super().__init__(stack, controller)
        self._then = then
        self._ahead_for = ahead_for
        self._answered = False
        self._sent: dict[int, TableResult] = {}  # from the players' pages
        self._read()
        own = [index for index in self.rows if self.requests[index].who == ahead_for]
        self.to_next_empty([index for index in own if not self.known[index]] or own or self.owed)

    def _read(self) -> None:
        coming, cast = self.controller.view.coming_rolls, self.controller.view.cast
        self.seen, self.requests = self.controller.game.campaign, coming.requests
        held = self.controller.held.of_the_turn(self.seen)
        keys = {at: key_of(self.requests[at]) for at in coming.owed if held}
        self._sent = {at: held[key] for at, key in keys.items() if key in held}
        self.known = [self._sent.get(at, typed) for at, typed in enumerate(coming.known)]
        self.owed = [at for at in coming.owed if at not in self._sent]
        self.rows = [
            index
            for index, each in enumerate(self.requests)
            if (cast[each.who].rolls_at_table and each.dice)
            or self.known[index]
            or each.who == self._ahead_for
        ]
        self.row = min(self.row, len(self.rows) - 1)

    @property
    def asks_pages(self) -> bool:
        return bool(self._then)

    @property
    def line(self) -> str:
        return self._then

    def keep_from_page(self, index: int, typed: TableResult) -> None:
        held = self.controller.held
        held.hold_for_the_turn(self.seen, held.of_the_turn(self.seen) | {key_of(self.requests[index]): typed})
        self._read()

    def answer(self, index: int, typed: TableResult) -> None:
        before = self.seen
        self.controller.type_ahead(self.requests[index], typed, self.seen, amends=self._answered)
        self._read()
        self._answered = self._answered or self.seen is not before

    def go_on(self) -> None:
        own = [index for index in self.owed if self.requests[index].who == self._ahead_for]
        if self.owed if self._then else own:
            self.to_next_empty(own or self.owed)
            return
        self.close()
        if self._then:
            self.drop_late_rolls(A_MOMENT_S)
            run(self.stack, self.controller, self._then, seen=self.seen, answers=self._sent)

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
        self._hit: Request | None = None  # one that has been answered, and whose damage may be asked yet
        self._command = line
        self._done = done
        self._answers = controller.held.of_command(self.seen, line)
        self._rolls_all = False
        self._read(needed)

    @property
    def line(self) -> str:
        return self._command

    def resume(self) -> None:
        """With the answers that it had when it was put off, if nothing has changed since."""
        if self._answers:
            self.go_on_or_say_why()

    def _read(self, needed: RollsNeeded) -> None:
        cast = self.controller.view.cast
        self.requests, self.known, self.owed = list(needed.requests), list(needed.known), needed.owed
        self._stage = needed.stage
        self.rows = [
            index
            for index, each in enumerate(self.requests)
            if each.asks == "verdict" or (each.who in cast and cast[each.who].rolls_at_table)
        ]
        self.row = min(self.row, len(self.rows) - 1)
        self.to_next_empty(self.owed)

    def answer(self, index: int, typed: TableResult) -> None:
        if index < self._stage and typed != self.known[index]:
            # The rolls that follow may now be other ones, so the answers to them no longer hold.
            for later in [at for at in self._answers if at >= index]:
                del self._answers[later]
        if self.requests[index].then:
            self._hit = self.requests[index]
        self._answers[index] = self.known[index] = typed
        self.owed = [each for each in self.owed if each != index]

    def key_of(self, index: int) -> object:
        """Two blows in a row may be alike in all but their number."""
        return index, super().key_of(index)

    def roll_all(self) -> None:
        """Those of later stages too."""
        self._rolls_all = True
        super().roll_all()
        self._rolls_all = False

    def go_on(self) -> None:
        while needed := self._perform():
            self._read(needed)
            if not self._rolls_all or any(self.requests[at].asks == "verdict" for at in self.owed):
                self._follow_the_hit()
                return
            self._answers |= dict.fromkeys(self.owed, TableResult())
        self._answers.clear()  # they are used, even by a step that has changed nothing
        self.close()
        self._done()
        self.drop_late_rolls(A_ROLL_S if self._hit else A_MOMENT_S)
        if unused := self._unused_damage():
            self.controller.status.append((unused, Tone.QUIET))

    def _follow_the_hit(self) -> None:
        """Its damage is asked now, or after a parry or a verdict, or not at all."""
        asked, hit = self.requests[self.rows[self.row]], self._hit
        if hit and (asked.who, asked.purpose) == (hit.who, hit.then):
            damage, self._hit, self.damage_ahead = self.damage_ahead, None, ""
            if damage:
                self.enter(damage)
        elif asked.then and asked.asks != "verdict":
            if hit and not self.damage_ahead and hit.asks == "roll":  # a parry may have stopped it unseen
                self.drop_late_rolls(A_MOMENT_S)
            self._hit, self.news = None, self._unused_damage()

    def _unused_damage(self) -> str:
        damage, self.damage_ahead = self.damage_ahead, ""
        return damage and say(Message("The blow did not land, so {typed} was not used.", typed=damage))

    def call_off(self) -> None:
        """The line that it came from goes too, or the next keys would be added to it."""
        modes = self.stack.modes
        if (below := modes[modes.index(self) - 1]).is_typing:
            below.close()
        super().call_off()

    def _perform(self) -> RollsNeeded | None:
        try:
            self.controller.perform(self._command, self._answers, self.seen)
        except Waiting as waiting:
            return waiting.needed
        return None

    def read_again(self) -> bool:
        """The answers so far hold as long as the command still calls for the same rolls."""
        try:
            command = parse(self.seen, self._command, language())
            needed = self.controller.view.rolls_called_for(command, self._answers)
        except Refusal:
            return False
        # A command that rolls in stages is rehearsed only as far as its first.
        first = list(map(identity, needed.requests)) if needed else []
        if not first or first != list(map(identity, self.requests))[: len(first)]:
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
        stack.push(grid := CommandGrid(stack, controller, waiting.line, waiting.needed, done))
        grid.resume()
    else:
        stack.push(TurnGrid(stack, controller, then=waiting.line))


def run(
    stack: Stack,
    controller: Controller,
    line: str,
    done: Callable[[], None] = lambda: None,
    seen: Campaign | None = None,
    answers: Mapping[int, TableResult] | None = None,
) -> None:
    """Carry out a command, asking the table for its rolls. A refusal goes to the status line."""

    def ended(obstacle: job.Obstacle) -> None:
        if isinstance(obstacle, Waiting):
            open_grid(stack, controller, obstacle, done)
        elif obstacle:
            controller.tell(obstacle.message, Tone.BAD)
        else:
            done()

    def start() -> None:
        job.start(stack, controller, controller.performing(line, answers, seen), ended)

    if seen:  # it comes from a grid, so the GM has been asked
        start()
    else:
        ask_before_opening(stack, controller, line, start)
