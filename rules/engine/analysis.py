"""One state of the encounter, with what the mechanics have worked out about it so far."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from rules.dice.purposes import Purpose
from rules.dice.rolls import Request, take_typed
from rules.engine.dice import RehearsalDice
from rules.engine.facts import Harm
from rules.engine.rolling import KnownResults, owed_by_table, typed_ahead
from rules.engine.step import Outside, Step
from rules.language.verb import Context
from rules.model import limits
from rules.model.ended import EndedScenes
from rules.model.results import TableResult
from rules.model.scene import Scene
from rules.packs.shelf import pack_of

if TYPE_CHECKING:
    from rules.engine.rulebook import Rulebook  # which imports this module

Worked = TypeVar("Worked")


class SceneAnalysis:
    """A scene, and a cache of what has been worked out about it for showing.

    It never changes its scene, and never throws a die.
    """

    def __init__(
        self, scene: Scene, rulebook: "Rulebook", language: str = "en", ended: EndedScenes | None = None
    ) -> None:
        self.scene = scene
        self.rulebook = rulebook
        self.language = language
        self._ended = ended
        self.pack = pack_of(scene.campaign)
        self._worked: dict[Callable[..., Any], Any] = {}

    def once(self, work_out: Callable[["SceneAnalysis"], Worked]) -> Worked:
        """Return `work_out(self)`, which is computed only the first time that it is asked for."""
        if work_out not in self._worked:
            self._worked[work_out] = work_out(self)
        worked: Worked = self._worked[work_out]
        return worked

    def forget(self) -> None:
        """Drop what `once` has cached.

        Those values refer back to the analysis, and would wait in memory for the cycle collector.
        """
        self._worked.clear()

    def context(self) -> Context:
        """Return the context in which commands are read and spelled in this scene."""
        return Context(self.scene, self.language, verbs=self.rulebook.lexicon(self.pack), ended=self._ended)

    def rehearsal(self, answers: Mapping[int, TableResult] | None = None) -> Step:
        """Return a step on a copy of the scene, for trying a command out without rolling."""
        trial = Step(self.scene.snapshot(), self.rulebook, self.language, RehearsalDice(answers))
        if self._ended:
            trial.outside = Outside(self._ended.read)
        return trial

    @cached_property
    def requests(self) -> list[Request]:
        """The rolls of the coming turn."""
        return self.rulebook.rolls(self.scene)

    @cached_property
    def known(self) -> KnownResults:
        """The result that is typed ahead for each of `requests`, or None."""
        return typed_ahead(self.scene, self.requests)

    @cached_property
    def owed(self) -> list[int]:
        """The indexes in `requests` of the rolls that the table has yet to give."""
        if not any(character.rolls_at_table for character in self.scene.cast.values()):
            return []
        return owed_by_table(self.scene, self.requests, self.known)

    @cached_property
    def harms(self) -> dict[str, list[Harm]]:
        """The damage that each character takes a turn, by id, for those who take any."""
        cast, harms = self.scene.cast, self.rulebook.harms
        return {id: theirs for id, character in cast.items() if (theirs := harms(self.scene, character))}

    def typed_for(self, who: str, purpose: Purpose) -> tuple[TableResult, ...]:
        """The typed results that will feed a roll, turn after turn, if things go on as today."""
        return self._typed.get((who, purpose), ())

    @cached_property
    def _typed(self) -> dict[tuple[str, Purpose], tuple[TableResult, ...]]:
        """The results that are typed ahead, by the character and the purpose that will use them."""
        fed: dict[tuple[str, Purpose], tuple[TableResult, ...]] = {}
        for character in self.scene.cast.values():
            queue = list(character.rolled)
            ahead = self.rulebook.rolls_ahead(self.scene, character) if queue else []
            if not ahead:
                continue
            for turn in range(1, limits.COUNT + 1):
                for purpose, turns in ahead:
                    if turn in turns and (typed := take_typed(queue, purpose)):
                        fed[character.id, purpose] = (*fed.get((character.id, purpose), ()), typed)
        return fed
