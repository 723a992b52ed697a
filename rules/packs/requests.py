"""From a character and a trait to the roll that their game asks of them."""

from collections.abc import Mapping
from functools import lru_cache

from rules.dice.checks import Check, names_used
from rules.dice.effort import check_roll_dice
from rules.dice.formulas import value_of
from rules.dice.purposes import Purpose
from rules.dice.rolls import Request
from rules.model.house_rules import HouseRules, house_numbers
from rules.model.messages import Refusal, Wording
from rules.model.pack import Pack, RollRule, Use
from rules.model.scene import Scene
from rules.model.state import Character
from rules.packs.sheet import is_percentage, points_of, standing_bonus
from rules.packs.shelf import pack_of

# The pack's own options, and `need`, `difficulty`, `harder` or `penalty`.
Options = Mapping[str, int]


@lru_cache(maxsize=4096)
def check_for(
    pack: Pack, kind: str, rules: HouseRules, trait: int, bonus: int, options: tuple[tuple[str, int], ...]
) -> Check:
    usual = pack.usual_options
    names = {**house_numbers(rules), **usual, "penalty": 0, **dict(options), "trait": trait, "bonus": bonus}
    return check_roll_dice(Check(pack.rolls[kind], names))


def request_for(
    scene: Scene,
    kind: str,
    character: Character,
    trait: str,
    purpose: Purpose,
    *,
    bonus: int = 0,
    options: Options | None = None,
    label: Wording = "",
) -> Request:
    """`kind` names one of the pack's rolls. Refuses someone who could not make it."""
    pack = pack_of(scene.campaign)
    if bonus and "bonus" not in names_used(pack.rolls[kind]):
        raise Refusal("This game's roll takes no bonus: its pack does not use one.")
    if options and "need" in options and "target" not in names_used(pack.rolls[kind]):
        raise Refusal("This game's roll has no need to set: its pack does not use `target`.")
    points = points_of(pack, character, trait, percent_too=kind == pack.uses.percentage) if trait else 0
    given = tuple(options.items()) if options else ()
    check = check_for(pack, kind, scene.rules, points, bonus + standing_bonus(pack, character), given)
    return Request(character.id, trait, kind, check, purpose, label)


def kind_for(pack: Pack, use: Use, character: Character, trait: str) -> str:
    """A percentage has a roll of its own in some games, and so has a trait that a roll is called after."""
    if pack.uses.percentage and is_percentage(pack, character, trait):
        return pack.uses.percentage
    if use == "roll" and (called := pack.find(trait, _rolls_for_traits(pack))):
        return called
    return pack.roll_for(use)


def _rolls_for_traits(pack: Pack) -> list[str]:
    taken = {pack.attack.roll, *(each.roll for each in pack.effects.values())}
    return [each for each in pack.rolls if each not in taken]


def usual_difficulty(scene: Scene, use: Use) -> int:
    """What `difficulty+=1` adds to."""
    pack = pack_of(scene.campaign)
    rule = pack.rolls[pack.roll_for(use)]
    usual = pack.usual_options
    return value_of(
        rule.difficulty or 0, {**house_numbers(scene.rules), **usual, "trait": 0, "bonus": 0, "penalty": 0}
    )


def check_options(pack: Pack, options: Options, *others: str) -> None:
    for name in options:
        if name not in pack.options and name not in others:
            raise Refusal('This game has no option "{word}".', word=name)


@lru_cache(maxsize=256)
def plain_check(dice: str, rules: HouseRules, add: int = 0) -> Check:
    """For a number that is neither passed nor failed, such as initiative."""
    rule = RollRule(dice, {"rolled": True}, ("rolled",), add="trait")
    return Check(rule, {**house_numbers(rules), "trait": add})
