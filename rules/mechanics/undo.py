"""Undo and redo. The rules only declare them; whoever keeps the history carries them out."""

from rules.engine.mechanic import Mechanic, Section
from rules.language.numbers import Number
from rules.language.verb import Param, Verb
from rules.model import limits
from rules.model.messages import N_, Refusal
from rules.model.scene import Scene
from rules.model.terms import Term


def _needs_history(scene: Scene, steps: int = 1) -> None:
    raise Refusal("Undo and redo need a saved campaign.")


_STEPS = (Param(Term("steps", "pasos"), Number(1, limits.POINTS), N_("how many steps")),)
UNDO = Verb(
    Term("undo", "deshacer"),
    N_("Take steps back."),
    _STEPS,
    _needs_history,
    deferrable=False,
    previewed=False,
)
REDO = Verb(
    Term("redo", "rehacer"),
    N_("Do undone steps again."),
    _STEPS,
    _needs_history,
    deferrable=False,
    previewed=False,
)

VERBS = (UNDO, REDO)


class Undo(Mechanic):
    section = Section.TURN
    verbs = VERBS
