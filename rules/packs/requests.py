"""From a character and a trait to the roll that their game asks of them."""

from collections.abc import Mapping
from functools import lru_cache

from rules.dice.bonus_dice import BonusDice
from rules.dice.checks import Check, names_used, takes_bonus_dice
from rules.dice.effort import check_roll_dice
from rules.dice.formulas import value_of
from rules.dice.purposes import Purpose
from rules.dice.rolls import Cause, Request
from rules.model.house_rules import HouseRules, house_numbers
from rules.model.messages import Refusal, Wording
from rules.model.pack import Occasion, Pack, RollRule, Use
from rules.model.scene import Scene
from rules.model.state import Character, Reach
from rules.packs.bonus_dice import dice_causes, dice_of
from rules.packs.circumstances import Switches, causes_of_circumstances
from rules.packs.influence import (
    BONUS,
    CRITICAL,
    FAILS,
    RECALL,
    STRAIGHT,
    causes_from,
    standing_causes,
    with_causes,
    without_sway,
)
from rules.packs.sheet import is_percentage, is_save, points_of
from rules.packs.shelf import pack_of

# The pack's own options, and `need`, `difficulty`, `harder` or `penalty`.
Options = Mapping[str, int]


@lru_cache(maxsize=4096)
def check_for(
    pack: Pack,
    kind: str,
    rules: HouseRules,
    trait: int,
    bonus: int,
    options: tuple[tuple[str, int], ...],
    dice: BonusDice = (),
) -> Check:
    """Return one of the pack's rolls with these numbers filled in, or refuse it for having too many dice."""
    usual = pack.usual_options
    names = {**house_numbers(rules), **usual, "penalty": 0, **dict(options), "trait": trait, "bonus": bonus}
    return check_roll_dice(Check(pack.rolls[kind], names, dice))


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
    occasion: Occasion = "check",
    target: Character | None = None,
    reach: Reach | None = None,
    switches: Switches | None = None,
) -> Request:
    """Return the roll that a character must make, with all that their conditions and tracks do to it.

    `kind` names one of the pack's rolls. Someone who could not make it is refused. The `switches` are
    those of the running command, unless they are given.
    """
    pack = pack_of(scene.campaign)
    if bonus and "bonus" not in names_used(pack.rolls[kind]):
        raise Refusal("This game's roll takes no bonus: its pack does not use one.")
    if options and "need" in options and "target" not in names_used(pack.rolls[kind]):
        raise Refusal("This game's roll has no need to set: its pack does not use `target`.")
    points = points_of(pack, character, trait, percent_too=kind == pack.uses.percentage) if trait else 0
    occasion = "save" if occasion == "check" and is_save(pack, trait) else occasion
    causes = _causes(
        scene,
        kind,
        character,
        trait,
        occasion,
        target,
        reach,
        scene.switches if switches is None else switches,
    )
    if options and options.get(STRAIGHT) and pack.has("straight"):
        causes = [cause for cause in causes if cause.what not in (FAILS, *pack.options)]
        options = without_sway(pack, options)
    if causes:
        options = with_causes(pack, options or {}, causes)
        bonus += sum(cause.amount for cause in causes if cause.what == BONUS)
    if pack.breath and character.breath:
        bonus += pack.breath.bonus * character.breath.failures
    if (character.statuses or (target and target.statuses)) and takes_bonus_dice(pack.rolls[kind]):
        causes += dice_causes(pack, scene.rules, character, occasion)
        causes += dice_causes(pack, scene.rules, target, "attacked") if target else ()
    given = tuple(options.items()) if options else ()
    check = check_for(pack, kind, scene.rules, points, bonus, given, dice_of(causes) if causes else ())
    return Request(
        character.id, trait, kind, check, purpose, label, causes=tuple(causes), is_save=occasion == "save"
    )


def _causes(
    scene: Scene,
    kind: str,
    roller: Character,
    trait: str,
    occasion: Occasion,
    target: Character | None,
    reach: Reach | None,
    switches: Switches,
) -> list[Cause]:
    """Return what the roller's and the target's state bring to a roll, as far as that roll uses it."""
    pack, rules = pack_of(scene.campaign), scene.rules
    causes = list(standing_causes(pack, rules, roller)) if roller.statuses or pack.tracks_give_bonus else []
    if pack.has("conditions_apply"):
        causes += causes_from(pack, rules, roller, occasion, trait, reach, target)
        if target:
            causes += causes_from(pack, rules, target, "attacked", trait, reach, roller)
    if pack.circumstances:
        causes += causes_of_circumstances(scene, roller, occasion, trait, switches)
        if target:
            causes += causes_of_circumstances(scene, target, "attacked", trait, switches)
    used = names_used(pack.rolls[kind]) if causes else ()
    return [cause for cause in causes if cause.what in used or cause.what in (FAILS, CRITICAL, RECALL)]


def kind_for(pack: Pack, use: Use, character: Character, trait: str) -> str:
    """Return the name of a trait's roll: the percentage roll if it applies, its own, or the usual one."""
    if pack.uses.percentage and is_percentage(pack, character, trait):
        return pack.uses.percentage
    if use == "roll" and (called := pack.find(trait, _rolls_for_traits(pack))):
        return called
    return pack.roll_for(use)


def _rolls_for_traits(pack: Pack) -> list[str]:
    """Return the names of the pack's rolls, apart from those for attacks and effects."""
    taken = {pack.attack.roll, *(effect.roll for effect in pack.effects.values())}
    return [name for name in pack.rolls if name not in taken]


def usual_difficulty(scene: Scene, use: Use) -> int:
    """Return the difficulty of a command's roll when none is given, which `difficulty+=1` adds to."""
    pack = pack_of(scene.campaign)
    rule = pack.rolls[pack.roll_for(use)]
    usual = pack.usual_options
    return value_of(
        rule.difficulty or 0, {**house_numbers(scene.rules), **usual, "trait": 0, "bonus": 0, "penalty": 0}
    )


def check_options(pack: Pack, options: Options, *others: str) -> None:
    """Refuse any option that is neither the pack's nor one of the `others`."""
    for name in options:
        if name not in pack.options and name not in others:
            raise Refusal('This game has no option "{word}".', word=name)


@lru_cache(maxsize=256)
def plain_check(dice: str, rules: HouseRules, add: int | None = None) -> Check:
    """Return a roll that is neither passed nor failed. With something to `add`, it is called as a total."""
    rule = RollRule(dice, {"rolled": True}, ("rolled",), add=0 if add is None else "trait")
    return Check(rule, {**house_numbers(rules), "trait": add or 0})
