"""Settling a blow of the last attack again, as tables do once they have seen the dice."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from rules.dice.amounts import Amount, Arithmetic, Flat, without_dice
from rules.dice.rolls import spell_faces
from rules.engine.step import Step
from rules.language.kinds import Either
from rules.language.numbers import Changeable, Number, Points, Shift
from rules.language.params import option
from rules.language.results import CRITICAL, HIT, MISS
from rules.language.verb import Context, Key, Param, Verb
from rules.language.words import Words
from rules.mechanics.fights.planning import BLOW_DAMAGE, Attack, PlannedBlow, plan_blows
from rules.mechanics.fights.striking import BLOWS, STRUCK, BlowResult, calls_out, strike, thrown, with_damage
from rules.model import limits, terms
from rules.model.events import Event
from rules.model.messages import N_, Refusal, unclear
from rules.model.records import replace
from rules.model.state import Campaign
from rules.model.terms import Term

Ruling = Amount | Shift | Term

HALF = Term("half", "mitad")
NO_ATTACK = N_("The last step was no attack. `undo` back to one, or use `damage` and `heal`.")


def blows_in(events: Iterable[Event]) -> list[Event]:
    return [each for each in events if each.kind in BLOWS and each.values["blow"]]


def usual_blow(blows: Sequence[Event]) -> int:
    """The place of the last that hit, or else of the last."""
    return max((at for at, each in enumerate(blows) if each.kind is STRUCK), default=len(blows) - 1)


def _go_back(step: Step, before: Campaign) -> None:
    """To before the attack. The dice and the typed results that it used stay used."""
    now, position, opened = step.cast, step.campaign.position, step.encounter
    step.open(replace(before, position=position))
    step.encounter = replace(step.encounter, opened=opened.opened, preparing=opened.preparing)
    for id in [id for id in step.cast if id in now and not now[id].dead]:
        step.put(replace(step.cast[id], rolled=now[id].rolled))
    step.revises = True


def _as_critical(step: Step, planned: PlannedBlow, result: BlowResult) -> BlowResult:
    if result.amount is None or calls_out(step, planned):
        return with_damage(step, planned, replace(result, critical=True))
    if result.critical:
        return result
    if step.pack.attack.doubles == "total":
        amount, written, faces = 2 * result.amount, f"2×{result.amount}", ""
    else:
        dice = planned.damage if planned.damage.dice else planned.damage_with_dice_twice
        dice_alone = Arithmetic(dice, "-", without_dice(dice)).checked()
        fell = step.throw(dice_alone, BLOW_DAMAGE(planned.target), planned.by)
        extra = fell.natural
        amount, faces = max(0, result.amount + extra), spell_faces(fell.faces)
        written = f"{result.amount}{extra:+}"
    amount = min(amount, limits.POINTS)
    faces = f"{result.faces} {faces}".strip()
    return replace(result, critical=True, amount=amount, sum=f"{written} = {amount}", faces=faces)


def _ruled(step: Step, planned: PlannedBlow, result: BlowResult, how: Ruling) -> BlowResult:
    """`hit` gives back the damage that was rolled, whatever has been made of it since."""
    if how is HIT and result.as_rolled:
        return result.as_rolled
    if isinstance(how, Shift):
        if not result.hit:
            raise Refusal("That blow missed, so it has no damage to change. Give the whole of it.")
        how = Flat(step.new_value(how, result.amount or 0))
    if how is not MISS and how is not HIT and result.amount is not None and not result.as_rolled:
        result = replace(result, as_rolled=replace(result, hit=True))
    if (hits := how is not MISS) != result.hit:  # the rolls would only contradict the log
        result = replace(result, hit=hits, contest="", faces="", parried=False)
    if isinstance(how, Amount):
        amount, faces = thrown(step, planned, how)
        written = f"{how} = {amount}" if how.dice else str(amount)
        kind = result.kind or terms.canonical(planned.kind)
        return replace(result, amount=amount, kind=kind, sum=written, faces=faces)
    if how is CRITICAL:
        return _as_critical(step, planned, result)
    if how is HALF:
        result = with_damage(step, planned, result) if result.amount is None else result
        whole = result.amount or 0
        return replace(result, amount=whole // 2, sum=f"{whole}/2 = {whole // 2}")
    return result


def _check_no_blow_is_meant(step: Step, amount: Arithmetic, count: int) -> None:
    """`2 half` is half of 2, unless there is a second blow to halve."""
    number = amount.left.highest
    if amount == Arithmetic(Flat(number), "/", Flat(2)) and 1 <= number <= count:
        context = step.context()
        one = f"{HALF.spoken(step.language)} {_NUMBER.term.spoken(step.language)}={number}"
        raise unclear(context.line("blow", one), context.line("blow", number // 2))


def blow(step: Step, how: Ruling, number: int = 0) -> None:
    before, events = step.outside.last_step() if step.outside.last_step else (step.campaign, [])
    if not (blows := blows_in(events)):
        raise Refusal(NO_ATTACK)
    if number > len(blows):
        raise Refusal("That attack had only {count:blows}.", count=len(blows))
    if not number and isinstance(how, Arithmetic):
        _check_no_blow_is_meant(step, how, len(blows))
    _go_back(step, before)
    records = [each.values["blow"] for each in blows]
    attack = msgspec.convert(records[0]["attack"], Attack)
    planned_blows, at = plan_blows(step, attack), records[number - 1 if number else usual_blow(blows)]["at"]
    decided = {each["at"]: msgspec.convert(each["landing"], BlowResult) for each in records}
    strike(step, attack, planned_blows, decided | {at: _ruled(step, planned_blows[at], decided[at], how)})


class _How(Either):
    """The number of the blow may come first, as in `2 miss`."""

    def take(self, words: Words, context: Context) -> Any:
        is_verdict = len(words) > 1 and terms.match(words.peek(1).raw, (MISS, HIT, CRITICAL))
        if is_verdict and words.peek().raw.isdecimal():
            context.args[_NUMBER.name] = _NUMBER.kind.take(words, context)
        return super().take(words, context)


_NUMBER = option(
    Term("number", "número"), Number(1, limits.POINTS), N_("which blow; the last hit unless given"), bare=True
)
BLOW = Verb(
    Term("blow", "golpe"),
    N_("Settle a blow of the last attack again, with all that follows from it."),
    (
        Param(
            Term("as", "como"),
            _How(Changeable(Points()), MISS, HIT, HALF, CRITICAL),
            N_("how, or its damage"),
            True,
            keyword="how",
        ),
        _NUMBER,
    ),
    blow,
    Key("blow", "B", N_("settle a blow again")),
    needs="health",
    deferrable=False,
    previewed=False,
)
