import pytest

from tests.support.table import Table


def test_a_clock_stays_within_its_size_and_keeps_its_ticks_when_changed():
    table = Table("clock Rival crew 6; tick riv 9; tick riv -2; clock Rival crew visible")
    assert table.report["clocks"] == {"Rival crew": {"filled": 4, "size": 6, "visible": True}}
    assert table.play("clock rival crew 3").report["clocks"]["Rival crew"]["filled"] == 3
    assert table.play("tick riv -9").report["clocks"]["Rival crew"]["filled"] == 0


def test_one_clock_fills_another_and_each_consequence_runs_once():
    table = Table("add Ana; clock A 2; clock B 1; when A fills tick B; when B fills damage Ana 5; tick A 2")
    assert table.play("tick B -1; tick B")["Ana"]["hp"] == 15
    assert "full already" in table.refusal("when A fills kill Ana")


def test_a_clock_and_an_action_may_share_a_name():
    table = Table("add Ana s=3; clock Door 4; extended Ana s 9 as=Door")
    table.play(
        "when Door fills damage Ana 1; when Door fails damage Ana 2; cuando Door se llena damage Ana 4"
    )
    assert table.play("tick Door 4")["Ana"]["hp"] == 15


def test_forgetting_a_clock_drops_its_consequences_and_skips_its_ticks():
    table = Table("add Ana; clock A 2; when A fills kill Ana; in 1 tick A; forget A")
    assert len(table.report["timers"]) == 1
    assert "Skipped" in table.play("clock A 1; next").said
    assert table.report["clocks"]["A"]["filled"] == 0


def test_a_new_clock_needs_a_size():
    assert "number of segments" in Table().refusal("clock Alarm")


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("clock alarm 6 segments", "alarm"),
        ("clock alarm with six segments", "alarm"),
        ("clock alarm size 6", "alarm"),
        ("clock alarm 6-segment", "alarm"),
        ("clock alarm (6)", "alarm"),
        ("reloj alarma de 6", "alarma"),
        ("reloj alarma de seis segmentos oculta", "alarma"),
        ("reloj guardia de noche de 6 segmentos", "guardia de noche"),
        ("clock Gang of Four 6", "Gang of Four"),
    ],
)
def test_a_name_takes_in_no_word_that_belongs_to_the_size(line, name):
    assert Table(line).report["clocks"] == {name: {"filled": 0, "size": 6, "visible": False}}
