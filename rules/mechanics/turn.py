"""The turn, and stepping several."""

from collections.abc import Iterable
from typing import Any

from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import Expectation, Urgency, expected_of
from rules.engine.mechanic import Mechanic, Section
from rules.engine.rolling import known_for, owed_by_table
from rules.engine.step import Step
from rules.language.numbers import Number
from rules.language.verb import Command, Param, Verb
from rules.model import limits
from rules.model.events import EventKind, Tone
from rules.model.messages import N_
from rules.model.terms import TURNS, Term

WAITING = EventKind("waiting", N_("Stopped: the table must roll ({who:names})."), Tone.QUIET)
UNEVENTFUL = EventKind("uneventful", N_("Stopped: nothing has happened."), Tone.QUIET)


def next_turn(step: Step, turns: int = 1) -> None:
    """Run `next`: play one turn, and leave any further turns to a command that follows this step."""
    step.rulebook.play_turn(step)
    if turns > 1:
        step.then = Command(NEXT, {"turns": turns - 1})


def _table_must_roll(step: Step) -> bool:
    """Return whether the coming turn needs rolls from the table, and if so tell who owes them."""
    coming = step.rulebook.rolls(step)
    owed = owed_by_table(step, coming, known_for(step, coming))
    if owed:
        ids = dict.fromkeys(coming[index].who for index in owed)
        step.tell(WAITING, who=[step.cast[id] for id in ids])
    return bool(owed)


def until(step: Step, turns: int = limits.UNTIL_TURNS) -> None:
    """Run `until`: play a turn, and go on in further steps until something happens or the table must roll."""
    if _table_must_roll(step):
        return
    step.rulebook.play_turn(step)
    if any(event.kind.stops for event in step.events):
        return
    if turns > 1:
        step.then = Command(UNTIL, {"turns": turns - 1})
    else:
        step.tell(UNEVENTFUL)


_TURNS = Term("turns", "turnos")
NEXT = Verb(
    Term("next", "siguiente", "turno"),
    N_("Step the turn, once or several times."),
    (Param(_TURNS, Number(), N_("how many turns"), unit=TURNS),),
    next_turn,
    opens=True,
    deferrable=False,
    previewed=False,
)
UNTIL = Verb(
    Term("until", "hasta"),
    N_("Step until something happens, 100 turns at most."),
    (Param(_TURNS, Number(1, limits.UNTIL_TURNS), N_("at most this many turns"), unit=TURNS),),
    until,
    opens=True,
    deferrable=False,
    previewed=False,
)

VERBS = (NEXT, UNTIL)


class Turn(Mechanic):
    """The `next` and `until` verbs, and the notice of who must roll."""

    section = Section.TURN
    verbs = VERBS

    def expects(self, analysis: SceneAnalysis) -> Iterable[Expectation]:
        """Return the line on who must roll at the table for the coming turn."""
        cast = analysis.scene.cast
        owing = dict.fromkeys(cast[analysis.requests[index].who].name for index in analysis.owed)
        return expected_of(list(owing), Urgency.ROLLS, Tone.NOTICE, N_("Must roll: {who:names}."))

    def report(self, analysis: SceneAnalysis) -> dict[str, Any]:
        """Return the JSON key for the number of the turn."""
        return {"turn": analysis.scene.encounter.turn}
