import pytest

from campaigns.importing import import_files
from tests.support.notes_game import NotesGame
from tests.support.screen import Screen

TAVERN = """## Taberna
Hay 4 matones (PV 12).

En el turno 2 llega la ronda (2 guardias, PV 18).
"""


def board(notes):
    return Screen(notes.game.path)


@pytest.mark.parametrize("turns", [0, 3])
def test_those_whom_p_added_or_timed_are_ticked_and_ask_first(tmp_path, turns):
    notes = NotesGame(tmp_path, TAVERN, "standard")
    screen = board(notes).type("N<right>p\r")
    for _ in range(turns):
        notes.play("next")
    screen = board(notes).type("N")
    assert ("[1]✓4 matones" in screen.text, "[2]✓2 guardias" in screen.text) == (True, True)
    assert "used this already" in screen.type("2").text


def test_those_whom_an_import_added_are_ticked_and_no_others(tmp_path):
    notes = NotesGame(tmp_path, "## Gate\nOn the wall stand 2 guards.\n\n### Below\n- 3 rats\n")
    import_files(notes.game, [notes.file])
    screen = board(notes).type("N")
    assert "[1] 2 guards" in screen.text
    assert "[1]✓3 rats" in screen.type("<right>").text


def test_a_later_wave_is_not_ticked_by_the_first(tmp_path):
    notes = NotesGame(tmp_path, "## Gate\nHere are 4 goblins.\n\nIn round 3, 2 goblins arrive.\n")
    notes.play("prepare Gate", "add Goblin x4")
    text = board(notes).type("N<right>").text
    assert ("[1]✓4 goblins" in text, "[2] 2 goblins" in text) == (True, True)


def test_the_board_ticks_them_too_until_they_are_taken_back(tmp_path):
    notes = NotesGame(tmp_path, TAVERN, "standard")
    screen = board(notes).type("N<right>p\r")
    assert "✓ 2 guardias" in board(notes).text
    screen.type(":cancel 1\r")
    assert ("✓ 4 matones" in screen.text, "✓ 2 guardias" in screen.text) == (True, False)
