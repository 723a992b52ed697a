import json

import pytest

from rules.model.state import Weapon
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
        ("bite", Weapon("1d6", bonus=6, kind="piercing", times=1)),
        ("claw", Weapon(1, bonus=6, kind="slashing", times=2)),
        ("rock", Weapon("2d8+4", bonus=6, kind="bludgeoning")),
    ]
    assert sheet.notes == (
        "resists: piercing and slashing from nonmagical weapons",
        "bite: plus 2 (1d4) acid damage",
    )
    for text in ("only at times", "extra damage", "Lurker (wisdom)"):
        assert text in said
    assert "system srd" not in said
    play(srd, "add Lurker; damage Lurker 9 poison; damage Lurker 4 fire; damage Lurker 4 cold")
    assert (
        play(srd, "damage Lurker 10 slashing").campaign.encounter.characters["Lurker"].hp == 59 - 8 - 2 - 10
    )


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
    assert "Left: its encounters" in imported(json.dumps(packed), "i.json")
    player, template = srd.campaign.party["Ana"], srd.campaign.templates["Imp"]
    assert (player.hp, player.max_hp, player.notes) == (12, 20, ("owes",))
    assert player.traits == {"ac": 14, "dexterity": 16, "initiative": "+5"}
    assert template.resist == {"cold": "50%"}
    assert template.weapons == {"claws": Weapon("1d6+2", bonus=4, kind="slashing", times=2)}


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (monsters(hit_points="many"), "Lurker: Give a whole number"),
        (monsters(hit_points={"average": 3}), "Lurker: Give a whole number"),
        (monsters(name=None), "Entry 1: A name needs"),
        (monsters(name="A\x1b[2J"), "A?[2J: There is a control character"),
        ('{"Creatures.a": "{"}', "Creatures.a: It is not valid JSON"),
        ('{"a": 1}', "neither the SRD's monsters nor"),
        ('[\n{"a": }]', "line 2, column 7"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: ascii(value[-20:]),
)
def test_a_bad_export_is_refused_with_its_place(game, imported, data, named):
    assert named in refusal_of(imported, data, "m.json")
    assert not game.campaign.templates
