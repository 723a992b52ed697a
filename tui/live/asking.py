"""Carrying out a command for which the table may have to roll: a turn, or something settled at once."""

from collections.abc import Callable, Mapping

from rules.dice.rolls import RollsNeeded
from rules.foresight.preview import rolls_called_for
from rules.language.who import spell_names
from rules.language.words import in_quotes, quote
from rules.mechanics.typed import spell_result
from rules.model.events import Tone
from rules.model.messages import Refusal
from rules.model.state import Campaign, Typed
from rules.play import parse
from tui.live import job
from tui.live.controller import Controller, PutOff, Waiting
from tui.live.grid import Grid, identity
from tui.live.stack import Stack
from tui.words.catalogue import language


class TurnGrid(Grid):
    """The rolls of the coming turn. Each answer is saved at once, and one undo takes them all back."""

    def __init__(self, stack: Stack, controller: Controller, *, then: str = "", ahead_for: str = "") -> None:
        super().__init__(stack, controller)
        self._then = then
        self._ahead_for = ahead_for
        self._answered = False
        self._sent: dict[int, Typed] = {}  # from the players' pages
        self._read()
        own = [index for index in self.rows if self.requests[index].who == ahead_for]
        self.to_next_empty([index for index in own if not self.known[index]] or own or self.owed)

    def _read(self) -> None:
        outlook, cast = self.controller.view.outlook, self.controller.view.scene.cast
        self.seen, self.requests = self.controller.game.campaign, outlook.requests
        self.known, self.owed, self._sent = outlook.known, outlook.owed, {}
        if sent := self.controller.sent_for_turn:
            self._sent = {at: sent[self.key_of(at)] for at in self.owed if self.key_of(at) in sent}
            self.known = [self._sent.get(at, typed) for at, typed in enumerate(self.known)]
            self.owed = [at for at in self.owed if at not in self._sent]
        self.rows = [
            index
            for index, each in enumerate(self.requests)
            if (cast[each.who].rolls_at_table and each.dice)
            or self.known[index]
            or each.who == self._ahead_for
        ]
        self.row = min(self.row, len(self.rows) - 1)

    def waited_for(self) -> list[int]:
        return super().waited_for() if self._then else []

    def key_of(self, index: int) -> object:
        return self.seen.current, self.seen.encounter.turn, super().key_of(index)

    def keep_from_page(self, index: int, typed: Typed) -> None:
        kept = self._sent | {index: typed}
        self.controller.sent_for_turn = {self.key_of(at): each for at, each in kept.items()}
        self._read()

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
        self._command = line
        self._done = done
        self._answers: dict[int, Typed] = {}
        self._rolls_all = False
        self._read(needed)

    def resume(self) -> None:
        """With the answers that it had when it was put off, if nothing has changed since."""
        kept = self.controller.put_off
        if kept and kept.seen is self.seen and kept.command == self._command and kept.answers:
            self._answers = kept.answers
            self.go_on_or_say_why()
        self.controller.put_off = PutOff(self.seen, self._command, self._answers)

    def _read(self, needed: RollsNeeded) -> None:
        cast = self.controller.view.scene.cast
        self.requests, self.known, self.owed = list(needed.requests), list(needed.known), needed.owed
        self._stage = needed.stage
        self.rows = [
            index
            for index, each in enumerate(self.requests)
            if each.asks == "verdict" or (each.who in cast and cast[each.who].rolls_at_table)
        ]
        self.row = min(self.row, len(self.rows) - 1)
        self.to_next_empty(self.owed)

    def answer(self, index: int, typed: Typed) -> None:
        if index < self._stage and typed != self.known[index]:
            # The rolls that follow may now be other ones, so the answers to them no longer hold.
            for later in [at for at in self._answers if at >= index]:
                del self._answers[later]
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
                return
            self._answers |= dict.fromkeys(self.owed, Typed())
        self._answers.clear()  # they are used, even by a step that has changed nothing
        self.close()
        self._done()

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
            needed = rolls_called_for(self.controller.view.outlook, command, self._answers)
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
    answers: Mapping[int, Typed] | None = None,
) -> None:
    """Carry out a command, asking the table for its rolls. A refusal goes to the status line."""

    def ended(obstacle: job.Obstacle) -> None:
        if isinstance(obstacle, Waiting):
            open_grid(stack, controller, obstacle, done)
        elif obstacle:
            controller.tell(obstacle.message, Tone.BAD)
        else:
            done()

    job.start(stack, controller, controller.performing(line, answers, seen), ended)
