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
