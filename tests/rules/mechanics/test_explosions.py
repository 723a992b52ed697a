import pytest

from tests.support.table import Table


@pytest.mark.parametrize(
    ("script", "hp"),
    [
        ("place Cellar; move Ana Cellar; explode cellar small; move Ana out; next", 30),
    ],
)
def test_hit_points(script, hp):
    assert Table(f"add Ana hp=50 armour=5 strength=5; {script}")["Ana"]["hp"] == hp
