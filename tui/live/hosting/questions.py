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
from tui.web.snapshot import Question, Receipt, Reply, Rolled


class _Open(Struct, frozen=True):
    seat: str
    index: int  # among the grid's rolls
    question: Question


def as_shown(typed: TableResult) -> Rolled:
    return Rolled(
        spell_result(replace(typed, kind="")), typed.thrown.faces if typed.thrown else (), typed.kind
    )


class Questions:
    """A token lasts while one grid waits for one roll, and is never used again."""

    def __init__(self) -> None:
        self._run = secrets.token_hex(4)
        self._asked: Counter[str] = Counter()  # by seat, so that a token tells nothing of the others
        self._grid: Grid | None = None
        self._open: dict[object, _Open] = {}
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
                    number=_number_of(grid, index),
                )
                self._open[key] = _Open(seat, index, question)

    @property
    def open_the_scene(self) -> bool:
        """Whether they are asked for a step that will open a prepared scene."""
        return bool(self._grid and self._grid.opens_the_scene)

    def _new_token(self, seat: str) -> str:
        self._asked[seat] += 1
        return f"{self._run}-{self._asked[seat]}"

    def first_for(self, seat: str) -> Question | None:
        theirs = [each.question for each in self._open.values() if each.seat == seat]
        return replace(theirs[0], more=len(theirs) - 1) if theirs else None

    def so_far(self, seat: str) -> Receipt | None:
        """What the open grid holds of theirs, whoever typed it. It is empty if they have yet to answer."""
        grid = self._grid
        if not (grid and grid.asks_pages):
            return None
        cast = grid.controller.view.cast
        theirs = [
            at
            for at in grid.rows
            if grid.requests[at].asks != "verdict" and seat_of(cast[grid.requests[at].who]) == seat
        ]
        known = [typed for at in theirs if (typed := grid.known[at]) and typed.result is not None]
        return Receipt(list(map(as_shown, known))) if theirs else None

    def answer(self, seat: str, token: str, reply: Reply) -> bool:
        """False if that roll is no longer waited for."""
        found = next((e for e in self._open.values() if (e.seat, e.question.token) == (seat, token)), None)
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


def _number_of(grid: Grid, index: int) -> int:
    """Of a blow among those between the same two."""
    request = grid.requests[index]
    if request.asks == "damage" or not request.against:
        return 1
    return sum(
        (each.who, each.purpose) == (request.who, request.purpose) for each in grid.requests[: index + 1]
    )
