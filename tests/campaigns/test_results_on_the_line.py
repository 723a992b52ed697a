"""An attack that carries its results is one step, which can be undone, corrected and played again."""

import pytest

from tests.support.screen import Screen
from tests.support.table import Table, play

FIGHT = "system srd51; add Vex player; add Orc hp=30 ac=15; add Imp hp=30 ac=15"


def hit_points(game):
    table = Table(campaign=game.campaign)
    return table["Orc"]["hp"], table["Imp"]["hp"]


@pytest.mark.parametrize(
    ("script", "left"),
    [
        ("attack vex orc 17 9; undo", (30, 30)),
        ("attack vex orc 12 9; blow hit", (21, 30)),
        ("attack vex orc 17 9; fix 1 attack vex orc 17 4", (26, 30)),
        ("attack vex orc 17 9; fix 1 attack vex orc 12 9", (30, 30)),
        ("attack vex orc 17 9; fix 1 attack vex imp", (30, 21)),
        ("attack vex orc 17 9; fix 1 roll=2 5", (25, 30)),
        ("attack vex orc 12 9; fix 1 roll=1 16", (21, 30)),
        ("attack vex orc 17 9; fix 1 before set orc ac=18", (30, 30)),
        # Each correction holds when the step is played again for another.
        ("damage imp 1; attack vex orc 17 9; fix 1 attack vex orc 17 4; fix 2 damage imp 2", (26, 28)),
        ("damage imp 1; attack vex orc 17 9; fix 1 roll=2 5; fix 2 damage imp 2", (25, 28)),
        ("rolled vex 18 2; attack vex orc; fix 1 attack vex orc 17 4; fix 2 rolled vex 19 3", (26, 30)),
    ],
)
def test_the_results_follow_each_change_to_the_step(game, script, left):
    assert hit_points(play(game, f"{FIGHT}; {script}")) == left


def test_the_screen_previews_the_line_and_asks_only_for_what_it_lacks(game):
    screen = Screen(play(game, FIGHT).path)
    assert "17 to hit, it hits, 9 damage" in screen.type(":attack vex orc 17 9").wait().flat
    assert hit_points(screen.type("\r")) == (21, 30)
    assert hit_points(screen.type(":attack vex imp 17\r").wait().type("4\r")) == (21, 26)
    assert hit_points(screen.wait().type("u")) == (21, 30)
