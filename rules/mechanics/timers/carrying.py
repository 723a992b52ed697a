"""The consequences of a project, or of a kept clock, go with the GM from one encounter to the next."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from msgspec import Struct

from rules.engine.gist import as_data
from rules.engine.step import Step
from rules.engine.stored import StoredCommand
from rules.language import spelling
from rules.language.verb import Context
from rules.mechanics.timers.following import as_a_reminder
from rules.mechanics.timers.waiting import command_of, recalled
from rules.model import terms
from rules.model.events import Remark
from rules.model.messages import N_, Refusal
from rules.model.records import replace
from rules.model.state import Timer

ONLY_RECALLED = Remark(
    "consequence-recalled", N_("As it cannot be done here, {action} will only remind you: {text:described}.")
)


class _Packed(Struct, frozen=True):
    """A timer on its way to another scene."""

    timer: Timer
    command: StoredCommand
    spoken: str  # the command by names, in the GM's language


@contextmanager
def carrying(step: Step) -> Iterator[None]:
    """Take along the timers of projects and kept clocks, while the step goes to another scene."""
    packed = [_pack(step, timer) for timer in step.timers if _is_carried(step, timer)]
    step.timers = [timer for timer in step.timers if not _is_carried(step, timer)]
    yield
    for parcel in packed:
        _unpack(step, parcel)


def _is_carried(step: Step, timer: Timer) -> bool:
    """Return whether a timer waits for something that belongs to the campaign and not to the scene."""
    return timer.clock in step.campaign.clocks or (bool(timer.action) and step.actions[timer.action].daily)


def _pack(step: Step, timer: Timer) -> _Packed:
    """Store a timer's command in a form that holds in any scene."""
    command = command_of(step.context(), timer)
    spoken = spelling.spell(command, Context(step, step.language))
    return _Packed(timer, StoredCommand.packed(step, command), spoken)


def _unpack(step: Step, packed: _Packed) -> None:
    """Set a carried timer in this scene. If what it names is not here, it becomes a reminder."""
    timer, action, do = packed.timer, step.actions.get(packed.timer.action), ""
    with suppress(Refusal):
        do = StoredCommand.of(step, packed.command.bound(step.context(), terms.TRAIT.en)).line
    if do:
        timer = replace(timer, do=do)
    else:
        timer = replace(as_a_reminder(timer, packed.spoken), recalls=packed.command.line)
        words = as_data(recalled(step.context(), timer)) or packed.spoken
        step.remark(ONLY_RECALLED(text=words, action=(action or step.clocks[timer.clock]).name))
    step.timers.append(
        replace(timer, number=step.next_timer_number(), done=action.finished if action else ())
    )
