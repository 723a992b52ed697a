"""A full sheet's spells and features are read as fields, and are played with numbers from its level."""

import re

import pytest

from rules import parse
from rules.language import spelling
from rules.language.verb import Context
from rules.model.scene import Scene
from rules.model.state import Ability, Weapon
from rules.packs.abilities import abilities_of
from tests.support.table import Table, play, refusal_of


def sheet(table, name="Ana"):
    return next(one for one in Scene(table.campaign).cast.values() if one.name == name)


def with_fields(fields, system="srd51"):
    return Table(f"system {system}; add Ana hp 40, {fields}; add Orc hp 90, ac 10")


def held(table):
    return abilities_of(table.analysis.pack, sheet(table))


@pytest.mark.parametrize(
    ("fields", "abilities"),
    [
        ("Uncanny Dodge", {"uncanny dodge": Ability()}),
        ("esquiva asombrosa y furia", {"uncanny dodge": Ability(), "rage": Ability()}),
        ("Action Surge 1/short rest", {"action surge": Ability(uses=1, back="short")}),
        ("Second Wind 1/SR (1d10 + 5)", {"second wind": Ability(uses=1, back="short", amount="1d10+5")}),
        (
            "Tomar aliento (1d10+5) 1/descanso corto",
            {"second wind": Ability(uses=1, back="short", amount="1d10+5")},
        ),
        (
            "Bardic Inspiration d8 (4/long rest)",
            {"bardic inspiration": Ability(uses=4, back="long", amount="1d8")},
        ),
        ("spells: 1st: shield, level 2: misty step", dict.fromkeys(["shield", "misty step"], Ability())),
        ("features: Darkvision, Rage", dict.fromkeys(["darkvision", "rage"], Ability())),
        ("Lay on Hands 25", {"lay on hands": Ability(uses=25)}),
        ("Wild Shape 2 per short or long rest", {"wild shape": Ability(uses=2, back="short")}),
        ("Hidden Step 1/day", {"hidden step": Ability(uses=1, back="long")}),
        ("Rage of the Bear 2/día", {"rage of the bear": Ability(uses=2, back="long")}),
        (
            "spells: shield, Hold Person and bless",
            dict.fromkeys(["shield", "hold person", "bless"], Ability()),
        ),
        ("conjuros: escudo y bola de fuego", dict.fromkeys(["shield", "fireball"], Ability())),
        ("cantrips: fire bolt, spells: shield", dict.fromkeys(["fire bolt", "shield"], Ability())),
        ("spells: fireball 1/day, shield", {"fireball": Ability(uses=1, back="long"), "shield": Ability()}),
        ("spells: toll the dead, shield", dict.fromkeys(["toll the dead", "shield"], Ability())),
    ],
)
def test_abilities_are_read_and_spelt_back(fields, abilities):
    table = with_fields(fields)
    assert (sheet(table).abilities, sheet(table).traits, sheet(table).hidden) == (abilities, {}, False)
    command = parse(
        table.campaign, f"add Bea hp 5, {fields}, Sneak Attack 2d6, mace 4 silvered, carries 1 rope"
    )
    for language in ("en", "es"):
        spelt = spelling.spell(command, Context(Scene(table.campaign), language))
        assert parse(table.campaign, spelt).args == command.args


@pytest.mark.parametrize(
    "field",
    [
        "ac 12",
        "hidden",
        "resistant to poison",
        "Uncanny Dodge",
        "dagger +4 1d4+2",
        "slots 4/3/2",
        "carries a rope",
    ],
)
def test_a_list_of_spells_ends_where_another_field_begins(field):
    after, before = (
        with_fields(f"spells: shield, bless, {field}"),
        with_fields(f"{field}. spells: shield, bless"),
    )
    assert sheet(after) == sheet(before)
    assert set(sheet(after).abilities) - {"uncanny dodge"} == {"shield", "bless"}


def test_a_spell_that_the_book_lacks_is_reported():
    table = Table("system srd51; add Ana")
    table.play("set Ana spells: shield, firebal")
    assert "no such spell: firebal." in table.said


@pytest.mark.parametrize(
    ("fields", "traits"),
    [
        ("nivel 5, CD de conjuros 15", {"level": 5, "spell-dc": 15}),
        ("lvl 5, spell save DC 15, spell attack +7", {"level": 5, "spell-dc": 15, "spell-attack": "+7"}),
        ("hit dice 5d10", {"hit-dice": 5, "hit-die": 10}),
        ("slots 4/2, Spells (DC 13): shield", {"slots1": 4, "slots2": 2, "spell-dc": 13}),
        ("rage 3", {"rage": 3}),
    ],
)
def test_a_casters_numbers_and_hit_dice_are_traits(fields, traits):
    assert sheet(with_fields(fields)).traits == traits


