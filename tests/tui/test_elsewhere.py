"""A change from elsewhere never wipes or redirects what the GM is typing."""

import pytest

from rules import report
from tests.support.screen import Screen
from tests.support.table import play

OWING = """add Ana player strength=5; add Beto player strength=6; add Orc
prolonged Ana strength 99 as=Wall; prolonged Beto strength 99 as=Dig"""


@pytest.fixture
def screen(game, path):
    play(game, OWING)
    return Screen(path)


def progress(screen):
    return [99 - each["remaining"] for each in report(screen.campaign)["actions"].values()]


def points(screen):
    return {name: each["hp"] for name, each in report(screen.campaign)["characters"].items()}


def test_the_grid_moves_on_from_a_roll_that_came_from_elsewhere(screen, game):
    screen.type(" ")
    game.play("rolled Ana 5")
    assert "Ana's roll came from elsewhere: 5" in screen.poll().text
    assert "5 was not used" in screen.type("5\r").text
    assert progress(screen.wait().type("3\r")) == [5, 3]


@pytest.mark.parametrize("elsewhere", ["rolled Ana 5", "damage Orc 1", "rename Beto Bruno", "stop Wall"])
def test_half_typed_digits_stay_on_their_roll(screen, game, elsewhere):
    screen.type(" <down>1")
    game.play(elsewhere)
    screen.poll().type("2\r\r")  # 12 is more than he can roll
    assert "[12 → Dig]" in screen.type("\x1b").text or progress(screen)[1] == 12


def test_an_answer_counts_after_an_unseen_change_but_the_turn_waits(screen, game):
    screen.type(" 4\r3")
    game.play("damage Orc 5")
    assert "changed elsewhere" in screen.type("\r").flat
    assert screen.campaign.encounter.turn == 0
    assert progress(screen.type("\r")) == [4, 3]


def test_an_answer_is_not_carried_into_another_turn(screen, game):
    screen.type(" 4")
    play(game, "rolled players 1; next")
    assert "those rolls are off" in screen.type("\r").flat
    assert not any(each.rolled for each in screen.controller.view.cast.values())


def test_a_roll_settled_at_once_keeps_its_answers(screen, game):
    screen.type(":joint players strength 7\r4\r3")
    game.play("damage Orc 5")
    assert "7 of 7, success" in screen.poll().type("\r").flat


@pytest.mark.parametrize("seen", [False, True])
def test_a_line_follows_whom_it_meant(screen, game, seen):
    screen.type("d1")
    play(game, "rename Ana Eva; rename Orc Ana")
    if seen:
        assert "damage Eva 1" in screen.poll().text
    assert points(screen.type("2\r")) == {"Eva": 8, "Beto": 20, "Ana": 20}


@pytest.mark.parametrize("elsewhere", ["remove Orc; add Orc x2", "prepare Two; add Orc"])
def test_a_line_whose_target_has_gone_is_held_back(screen, game, elsewhere):
    screen.type("<end>d5")
    theirs = play(game, elsewhere).campaign
    assert "no longer means the same" in screen.type("\r").flat
    assert (screen.campaign, "damage Orc 5" in screen.text) == (theirs, True)


@pytest.mark.parametrize("typed", [" -1\r", "-1\r", " 1 2\r", " 1d6\r"])
def test_the_grid_refuses_what_is_not_a_result(screen, typed):
    assert "is not a result" in screen.type(typed).flat
    assert not screen.controller.view.cast["Ana"].rolled


def test_the_grid_remarks_on_more_successes_than_dice(screen):
    assert "9 successes is more than the 5 dice" in screen.type(" 9").flat


def test_the_header_stops_saying_saved_when_the_campaign_is_moved_away(screen, path):
    path.parent.rename(path.parent.with_name(f"{path.parent.name}-moved"))
    assert "NOT SAVING" in screen.poll().text


def test_the_log_catches_up_with_what_happened_behind_a_page(game, path):
    screen = Screen(path)
    assert "One" in screen.type(":say One\r").text
    assert "One" not in screen.type("?").text.split()
    game.play("say Two")
    assert "Set the scene" in screen.poll().text
    assert "Two" in screen.type("q").text
