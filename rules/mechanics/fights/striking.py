"""Rolling each blow of an attack, and landing it."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from rules.dice.amounts import Amount
from rules.dice.checks import Check, retargeted
from rules.dice.formulas import names_in, value_of
from rules.dice.rolls import Request, Roll, spell_faces
from rules.engine.rolling import make_rolls
from rules.engine.step import Step
from rules.mechanics.core.damage.wounds import hurt
from rules.mechanics.fights.planning import BLOW_DAMAGE, FISTS, VERDICT, Attack, PlannedBlow
from rules.model import limits, terms
from rules.model.events import EventKind
from rules.model.house_rules import house_numbers
from rules.model.messages import N_, Message
from rules.model.pack import Pack
from rules.model.records import replace
from rules.packs.requests import plain_check

# Each holds its `blow`, and the first of a step the whole `attack`, for them to be settled again.
STRUCK = EventKind(
    "struck",
    N_("{who} hits {target}{weapon:with}{critical:critical}: {sum}."),
    without_numbers=N_("{who} hits {target}{critical:critical}."),
    plays=True,
    also=("blow",),
)
SWUNG_WIDE = EventKind(
    "swung-wide",
    N_("{who} misses {target}{weapon:with}."),
    without_numbers=N_("{who} misses {target}."),
    plays=True,
    also=("blow",),
)
TURNED_ASIDE = EventKind(
    "turned-aside",
    N_("{who} attacks{weapon:with}, and {target} parries."),
    without_numbers=N_("{who} attacks, and {target} parries."),
    plays=True,
    also=("blow",),
)
WITHHELD = EventKind("withheld", N_("Not struck, as someone had dropped: {count:blows} of {who:names}."))
BLOWS = (STRUCK, SWUNG_WIDE, TURNED_ASIDE)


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


def _aimed(step: Step, planned: PlannedBlow) -> BlowResult:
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
            faces=aim.working,
            margin=margin_of(step.pack, check, aim.result),
        )
    label = Message("parry {who}'s {result}", who=name, result=aim.result)
    parry = _roll(
        step, replace(planned.parry, label=label, against=planned.by, label_without_rival=Message("parry"))
    )
    parried = parry.success and is_stopped(step.pack, house_numbers(step.rules), aim.result, parry.result)
    contest, faces = f"{aim.result} vs {parry.result}", _joined(aim.working, parry.working)
    margin = margin_of(step.pack, check, aim.result, parry.result if parry.success else None)
    return BlowResult(not parried, contest, parried, aim.spectacular, faces=faces, margin=margin)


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
    return max(0, fell.natural), spell_faces(fell.faces)


def calls_out(step: Step, planned: PlannedBlow) -> bool:
    """A player whom the program rolls for may still have typed their damage ahead."""
    fighter = step.cast[planned.by]
    at_table = fighter.rolls_at_table or (fighter.player and bool(fighter.rolled))
    return step.pack.attack.called and at_table and step.dice.has_table


def with_damage(step: Step, planned: PlannedBlow, result: BlowResult) -> BlowResult:
    doubles = step.pack.attack.doubles if result.critical else ""
    dice = planned.damage_with_dice_twice if doubles == "dice" else planned.damage
    kind, called = terms.canonical(planned.kind), None
    if calls_out(step, planned):
        check = plain_check(str(dice) if planned.name else "0", step.rules)
        called = _roll(
            step,
            replace(
                planned.aim,
                trait="",
                kind="damage",
                purpose=BLOW_DAMAGE(planned.target),
                test=check,
                asks="damage",
                then=None,
            ),
        )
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


def _tell(step: Step, planned: PlannedBlow, result: BlowResult, blow: dict[str, Any]) -> None:
    who, target, weapon = step.cast[planned.by], step.cast[planned.target], planned.name
    faces = ": ".join(filter(None, (result.contest, result.faces)))
    if result.hit:
        critical, total = result.critical, result.sum
        step.tell(
            STRUCK,
            who=who,
            target=target,
            weapon=weapon,
            critical=critical,
            sum=total,
            blow=blow,
            faces=faces,
        )
    else:
        step.tell(
            TURNED_ASIDE if result.parried else SWUNG_WIDE,
            who=who,
            target=target,
            weapon=weapon,
            blow=blow,
            faces=faces,
        )


def strike(
    step: Step, attack: Attack, planned_blows: list[PlannedBlow], decided: Mapping[int, BlowResult]
) -> None:
    """Blows that are `settled` already, by their place in the list, are not rolled."""
    began = {each.target: step.cast[each.target].status for each in planned_blows}
    reports: list[dict[str, Any]] = []
    withheld: list[str] = []
    for id, targets in attack.targets.items():
        step.put(replace(step.cast[id], targets=targets))
    for at, planned in enumerate(planned_blows):
        fighter, target = step.cast[planned.by], step.cast[planned.target]
        if not fighter.up or target.status != began[target.id]:
            withheld.append(fighter.id)
            continue
        result = decided.get(at) or _aimed(step, planned)
        if result.hit and result.amount is None:
            result = with_damage(step, planned, result)
        if step.dice.has_table:
            blow = {"at": at, "landing": msgspec.to_builtins(result)}
            blow |= {} if reports else {"attack": msgspec.to_builtins(attack)}
            # Only an attack that is a step of its own can be settled again.
            _tell(step, planned, result, {} if step.is_timer_running else blow)
        taken = (
            hurt(
                step, target, result.amount or 0, result.kind, critical=result.critical, margin=result.margin
            )
            if result.hit
            else 0
        )
        weapon = FISTS.en if planned.name == "" else planned.name
        reports.append(
            {"by": fighter.name, "target": target.name, "weapon": weapon, "hit": result.hit, "damage": taken}
        )
    if withheld:
        step.tell(WITHHELD, who=[step.cast[id] for id in dict.fromkeys(withheld)], count=len(withheld))
    step.verdict["blows"] = reports
