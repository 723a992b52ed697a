"""Rolling each blow of an attack, and landing it."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct

from rules.dice.amounts import Amount, rolled, with_dice_twice
from rules.dice.checks import retargeted
from rules.dice.formulas import value_of
from rules.dice.rolls import Request, Roll, spell_faces
from rules.engine.rolling import make_rolls
from rules.engine.step import Step
from rules.mechanics.fights.swings import FISTS, Attack, Swing
from rules.mechanics.wounds import hurt
from rules.model import limits, terms
from rules.model.events import EventKind
from rules.model.messages import N_, Message
from rules.model.pack import Pack
from rules.model.records import replace
from rules.packs.requests import plain_check
from rules.packs.sheet import house_numbers

# Each holds its `blow`, and the first of a step the whole `attack`, for them to be settled again.
STRUCK = EventKind(
    "struck",
    N_("{who} hits {target}{weapon:with}{critical:critical}: {sum}."),
    veiled=N_("{who} hits {target}{critical:critical}."),
    plays=True,
    also=("blow",),
)
SWUNG_WIDE = EventKind(
    "swung-wide",
    N_("{who} misses {target}{weapon:with}."),
    veiled=N_("{who} misses {target}."),
    plays=True,
    also=("blow",),
)
TURNED_ASIDE = EventKind(
    "turned-aside",
    N_("{who} attacks{weapon:with}, and {target} parries."),
    veiled=N_("{who} attacks, and {target} parries."),
    plays=True,
    also=("blow",),
)
WITHHELD = EventKind("withheld", N_("Not struck, as someone had dropped: {count:blows} of {who:names}."))
BLOWS = (STRUCK, SWUNG_WIDE, TURNED_ASIDE)


class Landing(Struct, frozen=True, omit_defaults=True):
    """How a blow went. One that the GM has made a miss keeps its `amount`."""

    hit: bool
    contest: str = ""  # the rolls that decided it, for the log
    parried: bool = False
    critical: bool = False
    amount: int | None = None
    kind: str = ""
    sum: str = ""
    faces: str = ""


def is_stopped(pack: Pack, names: Mapping[str, int], attack: int, parry: int) -> bool:
    """By a parry that has passed."""
    return bool(value_of(pack.attack.stopped, {**names, "attack": attack, "parry": parry}))


def _roll(step: Step, request: Request) -> Roll:
    return make_rolls(step, [request])[0]


def _aimed(step: Step, swing: Swing) -> Landing:
    aim, name = _roll(step, swing.aim), step.cast[swing.by].name
    if aim.typed and aim.typed.verdict:
        return Landing(aim.success, critical=aim.spectacular)
    hit, check = aim.success, swing.aim.test
    if swing.is_judged and not step.rolls_for_all:
        hit = _judged(step, swing, aim)
    shows_target = check.rule.target and not (swing.aim.is_pool or swing.is_judged)
    contest = f"{aim.result} vs {check.target}" if shows_target else str(aim.result)
    if not (hit and swing.parry):
        return Landing(hit, contest, critical=aim.spectacular, faces=aim.working)
    label = Message("parry {who}'s {result}", who=name, result=aim.result)
    parry = _roll(step, replace(swing.parry, label=label, against=swing.by, veiled=Message("parry")))
    parried = parry.success and is_stopped(step.pack, house_numbers(step.rules), aim.result, parry.result)
    contest, faces = f"{aim.result} vs {parry.result}", _joined(aim.working, parry.working)
    return Landing(not parried, contest, parried, aim.spectacular, faces=faces)


def _judged(step: Step, swing: Swing, aim: Roll) -> bool:
    """The GM is not asked about a roll that would hit, or miss, anyone."""
    natural = aim.result - swing.aim.test.add
    checks = [retargeted(swing.aim.test, each) for each in (-limits.COUNT, limits.COUNT)]
    outcomes = {(each.of_typed(aim.typed) if aim.typed else each.of_dice(natural)).passed for each in checks}
    if len(outcomes) == 1:
        return outcomes.pop()
    label = Message("{result} against {who}", result=aim.result, who=step.cast[swing.target].name)
    return _roll(step, replace(swing.aim, asks="verdict", label=label, trait="")).success


def _joined(*faces: str) -> str:
    return " / ".join(filter(None, faces))


def thrown(step: Step, swing: Swing, amount: Amount) -> tuple[int, str]:
    assert step.dice
    total, faces = rolled(amount, partial(step.dice.throw, swing.by))
    return max(0, total), spell_faces(faces)


def calls_out(step: Step, swing: Swing) -> bool:
    """A player whom the program rolls for may still have typed their damage ahead."""
    fighter = step.cast[swing.by]
    at_table = fighter.rolls_at_table or (fighter.player and bool(fighter.rolled))
    return step.pack.attack.called and at_table and not step.rolls_for_all


def with_damage(step: Step, swing: Swing, landing: Landing) -> Landing:
    doubles = step.pack.attack.doubles if landing.critical else ""
    dice = with_dice_twice(swing.damage) if doubles == "dice" else swing.damage
    kind, called = terms.canonical(swing.kind), None
    if calls_out(step, swing):
        check = plain_check(str(dice) if swing.name else "0", step.rules)
        called = _roll(step, replace(swing.aim, trait="", kind="damage", test=check, asks="damage"))
    if called and called.typed:
        kind = terms.canonical(step.pack.spoken(called.typed.kind, step.language)) or kind
        critical = landing.critical or called.typed.spectacular
        return replace(landing, amount=called.result, kind=kind, sum=str(called.result), critical=critical)
    force = _roll(step, swing.force) if swing.force else None
    points, faces = (
        (max(0, called.result), called.working) if called and swing.name else thrown(step, swing, dice)
    )
    parts = [str(max(0, force.result))] if force else []
    parts += [str(dice)] if dice.highest or not force else []
    amount, written = points + (max(0, force.result) if force else 0), "+".join(parts)
    if doubles == "total":
        amount, written = 2 * amount, f"2×({written})"
    return replace(
        landing,
        amount=min(amount, limits.POINTS),
        kind=kind,
        sum=written if written == str(amount) else f"{written} = {amount}",
        faces=_joined(landing.faces, force.working if force else "", faces),
    )


def _tell(step: Step, swing: Swing, landing: Landing, blow: dict[str, Any]) -> None:
    who, target, weapon = step.cast[swing.by], step.cast[swing.target], swing.name
    faces = ": ".join(filter(None, (landing.contest, landing.faces)))
    if landing.hit:
        critical, total = landing.critical, landing.sum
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
            TURNED_ASIDE if landing.parried else SWUNG_WIDE,
            who=who,
            target=target,
            weapon=weapon,
            blow=blow,
            faces=faces,
        )


def strike(step: Step, attack: Attack, swings: list[Swing], settled: Mapping[int, Landing]) -> None:
    """Blows that are `settled` already, by their place in the list, are not rolled."""
    began = {each.target: step.cast[each.target].status for each in swings}
    reports: list[dict[str, Any]] = []
    withheld: list[str] = []
    for id, targets in attack.targets.items():
        step.put(replace(step.cast[id], targets=targets))
    for at, swing in enumerate(swings):
        fighter, target = step.cast[swing.by], step.cast[swing.target]
        if not fighter.up or target.status != began[target.id]:
            withheld.append(fighter.id)
            continue
        landing = settled.get(at) or _aimed(step, swing)
        if landing.hit and landing.amount is None:
            landing = with_damage(step, swing, landing)
        if not step.rolls_for_all:
            blow = {"at": at, "landing": msgspec.to_builtins(landing)}
            _tell(step, swing, landing, blow if reports else blow | {"attack": msgspec.to_builtins(attack)})
        taken = (
            hurt(step, target, landing.amount or 0, landing.kind, critical=landing.critical)
            if landing.hit
            else 0
        )
        weapon = FISTS.en if swing.name == "" else swing.name
        reports.append(
            {"by": fighter.name, "target": target.name, "weapon": weapon, "hit": landing.hit, "damage": taken}
        )
    if withheld:
        step.tell(WITHHELD, who=[step.cast[id] for id in dict.fromkeys(withheld)], count=len(withheld))
    step.verdict["blows"] = reports
