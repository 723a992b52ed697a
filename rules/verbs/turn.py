"""The turn, and stepping several."""

from rules import limits
from rules.events import EventKind, Tone
from rules.grammar.numbers import Number
from rules.grammar.verb import Command, Param, Verb
from rules.messages import N_
from rules.rolls import Request, make_rolls, owed_by_table, typed_ahead
from rules.scene import Scene
from rules.terms import TURNS, Term
from rules.verbs import breath, conditions, hazards, places, progress, timers, upkeep

TURNED = EventKind("turn", N_("Turn {turn}."), Tone.QUIET, plays=True)
WAITING = EventKind("waiting", N_("Stopped: the table must roll ({who:names})."), Tone.QUIET)
UNEVENTFUL = EventKind("uneventful", N_("Stopped: nothing has happened."), Tone.QUIET)


def requests(scene: Scene) -> list[Request]:
    """Every roll of the coming turn."""
    return progress.requests(scene) + breath.requests(scene)


def _step(scene: Scene) -> None:
    rolls = make_rolls(scene, requests(scene))
    scene.change_encounter(turn=scene.encounter.turn + 1)
    scene.tell(TURNED, turn=scene.encounter.turn)
    progress.advance(scene, rolls)
    hazards.hurt_all_exposed(scene)
    breath.advance(scene, rolls)
    upkeep.clear_fallen(scene)
    for timed in (conditions, hazards, places, timers):
        timed.count_down(scene)
    progress.judge_endured(scene)
    while timers.fire_next(scene):
        upkeep.clear_fallen(scene)
        progress.judge_endured(scene)


def next_turn(scene: Scene, turns: int = 1) -> None:
    _step(scene)
    if turns > 1:
        scene.then = Command(NEXT, {"turns": turns - 1})


def _table_must_roll(scene: Scene) -> bool:
    coming = requests(scene)
    owed = owed_by_table(scene, coming, typed_ahead(scene, coming)[0])
    if owed:
        scene.tell(WAITING, who=list({coming[at].who: scene.cast[coming[at].who] for at in owed}.values()))
    return bool(owed)


def until(scene: Scene, turns: int = limits.UNTIL_TURNS) -> None:
    if _table_must_roll(scene):
        return
    _step(scene)
    if any(event.kind.stops for event in scene.events):
        return
    if turns > 1:
        scene.then = Command(UNTIL, {"turns": turns - 1})
    else:
        scene.tell(UNEVENTFUL)


_TURNS = Term("turns", "turnos")
NEXT = Verb(
    Term("next", "siguiente", "turno"),
    N_("Step the turn, once or several times."),
    (Param(_TURNS, Number(), N_("how many turns"), unit=TURNS),),
    next_turn,
    deferrable=False,
    previewed=False,
)
UNTIL = Verb(
    Term("until", "hasta"),
    N_("Step until something happens, 100 turns at most."),
    (Param(_TURNS, Number(1, limits.UNTIL_TURNS), N_("at most this many turns")),),
    until,
    deferrable=False,
    previewed=False,
)

VERBS = (NEXT, UNTIL)
