"""What bears on one roll: the conditions and tracks of its roller, and the conditions of their target."""

from collections.abc import Container, Iterable, Iterator, Mapping

from rules.dice.checks import SURE_CRITICAL, SURE_TO_FAIL
from rules.dice.formulas import names_in
from rules.dice.rolls import Cause
from rules.model.house_rules import HouseRules, house_numbers
from rules.model.messages import Message
from rules.model.pack import Changes, ConditionRule, Formula, Occasion, Pack, both
from rules.model.state import Character, Reach
from rules.model.status import Status
from rules.packs.conditions import bonus_from, level_of, worked_out
from rules.packs.sheet import formula_on, rests_on
from rules.packs.tracks import tracks_of, words_for

BONUS, FAILS, CRITICAL, RECALL = "bonus", "fails", "critical", "recall"
STRAIGHT = "straight"  # an option of ours, in a game whose conditions give its own
REACHES = ("melee", "ranged")
KEEPER = "keeper"  # in a formula: the other party to the attack is who keeps the condition up


def conditions_of(pack: Pack, character: Character) -> list[Status]:
    """Return their conditions, with the one that being down counts as and those that any of them includes."""
    theirs = [each for each in character.statuses if each.kind == "condition"]
    if pack.health and pack.health.down_counts_as and not character.up:
        theirs = _with_implied(pack, theirs, [pack.health.down_counts_as])
    included = [name for each in theirs for name in pack.condition(each.name).includes]
    return _with_implied(pack, theirs, included) if included else theirs


def _with_implied(pack: Pack, theirs: list[Status], implied: list[str]) -> list[Status]:
    names = [each.name for each in theirs]
    return theirs + [
        Status("condition", name) for name in dict.fromkeys(implied) if not pack.find(name, names)
    ]


def changes_on(pack: Pack, rules: HouseRules, condition: Status, occasion: Occasion) -> Changes:
    on = pack.condition(condition.name).on
    return getattr(on, occasion) if on and rules.conditions_apply else {}


def what_is_known(condition: Status, reach: Reach | None, rival: Character | None) -> dict[str, bool]:
    """Return what a formula may ask of an attack, as far as it is known. `rival` is the other party to it."""
    known = {name: name == reach for name in REACHES} if reach else {}
    if (by := condition.by) and rival:
        known[KEEPER] = by.party == rival.party if by.party else by.who == rival.id
    return known


def turns_on_its_keeper(rule: ConditionRule) -> bool:
    formulas = (*rule.on.attack.values(), *rule.on.attacked.values()) if rule.on else ()
    return any(KEEPER in names_in(formula) for formula in formulas)


def needs_the_unknown(formula: Formula, known: Container[str]) -> bool:
    return any(name in (*REACHES, KEEPER) and name not in known for name in names_in(formula))


def causes_from(
    pack: Pack,
    rules: HouseRules,
    bearer: Character,
    occasion: Occasion,
    trait: str,
    reach: Reach | None = None,
    rival: Character | None = None,
) -> Iterator[Cause]:
    """Yield what their conditions do on this occasion. What turns on something unknown is left to the GM."""
    for condition in conditions_of(pack, bearer):
        for what, formula in changes_on(pack, rules, condition, occasion).items():
            known = what_is_known(condition, reach, rival)
            if needs_the_unknown(formula, known):
                continue
            names = {name: bool(trait and rests_on(pack, trait, name)) for name in names_in(formula)} | known
            if amount := worked_out(pack, condition, formula, **names | dict(house_numbers(rules))):
                yield Cause(bearer.id, condition.name, what, amount)


def standing_causes(pack: Pack, rules: HouseRules, character: Character) -> Iterator[Cause]:
    """Those that bear on every roll of theirs."""
    for each in character.statuses:
        if each.kind == "condition":
            if bonus := bonus_from(pack, rules, each):
                yield Cause(character.id, each.name, BONUS, bonus)
            if 0 < (level := level_of(pack, each)) <= len(pack.condition(each.name).recalls):
                yield Cause(character.id, each.name, RECALL, level)
    if pack.tracks_give_bonus:
        for track in tracks_of(pack, character).values():
            if bonus := formula_on(pack, character, track.rule.bonus, now=track.now, most=track.most):
                yield Cause(character.id, track.name, BONUS, bonus)


def with_causes(pack: Pack, options: Mapping[str, int], causes: Iterable[Cause]) -> dict[str, int]:
    """An option that is on or off is on if anything gives it, and one that takes a number adds up."""
    given = dict(options)
    for each in causes:
        if each.what in (FAILS, CRITICAL):
            given[SURE_TO_FAIL if each.what == FAILS else SURE_CRITICAL] = 1
        elif option := pack.options.get(each.what):
            given[each.what] = 1 if option.usual is None else given.get(each.what, option.usual) + each.amount
    return given


def without_sway(pack: Pack, options: Mapping[str, int]) -> dict[str, int]:
    """For a `straight` roll: less whatever a condition could have turned on."""
    tables = (
        getattr(it.on, each) for it in pack.conditions.values() if it.on for each in it.on.__struct_fields__
    )
    flags = {
        name for each in tables for name in each if name in pack.options and pack.options[name].usual is None
    }
    return {name: value for name, value in options.items() if name not in flags and name != STRAIGHT}


def because(pack: Pack, bearer: Character, cause: Cause) -> Message:
    """As in `advantage: Ana is prone`."""
    who, name = bearer.name, cause.name
    words = pack.both(pack.english(name)) if pack.english(name) in pack.conditions else words_for(pack, name)
    if cause.what == BONUS:
        return Message("{bonus} for {name:both}", bonus=f"{cause.amount:+}", name=words)
    if cause.what == RECALL:
        means = both(pack.condition(name).recalls[cause.amount - 1])
        return Message(
            "{who}, {name:both} {level}: {means:both}", who=who, name=words, level=cause.amount, means=means
        )
    if cause.what in (FAILS, CRITICAL):
        what = Message("fails without a roll") if cause.what == FAILS else Message("a hit is critical")
    else:
        what = Message("{text:both}", text=both(pack.options[cause.what].about or cause.what))
    if pack.condition(name).levels:
        return Message("{what}: {who} has {name:both}", what=what, who=who, name=words)
    return Message("{what}: {who} is {name:both}", what=what, who=who, name=words)
