"""The last step as something to react to: playing it again on a copy, and telling what has changed."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct, field

from rules.dice.generator import Generator
from rules.dice.rolls import Roll, RollsNeeded
from rules.engine.answering import Blow, Replayed
from rules.engine.dice import ThrownDice
from rules.engine.played import Played, Reaction
from rules.engine.replaying import go_back, replay
from rules.engine.step import Step
from rules.mechanics.core.damage.wounds import HURT
from rules.model.messages import Message, Refusal
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Campaign, Character


class Fate(Struct):
    """All that a step did to one character, each kind in order."""

    blows: list[Blow] = field(default_factory=list)  # that were aimed at them
    saves: list[Roll] = field(default_factory=list)
    damage: list[int] = field(default_factory=list)  # as it was taken
    command: int | None = None  # the last of the step's that hit them, hurt them or had them fail a save


class Outcome(Struct, frozen=True):
    """How a step went: its blows, the reactions used in it, and each character's fate by their id."""

    blows: list[Blow]
    answers: list[Reaction]
    fates: defaultdict[str, Fate]


class Provocation:
    """The last step, which can be tried with a reaction in it. Nothing of the real step is changed."""

    def __init__(self, step: Step, before: Campaign, commands: list[Played]) -> None:
        self._step, self._before = step, before
        self.commands = commands
        self._as_it_went: Outcome | None = None

    @classmethod
    def of(cls, step: Step) -> "Provocation | None":
        """Return the step before this one, or None if it cannot be played again in this scene."""
        if not (step.outside.last_step and (commands := step.outside.last_played())):
            return None
        before = step.outside.last_step()[0]
        return cls(step, before, commands) if before.current == step.campaign.current else None

    @property
    def as_it_went(self) -> Outcome:
        """The step's outcome with no further reaction, which is worked out once."""
        self._as_it_went = self._as_it_went or self.tried(self.commands)
        return self._as_it_went

    def standing_before(self, character: Character) -> Character:
        """Return a character as they were before the step, or as they are if it brought them in."""
        return Scene(self._before).cast.get(character.id, character)

    def with_reaction(self, position: int, reaction: Reaction) -> list[Played]:
        """Return the step's commands, with a reaction in the one at this position."""
        played = self.commands[position]
        reactions = [*played.reactions, replace(reaction, rulings=len(played.rulings))]
        return [
            *self.commands[:position],
            replace(played, reactions=reactions),
            *self.commands[position + 1 :],
        ]

    def tried(self, commands: Sequence[Played], *, is_probe: bool = False) -> Outcome:
        """Return the outcome of these commands in the step's place, as far as the table need not roll.

        If they are refused, it is empty.
        """
        now = self._step.campaign
        trial = Step(
            now, self._step.rulebook, self._step.language, ThrownDice(Generator(now.seed, now.position))
        )
        trial.outside = self._step.outside
        go_back(trial, self._before)
        replayed = trial.scratch(Replayed)
        replayed.is_probe = is_probe
        outcome = Outcome(replayed.blows, replayed.answers, defaultdict(Fate))
        for position, played in enumerate(commands):
            counts = len(trial.events), len(trial.recalled), len(replayed.blows)
            try:
                with suppress(RollsNeeded):
                    replay(trial, played)
            except Refusal:
                return Outcome([], [], defaultdict(Fate))
            _note_fates(outcome, trial, position, *counts)
            if len(trial.replayed) == position:  # it stopped for a roll
                break
        return outcome


def _note_fates(outcome: Outcome, trial: Step, position: int, told: int, rolled: int, struck: int) -> None:
    """Add what one command has done to each character's fate. The counts are those from before it."""
    fates = outcome.fates
    for blow in outcome.blows[struck:]:
        fates[blow.target].blows.append(blow)
        if blow.hit:
            fates[blow.target].command = position
    for roll in trial.recalled[rolled:]:
        if roll.request.is_save:
            fates[roll.request.who].saves.append(roll)
        if roll.is_failed_save:
            fates[roll.request.who].command = position
    for event in trial.events[told:]:
        if event.code == HURT.code and event.about:
            fates[event.about[0]].damage.append(event.values["taken"])
            fates[event.about[0]].command = position


def softened(before: Fate, after: Fate) -> list[Blow]:
    """Return the blows that had hit and now miss or do less, as they now go."""
    had_hit = {(blow.command, blow.moment): blow for blow in before.blows if blow.hit}
    return [
        blow
        for blow in after.blows
        if (was := had_hit.get((blow.command, blow.moment))) and (not blow.hit or blow.damage < was.damage)
    ]


def gain(before: Fate, after: Fate, ability: list[str]) -> Message | None:
    """Return what an ability would do for its user, or None if their fate would be no better."""
    if turned := [blow for blow in softened(before, after) if not blow.hit]:
        if len(turned) > 1:
            return Message(
                "{ability:both} would turn {count} hits, {totals:all} against {need}",
                ability=ability,
                count=len(turned),
                totals=[str(blow.total) for blow in turned],
                need=turned[0].need,
            )
        if turned[0].total >= turned[0].need or not turned[0].total:  # not by its number to reach
            return Message("{ability:both} would turn this hit", ability=ability)
        return Message(
            "{ability:both} would turn this hit, {total} against {need}",
            ability=ability,
            total=turned[0].total,
            need=turned[0].need,
        )
    for was, now in zip(before.saves, after.saves, strict=False):
        if was.is_failed_save and not now.is_failed_save and was.request.purpose == now.request.purpose:
            return Message(
                "{ability:both} would pass this save, with {total}", ability=ability, total=now.result
            )
    lessened = [(was, now) for was, now in zip(before.damage, after.damage, strict=False) if now < was]
    if not lessened:
        return None
    whole, left = (sum(amounts) for amounts in zip(*lessened, strict=True))
    if left == whole // 2:
        return Message(
            "{ability:both} would halve {whole} to {left}", ability=ability, whole=whole, left=left
        )
    return Message("{ability:both} would cut {whole} to {left}", ability=ability, whole=whole, left=left)
