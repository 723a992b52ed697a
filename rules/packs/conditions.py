"""What a pack makes of someone's conditions, apart from the dice of any one roll."""

from rules.dice.formulas import names_in, value_of
from rules.model import limits
from rules.model.house_rules import HouseRules, house_numbers
from rules.model.pack import Formula, Pack
from rules.model.state import Character
from rules.model.status import Status
from rules.model.terms import CONCENTRATING, FLED
from rules.model.time import turns_left


def level_of(pack: Pack, condition: Status) -> int:
    """0 if it has none. One that was stored before its game gave it levels is at the first."""
    return condition.level or min(1, pack.condition(condition.name).levels)


def worked_out(pack: Pack, condition: Status, formula: Formula, **others: int) -> int:
    """A name that this occasion does not have counts as 0."""
    if not isinstance(formula, str):
        return int(formula)
    names = dict.fromkeys(names_in(formula), 0) | others
    return value_of(formula, names | {"level": level_of(pack, condition) or 1})


def bonus_from(pack: Pack, rules: HouseRules, condition: Status) -> int:
    if condition.bonus is not None:
        return condition.bonus
    formula = pack.condition(condition.name).bonus
    if not formula or (pack.has("conditions_apply") and not rules.conditions_apply):
        return 0
    return worked_out(pack, condition, formula, **house_numbers(rules))


def changes_from(pack: Pack, condition: Status) -> dict[str, int]:
    """To its bearer's traits. The GM's stand in for the pack's."""
    if not (formulas := pack.condition(condition.name).traits):
        return condition.changes
    others = (name for name in formulas if not pack.find(name, condition.changes))
    return {name: worked_out(pack, condition, formulas[name]) for name in others} | condition.changes


def is_idle_from(pack: Pack, condition: Status) -> bool:
    return pack.condition(condition.name).idle if condition.idle is None else condition.idle


def idle_turns(pack: Pack, character: Character) -> int:
    """For how many turns they make no rolls for actions: the most that there are, if it has no end."""
    longest = 0
    for each in character.statuses:
        if each.kind == "condition" and is_idle_from(pack, each):
            left = 1 if each.lasts.until else turns_left(each.lasts, pack.turn_seconds)
            longest = max(longest, min(left or limits.COUNT, limits.COUNT))
    return longest


def has_fled(character: Character) -> bool:
    return any(each.name in FLED.spellings for each in character.statuses if each.kind == "condition")


def can_act(pack: Pack, character: Character) -> bool:
    return character.up and not idle_turns(pack, character)


def ended_at_will(pack: Pack, character: Character) -> list[Status]:
    """Return the conditions that they could end on their turn, as by standing up."""
    theirs = [
        each for name, each in character.bearing("condition").items() if pack.condition(name).offer_to_end
    ]
    return theirs if theirs and can_act(pack, character) else []


def can_keep_up(pack: Pack, character: Character) -> bool:
    """Whether what depends on them goes on. Merely losing a turn, as by surprise, does not end it."""
    return character.up and not any(
        each.kind == "condition" and is_idle_from(pack, each) and pack.condition(each.name).distracts
        for each in character.statuses
    )


def concentration_of(pack: Pack, character: Character) -> list[Status]:
    theirs = character.bearing("condition").values()
    return [each for each in theirs if pack.condition(each.name).fragile or CONCENTRATING.matches(each.name)]


def most_hp(pack: Pack, character: Character) -> int:
    """Return how far they can be healed: to their maximum, unless a condition of the pack lowers it."""
    most = character.full_hp
    for each in character.statuses:
        if each.kind == "condition" and (formula := pack.condition(each.name).max_hp) is not None:
            most = min(most, max(1, worked_out(pack, each, formula, max_hp=character.full_hp)))
    return most


def is_immune(pack: Pack, character: Character, name: str) -> bool:
    """Whether their sheet or a condition makes them immune to a condition or a kind of damage."""
    conditions = character.bearing("condition") if pack.conditions else ()
    granted = [each for condition in conditions for each in pack.condition(condition).immune]
    return bool(pack.find(name, (*character.immune, *granted)))


def halves_damage(pack: Pack, character: Character) -> bool:
    return any(
        pack.condition(each.name).halves_damage for each in character.statuses if each.kind == "condition"
    )


def levels_of(pack: Pack, character: Character) -> dict[str, int]:
    """Of each condition to which the pack gives levels, by the pack's name for it."""
    theirs = {
        pack.english(name): level_of(pack, each) for name, each in character.bearing("condition").items()
    }
    return {name: theirs.get(name, 0) for name, rule in pack.conditions.items() if rule.levels}
