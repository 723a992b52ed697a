"""Carrying out a command for which the table may have to roll: a turn, or something settled at once."""

from collections.abc import Callable, Mapping

from rules.dice.rolls import Request, RollsNeeded
from rules.model.events import Tone
from rules.model.messages import Message, Refusal
from rules.model.results import TableResult
from rules.model.state import Campaign
from rules.play import parse
from tui.live.core import job
from tui.live.core.controller import Controller, TableMustRoll
from tui.live.core.held_answers import identity, key_of
from tui.live.core.late_rolls import A_MOMENT_S
from tui.live.core.opening_question import ask_before_opening
from tui.live.core.stack import Stack
from tui.live.rolls.grid import Grid
from tui.words.catalogue import language
from tui.words.phrases import say


class TurnGrid(Grid):
    """The grid of the coming turn's rolls.

    Each answer is saved at once, and one undo takes them all back. `then` is the command that waits for them.
    With `ahead_for`, one character's rolls are being typed early instead.
    """

    def __init__(self, stack: Stack, controller: Controller, *, then: str = "", ahead_for: str = "") -> None:
        super().__init__(stack, controller)
        self._then = then
        self._ahead_for = ahead_for
        self._answered = False
        self._sent: dict[int, TableResult] = {}  # from the players' pages
        self._load_rolls()
        own = [index for index in self.rows if self.requests[index].who == ahead_for]
        self.to_next_empty([index for index in own if not self.known[index]] or own or self.owed)

    def _load_rolls(self) -> None:
        """Load the coming turn's rolls, with the answers that were typed or sent from pages."""
        coming, cast = self.controller.view.coming_rolls, self.controller.view.cast
        self.seen, self.requests = self.controller.game.campaign, coming.requests
        held = self.controller.held.of_the_turn(self.seen)
        keys = {index: key_of(self.requests[index]) for index in coming.owed if held}
        self._sent = {index: held[key] for index, key in keys.items() if key in held}
        self.known = [self._sent.get(index, typed) for index, typed in enumerate(coming.known)]
        self.owed = [index for index in coming.owed if index not in self._sent]
        self.rows = [
            index
            for index, request in enumerate(self.requests)
            if request.is_asked_of(cast[request.who]) or self.known[index]
        ]
        self.row = min(self.row, len(self.rows) - 1)

    @property
    def asks_pages(self) -> bool:
        """Whether the pages are asked: only once a command waits, and not for rolls that are typed early."""
        return bool(self._then)

    @property
    def line(self) -> str:
        """Return the command that is to run once the turn's rolls are in."""
        return self._then

    def keep_from_page(self, index: int, typed: TableResult) -> None:
        """Hold a page's result for the coming turn. It is no step, so undo cannot take it back."""
        held = self.controller.held
        held.hold_for_the_turn(self.seen, held.of_the_turn(self.seen) | {key_of(self.requests[index]): typed})
        self._load_rolls()

    def answer(self, index: int, typed: TableResult) -> None:
        """Save a result for the coming turn: the first as a step, and the later ones as part of that step."""
        before = self.seen
        self.controller.type_ahead(self.requests[index], typed, self.seen, amends=self._answered)
        self._load_rolls()
        self._answered = self._answered or self.seen is not before

    def go_on(self) -> None:
        """Move to the next roll that is awaited, or else close and run the command that was waiting."""
        own = [index for index in self.owed if self.requests[index].who == self._ahead_for]
        awaited = self.owed if self._then else own
        if awaited:
            self.to_next_empty(own or self.owed)
            return
        self.close()
        if self._then:
            self.drop_late_rolls(A_MOMENT_S)
            run(self.stack, self.controller, self._then, seen=self.seen, answers=self._sent)

    def read_again(self) -> bool:
        """Load the coming turn's rolls again, which always hold. The next answer starts a new step."""
        self._answered = False
        self._load_rolls()
        return True


