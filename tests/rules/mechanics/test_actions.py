import pytest

from tests.support.table import Table

RUNNERS = (
    "add Ana player run=5; add Thief player climb=4; race Ana,Thief run,climb 4 start=0,2 bonus=1,0 as=Chase"
)


@pytest.mark.parametrize(("rolls", "caught"), [("6 3", True), ("3 4", False)])
def test_a_chase_has_its_own_dice_for_each_and_a_consequence_for_the_winner(rolls, caught):
    ana, thief = rolls.split()
    table = Table(
        f"{RUNNERS}; when Chase Ana wins condition losers caught; rolled Ana {ana}; "
        f"rolled Thief {thief}; next"
    )
    assert [roll.request.dice for roll in table.rolls] == [6, 4]
    assert table["Chase"]["winner"] == ("Ana" if caught else "Thief")
    assert table["Thief"]["conditions"] == ({"caught": None} if caught else {})
    assert not table.report["timers"]


def test_a_level_race_is_drawn_and_the_last_racer_must_still_finish():
    level = Table("add Guard x2 run=5; race guard run 1 as=Dash; rolled all 3; next")
    assert level["Dash"]["status"] == "drawn"
    assert Table(f"{RUNNERS}; kill Thief")["Chase"]["status"] == "running"


def test_an_action_can_be_adjusted_paused_and_resumed():
    table = Table(
        "add Ana strength=5; add Beto strength=3; prolonged Ana strength 20 2 as=Dig; pause Dig; next 4"
    )
    assert (table["Dig"]["status"], table["Dig"]["turns"], table.rolls) == ("running", 2, [])
    table.play("resume Dig; adjust Dig need=30 progress=10 turns=none difficulty=1 join=Beto; next")
    assert table["Dig"]["remaining"] == 12
    assert table.play("adjust Dig need=18")["Dig"]["status"] == "succeeded"


def test_someone_down_does_not_roll_though_the_deadline_runs():
    table = Table("add Ana strength=5; prolonged Ana strength 1 1 as=Dig; damage Ana 20")
    assert "Down" in table.refusal("roll Ana strength")
    assert (table.play("next")["Dig"]["status"], table.rolls) == ("failed", [])
