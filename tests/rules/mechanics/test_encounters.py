import pytest

from tests.support.table import Table


def test_the_party_carries_its_wounds_and_each_encounter_keeps_the_rest():
    table = Table(
        "prepare Inn; add Ana player; add Dog; keep Dog; add Orc; hazard Ana fire 3; next 2; damage Dog 4"
    )
    table.play("prepare Crypt")
    assert (table.names, table["Ana"]["hp"], table["Ana"]["hazards"], table.report["turn"]) == (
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
    assert table.play("switch Crypt; switch Inn").names == ["Orc", "Ana"]
    assert list(table.campaign.party) == ["Ana", "Beto"]


def test_a_copy_of_an_encounter_is_its_own():
    table = Table("prepare Inn; add Orc; next; copy Other inn; damage Orc 5")
    assert (table.report["encounter"], table.report["turn"]) == ("Other inn", 0)
    assert table.play("switch Inn")["Orc"]["hp"] == 20


def test_an_ended_encounter_reopens_with_the_party_as_it_is_now():
    table = Table("prepare Inn; add Ana player; add Orc; damage all 5; next; end; heal Ana 2")
    assert (table.report["ended"], table.names) == (["Inn"], ["Ana"])
    table.play("reopen Inn")
    assert (table["Ana"]["hp"], table["Orc"]["hp"], table.report["turn"]) == (17, 15, 1)


@pytest.mark.parametrize(
    ("script", "is_warned"),
    [
        ("add Guard x2 hidden; add Guard visible", True),
        ("add Guard x3; set Guard 1, Guard 2 hidden", True),
        ("add Guard x3 hidden; next; set Guard 3 visible", True),
        ("add Guard x3 hidden; next; set Guard 1 visible", False),
        ("add Guard x1; add Guard x2 hidden", False),
        ("add Guard x3; next; set Guard 1, Guard 2 hidden", False),
        ("add Wolf x2 hidden; add Guard x3", False),
    ],
)
def test_the_gm_is_warned_when_a_number_gives_hidden_copies_away(script, is_warned):
    assert ("The players will see Guard 3, and may guess" in Table(script).said) == is_warned


@pytest.mark.parametrize(
    ("script", "reached"),
    [
        ("switch Mill; next; end", "2"),
        ("switch Mill; next; end Pier", "Pier"),
        ("prepare Crypt; prepare Tower visible; end", "Mill"),
        ("prepare Mill; end", "Pier"),
        ("send Ana Mill; switch Mill; end", "Pier"),
    ],
)
def test_ending_the_last_scene_goes_back_to_none_that_the_party_has_left(script, reached):
    table = Table("prepare Pier; add Ana player; add Bo player; add Thug; prepare Mill; switch Pier; next")
    assert table.play(script).report["encounter"] == reached
