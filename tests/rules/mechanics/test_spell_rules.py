"""Spells that linger, what is said before a spell is paid for, and what a level follows from."""

import pytest

from rules import parse
from rules.foresight.assumptions import assumptions
from rules.foresight.preview import preview
from rules.model.records import replace
from rules.model.scene import Scene
from tests.support.table import Table
from tui.words.phrases import say

CAST = "add Ana player hp 40, hd 5/5, slots 4/3/2, spell DC 15, Rage; add Orc hp=200 ac=1; add Imp hp=200"


@pytest.fixture(params=["srd51", "srd52"])
def table(request):
    return Table(f"system {request.param}; {CAST}")


def remarks_on(table, line):
    command = parse(table.campaign, line)
    return " ".join(map(say, preview(table.analysis, command).remarks))


def borne(table, who="Ana"):
    return {status.name: status for status in table.scene.cast[who].statuses}


def test_a_lingering_spell_is_cast_on_nobody_and_reaches_others_for_nothing(table):
    table.play("use Ana spirit guardians")
    assert "again" in table.said
    assert "changes nothing" not in table.said
    table.play("next")
    before = borne(table)["concentrating"]
    table.play("use Ana spirit guardians Orc again; use Ana spirit guardians Imp again")
    assert table.scene.cast["Ana"].traits["slots3"] == 1
    assert borne(table)["concentrating"] == before
    assert all(200 - 24 <= table.scene.cast[orc].hp < 200 for orc in ("Orc", "Imp"))
    if table.campaign.system == "srd51":
        assert [borne(table, orc)["radiant"].harm for orc in ("Orc", "Imp")] == ["3d8", "3d8"]


def test_a_lingering_spell_keeps_the_level_of_its_slot():
    table = Table(f"system srd51; {CAST}; use Ana moonbeam level=3; use Ana moonbeam Orc again")
    assert borne(table, "Orc")["radiant"].harm == "3d10"


def test_again_is_refused_for_a_spell_that_is_not_there(table):
    table.play("use Ana bless Ana")
    assert "not concentrating on web" in table.refusal("use Ana web Orc again")
    assert "does not stay" in table.refusal("use Ana fireball Orc again")


def test_a_spell_for_someone_willing_offers_its_caster(table):
    assert 'use Ana "mage armor" Ana' in table.refusal("use Ana mage armor")


def test_rage_is_not_paid_for_twice_and_ends_when_they_drop(table):
    table.play("use Ana rage")
    assert "already" in table.refusal("use Ana rage")
    table.play("damage Ana 40")
    assert "raging" not in borne(table)


@pytest.mark.parametrize(("edition", "goes_on"), [("srd51", True), ("srd52", False)])
def test_a_stun_ends_dodging_and_only_the_later_editions_rage(edition, goes_on):
    table = Table(f"system {edition}; {CAST}; use Ana rage; condition Ana dodging; condition Ana stunned")
    assert ("raging" in borne(table), "dodging" in borne(table)) == (goes_on, False)


def test_the_preview_says_what_is_left_to_the_gm_before_any_roll(table):
    assert "Only on a humanoid." in remarks_on(table, "use Ana hold person Orc")
    assert "left to you" in remarks_on(table, "use Ana web Orc")


def test_a_spell_that_costs_nothing_and_is_not_on_the_sheet_is_remarked_on(table):
    table.play("add Vex player hp 30, level 5, Uncanny Dodge")
    assert "not on Vex's sheet" in remarks_on(table, "use Vex misty step")
    assert "sheet" not in remarks_on(table, "use Ana misty step")
    assert "sheet" not in remarks_on(table, "use Orc misty step")


@pytest.mark.parametrize(
    ("fields", "level"),
    [
        ("barbarian 5", 5),
        ("Fighter 3/Rogue 2", 5),
        ("fighter 3, rogue 4", 7),
        ("mago 5", 5),
        ("bard 2, level 6", 6),
    ],
)
def test_classes_give_the_level(fields, level):
    traits = Table(f"system srd51; add Bo: {fields}, hp 30").scene.cast["Bo"].traits
    assert traits["level"] == level


def test_a_class_may_still_be_a_name():
    assert [one.name for one in Table("system srd51; add Druid 2 hp=9").scene.cast.values()] == ["Druid 2"]


def test_the_most_of_their_hit_dice_is_a_players_level(table):
    table.play("spend Ana hit-dice 4; damage Orc 50; use Ana healing word Orc")
    assert "d4+4" in table.said.replace(" ", "")


def test_harm_stops_at_one_hit_point_in_the_earlier_edition():
    table = Table(f"system srd51; {CAST}; set Orc hp=5; use Ana harm Orc free")
    assert table.scene.cast["Orc"].hp == 1


@pytest.mark.parametrize(("edition", "left"), [("srd51", 185), ("srd52", 190)])
def test_stoneskin_halves_weapons(edition, left):
    table = Table(f"system {edition}; {CAST}; use Ana stoneskin Orc free")
    table.play("damage Orc 10 slashing; damage Orc 10 slashing magical")
    assert table.scene.cast["Orc"].hp == left


def test_the_forecast_names_only_a_few_real_entries(table):
    table.play("weapon Ana axe 5; remove Imp")
    encounter = table.campaign.encounter
    orc = replace(encounter.characters["Orc"], by_hand=("armor class", "spellcasting", *"abcdefghi"))
    encounter = replace(encounter, characters=encounter.characters | {"Orc": orc})
    scene = Scene(replace(table.campaign, encounters={encounter.id: encounter}))
    told = " ".join(say(assumption.message) for assumption in assumptions(scene))
    assert ": a, b, c, d, e, f, 3 more." in told


def test_divine_smite_has_a_switch_for_its_extra_die(table):
    shown = preview(table.analysis, parse(table.campaign, "use Ana divine smite"))
    [switch] = shown.switches
    assert (switch.term.en, switch.is_on) == ("unholy", False)
    assert "2d8" in " ".join(map(say, shown.told))
    assert "3d8" in " ".join(map(say, preview(table.analysis, switch.switched).told))
