"""Lines that a GM typed in the middle of a fight, most of them a name and then an ability."""

from functools import cache
from pathlib import Path

import pytest

from rules import Refusal
from rules.views.gm import GmView
from tests.support.phrases import command_of
from tests.support.table import Table
from tui.words.phrases import say

FIGHT = """
system srd51
add Brakka player dice=auto hp=49 ac=18 level=5; weapon Brakka longsword +7 1d8+6
ability Brakka "action surge"; ability Brakka "second wind"
add Vex player dice=auto hp=38 ac=16 dex=18 level=5; weapon Vex shortbow +7 1d6+4; ability Vex "uncanny dodge"
set Vex sneak attack 3d6; give Vex 2 healing potions; damage Vex 20
add Ilsa player dice=auto hp=27 ac=12 level=5 slots1=4/4 slots2=3/3 slots3=2/2 spell-dc=15
weapon Ilsa "fire bolt" +7 2d10 fire; ability Ilsa shield; ability Ilsa fireball
ability Ilsa "hold person"; ability Ilsa "magic missile"
add Tomas player dice=auto hp=43 ac=18 level=5 slots1=4/4 slots2=3/3 slots3=2/2 spell-dc=15
ability Tomas bless; ability Tomas "spirit guardians"; ability Tomas "healing word"
ability Tomas "sacred flame"; condition Tomas concentrating
add Oren player dice=auto hp=44 ac=19 level=5 slots1=4/4 slots2=2/2; weapon Oren warhammer +7 1d8+4
ability Oren "divine smite"; ability Oren "lay on hands"
add Grukk player dice=auto hp=55 ac=15 level=5; weapon Grukk greataxe +7 1d12+4; ability Grukk rage
add Mage hp=40 ac=12 level=9 spell-dc=14; condition Mage concentrating; ability Mage shield
ability Mage fireball; ability Mage "misty step"; ability Mage "cone of cold"
add Priest hp=90 ac=13 level=5 spell-dc=13; ability Priest "guiding bolt"; ability Priest "cure wounds"
add "Red Dragon" hp=256 ac=19; weapon Red tail +14 2d8+8; add goblin x3 hp=30 ac=12
ability Red "fire breath" do damage them 18d6 fire save=dex dc=21
ability Red "frightful presence" do condition them frightened unless=wis dc=19
ability Red "tail attack" do attack self them with=tail
ability Red "wing attack" do damage them 2d6+8 save=dex dc=22
ability Red "legendary resistance" uses=3
ability Red "magma burst" timing=lair do damage them 6d6 fire save=dex dc=15
attack Oren Priest 19 5
"""
ROWS = [
    (*row.split("\t"), "")[:3]
    for row in Path(__file__).with_name("deeds.tsv").read_text("utf-8").splitlines()
]


@cache
def fight():
    return Table(FIGHT).campaign


def after(typed):
    return Table(GmView(fight()).understand(typed).line, campaign=fight())


@pytest.mark.parametrize(("expected", "typed", "meant"), ROWS, ids=[row[1] for row in ROWS])
def test_a_line_is_done_as_meant_or_has_just_these_offers(expected, typed, meant):
    view = GmView(fight())
    try:
        result, lines = "done", [view.understand(typed).line]
    except Refusal as refusal:
        lines = [line for line in view.suggestions(typed, refusal) if not line.startswith("log ")]
        result = "offered" if lines else "refused"
    wanted = [command_of(fight(), line) for line in meant.split(";") if line]
    assert None not in wanted
    assert (result, [command_of(fight(), line) for line in lines]) == (expected, wanted), lines


def test_a_total_on_the_line_is_the_healing():
    assert after("tomas healing word vex 7")["Vex"]["hp"] == 25


def test_a_total_on_the_line_is_the_damage_for_every_target():
    table = after("ilsa fireball goblins 28")
    assert {table[f"goblin {number}"]["hp"] for number in (1, 2, 3)} <= {2, 16}


def test_a_total_that_the_dice_cannot_show_is_refused():
    assert "8d6 cannot come to 5" in Table(campaign=fight()).refusal("use Ilsa fireball Mage rolled=5")


def test_a_healing_potion_heals_and_is_spent():
    table = after("vex drinks a healing potion")
    assert 22 <= table["Vex"]["hp"] <= 28
    assert list(table.campaign.party["Vex"].things.values()) == [1]


@pytest.mark.parametrize("typed", ["vex drinks a healing potion", "vex uses a healing potion"])
def test_a_potion_that_cannot_be_drunk_is_not_merely_spent(typed):
    view = GmView(Table("condition Vex paralyzed", campaign=fight()).campaign)
    with pytest.raises(Refusal, match="keeps them from acting"):
        view.understand(typed)


def test_thieves_tools_on_a_sheet_are_rolled_and_can_still_be_carried():
    table = Table("set Vex Thieves' tools +10; give Vex thieves' tools", campaign=fight())
    table.play_line(GmView(table.campaign).understand("vex thieves tools dc 15").line)
    assert "(+10) vs 15" in table.said
    assert table.campaign.party["Vex"].things["thieves' tools"] == 1


def test_a_feature_that_is_only_a_name_is_starred_on_the_sheet():
    view = GmView(Table("set Tomas features: Blessed Healer", campaign=fight()).campaign)
    facts = {say(fact.label): say(fact.value) for fact in view.facts("Tomas")}
    assert facts["blessed healer"] == "* left to you"


def test_a_reading_that_the_rules_forbid_does_not_give_way_to_another():
    view = GmView(Table("kill Priest", campaign=fight()).campaign)
    with pytest.raises(Refusal, match="Dead"):
        view.understand("priest stealth +7")
