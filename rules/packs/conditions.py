"""What a pack makes of someone's conditions, apart from the dice of any one roll."""

from rules.dice.formulas import names_in, value_of
from rules.model import limits
from rules.model.house_rules import HouseRules, house_numbers
from rules.model.pack import Formula, Pack
from rules.model.state import Bearer, Character
from rules.model.status import Status
from rules.model.terms import ALL, CONCENTRATING, FLED
from rules.model.time import turns_left


def borne_as(pack: Pack, character: Bearer, name: str) -> list[Status]:
    """Return a character's conditions that go by this name, with a label or without."""
    theirs = character.bearing("condition").values()
    return [condition for condition in theirs if pack.find(name, [condition.known_as])]


def is_borne_once(pack: Pack, name: str) -> bool:
    """Whether a new label renames a condition instead of giving another, as its numbers must not add up."""
    rule = pack.condition(name)
    return bool(rule.levels or rule.bonus or rule.dice or rule.damage or rule.traits) and not (
        rule.recalls or rule.fragile
    )


def level_of(pack: Pack, condition: Status) -> int:
    """Return a condition's level, or 0 if it has none. One stored before it had levels is at the first."""
    return condition.level or min(1, pack.condition(condition.known_as).levels)


def worked_out(pack: Pack, condition: Status, formula: Formula, **others: int) -> int:
    """Return the value of a formula of a condition, at its level. A name that is not given counts as 0."""
    if not isinstance(formula, str):
        return int(formula)
    names = dict.fromkeys(names_in(formula), 0) | others
    return value_of(formula, names | {"level": level_of(pack, condition) or 1})


def bonus_from(pack: Pack, rules: HouseRules, condition: Status) -> int:
    """Return what a condition adds to every roll: the GM's number, or else the pack's."""
    if condition.bonus is not None:
        return condition.bonus
    formula = pack.condition(condition.known_as).bonus
    if not formula or (pack.has("conditions_apply") and not rules.conditions_apply):
        return 0
    return worked_out(pack, condition, formula, **house_numbers(rules))


def dice_from(pack: Pack, rules: HouseRules, condition: Status) -> str:
    """Return the dice that a condition adds to rolls: the GM's, or the pack's if the GM gave no number."""
    if condition.dice or condition.bonus is not None:
        return condition.dice
    dice = pack.condition(condition.known_as).dice
    return "" if dice and pack.has("conditions_apply") and not rules.conditions_apply else dice


def changes_from(pack: Pack, condition: Status) -> dict[str, int]:
    """Return what a condition adds to each of its bearer's traits. The GM's numbers beat the pack's."""
    if not (formulas := pack.condition(condition.known_as).traits):
        return condition.changes
    others = (name for name in formulas if not pack.find(name, condition.changes))
    return {name: worked_out(pack, condition, formulas[name]) for name in others} | condition.changes


def is_idle_from(pack: Pack, condition: Status) -> bool:
    """Whether a condition keeps its bearer from acting, as the GM said or else as the pack says."""
    return pack.condition(condition.known_as).idle if condition.idle is None else condition.idle


def idle_turns(pack: Pack, character: Character) -> int:
    """Return for how many turns conditions keep a character idle, or `limits.COUNT` if there is no end."""
    longest = 0
    for status in character.statuses:
        if status.kind == "condition" and is_idle_from(pack, status):
            left = 1 if status.lasts.until else turns_left(status.lasts, pack.turn_seconds)
            longest = max(longest, min(left or limits.COUNT, limits.COUNT))
    return longest


def has_fled(character: Character) -> bool:
    """Whether a character bears the condition of having fled, in any of its spellings."""
    return any(status.name in FLED.spellings for status in character.statuses if status.kind == "condition")


def can_act(pack: Pack, character: Character) -> bool:
    """Whether a character is up and no condition keeps them idle."""
    return character.up and not idle_turns(pack, character)


def ended_at_will(pack: Pack, character: Character) -> list[Status]:
    """Return the conditions that they could end on their turn, as by standing up."""
    theirs = [
        condition
        for condition in character.bearing("condition").values()
        if pack.condition(condition.known_as).offer_to_end
    ]
    return theirs if theirs and can_act(pack, character) else []


def can_keep_up(pack: Pack, character: Character) -> bool:
    """Whether a character can keep up what depends on them. Losing a turn to surprise does not end it."""
    return character.up and not any(
        status.kind == "condition"
        and is_idle_from(pack, status)
        and pack.condition(status.known_as).distracts
        for status in character.statuses
    )


def is_concentration(pack: Pack, name: str) -> bool:
    """Whether the condition of this name means that its bearer is concentrating."""
    return pack.condition(name).fragile or CONCENTRATING.matches(name)


def concentration_of(pack: Pack, character: Character) -> list[Status]:
    """Return the character's conditions that mean that they are concentrating."""
    theirs = character.bearing("condition").values()
    return [condition for condition in theirs if is_concentration(pack, condition.known_as)]


def most_hp(pack: Pack, character: Character) -> int:
    """Return how far they can be healed: to their maximum, unless a condition of the pack lowers it."""
    most = character.full_hp
    for status in character.statuses:
        if status.kind == "condition" and (formula := pack.condition(status.known_as).max_hp) is not None:
            most = min(most, max(1, worked_out(pack, status, formula, max_hp=character.full_hp)))
    return most


def is_immune(pack: Pack, character: Character, name: str) -> bool:
    """Whether their sheet or a condition makes them immune to a condition or a kind of damage."""
    conditions = character.bearing("condition").values() if pack.conditions else ()
    granted = [immunity for condition in conditions for immunity in pack.condition(condition.known_as).immune]
    return bool(pack.find(name, (*character.immune, *granted)))


def halves_damage(pack: Pack, character: Character, kind: str = "") -> bool:
    """Whether one of a character's conditions halves all the damage that they take, or this kind of it."""
    for status in character.statuses:
        if status.kind == "condition":
            rule = pack.condition(status.known_as)
            if rule.halves_damage or (kind and rule.resists and pack.find(kind, rule.resists)):
                return True
    return False


def kinds_that_differ(pack: Pack, character: Character) -> tuple[str, ...]:
    """Return the kinds of damage that a character resists, is immune to or is vulnerable to."""
    rules = [pack.condition(condition.known_as) for condition in character.bearing("condition").values()]
    immune = [*character.immune, *(name for rule in rules for name in rule.immune)]
    kinds = [
        *character.resist,
        *(kind for rule in rules for kind in rule.resists),
        *(name for name in immune if pack.health and pack.find(name, pack.health.kinds)),
        *character.vulnerable,
    ]
    return tuple(dict.fromkeys(kind for kind in kinds if kind != ALL.en))


def levels_of(pack: Pack, character: Character) -> dict[str, int]:
    """Return a character's level, or 0, in each condition that has levels, by the pack's name for it."""
    theirs = {
        pack.english(condition.known_as): level_of(pack, condition)
        for condition in character.bearing("condition").values()
    }
    return {name: theirs.get(name, 0) for name, rule in pack.conditions.items() if rule.levels}
