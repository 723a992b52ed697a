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
    """Return the track or the ability that it is paid from, if that is refilled each turn."""
    if ability.track:
        return ability.track.name if ability.track.back == "turn" else ""
    return ability.counted_on if ability.most and ability.back == "turn" else ""


def price_of(ability: AbilityState) -> int:
    return ability.cost if ability.track else 1


def leftovers_of(user: Character, between_turns: Iterable[AbilityState]) -> list[Leftover]:
    pools = {_pool_of(each): each.track.left if each.track else each.uses or 0 for each in between_turns}
    return [Leftover(user.id, pool, left) for pool, left in pools.items() if pool]


def _leftover_for(scene: Scene, user: Character, ability: AbilityState) -> Leftover | None:
    if ability.timing != "between" or user.id not in scene.encounter.round.acting:
        return None
    wanted = user.id, _pool_of(ability)
    return next((each for each in scene.encounter.leftovers if (each.who, each.pool) == wanted), None)


def left_before_their_turn(scene: Scene, user: Character, ability: AbilityState) -> int | None:
    """Return what was left to pay with before their own turn started. None if it is paid as usual."""
    leftover = _leftover_for(scene, user, ability)
    return leftover.left if leftover else None


def pay_from_what_was_left(step: Step, user: Character, ability: AbilityState) -> None:
    paying = _leftover_for(step, user, ability)
    leftovers = (
        replace(each, left=each.left - price_of(ability)) if each is paying else each
        for each in step.encounter.leftovers
    )
    step.encounter = replace(step.encounter, leftovers=tuple(leftovers))
