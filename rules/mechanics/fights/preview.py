"""What the preview says of an attack."""

from collections.abc import Iterator

from rules.engine.rolling import typed_ahead
from rules.engine.step import Step
from rules.language.results import spell_result
from rules.mechanics.fights import odds
from rules.mechanics.fights.planning import AttackOrder, PlannedBlow, blows_of, calls_damage, can_parry
from rules.model.events import Event, Remark, Tone
from rules.model.messages import N_, Message, Wording
from rules.model.pack import Occasion, both
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.status import Status
from rules.model.work import Work
from rules.packs.features import blows_granted
from rules.packs.influence import changes_on, needs_the_unknown, what_is_known
from rules.packs.sheet import on_sheet
from rules.packs.shelf import pack_of

RECALLED = Remark("attack-recalled", N_("{who}, {condition}: {means:both}."), Tone.QUIET)
FALLEN = Remark("attack-fallen", N_("{who} is down already."), Tone.QUIET)
FALLEN_MEANS = Remark("attack-fallen-means", N_("{who} is down already: {means:both}."), Tone.QUIET)
UNARMED = Remark("attack-unarmed", N_("No weapon, so fists: {who:names}. `weapon` gives one."), Tone.QUIET)
NO_PARRY = Remark("attack-no-parry", N_("{who} has no {trait:term}, and so does not parry."), Tone.QUIET)
ONE_OF_SEVERAL = Remark(
    "attack-one-of-several", N_("This is one of {who}'s {count:blows}. `twice` makes two."), Tone.QUIET
)

_MOST_TARGETS = 4


def reminders(step: Step, planned_blows: list[PlannedBlow]) -> Iterator[Event]:
    """Yield remarks on what the GM should recall before an attack: fists, fallen targets and conditions."""
    pack, rule = step.pack, step.pack.attack
    fighters = [step.cast[id] for id in dict.fromkeys(planned.by for planned in planned_blows)]
    if unarmed := [
        fighter.name for fighter in fighters if not fighter.weapons and not calls_damage(pack, fighter)
    ]:
        yield UNARMED(who=unarmed)
    reaches = [planned.reach for planned in planned_blows]

    def is_left_to_the_gm(condition: Status, occasion: Occasion) -> bool:
        """Return whether the program cannot apply what a condition does to this attack by itself."""
        changes = changes_on(pack, step.rules, condition, occasion)
        known = what_is_known(condition, reaches[0] if all(reaches) else None, fighters[0])
        return not changes or any(needs_the_unknown(formula, known) for formula in changes.values())

    for target in (step.cast[id] for id in dict.fromkeys(planned.target for planned in planned_blows)):
        if not target.up:
            fallen = Status("condition", pack.health.down_counts_as if pack.health else "")
            if rule.fallen and is_left_to_the_gm(fallen, "attacked"):
                yield FALLEN_MEANS(who=target.name, means=both(rule.fallen))
            else:
                yield FALLEN(who=target.name)
        if can_parry(pack, target) and not on_sheet(pack, target, rule.parry):
            yield NO_PARRY(who=target.name, trait=rule.parry)
        for name, status in target.bearing("condition").items():
            if (means := pack.condition(status.known_as).attacked) and is_left_to_the_gm(status, "attacked"):
                yield RECALLED(who=target.name, condition=name, means=both(means))
    for fighter in fighters:
        for name, status in fighter.bearing("condition").items():
            if (means := pack.condition(status.known_as).attacking) and is_left_to_the_gm(status, "attack"):
                yield RECALLED(who=fighter.name, condition=name, means=both(means))


