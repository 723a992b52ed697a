"""Changing the house rules."""

from typing import Any

from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.language.kinds import Choice, Switch
from rules.language.numbers import Changeable, Number, Shift
from rules.language.params import option
from rules.language.verb import Kind, Verb
from rules.model.events import EventKind, Remark
from rules.model.house_rules import HOUSE_RULES, ONE_DIE, HouseRule
from rules.model.messages import N_, Incomplete
from rules.model.one_die import changes_for
from rules.model.records import replace
from rules.model.terms import NO, NPCS, Term
from rules.packs.sheet import ruled

RULED = EventKind(
    "ruled",
    N_("House rule: {key:rule} is now {value:value} (was {before:value})."),
    brief="{key:rule} {before:value} → {value:value}",
)
OWN_DIFFICULTY = Remark(
    "own-difficulty", N_("Check the difficulty that you gave to {actions:all}, as it stays the same.")
)

_SHARED_SIDES = {f"d{sides}": sides for sides in (10, 6)}
_SHARED_DIE = Choice(*(Term(die, die, str(sides)) for die, sides in _SHARED_SIDES.items()), NO, whole=True)
ZERO_HP = Choice(Term("down", "caído"), Term("dead", "muerto"), NPCS)


def _kind_of(rule: HouseRule) -> Kind:
    """Return the kind of argument that sets a house rule: a switch, a choice or a number."""
    if rule is ONE_DIE:
        return _SHARED_DIE
    if isinstance(rule.default, bool):
        return Switch()
    return ZERO_HP if isinstance(rule.default, str) else Changeable(Number(rule.low, rule.high))


def rule(step: Step, **given: int | bool | str | Shift) -> None:
    """Run `rule`: change house rules, and tell each one that changes."""
    if not given:
        raise Incomplete("Give a rule and its value, as in `rule fire_small=8`.")
    if die := given.pop(ONE_DIE.term.en, None):
        rule(step, **changes_for(step.rules, _SHARED_SIDES.get(str(die))))
        fixed = [action.name for action in step.actions.values() if action.running and action.difficulty]
        if fixed:
            step.remark(OWN_DIFFICULTY(actions=fixed))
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
