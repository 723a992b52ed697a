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
    """The running server, its seats, and the questions that are out to the players.

    It serves from the moment that it is made. Raises `Refusal` if the links cannot be kept.
    """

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
        self._told_of = self._page_inputs()
        self.server = Server(listener, self._snapshot(), self._queue_answer, language())

    def _queue_answer(self, answer: Answer) -> None:
        """Queue a player's answer, and wake the screen. It is called in the server's thread."""
        self._answers.put(answer)
        self._stack.wake()

    def pages_at(self, seat: str) -> int:
        """Return how many pages are open at a seat."""
        return self._counted[self.seats.codes.get(seat, "")]

    @property
    def connected(self) -> int:
        """How many seats have a page open."""
        return sum(bool(self.pages_at(seat)) for seat in self.seats.codes)

    def revoke(self, seat: str) -> None:
        """Give a seat a new link, and cut off the old one."""
        self.seats = self._file.revoke(seat)
        self.server.publish(self._snapshot())

    def poll(self) -> bool:
        """Take the players' answers and bring their pages up to date.

        Return whether the GM's screen changes.
        """
        before, self._counted = self._counted, self.server.pages_by_code
        has_heard = not self._answers.empty()
        while not self._answers.empty():
            self._take_answer(self._answers.get())
        if self.is_behind or self._seated_for != self._seat_inputs():
            self.catch_up()
        return has_heard or before != self._counted

    def _take_answer(self, answer: Answer) -> None:
        """Put a player's answer in the grid, and tell the server whether it counted."""
        self._controller.refresh_now()
        self._questions.follow(self._open_grid())
        seat = next((seat for seat, code in self.seats.codes.items() if code == answer.code), TABLE)
        has_counted = self._questions.answer(seat, answer.token, answer.reply)
        self.catch_up()
        answer.counted.set_result(has_counted)

    def _open_grid(self) -> Grid | None:
        """Return the grid that is on top, if any, once it has seen the campaign as it now is."""
        if isinstance(top := self._stack.modes[-1], Grid):
            top.poll()
        top = self._stack.modes[-1]  # the poll may have called the grid off
        return top if isinstance(top, Grid) else None

    def _page_inputs(self) -> tuple[object, ...]:
        """Return all that the pages depend on, to tell later whether they are behind."""
        top = self._stack.modes[-1] if self._stack.modes else None
        grid = (top, list(top.owed), list(top.known)) if isinstance(top, Grid) else None
        return self._controller.view, self._controller.game.version, grid

    @property
    def is_behind(self) -> bool:
        """Whether the game or the open grid has changed since the pages were last told."""
        return self._told_of != self._page_inputs()

    def catch_up(self) -> None:
        """Seat any new players, and send the pages the game and the open rolls as they now stand."""
        try:
            self._seat_everyone()
        except Refusal as refusal:
            self._controller.tell(refusal.message, Tone.BAD)
        self._questions.follow(self._open_grid())
        self._told_of = self._page_inputs()
        self.server.publish(self._snapshot())

    def _seat_inputs(self) -> tuple[object, ...]:
        """Return all that the seats depend on: the game, its players, and the state of the seats' file."""
        game = self._controller.game
        return game.id, list(players_of(game.campaign)), self._file.signature()

    def _seat_everyone(self) -> None:
        """Give every player a seat, if the players or the seats' file have changed."""
        if self._seated_for != self._seat_inputs():
            self._controller.refresh_now()  # or a player just added elsewhere would lose their new link
            game = self._controller.game
            try:
                self.seats = self._file.seat(game.id, players_of(game.campaign))
            finally:
                self._seated_for = self._seat_inputs()

    def _snapshot(self) -> Snapshot:
        """Return what the server is to show at every seat."""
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
