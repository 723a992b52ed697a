"""The mechanic for conditions: what ends one other than time, what the GM is offered, and what is shown."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from rules.dice.bonus_dice import read_bonus_dice
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import Fact
from rules.engine.mechanic import Mechanic, Section
from rules.engine.rolling import UsedOnce
from rules.engine.step import DamageTaken, Offer, Step, Stretch
from rules.engine.switching import switchable
from rules.language.params import NEED
from rules.language.verb import Context
from rules.language.who import spell_names
from rules.language.words import quote
from rules.mechanics.core.statuses.clearing import CLEAR_VERB
from rules.mechanics.core.statuses.giving import CONDITION
from rules.mechanics.core.statuses.lifecycle import Released, end, gain_own, remove
from rules.mechanics.core.statuses.showing import fact_of, for_scripts
from rules.mechanics.core.statuses.sources import (
    end_concentration_at_rest,
    end_what_has_lapsed,
    end_what_stays_behind,
    limit_concentration,
    offer_to_stop_concentrating,
    time_concentration_apart,
)
from rules.model.events import EventKind, Tone
from rules.model.house_rules import house_numbers
from rules.model.invalid import inside
from rules.model.messages import N_, Message
from rules.model.pack import Moment
from rules.model.state import Character, Encounter
from rules.model.status import Status
from rules.model.terms import ELSE, THEM
from rules.model.time import turns_left
from rules.model.whereabouts import is_split
from rules.packs.conditions import can_keep_up, ended_at_will, worked_out
from rules.packs.influence import ended_by_helplessness

SAVE_CALLED = EventKind(
    "save-called",
    N_("{who} must pass a {trait:both} save against {against} to stay {condition}."),
    Tone.NOTICE,
    stops=True,
)


def _offer_the_save(step: Step, character: Character, condition: Status, against: int) -> None:
    """Offer the GM the command that rolls a hurt character's save to keep a condition, such as concentration.

    Nothing is offered unless the game's roll can be given `against` as the number to reach.
    """
    pack, language = step.pack, step.language
    targets = [
        pack.term(option) for option, option_rule in pack.options.items() if option_rule.usual is not None
    ]
    targets += [NEED.term] if pack.has("pools") else []
    if not (targets and step.dice.has_table):
        return
    name, endings = condition.name, pack.traits.save_endings
    trait = pack.spoken(pack.condition(condition.known_as).save_when_hurt, language)
    if endings:
        trait += endings[-1] if language == "es" else endings[0]
    words = [spell_names(step, [character]), quote(trait)]
    words += [pack.roll_for("save")] if pack.roll_for("save") in pack.uses.roll[1:] else []
    failing = step.context().line("clear", THEM.spoken(language), quote(name))
    target = f"{targets[0].spoken(language)}={against}"
    label = Message("{who}'s save", who=character.name)
    line = step.context().line("roll", *words, target, ELSE.spoken(language), failing)
    step.offers.append(Offer(line, label, (character.id, name), outlasts_the_turn=True))


def offer_to_end(step: Step, character: Character, name: str) -> None:
    """Offer to clear one of a character's conditions."""
    label = Message("{who}: no longer {name:term}", who=character.name, name=name)
    step.offer("clear", spell_names(step, [character]), quote(name), label=label, about=(character.id, name))


def _for_the_scene(step: Step, character: Character) -> list[Status]:
    """Return those of a character's conditions that last a scene."""
    theirs = character.bearing("condition").values()
    return [status for status in theirs if step.pack.condition(status.known_as).lasts_a_scene]


