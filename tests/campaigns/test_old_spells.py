"""Sheets whose spells had derived commands. Earlier programs made the files, which are never made again."""

import shutil
from pathlib import Path

import pytest

from campaigns import library_files
from campaigns.game import Game
from campaigns.old_spells import campaign_with_book_spells
from tests.support.table import Table, play

SAVED = Path(__file__).parent / "derived-spells"
BOG_BURST = "damage them 2d6 acid save=dex dc=14"


@pytest.fixture
def old_game(tmp_path):
    return Game(shutil.copytree(SAVED, tmp_path / "old") / "fen.toml")


def witch_of(game):
    return Table(campaign=game.campaign)["Fen Witch"]


def check_spells(witch):
    spells = witch["abilities"]
    assert not witch["weapons"]
    assert (spells["fire bolt"]["spell"]["hit"], spells["magic missile"]["spell"]["times"]) == (
        "2d10 fire",
        3,
    )
    assert "dc=14" in spells["hold person"]["do"] and "dc=12" in spells["fireball"]["do"]
    assert spells["bog burst"]["do"] == BOG_BURST


def test_a_campaign_gets_the_new_commands_and_keeps_the_gms_own_and_what_was_spent(old_game):
    check_spells(witch := witch_of(old_game))
    assert witch["abilities"]["cure wounds"]["do"] == "heal them 50"
    assert (witch["abilities"]["fireball"]["uses"], witch["tracks"]["slots1"]["now"]) == (1, 3)
    assert campaign_with_book_spells(old_game.campaign) == old_game.campaign


def test_a_spell_that_was_at_will_takes_no_slot(old_game):
    play(old_game, "use Fen mage armor Fen")
    assert witch_of(old_game)["tracks"]["slots1"]["now"] == 3


def test_undo_and_redo_go_through_the_old_steps(old_game):
    before = old_game.campaign
    witch = witch_of(play(old_game, "undo 4"))
    assert witch["abilities"]["cure wounds"]["spell"]["commands"] == ["heal them 1d8+3"]
    assert witch["abilities"]["fireball"]["uses"] == 2
    assert witch_of(play(old_game, "undo; redo 5")) == Table(campaign=before)["Fen Witch"]


def test_a_fix_plays_the_old_casts_again_with_their_dice(old_game):
    before = Table(campaign=old_game.campaign)["Ogre"]["hp"]
    assert Table(campaign=play(old_game, "fix 3 damage Ogre 5").campaign)["Ogre"]["hp"] == before - 2
    assert witch_of(old_game)["tracks"]["slots1"]["now"] == 3


def test_a_library_gets_the_new_commands(game):
    library_files.path().parent.mkdir(parents=True)
    shutil.copy(SAVED / "library-1.json", library_files.path())
    check_spells(witch_of(play(game, "system srd51; add Fen Witch")))
