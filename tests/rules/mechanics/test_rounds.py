from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.model.saved_statuses import saved_statuses
from tests.support.table import Table

THREE = "add Ana; add Beto; add Cid"


def lit(table, count):
    return [table.play("pass").report["spotlight"] for _ in range(count)]


@pytest.mark.parametrize(
    ("script", "order"),
    [
        ("pass; order Ana down", ["Beto", "Ana", "Cid", "Beto"]),
        ("pass; pass; order Ana 3", ["Cid", "Beto"]),
        ("pass; spotlight Cid", ["Ana", "Beto", "Ana"]),
        ("pass; pass; spotlight previous", ["Beto", "Cid"]),
        ("pass; spotlight previous", ["Ana", "Beto", "Cid"]),
        ("pass; pass; next", ["Ana"]),
        ("pass; remove Ana", ["Cid", "Beto"]),
        ("pass; add Dora; initiative Dora 5", ["Dora", "Beto", "Cid", "Dora"]),
        ("condition Ana stunned 1 idle", ["Beto", "Cid", "Ana"]),
        ("initiative Ana,Cid 5 shared", ["Ana", "Beto", "Ana"]),
        ("initiative Ana,Cid 5 shared; kill Ana", ["Cid", "Beto", "Cid"]),
        ("initiative Ana,Cid 5 shared; initiative Cid 4", ["Ana", "Cid", "Beto"]),
        ("kill all", [None, None]),
    ],
)
def test_whom_pass_lights(script, order):
    assert lit(Table(f"{THREE}; {script}"), len(order)) == order


def test_the_table_is_asked_for_initiative_together():
    table = Table("system srd52; add Ana player; add Beto player; add Orc; rolled Ana 30; rolled Beto -5")
    assert table.play("initiative all ask").names == ["Ana", "Orc", "Beto"]
    assert [table[each]["initiative"] for each in ("Ana", "Beto")] == [30, -5]


@pytest.mark.parametrize(("rules", "hp"), [("", 20), ("rule own_turns=true", 15), ("system srd51", 15)])
def test_own_turns_is_a_house_rule_that_the_pack_presets(rules, hp):
    assert Table(f"{rules}; {THREE}; hazard Ana fire 5; pass")["Ana"]["hp"] == hp


def test_the_skipped_suffer_too_and_a_short_hazard_hurts_as_often_as_it_lasts():
    table = Table(f"system srd52; {THREE}; flee Beto; pass; hazard Ana,Beto fire 5 turns=2; pass")
    assert (table["Ana"]["hp"], table["Beto"]["hp"]) == (20, 15)
    lit(table, 9)
    assert (table["Ana"]["hp"], table["Beto"]["hp"]) == (10, 10)


def test_next_turn_leaves_out_what_has_advanced_already():
    table = Table(f"system srd52; {THREE}; hazard Ana,Beto fire 15; pass")
    told = [each.message.values.get("who") for each in table.analysis.rulebook.expects(table.analysis)]
    assert told == [["Beto"]]


def test_the_odds_know_that_a_save_comes_before_the_next_harm():
    table = Table("system srd52; add Ana hp=6; hazard Ana acid 5 save=con dc=11; pass")
    assert table["Ana"]["effects"]["acid"]["chances"] == pytest.approx({"saved": 0.5, "dead": 0.5})


@pytest.mark.parametrize("ending", ["next; next", "kill Ana", "remove Ana", "end"])
def test_space_or_their_going_ends_a_condition_that_waits_for_someone(ending):
    table = Table("add Ana; add Beto player; pass; condition Beto a until=Ana; condition Beto b through=Ana")
    assert len(table.play("prepare Other; switch 1")["Beto"]["conditions"]) == 2
    assert table.play(ending)["Beto"]["conditions"] == {}


def test_whoever_flees_leaves_all_but_their_wounds():
    table = Table("add Ana s=3 fortitude=2; add Orc; place Hall; move Ana Hall; prolonged Ana s 9 as=Dig")
    ana = table.play("damage Ana 4; choke Ana by=Orc; flee Ana")["Ana"]
    assert (ana["hp"], ana["place"], ana["breath"], ana["conditions"]) == (16, None, None, {"fled": None})
    assert table["Dig"]["status"] == "failed"
    assert lit(table.play("clear Ana"), 1) == ["Ana"]


NAMES = ["Ana", "Beto", "Cid", "Dora", "Eva"]
MOVES = ["pass"] * 8 + [
    "next",
    "undo",
    "undo",
    "spotlight previous",
    "spotlight {}",
    "order {} up",
    "order {} 9",
]
MOVES += ["arrive {}", "kill {}", "remove {}", "flee {}", "clear {} fled", "initiative {},Ana shared"]
MOVES += ["initiative all", "rule own_turns=false", "rule own_turns=true"]
moves = st.lists(st.tuples(st.sampled_from(MOVES), st.sampled_from(NAMES)), min_size=60, max_size=60)


def arrival(name):
    return f"add {name} hp=999 con=30; hazard {name} fire 1; condition {name} x 999; hold {name}"


def advanced(character):
    """How often each has: one at the start of their turn, and two at its end."""
    return 999 - character.hp, 999 - saved_statuses(character).conditions["x"], 110 - character.breath.held


@pytest.mark.slow
@given(moves)
def test_each_effect_advances_exactly_once_a_turn(moves):
    table = Table(";".join(["system srd52", *map(arrival, NAMES[:3])]))
    since, past = dict.fromkeys(NAMES[:3], 0), []
    for move, name in moves:
        turn, before = table.scene.encounter.turn, (table.campaign, dict(since))
        if move == "undo" and past:
            table.campaign, since = past.pop()
        elif move.startswith("arrive") and name not in table.scene.cast:
            table.play(arrival(name))
            past.append(before)
            since[name] = turn
        elif not move.startswith(("undo", "arrive")) and table.attempt(move.format(name)):
            past.append(before)
        encounter = table.scene.encounter
        for each in (each for each in table.scene.cast.values() if not each.dead):
            whole, so_far = encounter.turn - since[each.name], encounter.round
            starts, ends = (
                whole + (so_far.own_turns and each.id in ids) for ids in (so_far.begun, so_far.acted)
            )
            assert advanced(each) == (starts, ends, ends), (move, name)
        assert max(Counter(encounter.round.begun).values(), default=1) == 1


@pytest.mark.slow
@given(moves)
def test_between_two_of_someones_turns_their_fire_burns_once(moves):
    """Judged from outside: by the spotlight, the turn's number and hit points alone."""
    table = Table(";".join(["system srd52", *map(arrival, NAMES)]))
    for move, name in moves:
        if not move.startswith(("undo", "arrive", "rule")) and table.attempt(move.format(name)):
            scene = table.scene
            if move == "pass" and (holder := scene.cast.get(scene.encounter.spotlight)):
                assert 999 - holder.hp == scene.encounter.turn + 1
