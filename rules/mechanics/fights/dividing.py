"""An attack by someone who is in the middle of an action, and so divides their actions."""

from collections.abc import Collection, Iterator, Sequence

from rules.engine.step import Offer, Scratch, Step
from rules.language.params import flag
from rules.language.spelling import spell
from rules.language.verb import Command
from rules.model.events import Event, Remark, Tone
from rules.model.messages import N_, Message
from rules.model.records import replace
from rules.model.state import Character
from rules.model.terms import Term

DIVIDED = replace(
    flag(Term("divided", "dividida", "dividido"), N_("harder, as the second of two actions")),
    needs="divide",
    exact=True,
)
BUSY = Remark("attack-busy", N_("{who} is in the middle of {actions:all}."), Tone.QUIET)
HARDER = Remark(
    "attack-divided",
    N_("Divided actions: {harder} harder to hit, and any action under way is divided this turn."),
    Tone.QUIET,
)


class _Attackers(Scratch):
    """Whether everyone who makes the attack that is being rehearsed is in the middle of an action."""

    are_all_busy: bool = False


def reminders(step: Step, fighters: Sequence[Character], *, is_divided: bool) -> Iterator[Event]:
    """Yield remarks on the penalty that an attack takes, or else on each attacker who is in an action."""
    if is_divided:
        yield HARDER(harder=step.rules.divided_second)
    elif step.pack.has("divide") and step.rules.divided_second:
        busy = [
            BUSY(who=fighter.name, actions=actions)
            for fighter in fighters
            if (actions := [action.name for action in step.active_actions() if fighter.id in action.working])
        ]
        step.scratch(_Attackers).are_all_busy = len(busy) == len(fighters)
        yield from busy


def divide_actions(step: Step, fighters: Collection[str]) -> None:
    """Make the next roll of these attackers harder, in each action that they are in the middle of."""
    for action in step.active_actions():
        if busy := [who for who in action.working if who in fighters and who not in action.divided]:
            step.put_action(replace(action, divided=(*action.divided, *busy)))


def offer_to_divide(trial: Step, command: Command) -> Offer | None:
    """Return the offer to make a rehearsed attack a divided one, if all its attackers are busy."""
    takes_the_flag = any(param.name == DIVIDED.name for param in command.verb.params)
    if not (takes_the_flag and trial.scratch(_Attackers).are_all_busy):
        return None
    line = spell(replace(command, args=command.args | {DIVIDED.name: True}), trial.context())
    return Offer(
        line, label=Message("attack with divided actions: {harder} harder", harder=trial.rules.divided_second)
    )
