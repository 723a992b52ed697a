"""The consequences of a project, or of a kept clock, go with the GM from one encounter to the next."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.engine.step import Step
from rules.language import parser, spelling
from rules.language.verb import Context
from rules.language.words import in_quotes
from rules.mechanics.timers.waiting import command_of
from rules.model import limits
from rules.model.events import Remark
from rules.model.messages import N_, Refusal
from rules.model.records import replace
from rules.model.state import Timer

ONLY_RECALLED = Remark(
    "consequence-recalled", N_("`{text}` cannot be done here, so {action} will only remind you of it.")
)


@contextmanager
def carrying(step: Step) -> Iterator[None]:
    packed = [_packed(step, each) for each in step.timers if _is_carried(step, each)]
    step.timers = [each for each in step.timers if not _is_carried(step, each)]
    yield
    for each in packed:
        _unpack(step, *each)


def _is_carried(step: Step, timer: Timer) -> bool:
    return timer.clock in step.campaign.clocks or (bool(timer.action) and step.actions[timer.action].daily)


def _packed(step: Step, timer: Timer) -> tuple[Timer, str, set[str]]:
    """Its command by names, and the ids that it meant, as ids differ between encounters."""
    command = command_of(step.context(by_id=True), timer)
    line = spelling.spell(command, Context(step, step.language))
    return timer, line, _named(step, line) or set()


def _named(step: Step, line: str) -> set[str] | None:
    """Whom and what a line means here. None if it cannot be read."""
    try:
        mentions = parser.read(line, step.context()).context.mentions
    except Refusal:
        return None
    ids = {id for each in mentions for id in ([each.value] if isinstance(each.value, str) else each.value)}
    return {step.cast[id].name if id in step.cast else id for id in ids}


def _unpack(step: Step, timer: Timer, line: str, named: set[str]) -> None:
    action = step.actions.get(timer.action)
    if _named(step, line) == named:
        do = spelling.spell(parser.parse(line, step.context()), Context(step, by_id=True))
    else:
        do = f"remind {in_quotes(line[: limits.NOTE_LETTERS])}"
        timer = replace(timer, template="", member="")
        step.remark(ONLY_RECALLED(text=line, action=(action or step.clocks[timer.clock]).name))
    step.timers.append(
        replace(timer, number=step.next_timer_number(), do=do, done=action.finished if action else ())
    )
