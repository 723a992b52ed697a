"""Playing a command again with its dice as they fell, and a step that stands in for the last one."""

from collections.abc import Sequence

from msgspec import Struct

from rules.dice.rolls import take_typed
from rules.engine.answering import Replayed, answer, reactions_at
from rules.engine.played import Past, Played
from rules.engine.step import Step
from rules.language import parser
from rules.language.results import spell_result
from rules.language.verb import Command
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.state import Campaign


class Again(Struct, frozen=True):
    """How a fix has a command played again."""

    is_replaced: bool = False  # the record is another command's
    party_ids: tuple[str, ...] = ()  # those that it gave to whoever joined the party, whose links must last


def _with_what_was_typed_ahead(step: Step, played: Played) -> Played:
    """Take from each roller's queue the results that the command once took, and return its record with them.

    Needed again or not, such a result must never feed another roll. It may have been corrected since.
    """
    rolls = []
    for roll in played.rolls:
        typed = None
        if roll.ahead and (roller := step.cast.get(roll.who)):
            typed = take_typed(queue := list(roller.rolled), roll.purpose)
            step.put(replace(roller, rolled=tuple(queue)))
        is_corrected = typed and roll.answer and spell_result(typed) != spell_result(roll.answer)
        rolls.append(replace(roll, answer=typed) if roll.ahead == "used" and is_corrected else roll)
    return replace(played, rolls=rolls)


def replay(step: Step, played: Played, again: Again | None = None) -> Command | None:
    """Play a recorded command again, and return it. Its new record joins `step.replayed`."""
    past = Past(_with_what_was_typed_ahead(step, played), is_replaced=bool(again and again.is_replaced))
    step.dice.past, command = past, None
    step.party_ids = list(again.party_ids) if again else []
    with step.as_if_typed(played.language):
        if played.line:
            command = parser.parse_recorded(played.line, replace(step.context(), language="en"))
            ruling = [reaction.who for reaction in reactions_at(step, None) if answer(step, reaction)]
            step.scratch(Replayed).halving = tuple(ruling)  # no other ruling comes ahead of a whole command
            step.run(command)
            step.scratch(Replayed).halving = ()
            step.rulebook.finish(step)
    went = past.as_it_went(discards=bool(again))
    step.replayed.append(replace(went, rolls=went.rolls + step.record, amounts=went.amounts + step.amounts))
    step.dice.past, step.record, step.amounts, step.as_recalled = None, [], [], past.recalled
    return command


def go_back(step: Step, before: Campaign) -> None:
    """Go back to before the last step. The dice that it threw stay thrown, and what it showed stays shown."""
    if step.events or step.is_timer_running:
        raise Refusal("That changes the last step, so it must be the very next thing that is done.")
    position, here = step.campaign.position, step.encounter
    step.open(replace(before, position=position))
    if step.encounter.id == here.id:
        step.encounter = replace(step.encounter, opened=here.opened, preparing=here.preparing)
    step.revises = before


def revise(step: Step, commands: Sequence[Played]) -> None:
    """Play the last step again, as these commands."""
    assert step.outside.last_step
    go_back(step, step.outside.last_step()[0])
    for played in commands:
        replay(step, played)
    step.then = None  # any turns that were to follow have been given up
