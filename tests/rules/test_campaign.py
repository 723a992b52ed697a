"""The party, encounters, templates and initiative."""

import pytest

from tests.support.table import Table


def names(table):
    return list(table.report["characters"])


def test_the_party_carries_its_wounds_and_each_encounter_keeps_the_rest():
    table = Table(
        "prepare Inn; add Ana player; add Dog; keep Dog; add Orc; hazard Ana fire 3; next 2; damage Dog 4"
    )
    table.play("prepare Crypt")
    assert (names(table), table["Ana"]["hp"], table["Ana"]["hazards"], table.report["turn"]) == (
        ["Ana"],
        14,
        {},
        0,
    )
    assert table.play("add Dog; damage Ana 1")["Dog"]["hp"] == 16
    table.play("switch inn")
    assert (table["Ana"]["hp"], table["Ana"]["hazards"], table.report["turn"]) == (13, {"fire": 3}, 2)


def test_players_join_prepared_encounters_unless_they_were_taken_out():
    table = Table(
        "prepare Inn; add Orc; prepare Crypt; add Ana player; add Beto player; switch Inn; remove Beto"
    )
    assert names(table.play("switch Crypt; switch Inn")) == ["Orc", "Ana"]
    assert list(table.campaign.party) == ["Ana", "Beto"]


def test_a_copy_of_an_encounter_is_its_own():
    table = Table("prepare Inn; add Orc; next; copy Other inn; damage Orc 5")
    assert (table.report["encounter"], table.report["turn"]) == ("Other inn", 0)
    assert table.play("switch Inn")["Orc"]["hp"] == 20


def test_an_ended_encounter_reopens_with_the_party_as_it_is_now():
    table = Table("prepare Inn; add Ana player; add Orc; damage all 5; next; end; heal Ana 2")
    assert (table.report["ended"], names(table)) == (["Inn"], ["Ana"])
    table.play("reopen Inn")
    assert (table["Ana"]["hp"], table["Orc"]["hp"], table.report["turn"]) == (17, 15, 1)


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


def test_initiative_sorts_and_the_spotlight_skips_the_dead_and_never_steps():
    table = Table("add Ana; add Beto; add Cleo dexterity=50; initiative Beto 9; initiative Cleo; kill Beto")
    assert names(table) == ["Cleo", "Beto", "Ana"]
    assert [table.play("spotlight").report["spotlight"] for _ in range(3)] == ["Cleo", "Ana", "Cleo"]
    assert table.report["turn"] == 0


@pytest.mark.parametrize(
    ("change", "holder"),
    [
        ("add Dan; initiative Dan 9", "Beto"),
        ("remove Ana", "Beto"),
        ("order Beto up; order Cleo 1", "Beto"),
        ("kill Beto", "Beto"),
        ("remove Beto", "Cleo"),
        ("remove all", None),
    ],
)
def test_only_removing_its_holder_moves_the_spotlight(change, holder):
    assert Table(f"add Ana; add Beto; add Cleo; spotlight Beto; {change}").report["spotlight"] == holder


def test_renaming_breaks_nothing_that_refers_to_someone():
    table = Table("""
        add Ana player fortitude=3 strength=5; add Orc; choke Ana by=Orc; prolonged Ana strength 9 as=Free
        when Free fails fall Ana 1; spotlight Ana; rename Ana Bea; rename Orc Grim
    """)
    assert (table["Free"]["who"], table["Bea"]["breath"]["by"], table.report["spotlight"]) == (
        ["Bea"],
        ["Grim"],
        "Bea",
    )
    assert table.report["timers"][0]["command"] == "fall Bea 1"
