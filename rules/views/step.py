"""What the GM's screen makes of a step that has just been played."""

from rules.engine.rulebook import TURNED
from rules.engine.step import THROWN, Offer
from rules.mechanics.core.cast.mechanic import ADDED
from rules.mechanics.fights.ruling import blows_in, usual_blow
from rules.mechanics.order.initiative import LIT
from rules.mechanics.rolls.dual import HIT
from rules.mechanics.timers.waiting import FIRED
from rules.mechanics.turn import WAITING
from rules.model.events import Event, EventKind
from rules.model.messages import Message

__all__ = ["Offer", "StepView"]

_MOST_IN_HEADLINE, _TOLD_IN_ORDER = 8, 4


class StepView:
    def __init__(self, events: list[Event]) -> None:
        self._events = events

    def _of(self, kind: EventKind) -> list[Event]:
        return [each for each in self._events if each.code == kind.code]

    @property
    def waits_for_table(self) -> bool:
        """It stepped no turn, as the table must roll first."""
        return self._events[0].code == WAITING.code

    @property
    def steps_the_turn(self) -> bool:
        """By Space, and not by the last Tab of a round."""
        return bool(self._of(TURNED)) and not self._of(LIT)

    @property
    def passes_the_turn_on(self) -> bool:
        return bool(self._of(LIT))

    @property
    def leaves_damage_to_deal(self) -> bool:
        return bool(self._of(HIT))

    @property
    def blows(self) -> list[Message]:
        return [each.message for each in blows_in(self._events)]

    @property
    def usual_blow(self) -> int:
        return usual_blow(blows_in(self._events))

    @property
    def in_focus(self) -> str:
        """Who has got the spotlight, or has just been added by hand."""
        events = self._of(LIT) or ([] if self._of(TURNED) else self._of(ADDED))
        return events[0].about[0] if events else ""

    def headline(self) -> list[Event]:
        """Its remarks, and then all that it did. Of a turn, only what stands out."""
        remarks = [each for each in self._events if each.is_remark]
        events = [each for each in self._events if not each.is_remark]
        told = (
            _standing_out(events)
            if self._of(TURNED)
            else [each for each in events if each.kind.tone] or events
        )
        return remarks[:_TOLD_IN_ORDER] + told[:_MOST_IN_HEADLINE]

    def gist(self) -> Message | str:
        """The one event that best names it."""
        own = [each for each in self._events if not each.is_remark]
        events = [each for each in own if each.code == TURNED.code or each.kind.tone] or own
        events = [each for each in events if each.code != THROWN.code] or events
        if len(events) > 1 and events[0].code != TURNED.code:
            return Message("{first} (+{more})", first=events[0].message, more=len(events) - 1)
        return events[0].message if events else ""


def _standing_out(turn: list[Event]) -> list[Event]:
    """The gravest first, if there is much."""
    events = [each for each in turn if each.code != TURNED.code]
    fired = next((at for at, each in enumerate(events) if each.code == FIRED.code), len(events))
    events = [each for each in events[:fired] if each.kind.stops or not each.kind.tone] + events[fired:]
    return sorted(events, key=lambda each: -each.kind.tone) if len(events) > _TOLD_IN_ORDER else events
