"""Answers that no step has used yet. They are not saved, so that undo only ever takes back the GM's steps."""

from typing import Any

from rules.model.results import TableResult

Answers = dict[Any, TableResult]  # by whatever tells a grid's rolls apart


class HeldAnswers:
    """Each kind of grid finds its answers here again, for as long as they are for the same occasion."""

    def __init__(self) -> None:
        self._held: dict[type, tuple[object, Answers]] = {}

    def of(self, grid: type, occasion: object) -> Answers:
        if grid not in self._held or self._held[grid][0] != occasion:
            self._held[grid] = occasion, {}
        return self._held[grid][1]
