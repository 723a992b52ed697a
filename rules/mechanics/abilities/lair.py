"""Lair actions: one for each owner, which comes back and is offered when the round reaches initiative 20."""

from collections.abc import Collection

from rules.engine.step import Offer, Step
from rules.model.events import Remark, Tone
from rules.model.messages import N_, Message, Refusal
from rules.model.records import replace
from rules.model.state import Character
from rules.packs.abilities import abilities_of
from rules.packs.conditions import can_act

LAIR_READY = Remark("lair-ready", N_("Initiative 20: {who}'s lair can act."), Tone.QUIET)

_COUNT = 20  # of initiative. The lair loses ties


def _is_after_the_lair(step: Step, who: Collection[str]) -> bool:
    """Return whether any of these characters acts after the lair, as those with no initiative do."""
    return any((step.cast[id].initiative or 0) < _COUNT for id in who if id in step.cast)


def before_turns(step: Step, starting: Collection[str]) -> None:
    """Offer the lairs their actions, if these are the round's first turns below initiative 20."""
    if _is_after_the_lair(step, starting) and not _is_after_the_lair(step, step.encounter.round.begun):
        _offer(step)


def after_turns(step: Step, ending: Collection[str]) -> None:
    """Offer the lairs their actions, if these turns end a round in which everyone came before them."""
    if not _is_after_the_lair(step, step.cast) and step.cast.keys() <= {*ending, *step.encounter.round.acted}:
        _offer(step)


def _offer(step: Step) -> None:
    """Give every lair its action back, and offer it where its owner can act."""
    if step.encounter.lairs_spent:
        step.encounter = replace(step.encounter, lairs_spent=())
    is_in_the_pack = any(rule.timing == "lair" for rule in step.pack.abilities.values())
    for owner in [character for character in step.cast.values() if character.abilities]:
        if not (is_in_the_pack or any(ability.timing == "lair" for ability in owner.abilities.values())):
            continue
        theirs = abilities_of(step.pack, owner).values()
        offer = Offer("", label=Message("{who}'s lair acts", who=owner.name), chooser=owner.id, timing="lair")
        is_ready = any(ability.timing == "lair" and ability.is_ready for ability in theirs)
        if is_ready and can_act(step.pack, owner) and offer not in step.offers:
            step.remark(LAIR_READY(who=owner.name))
            step.offers.append(offer)


def spend(step: Step, owner: Character) -> None:
    """Note that a character's lair has acted, or refuse if it already has in this round."""
    if owner.id in step.encounter.lairs_spent:
        raise Refusal("{who}'s lair has acted. It can act again at initiative 20.", who=owner.name)
    step.encounter = replace(step.encounter, lairs_spent=(*step.encounter.lairs_spent, owner.id))
