"""Dice as a bonus: their odds, their rolls, and the conditions that give them."""

import icepool
import pytest
from icepool import d4, d6, d20

from campaigns import Game
from rules.mechanics.rolls.noticing import passive_score
from rules.model.records import replace
from tests.support.table import Table, play
from tui.words.phrases import say

FIGHT = "system srd51; add Orc dex=14 hp=30; add Ana ac=15 hp=400; weapon Orc axe 5 bonus=4"
BONUSES = {"blessed": d4, "baned": -d4, "blessed; condition Orc baned": d4 - d4, "lucky -2d6": -(2 @ d6)}
D20 = {"": d20, "adv": d20.highest(2), "dis": d20.lowest(2)}


@pytest.mark.parametrize("sway", D20)
@pytest.mark.parametrize("given", BONUSES)
def test_the_odds_of_attacks_and_saves_agree_with_icepool(given, sway):
    for need in (2, 15, 30):
        table = Table(f"{FIGHT}; set Ana ac={need}; condition Orc {given}; attack Orc Ana {sway}")
        hits = icepool.map(
            lambda face, more, need=need: face == 20 or (face > 1 and face + 4 + more >= need),
            D20[sway],
            BONUSES[given],
        )
        assert table.verdict["chance"] == pytest.approx(float(hits.probability(True)))
        table.play(f"roll Orc dex_save dc={need} {sway}")
        saves = D20[sway] + 2 + BONUSES[given] >= need
        assert table.verdict["chance"] == pytest.approx(float(saves.probability(True)))


def test_the_program_adds_the_dice_and_shows_them():
    table = Table(f"{FIGHT}; condition Orc blessed; condition Orc baned; roll Orc dex_save")
    (roll,) = table.rolls
    plus, minus = (die.face for die in roll.thrown.bonus)
    assert roll.result == roll.faces[0] + 2 + plus - minus
    assert roll.working.endswith(f"(+2) (+d4: {plus}) (-d4: {minus})")


def test_a_packs_dice_are_for_its_rolls_and_the_gms_number_replaces_them():
    assert Table(f"{FIGHT}; condition Orc blessed; roll Orc dex dc=13").verdict["chance"] == pytest.approx(
        0.5
    )
    table = Table(f"{FIGHT}; condition Orc blessed +1; roll Orc dex_save dc=13")
    assert table.verdict["chance"] == pytest.approx(0.55)


def test_a_players_total_holds_the_dice_but_the_face_of_a_death_save_does_not():
    table = Table(f"{FIGHT}; add Vex player hp=9; condition Vex blessed; rolled Vex 14; roll Vex dex_save")
    assert (table.rolls[0].result, table.rolls[0].request.formula) == (14, "d20+1d4")
    table.play("damage Vex 9; rolled Vex 9; next")
    assert 10 <= table.rolls[0].result <= 13
    assert table.rolls[0].success


def test_once_is_used_up_only_by_a_roll_that_it_bears_on():
    table = Table(f"{FIGHT}; condition Orc guided once; condition Ana outlined once; roll Ana dex")
    assert "outlined" in table["Ana"]["conditions"]
    table.play("attack Orc Ana")
    assert (list(table["Orc"]["conditions"]), table["Ana"]["conditions"]) == (["guided"], {})
    assert table.play("roll Orc dex")["Orc"]["conditions"] == {}


@pytest.mark.parametrize(
    "line", ["inspired +1d8 for 10 min", "inspired for 10 min +1d8", "inspired bonus=d8"]
)
def test_the_dice_may_be_said_in_several_places(line):
    table = Table(f"{FIGHT}; condition Orc inspired for 1 min; condition Orc {line}; roll Orc dex")
    assert table.rolls[0].request.formula == "d20+2+1d8"
    assert table["Orc"]["conditions"] == {}


def test_dice_that_cannot_be_a_bonus_are_refused():
    assert "is no bonus" in Table(FIGHT).refusal("condition Orc lucky +1d4+1")
    assert "whole number" in Table("add Orc").refusal("condition Orc lucky +1d4")


def test_a_boost_replays_the_dice_as_they_fell(game, path):
    (roll,) = play(game, f"{FIGHT}; condition Orc lucky +2d20").play("roll Orc dex dc=99")[0].rolls
    (boosted,) = Game(path).play("boost Orc +3")
    told = " ".join(say(event.message) for event in boosted.events)
    assert f"rolls {roll.result + 3} on dex" in told


def test_a_fix_keeps_the_dice_of_a_later_roll(game):
    script = f"{FIGHT}; condition Orc blessed; damage Ana 1; weapon Orc axe 5 bonus=30; attack Orc Ana"
    play(game, script.removesuffix("; attack Orc Ana"))
    (roll,) = game.play("attack Orc Ana")[0].rolls
    game.play("fix 3 damage Ana 2")
    assert any(roll.working in str(line) for line in game.log())


def test_a_dodger_is_hard_to_hit_while_they_can_act_and_until_their_turn():
    table = Table(f"{FIGHT}; condition Ana dodging; attack Orc Ana")
    assert table.verdict["chance"] == pytest.approx(0.25)
    assert table.play("condition Ana incapacitated; attack Orc Ana").verdict["chance"] == pytest.approx(0.5)
    assert "dodging" not in table.play("next")["Ana"]["conditions"]


def test_rage_resists_weapons_and_not_fire():
    table = Table(f"{FIGHT}; condition Orc raging; damage Orc 10 slashing; damage Orc 10 fire")
    assert table["Orc"]["hp"] == 15
    assert table.play("roll Orc str dc=11").verdict["chance"] == pytest.approx(0.75)


@pytest.mark.parametrize(("sheet", "reach", "dealt"), [(1, "melee", 7), (9, "melee", 8), (9, "ranged", 5)])
def test_rage_adds_to_melee_damage_by_level(sheet, reach, dealt):
    table = Table(f"{FIGHT}; set Orc level={sheet}; condition Orc raging; rolled Orc 19")
    assert table.play(f"weapon Orc axe 5 {reach}; attack Orc Ana")["Ana"]["hp"] == 400 - dealt


def test_a_stat_blocks_passive_perception_comes_before_the_traits():
    table = Table("system srd51; add Wolf wis=10")
    wolf = replace(table.scene.cast["Wolf"], text=("Senses darkvision 60 ft., passive Perception 13",))
    assert passive_score(table.analysis.pack, wolf, "perception") == 13


def test_stealth_says_whose_passive_perception_notices():
    table = Table("system srd51; add Vex player; add Owl wis=16; add Orc; add Elf passive-perception=17")
    said = table.play(
        "add Sleeper wis=20; condition Sleeper unconscious; rolled Vex 13; roll Vex stealth"
    ).said
    assert "notices Vex: Elf (17)." in said
    assert "ties with the passive perception of Owl (13)." in said
    assert "The highest is 17." in table.play("rolled Vex 18; roll Vex stealth").said
