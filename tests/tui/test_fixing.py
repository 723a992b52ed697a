"""Fixing a step from the log, by keys."""

import pytest

from campaigns import Game
from tests.support.screen import Screen
from tests.support.table import play
from tui.words.catalogue import use_language

FIGHT = (
    "add Ana player dexterity=7 strength=6; add Guard hp=30; weapon Ana sword 5; rolled Ana 4 9;"
    "attack Ana Guard; damage Guard 2; add Wolf"
)


@pytest.fixture
def screen(game):
    return Screen(play(game, FIGHT).path)


def guard(screen):
    return screen.campaign.encounter.characters["Guard"].hp


def test_a_damage_roll_three_steps_back_takes_seven_keys(screen):
    assert "Now Guard has 20 hp, not 14." in screen.type("ljjje3").flat
    assert "Turn 0" in screen.type("\r").text and "corrected an earlier step" in screen.flat
    assert (guard(screen), screen.presses) == (20, 7)
    assert guard(screen.type("u")) == 14


def test_the_command_is_edited_as_a_line_and_read_loosely(screen):
    assert "= damage Guard 2" in screen.type("ljje").flat
    assert guard(screen.type("\x7f5\r").poll()) == 11
    screen.type("l/takes 5\re<ctrl+u>gua takes 1\r")
    assert screen.flat and guard(screen) == 15


def test_a_step_is_dropped_or_given_one_before_it(screen):
    assert "Left out, as it can no longer be done" in screen.type("ljje<down>remove guard").flat
    assert screen.type("<down>\r").flat and guard(screen) == 16


def test_a_new_roll_is_asked_for_in_the_grid(screen):
    assert "will ask: Ana" in screen.type(":fix 1 before roll Ana strength").flat
    assert "Ana rolls 3" in screen.type("\r3\r").flat


def test_it_closes_if_someone_else_takes_a_step(screen):
    screen.type("ljje\x7f5")
    play(Game(screen.controller.game.path), "add Rat")
    assert "changed elsewhere" in screen.poll().flat
    assert guard(screen) == 14


def test_rewinding_counts_a_fix_as_one_step(screen):
    assert screen.type(":fix 1 add Fox\ry").flat
    assert ": undo 2" in screen.type("l/takes 2\r\r").flat


def test_in_spanish(game):
    use_language("es")
    screen = Screen(play(game, FIGHT).path)
    assert "= daño Guard 2" in screen.type("ljje").flat
    assert screen.type("\x1b\x1b:corregir 3 tirada=2 3\r").flat and guard(screen) == 20


def test_a_digit_replaces_the_number_that_ends_a_command(game):
    screen = Screen(play(game, "add Guard hp=30; damage Guard 9").path)
    assert "Now Guard has 18 hp, not 21." in screen.type("l<down>e12").flat


def test_a_fix_asks_before_it_shows_the_players_anyone_new(game):
    screen = Screen(play(game, "add Ana player; next; add Spy hidden; damage Ana 1").path)
    assert "The players will then see Spy." in screen.type(":fix 2 add Spy").flat
    assert "This shows the players Spy. Go on?" in screen.type("\r\r").flat
    assert Game(game.path).campaign.encounter.characters["Spy"].hidden
    screen.type("y")
    assert not Game(game.path).campaign.encounter.characters["Spy"].hidden


def test_a_long_preview_takes_the_room_that_it_needs_or_says_that_there_is_more(game):
    play(game, "add Guard x24 hp=30; damage guards 9")
    assert "Guard 24 has 28 hp" in Screen(game.path).type(":fix 1 damage guards 2").flat
    assert "and more, which the log" in Screen(game.path, (50, 16)).type(":fix 1 damage guards 2").flat


@pytest.mark.parametrize("line", ["fix 3", "fix 3 roll=3"])
def test_a_fix_that_gives_no_change_lists_the_steps_rolls(screen, line):
    assert "Fix this step" in screen.type(f":{line}\r").flat
    assert "goes from 9 to 3" in screen.type("3").flat
    assert screen.type("\r").flat and guard(screen) == 20


def test_a_bare_number_is_offered_for_the_last_steps_damage(screen):
    assert "fix 1 roll=1 20" in screen.type(":damage Wolf 4d6\r:fix 20\r").flat


@pytest.mark.parametrize(
    ("said", "points"),
    [
        ("no, eran 3 de daño a Guard", [27, 20]),
        ("no wait, it was 3 damage", [27, 20]),
        ("no, it was Wolf", [30, 15]),
        ("perdón, era al wolf", [30, 15]),
        ("sorry, I meant the wolf", [30, 15]),
    ],
)
def test_an_afterthought_offers_to_mend_the_last_steps_number_or_name(game, said, points):
    screen = Screen(play(game, "add Guard hp=30; add Wolf hp=20; damage Guard 5").path)
    assert "Correct the step" in screen.type(f":{said}\r").text
    assert [sheet.hp for sheet in screen.type("1").campaign.encounter.characters.values()] == points


@pytest.mark.parametrize("said", ["no, it was 3 to Wolf", "no, it was 3 or 4", "no, it was 3 zorps"])
def test_an_afterthought_that_says_more_mends_nothing(game, said):
    screen = Screen(play(game, "add Guard hp=30; add Wolf hp=20; damage Guard 5").path)
    assert "Correct the step" not in screen.type(f":{said}\r").text


def test_a_colon_begins_a_new_line_after_a_roll_was_put_off(screen):
    screen.type(":roll Ana strength\r").wait().type("\x1b:damage Guard 1\r")
    assert guard(screen) == 13
