"""Reads monsters in the JSON of the 5e-bits database, and in both of Open5e's."""

import re
from typing import Any

from campaigns.fifth_edition_text import short_name
from campaigns.importing.fifth_edition.attacks import read_attack
from campaigns.importing.fifth_edition.block import SCORES, Routine, StatBlock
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
    """Return a document's entries, whether it is a page of results, a list or a single one."""
    return list_at(document, "results") or list_at(document)


def monsters_in(document: Any) -> list[Any]:
    """Return a document's entries if they are monsters, or else none."""
    entries = entries_in(document)
    return entries if any(dig(entry, "hit_points") is not None for entry in entries) else []


def _name_at(value: Any, *keys: str) -> str:
    """Return the `name` of the object at a path of keys, or the text that stands there in its place."""
    return text_at(value, *keys, "name") or text_at(value, *keys)


def _armour(monster: Any) -> str:
    """Return a monster's first armour class, with its source and any other classes in brackets."""
    first, *later = list_at(monster, "armor_class") or [None]
    about = [text_at(monster, "armor_desc"), text_at(monster, "armor_detail")]
    about += [_name_at(piece) for piece in list_at(first, "armor")]
    for other in later:
        cause = _name_at(other, "spell") or _name_at(other, "condition") or text_at(other, "type")
        about.append(f"{text_at(other, 'value')} with {cause}")
    return _with_aside(text_at(first, "value") or text_at(first), ", ".join(filter(None, about)))


def _with_aside(value: str, aside: str) -> str:
    """Return a value with an aside in brackets, if there are both."""
    return f"{value} ({aside})" if value and aside else value


def _listed(table: dict[str, Any], unit: str = "") -> str:
    """Return speeds or senses as a stat block prints them: `fly 60 ft., hover`."""
    given = {key.replace("_", " "): value for key, value in table.items() if value and key != "unit"}
    return ", ".join(
        key if value is True else f"{key} {text_at(value)}{'' if isinstance(value, str) else unit}"
        for key, value in given.items()
    )


def _senses(monster: Any) -> str:
    """Return a monster's senses as a stat block prints them."""
    kinds = ("blindsight", "darkvision", "tremorsense", "truesight")
    ranges = _listed({kind: dig(monster, f"{kind}_range") for kind in kinds}, " ft.")
    passive = _listed({"passive perception": dig(monster, "passive_perception")})
    own = dig(monster, "senses")
    return own if isinstance(own, str) else ", ".join(filter(None, (_listed(table_at(own)), ranges, passive)))


def _saves_and_skills(monster: Any) -> tuple[str, str]:
    """Return a monster's saves and its skills, each as a stat block prints them."""
    saves = {score: dig(monster, f"{score}_save") for score in SCORES} | table_at(monster, "saving_throws")
    skills = table_at(monster, "skills") | table_at(monster, "skill_bonuses")
    for proficiency in list_at(monster, "proficiencies"):
        index = text_at(proficiency, "proficiency", "index")
        table = saves if index.startswith("saving-throw-") else skills
        table[re.sub("^(saving-throw|skill)-", "", index)] = dig(proficiency, "value")

    def spelt(table: dict[str, Any]) -> str:
        """Return bonuses by name as one text, such as `Stealth +6, Perception +2`."""
        given = {re.sub("[-_]", " ", key).title(): value for key, value in table.items() if value is not None}
        return ", ".join(f"{key} {signed(text_at(value))}" for key, value in given.items())

    return spelt(saves), spelt(skills)


def _defences(monster: Any, key: str) -> str:
    """Return one list of a monster's resistances, immunities or vulnerabilities as text."""
    shown = text_at(monster, "resistances_and_immunities", f"{key}_display")
    listed = list_at(monster, key) or list_at(monster, "resistances_and_immunities", key)
    return shown or "; ".join(map(_name_at, listed))


