import pytest

from tests.support.table import DIVERS, Table


@pytest.mark.parametrize(
    ("script", "hp"),
    [
        ("place Hall fire small; move Ana Hall; next; place hall fire room; next; move Ana out; next", 20),
        ("place Hall fire small; rule enter_hurts=true; move Ana Hall", 40),
        ("place Hall fire small; move Ana Hall; hazard Ana fire 4; next", 40),
        ("place Hall fire small; move Ana Hall; rescue Ana; next", 50),
        ("place Hall acid 5 2; move Ana Hall; next 3", 40),
    ],
)
def test_hit_points(script, hp):
    assert Table(f"add Ana hp=50 armour=5 strength=5; {script}")["Ana"]["hp"] == hp


def test_a_place_that_floods_or_drains_changes_it_for_all_inside():
    table = Table(f"{DIVERS}; place Hall; move Ana Hall; place Hall airless")
    assert table["Ana"]["breath"]["held"] == 3
    assert table.play("place Hall safe")["Ana"]["breath"] is None
