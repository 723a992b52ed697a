"""Gaining, paying and handing over things, and the events that tell it.

Each event holds the stored name of its `thing`, the `count`, and the two together as they are `said`.
What comes from an NPC is told as the party's gain, and what goes to one as its payment, so that the players
learn nothing of what NPCs carry.
"""

from collections.abc import Sequence

from msgspec import Struct

from rules.engine.step import Step
from rules.language.tallies import gauge_called
from rules.language.things import counted, name_for
from rules.mechanics.core.tracks.holders import THE_STASH, Holder, change_count, count_of
from rules.model.events import EventKind
from rules.model.messages import N_, Message, Refusal
from rules.model.pack import both
from rules.model.terms import XP

_VALUES = ("thing", "count")
GAINED = EventKind(
    "thing-gained",
    N_("{who} gets {said} (now {now})."),
    without_numbers=N_("{who} gets {said}."),
    is_partly_private=True,
    also=_VALUES,
)
SPENT = EventKind(
    "thing-spent",
    N_("{who} spends {said} ({now} left)."),
    without_numbers=N_("{who} spends {said}."),
    is_partly_private=True,
    also=_VALUES,
)
STASH_GAINED = EventKind("stash-gained", N_("The stash gets {said} (now {now})."), public=True, also=_VALUES)
STASH_SPENT = EventKind("stash-spent", N_("The stash pays {said} ({now} left)."), public=True, also=_VALUES)
STASH_EARNED = EventKind(
    "stash-earned", N_("Together they earn {said} (now {now})."), public=True, also=_VALUES
)
GAUGE_MOVED = EventKind("gauge-moved", N_("{title:both}: {before} → {now}."), public=True)
NPC_GAINED = EventKind("npc-thing-gained", GAINED.template, also=_VALUES)
NPC_LOST = EventKind("npc-thing-lost", N_("{who} parts with {said} ({now} left)."), also=_VALUES)
HANDED = EventKind("thing-handed", N_("{giver} gives {said} to {who}."), public=True, also=_VALUES)
TAKEN = EventKind("thing-taken", N_("{who} takes {said} from the stash."), public=True, also=_VALUES)
STASHED = EventKind("thing-stashed", N_("{who} puts {said} in the stash."), public=True, also=_VALUES)
SHARED = EventKind(
    "thing-shared",
    N_("Shared out: {said} each to {who:names}. The stash keeps {now}."),
    public=True,
    each=True,
    also=_VALUES,
)


class Debt(Struct, frozen=True):
    """A payment that someone cannot make."""

    holder: Holder
    who: str  # their name, or the word for the stash
    thing: str
    count: int  # all that was asked of them
    has: int


class CannotPay(Refusal):
    """A refusal to spend or hand over more than there is. Its `debts` say who owes how much of what."""

    debts: Sequence[Debt] = ()
    unpaid: Sequence[Debt] = ()  # those, and the payments of any others, which were refused with them


def _how_much_there_is(step: Step, debt: Debt) -> Message:
    """Return the sentence that says how little the debtor has."""
    has = counted(step.campaign, debt.thing, debt.has, step.language)
    if debt.holder == THE_STASH:
        template = (
            N_("The stash has only {has}, not {count}.") if debt.has else N_("The stash has no {things}.")
        )
    else:
        template = N_("{who} has only {has}, not {count}.") if debt.has else N_("{who} has no {things}.")
    things = name_for(step.campaign, debt.thing, debt.has, step.language)
    return Message(template, who=debt.who, has=has, count=debt.count, things=things)


def _cannot_pay(step: Step, debts: Sequence[Debt], instead: str) -> CannotPay:
    """Return the refusal that tells of the first debt, and for a player's, of whether the stash could pay."""
    debt = debts[0]
    in_stash = count_of(step, THE_STASH, debt.thing)
    if debt.holder == THE_STASH or not debt.holder.is_of_the_party(step):
        template = "{shortfall}"
    elif in_stash >= debt.count:
        template = N_("{shortfall} The stash could pay: it has {stash}.")
    else:
        template, instead = N_("{shortfall} The stash cannot pay it either."), ""
    refusal = CannotPay(
        template,
        shortfall=_how_much_there_is(step, debt),
        stash=counted(step.campaign, debt.thing, in_stash, step.language),
        lines=[instead] if instead else [],
    )
    refusal.debts = debts
    return refusal


def check_can_pay(step: Step, payments: Sequence[tuple[Holder, str, int]], instead: str = "") -> None:
    """Raise `CannotPay` unless each holder has that many of that thing. `instead` is a line to offer."""
    if all(count_of(step, holder, name) >= count for holder, name, count in payments):
        return
    unpaid = [
        Debt(holder, holder.name(step), name, count, count_of(step, holder, name))
        for holder, name, count in payments
    ]
    refusal = _cannot_pay(step, [debt for debt in unpaid if debt.has < debt.count], instead)
    refusal.unpaid = unpaid
    raise refusal


def tell_of(step: Step, kind: EventKind, name: str, count: int, **values: object) -> None:
    """Tell an event about so many of a thing."""
    said = counted(step.campaign, name, count, step.language)
    step.tell(kind, **values, thing=name, count=count, said=said)


def _change(step: Step, holder: Holder, name: str, change: int, kinds: Sequence[EventKind]) -> None:
    """Change a holder's count, and tell it as the first kind for a player, the stash, or an NPC."""
    if not change:
        return
    of_player, of_stash, of_npc = kinds
    now = change_count(step, holder, name, change)
    if holder == THE_STASH and (gauge := gauge_called(step, name)):
        step.tell(GAUGE_MOVED, title=both(gauge.title), before=now - change, now=now)
    elif holder == THE_STASH and XP.matches(name) and change > 0:
        tell_of(step, STASH_EARNED, name, change, now=now)
    elif holder == THE_STASH:
        tell_of(step, of_stash, name, abs(change), now=now)
    else:
        kind = of_player if holder.is_of_the_party(step) else of_npc
        tell_of(step, kind, name, abs(change), who=step.cast.get(holder.id, holder.left), now=now)


def gain(step: Step, holder: Holder, name: str, count: int) -> None:
    """Give a holder so many of a thing, from nowhere."""
    _change(step, holder, name, count, (GAINED, STASH_GAINED, NPC_GAINED))


def pay(step: Step, holder: Holder, name: str, count: int) -> None:
    """Take so many of a thing from a holder. Raises `CannotPay`."""
    check_can_pay(step, [(holder, name, count)])
    _change(step, holder, name, -count, (SPENT, STASH_SPENT, NPC_LOST))


def hand_over(step: Step, giver: Holder, taker: Holder, name: str, count: int) -> None:
    """Move so many of a thing from one holder to another. Raises `CannotPay`."""
    if not (count and giver.is_of_the_party(step) and taker.is_of_the_party(step)):
        pay(step, giver, name, count)
        gain(step, taker, name, count)
        return
    check_can_pay(step, [(giver, name, count)])
    change_count(step, giver, name, -count)
    change_count(step, taker, name, count)
    if giver == THE_STASH:
        tell_of(step, TAKEN, name, count, who=step.cast[taker.id])
    elif taker == THE_STASH:
        tell_of(step, STASHED, name, count, who=step.cast[giver.id])
    else:
        tell_of(step, HANDED, name, count, giver=step.cast[giver.id], who=step.cast[taker.id])
