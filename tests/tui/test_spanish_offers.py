"""Lists of names in Spanish, and sentences for which a near command would do harm."""

import pytest

from rules import Refusal, parse
from tests.support.table import Table
from tui import keys
from tui.drawing.view import View
from tui.live.command_line.screen_names import key_named


@pytest.fixture(scope="module")
def view():
    return View(Table("add Inés player strength=5; add Bruno player strength=8").campaign, "es")


@pytest.mark.parametrize("joint", ["y", "e"])
def test_a_word_between_two_names_is_no_trait(view, joint):
    meaning = view.understand(f"prolongada Bruno {joint} Inés fuerza 15 éxitos en 4 tiradas")
    assert meaning.reading.command().args == parse(view.campaign, "prolonged Bruno,Inés strength 15 4").args
    race = view.understand(f"carrera Bruno {joint} Inés fuerza 4").reading.command()
    assert race.args == parse(view.campaign, "race Bruno,Inés strength 4").args


@pytest.mark.parametrize("line", ["la caída de Bruno era de 2 metros", "se reúnen con los demás"])
def test_only_a_note_is_offered(view, line):
    with pytest.raises(Refusal) as refused:
        view.understand(line)
    assert view.suggestions(line, refused.value) == [f"apuntar {line}"]


@pytest.mark.parametrize("line", ["cuánto dinero tienen", "¿Cuanto dinero tienen?"])
def test_asking_about_money_opens_who_carries_what(line):
    assert key_named(line) is keys.THINGS
