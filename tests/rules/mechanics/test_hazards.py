import pytest

from tests.support.table import Table


@pytest.mark.parametrize(
    ("script", "hp"),
    [
        ("rule fire_small=7; hazard Ana fuego pequeño; next", 43),
        ("preset Lava fire 15 2; hazard Ana lava; next 3", 20),
    ],
)
def test_hit_points(script, hp):
    assert Table(f"add Ana hp=50 armour=5 strength=5; {script}")["Ana"]["hp"] == hp
