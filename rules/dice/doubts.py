"""Results that the dice could not have shown."""

from rules.dice.rolls import Request
from rules.model.events import Event, Remark
from rules.model.messages import N_
from rules.model.results import TableResult, marked

SURPLUS = Remark("surplus", N_("{who}: {result} successes is more than the {dice:dice} rolled."))
ODD_RESULT = Remark("odd-result", N_("{who}: {dice} cannot show {result}. It is taken as typed."))


def doubt_about(request: Request, typed: TableResult, name: str) -> Event | None:
    """Legal, since tables have rules of their own, but more often a slip."""
    if request.test.can_show(typed):
        return None
    if request.is_pool:
        return SURPLUS(who=name, result=typed.result, dice=request.dice)
    return ODD_RESULT(
        who=name, dice=request.formula, result=marked(typed.result, spectacular=typed.spectacular)
    )
