import pytest

from tests.support.table import Table

DYING = "system srd52; add Ana player hp=12; damage Ana 12"


def counters(table):
    dying = table["Ana"]["effects"]["dying"]
    return dying["successes"], dying["failures"]


@pytest.mark.parametrize(("blow", "failures"), [("1", 1), ("1!", 2), ("3 fire crit", 2), ("0", 0)])
def test_damage_at_zero_is_a_failure(blow, failures):
    assert counters(Table(f"{DYING}; damage Ana {blow}")) == (0, failures)


def test_damage_at_zero_that_reaches_the_maximum_kills():
    assert Table(f"{DYING}; damage Ana 12")["Ana"]["status"] == "dead"


def test_the_stable_start_dying_again_when_hurt():
    table = Table(f"{DYING}; rolled Ana 2; next; condition Ana estable")
    assert (table["Ana"]["effects"], table["Ana"]["conditions"]) == ({}, {"stable": None})
    assert counters(table.play("damage Ana 1")) == (0, 1)
    assert table["Ana"]["conditions"] == {}


@pytest.mark.parametrize(
    "help", ["heal Ana 1", "condition Ana stable; heal Ana 3", "revive Ana", "set Ana hp=4"]
)
def test_healing_ends_it_all_and_leaves_them_prone(help):
    ana = Table(f"{DYING}; rolled Ana 5 for=dying; {help}")["Ana"]
    assert (ana["status"], ana["effects"], ana["conditions"]) == ("up", {}, {"prone": None})


def test_a_result_typed_for_dying_is_not_kept_for_the_next_time():
    table = Table(f"{DYING}; rolled Ana 1 for=dying")
    assert table["Ana"]["effects"]["dying"]["chances"]["dead"] > 0.7
    assert table.play("heal Ana 1").scene.cast["Ana"].rolled == ()


def test_fire_hurts_the_dying_each_turn():
    assert counters(Table(f"{DYING}; hazard Ana fire; rolled Ana 15; next")) == (1, 1)


def test_a_troll_goes_down_and_gets_up_and_a_named_foe_makes_saves():
    table = Table(
        "system srd51; add Troll hp=9 regen=4 at_zero=down; add Boss hp=9 at_zero=dying; damage all 12"
    )
    assert (table["Troll"]["effects"], list(table["Boss"]["effects"])) == ({}, ["dying"])
    assert table.play("damage Troll 50; next")["Troll"]["hp"] == 4


def test_in_5_1_the_drowned_cannot_be_helped_without_air():
    table = Table("system srd51; add Ana player hp=12; choke Ana; next 2")
    assert "without air" in table.play("heal Ana 5").said
    table.play("condition Ana stable; rolled Ana 20 12 12; next 3")
    assert (counters(table), table["Ana"]["conditions"], table["Ana"]["hp"]) == ((3, 0), {}, 0)
    assert table.play("breathe Ana")["Ana"]["conditions"] == {"stable": None}


def test_in_5_2_1_exhaustion_lowers_rolls_until_there_is_air():
    table = Table("system srd52; add Ana; choke Ana; next 2")
    assert table.play("roll Ana str 11").verdict["chance"] == pytest.approx(0.3)
    assert table.play("breathe Ana; roll Ana str 11").verdict["chance"] == pytest.approx(0.5)


@pytest.mark.slow
def test_odds_with_too_many_ways_are_left_out():
    table = Table(
        "system srd52; add Orc hp=9000; hazard Orc acid 10d10 save=con dc=20; hazard Orc fire 20d10"
    )
    assert table["Orc"]["effects"]["acid"] == {"chances": None, "median_turns": None}
