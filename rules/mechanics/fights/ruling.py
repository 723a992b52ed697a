"""Settling a blow of the last attack again, as tables do once they have seen the dice."""

from collections.abc import Iterable, Sequence
from functools import partial

import msgspec

from rules.dice.amounts import Amount, Arithmetic, rolled, without_dice
from rules.dice.rolls import spell_faces
from rules.engine.step import Step
from rules.language.kinds import Either
from rules.language.numbers import Number, Points
from rules.language.params import option
from rules.language.verb import Key, Param, Verb
from rules.mechanics.fights.striking import BLOWS, STRUCK, Landing, calls_out, strike, thrown, with_damage
from rules.mechanics.fights.swings import Attack, Swing, swings_of
from rules.mechanics.typed import CRITICAL, HIT, MISS
from rules.model import limits, terms
from rules.model.events import Event
from rules.model.messages import N_, Refusal
from rules.model.records import replace
from rules.model.state import Campaign
from rules.model.terms import Term

HALF = Term("half", "mitad")
NO_ATTACK = N_("The last step was no attack. `undo` back to one, or use `damage` and `heal`.")


def blows_in(events: Iterable[Event]) -> list[Event]:
    return [each for each in events if each.kind in BLOWS]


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


def _as_critical(step: Step, swing: Swing, landing: Landing) -> Landing:
    if landing.amount is None or calls_out(step, swing):
        return with_damage(step, swing, replace(landing, critical=True))
    if landing.critical:
        return landing
    if step.pack.attack.doubles == "total":
        amount, written, faces = 2 * landing.amount, f"2×{landing.amount}", ""
    else:
        assert step.dice
        dice_alone = Arithmetic(swing.damage, "-", without_dice(swing.damage)).checked()
        extra, fell = rolled(dice_alone, partial(step.dice.throw, swing.by))
        amount, faces = max(0, landing.amount + extra), spell_faces(fell)
        written = f"{landing.amount}{extra:+}"
    amount = min(amount, limits.POINTS)
    faces = f"{landing.faces} {faces}".strip()
    return replace(landing, critical=True, amount=amount, sum=f"{written} = {amount}", faces=faces)


def _ruled(step: Step, swing: Swing, landing: Landing, how: Amount | Term) -> Landing:
    if (hits := how is not MISS) != landing.hit:  # the rolls would only contradict the log
        landing = replace(landing, hit=hits, contest="", faces="", parried=False)
    if isinstance(how, Amount):
        amount, faces = thrown(step, swing, how)
        written = f"{how} = {amount}" if how.dice else str(amount)
        kind = landing.kind or terms.canonical(swing.kind)
        return replace(landing, amount=amount, kind=kind, sum=written, faces=faces)
    if how is CRITICAL:
        return _as_critical(step, swing, landing)
    if how is HALF:
        landing = with_damage(step, swing, landing) if landing.amount is None else landing
        whole = landing.amount or 0
        return replace(landing, amount=whole // 2, sum=f"{whole}/2 = {whole // 2}")
    return landing


def blow(step: Step, how: Amount | Term, number: int = 0) -> None:
    before, events = step.last_step() if step.last_step else (step.campaign, [])
    if not (blows := blows_in(events)):
        raise Refusal(NO_ATTACK)
    if number > len(blows):
        raise Refusal("That attack had only {count:blows}.", count=len(blows))
    _go_back(step, before)
    records = [each.values["blow"] for each in blows]
    attack = msgspec.convert(records[0]["attack"], Attack)
    swings, at = swings_of(step, attack), records[number - 1 if number else usual_blow(blows)]["at"]
    settled = {each["at"]: msgspec.convert(each["landing"], Landing) for each in records}
    strike(step, attack, swings, settled | {at: _ruled(step, swings[at], settled[at], how)})


BLOW = Verb(
    Term("blow", "golpe"),
    N_("Settle a blow of the last attack again, with all that follows from it."),
    (
        Param(
            Term("as", "como"),
            Either(Points(), MISS, HIT, HALF, CRITICAL),
            N_("how, or its damage"),
            True,
            keyword="how",
        ),
        option(
            Term("number", "número"), Number(1, limits.POINTS), N_("which blow; the last hit unless given")
        ),
    ),
    blow,
    Key("blow", "B", N_("settle a blow again")),
    needs="health",
    deferrable=False,
    previewed=False,
)
