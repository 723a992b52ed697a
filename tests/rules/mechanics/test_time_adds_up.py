"""Waits, rests and days give the same results however they are mixed."""

import pytest

from campaigns import Game
from tests.support.table import Table, play

HOUR, DAY = 3600, 86_400
SPLIT = "prepare Camp; add Ana player; add Bo player; next; in 3 days remind rent; send Bo Cave"
RENT = "add Ana player; give stash 5 gp; every 1 day spend stash gp 8"


@pytest.mark.parametrize(("dc", "left"), [(30, ["held"]), (20, [])])
def test_a_wait_ends_a_condition_only_if_its_save_could_pass(dc, left):
    table = Table(f"system srd51; add Orc wis=10; condition Orc held save=wis dc={dc}; wait 1 min")
    assert list(table["Orc"]["conditions"]) == left


def test_a_wait_ends_a_condition_whose_save_another_only_put_off():
    table = Table("system srd51; add Orc; condition Orc held save=str dc=10")
    assert table.play("condition Orc paralyzed save=con dc=10; wait 1 min")["Orc"]["conditions"] == {}


@pytest.mark.parametrize(
    ("given", "all_but_an_hour"),
    [
        ("days=1", "wait 23 hours"),
        ("days=2", "wait 2 hours; days 1; wait 21 hours"),
        ("days=2", "days 1; wait 23 hours"),
        ("days=1", "wait 30 min; condition Ana sick days+=1; wait 46 hours; wait 30 min"),
        ("days=1", "wait 2 hours; condition Ana sick days+=1; wait 45 hours"),
    ],
)
def test_a_condition_in_days_ends_at_the_hour_when_it_was_given(given, all_but_an_hour):
    table = Table(f"add Ana player; wait 23 hours; condition Ana sick {given}; {all_but_an_hour}")
    assert "sick" in table.play("wait 59 min")["Ana"]["conditions"]
    assert table.play("wait 1 min")["Ana"]["conditions"] == {}


@pytest.mark.parametrize("line", ["days 1", "remove Ana; wait 25 hours; add Ana"])
def test_a_condition_of_one_day_is_over_after_it(line):
    table = Table(f"add Ana player; wait 23 hours; condition Ana sick days=1; {line}")
    assert table["Ana"]["conditions"] == {}


@pytest.mark.parametrize(
    ("first", "second", "hours"),
    [
        ("days 1", "wait 24 hours", 24),
        ("days 1", "rest Bo long", 24),
        ("days 1", "wait 30 hours", 30),
        ("days 1", "wait 8 hours; days 1", 32),
        ("wait 24 hours", "days 1", 24),
        ("wait 30 hours", "days 1; wait 6 hours", 30),
        ("wait 30 hours", "days 2", 48),
        ("rest Ana long", "days 1", 24),
        ("rest Ana long", "days 1; switch Camp; wait 16 hours", 24),
        ("wait 8 hours", "wait 8 hours; days 1", 32),
    ],
)
def test_days_in_one_half_of_the_party_and_waits_in_the_other_count_once(first, second, hours):
    table = Table(SPLIT)
    start = table.report["seconds"]
    table.play(f"{first}; switch Cave; {second}")
    assert (table.report["seconds"] - start, table.report["day"]) == (hours * HOUR, hours // 24)
    assert table.campaign.timers[0].seconds == 3 * DAY - hours * HOUR


def test_what_is_set_in_a_scene_that_is_days_behind_runs_out_as_it_waits():
    table = Table(f"{SPLIT}; days 1; switch Cave; in 10 min damage Bo 3; condition Bo lit for 1 hour")
    table.play("wait 1 hour")
    assert (table["Bo"]["hp"], table["Bo"]["conditions"]) == (17, {})


def test_a_wait_that_catches_up_with_days_is_not_counted_off_a_condition_again(game):
    play(game, f"{SPLIT}; switch Cave; condition Bo lit for 30 hours; switch Camp; days 1; switch Cave")
    table = Table("wait 29 hours", campaign=Game(game.path).campaign)
    assert "lit" in table["Bo"]["conditions"]
    assert table.play("wait 1 hour")["Bo"]["conditions"] == {}


def test_days_that_catch_up_with_a_wait_run_out_what_lasts_hours():
    table = Table(f"{SPLIT}; switch Cave; condition Bo lit for 20 hours; switch Camp; wait 24 hours")
    assert table.play("switch Cave; days 1")["Bo"]["conditions"] == {}


def test_unpaid_rent_adds_up_in_one_thread_until_it_is_closed():
    table = Table(f"{RENT}; days 2; give stash 20 gp; days 1")
    assert (table.report["todo"], table.report["stash"]) == (["Owed: 16 gp (stash)"], {"gp": 17})
    assert not table.campaign.threads[0].visible
    assert table.play("spend stash gp 16; done owed; days 1").report["todo"] == ["Owed: 8 gp (stash)"]


def test_everyone_owes_a_payment_that_one_of_them_could_not_make():
    table = Table("add Ana player; add Bo player; give Bo 5 gp; every 1 day spend players gp 2; days 1")
    assert table.report["todo"] == ["Owed: 2 gp (Ana)", "Owed: 2 gp (Bo)"]


def test_debts_hours_and_a_scene_that_is_behind_are_saved(game):
    play(game, f"{SPLIT}; give stash 5 gp; every 1 day spend stash gp 8; wait 1 hour")
    play(game, "condition Ana sick days=3; days 1; switch Cave; in 1 hour remind bell")
    assert Game(game.path).campaign == game.campaign
