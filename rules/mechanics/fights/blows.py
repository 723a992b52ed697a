"""How one blow goes: its rolls to hit, and its damage."""

from collections.abc import Mapping

from msgspec import Struct

from rules.dice.amounts import Amount
from rules.dice.checks import Check, retargeted
from rules.dice.formulas import names_in, value_of
from rules.dice.rolls import Request, Roll, spell_faces
from rules.engine.casting import Casting
from rules.engine.rolling import make_rolls
from rules.engine.step import Step
from rules.mechanics.core.cast.sheets import critical_damage_of, damage_of
from rules.mechanics.fights.planning import BLOW_DAMAGE, VERDICT, PlannedBlow
from rules.model import limits, terms
from rules.model.house_rules import house_numbers
from rules.model.messages import Message, Wording
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.results import TableResult
from rules.model.state import MoreDamage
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


def is_harmless(pack: Pack, planned: PlannedBlow, result: BlowResult) -> bool:
    """Return whether a hit is by a weapon that does no damage, such as a net, and has been given none."""
    if result.amount or result.more or planned.force or planned.damage.highest:
        return False
    goes_by_margin = pack.health and pack.health.lost is not None
    return bool(planned.name) and not goes_by_margin


def is_stopped(pack: Pack, names: Mapping[str, int], attack: int, parry: int) -> bool:
    """Return whether a parry that has passed stops an attack, by the pack's formula for their results."""
    return bool(value_of(pack.attack.stopped, {**names, "attack": attack, "parry": parry}))


def margin_of(pack: Pack, aim: Check, result: int, parry: int | None = None) -> int:
    """Return by how much a roll to hit beat the parry, or else its target.

    It is 0 if the game's damage ignores that.
    """
    if not (pack.health and "margin" in names_in(pack.health.lost or 0)):
        return 0
    return abs(result - aim.target) if parry is None else max(0, result - parry)


def _roll_one(step: Step, request: Request) -> Roll:
    """Make one roll, and return it."""
    return make_rolls(step, [request])[0]


def aimed(step: Step, planned: PlannedBlow) -> BlowResult:
    """Roll a blow to hit, and any parry, and return how it went, with no damage yet."""
    aim, name = _roll_one(step, planned.aim), step.cast[planned.by].name
    if aim.typed and aim.typed.verdict:
        return BlowResult(aim.success, critical=aim.spectacular)
    hit, check = aim.success, planned.aim.test
    if planned.is_judged and step.dice.has_table:
        hit = _ask_if_it_hits(step, planned, aim)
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
    parry = _roll_one(
        step, replace(planned.parry, label=label, against=planned.by, label_without_rival=Message("parry"))
    )
    parried = parry.success and is_stopped(step.pack, house_numbers(step.rules), aim.result, parry.result)
    contest = f"{aim.result} vs {parry.result}"
    faces = _join_faces(aim.working, parry.working) if step.dice.has_table else ""
    margin = margin_of(step.pack, check, aim.result, parry.result if parry.success else None)
    return BlowResult(
        not parried, contest, parried, aim.spectacular, faces=faces, margin=margin, result=aim.result
    )


def _ask_if_it_hits(step: Step, planned: PlannedBlow, aim: Roll) -> bool:
    """Ask the GM whether a roll hits a target who lacks the number to reach, and return the answer.

    The GM is not asked about a roll that would hit, or miss, anyone.
    """
    added = aim.thrown.added if aim.thrown else 0
    natural = aim.result - planned.aim.test.add - added
    checks = [retargeted(planned.aim.test, target) for target in (-limits.COUNT, limits.COUNT)]
    outcomes = {
        (check.of_typed(aim.answer) if aim.answer else check.of_dice(natural, added=added)).passed
        for check in checks
    }
    if len(outcomes) == 1:
        return outcomes.pop()
    label = Message("{result} against {who}", result=aim.result, who=step.cast[planned.target].name)
    purpose = VERDICT(planned.target)
    asked = replace(planned.aim, purpose=purpose, asks="verdict", label=label, trait="", called=None)
    return _roll_one(step, asked).success


def _join_faces(*faces: str) -> str:
    """Join the dice shown for several rolls with slashes, leaving out those with none."""
    return " / ".join(filter(None, faces))


