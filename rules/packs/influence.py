"""What bears on one roll: the conditions and tracks of its roller, and the conditions of their target."""

from collections.abc import Container, Iterable, Iterator, Mapping

from msgspec.structs import astuple

from rules.dice.checks import SURE_CRITICAL, SURE_TO_FAIL
from rules.dice.formulas import names_in
from rules.dice.rolls import Cause, Request
from rules.model.house_rules import HouseRules, house_numbers
from rules.model.messages import Message
from rules.model.pack import Changes, ConditionRule, Formula, Occasion, Pack, both
from rules.model.state import Character, Reach
from rules.model.status import Status
from rules.packs.conditions import bonus_from, can_act, level_of, worked_out
from rules.packs.sheet import formula_on, rests_on
from rules.packs.tracks import tracks_of, words_for

BONUS, FAILS, CRITICAL, RECALL = "bonus", "fails", "critical", "recall"
STRAIGHT = "straight"  # an option of ours, in a game whose conditions give its own
REACHES = ("melee", "ranged")
KEEPER = "keeper"  # in a formula: the other party to the attack is who keeps the condition up


def conditions_of(pack: Pack, character: Character) -> list[Status]:
    """Return their conditions, with the one that being down counts as and those that any of them includes."""
    theirs = [status for status in character.statuses if status.kind == "condition"]
    if pack.health and pack.health.down_counts_as and not character.up:
        theirs = _with_implied(pack, theirs, [pack.health.down_counts_as])
    included = [name for status in theirs for name in pack.condition(status.known_as).includes]
    return _with_implied(pack, theirs, included) if included else theirs


def _with_implied(pack: Pack, theirs: list[Status], implied: list[str]) -> list[Status]:
    """Return their conditions, with a plain one added for each implied name that they lack."""
    names = [status.known_as for status in theirs]
    return theirs + [
        Status("condition", name) for name in dict.fromkeys(implied) if not pack.find(name, names)
    ]


def changes_on(pack: Pack, rules: HouseRules, condition: Status, occasion: Occasion) -> Changes:
    """Return what a condition changes in one kind of roll, or nothing if the house rule turns that off."""
    on = pack.condition(condition.known_as).on
    return getattr(on, occasion) if on and rules.conditions_apply else {}


def what_is_known(condition: Status, reach: Reach | None, rival: Character | None) -> dict[str, bool]:
    """Return what a formula may ask of an attack, as far as it is known. `rival` is the other party to it."""
    known = {name: name == reach for name in REACHES} if reach else {}
    if (by := condition.by) and rival:
        known[KEEPER] = by.party == rival.party if by.party else by.who == rival.id
    return known


def turns_on_its_keeper(rule: ConditionRule) -> bool:
    """Whether what a condition does to attacks depends on who keeps it up."""
    formulas = (*rule.on.attack.values(), *rule.on.attacked.values()) if rule.on else ()
    return any(KEEPER in names_in(formula) for formula in formulas)


def needs_the_unknown(formula: Formula, known: Container[str]) -> bool:
    """Whether a formula asks about an attack's reach or keeper, and that is not known."""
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
    """Yield what their conditions do on this occasion. What turns on something unknown is left to the GM.

    A condition that they have several times, with different labels, counts once.
    """
    counted: set[tuple[str, str]] = set()
    for condition in conditions_of(pack, bearer):
        if pack.condition(condition.known_as).while_able and not can_act(pack, bearer):
            continue
        for what, formula in changes_on(pack, rules, condition, occasion).items():
            known = what_is_known(condition, reach, rival)
            change = pack.english(condition.known_as), what
            if needs_the_unknown(formula, known) or change in counted:
                continue
            names = {name: bool(trait and rests_on(pack, trait, name)) for name in names_in(formula)} | known
            if amount := worked_out(pack, condition, formula, **names | dict(house_numbers(rules))):
                counted.add(change)
                yield Cause(bearer.id, condition.name, what, amount)


