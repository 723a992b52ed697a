"""What the GM's screen makes of a step that has just been played."""

from rules.engine.rulebook import TURNED
from rules.engine.step import THROWN, Offer
from rules.mechanics.abilities.using import DONE, USED
from rules.mechanics.core.cast.mechanic import ADDED
from rules.mechanics.fights.ruling import blows_in, usual_blow
from rules.mechanics.fights.smiting import SMITTEN
from rules.mechanics.order.initiative import LIT
from rules.mechanics.rolls.dual import HIT
from rules.mechanics.timers.waiting import FIRED
from rules.mechanics.turn import WAITING
from rules.model.events import Event, EventKind
from rules.model.messages import Message

__all__ = ["Offer", "StepView"]

_MOST_IN_HEADLINE, _TOLD_IN_ORDER = 8, 4


class StepView:
    """The events of one step, and what the GM's screen asks about them."""

    def __init__(self, events: list[Event]) -> None:
        self._events = events

    def _events_of(self, kind: EventKind) -> list[Event]:
        """Return the step's events of one kind."""
        return [event for event in self._events if event.code == kind.code]

    @property
    def waits_for_table(self) -> bool:
        """Whether it stepped no turn, as the table must roll first."""
        return self._events[0].code == WAITING.code

    @property
    def steps_the_turn(self) -> bool:
        """Whether it stepped the whole turn, as Space does, and not as the last Tab of a round does."""
        return bool(self._events_of(TURNED)) and not self._events_of(LIT)

    @property
    def passes_the_turn_on(self) -> bool:
        """Whether it gave someone the spotlight."""
        return bool(self._events_of(LIT))

    @property
    def leaves_damage_to_deal(self) -> bool:
        """Whether it was a hit whose damage the GM has yet to deal."""
        return bool(self._events_of(HIT))

    @property
    def blows(self) -> list[Message]:
        """Each blow that was struck in it, in words."""
        return [blow.message for blow in blows_in(self._events)]

    @property
    def usual_blow(self) -> int:
        """The index of the blow that the GM most likely means: the last that hit, or else the last."""
        return usual_blow(blows_in(self._events))

    @property
    def in_focus(self) -> str:
        """The id of whoever has got the spotlight, or has just been added by hand. Empty if nobody has."""
        events = self._events_of(LIT)
        if not events and not self._events_of(TURNED):
            events = self._events_of(ADDED)
        return events[0].about[0] if events else ""

    def headline(self) -> list[Event]:
        """Return the first few events to show: its remarks, and then what it did.

        Of a whole turn, that is only what stands out.
        """
        remarks = [event for event in self._events if event.is_remark]
        events = [event for event in self._events if not event.is_remark]
        if self._events_of(TURNED):
            told = _standing_out(events)
        else:
            told = [event for event in events if event.kind.tone] or events
        return remarks[:_TOLD_IN_ORDER] + told[:_MOST_IN_HEADLINE]

    def naming_what_is_new(self, earlier: list[Event]) -> list[Event]:
        """Return the event that names the ability or the smite that a step has gained since `earlier`.

        If there is none, return all its events.
        """
        for kind in (USED, DONE, SMITTEN):
            had = [event.about for event in earlier if event.code == kind.code]
            for event in self._events_of(kind):
                if event.about not in had:
                    return [event]
                had.remove(event.about)
        return self._events

    def gist(self) -> Message | str:
        """Return the one event that best names the step, in words, with a count of any others."""
        own = [event for event in self._events if not event.is_remark]
        events = [event for event in own if event.code == TURNED.code or event.kind.tone] or own
        events = [event for event in events if event.code != THROWN.code] or events
        if len(events) > 1 and events[0].code != TURNED.code:
            return Message("{first} (+{more})", first=events[0].message, more=len(events) - 1)
        return events[0].message if events else ""


def _standing_out(turn: list[Event]) -> list[Event]:
    """Return the events of a turn that are worth a headline, the gravest first if there are many.

    They are those that stop a wait or are never logged, and everything from the first timer that fired.
    """
    events = [event for event in turn if event.code != TURNED.code]
    fired = next((index for index, event in enumerate(events) if event.code == FIRED.code), len(events))
    events = [event for event in events[:fired] if event.kind.stops or not event.kind.tone] + events[fired:]
    return sorted(events, key=lambda event: -event.kind.tone) if len(events) > _TOLD_IN_ORDER else events
