"""Results on the line of an attack or a roll, and the weapon that `ranged` or `melee` picks."""

import pytest

from rules import Refusal, RollsNeeded, parse
from rules.language.spelling import spell
from rules.model.work import finish
from rules.views.gm import GmView
from tests.support.table import Table
from tui.words.phrases import say

FIFTH = """
system srd51; add Vex player hp=30 ac=14; add Goblin x2 hp=20 ac=15; add Rat hp=5
weapon goblins scimitar 2; weapon goblins shortbow 3; add Wolf x2 hp=9 ac=12; remove wolf2
"""
STANDARD = """
add Ana player strength=5 dexterity=6; weapon Ana sword 5; add Orc strength=3 dexterity=3
add Bo strength=3 dexterity=3; weapon Bo axe 3; weapon Bo "arco corto" 2; weapon Bo honda 2
"""


def offered(table, line):
    with pytest.raises(Refusal) as caught:
        table.play_line(line)
    return caught.value.lines


@pytest.mark.parametrize(
    ("results", "hp", "told"),
    [
        ("17 9", 11, "Vex hits Goblin 2: 9."),
        ("17,9", 11, "[17 vs 15]"),
        ("17 to hit, 9 damage", 11, "[17 vs 15]"),
        ("17 al ataque y 9 de daño", 11, "[17 vs 15]"),
        ("17 for 4+5 adv", 11, "[17 vs 15]"),
        ("17, 9 fire damage", 11, "takes 9 from fire"),
        ("20! 14", 6, "a critical: 14"),
        ("hit 9", 11, "Vex hits"),
        ("miss", 20, "Vex misses"),
        ("12 9", 20, "so 9 was not used"),
    ],
)
@pytest.mark.parametrize("target", ["g2", "goblin 2"])
def test_an_attack_carries_its_results(target, results, hp, told):
    table = Table(FIFTH)
    command = parse(table.campaign, f"attack vex {target} {results}")
    assert parse(table.campaign, spell(command, table.analysis.context())).args == command.args
    table.play_line(f"attack vex {target} {results}")
    assert (table["Goblin 1"]["hp"], table["Goblin 2"]["hp"]) == (20, hp)
    assert told in table.said


def test_what_the_line_leaves_out_is_asked_for_or_rolled():
    table = Table(FIFTH)
    with pytest.raises(RollsNeeded) as needed:
        table.play_line("attack vex g1 17")
    assert [needed.value.requests[index].asks for index in needed.value.owed] == ["damage"]
    assert table.play("attack g1 vex 17")["Vex"]["hp"] == 28
    assert table.play("attack g1 vex 17 7")["Vex"]["hp"] == 21


def test_a_result_on_the_line_leaves_what_is_typed_ahead():
    table = Table(FIFTH).play("rolled vex 18 2; attack vex g1 17 9; attack vex g2")
    assert (table["Goblin 1"]["hp"], table["Goblin 2"]["hp"]) == (11, 18)


@pytest.mark.parametrize("results", ["3 2", "3 éxitos, 2 de fuerza", "3 dexterity and 2 strength"])
def test_under_the_standard_rules_the_second_result_is_the_strength_roll(results):
    assert Table(STANDARD).play(f"attack ana orc {results}")["Orc"]["hp"] == 20 - 2 - 5


def test_a_number_after_a_group_is_still_one_of_its_members():
    table = Table(FIFTH)
    assert parse(table.campaign, "attack vex goblin 2").args == parse(table.campaign, "attack vex g2").args
    assert parse(table.campaign, "attack goblin 2 vex").args == parse(table.campaign, "attack g2 vex").args
    assert offered(table, "attack vex wolf 2") == ["attack vex Wolf1 2"]


def test_a_number_that_may_not_be_the_roll_is_refused():
    table = Table(FIFTH)
    assert offered(table, "attack vex g1 for 9") == ["damage Goblin1 9", "attack vex g1 9"]
    assert offered(table, "attack vex g1 vs 15") == ["attack vex g1 15"]
    assert '"damage"' in table.refusal("attack vex g1 9 damage")
    assert '"17 9 3" is not the results of one blow' in table.refusal("attack vex g1 17 9 3")
    assert '"17 +2" is not the results of one blow' in table.refusal("attack vex g1 17 +2")
    assert "for one attacker" in table.refusal("attack goblins vex 17")
    assert offered(Table(STANDARD), "attack ana orc 3 to hit, 9 damage") == ["damage Orc 9"]


@pytest.mark.parametrize(
    ("scene", "line", "shown"),
    [
        (FIFTH, "attack vex g1 17 9", "Goblin 1: 17 to hit, it hits, 9 damage"),
        (FIFTH, "attack vex g1 12 9", "Goblin 1: 12 to hit, it misses"),
        (FIFTH, "attack vex rat 17", "Rat: 17 to hit, no AC, so you say if it hits"),
        (STANDARD, "attack ana bo 3 2", "Bo: sword, 3 to hit, 88% not parried, 2 on strength"),
    ],
)
def test_the_preview_says_what_each_result_is_taken_for(scene, line, shown):
    preview = GmView(Table(scene).campaign).understand(line).preview
    assert list(map(say, finish(preview.prospect()))) == [shown]


@pytest.mark.parametrize(
    ("scene", "line", "result", "passes"),
    [
        (FIFTH, "roll vex stealth = 17", 17, True),
        (FIFTH, "roll vex stealth dc 18 = 17", 17, False),
        (FIFTH, "roll vex stealth 18 rolled 17", 17, False),
        (STANDARD, "tirada ana destreza saca 3", 3, True),
        (STANDARD, "roll orc strength need=2 = 1", 1, False),
        ("system fate; add Ana player", "roll ana fight = -1", -1, False),
        ("system blades; add Ana player", "roll ana prowl = 5", 5, True),
        ("system d100; add Ana player spot=40%", "roll ana spot = 62", 62, False),
    ],
)
def test_a_roll_carries_its_result(scene, line, result, passes):
    (roll,) = Table(scene).play(line).rolls
    assert (roll.result, roll.success) == (result, passes)


def test_one_result_is_not_shared_by_several():
    assert "takes one character" in Table(FIFTH).refusal("roll goblins stealth = 17")


@pytest.mark.parametrize(
    ("line", "weapons"),
    [
        ("attack g1 vex ranged", ["shortbow"]),
        ("atacar goblins vex a distancia", ["shortbow", "shortbow"]),
        ("weapon g1 spit 1 ranged; weapon g1 shortbow none; attack g1 vex ranged", ["spit"]),
        ("weapon rat sling 1; weapon rat bite 1; attack rat vex melee", ["bite"]),
        ("weapon rat longbow 1 times=2; attack rat vex ranged", ["longbow", "longbow"]),
        ("attack g1 vex scimitar ranged", ["scimitar"]),
        ("attack vex g1 ranged 17 2", [None]),
    ],
)
def test_a_reach_picks_the_weapon(line, weapons):
    assert [blow["weapon"] for blow in Table(FIFTH).play(line).verdict["blows"]] == weapons


def test_a_reach_with_no_weapon_or_several_is_refused_with_the_choices():
    table = Table(STANDARD)
    assert offered(table, "attack ana orc ranged") == ["attack Ana Orc with=sword"]
    assert offered(table, "attack bo ana ranged +1 3") == [
        'attack Bo Ana with="arco corto" bonus=1 rolled=3',
        "attack Bo Ana with=honda bonus=1 rolled=3",
    ]
