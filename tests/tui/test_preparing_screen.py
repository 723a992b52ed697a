from campaigns.notebook.shelf import shelf_of
from tests.support.notes_game import NotesGame
from tests.support.screen import Screen
from tui.live.screens.preparing import open_preparing

DEN = "## Den\n4 goblins and 2 wolves. A troll sleeps.\n"


def opened(screen):
    open_preparing(screen.stack, screen.controller, shelf_of(screen.controller.game).sections[0])
    return screen


def names(screen):
    return [character.name for character in screen.campaign.encounter.characters.values()]


def test_enter_prepares_those_who_are_ticked_and_shows_the_board(tmp_path):
    screen = opened(Screen(NotesGame(tmp_path, DEN).game.path)).type("<down>")
    assert "[x] 4 Goblin" in screen.text
    assert "[ ] 1 Troll" in screen.text
    screen.type("\r")
    assert (len(names(screen)), len(screen.stack.modes)) == (6, 1)
    assert not names(screen.type("u"))


def test_rows_are_ticked_counted_timed_and_added(tmp_path):
    screen = opened(Screen(NotesGame(tmp_path, DEN).game.path))
    screen.type("2\r<down> <down>t3\ra2 unicorns\r")
    assert "No monster has that name" in screen.text
    screen.type("\x1baogre\r\r")
    assert names(screen) == ["Goblin 1", "Goblin 2", "Ogre"]
    assert [timer.turns for timer in screen.campaign.encounter.timers] == [2]


def test_a_scene_in_play_is_left_as_it_is(tmp_path):
    screen = opened(Screen(NotesGame(tmp_path, DEN).game.path)).type("\r  ")
    before = screen.campaign
    assert "is being played" in opened(screen).type("<down>").text
    assert screen.type("\r").campaign == before
