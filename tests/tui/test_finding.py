"""Finding a command in the help, a template for `add`, and a file to import."""

import pytest

from rules import report
from tests.support.screen import Screen
from tests.support.table import play

BESTIARY = 'template Ogre hp=59 armour=2; template "Ogre Mage"; template "Young Red Dragon" hp=178'


def test_the_help_narrows_as_it_is_searched_in_either_language(path):
    screen = Screen(path).type("?/cura")
    assert ("heal WHO AMOUNT" in screen.text, "undo" in screen.text) == (True, False)
    assert ": heal" in screen.type("\r\r").text
    assert "undo" in screen.type("\x1b\x1b").text
    assert "Not found" in screen.type("/zzz").text


def test_a_few_letters_list_templates_with_their_numbers(game, path):
    play(game, BESTIARY)
    assert "Ogre 59 hp · armour 2 Ogre Mage" in Screen(path).type("aog").flat


@pytest.mark.parametrize(
    ("keys", "added"),
    [
        ("adrag\r\r", ["Young Red Dragon"]),
        ("ared dr\tx2\r", ["Young Red Dragon 1", "Young Red Dragon 2"]),
        ("aog<down><down>\r", ["Ogre Mage"]),
        ("aogre\r", ["Ogre"]),
        ("aRed\r", ["Red"]),
        ("aog\r", []),
    ],
)
def test_whom_the_keys_add(game, path, keys, added):
    play(game, BESTIARY)
    assert list(report(Screen(path).type(keys).campaign)["characters"]) == added


def test_a_near_miss_of_a_template_is_offered_before_blank_sheets_are_made(game, path):
    play(game, BESTIARY)
    assert "add Ogre x3" in Screen(path).type("aogr x3\r").flat


def test_a_refused_import_keeps_the_line_and_takes_its_flag(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    path.with_name("my foes.csv").write_text("Sort,Lair,HP\nRat,Sewer,2\n")
    screen = Screen(path).type("Im\t\r")
    assert "--name" in screen.flat
    assert "Imported" in screen.type(" --name Sort\r").text
    assert list(report(screen.campaign)["characters"]) == ["Rat"]
    assert not report(screen.type("\x1bu").campaign)["characters"]
