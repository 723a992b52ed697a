"""Odds for the screen. Quick ones are ready for the frame; slow ones are worked on between keys."""

from collections.abc import Callable, Hashable
from time import perf_counter
from types import EllipsisType
from typing import Any

from rules.model.work import Result, Work

_FRAME_BUDGET_S = 0.010  # each state has its own `Background`, so this is spent on its first frame
_SLICE_S = 0.004


class Background:
    """The odds that one state's screen has asked for: those that are known, and those being worked on."""

    def __init__(self) -> None:
        self._answers: dict[Hashable, Any] = {}
        self._pending: dict[Hashable, Work[Any]] = {}
        self._budget_s = _FRAME_BUDGET_S

    @property
    def busy(self) -> bool:
        """Whether any answer is still being worked on."""
        return bool(self._pending)

    def ask(self, key: Hashable, begin: Callable[[], Work[Result]]) -> Result | EllipsisType:
        """Return the answer for a key, or `...` for now. The first time, `begin` starts the work."""
        if key not in self._answers and key not in self._pending:
            self._pending[key] = begin()
            if self._budget_s > 0:
                started = perf_counter()
                self._advance(key, started + min(_SLICE_S, self._budget_s))
                self._budget_s -= perf_counter() - started
        answer: Result | EllipsisType = self._answers.get(key, ...)
        return answer

    def work(self) -> bool:
        """Work on the pending answers for a few milliseconds, and return whether any was finished."""
        deadline, waiting = perf_counter() + _SLICE_S, len(self._pending)
        while self._pending and perf_counter() < deadline:
            self._advance(next(iter(self._pending)), deadline)
        return len(self._pending) < waiting

    def _advance(self, key: Hashable, deadline: float) -> None:
        """Run one calculation until it ends or the deadline passes, and keep its answer if it ends."""
        work = self._pending[key]
        try:
            next(work)
            while perf_counter() < deadline:
                next(work)
        except StopIteration as done:
            self._answers[key] = done.value
            del self._pending[key]
