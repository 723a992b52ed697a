"""An extended action in which each member has a count of their own."""

import pytest

from rules import Refusal
from tests.support.table import Table

SWIM = "add Ana player strength=5; add Beto player strength=3; extended players strength 2 3 as=Swim"


def hit_points(table):
    return [each["hp"] for each in table.report["characters"].values()]


def test_whoever_finishes_stops_rolling_and_is_free():
    table = Table(f"{SWIM}; rolled Ana 3 3; rolled Beto 0 3 0; next 2")
    assert table.report["actions"]["Swim"]["counts"] == {"Ana": 2, "Beto": 1}
    assert table.report["actions"]["Swim"]["remaining"] == 1
    table.play("prolonged Ana strength 9 as=A; prolonged Ana strength 9 as=B; pause A; pause B; next")
    assert [each.name for each in table.rolls] == ["Beto"]


def test_each_consequence_runs_once_for_each_whom_it_concerns():
    table = Table(f"{SWIM}; when Swim succeeds damage them 1; when Swim fails damage them 5")
    table.play("rolled Ana 3 3; rolled Beto 0 0 3; next 3")
    assert (hit_points(table), table.report["timers"]) == ([19, 15], [])


def test_the_log_names_whom_it_runs_for():
    assert "Beto takes 1 damage" in Table(f"{SWIM}; when Swim succeeds damage them 1; succeed Swim Beto").said


def test_the_gm_may_finish_one_or_all():
    table = Table(f"{SWIM}; when Swim succeeds damage them 1; succeed Swim Beto")
    assert (hit_points(table), table.report["actions"]["Swim"]["status"]) == ([20, 19], "running")
    assert hit_points(table.play("when Swim succeeds damage them 2; succeed Swim")) == [17, 19]


def test_it_is_over_when_nobody_is_left_to_finish():
    assert Table(f"{SWIM}; succeed Swim Ana; kill Beto").report["actions"]["Swim"]["status"] == "succeeded"


def test_each_has_the_odds_that_they_would_alone():
    table = Table(SWIM)
    apart = table.report["actions"]["Swim"]
    alone = table.play("stop Swim; extended Ana strength 2 3 as=A; extended Beto strength 2 3 as=B").report
    ana, beto = (alone["actions"][each]["chance"] for each in "AB")
    assert apart["chances"] == pytest.approx({"Ana": ana, "Beto": beto})
    assert apart["chance"] == pytest.approx(ana * beto)


def test_a_latecomer_starts_from_nothing():
    table = Table(
        "add Orc x2 strength=5; extended orc1 strength 4 as=Up; adjust Up progress=3; adjust Up join=orc2"
    )
    assert table.report["actions"]["Up"]["counts"] == {"Orc 1": 3, "Orc 2": 0}


@pytest.mark.parametrize(
    "line", ["in 2 kill them", "kill them", "when Swim draws say no", "when Swim Ana wins say no"]
)
def test_what_a_group_cannot_mean_is_refused(line):
    with pytest.raises(Refusal):
        Table(SWIM).play(line)
