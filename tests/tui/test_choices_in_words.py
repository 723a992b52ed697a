"""The choices under a refused line say what they would do."""

import pytest

from tests.support.screen import Screen
from tests.support.table import play

CAST = "add Ana player hp=30 dice=auto; add Orc hp=30; template Mage hp=9; template Red Mage hp=12"


@pytest.fixture
def scene(game):
    return lambda script: Screen(play(game, script).path)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("damge Ana 4", "1 Ana takes 4 damage damage Ana 4"),
        ("scene the docks", "2 Prepare the scene the docks in secret"),
        ("add Vesna (magee)", "1 Add Vesna: 9 hp (Mage)"),
    ],
)
def test_a_choice_begins_with_what_it_would_do(scene, typed, shown):
    assert shown in scene(CAST).type(f":{typed}\r").flat


def test_the_preview_of_a_doubtful_line_shows_no_command(scene):
    shown = scene(CAST).type(":add Vesna (magee)").flat
    assert "Enter lets you choose: Add Vesna" in shown
    assert "named=" not in shown


def test_a_space_after_a_line_that_no_number_would_mend_leaves_the_digits_to_pick(scene):
    screen = scene(CAST).type(":damge Ana 4 \r")
    assert screen.type("1").controller.view.cast["Ana"].hp == 26
