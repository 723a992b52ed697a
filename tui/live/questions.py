"""The rolls that the grid is waiting for, put to the players' pages, and what comes back."""

import secrets
from collections import Counter
from functools import partial

from msgspec import Struct

from rules.dice.generator import Generator
from rules.dice.rolls import Request, as_answer
from rules.language.results import read_result, spell_result
from rules.model.messages import Message, Refusal, Wording
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.results import TableResult
from rules.views.seat import seat_of
from tui.drawing.view import View
from tui.live.grid import Grid, in_full
from tui.web.snapshot import Question, Receipt


class _Open(Struct, frozen=True):
    seat: str
    index: int  # among the grid's rolls
    question: Question


def _read(request: Request, pack: Pack, text: str) -> TableResult | None:
    """Only a number will do: whether it hits is not for a player to say, and a slip would end the step."""
    try:
        typed = read_result(in_full(request, text), pack)
        request.check(typed, "")
    except Refusal:
        return None
    is_impossible = request.is_pool and not request.test.can_show(typed)
    return None if typed.result is None or is_impossible else typed


def _is_answer(request: Request, pack: Pack, text: str) -> bool:
    return _read(request, pack, text) is not None


def _mark(request: Request, pack: Pack) -> Wording:
    if request.test.rule.critical is None:
        return ""
    return Message("spectacular") if pack.has("spectacular") else Message("critical")


def _wanted(request: Request) -> Message:
    if request.is_pool:
        return Message("How many successes?")
    if request.asks == "damage":
        return Message("How much damage?")
    return Message("What is your total?") if request.test.add else Message("What did you get?")


def _question(token: str, view: View, request: Request) -> Question:
    may_be_negative = request.test.dicing.bounds()[0] + min(0, request.test.add) < 0
    return Question(
        token,
        view.as_asked(request),
        _wanted(request),
        _mark(request, view.pack),
        not (may_be_negative or request.asks == "damage"),
        request.dice > 0,
        partial(_is_answer, request, view.pack),
    )


def _rolled_for_them(request: Request) -> TableResult:
    """Not with the campaign's dice, which are only ever thrown by a step."""
    dice = Generator(secrets.token_hex(), 0)
    return as_answer(request, request.test.dicing.throw(partial(dice.throw, request.who)))


class Questions:
    """A token lasts while one grid waits for one roll, and is never used again."""

    def __init__(self) -> None:
        self._run = secrets.token_hex(4)
        self._asked: Counter[str] = Counter()  # by seat, so that a token tells nothing of the others
        self._grid: Grid | None = None
        self._open: dict[object, _Open] = {}
        self.receipts: dict[str, Receipt] = {}

    def follow(self, grid: Grid | None) -> None:
        before = self._open if grid is self._grid else {}
        self._grid, self._open = grid, {}
        if not grid:
            return
        for index in grid.waited_for():
            request, view = grid.requests[index], grid.controller.view
            if seat := seat_of(view.cast[request.who]):
                key = grid.key_of(index)
                token = before[key].question.token if key in before else self._new_token(seat)
                self._open[key] = _Open(seat, index, _question(token, view, request))

    def _new_token(self, seat: str) -> str:
        self._asked[seat] += 1
        return f"{self._run}-{self._asked[seat]}"

    def first_for(self, seat: str) -> Question | None:
        theirs = [each.question for each in self._open.values() if each.seat == seat]
        return replace(theirs[0], more=len(theirs) - 1) if theirs else None

    def answer(self, seat: str, token: str, text: str | None) -> bool:
        """With no text, it rolls for them. False if that roll is no longer waited for."""
        found = next((e for e in self._open.values() if (e.seat, e.question.token) == (seat, token)), None)
        if not (found and self._grid):
            return False
        request, pack = self._grid.requests[found.index], self._grid.controller.view.pack
        if not (typed := _rolled_for_them(request) if text is None else _read(request, pack, text)):
            return False
        faces = list(typed.thrown.faces) if typed.thrown else []
        shown, mark = spell_result(replace(typed, spectacular=False)), found.question.mark
        self.receipts[seat] = Receipt(
            token, found.question.asked, shown, mark if typed.spectacular else "", faces
        )
        self._grid.take_from_page(found.index, typed)
        return True
