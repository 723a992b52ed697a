"""Conditions that someone keeps up, and that end when they no longer can."""

from rules.engine.step import Step
from rules.language.who import spell_names
from rules.language.words import quote
from rules.mechanics.core.statuses.lifecycle import end, remove
from rules.model.messages import Refusal
from rules.model.pack import Pack
from rules.model.scene import Scene
from rules.model.state import Character
from rules.model.status import Source
from rules.packs.conditions import can_keep_up, concentration_of


def source_for(step: Step, bearer: Character, keeper: Character) -> Source:
    if not can_keep_up(step.pack, keeper):
        raise Refusal("{who} is down or idle, so it would end at once. Leave out `by=`.", who=keeper.name)
    concentrating = bool(concentration_of(step.pack, keeper))
    if keeper.party:
        return Source(party=keeper.party, concentrating=concentrating)
    return Source(keeper.id, step.encounter.id if bearer.party else "", concentrating=concentrating)


def _is_elsewhere(scene: Scene, by: Source) -> bool:
    return by.encounter not in ("", scene.encounter.id)


def keeper_of(scene: Scene, by: Source) -> Character | None:
    """None if they are gone, or are not to be found from this scene."""
    if by.party:
        here = (each for each in scene.cast.values() if each.party == by.party)
        return next(here, None) or scene.campaign.party.get(by.party)
    if not _is_elsewhere(scene, by):
        return scene.cast.get(by.who)
    other = scene.campaign.encounters.get(by.encounter)
    keeper = other.characters.get(by.who) if other else None
    return scene.campaign.party.get(keeper.party) if keeper and keeper.party else keeper


def _has_lapsed(scene: Scene, pack: Pack, by: Source) -> bool:
    """A scene may be read without the rest of its campaign, so not being found elsewhere proves nothing."""
    if by.party in scene.encounter.absent or by.encounter in scene.campaign.ended:
        return True
    if not (keeper := keeper_of(scene, by)):
        return not (by.party or _is_elsewhere(scene, by))
    return not can_keep_up(pack, keeper) or (by.concentrating and not concentration_of(pack, keeper))


def end_what_has_lapsed(step: Step) -> None:
    """Again and again, since one that ends may be a concentration that kept up others."""
    pack, bearers = step.pack, [id for id, each in step.cast.items() for it in each.statuses if it.by]
    while lapsed := [
        (id, each)
        for id in dict.fromkeys(bearers)
        for each in step.cast[id].statuses
        if each.by and _has_lapsed(step, pack, each.by)
    ]:
        for id, each in lapsed:
            (remove if step.cast[id].dead else end)(step, step.cast[id], [each])


def end_what_stays_behind(step: Step) -> None:
    """The encounter is ending. It is done in silence, as the log is about to be that of another scene."""
    for each in [each for each in step.cast.values() if each.party]:
        remove(
            step, each, [it for it in each.statuses if it.by and it.by.who and not _is_elsewhere(step, it.by)]
        )


def offer_to_stop_concentrating(step: Step) -> None:
    """Only offered, since a spell such as a web may go on with nobody in it."""
    keepers = (keeper_of(step, by) for by in step.spent_sources if by.concentrating)
    if not (idle := {each.id: each for each in keepers if each and step.cast.get(each.id) == each}):
        return
    for by in (it.by for each in step.cast.values() for it in each.statuses if it.by and it.by.concentrating):
        if keeper := keeper_of(step, by):
            idle.pop(keeper.id, None)
    for keeper in idle.values():
        for each in concentration_of(step.pack, keeper):
            step.offer("clear", spell_names(step, [keeper]), quote(each.name), about=(keeper.id, each.name))
