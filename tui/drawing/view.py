"""One state of the campaign, with what has been worked out about it so far."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar

from rules.odds.outlook import Outlook
from rules.scene import Scene
from rules.state import Campaign, Character, Typed
from rules.text import fold, split_number
from rules.verbs import VERBS
from tui.drawing.oracle import Oracle

Drawn = TypeVar("Drawn")

# One character, or every member of a folded group.
Row = list[Character]


class View:
    def __init__(self, campaign: Campaign, language: str = "en") -> None:
        self.campaign = campaign
        self.scene = Scene(campaign, VERBS, language)
        self.outlook = Outlook(self.scene)
        self.oracle = Oracle()
        self.answered = 0  # goes up whenever slow odds come in
        self._drawn: dict[Hashable, Any] = {}

    def remembered(self, key: Hashable, draw: Callable[[], Drawn]) -> Drawn:
        if key not in self._drawn:
            self._drawn[key] = draw()
        drawn: Drawn = self._drawn[key]
        return drawn

    def work(self) -> bool:
        if answered := self.oracle.work():
            self._drawn.clear()
            self.answered += 1
        return answered

    @cached_property
    def rows(self) -> list[Row]:
        folded: dict[str, Row] = {fold(group): [] for group in self.scene.encounter.folded}
        rows: list[Row] = []
        for character in self.scene.cast.values():
            group, number = split_number(character.name) if folded else ("", None)
            row = folded.get(fold(group), []) if number else []
            row.append(character)
            if len(row) == 1:
                rows.append(row)
        return rows

    @cached_property
    def row_of(self) -> dict[str, int]:
        return {each.id: at for at, row in enumerate(self.rows) for each in row}

    @cached_property
    def fed(self) -> dict[str, list[tuple[str, Typed]]]:
        """For each character, the typed results that the coming turn will use, and for what."""
        fed: dict[str, list[tuple[str, Typed]]] = {}
        for request, typed in zip(self.outlook.requests, self.outlook.known, strict=True):
            if typed:
                fed.setdefault(request.who, []).append((request.purpose, typed))
        return fed
