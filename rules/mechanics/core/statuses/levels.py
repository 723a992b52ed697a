"""Conditions that have levels: how they fade, lower the maximum of hit points, and kill."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any

from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import Expectation, Urgency
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step, Stretch
from rules.language.who import spell_names
from rules.language.words import quote
from rules.mechanics.core.damage.wounds import die
from rules.mechanics.core.statuses.lifecycle import AT_LEVEL, end, give
from rules.mechanics.core.statuses.showing import for_scripts
from rules.model.events import EventKind, Remark, Tone
from rules.model.messages import N_, Message
from rules.model.pack import Moment, Pack
from rules.model.records import replace
from rules.model.state import Character
from rules.model.status import Status
from rules.packs.conditions import level_of, most_hp

LOWERED = EventKind("condition-lowered", AT_LEVEL.template, public=True)
HOW_TO_LOWER = Remark("how-to-lower", N_("If that eases it, `{line}` lowers it by a level."))
CAPPED = EventKind("hp-capped", N_("{who}'s maximum is {most} for now: {before} → {most}."), Tone.NOTICE)
MOVED_UP = EventKind(
    "level-moved-up",
    N_("{who} has no room for more {condition:both} of level {level}, so it moves up."),
    Tone.NOTICE,
)
NO_ROOM = EventKind(
    "level-overflows",
    N_("{who} has no room for more {condition:both} of level {level}. Name the catastrophe."),
    Tone.BAD,
)


def kill_at_the_last(step: Step, character: Character, condition: Status) -> None:
    """Kill a character whose condition has reached its last level, if the pack says that this kills."""
    rule = step.pack.condition(condition.known_as)
    if rule.kills and condition.level >= rule.levels and not step.cast[character.id].dead:
        die(step, character)


def level_with_room(step: Step, character: Character, condition: Status) -> int:
    """Return the level that a condition takes: its own, or the next up whose slots are not all taken."""
    pack, level = step.pack, condition.level
    slots, kind = pack.condition(condition.known_as).slots, pack.kind_of(condition.known_as)
    others = (other for name, other in character.bearing("condition").items() if name != condition.name)
    taken = Counter(level_of(pack, other) for other in others if pack.kind_of(other.known_as) == kind)
    while 0 < level <= len(slots) and taken[level] >= slots[level - 1]:
        if level == len(slots):  # what that costs is for the GM to say
            step.tell(NO_ROOM, who=character, condition=pack.both(kind), level=level)
            break
        step.tell(MOVED_UP, who=character, condition=pack.both(kind), level=level)
        level += 1
    return level


def lower(step: Step, character: Character, condition: Status, levels: int) -> Character:
    """Lower a condition by some levels, ending it below level 1, and return the changed character."""
    if (level := level_of(step.pack, condition) - levels) < 1:
        return end(step, character, [condition])
    character = give(step, character, replace(condition, level=level))
    step.tell(LOWERED, who=character, condition=condition.name, level=level)
    return character


def offer_to_lower(step: Step, character: Character, kind: str) -> None:
    """Offer to take a level off the newest of a character's conditions of some kind, if they have any."""
    theirs = character.bearing("condition").values()
    if names := [status.name for status in theirs if step.pack.kind_of(status.known_as) == kind]:
        label = Message("lower {who}'s {condition:term} by a level", who=character.name, condition=names[-1])
        who = spell_names(step, [character])
        step.offer("clear", who, quote(names[-1]), 1, about=(character.id, names[-1]), label=label)
        line = step.context().line("clear", who, quote(names[-1]), 1)
        has_a_sentence = any(rule.pattern == "<lowered-condition>" for rule in step.pack.rewrites.values())
        level = character.bearing("condition")[names[-1]].level
        if has_a_sentence and step.language == "en" and len(names) == 1 and level and kind in names[-1]:
            line = f"{character.name}'s {kind} drops to level {level - 1}"
        step.remark(HOW_TO_LOWER(line=line))


def _fading(pack: Pack, character: Character, moment: Moment) -> list[Status]:
    """Return a character's conditions that lose a level at this moment.

    A long rest counts as a short one too.
    """
    if not (character.statuses and pack.has("levels")) or character.dead:
        return []
    moments = ("short", "long") if moment == "long" else (moment,)
    return [
        condition
        for condition in character.bearing("condition").values()
        if pack.condition(condition.known_as).fades in moments
    ]


def _fade(step: Step, who: Iterable[Character], moment: Moment, levels: int = 1) -> None:
    """Take some levels off each of these characters' conditions that fades at this moment."""
    for character in who:
        for condition in _fading(step.pack, character, moment):
            character = lower(step, character, condition, levels)


class Levels(Mechanic):
    """The rules for conditions that have levels: fading, and the cap that they put on hit points."""

    section = Section.CHARACTERS

    def on_turn_end(self, step: Step, who: Collection[str]) -> None:
        """Take a level off these characters' conditions that fade each turn."""
        if step.pack.has("levels"):
            bearers = [character for id, character in step.cast.items() if id in who and character.statuses]
            _fade(step, bearers, "turn")

    def pass_time(self, step: Step, stretch: Stretch) -> None:
        """Fade conditions by a level for each turn but the last, which is yet to have its end."""
        if stretch.turns > 1:
            _fade(step, list(step.cast.values()), "turn", stretch.turns - 1)

    def refresh(self, step: Step, who: Collection[str], moment: Moment) -> None:
        """Take a level off these characters' conditions that fade with this rest, day or session."""
        _fade(step, [step.cast[id] for id in who], moment)

    def on_rising(self, step: Step, before: Character) -> None:
        """Take a level off a revived character's conditions that killed them, or that fade on revival."""
        if not before.dead:
            return
        for condition in before.bearing("condition").values():
            rule = step.pack.condition(condition.known_as)
            if rule.fades_on_revival or (rule.kills and condition.level >= rule.levels):
                lower(step, step.cast[before.id], condition, 1)

    def settle(self, step: Step) -> None:
        """Bring hit points down to any maximum that a condition has lowered."""
        pack = step.pack
        if not pack.has("lower maximum"):
            return
        for character in list(step.cast.values()):
            if character.statuses and character.up and character.hp > (most := most_hp(pack, character)):
                step.tell(CAPPED, who=step.put(replace(character, hp=most)), most=most, before=character.hp)

    def expects(self, analysis: SceneAnalysis) -> Iterable[Expectation]:
        """Yield a line for each condition that will fall by a level on the coming turn."""
        fading: dict[str, list[str]] = {}
        for character in analysis.scene.cast.values():
            for condition in _fading(analysis.pack, character, "turn"):
                fading.setdefault(condition.name, []).append(character.name)
        for name, who in fading.items():
            message = Message("Falls by a level: {name:term} ({who:names}).", name=name, who=who)
            yield Expectation(Urgency.GOING_ON, Tone.ROUTINE, message)

    def report_character(self, analysis: SceneAnalysis, character: Character) -> dict[str, Any]:
        """Return the JSON key for the level of each of a character's conditions that has one."""
        pack, theirs = analysis.pack, character.bearing("condition").items()
        return {
            "levels": {
                for_scripts(pack, name): level
                for name, condition in theirs
                if (level := level_of(pack, condition))
            }
        }
