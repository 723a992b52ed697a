"""Gaining and losing a condition, whatever the cause."""

from collections.abc import Collection

from rules.engine.step import Step
from rules.model.events import EventKind
from rules.model.messages import N_
from rules.model.records import replace
from rules.model.state import Character

GAINED = EventKind("condition", N_("{who}: {condition}{turns:for}."), public=True)
ENDED = EventKind("condition-ended", N_("{who} is no longer {condition}."), public=True)


def gain(step: Step, character: Character, name: str, turns: int = 0) -> Character:
    if character.conditions.get(name) != turns:
        character = step.put(replace(character, conditions=character.conditions | {name: turns}))
        step.tell(GAINED, who=character, condition=name, turns=turns)
    return character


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
