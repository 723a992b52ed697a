import pytest

from tests.support.screen import Screen, keys_of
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


def hp(screen):
    return screen.campaign.party["Ilsa"].hp


def keys(screen, typed):
    return screen.press(keys_of(typed), patient=True)


def test_undo_takes_back_only_the_reaction_and_brings_back_what_was_owed(fight):
    play(fight, "add Bo hp=50 con=10; condition Bo,Ilsa concentrating")
    screen = keys(Screen(fight.path), ":damage Bo 3<enter>" + ATTACK + "!u")
    assert hp(screen) == 20
    assert "Undone: Ilsa uses shield" in screen.text
    assert "! Ilsa: shield would turn" in screen.text
    assert len(screen.controller.offers) == 2
    assert hp(keys(screen, "u")) == 27
    assert "y Bo's save" in screen.text
    assert [hp(keys(screen, key)) for key in "UUu!"] == [20, 27, 20, 27]
    assert "y Bo's save" in screen.text


def test_a_ruling_after_a_reaction_is_undone_with_it(fight):
    play(fight, "attack Troll Ilsa; use Ilsa shield; blow 3")
    hit_points = [play(fight, line).campaign.party["Ilsa"].hp for line in ("undo", "undo", "redo 2")]
    assert hit_points == [20, 27, 24]


def test_a_reaction_outlasts_the_save_that_is_taken_in_rhythm(fight):
    screen = keys(Screen(play(fight, "condition Ilsa concentrating").path), ATTACK + "y2<enter>")
    assert not screen.campaign.party["Ilsa"].bearing("condition")
    assert "! Ilsa: shield would turn" in screen.text
    assert hp(keys(screen, "!")) == 27
    assert "concentrating" in screen.campaign.party["Ilsa"].bearing("condition")
    assert "Undone: " in screen.text
    assert not screen.controller.offers


@pytest.mark.parametrize(("orc", "told"), [(15, "so the 5 for it is not used"), (50, "Ilsa misses Orc")])
def test_a_smite_loses_no_blow_in_silence_and_is_undone_alone(fight, orc, told):
    play(fight, f"add Orc hp={orc} ac=12; weapon Ilsa sword 1d8+3 bonus=5 times=2 melee")
    screen = Screen(play(fight, 'ability Ilsa "divine smite"').path, size=(100, 30))
    keys(screen, ":attack Ilsa Orc<enter>18 11<enter>5<enter>:use Ilsa divine smite<enter>9<enter>")
    assert told in screen.text
    assert "Undone: Ilsa uses divine smite" in keys(screen, "u").text
    assert "Ilsa misses Orc" in screen.text
    assert screen.campaign.encounter.characters["Orc"].hp == orc - 11


def test_rolls_typed_before_their_line_is_entered_pick_no_offer(fight):
    screen = Screen(play(fight, "rolled Troll none").path).type("vt20<enter>19<enter>")
    assert screen.controller.view.cast["Ilsa"].initiative is None
    assert "19 was not used" in screen.text
    assert "F1 The table rolls: Ilsa" in screen.flat
    assert screen.press(["f1"]).type("17<enter>").controller.view.cast["Ilsa"].initiative == 17


def test_a_reaction_is_offered_for_the_hit_that_a_fix_leaves(fight):
    screen = Screen(play(fight, "attack Troll Ilsa").path).type(":fix 1 roll=1 14<enter>")
    assert hp(screen) == 20
    assert hp(screen.press(["!"], patient=True)) == 27
