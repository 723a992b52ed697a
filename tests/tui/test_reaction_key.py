import pytest

from tests.support.screen import Screen
from tests.support.table import play

FIGHT = """
system srd51; add Ilsa player hp=27 ac=12 slots1=4/4; add Troll; weapon Troll bite 7 bonus=7
ability Ilsa shield; rolled Troll 15
"""
ATTACK = ":attack Troll Ilsa<enter>"


@pytest.fixture
def fight(game):
    return play(game, FIGHT)


def test_the_footer_says_how_and_one_key_takes_it(fight):
    screen = Screen(fight.path).type(ATTACK)
    while screen.stack.modes[0].busy():
        screen.stack.work()
    assert "! Ilsa: shield would turn this hit, 15 against 17" in screen.text
    assert screen.type("!").campaign.party["Ilsa"].hp == 27
    assert "would turn" not in screen.text
    assert "No reaction would change the last step." in screen.type("!").text


def test_several_are_listed_and_keys_that_come_before_the_search_ends_wait_for_it(fight):
    fight.play("ability Ilsa dodge timing=reaction do blow half")
    screen = Screen(fight.path).press([*":attack Troll Ilsa", "enter", "!", "2"], looking=False, patient=True)
    assert screen.campaign.party["Ilsa"].hp == 24


def test_a_lair_offers_only_its_own_actions(fight):
    play(fight, "ability Troll quake timing=lair do damage them 1; ability Troll roar do damage them 2")
    screen = Screen(fight.path).type("<tab>")
    assert "y Troll's lair acts" in screen.text
    panel = screen.type("y").text.rpartition("Troll ─")[2]
    assert "quake" in panel
    assert "roar" not in panel


def test_a_monster_whom_the_blow_has_killed_can_still_turn_it(fight):
    play(fight, "add Mage hp=5 ac=12; attack Troll Mage")
    assert fight.campaign.encounter.characters["Mage"].dead
    mage = Screen(fight.path).type(":use Mage shield<enter>").campaign.encounter.characters["Mage"]
    assert (mage.dead, mage.hp) == (False, 5)


def test_a_save_that_was_owed_before_the_step_is_still_offered(fight):
    fight.play("add Bo hp=50 con=10")
    screen = Screen(play(fight, "condition Bo concentrating").path).type(":damage Bo 3<enter>" + ATTACK)
    assert screen.press(["!"], patient=True).campaign.party["Ilsa"].hp == 27
    assert "y Bo's save" in screen.text
