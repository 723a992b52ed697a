"""Conditions that someone keeps up, and that end when they no longer can."""

from rules.engine.step import Step
from rules.language.who import spell_names
from rules.language.words import quote
from rules.mechanics.core.statuses.lifecycle import Released, amend, end, remove
from rules.model.messages import Message, Refusal
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character
from rules.model.status import FOREVER, Duration, Source, Status
from rules.model.time import turns_left
from rules.packs.conditions import can_keep_up, concentration_of


def source_for(step: Step, bearer: Character, keeper: Character) -> Source:
    """Return the record that `keeper` keeps up a condition on `bearer`.

    Refuse a keeper who is down or idle.
    """
    if not can_keep_up(step.pack, keeper):
        raise Refusal("{who} is down or idle, so it would end at once. Leave out `by=`.", who=keeper.name)
    concentrating = bool(concentration_of(step.pack, keeper))
    if keeper.party:
        return Source(party=keeper.party, concentrating=concentrating)
    return Source(keeper.id, step.encounter.id if bearer.party else "", concentrating=concentrating)


def _is_elsewhere(scene: Scene, by: Source) -> bool:
    """Return whether a condition's keeper is recorded as being in another encounter."""
    return by.encounter not in ("", scene.encounter.id)


def keeper_of(scene: Scene, by: Source) -> Character | None:
    """Return the character who keeps a condition up, or None if they cannot be found from here."""
    if by.party:
        here = (character for character in scene.cast.values() if character.party == by.party)
        return next(here, None) or scene.campaign.party.get(by.party)
    if not _is_elsewhere(scene, by):
        return scene.cast.get(by.who)
    other = scene.campaign.encounters.get(by.encounter)
    keeper = other.characters.get(by.who) if other else None
    return scene.campaign.party.get(keeper.party) if keeper and keeper.party else keeper


def _has_lapsed(scene: Scene, pack: Pack, by: Source) -> bool:
    """Return whether a condition's keeper has left, can no longer act, or has stopped concentrating.

    A scene may be read without the rest of its campaign, so not being found elsewhere proves nothing.
    """
    # A spell goes on while the party is split, though a grip does not.
    has_left = by.party in scene.encounter.absent and not (by.concentrating and scene.encounter.split)
    if has_left or by.encounter in scene.campaign.ended:
        return True
    if not (keeper := keeper_of(scene, by)):
        return not (by.party or _is_elsewhere(scene, by))
    return not can_keep_up(pack, keeper) or (by.concentrating and not concentration_of(pack, keeper))


def end_what_has_lapsed(step: Step) -> None:
    """End every condition whose keeper no longer keeps it up.

    This repeats until none is left, since one that ends may be a concentration that kept up others.
    """
    pack = step.pack
    bearers = [id for id, character in step.cast.items() for status in character.statuses if status.by]
    while lapsed := [
        (id, status)
        for id in dict.fromkeys(bearers)
        for status in step.cast[id].statuses
        if status.by and _has_lapsed(step, pack, status.by)
    ]:
        for id, status in lapsed:
            if step.cast[id].dead:
                remove(step, step.cast[id], [status])
            else:
                end(step, step.cast[id], [status])


def end_what_stays_behind(step: Step) -> None:
    """Take off the party the conditions that are kept up by those who stay in the encounter that is ending.

    Nothing is told, as the log is about to be that of another scene.
    """
    for character in list(step.cast.values()):
        if character.party:
            remove(
                step,
                character,
                [
                    status
                    for status in character.statuses
                    if status.by and status.by.who and not _is_elsewhere(step, status.by)
                ],
            )


def _kept_up_by(scene: Scene, keeper: Character) -> list[Status]:
    """Return the conditions that a character's concentration keeps up, in any scene."""
    here = {character.party for character in scene.cast.values()}
    away = [member for member in scene.campaign.party.values() if member.id not in here]
    if keeper.party:
        for encounter in scene.campaign.encounters.values():
            if encounter.id != scene.encounter.id:
                away += [character for character in encounter.characters.values() if character.statuses]
    statuses = (status for bearer in (*scene.cast.values(), *away) for status in bearer.statuses)
    return [
        status
        for status in statuses
        if status.by and status.by.concentrating and keeper_of(scene, status.by) == keeper
    ]


def _idle_keepers(step: Step) -> dict[str, list[Duration | None]]:
    """Find the characters here whose concentration lost its last condition in this step.

    Return, by their id, the time that each lost condition had left, which is None if it ran out.
    """
    left: dict[str, list[Duration | None]] = {}
    for lost in step.scratch(Released).conditions:
        keeper = keeper_of(step, lost.by) if lost.by.concentrating else None
        if keeper and step.cast.get(keeper.id) == keeper:
            left.setdefault(keeper.id, []).append(lost.left)
    return {id: theirs for id, theirs in left.items() if not _kept_up_by(step, step.cast[id])}


def drop_concentration(step: Step, keeper: Character) -> None:
    """End a character's concentration and all that it keeps up, to make way for another."""
    end(step, keeper, concentration_of(step.pack, keeper))
    end_what_has_lapsed(step)
    # What the old spell let go says nothing of how long the new one lasts.
    released = step.scratch(Released)
    released.conditions = [
        lost for lost in released.conditions if keeper_of(step, lost.by) != step.cast[keeper.id]
    ]


def limit_concentration(step: Step) -> None:
    """End a concentration whose spell has run out, or give it the time that an emptied spell had left."""
    for id, left in _idle_keepers(step).items():
        theirs = concentration_of(step.pack, step.cast[id])
        timed = [
            replace(duration, until=None)
            for duration in left
            if duration and replace(duration, until=None) != FOREVER
        ]
        if None in left:
            end(step, step.cast[id], theirs)
        elif timed:
            unlimited = [replace(status, lasts=timed[-1]) for status in theirs if status.lasts == FOREVER]
            amend(step, step.cast[id], unlimited)


def time_concentration_apart(step: Step, keeper: Character) -> None:
    """Give a concentration its spell's time if the targets are all elsewhere, where time stands still."""
    if not (
        unlimited := [status for status in concentration_of(step.pack, keeper) if status.lasts == FOREVER]
    ):
        return
    kept = _kept_up_by(step, keeper)
    is_any_here = any(status in kept for character in step.cast.values() for status in character.statuses)
    left = [turns_left(status.lasts, step.pack.turn_seconds) or 0 for status in kept]
    if left and all(left) and not is_any_here:
        lasts = Duration(seconds=max(left) * step.pack.turn_seconds)
        amend(step, keeper, [replace(status, lasts=lasts) for status in unlimited])


def end_concentration_at_rest(step: Step, character: Character, *, has_slept: bool) -> None:
    """Sleep ends any concentration. A shorter rest ends it unless it is known to have time left."""
    if theirs := concentration_of(step.pack, character):
        lasting = (*theirs, *_kept_up_by(step, character))
        if has_slept or all(status.lasts == FOREVER for status in lasting):
            end(step, character, theirs)


def offer_to_stop_concentrating(step: Step) -> None:
    """Offer to end a concentration that keeps nothing up. A web, say, may go on with nobody in it."""
    for keeper in [step.cast[id] for id in _idle_keepers(step)]:
        for status in concentration_of(step.pack, keeper):
            step.offer(
                "clear",
                spell_names(step, [keeper]),
                quote(status.name),
                label=Message("end {who}'s concentration", who=keeper.name),
                about=(keeper.id, status.name),
            )
