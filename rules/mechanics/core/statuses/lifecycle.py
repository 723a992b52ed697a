"""Gaining, changing and losing a status, whatever the cause. Nothing else writes one."""

from collections.abc import Collection, Iterable
from typing import TypeVar

from msgspec import Struct, field

from rules.dice.purposes import Purpose, PurposeKind
from rules.engine.alone import Endings
from rules.engine.step import Scratch, Step
from rules.model import party
from rules.model.events import EventKind, Tone
from rules.model.messages import N_
from rules.model.records import replace
from rules.model.state import Character, Place
from rules.model.status import Duration, Source, Status, StatusKind, in_order
from rules.model.time import span_of
from rules.packs.conditions import borne_as, is_immune, level_of

AnyBearer = TypeVar("AnyBearer", Character, Place)

OVER = "over"  # how a status ends, unless a save or its pack says otherwise
RAN_OUT = "ran out"  # or unless its time is up

GAINED = EventKind("condition", N_("{who}: {condition:term}{turns:for}."), public=True)
GAINED_FOR_DAYS = EventKind("condition-for-days", N_("{who}: {condition:term} for {days:days}."), public=True)
GAINED_FOR_A_TIME = EventKind("condition-for-a-time", N_("{who}: {condition:term}{lasts:for}."), public=True)
AT_LEVEL = EventKind("condition-level", N_("{who}: {condition:term}, level {level}."), public=True)
ENDED = EventKind("condition-ended", N_("{who}: {condition:term} is over."), public=True)
NO_LONGER = EventKind("condition-used", N_("{who} is no longer {condition:term}."), public=True)
TIME_UP = EventKind("condition-over", N_("Over: {condition:term} ({who})."), Tone.NOTICE, public=True)
EFFECT_ENDED = EventKind(
    "effect-ended", N_("{who}: {effect:both} is over."), Tone.GOOD, public=True, stops=True
)
SPENT = EventKind("hazard-spent", N_("The {kind:term} on {who} is over."), public=True)
CALMED = EventKind("place-calmed", N_("{place}: the {kind:term} is over."))

_PURPOSES = {kind: PurposeKind(kind, recurs=True) for kind in ("effect", "condition", "hazard")}


class LetGo(Struct, frozen=True):
    """A condition that someone kept up, and that has just ended or never took hold."""

    by: Source
    left: Duration | None  # None if it ran out


class Released(Scratch):
    """The conditions that their keepers have let go in this step."""

    conditions: list[LetGo] = field(default_factory=list)


def purpose_of(status: Status) -> Purpose:
    """Return the purpose of the roll that a status calls for each turn."""
    return _PURPOSES[status.kind](status.name)


def _is_same(one: Status, other: Status) -> bool:
    """Return whether two statuses have the same kind and name, whatever their details."""
    return (one.kind, one.name) == (other.kind, other.name)


def within_maximum(character: Character) -> Character:
    """Return a character with their hit points cut to their maximum, which a status may have been raising."""
    return replace(character, hp=character.full_hp) if character.hp > character.full_hp else character


def _store_statuses(step: Step, bearer: AnyBearer, statuses: Iterable[Status]) -> AnyBearer:
    """Store a character or place in the step with exactly these statuses, and return it."""
    bearer = replace(bearer, statuses=tuple(statuses))
    if isinstance(bearer, Place):
        step.places[bearer.id] = bearer
        return bearer
    return step.put(within_maximum(bearer))


def give(step: Step, bearer: AnyBearer, status: Status) -> AnyBearer:
    """Put a status on a character or place, in place of any of that kind and name, and return the bearer.

    Nothing is told.
    """
    if any(_is_same(had, status) for had in bearer.statuses):
        return _store_statuses(
            step, bearer, (status if _is_same(had, status) else had for had in bearer.statuses)
        )
    return _store_statuses(step, bearer, in_order((*bearer.statuses, status)))


def amend(step: Step, bearer: AnyBearer, statuses: Collection[Status]) -> AnyBearer:
    """Replace several statuses that a bearer already has with new versions, and return the bearer.

    Nothing is told.
    """
    if not statuses:
        return bearer
    changed = {(status.kind, status.name): status for status in statuses}
    return _store_statuses(
        step, bearer, [changed.get((status.kind, status.name), status) for status in bearer.statuses]
    )


def swap(step: Step, character: Character, had: Status, status: Status) -> Character:
    """Put a status of any name in the place of one that a character has, and return the character.

    Nothing is told, and nothing counts as ended.
    """
    unbind_elsewhere(step, character, had)
    return _store_statuses(
        step, character, [status if _is_same(own, had) else own for own in character.statuses]
    )


