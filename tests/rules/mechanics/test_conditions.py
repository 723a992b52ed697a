import pytest

from rules.model.saved_statuses import saved_statuses
from tests.support.table import Table


@pytest.mark.parametrize(
    ("line", "conditions"),
    [
        ("idle", {"idle": None}),
        ("Bone Idle", {"Bone Idle": None}),
        ('"failed save" 2', {"failed save": 2}),
        ('"no bonus" 2', {"no bonus": 2}),
        ("quite inactive", {"quite inactive": None}),
    ],
)
def test_names_stay_names(line, conditions):
    table = Table(f"add Orc; condition Orc {line}")
    assert (table["Orc"]["conditions"], saved_statuses(table.scene.cast["Orc"]).riders) == (conditions, {})


def test_a_bonus_changes_the_dice_and_never_what_is_typed_or_an_amount():
    table = Table(
        "system srd52; add Ana player str=+2; condition Ana cursed bonus=-5; rolled Ana 10; roll Ana str 10"
    )
    assert (table.rolls[0].result, table.rolls[0].request.formula) == (10, "d20-3")
    assert table.play("roll Ana 0*1d4+str").verdict["total"] == 2
    table = Table("add Ana lute=40%; condition Ana cursed bonus=-10")
    assert table.play("roll Ana lute").verdict["chance"] == pytest.approx(0.3)
    assert table.play("rolled Ana 40; roll Ana lute").verdict["success"]


def test_what_a_condition_does_outlasts_a_change_of_its_turns_and_ends_with_it():
    table = Table("add Ana s=6; condition Ana weak 5 bonus=-2; condition Ana weak 1; prolonged Ana s 99")
    assert [table.play("next").rolls[0].request.dice for _ in range(2)] == [4, 6]


def test_the_packs_own_are_known_in_either_language():
    table = Table(
        "system srd51; add Ana; extended Ana str 9; condition Ana aturdida; condition Ana stunned 1"
    )
    assert table["Ana"]["conditions"] == {"stunned": 1}
    assert [len(table.play("next").rolls) for _ in range(2)] == [0, 1]


@pytest.mark.parametrize(("game", "damage", "dc"), [("srd51", 7, 10), ("srd51", 71, 35), ("srd52", 71, 30)])
def test_concentration(game, damage, dc):
    table = Table(f"system {game}; add Ana player hp=99; condition Ana concentrating; damage Ana {damage}")
    assert f"constitution save against {dc} to" in table.said
    assert table.play("damage Ana 99")["Ana"]["conditions"] == {}


def test_a_save_uses_the_sheets_own_and_comes_at_the_end_of_the_turn():
    table = Table("system srd52; add Orc wisdom=8 wis_save=+4; condition Orc held save=wisdom dc=15")
    assert "50%" in table.said
    assert table.play("rolled Orc 14 15; next")["Orc"]["conditions"] == {"held": None}
    assert table.play("next")["Orc"]["conditions"] == {}


def test_a_save_that_cannot_be_rolled_is_refused():
    assert "has no will" in Table("add Orc").refusal("condition Orc held save=will")
    assert "belongs to a save" in Table("system srd52; add Orc").refusal("hazard Orc fire dc=12")


def test_a_setting_that_ends_up_in_the_name_is_pointed_out():
    assert "taken as the name" in Table("add Orc con=3; condition Orc held until dawn").said