class CommandGrid(Grid):
    """The grid of the rolls of a command that is settled at once. Nothing is saved until the last is in."""

    def __init__(
        self, stack: Stack, controller: Controller, line: str, needed: RollsNeeded, done: Callable[[], None]
    ) -> None:
        super().__init__(stack, controller)
        self._hit: Request | None = None  # one that has been answered, and whose damage may be asked yet
        self._command = line
        self._done = done
        self._answers = controller.held.of_command(self.seen, line)
        self._rolls_all = False
        self._load_rolls(needed)

    @property
    def line(self) -> str:
        """Return the command whose rolls the grid asks for."""
        return self._command

    def resume(self) -> None:
        """Go on with the answers that the grid had when it was put off, if nothing has changed since."""
        if self._answers:
            self.go_on_or_say_why()

    def _load_rolls(self, needed: RollsNeeded) -> None:
        """Load the rolls that the command needs, and put the cursor on the next that is owed."""
        cast = self.controller.view.cast
        self.requests, self.known, self.owed = list(needed.requests), list(needed.known), needed.owed
        self._stage = needed.stage
        self.rows = [
            index
            for index, request in enumerate(self.requests)
            if request.asks == "verdict" or (request.who in cast and cast[request.who].rolls_at_table)
        ]
        self.row = min(self.row, len(self.rows) - 1)
        self.to_next_empty(self.owed)

    def answer(self, index: int, typed: TableResult) -> None:
        """Keep a result until the command is tried again.

        Changing an earlier stage's drops those after it.
        """
        if index < self._stage and typed != self.known[index]:
            # The rolls that follow may now be other ones, so the answers to them no longer hold.
            for later in [place for place in self._answers if place >= index]:
                del self._answers[later]
        if self.requests[index].then:
            self._hit = self.requests[index]
        self._answers[index] = self.known[index] = typed
        self.owed = [other for other in self.owed if other != index]

    def key_of(self, index: int) -> object:
        """Return a roll's key with its index, as two blows in a row may be alike in all but their number."""
        return index, super().key_of(index)

    def roll_all(self) -> None:
        """Have the program roll all that is owed, in the command's later stages too."""
        self._rolls_all = True
        super().roll_all()
        self._rolls_all = False

    def go_on(self) -> None:
        """Try the command: ask for the rolls that it still needs, or close once it has been carried out."""
        while needed := self._try_command():
            self._load_rolls(needed)
            if not self._rolls_all or any(self.requests[index].asks == "verdict" for index in self.owed):
                self._follow_the_hit()
                return
            self._answers |= dict.fromkeys(self.owed, TableResult())
        self._answers.clear()  # they are used, even by a step that has changed nothing
        self.close()
        self._done()
        if unused := self._unused_damage():
            self.controller.status.append((unused, Tone.QUIET))

    def _follow_the_hit(self) -> None:
        """Enter the damage that was typed with a hit, if it is asked now, or drop it if the blow has failed.

        The damage may also be asked later, after a parry or a verdict.
        """
        asked, hit = self.requests[self.rows[self.row]], self._hit
        if hit and (asked.who, asked.purpose) == (hit.who, hit.then):
            damage = self.damage_ahead
            self._hit, self.damage_ahead = None, ""
            if damage:
                self.enter(damage)
        elif asked.then and asked.asks != "verdict":
            if hit and not self.damage_ahead and hit.asks == "roll":  # a parry may have stopped it unseen
                self.drop_late_rolls(A_MOMENT_S)
            self._hit, self.news = None, self._unused_damage()

    def _unused_damage(self) -> str:
        """Drop any damage that was typed with a hit, and return the sentence that says so, if any."""
        damage, self.damage_ahead = self.damage_ahead, ""
        if not damage:
            return ""
        return say(Message("The blow did not land, so {typed} was not used.", typed=damage))

    def _put_off(self) -> None:
        """Close the grid, and say that its command has not been carried out."""
        super()._put_off()
        recalled = self.controller.recalled
        recalled[:] = [*(line for line in recalled if line != self._command), self._command]
        told = Message(
            "Not done, as its rolls were put off: {lines:commands}. Press : and ↑ to go on with it.",
            lines=[self._command],
        )
        self.controller.tell(told, Tone.NOTICE)

    def call_off(self) -> None:
        """Close the grid and the line that it came from, or the next keys would be added to that line."""
        modes = self.stack.modes
        if (below := modes[modes.index(self) - 1]).is_typing:
            below.close()
        super().call_off()

    def _try_command(self) -> RollsNeeded | None:
        """Try the command with the answers so far, and return the rolls that it still needs, if any."""
        try:
            self.controller.perform(self._command, self._answers, self.seen)
        except TableMustRoll as waiting:
            return waiting.needed
        return None

    def read_again(self) -> bool:
        """Return whether the command still calls for the same rolls, so that the answers so far hold."""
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
            self._load_rolls(needed)
            self.row = min(row, len(self.rows) - 1)
        return True


def open_grid(
    stack: Stack, controller: Controller, waiting: TableMustRoll, done: Callable[[], None] = lambda: None
) -> None:
    """Open the grid that a command is waiting for: its own, or the coming turn's."""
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
        """Open the grid, show the refusal, or call `done`, according to how the command ended."""
        if isinstance(obstacle, TableMustRoll):
            if not obstacle.needed:  # the turn's grid takes the command over
                done()
            open_grid(stack, controller, obstacle, done)
        elif obstacle:
            controller.tell(obstacle.message, Tone.BAD)
        else:
            done()

    def start() -> None:
        """Start playing the command's steps."""
        job.start(stack, controller, controller.performing(line, answers, seen), ended)

    if seen:  # it comes from a grid, so the GM has been asked
        start()
    else:
        ask_before_opening(stack, controller, line, start)
