"""The mechanic for a pack's own effects: their part in the turn, their checks, and what is shown."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from rules.dice.effort import check_damage_dice
from rules.dice.formulas import amount_of, names_in
from rules.dice.purposes import Purpose
from rules.dice.rolls import Request, Roll
from rules.engine import prognosis
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import Audience, Chart, Counter, Expectation, Fact, Harm, Urgency
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import DamageTaken, Step
from rules.language.verb import Context
from rules.mechanics.core.damage.wounds import BEYOND_HELP, fate_at_zero
from rules.mechanics.core.statuses.effect_rules import (
    COUNTED,
    ROLLED,
    at_zero,
    begin,
    counted,
    counts_of,
    judge,
    left_by,
    request_of,
    running,
    told_counts,
    trait_for,
)
from rules.mechanics.core.statuses.lifecycle import end, give, purpose_of, remove
from rules.model import limits
from rules.model.events import Tone
from rules.model.invalid import Invalid, Path
from rules.model.messages import Message, Refusal
from rules.model.pack import EffectRule, Pack
from rules.model.scene import Scene
from rules.model.state import Character, Encounter
from rules.model.status import Status
from rules.model.work import Work
from rules.odds.amounts import mean_damage
from rules.packs.sheet import cannot_be_healed, names_for
from rules.packs.shelf import pack_of

_MOST_MARKS = 6


def _draw_counters(rule: EffectRule, counts: Mapping[str, int]) -> str:
    """Draw an effect's counters as rows of marks, such as `++· ×··`. One that leads to death has crosses."""
    deaths = [ending for ending in rule.ends.values() if ending.dies]
    deadly = {name for ending in deaths for name in names_in(ending.when)}
    marks = []
    for counter, most in rule.counters.items():
        sign, count = "×" if counter in deadly else "+", counts[counter]
        marks.append(sign * count + "·" * (most - count) if most <= _MOST_MARKS else f"{sign}{count}/{most}")
    return " ".join(marks)


def _can_kill(rule: EffectRule) -> bool:
    """Return whether any of an effect's endings is death."""
    return any(ending.dies for ending in rule.ends.values())


def _chance_of_death(analysis: SceneAnalysis, character: Character) -> Work[float | None]:
    """Work out the chance that a character dies if nobody helps, or None if it cannot be found."""
    odds = yield from prognosis.ending_odds(analysis, character, prognosis.STAYING_ALIVE)
    return odds.chances.get(prognosis.DEAD, 0.0) if odds else None


def _chart(analysis: SceneAnalysis, character: Character, effect: Status) -> Work[Chart | None]:
    """Work out the chance, turn by turn, that an effect is over, or that it has killed, as a chart."""
    kills, itself = _can_kill(analysis.pack.effects[effect.name]), prognosis.Followed(purpose_of(effect))
    median = yield from prognosis.median_turns(analysis, character, itself)
    caption = Message("chance of being dead") if kills else Message("chance that it is over")
    chance = partial(prognosis.chance_by, analysis, character, prognosis.STAYING_ALIVE if kills else itself)
    return Chart(caption, chance, range(1, max(4, median) + 1)) if median else None


def _bearers(pack: Pack, characters: Iterable[Character]) -> list[Character]:
    """Return those of the characters who have one of the pack's effects running."""
    return (
        [character for character in characters if character.statuses and running(pack, character)]
        if pack.effects
        else []
    )


def _live_effects(step: Step, bearers: Iterable[Character]) -> Iterator[tuple[Character, Status, EffectRule]]:
    """Yield each running effect with its bearer and rule, as they stand when its turn in the loop comes.

    They are looked up afresh, since the caller's work on an earlier effect may have ended this one or killed
    its bearer.
    """
    for bearer in bearers:
        for effect, rule in running(step.pack, bearer):
            character = step.cast[bearer.id]
            if not character.dead and (now := character.bearing("effect").get(effect.name)):
                yield character, now, rule


