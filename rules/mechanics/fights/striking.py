"""Striking each blow of an attack, and landing it."""

from typing import Any, Protocol

import msgspec

from rules.engine.step import Scratch, Step
from rules.engine.stored import StoredCommand
from rules.language.results import spell_result
from rules.mechanics.core.damage.wounds import hurt, remark_on_armour
from rules.mechanics.fights.additions import as_it_stands, spend_additions
from rules.mechanics.fights.answered import AnsweredAttack
from rules.mechanics.fights.blows import BlowResult, aimed, is_harmless, with_damage
from rules.mechanics.fights.dividing import divide_actions
from rules.mechanics.fights.offering import offer_what_may_follow
from rules.mechanics.fights.overruling import overruled
from rules.mechanics.fights.planning import FISTS, AttackOrder, PlannedBlow
from rules.model.events import EventKind, Remark, Tone
from rules.model.messages import N_
from rules.model.records import replace

# Each holds its `blow`, and the first of a step the whole `attack`, for them to be settled again.
STRUCK = EventKind(
    "struck",
    N_("{who} hits {target}{weapon:with}{critical:critical}: {sum}."),
    if_harmless=N_("{who} hits {target}{weapon:with}{critical:critical}."),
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
WITHHELD = EventKind("withheld", N_("{who:names} had {count:blows} left when someone dropped."))
REST_OF_IT = Remark("weapon-text", "{weapon}: {text}")
UNUSED = Remark("result-unused", N_("The blow did not land, so {typed} was not used."), Tone.QUIET)
SET_ASIDE = Remark(
    "roll-set-aside", N_("{who}'s blow {number} is no longer struck, so the {typed} for it is not used.")
)
BLOWS = (STRUCK, SWUNG_WIDE, TURNED_ASIDE)


class Decided(Protocol):
    """The blows of an attack that `strike` is not to roll, such as a dict of their results."""

    def get(self, place: int, /) -> BlowResult | None:
        """Return the result of the blow at this place. It is asked for once, as the blow is struck."""


class _Attacks(Scratch):
    """How many attacks a command has made, by which a ruling names one."""

    lasts = "command"
    count: int = 0


def _sum_of(result: BlowResult) -> str:
    """Return how a blow's damage adds up, as in `2d10+6 + 2 = 13`, where 2 is of another kind."""
    if not (more := [points for points, _kind in result.more]):
        return result.sum
    parts = " + ".join([result.sum.partition(" = ")[0], *map(str, more)])
    return f"{parts} = {(result.amount or 0) + sum(more)}"


def _tell_blow(step: Step, planned: PlannedBlow, result: BlowResult, blow: dict[str, Any]) -> None:
    """Tell that a blow hit, missed or was parried. `blow` is the record by which it can be settled again."""
    who, target, weapon = step.cast[planned.by], step.cast[planned.target], planned.name
    faces = ": ".join(filter(None, (result.contest, result.faces)))
    total = {"aim": result.contest} if result.contest and step.pack.attack.against else {}
    if result.hit:
        step.tell(
            STRUCK,
            who=who,
            target=target,
            weapon=weapon,
            critical=result.critical,
            sum="" if is_harmless(step.pack, planned, result) else _sum_of(result),
            blow=blow,
            faces=faces,
            **total,
        )
    else:
        step.tell(
            TURNED_ASIDE if result.parried else SWUNG_WIDE,
            who=who,
            target=target,
            weapon=weapon,
            blow=blow,
            faces=faces,
            **total,
        )


def _result_of(
    step: Step, place: int, planned: PlannedBlow, decided: BlowResult | None, answered: AnsweredAttack | None
) -> BlowResult:
    """Return how a blow goes: roll it unless it is `decided`, and apply any rulings in order."""
    result = decided or aimed(step, planned)
    rulings = answered.rulings_on(place, planned, result) if answered else ()
    for how in (None, *rulings):
        if how:
            result = overruled(step, planned, result, how)
        if result.hit and result.amount is None:
            result = with_damage(step, planned, result)
    return result


def _land(step: Step, planned: PlannedBlow, result: BlowResult) -> int:
    """Deal the damage of a blow that hit and run its weapon's command. Return the damage that was taken."""
    target, amount = step.cast[planned.target], result.amount or 0
    spend_additions(step, planned)
    taken = 0
    if not is_harmless(step.pack, planned, result):
        taken = hurt(
            step,
            target,
            amount,
            result.kind,
            more=result.more,
            critical=result.critical,
            margin=result.margin,
            wards=planned.wards,
        )
        remark_on_armour(step, [target], result.kind)
    if planned.then:
        StoredCommand.of_weapon(planned.then).follow(
            step, {target.id: (result.result, result.critical)}, planned.by
        )
    offer_what_may_follow(step, planned)
    if planned.text and step.dice.has_table:
        step.remark(REST_OF_IT(weapon=planned.name, text=planned.text))
    return taken


def _remark_on_unused_roll(step: Step, place: int, planned: PlannedBlow) -> None:
    """Say so if the table had rolled for a blow that is withheld now that its attack is played again."""
    was = step.dice.past.look_up([planned.aim], place)[0] if step.dice.past else None
    if was and was.answer and planned.by in step.cast:
        who = step.cast[planned.by].name
        step.remark(SET_ASIDE(who=who, number=place + 1, typed=spell_result(was.answer, step.language)))


def strike(step: Step, attack: AttackOrder, planned_blows: list[PlannedBlow], decided: Decided) -> None:
    """Strike an attack's blows in order, withholding any whose striker or target has dropped.

    Blows that are `decided` already, by their place in the list, are not rolled.
    """
    began = {planned.target: step.cast[planned.target].status for planned in planned_blows}
    reports: list[dict[str, Any]] = []
    withheld: list[str] = []
    attacks = step.scratch(_Attacks)
    nth, outer = attacks.count, step.blow
    attacks.count += 1
    answered = AnsweredAttack(step, nth, step.dice.past.played.rulings) if step.dice.past else None
    for id, targets in attack.targets.items():
        if step.cast[id].targets != targets:
            step.put(replace(step.cast[id], targets=targets))
    if attack.divided:
        divide_actions(step, attack.targets)
    for place, first_planned in enumerate(planned_blows):
        planned = first_planned
        fighter, target = step.cast.get(planned.by), step.cast.get(planned.target)
        if not (fighter and fighter.up and target and target.status == began[target.id]):
            withheld.append(planned.by)
            _remark_on_unused_roll(step, place, planned)
            continue
        step.blow = place
        planned = as_it_stands(step, planned)
        if answered:
            planned = answered.before(place, planned)
        result = _result_of(step, place, planned, decided.get(place), answered)
        if step.dice.has_table:
            blow = {"at": place, "landing": msgspec.to_builtins(result)} | ({"nth": nth} if nth else {})
            _tell_blow(
                step, planned, result, blow if reports else blow | {"attack": msgspec.to_builtins(attack)}
            )
        if not (result.hit or place) and len(attack.called) > 1:
            step.remark(UNUSED(typed=spell_result(attack.called[1])))
        taken = _land(step, planned, result) if result.hit else 0
        if answered:
            answered.after(place, planned, result, taken)
        if step.dice.has_table:
            weapon = FISTS.en if planned.name == "" else planned.name
            names = {"by": fighter.name, "target": target.name, "weapon": weapon}
            reports.append(names | {"hit": result.hit, "damage": taken})
    step.blow = outer
    if withheld and (idle := [step.cast[id] for id in dict.fromkeys(withheld) if id in step.cast]):
        step.tell(WITHHELD, who=idle, count=len(withheld))
    step.verdict["blows"] = reports