def thrown(step: Step, planned: PlannedBlow, amount: Amount) -> tuple[int, str]:
    """Throw a blow's damage dice, and return the total, 0 at least, and the faces to show."""
    fell = step.throw(amount, BLOW_DAMAGE(planned.target), planned.by)
    return max(0, fell.natural), spell_faces(fell.faces) if step.dice.has_table else ""


def calls_out(step: Step, planned: PlannedBlow) -> bool:
    """Return whether a blow's damage is to come from the table instead of the program's dice.

    A player whom the program rolls for may still have typed their damage ahead.
    """
    fighter = step.cast[planned.by]
    at_table = fighter.rolls_at_table or (fighter.player and bool(fighter.rolled))
    return step.pack.attack.called and at_table and step.dice.has_table


def _ask_for_damage(
    step: Step, planned: PlannedBlow, dice: str, label: Wording, called: TableResult | None = None
) -> Roll:
    """Ask the table for a blow's damage, unless it is `called`, and return it as a roll of these dice."""
    check, purpose = plain_check(dice, step.rules, 0), BLOW_DAMAGE(planned.target)
    asked = replace(
        planned.aim,
        trait="",
        kind="damage",
        purpose=purpose,
        test=check,
        asks="damage",
        then=None,
        called=called,
        is_whole=step.scratch(Casting).is_spell and step.pack.attack.doubles != "total",
    )
    return _roll_one(step, replace(asked, label=label, label_without_rival=label) if label else asked)


def with_damage(step: Step, planned: PlannedBlow, result: BlowResult) -> BlowResult:
    """Return a blow's result with its damage of every kind, rolled or called out, and doubled if critical."""
    result = replace(_with_main_damage(step, planned, result), more=() if planned.more else result.more)
    for part in planned.more:
        result = with_more(step, planned, result, part)
    return result


def with_more(step: Step, planned: PlannedBlow, result: BlowResult, part: MoreDamage) -> BlowResult:
    """Return a blow's result with damage of one more kind, rolled or called out, and doubled if critical."""
    doubles = step.pack.attack.doubles if result.critical else ""
    dice = critical_damage_of(part) if doubles == "dice" else damage_of(part)
    times, kind = 2 if doubles == "total" else 1, terms.canonical(part.kind)
    if dice.dice and calls_out(step, planned):
        called = _ask_for_damage(step, planned, str(dice), Message("{kind:term}", kind=kind))
        points, faces = max(0, called.result) * (1 if called.typed else times), called.working
    else:
        points, faces = thrown(step, planned, dice)
        points *= times
    more = (*result.more, (min(points, limits.POINTS), kind))
    return replace(result, more=more, faces=_join_faces(result.faces, faces))


def _with_main_damage(step: Step, planned: PlannedBlow, result: BlowResult) -> BlowResult:
    """Return a blow's result with the weapon's main damage, any roll of force, and the sum written out."""
    doubles = step.pack.attack.doubles if result.critical else ""
    dice = planned.damage_with_dice_twice if doubles == "dice" else planned.damage
    kind, called = terms.canonical(planned.kind), None
    if planned.called_damage or calls_out(step, planned):
        called = _ask_for_damage(step, planned, str(dice) if planned.name else "0", "", planned.called_damage)
    if called and called.typed:
        kind = terms.canonical(step.pack.spoken(called.typed.kind, step.language)) or kind
        critical = result.critical or called.typed.spectacular
        return replace(result, amount=called.result, kind=kind, sum=str(called.result), critical=critical)
    force = _roll_one(step, planned.force) if planned.force else None
    if called and planned.name:
        amount, faces = max(0, called.result), called.working
    else:
        amount, faces = thrown(step, planned, dice)
    amount = (amount + (max(0, force.result) if force else 0)) * (2 if doubles == "total" else 1)
    if not step.dice.has_table:  # nobody will read the sum
        return replace(result, amount=min(amount, limits.POINTS), kind=kind)
    parts = [str(max(0, force.result))] if force else []
    if dice.highest or not force:
        parts.append(str(dice))
    written = "+".join(parts)
    if doubles == "total":
        written = f"2×({written})"
    return replace(
        result,
        amount=min(amount, limits.POINTS),
        kind=kind,
        sum=written if written == str(amount) else f"{written} = {amount}",
        faces=_join_faces(result.faces, force.working if force else "", faces),
    )
