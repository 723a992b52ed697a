"""What the GM can make of a blow, once they have seen its dice."""

from rules.dice.amounts import Amount, Arithmetic, Flat, without_dice
from rules.dice.rolls import spell_faces
from rules.engine.step import Step
from rules.language.kinds import Either
from rules.language.numbers import Changeable, Points, Shift
from rules.language.results import CRITICAL, HALF, HIT, MISS
from rules.language.verb import Context
from rules.language.words import Words
from rules.mechanics.core.cast.sheets import critical_damage_of, damage_of
from rules.mechanics.fights.blows import BlowResult, calls_out, thrown, with_damage, with_more
from rules.mechanics.fights.planning import BLOW_DAMAGE, PlannedBlow
from rules.model import limits, terms
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.state import MoreDamage
from rules.model.terms import Term

How = Amount | Shift | Term
HOW = Either(Changeable(Points()), MISS, HIT, HALF, CRITICAL)
_MORE = "more "


def spell_more(more: MoreDamage) -> str:
    """Return the ruling that adds damage of another kind to a hit."""
    return f"{_MORE}{str(more.damage).replace(' ', '')} {more.kind}"


def _throw_extra_dice(step: Step, planned: PlannedBlow, usual: Amount, twice: Amount) -> tuple[int, str]:
    """Throw the dice that a critical adds to one kind of damage, and return their total and faces."""
    dice = usual if usual.dice else twice
    fell = step.throw(
        Arithmetic(dice, "-", without_dice(dice)).checked(), BLOW_DAMAGE(planned.target), planned.by
    )
    return fell.natural, spell_faces(fell.faces)


def _as_critical(step: Step, planned: PlannedBlow, result: BlowResult) -> BlowResult:
    """Return a blow's result made a critical: its damage doubled, or with more dice, as the pack says."""
    if result.amount is None or calls_out(step, planned):
        return with_damage(step, planned, replace(result, critical=True))
    if result.critical:
        return result
    if step.pack.attack.doubles == "total":
        amount, written, faces = 2 * result.amount, f"2×{result.amount}", [""]
        more = [(2 * points, kind) for points, kind in result.more]
    else:
        extra, first = _throw_extra_dice(step, planned, planned.damage, planned.damage_with_dice_twice)
        amount, written, faces, more = max(0, result.amount + extra), f"{result.amount}{extra:+}", [first], []
        for (points, kind), part in zip(result.more, planned.more, strict=False):
            extra, fell = _throw_extra_dice(step, planned, damage_of(part), critical_damage_of(part))
            more.append((points + extra, kind))
            faces.append(fell)
    amount, told = min(amount, limits.POINTS), " ".join([result.faces, *faces]).strip()
    return replace(
        result, critical=True, amount=amount, more=tuple(more), sum=f"{written} = {amount}", faces=told
    )


def overruled(step: Step, planned: PlannedBlow, result: BlowResult, ruling: str) -> BlowResult:
    """Return a blow's result after a ruling: `miss`, `hit`, `half`, `critical`, or a new or changed damage.

    `hit` gives back the damage that was rolled, whatever has been made of it since.
    """
    if ruling.startswith(_MORE):
        damage, _, kind = ruling.removeprefix(_MORE).partition(" ")
        return with_more(step, planned, result, MoreDamage(damage, kind)) if result.hit else result
    how: How = HOW.take(Words(ruling), Context(step, by_id=True))
    more = result.more if isinstance(how, Shift) else ()
    if how is HIT and result.as_rolled:
        return result.as_rolled
    if isinstance(how, Shift):
        if not result.hit:
            raise Refusal("That blow missed, so it has no damage to change. Give the whole of it.")
        how = Flat(step.new_value(how, result.amount or 0))
    if how is not MISS and how is not HIT and result.amount is not None and not result.as_rolled:
        result = replace(result, as_rolled=replace(result, hit=True))
    hits = how is not MISS
    if hits != result.hit:  # the rolls would only contradict the log
        result = replace(result, hit=hits, contest="", faces="", parried=False)
    if isinstance(how, Amount):
        amount, faces = thrown(step, planned, how)
        written = f"{how} = {amount}" if how.dice else str(amount)
        kind = result.kind or terms.canonical(planned.kind)
        return replace(result, amount=amount, kind=kind, more=more, sum=written, faces=faces)
    if how is CRITICAL:
        return _as_critical(step, planned, result)
    if how is HALF:
        result = with_damage(step, planned, result) if result.amount is None else result
        whole = result.amount or 0
        halves = tuple((points // 2, kind) for points, kind in result.more)
        return replace(result, amount=whole // 2, more=halves, sum=f"{whole}/2 = {whole // 2}")
    return result
