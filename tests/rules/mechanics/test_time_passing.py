"""What a rest gives back, and what a wait wears out."""

import pytest

from tests.support.table import Table


@pytest.mark.parametrize(
    ("rest", "left"), [("short", {"surge": 1, "rage": 0}), ("long", {"surge": 1, "rage": 1})]
)
def test_a_long_rest_gives_back_what_a_short_one_does_and_more(rest, left):
    table = Table(
        "system srd51; add Ana player; ability Ana surge uses=1 back=short; ability Ana rage uses=1"
    )
    table.play(f"use Ana surge; use Ana rage; rest Ana {rest}")
    assert {name: ability["uses"] for name, ability in table["Ana"]["abilities"].items()} == left


def test_a_fire_in_a_place_burns_down_during_a_wait():
    table = Table("system srd51; add Ana; place Pit fire 4 turns=13; wait 1 min")
    assert table.report["places"]["Pit"]["hazards"] == {"fire": 4}
    table.play("move Ana Pit; next 5")
    assert table["Ana"]["hp"] == 20 - 3 * 4


def test_a_fire_in_a_place_goes_out_during_a_longer_wait():
    table = Table("system srd51; place Pit fire 4 turns=13; wait 2 min")
    assert table.report["places"]["Pit"]["hazards"] == {}