def with_rolls_typed_ahead(step: Step, planned_blows: list[PlannedBlow]) -> list[PlannedBlow]:
    """Return blows for the odds, with each fighter's first taking the results that were typed ahead for it.

    Which results a later blow gets depends on how the earlier ones go, and so it does for a later parry.
    """
    blows, fighters, targets = [], set[str](), set[str]()
    for planned in planned_blows:
        if planned.by not in fighters:
            parry = None if planned.target in targets else planned.parry
            rolls = {"aim": planned.aim, "parry": parry, "force": planned.force}
            made = {role: request for role, request in rolls.items() if request}
            known = zip(made.items(), typed_ahead(step, list(made.values())), strict=True)
            typed = {role: replace(request, called=result) for (role, request), result in known if result}
            planned = replace(
                planned,
                aim=typed.get("aim", planned.aim),
                parry=typed.get("parry", planned.parry),
                force=typed.get("force", planned.force),
            )
        blows.append(planned)
        fighters.add(planned.by)
        targets.add(planned.target)
    return blows


def blows_unused(step: Step, order: AttackOrder) -> Iterator[Event]:
    """Yield a remark on each fighter who strikes once with a chosen weapon, and has a right to more."""
    for fighter in (step.cast[id] for id in order.targets if not order.count):
        granted = blows_granted(step.pack, fighter)
        if granted > 1 and (order.weapon or order.reach) and len(blows_of(step.pack, fighter, order)) == 1:
            yield ONE_OF_SEVERAL(who=fighter.name, count=granted)


def prospects(scene: Scene, planned_blows: list[PlannedBlow]) -> Work[list[Message]]:
    """Work out a line on the odds of an attack for each of its first few targets."""
    by_target: dict[str, list[PlannedBlow]] = {}
    for planned in planned_blows:
        by_target.setdefault(planned.target, []).append(planned)
    told = []
    for id, theirs in list(by_target.items())[:_MOST_TARGETS]:
        parts = yield from _odds_at_one_target(scene, theirs)
        told.append(Message("{who}: {parts:everyone}", who=scene.cast[id].name, parts=parts))
    return told


def _as_called(scene: Scene, planned: PlannedBlow) -> list[Wording]:
    """Return the phrases for a blow whose results are on the line: what each is taken for, and if it hits."""
    parts: list[Wording] = []
    if (aim := planned.aim.called) and not aim.verdict:
        parts.append(Message("{result} to hit", result=spell_result(aim)))
    chance = odds.hit_chance(scene, planned)
    if chance is None:
        against = pack_of(scene.campaign).attack.against.upper()
        parts.append(Message("no {trait}, so you say if it hits", trait=against))
    elif chance == 0:
        return [*parts, Message("it misses")]
    else:
        parts.append(
            Message("it hits") if chance == 1 else Message("{chance:percent} not parried", chance=chance)
        )
    if planned.force and (force := planned.force.called):
        parts.append(
            Message("{result} on {trait:term}", result=spell_result(force), trait=planned.force.trait)
        )
    if (damage := planned.called_damage) and damage.result is not None:
        parts.append(Message("{result} damage", result=spell_result(damage)))
    return parts


def _odds_at_one_target(scene: Scene, planned_blows: list[PlannedBlow]) -> Work[list[Wording]]:
    """Work out the phrases for the blows at one target: the chance to hit, mean damage and chance to drop."""
    first = planned_blows[0]
    parts: list[Wording] = [first.name] if first.name else []
    if len(planned_blows) > 1:
        parts = [Message("{count:blows}", count=len(planned_blows))]
    against = pack_of(scene.campaign).attack.against.upper()
    if odds.called_outcome(first):
        return [*parts, *_as_called(scene, first)]
    if first.is_judged:
        return [*parts, Message("no {trait}, so you say if it hits", trait=against)]
    if (chance := odds.hit_chance(scene, first)) is None:
        return [*parts, Message("a total of {need} hits", need=first.aim.need)]
    parts.append(Message("{chance:percent} to hit", chance=chance))
    if any(planned.name is None for planned in planned_blows):
        return parts
    found = yield from odds.prospect(scene, planned_blows)
    parts.append(Message("{mean:decimal} damage", mean=f"{found.damage:.1f}"))
    return [*parts, Message("{chance:percent} to drop", chance=found.drops)] if found.drops else parts