def _price_tags(action: Any) -> list[str]:
    """Return the tags for an action's title that say what it costs, such as `Recharge 5-6`."""
    usage = dig(action, "usage") or dig(action, "usage_limits")
    spells = list_at(action, "spellcasting", "spells")
    if not usage and len(spells) == 1 and dig(spells[0], "usage", "times"):  # as a mephit's one spell has
        usage = dig(spells[0], "usage")
    kind = text_at(usage, "type").lower().replace("_", " ")
    number = text_at(usage, "min_value") or text_at(usage, "times") or text_at(usage, "param")
    wordings = {
        "recharge on roll": f"Recharge {number}" if number == "6" else f"Recharge {number}-6",
        "per day": f"{number}/Day",
        "recharge after rest": "Recharges after a Long Rest"
        if texts_at(usage, "rest_types") == ["long"]
        else "Recharges after a Short or Long Rest",
    }
    tags = [wordings.get(kind, kind)] if kind else []
    cost = text_at(action, "legendary_action_cost")
    if dig(action, "action_type") == "LEGENDARY_ACTION" and cost not in ("", "1"):
        tags.append(f"Costs {cost} Actions")
    return tags


def _first_damage(action: Any) -> str:
    """Return the first damage that an action's fields give, as a stat block words it, or nothing."""
    damage = next(iter(list_at(action, "damage")), None)
    damage = next(iter(list_at(damage, "from", "options")), damage)  # in one hand or in two
    kind = text_at(damage, "damage_type", "index") or text_at(damage, "damage_type", "name")
    return f"{text_at(damage, 'damage_dice')} {kind} damage" if damage else ""


def _title_and_text(block: StatBlock, action: Any) -> tuple[str, str]:
    """Return an action's title and text, with an attack that only its fields give written in.

    It also records on the block a multiattack's routines, and an attack whose words and numbers disagree.
    """
    title, text = text_at(action, "name"), text_at(action, "desc")
    tags = [tag for tag in _price_tags(action) if tag.split()[0].lower() not in title.lower()]
    bonus, damage = signed(text_at(action, "attack_bonus")), _first_damage(action)
    if bonus and damage:
        attack = read_attack(sentences(plain(text)))
        theirs = take_damage(plainly(damage))[0][:1]
        if not attack and "attack" not in text.lower():
            hit = "" if text.lower().startswith("hit:") else f"Hit: {damage}. "
            text = f"Attack: {bonus} to hit. {hit}{text}"
        elif attack and attack.weapon.damage:
            damage_agrees = [attack.weapon.damage] == [part.damage for part in theirs]
            if not (damage_agrees and f"{attack.weapon.bonus:+}" == bonus):
                block.in_doubt.append(short_name(title))
    if short_name(title) == "multiattack":
        options = list_at(action, "action_options", "from", "options")
        choices = [list_at(option, "items") or [option] for option in options] or [list_at(action, "actions")]
        block.routines = [_routine(choice) for choice in choices if choice]
    return " ".join([title, *(f"({tag})" for tag in tags)]), text


def _routine(items: list[Any]) -> Routine:
    """Return the blows of a multiattack with their counts, without what is no blow, such as a roar.

    A count such as `1d4` becomes 0, which is not used.
    """
    blows = (item for item in items if text_at(item, "type") not in ("ability", "magic"))
    counted = ((text_at(blow, "action_name"), text_at(blow, "count")) for blow in blows)
    return [(name, int(count) if count.isdecimal() and len(count) < 3 else 0) for name, count in counted]


def block_of(monster: Any) -> StatBlock:
    """Return the stat block of one monster."""
    block = StatBlock(text_at(monster, "name") if isinstance(dig(monster, "name"), str | int) else "")
    kind = _with_aside(
        f"{_name_at(monster, 'size')} {_name_at(monster, 'type')}".strip(), text_at(monster, "subtype")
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
    add_scores(
        block, [text_at(monster, score) or text_at(monster, "ability_scores", score) for score in SCORES]
    )
    saves, skills = _saves_and_skills(monster)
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
        challenge=_with_aside(_FRACTIONS.get(challenge, challenge), f"{xp} XP" if xp else ""),
    )
    add_prose(block, text_at(monster, "desc"))
    by_section: dict[str, list[Any]] = {section: [] for section in _SECTIONS}
    for section, keys in _SECTIONS.items():
        for key in keys:
            for action in list_at(monster, key):
                by_section[_ACTION_TYPES.get(text_at(action, "action_type"), section)].append(action)
    for section, actions in by_section.items():
        actions.sort(key=lambda action: text_at(action, "order_in_statblock").zfill(4))
        about = text_at(monster, "legendary_desc") if section == "legendary" else ""
        add_entries(block, section, [_title_and_text(block, action) for action in actions], about)
    return block
