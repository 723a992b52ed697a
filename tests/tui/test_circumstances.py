"""Switching circumstances on the command line."""

import pytest

from tests.support.screen import Screen
from tests.support.table import play

FIGHT = """system srd51; add Wolf; add Ana hp=90 ac=11; weapon Wolf bite 4 piercing
circumstance Wolf pack-tactics; circumstance Ana nonmagical-resistance"""


@pytest.fixture
def screen(game):
    return Screen(play(game, FIGHT).path)


def test_one_key_switches_each_and_the_odds_follow(screen):
    shown = screen.type(":attack Wolf Ana").flat
    assert "F3 pack-tactics: off F4 magical: off" in shown and "50% to hit" in shown
    shown = screen.press(["f3"]).flat
    assert "F3 pack-tactics: on" in shown and "75% to hit" in shown and "Ana pack-tactics" in shown
    assert "Ana pack-tactics" not in screen.press(["f3"]).flat


def test_repeating_leaves_out_what_is_for_each_attack_anew(screen):
    screen.type(":attack Wolf Ana").press(["f3", "f4", "enter"])
    assert screen.controller.last_command == "attack Wolf Ana magical"


def test_damage_of_no_kind_is_asked_about_before_enter(game):
    screen = Screen(
        play(game, "system srd51; add Imp hp=20 resist.cold=50%; circumstance Imp nonmagical-resistance").path
    )
    shown = screen.type("d8").flat
    assert "Is the damage cold?" in shown and "nonmagical resistance count?" in shown
    assert "F3 nonmagical: off" in shown
    assert "Imp 20 → 16" in screen.press(["f3"]).flat


def test_two_auras_of_one_kind_show_as_their_sum(game):
    auras = "hazard Orc radiant 3d8 by=Ana; hazard Orc radiant 2d10 by=Bo"
    assert (
        "radiant 3d8+2d10"
        in Screen(play(game, f"system srd51; add Orc hp=90; add Ana; add Bo; {auras}").path).flat
    )
