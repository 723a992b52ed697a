"""Every mechanic. A new rule is one file here and one line below."""

from rules.engine.rulebook import Rulebook
from rules.mechanics import (
    breath,
    cast,
    conditions,
    damage,
    dual,
    encounters,
    explosions,
    hazards,
    house,
    initiative,
    instant,
    notes,
    places,
    templates,
    turn,
    typed,
    undo,
)
from rules.mechanics.actions import mechanic as actions
from rules.mechanics.timers import mechanic as timers

# The order counts: actions roll before breath does, and timers count down last.
RULEBOOK = Rulebook(
    turn.Turn(),
    undo.Undo(),
    cast.Cast(),
    actions.Actions(),
    conditions.Conditions(),
    templates.Templates(),
    damage.Damage(),
    hazards.Hazards(),
    explosions.Explosions(),
    places.Places(),
    breath.Breathing(),
    timers.Timers(),
    instant.InstantRolls(),
    dual.DualWeapons(),
    typed.TypedRolls(),
    encounters.Encounters(),
    initiative.Initiative(),
    notes.Notes(),
    house.HouseRuling(),
)
