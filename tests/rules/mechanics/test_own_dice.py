"""A player rolls the damage and healing of their own abilities."""

from rules import RollsNeeded, apply, parse
from tests.support.table import Table, play

CAST = (
    "system srd51; add Ilsa player hp=27; add Ogre x2 hp=59;"
    "ability Ilsa blast do damage them 8d6 fire; ability Ilsa mend do heal them 1d8+3"
)


def asked(table, line):
    outcome = apply(table.campaign, parse(table.campaign, line), answers={})
    return [outcome.requests[index] for index in outcome.owed] if isinstance(outcome, RollsNeeded) else []


def test_they_are_asked_once_and_the_question_names_the_dice():
    table = Table(f"{CAST}; damage Ilsa 20")
    assert [(one.asks, one.formula) for one in asked(table, "use Ilsa blast ogre")] == [("damage", "8d6")]
    assert [(one.asks, one.formula) for one in asked(table, "use Ilsa mend Ilsa")] == [("healing", "d8+3")]
    assert not asked(table, "damage ogre 2d6")


def test_a_script_takes_what_is_typed_ahead_and_otherwise_rolls():
    table = Table(f"{CAST}; rolled Ilsa 31; use Ilsa blast ogre")
    assert (table["Ogre 1"]["hp"], table["Ogre 2"]["hp"]) == (28, 28)
    assert table.play("use Ilsa blast Ogre 1")["Ogre 1"]["hp"] <= 20


def test_a_step_that_is_played_again_keeps_what_the_player_called(game):
    play(game, CAST.replace("8d6 fire", "8d6 fire save=dex dc=15"))
    play(game, "rolled Ilsa 30; rolled Ogre 1 2; use Ilsa blast Ogre 1; boost Ogre 1 pass")
    assert game.campaign.encounter.characters["Ogre 1"].hp == 44
