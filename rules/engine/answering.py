"""Reactions inside a command that is played again: each is used at its recorded moment, and paid there."""

from msgspec import Struct, field

from rules.engine.played import Moment, Reaction
from rules.engine.step import Scratch, Step
from rules.engine.stored import StoredCommand
from rules.model.state import Reach


class Answering(Scratch):
    """The reaction that is being used just now, if any, and what its command makes of the blow."""

    lasts = "nesting"
    reaction: Reaction | None = None
    rulings: tuple[str, ...] = ()


class Blow(Struct, frozen=True):
    """How one blow went, for comparing a step with the same step after a reaction."""

    command: int  # its place in the step
    moment: Moment
    by: str
    target: str
    reach: Reach | None
    hit: bool
    total: int  # of the roll to hit
    need: int
    damage: int  # as it was taken


class Replayed(Scratch):
    """The blows and reactions played again. In a probe, what is for one blow holds for the rest too."""

    blows: list[Blow] = field(default_factory=list)
    answers: list[Reaction] = field(default_factory=list)  # those that could be used
    is_probe: bool = False
    halving: tuple[str, ...] = ()  # those whose reaction halves the `damage` that is being played again


def reactions_at(step: Step, moment: Moment | None) -> list[Reaction]:
    """Return the reactions to use ahead of a blow, or with None ahead of the whole command."""
    recorded = step.dice.past.played.reactions if step.dice.past else ()
    return [reaction for reaction in recorded if reaction.line and reaction.moment == moment]


def answer(step: Step, reaction: Reaction) -> tuple[str, ...]:
    """Use a recorded reaction, and return its rulings on the blow. One that cannot be used is skipped."""
    answering = step.scratch(Answering)
    outer = answering.reaction, answering.rulings
    answering.reaction, answering.rulings = reaction, ()
    StoredCommand.of_ability(reaction.line).follow(step, {reaction.who: (0, False)}, reaction.who)
    rulings = answering.rulings
    answering.reaction, answering.rulings = outer
    return rulings


def is_spared(step: Step, who: str) -> bool:
    """Return whether a character has since resisted the fatal condition that this command gives them."""
    recorded = step.dice.past.played.reactions if step.dice.past else ()
    return any(reaction.who == who and not reaction.line for reaction in recorded)
