"""Every mechanic. A new rule is one file here and one line below."""

from rules.engine.rulebook import Rulebook
from rules.mechanics import (
    circumstances,
    clocks,
    explosions,
    falls,
    from_notes,
    house,
    notes,
    places,
    system,
    threads,
    turn,
    undo,
)
from rules.mechanics.abilities import mechanic as abilities
from rules.mechanics.actions import mechanic as actions
from rules.mechanics.breath import mechanic as breath
from rules.mechanics.breath import struggles
from rules.mechanics.core.cast import mechanic as cast
from rules.mechanics.core.cast import templates
from rules.mechanics.core.damage import mechanic as damage
from rules.mechanics.core.statuses import conditions, effects, hazards, levels, saves, time
from rules.mechanics.core.tracks import mechanic as tracks
from rules.mechanics.core.tracks import things
from rules.mechanics.downtime import days, resting
from rules.mechanics.encounters import mechanic as encounters
from rules.mechanics.fights import mechanic as fights
from rules.mechanics.order import initiative, rounds
from rules.mechanics.rolls import at_once, dual, typing_ahead
from rules.mechanics.timers import mechanic as timers

# The order counts: actions roll first, then effects, breath and saves; and timers count down last.
RULEBOOK = Rulebook(
    turn.Turn(),
    resting.Waiting(),
    undo.Undo(),
    cast.CastOfCharacters(),
    actions.OngoingActions(),
    clocks.ProgressClocks(),
    effects.Effects(),
    conditions.Conditions(),
    time.Durations(),
    levels.Levels(),
    tracks.Tracks(),
    things.Things(),
    templates.Templates(),
    damage.Damage(),
    fights.Fights(),
    circumstances.Circumstances(),
    abilities.Abilities(),
    falls.Falls(),
    hazards.Hazards(),
    explosions.Explosions(),
    places.Places(),
    breath.Breathing(),
    struggles.Struggles(),
    saves.Saves(),
    timers.Timers(),
    at_once.RollsAtOnce(),
    dual.DualWeapons(),
    typing_ahead.TypedRolls(),
    encounters.Encounters(),
    days.Days(),
    initiative.TurnOrder(),
    rounds.Rounds(),
    notes.NotesAndNames(),
    threads.Threads(),
    from_notes.FromNotes(),
    system.System(),
    house.HouseRuling(),
)
