"""What a rehearsal has done, in brief."""

from rules.dice.rolls import RollsNeeded
from rules.engine.step import THROWN, Step
from rules.language.verb import Command
from rules.model.events import Event
from rules.model.messages import Message, Refusal

_MOST_TOLD = 12


def briefs(events: list[Event]) -> list[Message]:
    """Return the events in brief, up to the first amount of dice.

    Whatever follows from that amount is unknown, so only its range is told.
    """
    thrown = next((place for place, event in enumerate(events) if event.code == THROWN.code), len(events))
    return [Message(event.kind.brief, **event.values) for event in events[: min(thrown + 1, _MOST_TOLD)]]


def effect(trial: Step, command: Command) -> list[Message]:
    """Rehearse a timer's command, and tell what it does to anyone, or why it would be skipped."""
    before, told = trial.snapshot(), len(trial.events)
    try:
        trial.run(command)
    except RollsNeeded:
        pass  # the odds are told before any roll is made
    except Refusal as refusal:
        trial.open(before)
        return [Message("as things stand, it is skipped: {problem}", problem=refusal.message)]
    events = (event for event in trial.events[told:] if not event.kind.restates)
    return briefs([event for event in events if event.about or event.code == THROWN.code])
