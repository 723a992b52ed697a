"""The GM's view of one state, with what a screen has drawn of it and the odds that it is waiting for."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from rules.model.ended import EndedScenes
from rules.model.state import Campaign
from rules.views.gm import GmView
from tui.drawing.background import Background

Drawn = TypeVar("Drawn")


class View(GmView):
    """The GM's view of one state, with a cache of what has been drawn and the odds being worked on."""

    def __init__(
        self,
        campaign: Campaign,
        language: str = "en",
        *,
        folds_the_dead: bool = True,
        ended: EndedScenes | None = None,
    ) -> None:
        super().__init__(campaign, language, folds_the_dead=folds_the_dead, ended=ended)
        self.background = Background()
        self.answered = 0  # goes up whenever slow odds come in
        self._drawn: dict[Hashable, Any] = {}

    def remembered(self, key: Hashable, draw: Callable[[], Drawn]) -> Drawn:
        """Return what `draw` gives, which is called only if nothing is cached under this key."""
        if key not in self._drawn:
            self._drawn[key] = draw()
        drawn: Drawn = self._drawn[key]
        return drawn

    def forget(self) -> None:
        """Drop everything that has been drawn or worked out for display."""
        self._drawn.clear()
        super().forget()

    def work(self) -> bool:
        """Work briefly on the slow odds, and return whether any came in. If so, what was drawn is dropped."""
        if answered := self.background.work():
            self._drawn.clear()
            self.answered += 1
        return answered
