"""How one blow goes: its rolls to hit, and its damage."""

from collections.abc import Mapping

from msgspec import Struct

from rules.dice.amounts import Amount
from rules.dice.checks import Check, retargeted
from rules.dice.formulas import names_in, value_of
from rules.dice.rolls import Request, Roll, spell_faces
from rules.engine.rolling import make_rolls
from rules.engine.step import Step
from rules.mechanics.core.cast.sheets import critical_damage_of, damage_of
from rules.mechanics.fights.planning import BLOW_DAMAGE, VERDICT, PlannedBlow
from rules.model import limits, terms
from rules.model.house_rules import house_numbers
from rules.model.messages import Message, Wording
from rules.model.pack import Pack
from rules.model.records import replace
from rules.packs.requests import plain_check


class BlowResult(Struct, frozen=True, omit_defaults=True):
    """How a blow went. One that the GM has made a miss keeps its `amount`."""

    hit: bool
    contest: str = ""  # the rolls that decided it, for the log
    parried: bool = False
    critical: bool = False
    amount: int | None = None
    kind: str = ""
    sum: str = ""
    faces: str = ""
    as_rolled: "BlowResult | None" = None  # before the GM changed its damage
    margin: int = 0  # by which it beat the parry, or the number to reach
    more: tuple[tuple[int, str], ...] = ()  # damage of other kinds
    result: int = 0  # of the roll to hit


def is_stopped(pack: Pack, names: Mapping[str, int], attack: int, parry: int) -> bool:
    """By a parry that has passed."""
    return bool(value_of(pack.attack.stopped, {**names, "attack": attack, "parry": parry}))


def margin_of(pack: Pack, aim: Check, result: int, parry: int | None = None) -> int:
    """0 in a game whose damage does not ask for it."""
    if not (pack.health and "margin" in names_in(pack.health.lost or 0)):
        return 0
    return abs(result - aim.target) if parry is None else max(0, result - parry)


def _roll(step: Step, request: Request) -> Roll:
    return make_rolls(step, [request])[0]


def aimed(step: Step, planned: PlannedBlow) -> BlowResult:
    aim, name = _roll(step, planned.aim), step.cast[planned.by].name
    if aim.typed and aim.typed.verdict:
        return BlowResult(aim.success, critical=aim.spectacular)
    hit, check = aim.success, planned.aim.test
    if planned.is_judged and step.dice.has_table:
        hit = _judged(step, planned, aim)
    shows_target = check.rule.target and not (planned.aim.is_pool or planned.is_judged)
    contest = f"{aim.result} vs {check.target}" if shows_target else str(aim.result)
    if not (hit and planned.parry):
        return BlowResult(
            hit,
            contest,
            critical=aim.spectacular,
            faces=aim.working if step.dice.has_table else "",
            margin=margin_of(step.pack, check, aim.result),
            result=aim.result,
        )
    label = Message("parry {who}'s {result}", who=name, result=aim.result)
    parry = _roll(
        step, replace(planned.parry, label=label, against=planned.by, label_without_rival=Message("parry"))
    )
    parried = parry.success and is_stopped(step.pack, house_numbers(step.rules), aim.result, parry.result)
    contest, faces = f"{aim.result} vs {parry.result}", _joined(aim.working, parry.working)
    margin = margin_of(step.pack, check, aim.result, parry.result if parry.success else None)
    return BlowResult(
        not parried, contest, parried, aim.spectacular, faces=faces, margin=margin, result=aim.result
    )


def _judged(step: Step, planned: PlannedBlow, aim: Roll) -> bool:
    """The GM is not asked about a roll that would hit, or miss, anyone."""
    natural = aim.result - planned.aim.test.add
    checks = [retargeted(planned.aim.test, each) for each in (-limits.COUNT, limits.COUNT)]
    outcomes = {
        (each.of_typed(aim.answer) if aim.answer else each.of_dice(natural)).passed for each in checks
    }
    if len(outcomes) == 1:
        return outcomes.pop()
    label = Message("{result} against {who}", result=aim.result, who=step.cast[planned.target].name)
    return _roll(
        step, replace(planned.aim, purpose=VERDICT(planned.target), asks="verdict", label=label, trait="")
    ).success


def _joined(*faces: str) -> str:
    return " / ".join(filter(None, faces))


def thrown(step: Step, planned: PlannedBlow, amount: Amount) -> tuple[int, str]:
    fell = step.throw(amount, BLOW_DAMAGE(planned.target), planned.by)
    return max(0, fell.natural), spell_faces(fell.faces) if step.dice.has_table else ""


def calls_out(step: Step, planned: PlannedBlow) -> bool:
    """A player whom the program rolls for may still have typed their damage ahead."""
    fighter = step.cast[planned.by]
    at_table = fighter.rolls_at_table or (fighter.player and bool(fighter.rolled))
    return step.pack.attack.called and at_table and step.dice.has_table


def _call_out(step: Step, planned: PlannedBlow, dice: str, label: Wording) -> Roll:
    check, purpose = plain_check(dice, step.rules, 0), BLOW_DAMAGE(planned.target)
    asked = replace(
        planned.aim, trait="", kind="damage", purpose=purpose, test=check, asks="damage", then=None
    )
    return _roll(step, replace(asked, label=label, label_without_rival=label) if label else asked)


def with_damage(step: Step, planned: PlannedBlow, result: BlowResult) -> BlowResult:
    result, doubles = _with_its_first_kind(step, planned, result), step.pack.attack.doubles
    more = []
    for part in planned.more:
        dice = critical_damage_of(part) if result.critical and doubles == "dice" else damage_of(part)
        times, kind = 2 if result.critical and doubles == "total" else 1, terms.canonical(part.kind)
        if dice.dice and calls_out(step, planned):
            called = _call_out(step, planned, str(dice), Message("{kind:term}", kind=kind))
            points, faces = max(0, called.result) * (1 if called.typed else times), called.working
        else:
            points, faces = thrown(step, planned, dice)
            points *= times
        more.append((min(points, limits.POINTS), kind))
        result = replace(result, faces=_joined(result.faces, faces))
    return replace(result, more=tuple(more)) if more else result


def _with_its_first_kind(step: Step, planned: PlannedBlow, result: BlowResult) -> BlowResult:
    doubles = step.pack.attack.doubles if result.critical else ""
    dice = planned.damage_with_dice_twice if doubles == "dice" else planned.damage
    kind, called = terms.canonical(planned.kind), None
    if calls_out(step, planned):
        called = _call_out(step, planned, str(dice) if planned.name else "0", "")
    if called and called.typed:
        kind = terms.canonical(step.pack.spoken(called.typed.kind, step.language)) or kind
        critical = result.critical or called.typed.spectacular
        return replace(result, amount=called.result, kind=kind, sum=str(called.result), critical=critical)
    force = _roll(step, planned.force) if planned.force else None
    points, faces = (
        (max(0, called.result), called.working) if called and planned.name else thrown(step, planned, dice)
    )
    parts = [str(max(0, force.result))] if force else []
    parts += [str(dice)] if dice.highest or not force else []
    amount, written = points + (max(0, force.result) if force else 0), "+".join(parts)
    if doubles == "total":
        amount, written = 2 * amount, f"2×({written})"
    return replace(
        result,
        amount=min(amount, limits.POINTS),
        kind=kind,
        sum=written if written == str(amount) else f"{written} = {amount}",
        faces=_joined(result.faces, force.working if force else "", faces),
    )
