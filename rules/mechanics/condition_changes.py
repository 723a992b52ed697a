"""Gaining and losing a condition, whatever the cause."""

from collections.abc import Collection

from rules.engine.step import Step
from rules.model.events import EventKind
from rules.model.messages import N_
from rules.model.records import replace
from rules.model.state import Character, Rider

GAINED = EventKind("condition", N_("{who}: {condition}{turns:for}."), public=True)
GAINED_FOR_DAYS = EventKind("condition-for-days", N_("{who}: {condition} for {days:days}."), public=True)
ENDED = EventKind("condition-ended", N_("{who} is no longer {condition}."), public=True)


def gain(step: Step, character: Character, name: str, turns: int = 0, days: int = 0) -> Character:
    rider = character.riders.get(name, Rider())
    if character.conditions.get(name) == turns and (rider.days or 0) == days:
        return character
    riders = (
        character.riders | {name: replace(rider, days=days or None)}
        if days or rider.days
        else character.riders
    )
    character = step.put(replace(character, conditions=character.conditions | {name: turns}, riders=riders))
    if days:
        step.tell(GAINED_FOR_DAYS, who=character, condition=name, days=days)
    else:
        step.tell(GAINED, who=character, condition=name, turns=turns)
    return character


def days_left(character: Character, name: str) -> int:
    return character.riders.get(name, Rider()).days or 0


def gain_own(step: Step, character: Character, name: str) -> None:
    """One that the pack names, in the GM's language, unless they have it already."""
    if not step.pack.find(name, character.conditions):
        gain(step, character, step.pack.spoken(name, step.language))


def lose(step: Step, character: Character, names: Collection[str]) -> Character:
    if not names:
        return character
    character = step.put(
        replace(
            character,
            conditions={name: turns for name, turns in character.conditions.items() if name not in names},
            riders={name: rider for name, rider in character.riders.items() if name not in names},
        )
    )
    for name in names:
        step.tell(ENDED, who=character, condition=name)
    return character
