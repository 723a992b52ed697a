"""Changing the house rules."""

from typing import Any

from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.language.kinds import Choice, Switch
from rules.language.numbers import Changeable, Number, Shift
from rules.language.params import option
from rules.language.verb import Kind, Verb
from rules.model.events import EventKind
from rules.model.house_rules import HOUSE_RULES, HouseRule
from rules.model.messages import N_, Incomplete
from rules.model.records import replace
from rules.model.terms import NPCS, Term
from rules.packs.sheet import ruled

RULED = EventKind("ruled", N_("House rule: {key:rule} is now {value:value} (was {before:value})."))

ZERO_HP = Choice(Term("down", "caído"), Term("dead", "muerto"), NPCS)


def _kind_of(rule: HouseRule) -> Kind:
    """Return the kind of argument that sets a house rule: a switch, a choice or a number."""
    if isinstance(rule.default, bool):
        return Switch()
    return ZERO_HP if isinstance(rule.default, str) else Changeable(Number(rule.low, rule.high))


def rule(step: Step, **given: int | bool | str | Shift) -> None:
    """Run `rule`: change house rules, and tell each one that changes."""
    if not given:
        raise Incomplete("Give a rule and its value, as in `rule fire_small=8`.")
    for key, change in given.items():
        before = ruled(step.pack, step.rules, key)
        value = step.new_value(change, before) if isinstance(before, int) else change
        if value != before:
            step.tell(RULED, key=key, value=value, before=before)
            changes: dict[str, Any] = {key: value}
            step.rules = replace(step.rules, **changes)


RULE = Verb(
    Term("rule", "regla"),
    N_("Change house rules for this campaign."),
    tuple(
        option(house_rule.term, _kind_of(house_rule), house_rule.meaning, needs=house_rule.term.en)
        for house_rule in HOUSE_RULES
    ),
    rule,
    needs="house rules",
)

VERBS = (RULE,)


class HouseRuling(Mechanic):
    """The `rule` verb."""

    section = Section.CAMPAIGN
    verbs = VERBS
