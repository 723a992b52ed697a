"""The GM's view of one state, with what a screen has drawn of it and the odds that it is waiting for."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from rules.model.ended import EndedScenes
from rules.model.messages import Refusal
from rules.model.state import Campaign
from rules.views.gm import GmView
from tui.drawing.background import Background

if TYPE_CHECKING:
    from rules.foresight.meaning import Meaning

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
        self._last_refused: dict[str, Refusal] = {}

    def remembered(self, key: Hashable, draw: Callable[[], Drawn]) -> Drawn:
        """Return what `draw` gives, which is called only if nothing is cached under this key."""
        if key not in self._drawn:
            self._drawn[key] = draw()
        drawn: Drawn = self._drawn[key]
        return drawn

    def understand(self, line: str) -> "Meaning":
        """Return what a typed line means on the screen. Raises `Refusal`.

        The latest refusal is kept, as it took the longest search, and the hints ask again.
        """
        if line not in self._last_refused:
            try:
                return super().understand(line)
            except Refusal as refusal:
                self._last_refused = {line: refusal}
        raise self._last_refused[line]

    def steps_in(self, line: str) -> list[str]:
        """Return the lines that a refused one is made of, if it says several things. They are cached."""
        return self.remembered(("steps", line), partial(super().steps_in, line))

    def forget(self) -> None:
        """Drop everything that has been drawn or worked out for display."""
        self._drawn.clear()
        self._last_refused = {}
        super().forget()

    def work(self) -> bool:
        """Work briefly on the slow odds, and return whether any came in. If so, what was drawn is dropped."""
        if answered := self.background.work():
            self._drawn.clear()
            self.answered += 1
        return answered
