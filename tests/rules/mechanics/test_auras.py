"""Hazards whose save lessens each turn's damage, and that someone keeps up."""

import pytest

from tests.support.table import Table

AURA = (
    "system srd51; add Tomas hp=10; add Ghoul hp=50; condition Tomas concentrating;"
    "hazard Ghoul radiant 10 save=wis dc=15 saved={} by=Tomas"
)


@pytest.mark.parametrize(("saved", "left"), [("half", 35), ("none", 40)])
def test_the_save_lessens_that_turn_alone(saved, left):
    table = Table(AURA.format(saved) + "; rolled Ghoul 20; next; rolled Ghoul 2; next")
    assert (table["Ghoul"]["hp"], table["Ghoul"]["hazards"]) == (left, {"radiant": 10})


@pytest.mark.parametrize("ending", ["kill Tomas", "clear Tomas concentrating", "remove Tomas"])
def test_it_ends_with_its_keeper(ending):
    assert Table(f"{AURA.format('half')}; {ending}")["Ghoul"]["hazards"] == {}


def test_the_turns_until_down_count_the_saves():
    assert Table(AURA.format("half").replace("dc=15", "dc=1"))["Ghoul"]["down_in"] == 10


def test_a_wait_plays_the_saves_until_it_ends():
    table = Table(AURA.format("half").replace("dc=15", "dc=1").replace("radiant 10", "radiant 10 turns=4"))
    assert table.play("wait 1 min")["Ghoul"]["hp"] == 30


def test_saved_needs_a_save():
    assert "belongs to a save" in Table("system srd51; add Orc").refusal("hazard Orc fire 3 saved=half")
