"""A line that says several things is offered as steps, and each is a step of its own."""

import pytest

from rules import Refusal, parse, report
from rules.views.gm import GmView
from tests.support.screen import Screen
from tests.support.table import Table, play

SCENE = """system srd51; add Ana player hp=20 dex=12 ac=12, sword +4 1d8; add Bo player hp=20 ac=12
add Orc hp=29 ac=10; add Goblin x2 hp=7 ac=10; clock Alarm 6"""


@pytest.fixture
def screen(game, path):
    play(game, SCENE)
    return Screen(path, size=(110, 30))


def points(screen, *names):
    characters = report(screen.campaign)["characters"]
    return [characters[name]["hp"] for name in names]


def offers(typed):
    view = GmView(Table(SCENE).campaign)
    with pytest.raises(Refusal) as refused:
        view.understand(typed)
    return view.suggestions(typed, refused.value)


@pytest.mark.parametrize(
    ("typed", "steps"),
    [
        ("Ana takes 3 and the orc dies", "damage Ana 3; kill Orc"),
        ("Ana recibe 3 y luego el orc muere", "damage Ana 3; kill Orc"),
        ("Ana takes 3, Bo takes 4.", "damage Ana 3; damage Bo 4"),
        ("Ana takes 3 and is prone and Bo heals 2", "damage Ana 3; condition Ana prone; heal Bo 2"),
        ("goblin 1 dies, goblin 2 flees. next", "kill Goblin1; flee Goblin2; next"),
        ("condition Orc prone; Ana takes 3", "condition Orc prone; damage Ana 3"),
        ("give Ana 3 torches; tick Alarm", "give Ana 3 torches; tick Alarm"),
        ("prepare Crypt;add Bat", "prepare Crypt; add Bat"),
        ("add Wolf; add Bear", "add Wolf; add Bear"),
    ],
)
def test_the_steps_are_offered_and_no_part_of_them_alone(typed, steps):
    assert offers(typed) == [steps]


@pytest.mark.parametrize(
    "typed",
    [
        "Orc hits Ana for 5 and is prone",
        "when Orc falls Ana heals 3 and Bo heals 3",
        "Ana takes 8 fire dex 15 and Bo is prone",
    ],
)
def test_nothing_is_split_off_that_may_be_for_another_or_hang_on_what_went_before(typed):
    assert not any("; " in line for line in offers(typed))


def test_a_script_is_refused_where_a_name_would_swallow_the_second_command():
    campaign = Table(SCENE).campaign
    with pytest.raises(Refusal, match="one command to a line"):
        parse(campaign, "prepare Crypt; add Bat")
    assert parse(campaign, 'prepare "Crypt; add Bat"').args["name"] == "Crypt; add Bat"
    assert parse(campaign, "log It rains; Ana is wet").args["text"] == "It rains; Ana is wet"


def test_one_key_takes_all_the_steps_and_undo_takes_back_one(screen):
    screen.type(":ana takes 3 and bo takes 4 and orc takes 5\r")
    assert "Ana takes 3 damage, and then Bo takes 4 damage, and then Orc" in screen.flat
    assert points(screen, "Ana", "Bo", "Orc") == [20, 20, 29]
    assert points(screen.type("1"), "Ana", "Bo", "Orc") == [17, 16, 24]
    assert points(screen.type("u"), "Ana", "Bo", "Orc") == [17, 16, 29]


def test_a_later_step_waits_for_the_tables_roll_which_cannot_pick_the_offer(screen):
    screen.type(":ana attacks orc then bo takes 4\r1")
    assert "Table rolls" not in screen.text
    screen.wait().type("\x1b:ana attacks orc then bo takes 4\r").press(["f1"])
    assert points(screen, "Orc", "Bo") == [29, 20]
    assert points(screen.wait().type("17 5\r"), "Orc", "Bo") == [24, 16]


def test_a_later_step_that_is_refused_is_left_on_the_line(screen):
    screen.type(":add Wolf hp 5; damage Wlof 2\r1")
    assert ": damage Wlof 2" in screen.text
    assert points(screen.type("\x7f" * 6 + "Wolf 2\r"), "Wolf") == [3]


@pytest.mark.parametrize("points_lost", [3, 29])
def test_a_death_is_not_refused_if_the_blow_before_it_was_enough(screen, points_lost):
    screen.type(f":orc takes {points_lost} and dies\r1")
    assert report(screen.campaign)["characters"]["Orc"]["status"] == "dead"
    assert not screen.stack.is_typing


@pytest.mark.parametrize(
    "typed",
    ["Ana takes 3 slashing and 4 fire", "Ana takes 3 slashing, 4 fire", "daño Ana 3 slashing y 4 de fuego"],
)
def test_two_kinds_of_damage_are_one_hit_and_not_two_steps(typed):
    campaign = Table(SCENE).campaign
    meant = GmView(campaign).understand(typed).reading.command()
    assert meant.args == parse(campaign, "damage Ana 3 slashing + 4 fire").args