class Conditions(Mechanic):
    """The rules that end conditions, other than time and saves, and their entries on screen and in JSON."""

    section = Section.CHARACTERS
    verbs = (switchable(CONDITION, "save"), CLEAR_VERB)

    def on_damage(self, step: Step, before: Character, taken: DamageTaken) -> None:
        """Call for a save for each condition that is lost on a failure when its bearer is hurt."""
        if not before.statuses or not (character := step.cast[before.id]).up:
            return
        for name, condition in character.bearing("condition").items():
            if (rule := step.pack.condition(condition.known_as)).save_when_hurt:
                against = worked_out(
                    step.pack, condition, rule.against, **house_numbers(step.rules), damage=taken.damage
                )
                trait = step.pack.both(rule.save_when_hurt)
                step.tell(SAVE_CALLED, who=character, trait=trait, against=against, condition=name)
                _offer_the_save(step, character, condition, against)

    def on_turn_start(self, step: Step, who: Collection[str]) -> None:
        """Offer to end each condition that its bearer can end at will, such as lying prone."""
        pack = step.pack
        if not (pack.conditions and step.dice.has_table):
            return
        for character in [step.cast[id] for id in who if step.cast[id].statuses]:
            for condition in ended_at_will(pack, character):
                offer_to_end(step, character, condition.name)

    def offer(self, step: Step) -> None:
        """Offer to end each concentration that has just been left with nothing to keep up."""
        offer_to_stop_concentrating(step)

    def settle(self, step: Step) -> None:
        """End the conditions that were for one roll, or whose bearer or keeper can no longer keep them up."""
        pack = step.pack
        used_up = step.scratch(UsedOnce).conditions
        while used_up:
            id, name = min(used_up)
            used_up.remove((id, name))
            bearer = step.cast.get(id)
            used = bearer.bearing("condition").get(name) if bearer else None
            if bearer and used and used.once:
                end(step, bearer, [used])
        if pack.conditions:
            for character in list(step.cast.values()):
                if character.statuses and not can_keep_up(pack, character):
                    end(step, character, ended_by_helplessness(pack, character))
        end_what_has_lapsed(step)
        if step.scratch(Released).conditions:
            limit_concentration(step)

    def on_arrival(self, step: Step, arriving: Collection[str]) -> None:
        """Give a newcomer's concentration a time limit, if all that it keeps up is in other scenes."""
        for id in arriving:
            time_concentration_apart(step, step.cast[id])

    def pass_time(self, step: Step, stretch: Stretch) -> None:
        """Give a time limit to each concentration whose targets are all in other scenes."""
        for character in list(step.cast.values()):
            if character.statuses:
                time_concentration_apart(step, character)

    def refresh(self, step: Step, who: Collection[str], moment: Moment) -> None:
        """At a rest, end concentration and whatever could be ended on any turn, such as lying prone.

        A new session ends what lasts a scene.
        """
        if moment == "session":
            for id in who:
                end(step, step.cast[id], _for_the_scene(step, step.cast[id]))
        if moment not in ("short", "long"):
            return
        for id in who:
            end_concentration_at_rest(step, step.cast[id], has_slept=moment == "long")
            end(step, step.cast[id], ended_at_will(step.pack, step.cast[id]))

    def on_rising(self, step: Step, before: Character) -> None:
        """Give someone who is up again the condition that being down leaves, such as prone."""
        health = step.pack.health
        if health and (left := step.pack.condition(health.down_counts_as).leaves):
            gain_own(step, step.cast[before.id], left)
        if step.own_turns and before.id in step.own_turns.starting:  # their turn is only now theirs to take
            self.on_turn_start(step, [before.id])

    def on_ending(self, step: Step) -> None:
        """Take off the party what lasts a scene, and what is kept up by those who stay behind."""
        end_what_stays_behind(step)
        for character in [character for character in step.cast.values() if character.party]:
            remove(step, character, _for_the_scene(step, character))

    @contextmanager
    def changing_scene(self, step: Step) -> Iterator[None]:
        """End what lasts a scene, once play has moved on to another with the party together."""
        before, scenes, was_split = step.encounter, step.campaign.encounters, is_split(step.campaign)
        yield
        if step.encounter.preparing or was_split or is_split(step.campaign):
            return
        entered = scenes.get(step.encounter.id)
        # To come back from preparing another scene is to go on with this one.
        goes_on = entered and not entered.is_unplayed and (before.preparing or before.id == entered.id)
        if not goes_on:
            for character in [character for character in step.cast.values() if character.party]:
                end(step, character, _for_the_scene(step, character))

    def check(self, context: Context, earlier: Encounter | None) -> None:
        """Raise `Invalid` if anyone has a condition whose dice cannot be a bonus."""
        for character in context.scene.cast.values():
            for status in character.statuses:
                if status.dice:
                    with inside(("characters", character.id, "riders", status.name, "dice")):
                        read_bonus_dice(status.dice)

    def facts(self, analysis: SceneAnalysis, character: Character) -> Iterable[Fact]:
        """Return a fact for each of a character's conditions."""
        scene, pack = analysis.scene, analysis.pack
        return [
            fact_of(scene, pack, character, status)
            for status in character.statuses
            if status.kind == "condition"
        ]

    def report_character(self, analysis: SceneAnalysis, character: Character) -> dict[str, Any]:
        """Return the JSON keys for a character's conditions, with the turns or days that each has left."""
        pack = analysis.pack
        lasts = {
            for_scripts(pack, name): condition.lasts
            for name, condition in character.bearing("condition").items()
        }
        return {
            "conditions": {name: turns_left(duration, pack.turn_seconds) for name, duration in lasts.items()},
            "condition_days": {name: duration.days for name, duration in lasts.items() if duration.days},
        }
