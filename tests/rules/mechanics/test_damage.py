import pytest

from tests.support.table import Table


@pytest.mark.parametrize(
    ("script", "hp"),
    [
        ("fall Ana 0,7; fall Ana .4", 47),
        ("rule fall_armour=true; fall Ana 3", 46),
        ("set Ana resist.Acid=2; damage Ana 9 acid; damage Ana 9 cold", 34),
        ("set Ana hp=70", 70),
        ("kill Ana; set Ana hp=0; revive Ana", 1),
    ],
)
def test_hit_points(script, hp):
    assert Table(f"add Ana hp=50 armour=5 strength=5; {script}")["Ana"]["hp"] == hp


def test_an_amount_of_dice_is_rolled_once_for_all_its_targets():
    losses = set()
    for seed in range(60):
        table = Table("add Guard x2; damage all 2d3+1", seed)
        assert table["Guard 1"]["hp"] == table["Guard 2"]["hp"]
        losses.add(20 - table["Guard 1"]["hp"])
    assert losses == {3, 4, 5, 6, 7}


@pytest.mark.parametrize(
    ("rule", "states"), [("down", "down down"), ("dead", "dead dead"), ("npcs", "down dead")]
)
def test_zero_hit_points(rule, states):
    table = Table(f"rule zero_hp={rule}; add Ana player; add Orc; damage all 25")
    assert f"{table['Ana']['status']} {table['Orc']['status']}" == states
    assert "5 past zero" in table.said


@pytest.mark.parametrize(
    ("sheet", "blow", "taken"),
    [
        ("resist.fire=50% resist.all=50%", "15 fire", 7),
        ("resist.all=50% vulnerable.fire=100%", "15 fire", 14),
        ("resist.all=2 resist.fire=3", "15 fire", 10),
        ("resist.all=50% armour=5", "15", 5),
        ("vulnerable.fire=3", "0 fire", 0),
        ("vulnerable.fire=3", "1 fire", 4),
        ("resist.fire=100%", "15 fire", 0),
    ],
)
def test_resistance_and_vulnerability(sheet, blow, taken):
    assert Table(f"add Ana hp=50 {sheet}; damage Ana {blow}")["Ana"]["hp"] == 50 - taken


def test_temporary_hit_points_put_off_going_down():
    assert Table("add Ana hp=10; temp Ana 6; hazard Ana fire 5")["Ana"]["down_in"] == 4
