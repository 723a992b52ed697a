"""The exact odds of an attack, before its dice."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from rules.dice.amounts import Amount
from rules.dice.checks import Outcome
from rules.mechanics.core.cast.sheets import critical_damage_of, damage_of
from rules.mechanics.core.damage.surviving import is_allowed, request_to_stay_up
from rules.mechanics.core.damage.wounds import Hit, damage_left, total_taken
from rules.mechanics.fights.additions import as_it_stands
from rules.mechanics.fights.blows import is_stopped, margin_of
from rules.mechanics.fights.planning import PlannedBlow
from rules.model import terms
from rules.model.house_rules import house_numbers
from rules.model.scene import Scene
from rules.model.work import Work
from rules.odds.amounts import damage_chances, gathered
from rules.odds.at_once import shares, single
from rules.odds.distribution import clamp
from rules.odds.outcomes import outcomes
from rules.packs.shelf import pack_of

MISS, HIT, CRITICAL = "miss", "hit", "critical"
_AT_ONCE = 2000  # additions between two pauses


class Prospect(Struct, frozen=True):
    """What all the blows at one target will do: their mean damage, and the chance that it drops."""

    damage: float  # the mean, as taken
    drops: float


BlowOutcome = tuple[str, int]  # how a blow goes, and its margin
_MISSED = MISS, 0


def called_outcome(planned: PlannedBlow) -> Outcome | None:
    """Return how a blow's roll to hit has gone, if the line of the attack gives its result."""
    called = planned.aim.called
    is_given = called and (called.result is not None or called.verdict)
    return planned.aim.test.of_typed(called) if called and is_given else None


def _ways_to_go(scene: Scene, planned: PlannedBlow) -> list[tuple[BlowOutcome, float]]:
    """Return each way that a blow can go (a miss, hit or critical, with its margin) and its chance."""
    pack, names, check = pack_of(scene.campaign), house_numbers(scene.rules), planned.aim.test
    parries = outcomes(planned.parry.test, planned.parry.called) if planned.parry else ()
    ways: list[tuple[BlowOutcome, float]] = []
    called = called_outcome(planned)
    for aim, chance in [(called, 1.0)] if called else outcomes(check):
        way = CRITICAL if aim.critical else HIT
        if not aim.passed:
            ways.append((_MISSED, chance))
            continue
        if not parries:
            ways.append(((way, margin_of(pack, check, aim.result)), chance))
        for parry, odds in parries:
            is_parried = parry.passed and is_stopped(pack, names, aim.result, parry.result)
            margin = margin_of(pack, check, aim.result, parry.result if parry.passed else None)
            ways.append((_MISSED if is_parried else (way, margin), chance * odds))
    return ways


def hit_chance(scene: Scene, planned: PlannedBlow) -> float | None:
    """Return the chance that a blow hits, or None if that turns on a number that only the table has."""
    if planned.aim.called and planned.aim.called.verdict:
        return float(planned.aim.called.verdict == HIT)
    has_unknown_bonus = planned.name is None and not planned.aim.trait and not called_outcome(planned)
    if planned.is_judged or has_unknown_bonus:
        return None
    return shares(((way != _MISSED, chance) for way, chance in _ways_to_go(scene, planned)), [True])[True]


def _with_another_kind(
    scene: Scene, planned: PlannedBlow, hits: list[tuple[Hit, float]], dice: Amount, times: int, kind: str
) -> Work[list[tuple[Hit, float]]]:
    """Work out the possible hits, with their chances, after adding dice of another kind of damage.

    One hit stands for all those that come to the same, once each kind has met its resistance.
    """
    examples: dict[int, Hit] = {}
    chances: dict[int, float] = defaultdict(float)
    for hit, chance in hits:
        for points, odds in damage_chances(dice).items():
            whole = [*hit, (times * points, kind)]
            examples.setdefault(
                left := damage_left(scene, scene.cast[planned.target], whole, planned.wards), whole
            )
            chances[left] += chance * odds
        yield
    return [(hit, chances[left]) for left, hit in examples.items()]


