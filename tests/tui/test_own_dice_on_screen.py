"""The grid and a player's page ask for an ability's dice, and remind the player of a bonus's."""

from tests.support.phones import Hosted
from tests.support.screen import Screen
from tests.support.table import play

CAST = "system srd51; add Ilsa player hp=27; add Ogre hp=59; ability Ilsa blast do damage them 8d6 fire"


def hp_of_ogre(screen):
    return screen.campaign.encounter.characters["Ogre"].hp


def test_enter_has_the_program_roll_an_abilitys_dice(game, path):
    play(game, f"{CAST}; condition Ilsa lucky +1d4")
    screen = Screen(path)
    screen.type(":use Ilsa blast Ogre\r")
    assert "damage: 8d6" in screen.text
    screen.type("\r")
    assert 11 <= hp_of_ogre(screen) <= 51
    screen.type(":Ogre dodges\r")
    assert "dodging" in screen.row("Ogre")


def test_the_players_are_not_told_who_notices(game, path):
    play(game, f"{CAST}; add Lurker wis=30 hidden; set Ogre wis=20; rolled Ilsa 3; roll Ilsa stealth")
    screen = Hosted(path)
    assert "notices Ilsa" in screen.flat
    assert "notices" not in screen.get("Ilsa").text


def test_a_page_is_asked_for_the_damage_and_reminded_of_a_bonus(game, path):
    play(game, f"{CAST}; condition Ilsa blessed")
    screen = Hosted(path)
    screen.type(":use Ilsa blast Ogre\r")
    assert "8d6" in screen.get("Ilsa").text
    screen.answer("Ilsa", "31")
    assert hp_of_ogre(screen) == 28
    screen.type(":roll Ilsa dex_save\r")
    assert "+1d4 for blessed" in screen.get("Ilsa").text
