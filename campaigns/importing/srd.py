"""The SRD's monsters, in the JSON of the 5e-bits database."""

from typing import Any

from campaigns.importing.attacks import Action, Routine
from campaigns.importing.loose_json import dig, list_at, text_at, texts_at
from campaigns.importing.stat_blocks import ABILITIES, Block


def monsters_in(document: Any) -> list[Any]:
    """Empty unless it is a list of monsters, or one."""
    entries = list_at(document, "results") or list_at(document)
    return entries if any(dig(each, "hit_points") is not None for each in entries) else []


def block_of(monster: Any) -> Block:
    # Any later armour class needs a spell or a condition.
    armour = next(iter(list_at(monster, "armor_class")), None)
    return Block(
        name=text_at(monster, "name") if isinstance(dig(monster, "name"), str | int) else "",
        max_hp=text_at(monster, "hit_points"),
        scores={"ac": text_at(armour, "value") or text_at(armour)}
        | {each: text_at(monster, each) for each in ABILITIES},
        modifiers={_trait(each): text_at(each, "value") for each in list_at(monster, "proficiencies")},
        resistances=texts_at(monster, "damage_resistances"),
        immunities=texts_at(monster, "damage_immunities"),
        vulnerabilities=texts_at(monster, "damage_vulnerabilities"),
        actions=[_action(each) for each in list_at(monster, "actions")],
    )


def _trait(proficiency: Any) -> str:
    index = text_at(proficiency, "proficiency", "index")
    save = index.removeprefix("saving-throw-")
    return f"{save}_save" if save != index else index.removeprefix("skill-")


def _action(action: Any) -> Action:
    damage = next(iter(list_at(action, "damage")), None)
    damage = next(iter(list_at(damage, "from", "options")), damage)  # in one hand or in two
    options = list_at(action, "action_options", "from", "options")
    choices = [list_at(each, "items") or [each] for each in options] or [list_at(action, "actions")]
    return Action(
        text_at(action, "name"),
        text_at(action, "desc"),
        text_at(action, "attack_bonus") if damage else "",
        text_at(damage, "damage_dice"),
        text_at(damage, "damage_type", "index") or text_at(damage, "damage_type", "name"),
        [_routine(each) for each in choices if each],
    )


def _routine(items: list[Any]) -> Routine:
    """Without what is no blow, such as a roar. A count such as `1d4` becomes 0, which is not used."""
    blows = (each for each in items if text_at(each, "type") not in ("ability", "magic"))
    counted = ((text_at(each, "action_name"), text_at(each, "count")) for each in blows)
    return [(name, int(count) if count.isdecimal() and len(count) < 3 else 0) for name, count in counted]
