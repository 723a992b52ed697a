import json

import pytest

from rules.model.state import Ability, MoreDamage, Weapon
from tests.support.table import play, refusal_of


def attack(name, dice, kind, desc=""):
    damage = [{"damage_type": {"index": kind}, "damage_dice": dice}]
    return {"name": name, "desc": desc, "attack_bonus": 6.0, "damage": damage}


def multiattack(desc="", **counts):
    actions = [{"action_name": name, "count": count, "type": "melee"} for name, count in counts.items()]
    return {"name": "Multiattack", "desc": desc, "actions": actions}


WEAPONS = [
    attack("Rock", "2d8+4", "bludgeoning"),
    attack("Bite", "1d6", "piercing", "Hit: 3 (1d6) piercing damage plus 2 (1d4) acid damage."),
    attack("Claw (Night Only)", "1", "slashing"),
]
LURKER = {
    "name": "Lurker",
    "armor_class": [{"value": 11}, {"type": "spell", "value": 15}],
    "hit_points": 59,
    "dexterity": 8,
    "wisdom": "high",
    "proficiencies": [
        {"value": 2, "proficiency": {"index": "saving-throw-dex"}},
        {"value": -1, "proficiency": {"index": "skill-stealth"}},
    ],
    "damage_vulnerabilities": ["fire"],
    "damage_resistances": ["cold", "piercing and slashing from nonmagical weapons"],
    "damage_immunities": ["poison"],
    "actions": [multiattack(Bite=1, Claws=2), *WEAPONS],
}


def monsters(**changes):
    return json.dumps([LURKER | changes])


def test_a_monster_becomes_a_template_that_plays(srd, imported):
    said = imported(monsters(), "m.json")
    sheet = srd.campaign.templates["Lurker"]
    assert sheet.traits == {"ac": 11, "dexterity": 8, "dex_save": "+2"}
    assert list(sheet.weapons.items()) == [
        ("bite", Weapon("1d6", bonus=6, kind="piercing", times=1, more=(MoreDamage("1d4", "acid"),))),
        ("claw", Weapon(1, bonus=6, kind="slashing", times=2)),
        ("rock", Weapon("2d8+4", bonus=6, kind="bludgeoning")),
    ]
    assert (sheet.notes, sheet.circumstances) == ((), {"nonmagical resistance": "piercing slashing"})
    assert "Lurker (strength, constitution, intelligence, wisdom, charisma)" in said
    assert "only at times" not in said
    assert "system srd" not in said
    play(srd, "add Lurker; damage Lurker 9 poison; damage Lurker 4 fire; damage Lurker 4 cold")
    assert play(srd, "damage Lurker 10 slashing").campaign.encounter.characters["Lurker"].hp == 59 - 8 - 2 - 5


@pytest.mark.parametrize(
    "unclear",
    [
        multiattack(Bite="1d4"),
        multiattack("If it hits, again.", Bite=2),
        multiattack("It makes three attacks: one with its bite and two other ones."),
    ],
)
def test_an_unclear_multiattack_is_not_guessed(srd, imported, unclear):
    assert "multiattack is unclear" in imported(monsters(actions=[unclear, *WEAPONS]), "m.json")
    assert not any(each.times for each in srd.campaign.templates["Lurker"].weapons.values())


@pytest.mark.parametrize("system", ["standard", "fate"])
def test_another_game_is_told_how_to_change(game, imported, system):
    play(game, f"system {system}")
    assert "system srd52" in imported(monsters(), "m.json")
    assert play(game, "add Lurker; system srd52").campaign.encounter.characters["Lurker"].traits["ac"] == 11


