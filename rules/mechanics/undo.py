"""Undo, redo and fix. The rules only declare them; whoever keeps the history carries them out."""

import re
from typing import Any, Literal

from msgspec import Struct

from rules.engine.mechanic import Mechanic, Section
from rules.language.kinds import Text
from rules.language.numbers import Number
from rules.language.verb import Context, Param, Verb
from rules.language.words import Words
from rules.model import limits
from rules.model.messages import N_, Incomplete, Refusal
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.terms import NONE, Term


def _needs_history(scene: Scene, steps: int = 1) -> None:
    """Refuse `undo` or `redo`, which only reach the rules if there is no saved campaign."""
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

BEFORE, ROLL = Term("before", "antes"), Term("roll", "tirada")
_OF_A_ROLL = re.compile(r"(?P<word>[^\W\d]+) ?= ?(?P<number>\S*) *(?P<result>.*)")


class Correction(Struct, frozen=True):
    """What is to become of a step. `text` is a command or a result, to be read as things then stood."""

    kind: Literal["replace", "before", "drop", "roll"]
    text: str = ""
    roll: int = 0


class _CorrectionText(Text):
    """The argument of `fix` that says what is to become of the step. Its value is a `Correction`."""

    def take(self, words: Words, context: Context) -> Any:
        """Take the rest of the line, and return it as a step to insert, a drop, a replacement or a roll."""
        is_before = words.pop_term(BEFORE)
        if is_before and not words:
            raise Incomplete("Say which command is to come before it.")
        text = words.line[words.peek().start :].strip()
        words.pop_rest()
        if is_before:
            return Correction("before", text)
        if not ((found := _OF_A_ROLL.fullmatch(text)) and ROLL.matches(found["word"])):
            return Correction("drop") if NONE.matches(text) else Correction("replace", text)
        if not found["result"]:
            raise Incomplete("Say which roll, and then its result, as in `roll=1 15`.")
        return Correction("roll", found["result"], Number().parse(found["number"]))

    def spell(self, value: Any, context: Context) -> str:
        """Return the correction as it is typed: its leading word, if it has one, and its text."""
        lead = {
            "replace": "",
            "before": BEFORE.spoken(context.language),
            "drop": NONE.spoken(context.language),
            "roll": f"{ROLL.spoken(context.language)}={value.roll}",
        }
        return f"{lead[value.kind]} {value.text}".strip()


def _fix_needs_history(scene: Scene, steps: int, correction: Correction) -> None:
    """Refuse `fix`, which only reaches the rules if there is no saved campaign."""
    raise Refusal("Only a saved campaign can be fixed.")


FIX = Verb(
    Term("fix", "corregir"),
    N_("Change a past step, and play all that followed it again."),
    (
        replace(_STEPS[0], ask=N_("how many steps back"), required=True),
        Param(
            Term("change", "cambio"),
            _CorrectionText(),
            N_("a command in its place; `before` and one; `roll=N` and a result; or `none`"),
            required=True,
            keyword="correction",
        ),
    ),
    _fix_needs_history,
    deferrable=False,
    previewed=False,
)

VERBS = (UNDO, REDO, FIX)


class Undo(Mechanic):
    """The mechanic that declares `undo`, `redo` and `fix`, so that they are read like any verb."""

    section = Section.TURN
    verbs = VERBS