def standing_causes(pack: Pack, rules: HouseRules, character: Character) -> Iterator[Cause]:
    """Yield the bonuses and reminders that a character's conditions and tracks bring to every roll."""
    for status in character.statuses:
        if status.kind == "condition":
            if bonus := bonus_from(pack, rules, status):
                yield Cause(character.id, status.name, BONUS, bonus)
            if 0 < (level := level_of(pack, status)) <= len(pack.condition(status.known_as).recalls):
                yield Cause(character.id, status.name, RECALL, level)
    if pack.tracks_give_bonus:
        for track in tracks_of(pack, character).values():
            if bonus := formula_on(pack, character, track.rule.bonus, now=track.now, most=track.most):
                yield Cause(character.id, track.name, BONUS, bonus)


def damage_from_conditions(pack: Pack, rules: HouseRules, fighter: Character, reach: Reach | None) -> int:
    """Return what a fighter's conditions add to the damage of a hit. An unknown reach is neither kind."""
    if not (fighter.statuses and rules.conditions_apply):
        return 0
    formulas = (
        pack.condition(name).damage for name in {own.known_as for own in conditions_of(pack, fighter)}
    )
    known = {**house_numbers(rules), **{name: name == reach for name in REACHES}}
    return sum(formula_on(pack, fighter, formula, **known) for formula in formulas if formula)


def with_causes(pack: Pack, options: Mapping[str, int], causes: Iterable[Cause]) -> dict[str, int]:
    """Return a roll's options with those that the causes give.

    An option that is on or off is on if anything gives it, and one that takes a number adds up.
    """
    given = dict(options)
    for cause in causes:
        if cause.what in (FAILS, CRITICAL):
            given[SURE_TO_FAIL if cause.what == FAILS else SURE_CRITICAL] = 1
        elif option := pack.options.get(cause.what):
            given[cause.what] = (
                1 if option.usual is None else given.get(cause.what, option.usual) + cause.amount
            )
    return given


def without_sway(pack: Pack, options: Mapping[str, int]) -> dict[str, int]:
    """Return the options of a `straight` roll: without that word, or any that a condition can turn on."""
    changed: set[str] = set()
    for rule in pack.conditions.values():
        if rule.on:
            changed.update(*astuple(rule.on))
    flags = {name for name, option in pack.options.items() if name in changed and option.usual is None}
    return {name: value for name, value in options.items() if name not in flags and name != STRAIGHT}


def because(pack: Pack, bearer: Character, cause: Cause) -> Message:
    """Return a cause in words, as in `advantage: Ana is prone`."""
    who, name = bearer.name, cause.name
    words = pack.both(pack.english(name)) if pack.english(name) in pack.conditions else words_for(pack, name)
    if name in pack.circumstances:
        words = pack.both(name)
    borne = bearer.bearing("condition").get(name)
    rule = pack.condition(borne.known_as if borne else name)
    if cause.what == BONUS or cause.dice:
        return Message("{bonus} for {name:both}", bonus=cause.dice or f"{cause.amount:+}", name=words)
    if cause.what == RECALL:
        means = both(rule.recalls[cause.amount - 1])
        return Message(
            "{who}, {name:both} {level}: {means:both}", who=who, name=words, level=cause.amount, means=means
        )
    if cause.what in (FAILS, CRITICAL):
        what = Message("fails without a roll") if cause.what == FAILS else Message("a hit is critical")
    else:
        what = Message("{text:both}", text=both(pack.options[cause.what].about or cause.what))
    if rule.levels or name in pack.circumstances:
        return Message("{what}: {who} has {name:both}", what=what, who=who, name=words)
    return Message("{what}: {who} is {name:both}", what=what, who=who, name=words)


def cancelling(pack: Pack, request: Request) -> list[Message]:
    """Return the words for each pair of a roll's options that cancel out."""
    given = request.test.names
    return [
        Message(
            "{one:both} and {other:both} cancel out",
            one=both(option.about or name),
            other=both(pack.options[option.cancels].about or option.cancels),
        )
        for name, option in pack.options.items()
        if option.cancels in pack.options and given.get(name) and given.get(option.cancels)
    ]


def ended_by_helplessness(pack: Pack, character: Character) -> list[Status]:
    """Return the conditions that end for someone who is down or idle: the fragile, and any that this ends."""
    if not (conditions := character.bearing("condition")):
        return []
    suffered = [status.known_as for status in conditions_of(pack, character)]
    ended = []
    for status in conditions.values():
        rule = pack.condition(status.known_as)
        if rule.fragile or any(pack.find(name, suffered) for name in rule.ended_by):
            ended.append(status)
    return ended
