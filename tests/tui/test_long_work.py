"""Nothing long blocks the keys, and Esc stops it."""

import pytest

from tests.support.screen import Screen
from tests.support.table import play


@pytest.fixture
def screen(game, path):
    play(game, "add Ana; add Beto")
    return Screen(path)


def test_esc_stops_many_turns_and_the_cursor_moves_meanwhile(screen):
    screen.type(":next 999\r<down>")
    assert screen.controller.selection.cursor == "Beto"
    assert "Stopped. (5 turns; " in screen.type("\x1b").flat
    assert screen.campaign.encounter.turn == 5


def test_other_keys_wait_and_then_do_what_they_would_have(screen):
    assert "Turn 29 " in screen.type(":next 30\rd9\x1bu").text


def test_esc_drops_the_keys_that_were_waiting(screen):
    screen.type(":next 999\ruuu").stack.work()
    turn = screen.campaign.encounter.turn
    assert "were dropped" in screen.type("\x1b").flat
    assert screen.campaign.encounter.turn == turn < 999


@pytest.mark.slow
def test_a_long_undo_or_search_can_be_stopped_and_otherwise_finishes(screen, game):
    before = play(game, "fall Ana 1; next 700").campaign
    screen.poll().type(":undo 700\r\x1b")
    assert screen.campaign == before
    assert screen.type("l/falls\r").stack.busy()
    assert not screen.type("\x1b").stack.busy()
    assert ": undo 700" in screen.type("/falls\r\r").text
    assert "Turn 0 " in screen.type("\r").text
