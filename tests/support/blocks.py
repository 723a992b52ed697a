"""Stat blocks and notes, written for these tests."""

WYRM = """Marsh Wyrm
Huge dragon, neutral evil
Armor Class 17 (natural armor)
Hit Points 114 (12d12 + 36)
Speed 30 ft., swim 60 ft.
STR DEX CON INT WIS CHA
21 (+5) 8 (\u22121) 17 (+3) 10 (+0) 13 (+1) 15 (+2)
Saving Throws Con +6, Wis +4
Skills Stealth +2
Damage Resistances cold; bludgeoning, piercing, and slashing
from nonmagical attacks
Damage Immunities acid
Condition Immunities poisoned
Challenge 8 (3,900 XP)
Legendary Resistance (2/Day). It can turn a failed save into a success.
Mire Walker. Mud never slows the wyrm.
Actions
Multiattack. The wyrm makes three attacks: one with its bite
and two with its claws.
Bite. Melee Weapon Attack: +8 to hit, reach 10 ft., one target.
Hit: 16 (2d10 + 5) pierc\u00ad
ing damage plus 3 (1d6) acid damage.
Claw. Melee Weapon Attack: +8 to hit, reach 5 ft., one target. Hit: 12 (2d6 +
5) slashing damage, and the target must succeed on a DC 15 Strength saving throw or be knocked prone.
Breath Weapons (Recharge 5–6). The wyrm uses one of the following breath weapons.
Acid Breath. The wyrm exhales acid in a 30-foot line. Each creature in that line must make a DC 14
Dexterity saving throw, taking 27 (6d8) acid damage on a failed save, or half as much damage on a
successful one.
Foul Breath. The wyrm exhales gas in a 30-foot cone. Each creature in that area must succeed on a DC 14
Constitution saving throw or be poisoned for 1 minute. A creature can repeat the saving throw at the end of
each of its turns, ending the effect on itself on a success.
Legendary Actions
The wyrm can take 2 legendary actions.
Rake. The wyrm makes one claw attack.
Sink (Costs 2 Actions). The wyrm vanishes under the mud.
"""

WYRM_IN_MARKDOWN = "\n".join(
    [
        "___",
        "> ## Marsh Wyrm",
        "> *Huge dragon, neutral evil*",
        "> - **Armor Class** 17 (natural armor)",
        "> - **Hit Points** :: 114 (12d12 + 36)",
        "> - **Speed** 30 ft., swim 60 ft.",
        "> ___",
        "> |STR|DEX|CON|INT|WIS|CHA|",
        "> |:-:|:-:|:-:|:-:|:-:|:-:|",
        "> |21 (+5)|8 (-1)|17 (+3)|10 (+0)|13 (+1)|15 (+2)|",
        *(f"> {'### ' * line.endswith('Actions')}{line}" for line in WYRM.splitlines()[7:]),
    ]
).replace("Bite. Melee Weapon Attack:", "***Bite.*** *Melee Weapon Attack:*")

HEXER = """Bog Hexer
Medium humanoid, any alignment
AC 12 Initiative +4 (14)
HP 33 (6d8 + 6)
Speed 30 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 9 -1 -1 Dex 14 +2 +2 Con 12 +1 +1
Int 12 +1 +1 Wis 16 +3 +5 Cha 11 +0 +0
CR 2 (XP 450; PB +2)
Spellcasting. The hexer is a 5th-level spellcaster. Its spellcasting ability is Wisdom (spell save DC 13, +5
to hit with spell attacks).
Cantrips (at will): ember, glow
1st level (2 slots): mend flesh
2nd level (1 slot): bog burst
Actions
Thorn. Ranged Attack Roll: +4, range 30/60 ft. Hit: 5 (1d6 + 2) Piercing damage.
"""


def _spell(name, level, about, **fields):
    return {"index": name, "name": name, "level": level, "desc": [about], "casting_time": "1 action"} | fields


SPELLS = [
    _spell("Glow", 0, "A stone shines."),
    _spell(
        "Ember",
        0,
        "A spark flies.",
        attack_type="ranged",
        damage={"damage_type": {"index": "fire"}, "damage_at_character_level": {"1": "1d8", "5": "2d8"}},
    ),
    _spell(
        "Mend Flesh", 1, "A friend regains a number of hit points.", heal_at_slot_level={"1": "1d8 + MOD"}
    ),
    _spell(
        "Bog Burst",
        2,
        "It deals 2d6 acid damage and 1d6 cold damage.",
        damage={"damage_type": {"index": "acid"}, "damage_at_slot_level": {"2": "2d6 + 1d6"}},
        dc={"dc_type": {"index": "dex"}, "dc_success": "half"},
        area_of_effect={"type": "sphere"},
    ),
]

NOTES = """# The Salt Road

The carter owes the party a favour.

## Party

| Name | HP | Strength | Dexterity | Weapon | Damage |
|---|---|---|---|---|---|
| Ana | 30 | 7 | 6 | sword | 5 |

- Beto: hp 24, str 5, dex 7, bow 4

```turnkeeper
template Raider hp=12 dexterity=5 strength=4
weapon Raider spear 3
```

## The ford

> The water is up to the axles.

- The chief yields below 8 hit points.
- 3 thieves: hp 9, str 3, dex 4, rusty knife 2, limps. They want the salt.

```turnkeeper
add Raider x2
damage raider2 5
damage Beto 1
```

## Rumours

The mill is haunted.

## The mill

Miller (pv 14, fue 5, aliado)
"""
