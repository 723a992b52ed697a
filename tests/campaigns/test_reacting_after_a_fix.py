"""A reaction or a ruling reaches the last step as a fix has left it."""

import pytest

from campaigns.game import Game
from rules.packs.shelf import pack_of
from rules.packs.spells import slots_of
from tests.support.table import play

FIGHT = """
system srd51; add Ana player hp=30 ac=12 slots1=4/4; add Troll hp=50; weapon Troll bite 8 bonus=7
ability Ana shield; ability Ana dodge timing=reaction do blow half; damage Troll 1
"""
HIT = "rolled Troll 19; attack Troll Ana"


def standing(game):
    ana = game.campaign.party["Ana"]
    return ana.hp, slots_of(pack_of(game.campaign), ana)[1].left


@pytest.mark.parametrize(
    ("script", "line", "expected"),
    [
        (f"{HIT}; fix 1 roll=1 15", "use Ana shield", (30, 3)),
        (f"{HIT}; fix 1 roll=1 18", "use Ana shield", (22, 3)),
        (f"{HIT}; fix 1 roll=1 18; fix 1 roll=1 15", "use Ana shield", (30, 3)),
        (f"{HIT}; fix 1 roll=1 15", "use Ana dodge", (26, 4)),
        (f"{HIT}; fix 1 roll=1 15", "blow miss", (30, 4)),
        (f"{HIT}; fix 1 roll=1 15", "boost Troll -5", (30, 4)),
        ("rolled Troll 15; attack Troll Ana; fix 3 damage Troll 2", "use Ana shield", (30, 3)),
        ("rolled Troll 15; attack Troll Ana; damage Troll 5; fix 1 none", "use Ana shield", (30, 3)),
    ],
)
def test_it_changes_the_hit_and_undo_takes_back_first_it_and_then_the_fix(game, script, line, expected):
    *earlier, fix = script.split("; ")
    unfixed = play(play(game, FIGHT), "; ".join(earlier)).campaign
    fixed = play(game, fix).campaign
    answered = play(game, line).campaign
    assert standing(Game(game.path)) == expected
    assert play(game, "undo").campaign == fixed
    assert play(game, "undo").campaign == unfixed
    assert play(game, "redo 2").campaign == answered


def test_the_reaction_is_used_again_after_another_fix(game):
    play(game, f"{FIGHT}; {HIT}; fix 1 roll=1 15; use Ana shield; fix 1 roll=1 16")
    assert standing(game) == (30, 3)
    assert standing(play(game, "fix 1 roll=1 17")) == (22, 3)


def test_a_result_typed_ahead_that_the_fix_used_stays_used(game):
    play(game, f"{FIGHT}; rolled Troll 15; damage Troll 1; fix 1 attack Troll Ana; use Ana shield")
    assert standing(game) == (30, 3)
    assert game.campaign.encounter.characters["Troll"].rolled == ()
