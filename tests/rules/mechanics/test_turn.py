import pytest

from tests.support.table import DIVERS, Table


@pytest.mark.parametrize(
    ("script", "turn", "reason"),
    [
        ('in 4 "The bell rings"', 4, "Reminder: The bell rings"),
        ("hold Ana", 3, "runs out of breath"),
        ("prolonged Ana strength 999 6", 6, "fails"),
        ("set Ana dice=table; prolonged Ana strength 99; rolled Ana 1 1", 2, "the table must roll (Ana)"),
        ("", 100, "nothing has happened"),
    ],
)
def test_until_says_why_it_stopped(script, turn, reason):
    table = Table(f"{DIVERS}; {script}; until")
    assert table.report["turn"] == turn
    assert reason in table.said


def test_the_order_of_the_turn():
    table = Table("""
        add Ana player strength=5 fortitude=3; in 1 "a bell"; condition Ana dazed 1; choke Ana
        hazard Ana fire 2 turns=1; prolonged Ana strength 99 1 as=Dig; when Dig fails damage Ana 1
        rolled Ana 2 3; next
    """)
    assert [each.code for each in table.events] == [
        "turn",
        *("advanced", "failed"),  # actions
        "hurt",  # hazards
        "breath-passed",
        *("condition-ended", "hazard-spent"),  # whatever runs out
        *("reminded", "timer-fired", "hurt"),  # timers and consequences
        "done-without-air",
    ]
