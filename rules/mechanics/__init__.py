"""Every mechanic. A new rule is one file here and one line below."""

from rules.engine.rulebook import Rulebook
from rules.mechanics import (
    cast,
    clocks,
    conditions,
    damage,
    days,
    dual,
    encounters,
    explosions,
    falls,
    hazards,
    house,
    initiative,
    instant,
    lapses,
    notes,
    places,
    rounds,
    saves,
    struggles,
    system,
    templates,
    turn,
    typed,
    undo,
)
from rules.mechanics.actions import mechanic as actions
from rules.mechanics.breath import mechanic as breath
from rules.mechanics.effects import mechanic as effects
from rules.mechanics.fights import mechanic as fights
from rules.mechanics.timers import mechanic as timers

# The order counts: actions roll first, then effects, breath and saves; and timers count down last.
RULEBOOK = Rulebook(
    turn.Turn(),
    undo.Undo(),
    cast.Cast(),
    actions.Actions(),
    clocks.Clocks(),
    effects.Effects(),
    conditions.Conditions(),
    lapses.Lapses(),
    templates.Templates(),
    damage.Damage(),
    fights.Fights(),
    falls.Falls(),
    hazards.Hazards(),
    explosions.Explosions(),
    places.Places(),
    breath.Breathing(),
    struggles.Struggles(),
    saves.Saves(),
    timers.Timers(),
    instant.InstantRolls(),
    dual.DualWeapons(),
    typed.TypedRolls(),
    encounters.Encounters(),
    days.Days(),
    initiative.Initiative(),
    rounds.Rounds(),
    notes.Notes(),
    system.System(),
    house.HouseRuling(),
)
