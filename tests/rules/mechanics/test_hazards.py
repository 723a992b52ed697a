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


def test_dice_are_rolled_anew_only_by_house_rule():
    def losses(script):
        table = Table(f"{script}; add Ana hp=999; hazard Ana fire 3d6")
        return {table.play("next").events[1].values["taken"] for _ in range(9)}, table["Ana"]

    (once, fixed), (anew, rolled) = losses(""), losses("rule hazard_reroll=true")
    assert (len(once), fixed["hazard_dice"]) == (1, {})
    assert len(anew) > 1
    assert (rolled["hazards"], rolled["hazard_dice"]) == ({"fire": 10}, {"fire": "3d6"})


def test_whoever_a_hazard_kills_does_not_then_save_against_it():
    table = Table("system srd52; add Orc hp=1; hazard Orc acid 5 save=con; rolled Orc 20; next")
    assert table.said.endswith("Orc dies.")