@pytest.mark.parametrize("prefix", ["ImprovedInitiative.", ""])
def test_improved_initiative_gives_characters_with_their_wounds_and_creatures(srd, imported, prefix):
    block = {"HP": {"Value": 20}, "AC": {"Value": 14}, "Abilities": {"Dex": 16}, "InitiativeModifier": 2}
    ana = {"Name": "Ana", "CurrentHP": 12, "StatBlock": block | {"Player": "player"}, "Notes": "owes"}
    claw = "*Melee Weapon Attack:* +4 to hit, reach 5 ft. *Hit:* 5 (1d6 + 2) slashing damage."
    imp = block | {
        "Name": "Imp",
        "DamageResistances": ["cold; bludgeoning", "piercing", "and slashing from nonmagical attacks"],
        "Actions": [
            {"Name": "Multiattack", "Content": "It makes two claw attacks."},
            {"Name": "Claws", "Content": claw},
        ],
    }
    export = {
        "Creatures": ["b"],
        "PersistentCharacters.a": ana,
        "Creatures.b": imp,
        "AutoSavedEncounters.default": {"Combatants": [{}]},
    }
    packed = {prefix + key: json.dumps(each) if prefix else each for key, each in export.items()}
    assert "Left out: its scenes" in imported(json.dumps(packed), "i.json")
    player, template = srd.campaign.party["Ana"], srd.campaign.templates["Imp"]
    assert (player.hp, player.max_hp, player.notes) == (12, 20, ("owes",))
    assert player.traits == {"ac": 14, "dexterity": 16, "initiative": "+5"}
    assert template.resist == {"cold": "50%"}
    assert template.weapons == {"claws": Weapon("1d6+2", bonus=4, kind="slashing", times=2, reach="melee")}


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (monsters(hit_points="many"), "Lurker: Give a whole number"),
        (monsters(hit_points={"average": 3}), "Lurker: Give a whole number"),
        (monsters(name=None), "Entry 1: A name needs"),
        (monsters(name="A\x1b[2J"), "A?[2J: There is a control character"),
        ('{"Creatures.a": "{"}', "Creatures.a: It is not valid JSON"),
        ('{"a": 1}', "JSON from some other program"),
        ('{"monster": [{"name": "Imp"}]}', "JSON from 5etools"),
        ('{"name": "Imp", "system": {"attributes": {}}}', "JSON from Foundry VTT"),
        ('[\n{"a": }]', "line 2, column 7"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: ascii(value[-20:]),
)
def test_a_bad_export_is_refused_with_its_place(game, imported, data, named):
    assert named in refusal_of(imported, data, "m.json")
    assert not game.campaign.templates


def test_one_odd_creature_does_not_keep_the_rest_out(srd, imported):
    said = imported(json.dumps([LURKER, LURKER | {"name": "Blob", "hit_points": "varies"}]), "m.json")
    assert list(srd.campaign.templates) == ["Lurker"]
    assert "Left out. Blob: Give a whole number" in said


SPIT = {"name": "Spit", "desc": "One creature must succeed on a DC 12 Dexterity saving throw or be blinded."}
PLAIN = {"name": "Lurker", "hit_points": 30, "armor_class": 12}


@pytest.mark.parametrize(
    "export",
    [
        {
            "results": [
                PLAIN
                | {"dexterity": 15, "constitution_save": 5, "skills": {"sleight_of_hand": 6}}
                | {"damage_immunities": "poison", "condition_immunities": "prone", "challenge_rating": "1/2"}
                | {"actions": [SPIT | {"name": "Spit (Recharge 5-6)"}]}
            ]
        },
        PLAIN
        | {"ability_scores": {"dexterity": 15}, "saving_throws": {"constitution": 5}}
        | {"skill_bonuses": {"sleight_of_hand": 6}, "challenge_rating": 0.5}
        | {
            "resistances_and_immunities": {
                "damage_immunities_display": "poison",
                "condition_immunities": ["prone"],
            }
        }
        | {"actions": [SPIT | {"usage_limits": {"type": "RECHARGE_ON_ROLL", "param": 5}}]},
        {
            "Name": "Lurker",
            "HP": {"Value": 30},
            "AC": {"Value": 12},
            "Abilities": {"Dex": 15},
            "Challenge": "1/2",
        }
        | {"Saves": [{"Name": "Con", "Modifier": 5}], "Skills": [{"Name": "Sleight of Hand", "Modifier": 6}]}
        | {"DamageImmunities": ["poison"], "ConditionImmunities": ["prone"]}
        | {"Actions": [{"Name": "Spit", "Content": SPIT["desc"], "Usage": "Recharge 5-6"}]},
    ],
    ids=["Open5e 1", "Open5e 2", "a bare Improved Initiative block"],
)
def test_each_shape_gives_the_same_monster(srd, imported, export):
    imported(json.dumps(export), "m.json")
    sheet = srd.campaign.templates["Lurker"]
    assert sheet.traits == {"ac": 12, "dexterity": 15, "con_save": "+5", "sleight-of-hand": "+6"}
    assert (sheet.resist, sheet.immune, sheet.xp) == ({"poison": "100%"}, ("prone",), 100)
    assert sheet.abilities == {"spit": Ability("condition them blinded unless=dex dc=12", recharge=5)}


@pytest.mark.parametrize(
    ("name", "data", "format"),
    [("a.xml", "<monster/>", "XML"), ("a.yml", "hp: 3", "YAML"), ("a.txt", "%PDF-1.7", "PDF")],
)
def test_another_format_is_named(imported, name, data, format):
    assert f"It is {format}, which Turnkeeper does not read. Copy the text" in refusal_of(
        imported, data, name
    )
