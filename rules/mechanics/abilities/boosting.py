"""`boost`: changing a roll that has just been made, with all that follows from it."""

from rules.engine.played import Played, Rolled
from rules.engine.replaying import revise
from rules.engine.step import Step
from rules.language.kinds import Either
from rules.language.numbers import Number
from rules.language.params import ANYONE
from rules.language.verb import Param, Verb
from rules.language.who import only
from rules.mechanics.core.menus import ROLL_KEY
from rules.model import limits
from rules.model.events import EventKind, Tone
from rules.model.messages import N_, Refusal
from rules.model.records import replace
from rules.model.state import Character
from rules.model.terms import Term

PASS = Term("pass", "supera", "success", "éxito")

BOOSTED = EventKind("boosted", N_("{who}'s last roll gets {bonus}."))
MADE_TO_PASS = EventKind("made-to-pass", N_("{who}'s failed save counts as passed."))
NOT_YET = EventKind("boost-to-come", N_("the last step is judged again"), Tone.QUIET)


def _boosted(roll: Rolled, how: int | Term) -> Rolled | None:
    """Return a recorded roll with a number added or made to pass, or None if it cannot be boosted so."""
    if isinstance(how, Term):
        return replace(roll, passes=True) if roll.role == "failed save" and not roll.passes else None
    return None if roll.role == "number" else replace(roll, extra=roll.extra + how)


def with_last_roll_boosted(commands: list[Played], who: Character, how: int | Term) -> list[Played]:
    """Return a step's commands with a boost on the last roll of `who` that can take it.

    Raises `Refusal` if they made no such roll.
    """
    for position, played in reversed(list(enumerate(commands))):
        for index, roll in reversed(list(enumerate(played.rolls))):
            if roll.who == who.id and (changed := _boosted(roll, how)):
                rolls = [*played.rolls[:index], changed, *played.rolls[index + 1 :]]
                return [*commands[:position], replace(played, rolls=rolls), *commands[position + 1 :]]
    if isinstance(how, Term):
        raise Refusal("{who} failed no save in the last step.", who=who.name)
    raise Refusal("{who} made no roll in the last step. This comes just after one.", who=who.name)


def boost(step: Step, who: list[Character], how: int | Term) -> None:
    """Replay the last step with someone's last roll raised by `how`, or their failed save made to pass."""
    roller = only(who)
    if step.dice.is_rehearsal:
        step.tell(NOT_YET)
    elif not step.dice.past:  # or else the roll has just been played again, with this change
        revise(step, with_last_roll_boosted(step.outside.last_played(), roller, how))
        step.shown_rolls = [*step.recalled, *step.rolls]
    if isinstance(how, Term):
        step.tell(MADE_TO_PASS, who=step.cast.get(roller.id, roller))
    else:
        step.tell(BOOSTED, who=step.cast.get(roller.id, roller), bonus=f"{how:+}")


BOOST = Verb(
    Term("boost", "mejorar"),
    N_("Add to the roll that they have just made, or make their failed save `pass`."),
    (
        ANYONE,
        Param(
            Term("by", "en"),
            Either(Number(-limits.DICE, limits.DICE), PASS),
            N_("how much to add, or `pass`"),
            required=True,
            keyword="how",
        ),
    ),
    boost,
    ROLL_KEY,
    "bm",
)
