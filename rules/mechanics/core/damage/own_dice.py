"""The damage or healing of a player's own ability, which they roll at the table."""

from typing import Literal

from rules.dice.amounts import Amount
from rules.dice.purposes import Purpose
from rules.dice.rolls import Request
from rules.engine.in_use import InUse
from rules.engine.rolling import make_rolls, typed_ahead
from rules.engine.step import THROWN, Step
from rules.model import limits, terms
from rules.model.messages import Message, Refusal
from rules.model.records import replace
from rules.model.results import TableResult
from rules.packs.abilities import words_for
from rules.packs.requests import plain_check

Asks = Literal["damage", "healing"]


def _request_for(step: Step, amount: Amount, purpose: Purpose, asks: Asks, kind: str) -> Request | None:
    """Return the request for these dice, if they belong to an ability that a player is using."""
    if not (amount.dice and step.dice.has_table and step.pack.attack.called) or step.dice.is_rehearsal:
        return None
    in_use = step.scratch(InUse).abilities
    user = step.cast.get(in_use[-1][0]) if in_use else None
    if not (user and (user.player or user.rolls_at_table)):
        return None
    label = Message("{ability:both}", ability=words_for(step.pack, in_use[-1][1]))
    number, count = step.scratch(InUse).share
    if count > 1:
        label = Message("{what}, {number} of {count}", what=label, number=number, count=count)
    if kind:
        label = Message("{what} ({kind:term})", what=label, kind=kind)
    check = plain_check(str(amount), step.rules, 0)
    request = Request(user.id, "", asks, check, purpose, label, asks=asks, is_optional=True, is_whole=True)
    return replace(request, to_come=count - number)


def _comes_from_the_table(step: Step, request: Request) -> bool:
    """Return whether the table has given a result, or can be asked. A replay goes as it went before."""
    if past := step.dice.past:
        if past.look_up([request], step.blow)[0]:
            return True
        if any(thrown.kind == request.purpose.kind.code for thrown in past.amounts):
            return False
    return step.dice.can_ask or typed_ahead(step, [request])[0] is not None


def own_total(step: Step, amount: Amount, purpose: Purpose, asks: Asks, kind: str = "") -> TableResult:
    """Return what an amount comes to, with its kind: as a player calls it or the program throws it."""
    if amount.dice and (given := step.scratch(InUse).total) is not None:
        step.scratch(InUse).total = None
        if given < amount.lowest:
            raise Refusal("{dice} cannot come to {total}.", dice=str(amount), total=given)
        step.tell(
            THROWN, dice=str(amount), total=given, lowest=amount.lowest, highest=amount.highest, faces=""
        )
        return TableResult(given, kind=kind)
    request = _request_for(step, amount, purpose, asks, kind)
    if not (request and _comes_from_the_table(step, request)):
        return TableResult(step.total(amount, purpose), kind=kind)
    (roll,) = make_rolls(step, [request])
    total, typed = max(0, min(limits.POINTS, roll.result)), roll.typed or TableResult()
    step.tell(
        THROWN,
        dice=str(amount),
        total=total,
        lowest=amount.lowest,
        highest=amount.highest,
        faces=roll.working,
    )
    said_kind = terms.canonical(step.pack.spoken(typed.kind, step.language))
    return TableResult(total, typed.spectacular, kind=said_kind or kind)
