"""The house rule that has pools and tests roll the same die."""

import pytest

from rules.model.house_rules import HouseRules
from tests.support.table import Table

ON_D6 = HouseRules(pool_sides=6, pool_difficulty=4, dual_main=5, dual_off=5, divided_second=1)


@pytest.mark.parametrize(
    ("die", "rules"), [("d10", HouseRules(test_sides=10, test_difficulty=6)), ("d6", ON_D6)]
)
def test_one_choice_changes_the_die_and_its_difficulties_and_can_be_taken_back(die, rules):
    table = Table(f"rule one_die={die}")
    assert (table.campaign.rules, table.campaign.rules.one_die) == (rules, die)
    assert table.play("rule one_die=no").campaign.rules == HouseRules()


@pytest.mark.parametrize("die", ["d10", "d6"])
def test_the_usual_rolls_keep_their_odds(die):
    scene = "add Ana lift=6; add Bo lift=6; prolonged Ana lift 9 3 as=P; extended Bo lift 3 3 as=E"
    usual, changed = Table(scene), Table(f"{scene}; rule one_die={die}")
    assert [changed[name]["chance"] for name in "PE"] == pytest.approx(
        [usual[name]["chance"] for name in "PE"]
    )


def test_the_tables_own_numbers_are_carried_over_and_one_on_the_line_wins():
    rules = Table("rule pool_difficulty=9; rule dual_off=6 one_die=d6").campaign.rules
    assert (rules.pool_difficulty, rules.dual_off) == (6, 6)


def test_an_action_with_its_own_difficulty_is_pointed_out():
    table = Table("add Ana strength=6; prolonged Ana strength 9 difficulty=8 as=Door; rule one_die=d6")
    assert "Check the difficulty that you gave to Door" in table.said
