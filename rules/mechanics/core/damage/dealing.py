"""`damage`: of one kind or several, with a save against it and what follows for those who fail."""

from collections.abc import Mapping, Sequence
from functools import partial

from rules.dice.amounts import Amount
from rules.dice.checks import Outcome
from rules.dice.formulas import value_of
from rules.dice.purposes import PurposeKind
from rules.dice.rolls import Request
from rules.engine.answering import Replayed
from rules.engine.step import Step
from rules.engine.stored import branch, outcomes_of
from rules.language.verb import Command
from rules.mechanics.core.damage.own_dice import own_total
from rules.mechanics.core.damage.surviving import last_stand_of
from rules.mechanics.core.damage.wounds import (
    ask_about_kind,
    ask_about_wards,
    damage_taken,
    hurt,
    remark_on_armour,
)
from rules.mechanics.core.saving import SAVE_CHANCE, make_save, roll_saves, save_at_once, tell_save
from rules.model.events import EventKind, Tone
from rules.model.house_rules import house_numbers
from rules.model.messages import N_, Incomplete, Message
from rules.model.scene import Scene
from rules.model.state import Character
from rules.model.status import Save
from rules.model.work import Work
from rules.odds.amounts import damage_chances
from rules.odds.outcomes import one_of_each_degree
from rules.packs.circumstances import Ward, wards_against

DAMAGE = PurposeKind("damage")

HALF_CHANCE = EventKind("half-chance", N_("{who:label} {chance:percent} to take half"), Tone.QUIET)

Parts = Sequence[tuple[Amount, str]]
_MOST_FORETOLD = 6


def _after_save(scene: Scene, request: Request, outcome: Outcome, saved: str, damage: int) -> int:
    """Return the damage that is left after a save.

    A save that passes halves it, unless the GM says none or the pack goes by its degree.
    """
    if outcome.passed and saved == "none":
        return 0
    formula = request.test.rule.takes.get(outcome.degree)
    if formula is None:
        return damage // 2 if outcome.passed else damage
    return max(0, value_of(formula, {**house_numbers(scene.rules), "damage": damage}))


def _damage_to_expect(
    scene: Scene,
    who: list[Character],
    parts: Parts,
    save: Save,
    saved: str,
    wards: Mapping[str, tuple[Ward, ...]],
) -> Work[list[Message]]:
    """Work out the mean damage that each of the first few targets would take, for a preview."""
    means = []
    for character in who[:_MOST_FORETOLD]:
        request, mean = save_at_once(scene, character, save), 0.0
        for outcome, chance in one_of_each_degree(request.test):
            for amount, kind in parts:
                for total, odds in damage_chances(amount).items():
                    points = _after_save(scene, request, outcome, saved, total)
                    mean += (
                        chance
                        * odds
                        * damage_taken(scene, character, points, kind, wards=wards[character.id])
                    )
                yield
        means.append(Message("{who:label} {points}", who=character.name, points=round(mean)))
    return [Message("damage to expect: {parts:everyone}", parts=means)]


def damage(
    step: Step,
    who: list[Character],
    amount: Amount,
    kind: str = "",
    more: Parts = (),
    critical: bool = False,
    leaves_one: bool = False,
    save: str = "",
    saved: str = "",
    otherwise: Command | None = None,
    options: dict[str, int] | None = None,
) -> None:
    """Run `damage`: hurt each target, after any save, and then run `otherwise` for those who failed it."""
    parts = [(amount, kind), *more]
    standing = [target for target in who if target.up]
    kinds, striker = [its_kind for _, its_kind in parts], step.cast.get(step.user)
    wards = {target.id: wards_against(step, target, kinds, step.switches, striker) for target in who}
    if step.dice.is_rehearsal:  # a preview stops at the first roll, and is to list these too
        for target in standing:
            last_stand_of(step, target, step.switches)
            if not kind:
                ask_about_wards(step, target, wards[target.id])
        if not kind:
            ask_about_kind(step, who)
    rolls = {}
    on_failure = branch(step, otherwise)
    if saving := make_save(step, who, save, options):
        if on_failure:
            on_failure.try_out(step, [target.id for target in who])
        if step.dice.is_rehearsal and standing:
            step.prospect = partial(_damage_to_expect, step, standing, parts, saving, saved, wards)
        is_for_half = saved != "none" and not step.pack.rolls[step.pack.roll_for("save")].takes
        rolls = roll_saves(step, standing, saving, HALF_CHANCE if is_for_half else SAVE_CHANCE)
    elif saved:
        raise Incomplete("That belongs to a save. Say which trait, as in `save=strength`.")
    called = [own_total(step, dice, DAMAGE(), "damage", its_kind) for dice, its_kind in parts]
    totals = [(part.result or 0, part.kind) for part in called]
    critical = critical or any(part.spectacular for part in called)
    # A preview stops at the first roll, so those who may roll to stay up are told last in it.
    in_order = (
        sorted(who, key=lambda target: bool(last_stand_of(step, target, step.switches)))
        if step.dice.is_rehearsal
        else who
    )
    for character in in_order:
        hit = totals
        if roll := rolls.get(character.id):
            tell_save(step, roll)
            hit = [
                (_after_save(step, roll.request, roll.outcome, saved, points), its_kind)
                for points, its_kind in totals
            ]
        elif character.id in step.scratch(Replayed).halving and not step.depth:
            hit = [(points // 2, its_kind) for points, its_kind in totals]
        if not (roll and roll.success and saved == "none"):
            hurt(
                step,
                character,
                *hit[0],
                more=hit[1:],
                critical=critical,
                wards=wards[character.id],
                leaves_one=leaves_one,
            )
    remark_on_armour(step, who, kind)
    if on_failure:
        on_failure.follow(step, outcomes_of(made for made in rolls.values() if not made.success))
