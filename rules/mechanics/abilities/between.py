"""Paying for an ability that is used between turns.

One key ends a turn and starts the next, which refills its owner's pool. An ability that is used then belongs
to the moment before, so it is paid from what was left, and the new pool stays full.
"""

from collections.abc import Iterable

from rules.engine.step import Step
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character, Leftover
from rules.packs.abilities import AbilityState


def _pool_of(ability: AbilityState) -> str:
    """Return the name of the track or ability that pays for an ability, or "" unless it refills each turn."""
    if ability.track:
        return ability.track.name if ability.track.back == "turn" else ""
    return ability.counted_on if ability.most and ability.back == "turn" else ""


def price_of(ability: AbilityState) -> int:
    """Return how much one use of an ability takes from its pool."""
    return ability.cost if ability.track else 1


def leftovers_of(user: Character, between_turns: Iterable[AbilityState]) -> list[Leftover]:
    """Return what a character has left in each pool that pays for these abilities and refills each turn."""
    pools = {}
    for ability in between_turns:
        pools[_pool_of(ability)] = ability.track.left if ability.track else (ability.uses or 0)
    return [Leftover(user.id, pool, left) for pool, left in pools.items() if pool]


def _leftover_for(scene: Scene, user: Character, ability: AbilityState) -> Leftover | None:
    """Return the leftover that would pay for an ability now, or None if it is paid as usual."""
    if ability.timing != "between" or user.id not in scene.encounter.round.acting:
        return None
    wanted = user.id, _pool_of(ability)
    return next(
        (leftover for leftover in scene.encounter.leftovers if (leftover.who, leftover.pool) == wanted), None
    )


def left_before_their_turn(scene: Scene, user: Character, ability: AbilityState) -> int | None:
    """Return what was left to pay with before their own turn started. None if it is paid as usual."""
    leftover = _leftover_for(scene, user, ability)
    return leftover.left if leftover else None


def pay_from_what_was_left(step: Step, user: Character, ability: AbilityState) -> None:
    """Take an ability's price from what its user had left before their own turn started."""
    paying = _leftover_for(step, user, ability)
    leftovers = (
        replace(leftover, left=leftover.left - price_of(ability)) if leftover is paying else leftover
        for leftover in step.encounter.leftovers
    )
    step.encounter = replace(step.encounter, leftovers=tuple(leftovers))
