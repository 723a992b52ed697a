"""How a pack's own effect begins, counts and ends."""

from collections.abc import Mapping
from typing import Any

from rules.dice.formulas import value_of
from rules.dice.rolls import Request
from rules.engine.step import Step
from rules.mechanics.condition_changes import gain_own, lose
from rules.mechanics.wounds import die, restore
from rules.model.events import EventKind, Tone
from rules.model.messages import N_, Message, Refusal
from rules.model.pack import EffectRule, Ending, Formula, Pack
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character
from rules.packs.requests import request_for
from rules.packs.sheet import house_numbers, is_stifled, points_of
from rules.packs.shelf import pack_of

EFFECT = "effect:"  # begins the purpose of its roll

BEGUN = EventKind("effect-begun", N_("{who}: {effect:both}."), Tone.NOTICE, public=True)
ROLLED = EventKind(
    "effect-rolled",
    N_("{who}, {effect:both}, rolls {result}: {counters:counters}."),
    Tone.NOTICE,
    veiled=N_("{who}: {effect:both}."),
)
COUNTED = EventKind(
    "effect-counted",
    N_("{who}, {effect:both}: {counters:counters}."),
    Tone.NOTICE,
    veiled=N_("{who}: {effect:both}."),
)
ENDED = EventKind("effect-ended", N_("{who} is no longer {effect:both}."), Tone.GOOD, public=True, stops=True)


def at_zero(pack: Pack) -> str:
    return pack.health.at_zero if pack.health else ""


def running(pack: Pack, character: Character) -> list[tuple[str, EffectRule]]:
    return [(name, pack.effects[name]) for name in character.effects if name in pack.effects]


def counts_of(rule: EffectRule, character: Character, name: str) -> dict[str, int]:
    return {counter: character.effects[name].get(counter, 0) for counter in rule.counters}


def told_counts(pack: Pack, counts: Mapping[str, int]) -> list[list[Any]]:
    return [[pack.both(counter), count] for counter, count in counts.items()]


def trait_for(pack: Pack, rule: EffectRule, character: Character) -> int:
    return points_of(pack, character, rule.trait, percent_too=True) if rule.trait else 0


def _names(step: Step, rule: EffectRule, character: Character, name: str) -> dict[str, int]:
    pack = step.pack
    state = {"trait": trait_for(pack, rule, character), "airless": is_stifled(pack, step.rules, character)}
    return {**house_numbers(step.rules), **state, **counts_of(rule, character, name)}


def request_of(scene: Scene, character: Character, name: str, rule: EffectRule) -> Request:
    label = Message("{text:both}", text=pack_of(scene.campaign).both(name))
    names = {**house_numbers(scene.rules), **counts_of(rule, character, name)}
    options = {} if rule.target is None else {"need": value_of(rule.target, names)}
    return request_for(
        scene, rule.roll, character, rule.trait, options=options, purpose=EFFECT + name, label=label
    )


def left_by(pack: Pack, rule: EffectRule, character: Character) -> list[str]:
    """Their conditions that this effect ends in, such as stable."""
    found = (pack.find(each.condition, character.conditions) for each in rule.ends.values() if each.condition)
    return list(dict.fromkeys(filter(None, found)))


def begin(step: Step, character: Character, name: str) -> None:
    if name not in character.effects:
        character = lose(step, character, left_by(step.pack, step.pack.effects[name], character))
        character = step.put(replace(character, effects=character.effects | {name: {}}))
        step.tell(
            BEGUN,
            who=add_to(step, character, name, step.pack.effects[name].start),
            effect=step.pack.both(name),
        )


def begin_by_hand(step: Step, who: list[Character], name: str) -> None:
    for character in who:
        if name == at_zero(step.pack) and character.up:
            raise Refusal("That begins at 0 hit points. Give `set {who:quoted} hp=0`.", who=character.name)
        begin(step, character, name)


def stop(step: Step, character: Character, name: str) -> Character:
    return step.put(
        replace(character, effects={key: each for key, each in character.effects.items() if key != name})
    )


def clear(step: Step, character: Character, name: str) -> None:
    """With no name, all but what comes of being at 0 hit points."""
    for each in character.effects:
        if each == name or not (name or each == at_zero(step.pack)):
            step.tell(ENDED, who=stop(step, step.cast[character.id], each), effect=step.pack.both(each))


def add_to(
    step: Step, character: Character, name: str, changes: Mapping[str, Formula], **others: int
) -> Character:
    if not changes:
        return character
    rule = step.pack.effects[name]
    names, counts = _names(step, rule, character, name) | others, counts_of(rule, character, name)
    for counter, change in changes.items():
        counts[counter] = max(0, min(rule.counters[counter], counts[counter] + value_of(change, names)))
    kept = {counter: count for counter, count in counts.items() if count}
    return step.put(replace(character, effects=character.effects | {name: kept}))


def judge(step: Step, character: Character, name: str, degree: str = "") -> None:
    rule = step.pack.effects[name]
    degrees = step.pack.rolls[rule.roll].degrees if rule.roll else {}
    names = _names(step, rule, character, name) | {each: each == degree for each in degrees}
    if way := next((way for way, ending in rule.ends.items() if value_of(ending.when, names)), None):
        step.endings.setdefault((character.id, EFFECT + name), way)
        _end(step, stop(step, character, name), name, rule.ends[way])


def _end(step: Step, character: Character, name: str, ending: Ending) -> None:
    if ending.dies:
        die(step, character)
        return
    if ending.hp:
        restore(step, character, ending.hp)
    if ending.condition:
        gain_own(step, step.cast[character.id], ending.condition)
    if not ending.hp:
        step.tell(ENDED, who=character, effect=step.pack.both(name))
