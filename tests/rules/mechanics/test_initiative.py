import pytest

from tests.support.table import Table


def test_initiative_sorts_and_the_spotlight_skips_the_dead_and_never_steps():
    table = Table("add Ana; add Beto; add Cleo dexterity=50; initiative Beto 9; initiative Cleo; kill Beto")
    assert table.names == ["Cleo", "Beto", "Ana"]
    assert [table.play("spotlight").report["spotlight"] for _ in range(3)] == ["Cleo", "Ana", "Cleo"]
    assert table.report["turn"] == 0


@pytest.mark.parametrize(
    ("change", "holder"),
    [
        ("add Dan; initiative Dan 9", "Beto"),
        ("remove Ana", "Beto"),
        ("order Beto up; order Cleo 1", "Beto"),
        ("kill Beto", "Beto"),
        ("remove Beto", "Cleo"),
        ("remove all", None),
    ],
)
def test_only_removing_its_holder_moves_the_spotlight(change, holder):
    assert Table(f"add Ana; add Beto; add Cleo; spotlight Beto; {change}").report["spotlight"] == holder
