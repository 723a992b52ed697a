"""The part of a pack's own effects in the turn, in saving and on screen."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from rules.dice.effort import check_damage_dice
from rules.dice.formulas import amount_of, names_in
from rules.dice.rolls import Request, Roll
from rules.engine import prognosis
from rules.engine.facts import Chart, Counter, Fact, Omen, Urgency
from rules.engine.mechanic import Mechanic, Section
from rules.engine.outlook import Outlook
from rules.engine.step import Blow, Harm, Step
from rules.language.verb import Context
from rules.mechanics.condition_changes import lose
from rules.mechanics.effects.running import (
    COUNTED,
    EFFECT,
    ENDED,
    ROLLED,
    add_to,
    at_zero,
    begin,
    counts_of,
    judge,
    left_by,
    request_of,
    running,
    stop,
    told_counts,
    trait_for,
)
from rules.mechanics.wounds import STIFLED, fate_at_zero
from rules.model import limits
from rules.model.events import Tone
from rules.model.invalid import Invalid, Path
from rules.model.messages import Message, Refusal
from rules.model.pack import EffectRule, Pack
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character, Encounter
from rules.model.work import Work
from rules.odds.amounts import mean_damage
from rules.packs.sheet import is_stifled, names_for
from rules.packs.shelf import pack_of

_MOST_MARKS = 6


def _marks(rule: EffectRule, counts: Mapping[str, int]) -> str:
    """A counter that leads to death is drawn in crosses."""
    deadly = {name for each in rule.ends.values() if each.dies for name in names_in(each.when)}
    marks = []
    for counter, most in rule.counters.items():
        sign, count = "×" if counter in deadly else "+", counts[counter]
        marks.append(sign * count + "·" * (most - count) if most <= _MOST_MARKS else f"{sign}{count}/{most}")
    return " ".join(marks)


def _can_kill(rule: EffectRule) -> bool:
    return any(each.dies for each in rule.ends.values())


def _dies_in_the_end(outlook: Outlook, character: Character) -> Work[float | None]:
    course = yield from prognosis.course(outlook, character, prognosis.LIFE)
    return course.chances.get(prognosis.DEAD, 0.0) if course else None


def _chart(outlook: Outlook, character: Character, name: str) -> Work[Chart | None]:
    kills = _can_kill(outlook.pack.effects[name])
    median = yield from prognosis.median_turns(outlook, character, EFFECT + name)
    caption = Message("chance of being dead") if kills else Message("chance that it is over")
    chance = partial(prognosis.chance_by, outlook, character, prognosis.LIFE if kills else EFFECT + name)
    return Chart(caption, chance, range(1, max(4, median) + 1)) if median else None


class Effects(Mechanic):
    section = Section.HARM
    personal = True

    def rolls(self, scene: Scene) -> Iterable[Request]:
        pack = pack_of(scene.campaign)
        bearers = [each for each in scene.starting() if each.effects]
        return [
            request_of(scene, each, name, rule)
            for each in bearers
            for name, rule in running(pack, each)
            if rule.roll
        ]

    def rolls_ahead(self, scene: Scene, character: Character) -> Iterable[tuple[str, range]]:
        theirs = running(pack_of(scene.campaign), character)
        return [(EFFECT + name, range(1, limits.COUNT + 1)) for name, rule in theirs if rule.roll]

    def harms(self, scene: Scene, character: Character) -> Iterable[Harm]:
        if not character.effects:
            return ()
        pack, harms = pack_of(scene.campaign), []
        for name, rule in running(pack, character):
            if rule.damage is not None:
                names = names_for(pack, scene.rules, character, rule.trait, rule.damage)
                amount = check_damage_dice(amount_of(rule.damage, names))
                harms.append(
                    Harm(rule.kind or name, mean_damage(amount), None, amount if amount.dice else None)
                )
        return harms

    def act(self, step: Step, rolls: Sequence[Roll]) -> None:
        bearers, pack = [each for each in step.starting() if each.effects], step.pack
        made = {(roll.request.who, roll.request.purpose): roll for roll in rolls} if bearers else {}
        for id, name, rule in [(each.id, *effect) for each in bearers for effect in running(pack, each)]:
            if step.cast[id].dead or name not in step.cast[id].effects:
                continue
            roll = made.get((id, EFFECT + name))
            degree = roll.outcome.degree if roll else ""
            character = add_to(
                step, add_to(step, step.cast[id], name, rule.each_turn), name, rule.after.get(degree, {})
            )
            effect, counters = pack.both(name), told_counts(pack, counts_of(rule, character, name))
            if roll:
                counters = counters or [[pack.both(degree), ""]]
                step.tell(
                    ROLLED,
                    who=character,
                    effect=effect,
                    result=roll.result,
                    counters=counters,
                    faces=roll.working,
                )
            elif rule.each_turn:
                step.tell(COUNTED, who=character, effect=effect, counters=counters)
            judge(step, character, name, degree)

    def on_damage(self, step: Step, before: Character, blow: Blow) -> None:
        if not before.hp:
            self.on_down(step, step.cast[before.id])
        if not step.cast[before.id].effects:
            return
        for name, rule in running(step.pack, step.cast[before.id]):
            character = step.cast[before.id]
            if rule.when_hurt and name in character.effects and not character.dead:
                character = add_to(
                    step, character, name, rule.when_hurt, damage=blow.damage, critical=blow.critical
                )
                counters = told_counts(step.pack, counts_of(rule, character, name))
                step.tell(COUNTED, who=character, effect=step.pack.both(name), counters=counters)
                judge(step, character, name)

    def on_down(self, step: Step, character: Character) -> None:
        if fate_at_zero(step, character) == "dying":
            begin(step, character, at_zero(step.pack))

    def on_healing(self, step: Step, character: Character) -> None:
        if name := at_zero(step.pack):
            if name in character.effects:
                step.endings.setdefault((character.id, EFFECT + name), "healed")
            lose(step, stop(step, character, name), left_by(step.pack, step.pack.effects[name], character))

    def on_death(self, character: Character) -> Character:
        return replace(character, effects={})

    def on_copy(self, character: Character) -> Character:
        return replace(character, effects={})

    def settle(self, step: Step) -> None:
        """The GM may give the condition that an effect ends in, and air may let an end be met."""
        pack = step.pack
        for id in [id for id, each in step.cast.items() if each.effects]:
            for name, rule in running(pack, step.cast[id]):
                character = step.cast[id]
                if character.dead or name not in character.effects:
                    continue
                if not (given := left_by(pack, rule, character)):
                    judge(step, character, name)
                elif name == at_zero(pack) and is_stifled(pack, step.rules, character):
                    step.tell(STIFLED, who=lose(step, character, given))
                else:
                    step.tell(ENDED, who=stop(step, character, name), effect=pack.both(name))

    def check(self, context: Context, earlier: Encounter | None) -> None:
        for character in context.scene.cast.values():
            if character.effects:
                check_effects(context.pack, character, ("characters", character.id, "effects"))

    def check_playable(self, scene: Scene) -> None:
        pack = pack_of(scene.campaign)
        for character in [each for each in scene.cast.values() if each.effects]:
            try:
                self.harms(scene, character)
                for name, rule in running(pack, character):
                    trait_for(pack, rule, character)
                    if rule.roll:
                        request_of(scene, character, name, rule)
            except Refusal as problem:
                raise Invalid(("characters", character.id), problem.message) from problem

    def facts(self, outlook: Outlook, character: Character) -> Iterable[Fact]:
        for name, rule in running(outlook.pack, character) if character.effects else ():
            words, counts = outlook.pack.both(name), counts_of(rule, character, name)
            label, counters = Message("{text:both}", text=words), told_counts(outlook.pack, counts)
            told = (
                Message("{text:both}: {counters:counters}", text=words, counters=counters)
                if counts
                else label
            )
            yield Counter(
                label=label,
                value=_marks(rule, counts) or label,
                tag=label if counts else "",
                public=told if character.player else label,
                weight="alarm" if _can_kill(rule) else "warning",
                purpose=EFFECT + name,
                spoken=Message("{counters:counters}", counters=counters),
                paused=False,
                median=partial(prognosis.median_turns, outlook, character, EFFECT + name),
                chance=partial(_dies_in_the_end, outlook, character) if _can_kill(rule) else None,
                chart=partial(_chart, outlook, character, name),
            )

    def expects(self, outlook: Outlook) -> Iterable[Omen]:
        for character in [each for each in outlook.scene.cast.values() if each.effects]:
            for name, rule in running(outlook.pack, character):
                if _can_kill(rule):
                    message = Message(
                        "{who} is {effect:both}: {chance:percent} to die if nobody helps.",
                        who=character.name,
                        effect=outlook.pack.both(name),
                    )
                    yield Omen(
                        Urgency.RISK_OF_DEATH,
                        Tone.BAD,
                        message,
                        partial(_dies_in_the_end, outlook, character),
                    )

    def effects(self, outlook: Outlook, character: Character) -> Iterable[tuple[str, dict[str, Any]]]:
        for name, rule in running(outlook.pack, character):
            odds = prognosis.reported(prognosis.course(outlook, character, EFFECT + name), tuple(rule.ends))
            yield name, counts_of(rule, character, name) | odds


def check_effects(pack: Pack, character: Character, path: Path) -> None:
    for name, counts in character.effects.items():
        if name not in pack.effects:
            raise Invalid(
                path, Message('{who} has "{name}", which this game lacks.', who=character.name, name=name)
            )
        for counter, count in counts.items():
            if count > pack.effects[name].counters.get(counter, -1):
                raise Invalid(
                    (*path, name), Message('"{word}" cannot be stored here.', word=f"{counter} = {count}")
                )
