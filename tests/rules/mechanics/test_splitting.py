"""A party that splits, and the scenes that it is in."""

import pytest

from campaigns import load
from rules.views.elsewhere import those_elsewhere
from tests.support.screen import Screen
from tests.support.table import Table, play

TUNNEL = """prepare Tunnel; add Ana player dice=auto fortitude=9 strength=3; add Bo player dice=auto; add Orc
place Well airless; next 3"""


def after(script):
    return Table(f"{TUNNEL}; {script}")


@pytest.mark.parametrize(
    ("cause", "is_carried"), [("hold Ana", True), ("move Ana Well", False), ("choke Ana by=Orc", False)]
)
def test_only_their_own_lack_of_air_goes_with_them(cause, is_carried):
    assert bool(after(f"{cause}; send Ana Roof; switch Roof")["Ana"]["breath"]) == is_carried


def test_they_leave_their_actions():
    assert after("prolonged Ana strength 99 as=Dig; send Ana Roof")["Dig"]["status"] == "failed"


def test_an_npc_can_be_sent_too_and_does_not_split_the_party():
    table = after("hazard Orc fire 2; prepare Gate; switch Tunnel; send Orc Gate; switch Gate")
    assert (table.names, table["Orc"]["hazards"]) == (["Ana", "Bo", "Orc"], {"fire": 2})


def test_the_players_not_sent_leave_an_unplayed_scene_which_stays_a_secret():
    table = after("prepare Crypt; add Lich; switch Tunnel; send Ana Crypt")
    assert table.campaign.encounters["Crypt"].preparing
    assert table.play("switch Crypt").names == ["Ana", "Lich"]


@pytest.mark.parametrize(
    ("script", "here", "elsewhere"),
    [
        ("send Ana Roof; prepare Gate; next", ["Bo"], {"Ana": "Roof"}),
        ("send Ana Roof; switch Roof; prepare Attic; next; switch Tunnel", ["Bo", "Orc"], {"Ana": "Attic"}),
        ("prepare Gate; switch Tunnel; send Ana Roof; switch Gate", ["Bo"], {"Ana": "Roof"}),
        ("send Ana Roof; add Ana; prepare Gate", ["Ana", "Bo"], {}),
        ("send Ana Roof; send Bo Roof; switch Roof; prepare Gate", ["Ana", "Bo"], {}),
        ("remove Ana; prepare Gate", ["Ana", "Bo"], {}),
    ],
)
def test_only_those_with_the_gm_join_a_new_scene(script, here, elsewhere):
    table = after(script)
    assert (table.names, table.report["elsewhere"]) == (here, elsewhere)


def test_a_scene_that_was_played_cannot_be_prepared_again():
    assert "is taken" in after("prepare Gate").refusal("prepare Tunnel")


def test_time_is_counted_from_the_split():
    table = after("send Ana Roof; next 2")
    assert [each.turns_behind for each in those_elsewhere(table.campaign)] == [2]
    assert "2 turns behind" in table.play("switch Roof").said
    assert [each.turns_behind for each in those_elsewhere(table.play("next 3").campaign)] == [1]


def test_the_board_shows_who_is_drowning_elsewhere_and_two_keys_catch_up(game, path):
    play(game, f"{TUNNEL}; hold Ana; hazard Ana fire 3; send Ana Roof; next 2")
    screen = Screen(path, (100, 30))
    assert "Roof (2 turns behind) · Ana: fire 3, down in 7 turns, held 9" in screen.text
    assert "y let 2 turns pass" in screen.type("G").text
    assert (screen.type("y").campaign.encounter.turn, screen.campaign.party["Ana"].hp) == (2, 14)
    assert "Tunnel · Bo" in screen.text


def test_ending_one_halfs_scene_brings_them_to_the_other():
    table = after("hazard Bo fire 3; send Bo Roof; end")
    assert (table.names, table["Bo"]["hazards"], table.report["elsewhere"]) == (
        ["Bo", "Ana"],
        {"fire": 3},
        {},
    )


def test_a_look_at_a_prepared_scene_loses_nothing_that_was_prepared_for_the_absent():
    table = after("prepare Trap; hazard Bo fire 3; switch Tunnel; send Bo Roof; prepare Trap")
    assert "kept here" in table.said
    assert table["Bo"]["hazards"] == {"fire": 3}


def test_forgetting_their_scene_says_who_is_left_without_one():
    assert "In no scene now: Bo" in after("send Bo Roof; forget Roof").said


def test_a_split_is_saved(game, path):
    assert play(game, f"{TUNNEL}; send Ana Roof; next; switch Roof").campaign == load(path)


@pytest.mark.parametrize(
    "line", ["send ana and bo to the roof", "send Ana Bo roof", "enviar Ana y Bo al roof"]
)
def test_more_names_are_not_taken_for_the_scenes(line):
    assert after(line).report["elsewhere"] == {"Ana": "roof", "Bo": "roof"}
