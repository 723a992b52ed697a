"""A player's hazards stay in their scene, and neither go nor come back unannounced."""

from tests.support.table import Table

START = "prepare Mine; add Ana player hp=90 fortitude=3; prepare Well; switch Mine; hazard Ana fire 2 turns=3"


def told(table, line):
    table.play_line(line)
    return [event.code for event in table.events if event.code.endswith(("-left", "-waits"))]


def test_what_is_left_and_what_waits_are_both_told():
    table = Table(f"{START}; hold Ana")
    assert told(table, "switch Well") == ["hazard-left", "breath-left"]
    table.play_line("hazard Ana poison 1")
    assert told(table, "switch Mine") == ["hazard-left", "hazard-waits", "breath-waits"]


def test_preparing_a_scene_leaves_nothing_until_it_is_played():
    table = Table(START)
    assert told(table, "prepare Roof") == told(table, "switch Mine") == told(table, "prepare Roof") == []
    assert told(table, "switch Roof") == ["hazard-left"]


def test_someone_who_is_sent_takes_it_along():
    assert told(Table(f"{START}; add Bo player; send Ana Well"), "switch Well") == []
