"""How a pack's own effect begins, counts and ends."""

from collections.abc import Mapping
from typing import Any

from rules.dice.formulas import value_of
from rules.dice.rolls import Request
from rules.engine.step import Step
from rules.mechanics.core.damage.wounds import die, restore
from rules.mechanics.core.statuses.lifecycle import EFFECT_ENDED, end, gain_own, give, purpose_of, remove
from rules.model.events import EventKind, Tone
from rules.model.house_rules import house_numbers
from rules.model.messages import N_, Message, Refusal
from rules.model.pack import EffectRule, Ending, Formula, Pack
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character
from rules.model.status import Status
from rules.packs.conditions import levels_of
from rules.packs.requests import request_for
from rules.packs.sheet import cannot_be_healed, points_of
from rules.packs.shelf import pack_of

BEGUN = EventKind("effect-begun", N_("{who}: {effect:both}."), Tone.NOTICE, public=True)
ROLLED = EventKind(
    "effect-rolled",
    N_("{who}, {effect:both}, rolls {result}: {counters:counters}."),
    Tone.NOTICE,
    without_numbers=N_("{who}: {effect:both}."),
)
COUNTED = EventKind(
    "effect-counted",
    N_("{who}, {effect:both}: {counters:counters}."),
    Tone.NOTICE,
    without_numbers=N_("{who}: {effect:both}."),
)


def at_zero(pack: Pack) -> str:
    return pack.health.at_zero if pack.health else ""


def running(pack: Pack, character: Character) -> list[tuple[Status, EffectRule]]:
    theirs = character.statuses
    return [
        (each, pack.effects[each.name])
        for each in theirs
        if each.kind == "effect" and each.name in pack.effects
    ]


def counts_of(rule: EffectRule, effect: Status) -> dict[str, int]:
    return {counter: effect.counters.get(counter, 0) for counter in rule.counters}


def told_counts(pack: Pack, counts: Mapping[str, int]) -> list[list[Any]]:
    return [[pack.both(counter), count] for counter, count in counts.items()]


def trait_for(pack: Pack, rule: EffectRule, character: Character) -> int:
    return points_of(pack, character, rule.trait, percent_too=True) if rule.trait else 0


def _names(step: Step, character: Character, effect: Status) -> dict[str, int]:
    pack, rule = step.pack, step.pack.effects[effect.name]
    state = {
        "trait": trait_for(pack, rule, character),
        "airless": cannot_be_healed(pack, step.rules, character),
    }
    return {**levels_of(pack, character), **house_numbers(step.rules), **state, **counts_of(rule, effect)}


def request_of(scene: Scene, character: Character, effect: Status, rule: EffectRule) -> Request:
    label = Message("{text:both}", text=pack_of(scene.campaign).both(effect.name))
    names = {**house_numbers(scene.rules), **counts_of(rule, effect)}
    options = {} if rule.target is None else {"need": value_of(rule.target, names)}
    return request_for(
        scene,
        rule.roll,
        character,
        rule.trait,
        purpose_of(effect),
        options=options,
        label=label,
        occasion="save",
    )


def left_by(pack: Pack, rule: EffectRule, character: Character) -> list[Status]:
    """Their conditions that this effect ends in, such as stable."""
    theirs = character.bearing("condition")
    found = (pack.find(each.condition, theirs) for each in rule.ends.values() if each.condition)
    return [theirs[name] for name in dict.fromkeys(found) if name]


def begin(step: Step, character: Character, name: str) -> None:
    if name not in character.bearing("effect"):
        rule = step.pack.effects[name]
        character = end(step, character, left_by(step.pack, rule, character))
        effect = counted(step, character, Status("effect", name), rule.start)
        step.tell(BEGUN, who=give(step, character, effect), effect=step.pack.both(name))


def begin_by_hand(step: Step, who: list[Character], name: str) -> None:
    for character in who:
        if name == at_zero(step.pack) and character.up:
            raise Refusal("That begins at 0 hit points. Give `set {who:quoted} hp=0`.", who=character.name)
        begin(step, character, name)


def clear(step: Step, character: Character, name: str) -> None:
    """With no name, all but what comes of being at 0 hit points."""
    theirs, spared = character.bearing("effect").values(), at_zero(step.pack)
    end(step, character, [each for each in theirs if (each.name == name if name else each.name != spared)])


def counted(
    step: Step, character: Character, effect: Status, changes: Mapping[str, Formula], **others: int
) -> Status:
    """With these changes added to its counters."""
    if not changes:
        return effect
    rule = step.pack.effects[effect.name]
    names, counts = _names(step, character, effect) | others, counts_of(rule, effect)
    for counter, change in changes.items():
        counts[counter] = max(0, min(rule.counters[counter], counts[counter] + value_of(change, names)))
    return replace(effect, counters={counter: count for counter, count in counts.items() if count})


def judge(step: Step, character: Character, effect: Status, degree: str = "") -> None:
    rule = step.pack.effects[effect.name]
    degrees = step.pack.rolls[rule.roll].degrees if rule.roll else {}
    names = _names(step, character, effect) | {each: each == degree for each in degrees}
    if way := next((way for way, ending in rule.ends.items() if value_of(ending.when, names)), None):
        _follow_with(step, remove(step, character, [effect], way), effect.name, rule.ends[way])


def _follow_with(step: Step, character: Character, name: str, ending: Ending) -> None:
    if ending.dies:
        die(step, character)
        return
    if ending.hp:
        restore(step, character, ending.hp)
    if ending.condition:
        gain_own(step, step.cast[character.id], ending.condition)
    if not ending.hp:
        step.tell(EFFECT_ENDED, who=character, effect=step.pack.both(name))