def _chances_of_damage(scene: Scene, planned: PlannedBlow) -> Work[dict[tuple[str, int], float]]:
    """Work out the chance of each way for a blow to go, with the hit points that it takes from its target.

    A miss takes 0.
    """
    doubles, kind = pack_of(scene.campaign).attack.doubles, terms.canonical(planned.kind)
    forces = {0: 1.0}
    if planned.force:
        forces = gathered(
            (max(0, outcome.result), share)
            for outcome, share in outcomes(planned.force.test, planned.force.called)
        )
    ways = gathered(_ways_to_go(scene, planned))
    target = scene.cast[planned.target]
    taken = [((MISS, 0), ways.pop(_MISSED))] if _MISSED in ways else []
    for (way, margin), chance in ways.items():
        yield
        doubled = doubles if way == CRITICAL else ""
        dice = planned.damage_with_dice_twice if doubled == "dice" else planned.damage
        times = 2 if doubled == "total" else 1
        dealt = []
        for force, odds in forces.items():
            dealt += [
                (times * (force + points), chance * odds * share)
                for points, share in damage_chances(dice).items()
            ]
            yield
        hits: list[tuple[Hit, float]] = [
            ([(points, kind)], share) for points, share in gathered(dealt).items()
        ]
        for part in planned.more:
            dice = critical_damage_of(part) if doubled == "dice" else damage_of(part)
            hits = yield from _with_another_kind(
                scene, planned, hits, dice, times, terms.canonical(part.kind)
            )
        taken += [
            ((way, total_taken(scene, target, hit, margin, planned.wards)), share) for hit, share in hits
        ]
    return gathered(taken)


def _chance_to_stay_up(scene: Scene, planned: PlannedBlow, way: str, damage: int) -> float:
    """Return the chance that a circumstance keeps up the target of a blow that would drop them."""
    if not planned.last_stand:
        return 0.0
    kinds = [terms.canonical(kind) for kind in (planned.kind, *(part.kind for part in planned.more))]
    if not is_allowed(scene, planned.last_stand, kinds, critical=way == CRITICAL):
        return 0.0
    return single(request_to_stay_up(scene, scene.cast[planned.target], planned.last_stand, damage))


def prospect(scene: Scene, planned_blows: Sequence[PlannedBlow]) -> Work[Prospect]:
    """Work out the mean damage of blows at one target, and its chance to drop, which stops them."""
    target = scene.cast[planned_blows[0].target]
    points = target.hp + target.temp_hp
    # By the damage so far, and by who last hit with what a circumstance adds, since only one hit has that.
    standing = {(0, ""): 1.0}
    mean, drops, may_drop = 0.0, 0.0, False
    for planned in (as_it_stands(scene, planned) for planned in planned_blows):
        whole = yield from _chances_of_damage(scene, planned)
        plain = (yield from _chances_of_damage(scene, planned.plain)) if planned.plain else whole
        stays_up = {outcome: _chance_to_stay_up(scene, planned, *outcome) for outcome in (*whole, *plain)}
        following: dict[tuple[int, str], float] = defaultdict(float)
        for count, ((so_far, spent_by), chance) in enumerate(standing.items(), 1):
            for (way, damage), odds in (plain if spent_by == planned.by else whole).items():
                share = chance * odds
                mean += share * damage
                now_spent_by = planned.by if planned.added and way != MISS else spent_by
                if not target.up or so_far + damage < points:
                    following[so_far + damage if target.up else so_far, now_spent_by] += share
                    continue
                saved = stays_up[way, damage]
                drops, may_drop = drops + share * (1 - saved), may_drop or saved < 1
                if saved:
                    following[points - 1, now_spent_by] += share * saved
            if count % (1 + _AT_ONCE // len(whole)) == 0:
                yield
        standing = following
    return Prospect(mean, clamp(drops, possible=may_drop, certain=not standing))
