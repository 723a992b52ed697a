"""The `fall` verb, which deals damage by height."""

from rules.dice.formulas import amount_of, value_of
from rules.dice.purposes import PurposeKind
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.language.numbers import Height
from rules.language.params import WHO
from rules.language.verb import Key, Param, Verb
from rules.mechanics.core.damage.wounds import hurt
from rules.mechanics.core.statuses.lifecycle import gain_own
from rules.model.events import EventKind
from rules.model.house_rules import house_numbers
from rules.model.messages import N_
from rules.model.state import Character
from rules.model.terms import OF, Term, canonical

FALL = PurposeKind("fall")

FELL = EventKind(
    "fell",
    N_("{who} falls {metres:decimal} m."),
    public=True,
    brief=N_("{metres:decimal} m × {rate} = {damage} damage"),
    restates=True,
)
FELL_METRES = EventKind("fell-metres", N_("{who} falls {height:decimal} m."), public=True, restates=True)
FELL_FEET = EventKind("fell-feet", N_("{who} falls {height:decimal} feet."), public=True, restates=True)


def fall(step: Step, who: list[Character], metres: str = "", feet: str = "") -> None:
    """Run `fall`: deal the pack's damage for a height, and give those hurt its condition, if any."""
    rule, height = step.pack.fall, metres or feet
    assert rule
    whole, _, decimals = height.partition(".")
    names = {**house_numbers(step.rules), "height": int(whole)}
    rate, dice = max(0, value_of(rule.each, names)), amount_of(rule.damage, names)
    in_proportion = int(whole + decimals) * rate // 10 ** len(decimals)
    kind = canonical(step.pack.spoken(rule.kind, step.language))
    for character in who:
        if metres and not rule.damage:
            step.tell(FELL, who=character, metres=metres, rate=rate, damage=in_proportion)
        else:
            step.tell(FELL_METRES if metres else FELL_FEET, who=character, height=height)
        hurt(step, character, in_proportion + max(0, step.total(dice, FALL(character.id))), kind)
        after = step.cast[character.id]
        is_hurt = (after.hp, after.temp_hp) != (character.hp, character.temp_hp)
        if rule.condition and is_hurt and not after.dead:
            gain_own(step, after, rule.condition)


def _height_param(unit: Term, ask: str, refusal: str) -> Param:
    """Return the parameter for a height in one unit, for games that measure in that unit."""
    return Param(unit, Height(unit, refusal), ask, required=True, lead=OF, unit=unit, needs=unit.en)


_IN_METRES = _height_param(
    Term("metres", "metros", "metre", "metro", "meters", "meter", "m"),
    N_("how many metres"),
    N_('"{word}" is not a height. Give metres, such as 3 or 2.5.'),
)
_IN_FEET = _height_param(
    Term("feet", "pies", "foot", "pie", "ft", "'"),
    N_("how many feet"),
    N_('"{word}" is not a height. Give feet, such as 30.'),
)


class Falls(Mechanic):
    """The `fall` verb, in metres or feet as the pack has it."""

    section = Section.HARM
    verbs = (
        Verb(
            Term("fall", "caer", "caída"),
            N_("Fall from a height."),
            (WHO, _IN_METRES, _IN_FEET),
            fall,
            Key("fall", "f", N_("fall")),
            needs="fall",
        ),
    )
