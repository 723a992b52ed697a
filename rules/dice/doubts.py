"""Results that the dice could not have shown."""

from msgspec import Struct

from rules.dice.amounts import without_dice
from rules.dice.rolls import Request
from rules.dice.throws import Total
from rules.model.events import Event, Remark
from rules.model.messages import N_, Message
from rules.model.records import replace
from rules.model.results import TableResult, marked

SURPLUS = Remark("surplus", N_("{who}: {result} successes is more than the {dice:dice} rolled."))
ODD_RESULT = Remark("odd-result", N_("{who}: {dice} cannot show {result}. It is taken as typed."))
IDLE_MARK = Remark("idle-mark", N_("{who}: the ! counts for nothing, as this roll cannot be a critical."))

_MOST_UNWRITTEN = 20  # of a player's modifier, which their sheet may lack


class Completed(Struct, frozen=True):
    """What a typed number comes to if it was the dice alone."""

    sum: str  # such as 4+9 = 13
    total: TableResult


def with_modifier(request: Request, typed: TableResult) -> Completed | None:
    """Return damage or healing with its modifier added, if the dice alone can show what was typed."""
    dicing = request.test.dicing
    if not (request.is_open and isinstance(dicing, Total) and typed.result is not None):
        return None
    modifier = without_dice(dicing.amount).lowest
    lowest, highest = dicing.bounds()
    total = typed.result + modifier
    if not (modifier and max(0, lowest) <= total <= highest):
        return None
    return Completed(f"{typed.result}{modifier:+} = {total}", replace(typed, result=total))


def is_possible(request: Request, typed: TableResult) -> bool:
    """Return whether a typed result could have come from the dice, allowing for an unwritten modifier.

    Three cases pass unchecked: an answer with no number, one that comes with its thrown dice, and damage
    or a plain number for which the request names no dice.
    """
    check = request.test
    if typed.result is None or typed.thrown:
        return True
    lowest, highest = (bound + check.add for bound in check.dicing.bounds())
    if request.is_whole and request.dice and not typed.spectacular:
        return lowest <= typed.result <= highest
    if request.is_open:  # the weapon is seldom all of it
        lacks_its_modifier = (
            request.asks == "damage" and typed.result < lowest and with_modifier(request, typed)
        )
        return not request.dice or (
            typed.result <= 2 * (highest + _MOST_UNWRITTEN) and not lacks_its_modifier
        )
    slack = 0 if request.kind == "initiative" and check.add else _MOST_UNWRITTEN
    slack += sum(map(abs, check.bonus_dice))
    return check.can_show(typed) and lowest - slack <= typed.result <= highest + slack


def doubt_about(request: Request, typed: TableResult, name: str) -> Event | None:
    """Return a remark on a typed result that the dice cannot show, or whose `!` means nothing.

    Such a result is legal, since tables have rules of their own, but it is more often a slip.
    """
    if is_possible(request, typed):
        is_idle = typed.spectacular and not (
            request.is_open or request.test.can_be_critical(typed.result or 0)
        )
        return IDLE_MARK(who=name) if is_idle else None
    if request.is_pool:
        return SURPLUS(who=name, result=typed.result, dice=request.dice)
    return ODD_RESULT(
        who=name, dice=request.formula, result=marked(typed.result, spectacular=typed.spectacular)
    )


def query_about(request: Request, typed: TableResult, name: str) -> Message | None:
    """Return the question to ask before an impossible result is taken, or None if it is possible."""
    if is_possible(request, typed):
        return None
    return Message(
        "{who} cannot get {result} on {dice}. Type it anew, or press Enter again to take it.",
        who=name,
        dice=f"{request.dice}d{request.sides}" if request.is_pool else request.formula,
        result=marked(typed.result, spectacular=typed.spectacular),
    )
