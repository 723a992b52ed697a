"""A fifth-edition fight and the rest after it, with sheets as a GM writes them."""

import pytest

from rules import RollsNeeded, apply, parse
from rules.model.records import replace
from rules.views.gm import GmView
from tests.support.table import Table
from tui.words.phrases import say

PARTY = """
system srd51
add Brenna player dice=auto hp=49 ac=18, warhammer +6 1d8+3, handaxe +6 1d6+3, Extra Attack
add Odo player dice=auto hp=31 level=4 con=14 spell-dc=13, Disciple of Life, Channel Divinity 1/short rest
add Silt hp=200 ac=13
"""


def remarks_on(table, typed):
    return [say(remark) for remark in GmView(table.campaign).understand(typed).preview.remarks]


def asked_by(table, line):
    with pytest.raises(RollsNeeded) as needed:
        table.play(line)
    return [f"{say(request.label)}: {say(request.wording())}" for request in needed.value.requests]


@pytest.mark.parametrize(
    ("weapon", "dice"),
    [
        ("warhammer", "2d20kh1"),
        ("espada larga", "2d20kh1"),
        ("silver mace", "2d20kh1"),
        ("shortbow", "2d20kl1"),
        ("darts", "2d20kl1"),
        ("javelin", "d20"),
        ("zapper", "d20"),
    ],
)
def test_a_weapon_of_the_game_has_its_reach_against_the_prone(weapon, dice):
    table = Table(f'{PARTY} weapon Odo "{weapon}" 1d6; condition Silt prone; attack Odo Silt')
    assert table.rolls[0].request.formula == dice


def test_the_preview_says_when_advantage_and_disadvantage_cancel():
    table, cancelled = Table(f"{PARTY} condition Silt prone"), "advantage and disadvantage cancel out."
    assert cancelled in remarks_on(table, "brenna attacks silt with disadvantage")
    assert cancelled not in remarks_on(table, "brenna attacks silt")


@pytest.mark.parametrize(
    ("line", "weapons"),
    [
        ("attack Brenna Silt", ["warhammer"] * 2),
        ("attack Brenna Silt again", ["warhammer"]),
        ("attack Brenna Silt handaxe", ["handaxe"]),
        ("attack Brenna Silt handaxe twice", ["handaxe"] * 2),
        ("weapon Brenna warhammer 1d8 times=3; attack Brenna Silt", ["warhammer"] * 3),
    ],
)
def test_extra_attack_is_a_second_blow(line, weapons):
    assert [blow["weapon"] for blow in Table(f"{PARTY} {line}").verdict["blows"]] == weapons


def test_one_more_blow_of_a_mixed_attack_needs_its_weapon():
    table = Table(f"{PARTY} weapon Silt bite 1d6; weapon Silt claw 1d4 times=2")
    assert "bite or claw" in table.refusal("attack Silt Odo again")


def test_a_roll_of_initiative_takes_its_place_in_the_order():
    table = Table(f"{PARTY} initiative players 1; roll Silt initiative rolled=17")
    assert (table.names[0], table["Silt"]["initiative"]) == ("Silt", 17)


@pytest.mark.parametrize(("before", "offers"), [("initiative all", ["initiative Orc"]), ("", [])])
def test_whoever_joins_a_fight_is_offered_initiative(before, offers):
    campaign = Table(f"{PARTY} {before}").campaign
    assert [offer.line for offer in apply(campaign, parse(campaign, "add Orc hp=5")).offers] == offers


@pytest.mark.parametrize("ending", ["initiative all none", "rest players short", "rest players long"])
def test_the_order_ends_with_the_fight(ending):
    table = Table(f"{PARTY} initiative all; pass; pass; kill Silt; {ending}")
    assert [table[name]["initiative"] for name in table.names] == [None] * 3
    assert table.report["spotlight"] is None
    assert table.play("initiative Brenna 9 Odo 5; pass").report["spotlight"] == "Brenna"


def test_hit_dice_are_rolled_healed_and_spent_with_no_time_passing():
    table = Table(f"{PARTY} note Odo Human Cleric (Life); damage Odo 30; rest Odo short dice=2")
    (roll,) = table.rolls
    assert (roll.request.formula, table["Odo"]["hp"]) == ("2d8+4", 1 + roll.result)
    assert (table["Odo"]["traits"]["hit-dice"], table.report["seconds"]) == (2, 0)
    assert "only 2 hit dice left" in table.refusal("rest Odo short dice=3")


def test_a_hit_die_is_not_taken_from_a_note_about_someone_else():
    table = Table(f"{PARTY} note Odo hates the wizard; damage Odo 30")
    assert "die is not known" in table.refusal("rest Odo short dice=1")


def test_a_short_rest_says_what_it_asks_for():
    table = Table(f"{PARTY} set Odo dice=table hit-die=8; damage Odo 30")
    assert asked_by(table, "rest Odo short ask") == [
        "hit dice, 1d8+2 each, 4 left: hit points healed?",
        "hit dice used, of 4: how many dice?",
    ]


def test_disciple_of_life_adds_two_and_the_level_of_the_slot():
    table = Table(f"{PARTY} damage Silt 100; use Odo healing word Silt level=2")
    assert "2d4+3+4 comes to" in table.said
    assert "The healing includes 4 for disciple of life." in table.said


@pytest.mark.parametrize("game", ["srd51", "srd52"])
def test_turning_undead_offers_the_undead_and_costs_channel_divinity(game):
    table = Table(f"{PARTY} system {game}; add Ghoul hp=22 wis=-20")
    scene = table.scene
    scene.put(replace(scene.cast["Ghoul"], text=("Ghoul", "  Medium undead, chaotic evil")))
    table.campaign = scene.snapshot()
    assert 'use Odo "turn undead" Ghoul' in table.refusal('use Odo "turn undead"')
    assert "repelled" in table.play('use Odo "turn undead" Ghoul')["Ghoul"]["conditions"]
    assert "no use of channel divinity left" in table.refusal('use Odo "turn undead" Ghoul')


@pytest.mark.parametrize(("wisdom", "concentrates"), [("+20", False), ("-20", True)])
def test_a_spell_that_holds_nobody_needs_no_concentration(wisdom, concentrates):
    table = Table(f"{PARTY} set Silt wis_save={wisdom}; use Odo hold person Silt")
    assert ("concentrating" in table["Odo"]["conditions"]) is concentrates
