"""A step's history entry is enough to play it again."""

from contextlib import suppress
from random import Random

import pytest

from campaigns import Game, create
from rules import Refusal, RollsNeeded, TableResult, new_campaign
from rules.engine.step import Outside
from rules.model.records import replace
from rules.play import play_again
from tests.support.commands import random_line, start_under, under_every_game
from tests.support.table import play


def played_again(game):
    """The last step, from the state before it, with a generator that would throw other dice."""
    before, _events = game.last_step()
    campaign = replace(before, seed=999)
    for played in next(game.past_steps()).commands:
        campaign = play_again(campaign, played, Outside(game.store.read_ended)).campaign
    assert campaign.position == before.position, "no die was thrown anew"
    return replace(campaign, seed=before.seed, position=game.campaign.position)


def test_an_entry_holds_the_command_and_each_roll_with_its_purpose(game):
    play(game, "add Ana player dexterity=7 strength=6; add Guard hp=30 dexterity=1; weapon all sword 1d4")
    list(game.steps("atacar ana gu", answers={0: TableResult(4), 2: TableResult(2)}))
    (played,) = next(game.past_steps()).commands
    assert played.line == "attack Ana Guard"
    assert [(each.who, each.kind, each.subject, each.answer, len(each.faces)) for each in played.rolls] == [
        ("Ana", "attack", "Guard", TableResult(4), 0),
        ("Guard", "parry", "Ana", None, 1),
        ("Ana", "force", "Guard", TableResult(2), 0),
    ]
    assert [(each.who, each.kind, len(each.faces)) for each in played.amounts] == [("Ana", "blow damage", 1)]
    assert played_again(game) == game.campaign


def test_a_blow_that_was_settled_again_is_played_with_its_attack(game):
    play(
        game, "system srd51; add Orc; add Elf hp=99 ac=30; weapon Orc axe 3d12; attack Orc Elf; blow critical"
    )
    assert [each.line.split()[0] for each in next(game.past_steps()).commands] == ["attack", "blow"]
    assert played_again(game) == game.campaign


@pytest.mark.slow
@under_every_game
def test_any_step_comes_out_the_same_again(tmp_path, game_name):
    random, path = Random(game_name), tmp_path / "game.toml"
    create(path, new_campaign("Test", 1))
    game, with_dice = play(Game(path), ";".join(start_under(game_name))), 0
    for _ in range(600):
        line, version = random_line(random, game_name), game.version
        answers = {at: TableResult(random.randint(1, 4)) for at in range(random.choice([0, 9]))}
        with suppress(Refusal, RollsNeeded):
            for applied in game.steps(line, answers=answers):
                if game.version != version:
                    assert played_again(game) == game.campaign, line
                    with_dice += bool(applied.rolls or applied.amounts)
    assert with_dice >= 5
