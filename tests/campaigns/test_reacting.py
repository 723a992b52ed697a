"""In generated fights, every offer of a reaction holds, and saving, undo and fix agree with it."""

from contextlib import suppress
from random import Random

import pytest

from campaigns import Game
from rules import Refusal
from rules.model.records import replace
from rules.model.work import finish
from rules.views.log import story
from rules.views.players import players_log
from tests.campaigns.test_playing_again import played_again
from tests.support.table import play
from tui.words.phrases import say

CAST = """
system srd51; add Ana player dice=auto hp=60 ac=12 dex=12 slots1=9/9; add Orc x2 hp=90 ac=11 dex=10
add SECRET hidden hp=90 ac=11 dex=10 slots1=9/9; weapon all axe 1d8 bonus=4 times=2 melee
ability Ana,SECRET shield; ability all duck timing=reaction do blow half
ability orc parry timing=reaction do condition self parrying ac+=3 once until=self
ability all absorb timing=reaction uses=2 do condition self warded bonus=5 once
"""
STEPS = [
    "attack orc Ana",
    "attack Ana orc1,orc2",
    "attack orc1 SECRET",
    "attack SECRET Ana",
    "damage all 2d4 fire save=dex dc=13",
    "condition Ana concentrating",
    "next",
]


def without_dice(campaign):
    return replace(campaign, position=0)


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 12))])
def test_a_reaction_that_is_offered_is_part_of_its_step(game, seed):
    random, taken = Random(seed), 0
    play(game, CAST)
    for _ in range(16):
        before = game.campaign
        with suppress(Refusal):
            game.play(random.choice(STEPS))
        finish(game.finding_reactions(offers := []))
        if not offers or game.campaign is before:
            continue
        fell, log = game.campaign, list(game.log())
        assert game.play(random.choice(offers).line)[0].revises
        after, taken = game.campaign, taken + 1
        assert Game(game.path).campaign == after
        assert played_again(game) == after
        assert without_dice(play(game, "undo").campaign) == without_dice(fell)
        assert [say(line.event.message) for line in game.log()] == [say(line.event.message) for line in log]
        assert without_dice(play(game, "undo").campaign) == without_dice(before)
        assert without_dice(play(game, "redo 2").campaign) == without_dice(after)
        assert without_dice(play(game, "fix 1 before log hm").campaign) == without_dice(after)
    assert taken
    seen = [say(line.message) for line in players_log(game.campaign, story(game.past_steps()))]
    assert "SECRET" not in " ".join(seen)
