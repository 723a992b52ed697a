"""Which rolls take the dice that a condition gives, and which conditions a roll uses up."""

from collections.abc import Iterable, Iterator

from rules.dice.bonus_dice import BonusDice, read_bonus_dice
from rules.dice.rolls import Cause
from rules.model.house_rules import HouseRules
from rules.model.pack import Occasion, Pack
from rules.model.state import Character
from rules.model.status import Status
from rules.packs.conditions import dice_from

DICE = "dice"  # what a cause does


def dice_causes(pack: Pack, rules: HouseRules, bearer: Character, occasion: Occasion) -> Iterator[Cause]:
    """Yield a cause for each of a character's conditions that gives dice on this occasion."""
    for status in bearer.statuses:
        if status.kind == "condition" and (dice := dice_from(pack, rules, status)):
            occasions = pack.condition(status.known_as).dice_on
            if occasion in occasions if occasions else occasion != "attacked":
                yield Cause(bearer.id, status.name, DICE, 0, dice=dice)


def dice_of(causes: Iterable[Cause]) -> BonusDice:
    """Return all the dice that these causes give to a roll, with those that are added first."""
    dice = [die for cause in causes if cause.dice for die in read_bonus_dice(cause.dice)]
    return tuple(sorted(dice, reverse=True))


def bears_on_every_roll(pack: Pack, condition: Status) -> bool:
    """Whether any roll of its bearer's uses up a `once` condition, and not only one that it alters."""
    rule = pack.condition(condition.known_as)
    return not (rule.on or rule.dice or condition.dice)
