"""Hazards whose save lessens each turn's damage, and that someone keeps up."""

import pytest

from campaigns import Game
from rules.mechanics.core.statuses.hazards import Hazards
from tests.support.table import Table, play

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


CASTERS = "system srd51; add Tomas hp=10; add Ilsa hp=10; add Ghoul hp=500"
TWO = f"""{CASTERS}; hazard Ghoul radiant 10 save=wis dc=15 saved=half by=Tomas
    hazard Ghoul radiant 6 save=con dc=15 saved=half by=Ilsa"""


@pytest.mark.parametrize(("saves", "lost"), [("2 2", 16), ("20 2", 11), ("2 20", 13)])
def test_the_auras_of_two_keepers_both_hurt_and_each_has_its_save(saves, lost):
    table = Table(TWO)
    assert "also has radiant from another source (10), and takes both" in table.said
    assert table["Ghoul"]["hazards"] == {"radiant": 16}
    assert table.play(f"rolled Ghoul {saves}; next")["Ghoul"]["hp"] == 500 - lost


@pytest.mark.parametrize(
    ("script", "left"),
    [
        ("kill Tomas", 6),
        ("kill Ilsa", 10),
        ("rescue Ghoul by=Tomas", 6),
        ("rescue Ghoul radiant by=Ilsa", 10),
        ("rescue Ghoul radiant", None),
        ('hazard Ghoul radiant by="Ilsa" 1', 11),
        ("hazard Ghoul radiant 2; hazard Ghoul radiant 3", 19),
        ("kill Tomas; hazard Ghoul radiant 1 by=Ilsa", 1),
        ("send Ghoul,Tomas,Ilsa Roof; switch Roof", 16),
    ],
)
def test_each_aura_is_changed_and_ended_by_itself(script, left):
    assert Table(f"{TWO}; {script}")["Ghoul"]["hazards"].get("radiant") == left


def test_both_auras_meet_resistance_and_count_toward_going_down():
    table = Table(f"{TWO.replace('dc=15', 'dc=40')}; set Ghoul hp=24 resist.radiant=50%")
    assert table["Ghoul"]["down_in"] == 3
    assert table.play("next")["Ghoul"]["hp"] == 16


def test_two_spells_of_one_kind_add_up():
    table = Table(f'{CASTERS}; use Tomas "spirit guardians" Ghoul dc=15; use Ilsa moonbeam Ghoul dc=15')
    assert table["Ghoul"]["hazard_dice"] == {"radiant": "3d8+2d10"}


def test_of_two_castings_of_one_spell_the_stronger_counts_while_it_lasts():
    table = Table(f"{CASTERS}; use Tomas moonbeam Ghoul dc=15 level=3; use Ilsa moonbeam Ghoul dc=15")
    assert "only the stronger counts" in table.said
    assert (table["Ghoul"]["hazard_dice"], len(table.analysis.requests)) == ({"radiant": "3d10"}, 1)
    assert table.play("kill Tomas")["Ghoul"]["hazard_dice"] == {"radiant": "2d10"}


def test_two_auras_are_saved(game):
    play(game, f"{TWO}; use Ilsa moonbeam Ghoul dc=15")
    assert Game(game.path).campaign == game.campaign


def test_an_auras_line_on_the_sheet_changes_that_aura():
    table = Table(TWO)
    facts = Hazards().facts(table.analysis, table.scene.cast["Ghoul"])
    assert [fact.edit[2:] for fact in facts] == [("radiant", 'by="Tomas"', ""), ("radiant", 'by="Ilsa"', "")]
