"""What a timer could not pay, which is kept as an open thread until the GM closes it."""

from collections.abc import Iterable

from rules.engine.step import Step
from rules.language.things import counted
from rules.mechanics.core.tracks.moving import Debt
from rules.model.events import EventKind, Tone
from rules.model.messages import N_
from rules.model.records import replace
from rules.model.threads import Thread

KEPT = EventKind("debt-kept", N_("Kept as thread {number}: {text}"), Tone.QUIET)
# A thread's text is stored, so it is written at once in the GM's language.
_TEXTS = {"en": "Owed: {amount} ({who})", "es": "Se debe: {amount} ({who})"}


def keep_as_threads(step: Step, debts: Iterable[Debt]) -> None:
    """Add each debt to the secret thread of what its debtor owes of that thing, opening one if need be."""
    for debt in debts:
        campaign, key = step.campaign, f"{debt.who}: {debt.thing}"
        last = max([campaign.last_thread, *(thread.number for thread in campaign.threads)])
        opened = Thread(number=last + 1, text="", debt=key)
        before = next((thread for thread in campaign.threads if thread.debt == key), opened)
        owed = before.owed + debt.count
        amount = counted(campaign, debt.thing, owed, step.language)
        after = replace(before, owed=owed, text=_TEXTS[step.language].format(amount=amount, who=debt.who))
        kept = tuple(after if thread is before else thread for thread in campaign.threads)
        step.campaign = replace(
            campaign,
            threads=(*kept, after) if before is opened else kept,
            last_thread=max(last, after.number),
        )
        step.tell(KEPT, number=after.number, text=after.text)
