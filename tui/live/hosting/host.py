"""The live screen's side of the players' pages: it tells them what is new, and takes their rolls."""

import socket
from collections import Counter
from queue import SimpleQueue

from campaigns.seats import TABLE, SeatFile, Seats
from rules.model.events import Tone
from rules.model.messages import Refusal
from rules.views.seat import players_of
from tui.live.core.controller import Controller
from tui.live.core.stack import Stack
from tui.live.hosting.questions import Questions
from tui.live.hosting.stages import Stages
from tui.live.rolls.grid import Grid
from tui.web.server import Server
from tui.web.snapshot import Answer, Seat, Snapshot
from tui.words.catalogue import language


class Hosting:
    """It serves from the moment that it is made. Raises `Refusal` if the links cannot be kept."""

    def __init__(self, stack: Stack, controller: Controller, listener: socket.socket) -> None:
        self._stack = stack
        self._controller = controller
        self._file = SeatFile(controller.game.path)
        self._questions = Questions()
        self._answers: SimpleQueue[Answer] = SimpleQueue()
        self._seated_for: object = None
        self._staged_for: object = None
        self._counted: Counter[str] = Counter()
        self.seats = Seats()
        try:
            self._file.served_at(*listener.getsockname()[:2])
            self._seat_everyone()
        except Refusal:
            listener.close()
            raise
        self._told_of = self._standing()
        self.server = Server(listener, self._snapshot(), self._hear, language())

    def _hear(self, answer: Answer) -> None:
        """In the server's thread."""
        self._answers.put(answer)
        self._stack.wake()

    def pages_at(self, seat: str) -> int:
        return self._counted[self.seats.codes.get(seat, "")]

    @property
    def connected(self) -> int:
        return sum(bool(self.pages_at(each)) for each in self.seats.codes)

    def revoke(self, seat: str) -> None:
        self.seats = self._file.revoke(seat)
        self.server.publish(self._snapshot())

    def poll(self) -> bool:
        """True if there is something new to draw."""
        before, self._counted = self._counted, self.server.pages_by_code
        has_heard = not self._answers.empty()
        while not self._answers.empty():
            self._take(self._answers.get())
        if self.is_behind or self._seated_for != self._seating():
            self.catch_up()
        return has_heard or before != self._counted

    def _take(self, answer: Answer) -> None:
        self._controller.refresh_now()
        self._questions.follow(self._grid())
        seat = next((seat for seat, code in self.seats.codes.items() if code == answer.code), TABLE)
        has_counted = self._questions.answer(seat, answer.token, answer.reply)
        self.catch_up()
        answer.counted.set_result(has_counted)

    def _grid(self) -> Grid | None:
        """The one that is open, once it has seen the campaign as it now is."""
        for mode in self._stack.modes[-1:]:
            if isinstance(mode, Grid):
                mode.poll()
        top = self._stack.modes[-1]
        return top if isinstance(top, Grid) else None

    def _standing(self) -> tuple[object, ...]:
        top, controller = self._stack.modes[-1:], self._controller
        grids = [(each, list(each.owed), list(each.known)) for each in top if isinstance(each, Grid)]
        return controller.view, controller.game.version, grids

    @property
    def is_behind(self) -> bool:
        return self._told_of != self._standing()

    def catch_up(self) -> None:
        try:
            self._seat_everyone()
        except Refusal as refusal:
            self._controller.tell(refusal.message, Tone.BAD)
        self._questions.follow(self._grid())
        self._told_of = self._standing()
        self.server.publish(self._snapshot())

    def _seating(self) -> tuple[object, ...]:
        game = self._controller.game
        return game.id, list(players_of(game.campaign)), self._file.signature()

    def _seat_everyone(self) -> None:
        if self._seated_for != self._seating():
            self._controller.refresh_now()  # or a player just added elsewhere would lose their new link
            game = self._controller.game
            try:
                self.seats = self._file.seat(game.id, players_of(game.campaign))
            finally:
                self._seated_for = self._seating()

    def _snapshot(self) -> Snapshot:
        game, codes, questions = self._controller.game, self.seats.codes, self._questions
        is_opening = questions.open_the_scene
        if self._staged_for != (saved := (self._controller.view, game.version, is_opening)):
            self._stages, self._staged_for = Stages(game, is_opening=is_opening), saved
        seats = [Seat(codes[TABLE], self._stages.table), *map(Seat, self.seats.resting.values())]
        for seat, player in players_of(game.campaign).items():
            if seat in codes:
                own = self._stages.own[seat]
                name = own.sheet.person.name if own.sheet else player.name
                question, receipt = questions.first_for(seat), questions.so_far(seat) or own.receipt
                answered = questions.answered.get(seat, "")
                seats.append(Seat(codes[seat], own.stage, name, own.sheet, question, receipt, answered))
        return Snapshot(self._controller.view.pack, seats, self.seats.revoked)
