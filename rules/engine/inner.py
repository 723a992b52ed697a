"""Running a command from inside another, for whoever `them` then stands for."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from rules.dice.rolls import RollsNeeded
from rules.engine.step import Step
from rules.language import spelling
from rules.language.verb import Command, Context
from rules.model import limits
from rules.model.events import EventKind, Tone
from rules.model.messages import N_, Refusal

LEFT_UNDONE = EventKind("left-undone", N_("Skipped, as it cannot be done: `{line}`."), Tone.NOTICE)


@contextmanager
def meaning_them(step: Step, ids: Sequence[str]) -> Iterator[None]:
    if step.depth >= limits.NESTING:
        raise Refusal("Commands may lie {limit} deep in each other, and no deeper.", limit=limits.NESTING)
    outer, step.them, step.depth = step.them, ids, step.depth + 1
    try:
        yield
    finally:
        step.them, step.depth = outer, step.depth - 1


def try_out(step: Step, command: Command | None, ids: Sequence[str]) -> None:
    """Refuses a mistake in it before any die is thrown."""
    if command and step.dice.has_table and not step.depth:
        trial = step.rehearsal()
        with suppress(RollsNeeded), meaning_them(trial, ids):
            trial.run(command)
        step.remark(*(each for each in trial.remarks if each.kind.tone))


def follow_with(step: Step, command: Command | None, ids: Sequence[str]) -> None:
    """The dice have fallen by now, so what can no longer be done is skipped, and the step stands."""
    if not (command and (living := [id for id in ids if id in step.cast and not step.cast[id].dead])):
        return
    before, told, verdict = step.snapshot(), len(step.events), dict(step.verdict)
    with meaning_them(step, living):
        try:
            step.run(command)
        except Refusal:
            step.open(before)
            del step.events[told:]
            step.tell(LEFT_UNDONE, line=spelling.spell(command, Context(step, step.language)))
    step.verdict = verdict