class Effects(Mechanic):
    """The rules for a pack's own effects, such as dying: their rolls, damage, counters and odds."""

    section = Section.HARM
    personal = True

    def rolls(self, scene: Scene) -> Iterable[Request]:
        """Return a request for each effect that calls for a roll on the coming turn."""
        pack = pack_of(scene.campaign)
        return [
            request_of(scene, character, effect, rule)
            for character in _bearers(pack, scene.starting())
            for effect, rule in running(pack, character)
            if rule.roll
        ]

    def rolls_ahead(self, scene: Scene, character: Character) -> Iterable[tuple[Purpose, range]]:
        """Return the purpose of each roll that a character's effects call for, on every coming turn."""
        theirs = running(pack_of(scene.campaign), character)
        return [(purpose_of(effect), range(1, limits.COUNT + 1)) for effect, rule in theirs if rule.roll]

    def harms(self, scene: Scene, character: Character) -> Iterable[Harm]:
        """Return the damage that a character's effects do each turn."""
        if not character.statuses:
            return ()
        pack, harms = pack_of(scene.campaign), []
        for effect, rule in running(pack, character):
            if rule.damage is not None:
                names = names_for(pack, scene.rules, character, rule.trait, rule.damage)
                amount = check_damage_dice(amount_of(rule.damage, names))
                dice = amount if amount.dice else None
                harms.append(Harm(rule.kind or effect.name, mean_damage(amount), None, dice))
        return harms

    def act(self, step: Step, rolls: Sequence[Roll]) -> None:
        """Update each effect's counters for the turn and its roll, and end the effects that are over."""
        pack = step.pack
        bearers = _bearers(pack, step.starting())
        made = {(roll.request.who, roll.request.purpose): roll for roll in rolls} if bearers else {}
        for character, effect, rule in _live_effects(step, bearers):
            roll = made.get((character.id, purpose_of(effect)))
            degree = roll.outcome.degree if roll else ""
            for changes in (rule.each_turn, rule.after.get(degree, {})):
                effect = counted(step, character, effect, changes)
            character = give(step, character, effect)
            name, counters = pack.both(effect.name), told_counts(pack, counts_of(rule, effect))
            if roll:
                counters = counters or [[pack.both(degree), ""]]
                step.tell(
                    ROLLED,
                    who=character,
                    effect=name,
                    result=roll.result,
                    counters=counters,
                    faces=roll.working,
                )
            elif rule.each_turn:
                step.tell(COUNTED, who=character, effect=name, counters=counters)
            judge(step, character, effect, degree)

    def on_damage(self, step: Step, before: Character, taken: DamageTaken) -> None:
        """Start the dying effect if they were already at 0, and update the counters that damage changes."""
        if not before.hp:
            self.on_down(step, step.cast[before.id])
        if not (step.cast[before.id].statuses and step.pack.effects):
            return
        for character, effect, rule in _live_effects(step, [step.cast[before.id]]):
            if rule.when_hurt:
                effect = counted(
                    step, character, effect, rule.when_hurt, damage=taken.damage, critical=taken.critical
                )
                character = give(step, character, effect)
                counters = told_counts(step.pack, counts_of(rule, effect))
                step.tell(COUNTED, who=character, effect=step.pack.both(effect.name), counters=counters)
                judge(step, character, effect)

    def on_down(self, step: Step, character: Character) -> None:
        """Start the effect that begins at 0 hit points, if that is this character's fate."""
        if fate_at_zero(step, character) == "dying":
            begin(step, character, at_zero(step.pack))

    def on_healing(self, step: Step, character: Character) -> None:
        """End the effect that began at 0 hit points, and the conditions that it left."""
        if name := at_zero(step.pack):
            if dying := character.bearing("effect").get(name):
                character = remove(step, character, [dying], "healed")
            end(step, character, left_by(step.pack, step.pack.effects[name], character))

    def settle(self, step: Step) -> None:
        """End the effects that are over between turns.

        The GM may give the condition that an effect ends in, and air may let an end be met.
        """
        pack = step.pack
        for character, effect, rule in _live_effects(step, _bearers(pack, step.cast.values())):
            if not (given := left_by(pack, rule, character)):
                judge(step, character, effect)
            elif effect.name == at_zero(pack) and cannot_be_healed(pack, step.rules, character):
                step.tell(BEYOND_HELP, who=end(step, character, given))
            else:
                end(step, character, [effect])

    def check(self, context: Context, earlier: Encounter | None) -> None:
        """Raise `Invalid` if anyone has an effect or a counter that the pack does not allow."""
        pack = context.pack
        for character in context.scene.cast.values():
            if character.statuses:
                check_effects(pack, character, ("characters", character.id, "effects"))

    def check_playable(self, scene: Scene) -> None:
        """Raise `Invalid` if anyone lacks what one of their effects needs for its roll or its damage."""
        pack = pack_of(scene.campaign)
        for character in _bearers(pack, scene.cast.values()):
            try:
                self.harms(scene, character)
                for effect, rule in running(pack, character):
                    trait_for(pack, rule, character)
                    if rule.roll:
                        request_of(scene, character, effect, rule)
            except Refusal as problem:
                raise Invalid(("characters", character.id), problem.message) from problem

    def facts(self, analysis: SceneAnalysis, character: Character) -> Iterable[Fact]:
        """Yield a counter for each of a character's effects, with its marks and odds."""
        if not (character.statuses and analysis.pack.effects):
            return
        for effect, rule in running(analysis.pack, character):
            words, counts = analysis.pack.both(effect.name), counts_of(rule, effect)
            label, counters = Message("{text:both}", text=words), told_counts(analysis.pack, counts)
            in_full = Message("{text:both}: {counters:counters}", text=words, counters=counters)
            yield Counter(
                label=label,
                value=_draw_counters(rule, counts) or label,
                tag=label if counts else "",
                audience=Audience.TABLE,
                at_table=in_full if counts and character.player else label,
                weight="alarm" if _can_kill(rule) else "warning",
                purpose=purpose_of(effect),
                spoken=Message("{counters:counters}", counters=counters),
                paused=False,
                median=partial(
                    prognosis.median_turns, analysis, character, prognosis.Followed(purpose_of(effect))
                ),
                chance=partial(_chance_of_death, analysis, character) if _can_kill(rule) else None,
                chart=partial(_chart, analysis, character, effect),
            )

    def expects(self, analysis: SceneAnalysis) -> Iterable[Expectation]:
        """Yield, for each effect that can kill, the chance that its bearer dies if nobody helps."""
        for character in _bearers(analysis.pack, analysis.scene.cast.values()):
            for effect, rule in running(analysis.pack, character):
                if _can_kill(rule):
                    message = Message(
                        "{who} ({effect:both}): {chance:percent} to die if nobody helps.",
                        who=character.name,
                        effect=analysis.pack.both(effect.name),
                    )
                    yield Expectation(
                        Urgency.RISK_OF_DEATH,
                        Tone.BAD,
                        message,
                        partial(_chance_of_death, analysis, character),
                    )

    def effects(self, analysis: SceneAnalysis, character: Character) -> Iterable[tuple[str, dict[str, Any]]]:
        """Yield each of a character's effects for JSON, with its counters and the odds of its endings."""
        for effect, rule in running(analysis.pack, character):
            odds = prognosis.ending_odds(analysis, character, prognosis.Followed(purpose_of(effect)))
            yield effect.name, counts_of(rule, effect) | prognosis.reported(odds, tuple(rule.ends))


def check_effects(pack: Pack, character: Character, path: Path) -> None:
    """Raise `Invalid` if a character has an effect that the pack lacks, or a counter beyond its maximum."""
    for name, effect in character.bearing("effect").items():
        if name not in pack.effects:
            raise Invalid(
                path, Message('{who} has "{name}", which this game lacks.', who=character.name, name=name)
            )
        for counter, count in effect.counters.items():
            if count > pack.effects[name].counters.get(counter, -1):
                raise Invalid(
                    (*path, name), Message('"{word}" cannot be stored here.', word=f"{counter} = {count}")
                )
