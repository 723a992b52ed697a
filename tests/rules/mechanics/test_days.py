"""Days, and the projects that go by them."""

import pytest

from campaigns import load
from rules import Refusal, RollsNeeded, report
from tests.support.table import Table, play
from tui.words.phrases import say

STUDY = "add Ana player lore=6 strength=5; extended Ana lore need=3 daily as=Codex"
SMITH = "add Smith craft=8; prolonged Smith craft 900 daily as=Sword"


def left(table, name):
    return table.report["actions"][name]["remaining"]


def test_a_project_is_not_one_of_the_two_actions_and_divides_nothing():
    table = Table(f"{STUDY}; prolonged Ana strength 30 as=Dig; rolled Ana 1; next")
    assert [(each.request.purpose.subject, each.request.difficulty) for each in table.rolls] == [("Dig", 6)]
    table.play("prolonged Ana strength 30 as=Saw; extended Ana lore 2 daily as=Map")
    assert len(table.report["actions"]) == 4


def test_days_touch_nothing_that_goes_by_turns():
    table = Table("add Orc strength=3; prolonged Orc strength 9 2; hazard Orc fire 3; condition Orc dazed 1")
    before = table.play("in 1 kill Orc").report
    assert table.play("days 5").report == before | {"day": 5, "seconds": 5 * 24 * 3600}
    assert "still in danger: Orc" in table.said


def test_the_table_is_asked_day_by_day_and_only_while_it_matters():
    table = Table(f"{STUDY}; rolled Ana 3")
    with pytest.raises(RollsNeeded) as needed:
        table.play("days 9")
    assert needed.value.owed == [1]
    table.play("rolled Ana 4; days 9")
    assert (len(table.rolls), table.report["day"], left(table, "Codex")) == (2, 9, 0)


@pytest.mark.parametrize("kind", ["extended", "prolonged"])
@pytest.mark.parametrize("typed", ["", "rolled Ana 4"])
def test_its_odds_in_days_are_what_they_would_be_in_turns(kind, typed):
    by_days, by_turns = (
        Table(f"add Ana player lore=6; {kind} Ana lore 6 {unit}=3 as=Codex; {typed}")["Codex"]
        for unit in ("days", "turns")
    )
    assert 0 < by_days["chance"] < 1
    assert by_days == by_turns | {"daily": True}


def test_it_fails_when_its_days_run_out():
    table = Table("add Ana player lore=6; extended Ana lore 6 days=2 as=Codex; rolled Ana 0 0; days 3")
    assert table["Codex"]["status"] == "failed"


def test_a_member_who_is_elsewhere_works_on_and_has_the_same_odds(game, path):
    here = report(play(game, f"add Rat; {SMITH}").campaign)["actions"]["Sword"]
    away = report(play(game, "prepare Road").campaign)
    assert (away["actions"]["Sword"], away["characters"]) == (here, {})
    after = report(play(game, "days 9; add Smith").campaign)
    assert after["actions"]["Sword"]["remaining"] < 900
    assert load(path) == game.campaign


@pytest.mark.parametrize(
    ("then", "status"),
    [
        ("remove Smith", "running"),
        ("flee Smith", "running"),
        ("kill Smith", "failed"),
        ("forget Smith", "failed"),
    ],
)
def test_only_the_loss_of_its_members_ends_it(then, status):
    assert Table(f"{SMITH}; {then}").report["actions"]["Sword"]["status"] == status


def test_its_consequence_follows_it_from_scene_to_scene(game):
    play(game, f"{STUDY}; add Orc; when Codex succeeds set Ana lore+=1; when Codex succeeds kill Orc; end")
    play(game, "add Orcus; prepare Inn; rolled Ana 6 6")
    told = [say(event.message) for event in game.play("days 2")[0].events]
    assert report(game.campaign)["characters"]["Ana"]["traits"]["lore"] == 7
    assert "Reminder, as what it names is not here: Orc dies." in told


@pytest.mark.parametrize(
    ("rules", "hp"),
    [
        ("system standard", 5),
        ("system d100", 8),
        ("system srd52", 30),
        ("system srd52; rule day_heals=2", 11),
    ],
)
def test_the_party_heals_by_the_house_rule_or_else_the_packs_rest(rules, hp):
    table = Table(f"{rules}; add Ana player hp=30; add Orc hp=30; damage all 25; days 3")
    assert [each["hp"] for each in table.report["characters"].values()] == [hp, 5]
    assert table.said.count("Ana heals") == (hp > 5)


def test_a_condition_goes_by_whichever_was_given_last():
    table = Table(
        "add Ana player; condition Ana lame days=2 bonus=-1; condition Ana lame days+=1; remove Ana"
    )
    assert table.play("days 2; add Ana").report["characters"]["Ana"]["condition_days"] == {"lame": 1}
    assert table.play("condition Ana lame 4; days 9").report["characters"]["Ana"]["conditions"] == {"lame": 4}


@pytest.mark.parametrize(
    "line",
    ["next 3 days", "condition Ana ill 2 days=3", "extended Ana lore 3 2 days=2", "days 0"],
)
def test_days_are_never_taken_for_turns(line):
    with pytest.raises(Refusal):
        Table(STUDY).play(line)


@pytest.mark.parametrize(
    ("words", "days"),
    [
        ("7 days", 7),
        ("for 3 days", 3),
        ("for a week", 7),
        ("days 3", 3),
        ("durante 2 semanas", 14),
        ("un día", 1),
    ],
)
def test_days_as_people_say_them(words, days):
    table = Table(f"add Ana player lore=5; condition Ana very ill {words}; prolonged Ana lore 99 {words}")
    assert table["Ana"]["condition_days"] == {"very ill": days}
    assert (table["Lore"]["turns"], table["Lore"]["daily"]) == (days, True)


def test_a_week_passes():
    assert Table("days 1 week; days 2 days").report["day"] == 9


def test_days_leave_a_prepared_scene_a_secret():
    assert Table("add Ana player; prepare Camp; days 3").campaign.encounter.preparing
    assert Table("prepare Ambush; add Lich; days 3").campaign.encounter.preparing