def gain_own(step: Step, character: Character, name: str) -> None:
    """Give a character one of the pack's conditions, named in the GM's language, and tell it.

    Nothing happens if they have it already or are immune.
    """
    if not (borne_as(step.pack, character, name) or is_immune(step.pack, character, name)):
        gained = Status("condition", step.pack.spoken(name, step.language))
        tell_gained(step, give(step, character, gained), gained)


def tell_gained(step: Step, character: Character, condition: Status) -> None:
    """Tell that a character has gained a condition, and for how long."""
    if condition.lasts.seconds:
        lasts = span_of(condition.lasts, step.pack.turn_seconds)
        step.tell(GAINED_FOR_A_TIME, who=character, condition=condition.name, lasts=lasts)
    elif condition.lasts.days:
        step.tell(GAINED_FOR_DAYS, who=character, condition=condition.name, days=condition.lasts.days)
    else:
        step.tell(GAINED, who=character, condition=condition.name, turns=condition.lasts.turns or 0)


def remove(step: Step, bearer: AnyBearer, statuses: Collection[Status], way: str = OVER) -> AnyBearer:
    """Take statuses off a character or place without telling it, and return the bearer.

    `way` records how they ended, for the odds. An effect that leaves a condition behind raises that by a
    level, which is told.
    """
    if not statuses:
        return bearer
    endings = step.scratch(Endings).ways
    for status in statuses:
        endings.setdefault((bearer.id, purpose_of(status)), OVER if way == RAN_OUT else way)
        if status.by:
            step.scratch(Released).conditions.append(
                LetGo(status.by, None if way == RAN_OUT else status.lasts)
            )
        if isinstance(bearer, Character):
            unbind_elsewhere(step, bearer, status)
    left = (status for status in bearer.statuses if not any(_is_same(status, gone) for gone in statuses))
    bearer = _store_statuses(step, bearer, left)
    for status in statuses:
        rule = step.pack.effects.get(status.name) if status.kind == "effect" else None
        if rule and rule.leaves and not (way in rule.ends and rule.ends[way].dies):
            bearer = _gain_a_level(step, bearer, rule.leaves)
    return bearer


def _gain_a_level(step: Step, character: AnyBearer, name: str) -> AnyBearer:
    """Raise the named condition by a level, giving it at level 1 if need be, and return the character."""
    pack = step.pack
    had = next(iter(borne_as(pack, character, name)), None)
    level = min(pack.conditions[name].levels, level_of(pack, had) + 1 if had else 1)
    gained = replace(had or Status("condition", pack.spoken(name, step.language)), level=level)
    character = give(step, character, gained)
    step.tell(AT_LEVEL, who=character, condition=gained.name, level=level)
    return character


def end(step: Step, bearer: AnyBearer, statuses: Collection[Status], way: str = OVER) -> AnyBearer:
    """Take statuses off a character or place, tell that they are over, and return the bearer.

    A condition may leave another behind.
    """
    bearer = remove(step, bearer, statuses, way)
    for status in statuses:
        if isinstance(bearer, Place):
            step.tell(CALMED, place=bearer.name, kind=status.name)
        elif status.kind == "hazard":
            step.tell(SPENT, who=bearer, kind=status.known_as)
        elif status.kind == "effect":
            step.tell(EFFECT_ENDED, who=bearer, effect=step.pack.both(status.name))
        elif status.lasts.seconds and step.pack.english(status.known_as) not in step.pack.conditions:
            step.tell(TIME_UP, who=bearer, condition=status.name)  # it may be a thing, such as a torch
        elif status.once and status.name in step.pack.conditions and status.name.endswith(("ed", "ing")):
            step.tell(NO_LONGER, who=bearer, condition=status.name)  # `assisted` cannot be said to be over
        else:
            step.tell(ENDED, who=bearer, condition=status.name)
    if isinstance(bearer, Place) or bearer.dead or not statuses:
        return bearer
    for status in statuses:
        if status.kind == "condition" and (left := step.pack.condition(status.known_as).leaves):
            gain_own(step, step.cast[bearer.id], left)
    return step.cast[bearer.id]


def unbind_elsewhere(step: Step, character: Character, status: Status) -> None:
    """Drop a party member's status from the other encounters, so that no turn there ends it any more."""
    if not character.party:
        return
    for encounter, situation in party.elsewhere(step.campaign, character.party):
        left = tuple(had for had in situation.statuses if had.kind == "hazard" or not _is_same(had, status))
        if left != situation.statuses:
            characters = encounter.characters | {situation.id: replace(situation, statuses=left)}
            encounters = step.campaign.encounters | {encounter.id: replace(encounter, characters=characters)}
            step.campaign = replace(step.campaign, encounters=encounters)


def keeping_only(character: Character, *kinds: StatusKind) -> Character:
    """Return a character with only their statuses of these kinds."""
    return replace(character, statuses=tuple(status for status in character.statuses if status.kind in kinds))
