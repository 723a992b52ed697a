"""Open threads on the players' screen and phones."""

from tests.support.phones import Hosted
from tests.support.screen import Screen
from tests.support.table import play
from tui.live.screens.watch import Watch


def test_the_players_see_only_the_visible_threads_of_scenes_that_they_have_reached(game, path):
    play(game, 'add Ana player; todo "Pay <Anselmo>" visible; todo SECRET; next; prepare Cellar')
    play(game, 'todo "SECRET ghost" visible; switch 1; prepare Road; next')
    screen, phone = Screen(mode=lambda stack: Watch(stack, path)).text, Hosted(path).get("Ana")
    assert ("Still to do: Pay <Anselmo>" in screen, b"Pay &lt;Anselmo&gt;" in phone.raw) == (True, True)
    assert "SECRET" not in screen + phone.text
