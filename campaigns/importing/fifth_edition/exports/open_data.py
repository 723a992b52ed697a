"""Monsters in the JSON of the 5e-bits database, and in both of Open5e's."""

import re
from typing import Any

from campaigns.fifth_edition_text import short_name
from campaigns.importing.fifth_edition.attacks import read_attack
from campaigns.importing.fifth_edition.block import SCORES, Block, Routine
from campaigns.importing.fifth_edition.damage import take_damage
from campaigns.importing.fifth_edition.exports.block_parts import (
    add_entries,
    add_fields,
    add_prose,
    add_scores,
    signed,
)
from campaigns.importing.fifth_edition.sentences import plainly, sentences
from campaigns.importing.loose_json import dig, list_at, table_at, text_at, texts_at
from campaigns.importing.markup import plain

_SECTIONS = {
    "traits": ("special_abilities", "traits"),
    "actions": ("actions",),
    "bonus": ("bonus_actions",),
    "reactions": ("reactions",),
    "legendary": ("legendary_actions",),
}
_ACTION_TYPES = {"BONUS_ACTION": "bonus", "REACTION": "reactions", "LEGENDARY_ACTION": "legendary"}
_FRACTIONS = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}


def entries_in(document: Any) -> list[Any]:
    return list_at(document, "results") or list_at(document)


def monsters_in(document: Any) -> list[Any]:
    """Empty unless it is a list of monsters, or one."""
    entries = entries_in(document)
    return entries if any(dig(each, "hit_points") is not None for each in entries) else []


def _named(value: Any, *keys: str) -> str:
    return text_at(value, *keys, "name") or text_at(value, *keys)


def _armour(monster: Any) -> str:
    """Any later armour class needs a spell or a condition."""
    first, *later = list_at(monster, "armor_class") or [None]
    about = [text_at(monster, "armor_desc"), text_at(monster, "armor_detail")]
    about += [_named(each) for each in list_at(first, "armor")]
    for each in later:
        cause = _named(each, "spell") or _named(each, "condition") or text_at(each, "type")
        about.append(f"{text_at(each, 'value')} with {cause}")
    return _with_aside(text_at(first, "value") or text_at(first), ", ".join(filter(None, about)))


def _with_aside(value: str, aside: str) -> str:
    return f"{value} ({aside})" if value and aside else value


def _listed(table: dict[str, Any], unit: str = "") -> str:
    given = {key.replace("_", " "): each for key, each in table.items() if each and key != "unit"}
    return ", ".join(
        key if each is True else f"{key} {text_at(each)}{'' if isinstance(each, str) else unit}"
        for key, each in given.items()
    )


def _senses(monster: Any) -> str:
    kinds = ("blindsight", "darkvision", "tremorsense", "truesight")
    ranges = _listed({each: dig(monster, f"{each}_range") for each in kinds}, " ft.")
    passive = _listed({"passive perception": dig(monster, "passive_perception")})
    own = dig(monster, "senses")
    return own if isinstance(own, str) else ", ".join(filter(None, (_listed(table_at(own)), ranges, passive)))


def _modifiers(monster: Any) -> tuple[str, str]:
    """Its saves, and its skills."""
    saves = {each: dig(monster, f"{each}_save") for each in SCORES} | table_at(monster, "saving_throws")
    skills = table_at(monster, "skills") | table_at(monster, "skill_bonuses")
    for each in list_at(monster, "proficiencies"):
        index = text_at(each, "proficiency", "index")
        table = saves if index.startswith("saving-throw-") else skills
        table[re.sub("^(saving-throw|skill)-", "", index)] = dig(each, "value")

    def spelt(table: dict[str, Any]) -> str:
        given = {re.sub("[-_]", " ", key).title(): each for key, each in table.items() if each is not None}
        return ", ".join(f"{key} {signed(text_at(each))}" for key, each in given.items())

    return spelt(saves), spelt(skills)


def _defences(monster: Any, key: str) -> str:
    shown = text_at(monster, "resistances_and_immunities", f"{key}_display")
    listed = list_at(monster, key) or list_at(monster, "resistances_and_immunities", key)
    return shown or "; ".join(map(_named, listed))


def _price(action: Any) -> list[str]:
    usage = dig(action, "usage") or dig(action, "usage_limits")
    kind = text_at(usage, "type").lower().replace("_", " ")
    number = text_at(usage, "min_value") or text_at(usage, "times") or text_at(usage, "param")
    wordings = {
        "recharge on roll": f"Recharge {number}" if number == "6" else f"Recharge {number}-6",
        "per day": f"{number}/Day",
        "recharge after rest": "Recharges after a Long Rest"
        if texts_at(usage, "rest_types") == ["long"]
        else "Recharges after a Short or Long Rest",
    }
    cost = (
        text_at(action, "legendary_action_cost") if dig(action, "action_type") == "LEGENDARY_ACTION" else ""
    )
    return list(
        filter(None, (wordings.get(kind, kind), "" if cost in ("", "1") else f"Costs {cost} Actions"))
    )


