"""Fights by keys."""

import json

import pytest

from rules import report
from tests.support.calls import turnkeeper
from tests.support.program import until
from tests.support.screen import Screen
from tests.support.table import play
from tui.live.rolls.command_grids import CommandGrid

PARTY = ["Ana", "Beto", "Carla", "Dario"]
FIGHT = ";".join(
    [
        *(f"add {each} player hp=99 dexterity=7 strength=6; weapon {each} sword 5" for each in PARTY),
        "add Guard x4 hp=99 armour=1 dexterity=5 strength=4; weapon guard spear 3",
        "add Captain hp=99 dexterity=7 strength=6; weapon Captain sword 5; weapon Captain dagger 2 off",
    ]
)
SRD = "system srd52; add Ana player hp=9; add Orc hp=30 ac=13 resist.fire=50%; weapon Orc axe 9 bonus=5"


@pytest.fixture
def scene(game, path):
    return lambda script, **how: Screen(play(game, script).path, **how)


def hp(screen, name):
    return report(screen.campaign)["characters"][name]["hp"]


@pytest.mark.parametrize(("attack", "most"), [("y", 50), ("A\r", 60)])
def test_a_round_of_nine_takes_at_most_fifty_keys(scene, attack, most):
    """At its worst: every blow hits, so that every roll is asked for."""
    aiming = "rolled all 0; attack players guard; attack guard players; rolled Captain 0; attack Captain Ana"
    screen = scene(f"{FIGHT}; {aiming}; rolled guard 0 3 2; rolled Captain 3 2 3 2")
    for _ in range(9):
        screen.type(f"\t{attack}")
        while isinstance(screen.stack.modes[-1], CommandGrid):
            screen.type("2\r")
    assert "Turn 1 " in screen.type("\t").text
    assert screen.presses <= most
    assert [hp(screen, each) for each in ("Ana", "Beto", "Guard 4")] == [99 - 5 - 7 - 4, 94, 93]


def test_a_first_attack_takes_eight_keys_and_is_one_undo_step(scene):
    screen = scene(f"{FIGHT}; rolled guard2 1").type("<home>")
    screen.presses = 0
    assert "to hit" in screen.type("Ag2").text
    assert "Ana hits Guard 2 with sword: 2+5 = 7." in screen.type("\r3\r2\r").text
    assert (screen.presses, hp(screen, "Guard 2")) == (8, 93)
    assert "→ Guard 2 (sword)" in screen.row("Ana")
    assert hp(screen.type("u"), "Guard 2") == 99


def test_arrows_pick_the_target_foes_first(scene):
    assert ": attack Ana Guard2" in scene(FIGHT).type("<home>A<down><down>").text


def test_a_band_is_one_stop_and_attacks_together(scene):
    screen = scene(f"{FIGHT}; initiative guard 9 shared; damage guard2 999").type("\t")
    assert "» Guard 1, Guard 3, Guard 4 › Ana" in screen.text.splitlines()[0]
    assert ": attack Guard1,Guard3-4" in screen.type("A").text
    assert "Table rolls" not in screen.type("Ana\rR").text


def test_correcting_an_earlier_roll_drops_the_answers_that_followed_from_it(scene):
    screen = scene(f"{FIGHT}; weapon Ana knife 1 off; weapon Captain sword none; weapon Captain dagger none")
    screen.type("<home>Acap\r3\r4\r<down>0\r")
    assert "knife → Captain · dexterity" in screen.text
    assert hp(screen.type("0\r"), "Captain") == 99


@pytest.mark.parametrize(
    ("keys", "left"), [("h\r4+6 fire\r", 25), ("m\r", 30), ("13\r7\r", 23), ("12\r", 30)]
)
def test_a_player_calls_out(scene, keys, left):
    screen = scene(SRD).type(f"<home>Ao\r{keys}")
    assert (hp(screen, "Orc"), "Table rolls" in screen.text) == (left, False)


@pytest.mark.parametrize(("keys", "left"), [("m", 9), ("h", 5), ("2\r", 7), ("\x1b", 0)])
def test_one_key_settles_a_blow_again(scene, keys, left):
    screen = scene(f"{SRD}; rolled Orc 15").type("<end>Aa\r")
    assert "15 against Ana" in screen.text
    assert "B change a blow" in screen.type("h\r").text
    assert hp(screen.type(f"B{keys}"), "Ana") == left


def test_tab_asks_for_a_death_save_on_the_dying_ones_turn(scene):
    screen = scene(f"{SRD}; order Orc up; damage Ana 9").type("\t")
    assert "Table rolls" not in screen.text
    assert "Ana · death save" in screen.type("\t").text
    assert hp(screen.type("20\r"), "Ana") == 1
    assert screen.row("Ana").startswith(" ▸»")


def test_a_victims_action_is_paused_by_one_key_and_another_breaks_free(scene):
    screen = scene(
        "add Ana s=5 strength=5 fortitude=3; add Orc strength=1; prolonged Ana s 99 as=Dig; rolled Ana 5"
    )
    assert "y pause Dig" in screen.type("<home>bcOrc\r").text
    assert "paused" in screen.type("y").row("Ana")
    assert "Ana breathes again" in screen.type("E").text
    assert "paused" not in screen.type("y").row("Ana")


def test_a_weapon_is_edited_on_the_sheet_without_losing_anything(scene):
    screen = scene(f"{SRD}; weapon Orc axe 1d12+3 slashing bonus=5 times=2 off trait=strength")
    before = screen.campaign
    assert "Nothing to change" in screen.type("<end>\r/axe\r\r").text
    assert screen.type("\r").campaign == before


@pytest.mark.slow
def test_the_forecast_fills_in_and_changes_nothing(scene, path):
    screen = scene(SRD)
    saved = path.read_bytes()
    assert "No weapon, so fists (0): Ana." in screen.type("F").flat
    until(lambda: "1000 futures" in screen.poll().text, pause_s=0.3)  # the worker needs the processor more
    assert ">99% down" in screen.row("Ana  ")
    assert ": weapon Ana" in screen.type("/fists\r\r").text
    assert path.read_bytes() == saved


def test_the_forecast_as_json(game, path):
    play(game, SRD)
    found = json.loads(turnkeeper("forecast", path, "--turns", "1", "--json").stdout)
    assert (found["futures"], found["turns"], len(found["assumed"])) == (1000, 1, 4)
    assert found["characters"]["Ana"]["down"] == pytest.approx(0.8, abs=found["margin"])
    assert "from 1 to 100" in turnkeeper("forecast", path, "--turns", "0").stderr
