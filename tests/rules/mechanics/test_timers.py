import pytest

from tests.support.table import Table


@pytest.mark.parametrize(
    ("script", "hp"),
    [
        ("place Cellar; in 2 explode cellar; next; move Ana Cellar; rename Cellar Vault; next", 30),
        ("place Cellar; move Ana Cellar; in 1 explode cellar; move Ana out; next", 50),
        ("in 1 damage Ana 9; rename Ana Bea; add Ana; rename Ana Other; rename Bea Ana; next", 46),
        ("place Cellar; in 1 explode cellar small; next; move Ana Cellar; next", 40),
        ("in 1 damage Ana 9; remove Ana; add Ana hp=50; next", 50),
        ("in 1 damage Ana 9; cancel 1; next", 50),
        ("prolonged Ana strength 99 as=Rope; when Rope fails fall Ana 2; fail Rope", 44),
        ("prolonged Ana strength 99 as=Rope; when Rope fails fall Ana 2; stop Rope; next", 50),
    ],
)
def test_hit_points(script, hp):
    assert Table(f"add Ana hp=50 armour=5 strength=5; {script}")["Ana"]["hp"] == hp


def test_timers_run_in_the_order_they_were_set_and_a_skipped_one_is_logged():
    table = Table("add Ana; in 1 kill Ana; in 1 heal Ana 5; in 1 revive Ana; next")
    assert table["Ana"]["status"] == "up"
    assert "Skipped, as it can no longer be done: Ana heals 5" in table.said


def test_a_timer_keeps_its_number_and_says_what_it_lacked():
    table = Table(
        "add Ana; place Pit; in 1 heal Ana 1; in 2 place Pit airless; in 9 kill Ana; move Ana Pit; next"
    )
    assert [each["number"] for each in table.report["timers"]] == [2, 3]
    assert "Skipped, as Ana has no fortitude" in table.play("cancel 3; next").said
