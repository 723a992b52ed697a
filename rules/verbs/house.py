"""Changing the house rules."""

from msgspec.structs import replace

from rules.events import EventKind
from rules.grammar.kinds import Choice, Switch
from rules.grammar.numbers import Changeable, Number, Shift, settled
from rules.grammar.params import option
from rules.grammar.verb import Kind, Verb
from rules.house_rules import HOUSE_RULES, HouseRule
from rules.messages import N_, Incomplete
from rules.scene import Scene
from rules.terms import NPCS, Term

RULED = EventKind("ruled", N_("House rule: {key:rule} is now {value:value} (was {before:value})."))

ZERO_HP = Choice(Term("down", "caído"), Term("dead", "muerto"), NPCS)


def _kind_of(rule: HouseRule) -> Kind:
    if isinstance(rule.default, bool):
        return Switch()
    return ZERO_HP if isinstance(rule.default, str) else Changeable(Number(rule.low, rule.high))


def rule(scene: Scene, **given: int | bool | str | Shift) -> None:
    if not given:
        raise Incomplete("Give a rule and its value, as in `rule fire_small=8`.")
    changes = {key: settled(scene, value, getattr(scene.rules, key)) for key, value in given.items()}
    for key, value in changes.items():
        if value != getattr(scene.rules, key):
            scene.tell(RULED, key=key, value=value, before=getattr(scene.rules, key))
    scene.rules = replace(scene.rules, **changes)


RULE = Verb(
    Term("rule", "regla"),
    N_("Change house rules for this campaign."),
    tuple(option(each.term, _kind_of(each), each.meaning) for each in HOUSE_RULES),
    rule,
)

VERBS = (RULE,)
