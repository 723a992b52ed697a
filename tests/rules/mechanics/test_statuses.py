"""What lasts on a character, as they go from scene to scene."""

import pytest

from campaigns import load
from rules import report
from rules.model.saved_statuses import saved_statuses
from rules.model.status import Save
from tests.support.table import Table, play

STUNNED = "prepare Gate; add Ana player dice=auto; add Orc; condition Ana stunned until=Orc"


@pytest.mark.parametrize(
    "errand",
    ["prepare Cellar; switch Gate", "prepare Cellar; remove Ana; switch Gate", "prepare Cellar; end Gate"],
)
def test_preparing_another_scene_leaves_a_stun_as_it_was(errand):
    table = Table(f"{STUNNED}; {errand}")
    assert saved_statuses(table.scene.cast["Ana"]).lapses["stunned"].whose == "Orc"
    assert table.play("next")["Ana"]["conditions"] == {}


def test_a_stun_follows_someone_who_joins_a_scene_late():
    table = Table("add Ana player dice=auto; prepare Cellar; remove Ana; prepare Gate; add Orc")
    table.play("condition Ana stunned through=Orc; switch Cellar; add Ana")
    assert table["Ana"]["conditions"] == {"stunned": None}
    assert table.play("next")["Ana"]["conditions"] == {}


@pytest.mark.parametrize("first", ["next", "clear Ana", "say nothing"])
def test_a_condition_given_for_good_is_not_ended_by_an_old_scene(first):
    table = Table(f"{STUNNED}; prepare Cellar; {first}; condition Ana stunned; switch Gate; next 2")
    assert table["Ana"]["conditions"] == {"stunned": None}


@pytest.mark.parametrize("lasts", ["3", "days=3", "until=Orc", "through=Orc"])
@pytest.mark.parametrize("change", ["bonus=-1", "idle", "save=strength"])
def test_changing_what_a_condition_does_leaves_its_duration(lasts, change):
    table = Table(f"add Ana strength=3; add Orc; condition Ana cursed {lasts}")
    (before,) = table.scene.cast["Ana"].statuses
    (after,) = table.play(f"condition Ana cursed {change}").scene.cast["Ana"].statuses
    assert (after.lasts, after != before) == (before.lasts, True)


def test_those_who_stay_behind_have_still_fled_when_the_scene_is_reopened():
    table = Table("prepare Gate; add Ana player; add Orc; flee all; end; reopen Gate")
    assert (table["Ana"]["conditions"], table["Orc"]["conditions"]) == ({}, {"fled": None})


@pytest.mark.parametrize(
    ("script", "word"),
    [
        ("choke Ana", "aliento"),
        ("hazard Ana fire 1 save=strength", "fuego"),
        ("condition Ana held save=strength", "HELD"),
    ],
)
def test_a_result_can_be_typed_for_any_roll_that_a_mechanic_declares(script, word):
    table = Table(f"add Ana player strength=6 fortitude=6; {script}")
    assert "nope" in table.refusal("rolled Ana 4 for=nope")
    assert [each.result for each in table.play(f"rolled Ana 4 for={word}; next").rolls] == [4]


def test_fleeing_holds_only_in_the_encounter_that_was_fled(game, path):
    play(game, "prepare Gate; add Bo player; add Orc; next; flee Bo; prepare Side")
    assert report(game.campaign)["characters"]["Bo"]["conditions"] == {}
    play(game, "end Gate")
    assert report(load(path))["characters"]["Bo"]["conditions"] == {"fled": None}
    assert report(play(game, "clear Bo").campaign)["characters"]["Bo"]["conditions"] == {}


def test_ending_a_prepared_scene_tells_the_next_one_nothing_of_its_cast():
    table = Table(
        "add Ana player; add Orc; next; prepare Ambush; add Dragon; condition Dragon asleep until=Ana"
    )
    assert "Dragon" not in table.play("end").said


HELD = "system srd52; add Orc; condition Orc held 3 save=str dc=18"


@pytest.mark.parametrize(
    ("change", "save"),
    [
        ("save=str adv", Save("str", {"dc": 18, "adv": 1})),
        ("save=wis", Save("wis", {"dc": 18})),
        ("dc=12", Save("str", {"dc": 12})),
        ("save=none", None),
    ],
)
def test_changing_a_save_keeps_what_is_not_named(change, save):
    held = Table(f"{HELD}; condition Orc held {change}").scene.cast["Orc"].bearing("condition")["held"]
    assert (held.save, held.lasts.turns) == (save, 3)


def test_a_limit_or_a_save_is_never_lost_in_silence():
    assert "now has none" in Table(f"{HELD}; condition Orc held").said
    assert "no longer rolls" in Table(f"{HELD}; hazard Orc acid 2 save=con; hazard Orc acid 3").said


def test_a_flight_on_a_released_sheet_stays_there_until_it_ends(game, path):
    play(game, "add Bo player; condition Bo gone idle")
    path.write_text(path.read_text("utf-8").replace("gone", "fled"), "utf-8")
    assert list(saved_statuses(play(game, "next").campaign.party["Bo"]).conditions) == ["fled"]
    assert saved_statuses(play(game, "end").campaign.party["Bo"]).conditions == {}
