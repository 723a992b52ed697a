"""What circumstances add to one hit a turn, and what the GM is told of them before an attack."""

from rules.engine.step import Step
from rules.mechanics.core.damage.wounds import ask_about_kind, ask_about_wards, remark_on_armour
from rules.mechanics.fights.planning import PlannedBlow, calls_damage
from rules.model import terms
from rules.model.events import Remark, Tone
from rules.model.messages import N_
from rules.model.records import replace
from rules.model.scene import Scene
from rules.packs.circumstances import added_damage

ADDED = Remark("circumstance-added", N_("{who}: {name:both} adds {dice}."), Tone.QUIET)
TO_BE_CALLED = Remark(
    "circumstance-called", N_("{who}: the damage called out includes {dice} for {name:both}.")
)
SPENT = Remark("circumstance-spent", N_("{who} has had {name:both} this turn, so it adds nothing."))


def as_it_stands(scene: Scene, planned: PlannedBlow) -> PlannedBlow:
    """Return a blow without what a circumstance adds, if an earlier hit of this turn has had that."""
    if planned.plain and set(planned.added) & set(scene.cast[planned.by].spent_circumstances):
        return planned.plain
    return planned


def remark_on_spent(step: Step, planned_blows: list[PlannedBlow]) -> None:
    """Remark on each circumstance that is on, but was had by an earlier attack of this turn."""
    for planned in planned_blows:
        for name in planned.added:
            if name in (fighter := step.cast[planned.by]).spent_circumstances:
                step.remark(SPENT(who=fighter.name, name=step.pack.both(name)))


def foretell_circumstances(step: Step, planned_blows: list[PlannedBlow]) -> None:
    """Remark for a preview on the dice that are added, and on what the weapon's kind of damage meets."""
    hit_with_no_kind = []
    for planned in planned_blows:
        _remark_on_additions(step, as_it_stands(step, planned))
        target = step.cast[planned.target]
        if kind := (planned.called_damage and planned.called_damage.kind) or planned.kind:
            remark_on_armour(step, [target], terms.canonical(kind))
        else:
            ask_about_wards(step, target, planned.wards)
            hit_with_no_kind.append(target)
    ask_about_kind(step, hit_with_no_kind)


def _remark_on_additions(step: Step, planned: PlannedBlow) -> None:
    """Remark on the dice that circumstances add to a blow, so that a player who rolls them is reminded."""
    fighter = step.cast[planned.by]
    told = TO_BE_CALLED if calls_damage(step.pack, fighter) else ADDED
    for name in planned.added:
        dice = str(added_damage(step.pack, fighter, name))
        step.remark(told(who=fighter.name, name=step.pack.both(name), dice=dice))


def spend_additions(step: Step, planned: PlannedBlow) -> None:
    """Note that a hit has had what its circumstances add, and say so."""
    if planned.added:
        fighter = step.cast[planned.by]
        _remark_on_additions(step, planned)
        step.put(replace(fighter, spent_circumstances=(*fighter.spent_circumstances, *planned.added)))
