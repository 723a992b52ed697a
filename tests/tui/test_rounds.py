"""Each game's own word and numbers for its rounds."""

import io
import json

import pytest

from campaigns import Game
from campaigns.notebook.offers.head_counts import turn_of_arrival
from campaigns.notebook.offers.surroundings import Surroundings
from campaigns.notebook.offers.times import time_in
from campaigns.notebook.shelf import Shelf
from rules.packs.shelf import bundled
from tests.catalogue import extracted
from tests.support.screen import Screen
from tests.support.table import play
from tui.plain.run import run
from tui.words.catalogue import _, use_language
from tui.words.phrases import tr
from tui.words.rounds import OF_WHOLE_ROUNDS, use_rounds_of

FIFTH = "system srd51; add Ana player hp=20; add Orc hp=15"


def top(screen):
    return screen.text.splitlines()[0]


@pytest.mark.parametrize(
    ("system", "before", "after"),
    [
        ("standard", "Turn 0 ", "Turn 1 "),
        ("srd51", "Round 1 ", "Round 2 "),
        ("srd52", "Round 1 ", "Round 2 "),
    ],
)
def test_the_top_row_numbers_rounds_as_the_game_does(game, system, before, after):
    screen = Screen(play(game, f"system {system}; add Ana player").path)
    assert before in top(screen)
    assert after in top(screen.type(" "))


def test_blades_shows_no_number_until_a_turn_is_stepped(game):
    screen = Screen(play(game, "system blades; add Ana player").path)
    assert "Turn" not in top(screen)
    assert "Turn 1 " in top(screen.type(" "))


def test_space_says_that_it_ends_the_round(game):
    assert "Space end the round" in Screen(play(game, "system srd51; add Ana player").path).text


@pytest.mark.parametrize("name", ["Cave", "The old mill"])
def test_space_opens_a_prepared_scene_at_round_1(game, name):
    screen = Screen(play(game, f"{FIFTH}; prepare {name}; add Bat").path).type(" ")
    assert not screen.campaign.encounter.preparing
    assert "Round 1 " in top(screen)


def test_the_words_follow_a_change_of_game(game):
    screen = Screen(game.path).type(":system srd51\r")
    assert "Round 1 " in top(screen)
    assert "Turn 0 " in top(screen.type("u"))


def test_a_line_for_round_3_runs_as_that_round_begins(game):
    screen = Screen(play(game, FIFTH).path).type(":on round 3 add Bat\r ")
    assert "Bat" not in screen.campaign.encounter.characters
    assert "Bat" in screen.type(" ").campaign.encounter.characters
    assert "Round 3 " in top(screen)


@pytest.mark.parametrize(
    ("clause", "steps"),
    [
        ("an ogre arrives round 2", 1),
        ("llega un ogro en el asalto 3", 2),
        ("an ogre arrives on round 1", 0),
        ("an ogre arrives after 2 rounds", 2),
        ("an ogre arrives at the end of round 2", 2),
        ("llega un ogro al final del asalto 2", 2),
    ],
)
def test_an_arrival_is_counted_from_round_1(clause, steps):
    assert turn_of_arrival(clause, first=1) == steps


@pytest.mark.parametrize(
    ("text", "timer"),
    [
        ("Round 3: the roof falls", "in 2"),
        ("On round 2 the roof falls", "in 1"),
        ("At the end of round 2: the roof falls", "in 2"),
        ("In 2 rounds the roof falls", "in 2"),
    ],
)
def test_a_time_in_the_notes_is_counted_from_round_1(game, text, timer):
    play(game, FIFTH)
    assert time_in(text, Surroundings(game.campaign, Shelf(game.path, []))).timer == timer


def test_a_script_tells_of_rounds_and_its_json_counts_steps(game, monkeypatch, capsys):
    lines = f"{FIFTH}; next".replace("; ", "\n")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
    run(Game(game.path), as_json=True)
    last = json.loads(capsys.readouterr().out.splitlines()[-1])
    assert (last["turn"], last["said"]) == (1, ["Round 2."])


def test_one_creatures_part_is_still_a_turn():
    use_rounds_of(bundled("srd51"))
    assert tr("It is {who}'s turn.", who="Ana") == "It is Ana's turn."
    assert tr("about {count:turns}", count=3) == "about 3 rounds"
    use_language("es")
    assert tr("Turn {turn}", turn=0) == "Asalto 1"
    assert tr("{count}t", count=2) == "2a"


@pytest.mark.slow
def test_every_listed_message_is_in_use_and_changes():
    in_use = {message.id[0] if message.pluralizable else message.id for message in extracted()}
    assert in_use >= OF_WHOLE_ROUNDS
    usual = {template: _(template) for template in OF_WHOLE_ROUNDS}
    use_rounds_of(bundled("srd51"))
    assert [template for template, text in usual.items() if _(template) == text] == []
