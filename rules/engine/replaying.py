"""Playing a command again with its dice as they fell, and a step that stands in for the last one."""

from collections.abc import Sequence

from rules.dice.rolls import take_typed
from rules.engine.played import Past, Played
from rules.engine.step import Step
from rules.language import parser
from rules.language.verb import Command
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.state import Campaign


def _drop_what_it_used(step: Step, played: Played) -> None:
    """Of what was typed ahead. Needed again or not, it must never feed another roll."""
    for each in played.rolls:
        if each.ahead and (roller := step.cast.get(each.who)):
            take_typed(queue := list(roller.rolled), each.purpose)
            step.put(replace(roller, rolled=tuple(queue)))


def replay(step: Step, played: Played) -> Command:
    """It joins `step.replayed`, with any dice that have only now been thrown."""
    outer = step.language, step.them, step.user, step.depth, step.in_use
    step.language, step.them, step.user, step.depth, step.in_use = played.language, None, "", 0, []
    step.dice.past, step.attacks = Past(played), 0
    _drop_what_it_used(step, played)
    command = parser.parse(played.line, replace(step.context(), language="en"))
    step.run(command)
    step.rulebook.finish(step)
    step.replayed.append(
        replace(played, rolls=played.rolls + step.record, amounts=played.amounts + step.amounts)
    )
    step.dice.past, step.record, step.amounts = None, [], []
    step.language, step.them, step.user, step.depth, step.in_use = outer
    return command


def go_back(step: Step, before: Campaign) -> None:
    """To before the last step. The dice that it threw stay thrown, and what it showed stays shown."""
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
    for each in commands:
        replay(step, each)
    step.then = None  # any turns that were to follow have been given up
