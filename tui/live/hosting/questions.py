"""The rolls that the grid is waiting for, put to the players' pages, and what comes back."""

import secrets
from collections import Counter

from msgspec import Struct

from rules.language.results import spell_result
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.results import TableResult
from rules.views.seat import seat_of
from tui.live.hosting.replies import question_for, result_of
from tui.live.rolls.grid import Grid
from tui.web.snapshot import Question, Receipt, Reply, ShownRoll


class _OpenQuestion(Struct, frozen=True):
    """A question that a seat has yet to answer."""

    seat: str
    index: int  # among the grid's rolls
    question: Question


def as_shown(typed: TableResult) -> ShownRoll:
    """Return a result as a player's page shows it."""
    return ShownRoll(
        spell_result(replace(typed, kind="")), typed.thrown.faces if typed.thrown else (), typed.kind
    )


class Questions:
    """The questions that are out to the players' pages, each with a token.

    A token lasts while one grid waits for one roll, and is never used again.
    """

    def __init__(self) -> None:
        self._run = secrets.token_hex(4)
        self._asked: Counter[str] = Counter()  # by seat, so that a token tells nothing of the others
        self._grid: Grid | None = None
        self._open: dict[object, _OpenQuestion] = {}
        self._modifiers: dict[tuple[str, str, str], str] = {}  # by seat, and the kind and trait of a roll
        self.answered: dict[str, str] = {}  # each seat's last token

    def follow(self, grid: Grid | None) -> None:
        """Ask for the rolls that this grid is waiting for, unless its scene is to stay a secret."""
        if grid and grid.controller.view.encounter.preparing and not grid.opens_the_scene:
            grid = None
        before = self._open if grid is self._grid else {}
        self._grid, self._open = grid, {}
        if not grid:
            return
        for index in grid.waited_for():
            request, view = grid.requests[index], grid.controller.view
            if seat := seat_of(view.cast[request.who]):
                key = grid.key_of(index)
                token = before[key].question.token if key in before else self._new_token(seat)
                question = replace(
                    question_for(token, request, view.as_asked(request), view.pack),
                    modifier=self._modifiers.get((seat, request.kind, request.trait), ""),
                    number=_blow_number(grid, index),
                )
                self._open[key] = _OpenQuestion(seat, index, question)

    @property
    def open_the_scene(self) -> bool:
        """Whether the questions are for a step that will open a prepared scene."""
        return bool(self._grid and self._grid.opens_the_scene)

    def _new_token(self, seat: str) -> str:
        """Return a token that this seat has never had."""
        self._asked[seat] += 1
        return f"{self._run}-{self._asked[seat]}"

    def first_for(self, seat: str) -> Question | None:
        """Return the question that a seat is to answer next, with a count of those behind it."""
        theirs = [waiting.question for waiting in self._open.values() if waiting.seat == seat]
        return replace(theirs[0], more=len(theirs) - 1) if theirs else None

    def so_far(self, seat: str) -> Receipt | None:
        """Return a seat's results in the open grid, whoever typed them, or None if it has no roll there.

        The receipt is empty if they have yet to answer.
        """
        grid = self._grid
        if not (grid and grid.asks_pages):
            return None
        cast = grid.controller.view.cast
        theirs = [
            index
            for index in grid.rows
            if grid.requests[index].asks != "verdict" and seat_of(cast[grid.requests[index].who]) == seat
        ]
        known = [typed for index in theirs if (typed := grid.known[index]) and typed.result is not None]
        return Receipt(list(map(as_shown, known))) if theirs else None

    def answer(self, seat: str, token: str, reply: Reply) -> bool:
        """Put a seat's reply in the grid.

        Return False if it is refused, or that roll is no longer waited for.
        """
        found = next(
            (
                waiting
                for waiting in self._open.values()
                if (waiting.seat, waiting.question.token) == (seat, token)
            ),
            None,
        )
        if not (found and self._grid):
            return False
        request, pack = self._grid.requests[found.index], self._grid.controller.view.pack
        try:
            typed = result_of(request, found.question.asked, pack, reply)
        except Refusal:
            return False
        if reply.text is None:
            self._modifiers[seat, request.kind, request.trait] = reply.modifier
        self.answered[seat] = token
        self._grid.take_from_page(found.index, typed)
        return True


def _blow_number(grid: Grid, index: int) -> int:
    """Return a blow's number among the grid's blows between the same two. Any other roll is number 1."""
    request = grid.requests[index]
    if request.asks == "damage" or not request.against:
        return 1
    return sum(
        (earlier.who, earlier.purpose) == (request.who, request.purpose)
        for earlier in grid.requests[: index + 1]
    )