def test_a_name_keeps_the_word_of_a_feature():
    table = Table("system srd51; add Spirit of Rage hp 5")
    assert sheet(table, "Spirit of Rage").abilities == {}
    assert "comma" in table.refusal("add Orc Battle Cry 1/day")


def test_a_cantrip_is_a_magical_weapon_and_any_other_attack_spends_a_slot():
    ana = sheet(with_fields("fire bolt +7 2d10, guiding bolt +7 4d6 radiant, spell attack +7"))
    assert ana.weapons == {
        "fire bolt": Weapon("2d10", bonus=7, kind="fire", reach="ranged", circumstances=("magical",))
    }
    assert (list(ana.abilities), ana.traits) == (["guiding bolt"], {"spell-attack": "+7"})


def test_the_games_own_weapons_have_their_kinds():
    weapons = sheet(with_fields("longsword 5, estoque 4, mace 3 fire, flame whip 2d6 +1 to hit")).weapons
    assert [weapon.kind for weapon in weapons.values()] == ["slashing", "piercing", "fire", ""]


@pytest.mark.parametrize(
    ("system", "level", "uses"),
    [
        ("srd51", 1, [1, 1, 2, 3, 5]),
        ("srd51", 17, [1, 2, 6, 3, 85]),
        ("srd52", 4, [3, 1, 3, 3, 20]),
        ("srd52", 20, [4, 2, 6, 3, 100]),
    ],
)
def test_uses_go_by_the_level_as_it_now_stands(system, level, uses):
    table = with_fields(
        "level 2, cha 16, Second Wind, Action Surge, Rage, Bardic Inspiration, Lay on Hands", system
    )
    table.play(f"set Ana level={level}")
    assert [ability.most for ability in held(table).values()] == uses
    assert held(table)["second wind"].rule.do == f"heal self 1d10+{level}"


def test_the_lines_own_numbers_need_no_level():
    table = with_fields("Second Wind 1/short rest (1d10+5)")
    table.play("damage Ana 30; use Ana second wind")
    assert 16 <= sheet(table).hp <= 25


@pytest.mark.parametrize("name", ["second wind", "action surge", "rage", "lay on hands"])
def test_with_no_level_it_is_asked_for(name):
    assert "has no level" in with_fields(name).refusal(f"use Ana {name}")


def test_sneak_attack_needs_a_level_or_its_dice():
    line = "attack Ana Orc sneak attack"
    assert "has no level" in with_fields("dagger +30 2, Sneak Attack").refusal(line)
    table = with_fields("dagger +30 2, level 5, Sneak Attack")
    table.play(f"rolled Ana 40; {line}")
    assert "3d6" in table.said


def test_a_short_rest_gives_back_one_second_wind_in_the_later_edition():
    table = with_fields("level 5, Second Wind", "srd52")
    table.play("use Ana second wind; use Ana second wind; rest Ana short")
    assert held(table)["second wind"].uses == 2


def test_lay_on_hands_asks_how_much_and_spends_that():
    table = with_fields("level 3, Lay on Hands")
    table.play("damage Orc 20")
    assert "how many" in table.refusal("use Ana lay on hands Orc")
    table.play("use Ana lay on hands Orc 12")
    assert (sheet(table, "Orc").hp, held(table)["lay on hands"].uses) == (82, 3)
    assert "only 3" in table.refusal("use Ana lay on hands Orc 4")


@pytest.mark.parametrize("system", ["srd51", "srd52"])
def test_divine_smite_adds_to_the_hit_from_a_chosen_slot(game, system):
    play(game, f"system {system}; add Ana hp 40, slots 4/3/2, mace +5 6, Divine Smite; add Orc hp 90, ac 10")
    assert "landed no hit" in str(refusal_of(play, game, "use Ana divine smite"))
    play(game, "rolled Ana 20!; attack Ana Orc; use Ana divine smite level=2")
    ana, orc = Scene(game.campaign).cast.values()
    assert (ana.traits["slots1"], ana.traits["slots2"]) == (4, 2)
    [hit] = [event for event in game.last_step()[1] if event.code == "struck"]
    [(points, kind)] = hit.values["blow"]["landing"]["more"]
    assert (orc.hp, kind, len(re.findall("[0-9]", hit.values["faces"].rpartition(": ")[2]))) == (
        84 - points,
        "radiant",
        6,
    )
