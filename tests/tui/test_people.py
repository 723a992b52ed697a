"""Looking anyone up with `/`."""

import pytest

from tests.support.screen import Screen
from tests.support.table import play

GATE = (
    'rename encounter Gate; add Ana player; add "Captain Varela" hp=40; add Brisa; add Rat; kill Rat;'
    "damage varela 15; note varela works for the guild; next; days 3; end; rename encounter Port"
)


@pytest.fixture
def screen(game, path):
    play(game, GATE)
    return Screen(path)


def test_the_sheet_of_someone_from_an_ended_scene_opens_within_six_keys(screen):
    shown = screen.type("/var\r").flat
    assert screen.presses <= 6
    assert "last seen in Gate (ended) · Day 3 works for the guild" in shown
    assert "25/40" in shown


def test_someone_here_comes_first_and_the_other_is_one_key_further(game, path):
    play(game, f"{GATE}; add Álvaro; add Bo")
    screen = Screen(path).type("/var\r")
    assert (screen.controller.selection.cursor, len(screen.stack.modes)) == ("Álvaro", 1)
    assert "works for the guild" in screen.type("/var<down>\r").flat


def test_one_key_brings_them_in_and_one_begins_a_note(screen):
    assert "guild has a twin" in screen.type("/var\rnhas a twin\r").flat
    assert "25/40" in screen.type("a").row("Captain Varela")
    assert "Captain Varela" not in screen.type("u").campaign.encounter.characters


def test_the_dead_are_shown_as_dead(screen):
    assert "Rat dead · last seen in Gate" in screen.type("/rat").flat
    assert "dead · last seen in Gate" in screen.type("\r").flat


def test_two_of_one_name_wait_to_be_picked(game, path):
    play(game, f"{GATE}; add Brisa blank hp=7; end")
    screen = Screen(path).type("/brisa\r")
    assert "Brisa last seen in Port (ended) · Day 3 Brisa last seen in Gate" in screen.flat
    assert "7/7" in screen.type("<down>\r").text


def test_a_typed_line_is_previewed_with_where_they_come_from(screen):
    assert "25/40" in screen.type("avarela").flat
    assert "Captain Varela" in screen.type("\r").campaign.encounter.characters


def test_a_missing_file_is_named_and_those_here_are_still_found(game, path):
    play(game, f"{GATE}; add Bo").store.folder.ended_path(game.campaign.ended["1"].file).unlink()
    screen = Screen(path)
    assert "Gate was kept in" in screen.type("/var").flat
    assert screen.type("\x1b/bo\r").controller.selection.cursor == "Bo"


def test_no_ended_scene_is_read_to_start_or_to_give_other_commands(screen, monkeypatch):
    opened = []
    monkeypatch.setattr("campaigns.folder.Folder.ended_path", lambda folder, file: opened.append(file))
    assert "Turn 1" in screen.type(":damage ana 1\r ").text
    assert not opened
