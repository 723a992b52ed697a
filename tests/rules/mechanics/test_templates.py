import pytest

from tests.support.table import Table


def test_a_template_is_rolled_for_each_copy_and_never_changed_by_one():
    table = Table("template Guard hp=2d6+8 armour=2; add guard x30")
    before = table.campaign.templates
    points = [each["max_hp"] for each in table.report["characters"].values()]
    assert len(set(points)) > 4 and all(10 <= each <= 20 for each in points)
    table.play("damage guard 5; set guard armour=9; next")
    assert table.campaign.templates == before
    assert [each["max_hp"] for each in table.report["characters"].values()] == points


@pytest.mark.parametrize("saving", ["save orc1", "template Orc"])
def test_a_saved_character_makes_unhurt_copies(saving):
    table = Table(f"add Orc x1 hp=30 strength=7; damage orc1 9; {saving}; add Orc x1")
    assert (table["Orc 2"]["hp"], table["Orc 2"]["traits"]) == (30, {"strength": 7})
