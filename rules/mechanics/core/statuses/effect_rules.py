"""How an effect that a pack defines, such as dying, begins, changes its counters and ends."""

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
from rules.model.pack import EffectRule, Ending, Formula, Pack, both
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character
from rules.model.status import Status
from rules.packs.conditions import borne_as, levels_of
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
    """Return the name of the effect that begins at 0 hit points, or "" if the game has none."""
    return pack.health.at_zero if pack.health else ""


def running(pack: Pack, character: Character) -> list[tuple[Status, EffectRule]]:
    """Return each of the pack's effects that is on a character, with its rule."""
    theirs = character.statuses
    return [
        (status, pack.effects[status.name])
        for status in theirs
        if status.kind == "effect" and status.name in pack.effects
    ]


def counts_of(rule: EffectRule, effect: Status) -> dict[str, int]:
    """Return the value of every counter of an effect, those at 0 included."""
    return {counter: effect.counters.get(counter, 0) for counter in rule.counters}


def told_counts(pack: Pack, counts: Mapping[str, int]) -> list[list[Any]]:
    """Return counters as an event stores them: each one's name in both languages, and its value."""
    return [[pack.both(counter), count] for counter, count in counts.items()]


def trait_for(pack: Pack, rule: EffectRule, character: Character) -> int:
    """Return a character's points in the trait that an effect uses, or 0 if it uses none."""
    return points_of(pack, character, rule.trait, percent_too=True) if rule.trait else 0


def _formula_values(step: Step, character: Character, effect: Status) -> dict[str, int]:
    """Return the values that an effect's formulas can name: levels, house rules, the trait and counters."""
    pack, rule = step.pack, step.pack.effects[effect.name]
    state = {
        "trait": trait_for(pack, rule, character),
        "airless": cannot_be_healed(pack, step.rules, character),
    }
    return {**levels_of(pack, character), **house_numbers(step.rules), **state, **counts_of(rule, effect)}


def request_of(scene: Scene, character: Character, effect: Status, rule: EffectRule) -> Request:
    """Return the request for the roll that an effect calls for each turn."""
    title = both(rule.roll_title) if rule.roll_title else pack_of(scene.campaign).both(effect.name)
    label = Message("{text:both}", text=title)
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
    """Return the character's conditions that this effect can end in, such as stable."""
    names = dict.fromkeys(ending.condition for ending in rule.ends.values() if ending.condition)
    return [condition for name in names for condition in borne_as(pack, character, name)]


def begin(step: Step, character: Character, name: str) -> None:
    """Start the named effect on a character, unless it is running, and end any condition that it left."""
    if name not in character.bearing("effect"):
        rule = step.pack.effects[name]
        character = end(step, character, left_by(step.pack, rule, character))
        effect = counted(step, character, Status("effect", name), rule.start)
        step.tell(BEGUN, who=give(step, character, effect), effect=step.pack.both(name))


def begin_by_hand(step: Step, who: list[Character], name: str) -> None:
    """Start an effect that the GM has named.

    The one that begins at 0 hit points is refused for anyone who is up.
    """
    for character in who:
        if name == at_zero(step.pack) and character.up:
            raise Refusal("That begins at 0 hit points. Give `set {who:quoted} hp=0`.", who=character.name)
        begin(step, character, name)


def clear(step: Step, character: Character, name: str) -> None:
    """End the named effect on a character. With no name, end all but the one that begins at 0 hit points."""
    theirs, spared = character.bearing("effect").values(), at_zero(step.pack)
    if name:
        end(step, character, [effect for effect in theirs if effect.name == name])
    else:
        end(step, character, [effect for effect in theirs if effect.name != spared])


def counted(
    step: Step, character: Character, effect: Status, changes: Mapping[str, Formula], **others: int
) -> Status:
    """Return an effect with these changes added to its counters, each kept between 0 and its maximum.

    `others` are further values that the formulas of the changes can name.
    """
    if not changes:
        return effect
    rule = step.pack.effects[effect.name]
    names, counts = _formula_values(step, character, effect) | others, counts_of(rule, effect)
    for counter, change in changes.items():
        counts[counter] = max(0, min(rule.counters[counter], counts[counter] + value_of(change, names)))
    return replace(effect, counters={counter: count for counter, count in counts.items() if count})


def judge(step: Step, character: Character, effect: Status, degree: str = "") -> None:
    """End an effect if one of its endings is met, and apply that ending.

    `degree` is how this turn's roll went.
    """
    rule = step.pack.effects[effect.name]
    degrees = step.pack.rolls[rule.roll].degrees if rule.roll else {}
    names = _formula_values(step, character, effect) | {possible: possible == degree for possible in degrees}
    if way := next((way for way, ending in rule.ends.items() if value_of(ending.when, names)), None):
        _apply_ending(step, remove(step, character, [effect], way), effect.name, rule.ends[way])


def _apply_ending(step: Step, character: Character, name: str, ending: Ending) -> None:
    """Kill the bearer of a removed effect, or else give them its ending's hit points and condition.

    A survivor's effect is told to have ended, unless the ending has hit points to give.
    """
    if ending.dies:
        die(step, character)
        return
    if ending.hp:
        restore(step, character, ending.hp)
    if ending.condition:
        gain_own(step, step.cast[character.id], ending.condition)
    if not ending.hp:
        step.tell(EFFECT_ENDED, who=character, effect=step.pack.both(name))
