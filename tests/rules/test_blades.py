"""The sums that a score would otherwise leave to the GM."""

import pytest

from tests.support.table import Table

CREW = "system blades; add Ana player prowl=2 finesse=1 study=3 sway=1 command=1 consort=1; add Bo player"


@pytest.mark.parametrize(
    ("script", "dice"),
    [
        ("use Ana resist prowess", 2),
        ("use Ana resist resolve", 3),
        ("set Ana prowess=4; use Ana resist prowess", 4),
        ("use Ana vice", 1),
        ("set Ana insight=4; use Ana vice", 2),
    ],
)
def test_an_attribute_counts_the_actions_that_have_a_dot(script, dice):
    table = Table(f"{CREW}; set Ana dice=auto; {script}")
    assert [len(each.values["faces"].split()) for each in table.events if "faces" in each.values] == [dice]
    assert "has no" not in table.said


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("mark Ana stress 4; rolled Ana 6; use Ana vice", "That is 2 more than the stress that Ana had."),
        ("rolled Ana 6; rolled Bo 2; joint players prowl", "1 of them failed."),
        ("clock Heat 9; tick Heat 8; tick Heat 3", "Ticks left over: 2."),
        ("regain Bo coin 6; spend Bo coin 2", "6 → 4"),
        ("mark Bo xp; mark Bo xp", "1 → 2"),
        ('condition Ana "harm (leg)" level=2', "a die fewer"),
    ],
)
def test_what_is_said(script, said):
    assert said in Table(f"{CREW}; {script}").said


def test_clearing_just_what_was_marked_is_not_too_much():
    assert "more than" not in Table(f"{CREW}; mark Ana stress 4; rolled Ana 4; use Ana vice").said
