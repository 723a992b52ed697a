"""Every verb. A new rule is one file here and one entry below."""

from rules.messages import N_
from rules.verbs import (
    adjust,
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
    ongoing,
    places,
    templates,
    timers,
    travel,
    turn,
    typed,
)

SECTIONS = {
    N_("The turn"): (*turn.VERBS, *travel.VERBS, *timers.VERBS),
    N_("Characters"): (*cast.VERBS, *conditions.VERBS, *templates.VERBS),
    N_("Harm"): (*damage.VERBS, *hazards.VERBS, *explosions.VERBS, *places.VERBS, *breath.VERBS),
    N_("Ongoing actions"): (*ongoing.VERBS, *adjust.VERBS),
    N_("Rolls"): (*instant.VERBS, *dual.VERBS, *typed.VERBS),
    N_("The campaign"): (*encounters.VERBS, *initiative.VERBS, *notes.VERBS, *house.VERBS),
}
VERBS = tuple(verb for section in SECTIONS.values() for verb in section)
