"""Percentages in opposed rolls, extended actions and races."""

from itertools import product
from math import comb

import pytest

from rules import RollsNeeded
from tests.support.table import Table
from tui.words.phrases import say

TALKERS = "add Ana talk=50%; add Vorn talk=30%; add Ogre talk=5"
FIVE_DICE_PASS = sum(sum(face >= 4 for face in faces) >= 3 for faces in product(range(1, 7), repeat=5)) / 6**5


@pytest.mark.parametrize(
    ("ana", "vorn", "winner"),
    [(45, 10, "Ana"), (1, 30, "Ana"), (51, 30, "Vorn"), (50, 31, "Ana"), (51, 31, None)],
)
def test_a_success_beats_a_failure_and_then_the_higher_skill_wins(ana, vorn, winner):
    table = Table(f"{TALKERS}; rolled Ana {ana}; rolled Vorn {vorn}; oppose Ana talk Vorn")
    assert table.verdict.get("winner") == winner


@pytest.mark.parametrize(("ours", "theirs"), [(50, 30), (26, 60), (40, 40), (100, 1)])
def test_the_odds_of_opposed_percentages_agree_with_every_pair_of_rolls(ours, theirs):
    wins = {"A": 0, "B": 0}
    for first, second in product(range(1, 101), repeat=2):
        wins["A"] += first <= ours and (second > theirs or ours > theirs)
        wins["B"] += second <= theirs and (first > ours or theirs > ours)
    table = Table(f"add A talk={ours}%; add B talk={theirs}%; oppose A talk B")
    assert table.verdict["chances"] == pytest.approx({name: count / 100**2 for name, count in wins.items()})


def test_a_passed_percentage_is_level_with_a_passed_test():
    table = Table(f"{TALKERS}; oppose Vorn talk Ogre")
    expected = {"Vorn": 0.3 * (1 - FIVE_DICE_PASS), "Ogre": 0.7 * FIVE_DICE_PASS}
    assert table.verdict["chances"] == pytest.approx(expected)
    assert "No winner" in table.play("rolled Vorn 30; rolled Ogre 5; oppose Vorn talk Ogre").said


def test_a_passed_percentage_counts_one_however_good_it_is():
    table = Table(f"{TALKERS}; extended Ana talk 3 as=Plea; rolled Ana 1 51 50; next 3")
    assert table["Plea"]["remaining"] == 1


@pytest.mark.parametrize(
    ("more", "chance"), [("", 0.5), ("bonus=20", 0.7), ("bonus=-10", 0.4), ("; extended Ana talk 9", 0.4)]
)
def test_the_odds_of_an_extended_percentage_are_binomial(more, chance):
    table = Table(f"{TALKERS}; extended Ana talk 3 6 as=Plea {more}")
    expected = sum(comb(6, passed) * chance**passed * (1 - chance) ** (6 - passed) for passed in range(3, 7))
    assert table["Plea"]["chance"] == pytest.approx(expected)


def test_the_table_calls_out_the_die_as_it_falls():
    table = Table("add Ana player talk=50%; extended Ana talk 3 bonus=-10 as=Plea")
    with pytest.raises(RollsNeeded) as needed:
        table.play("next")
    assert "against 50%" in say(needed.value.requests[0].wording(for_players=True))
    assert table.play("rolled Ana 41 40; next 2")["Plea"]["remaining"] == 2


def test_a_percentage_refuses_a_difficulty():
    assert "bonus=-10" in Table(TALKERS).refusal("extended Ana talk 3 difficulty=5")


@pytest.mark.parametrize(
    ("rival", "chance", "wins_ties"), [("Vorn", 0.3, True), ("Ogre", FIVE_DICE_PASS, False)]
)
def test_the_odds_of_a_race_agree_with_every_way_that_it_can_go(rival, chance, wins_ties):
    need, turns = (2, 4) if rival == "Vorn" else (1, 4)
    wins = {"Ana": 0.0, rival: 0.0}
    for ours, theirs in product(product((0, 1), repeat=turns), repeat=2):
        weight = 0.5**turns * chance ** sum(theirs) * (1 - chance) ** (turns - sum(theirs))
        first, second = (
            next((turn for turn in range(1, turns + 1) if sum(rolls[:turn]) >= need), 99)
            for rolls in (ours, theirs)
        )
        wins["Ana"] += weight * (first < second or (wins_ties and first == second < 99))
        wins[rival] += weight * (second < first)
    table = Table(f"{TALKERS}; race Ana,{rival} talk {need} {turns} as=Debate")
    assert table["Debate"]["chances"] == pytest.approx(wins)


@pytest.mark.parametrize(
    ("rival", "result", "winner"), [("Vorn", 1, "Ana"), ("Vorn", 30, "Ana"), ("Ogre", 4, None)]
)
def test_racers_who_finish_together_are_told_apart_as_in_an_opposed_roll(rival, result, winner):
    table = Table(
        f"{TALKERS}; race Ana,{rival} talk 1 as=Debate; rolled Ana 20; rolled {rival} {result}; next"
    )
    assert (table["Debate"]["status"], table["Debate"]["winner"]) == (
        "succeeded" if winner else "drawn",
        winner,
    )
