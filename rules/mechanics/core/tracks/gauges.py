"""What follows when one of the party's gauges in the stash, such as heat, gets to its top."""

from rules.engine.step import Step
from rules.language.tallies import clock_for, stashed_as, tally_of
from rules.language.words import quote
from rules.mechanics.core.tracks.holders import THE_STASH, learn
from rules.mechanics.core.tracks.moving import gain, pay
from rules.model.events import EventKind, Tone
from rules.model.messages import N_, Message
from rules.model.pack import both

ROLLED_OVER = EventKind(
    "gauge-rolled-over", N_("{title:both} reaches {most}, and rolls over."), Tone.NOTICE, public=True
)
AT_THE_TOP = EventKind("gauge-at-top", N_("{title:both} goes no higher than {most}."), Tone.NOTICE)
TO_TICK = EventKind("gauge-to-tick", N_("Ticks to mark on {clock}: {count}."), Tone.NOTICE)


def settle_gauges(step: Step) -> None:
    """Roll each full gauge over into the next, or else hold it at its top. One on a clock is the GM's."""
    for tally, gauge in sorted(step.pack.gauges.items(), key=lambda item: not item[1].into):
        if not gauge.max or clock_for(step, tally):
            continue
        count, name = tally_of(step, tally), stashed_as(step, tally, step.language)
        if gauge.into and (times := count // gauge.max):
            step.tell(ROLLED_OVER, title=both(gauge.title), most=gauge.max)
            pay(step, THE_STASH, name, times * gauge.max)
            _raise(step, gauge.into, times)
        elif count > gauge.max:
            step.tell(AT_THE_TOP, title=both(gauge.title), most=gauge.max)
            pay(step, THE_STASH, name, count - gauge.max)


def _raise(step: Step, tally: str, count: int) -> None:
    """Raise a tally in the stash, or offer to tick the clock that it is kept on."""
    if clock := clock_for(step, tally):
        step.tell(TO_TICK, clock=clock.name, count=count)
        label = Message("advance {clock} by {count}", clock=clock.name, count=count)
        step.offer("tick", quote(clock.name), count, label=label)
        return
    name = stashed_as(step, tally, step.language)
    learn(step, name, name, count)
    gain(step, THE_STASH, name, count)