def _damage(action: Any) -> str:
    """The first that its fields give."""
    damage = next(iter(list_at(action, "damage")), None)
    damage = next(iter(list_at(damage, "from", "options")), damage)  # in one hand or in two
    kind = text_at(damage, "damage_type", "index") or text_at(damage, "damage_type", "name")
    return f"{text_at(damage, 'damage_dice')} {kind} damage" if damage else ""


def _entry(block: Block, action: Any) -> tuple[str, str]:
    title, text = text_at(action, "name"), text_at(action, "desc")
    tags = [each for each in _price(action) if each.split()[0].lower() not in title.lower()]
    bonus, damage = signed(text_at(action, "attack_bonus")), _damage(action)
    if bonus and damage:
        attack = read_attack(sentences(plain(text)))
        theirs = take_damage(plainly(damage))[0][:1]
        if not attack and "attack" not in text.lower():
            hit = "" if text.lower().startswith("hit:") else f"Hit: {damage}. "
            text = f"Attack: {bonus} to hit. {hit}{text}"
        elif attack and attack.weapon.damage:
            own = f"{attack.weapon.bonus:+}", [attack.weapon.damage]
            block.in_doubt += [short_name(title)] if own != (bonus, [each.damage for each in theirs]) else []
    if short_name(title) == "multiattack":
        options = list_at(action, "action_options", "from", "options")
        choices = [list_at(each, "items") or [each] for each in options] or [list_at(action, "actions")]
        block.routines = [_routine(each) for each in choices if each]
    return " ".join([title, *(f"({each})" for each in tags)]), text


def _routine(items: list[Any]) -> Routine:
    """Without what is no blow, such as a roar. A count such as `1d4` becomes 0, which is not used."""
    blows = (each for each in items if text_at(each, "type") not in ("ability", "magic"))
    counted = ((text_at(each, "action_name"), text_at(each, "count")) for each in blows)
    return [(name, int(count) if count.isdecimal() and len(count) < 3 else 0) for name, count in counted]


def block_of(monster: Any) -> Block:
    block = Block(text_at(monster, "name") if isinstance(dig(monster, "name"), str | int) else "")
    kind = _with_aside(
        f"{_named(monster, 'size')} {_named(monster, 'type')}".strip(), text_at(monster, "subtype")
    )
    add_prose(block, ", ".join(filter(None, (kind, text_at(monster, "alignment")))))
    dice = text_at(monster, "hit_points_roll") or text_at(monster, "hit_dice")
    add_fields(
        block,
        ac=_armour(monster),
        hp=_with_aside(text_at(monster, "hit_points"), dice),
        speed=_listed(table_at(monster, "speed"), " ft.").removeprefix("walk ") or text_at(monster, "speed"),
        initiative=signed(text_at(monster, "initiative_bonus")),
    )
    add_scores(block, [text_at(monster, each) or text_at(monster, "ability_scores", each) for each in SCORES])
    saves, skills = _modifiers(monster)
    challenge, xp = text_at(monster, "challenge_rating"), text_at(monster, "xp")
    add_fields(
        block,
        saves=saves,
        skills=skills,
        vulnerable=_defences(monster, "damage_vulnerabilities"),
        resists=_defences(monster, "damage_resistances"),
        immune=_defences(monster, "damage_immunities"),
        conditions=_defences(monster, "condition_immunities"),
        senses=_senses(monster),
        languages=text_at(monster, "languages", "as_string") or text_at(monster, "languages"),
        challenge=_with_aside(_FRACTIONS.get(challenge, challenge), xp and f"{xp} XP"),
    )
    add_prose(block, text_at(monster, "desc"))
    by_section: dict[str, list[Any]] = {each: [] for each in _SECTIONS}
    for section, keys in _SECTIONS.items():
        for action in (each for key in keys for each in list_at(monster, key)):
            by_section[_ACTION_TYPES.get(text_at(action, "action_type"), section)].append(action)
    for section, actions in by_section.items():
        actions.sort(key=lambda each: text_at(each, "order_in_statblock").zfill(4))
        about = text_at(monster, "legendary_desc") if section == "legendary" else ""
        add_entries(block, section, [_entry(block, each) for each in actions], about)
    return block
