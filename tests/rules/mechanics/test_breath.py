import pytest

from tests.support.table import DIVERS, Table


@pytest.mark.parametrize(
    "release", ["damage Guard 10", "kill Guard", "remove Guard", "release Guard", "release Ana"]
)
@pytest.mark.parametrize("before", ["", "move Ana Well", "hold Ana"])
def test_a_strangler_who_stops_gives_air_only_where_there_is_some(before, release):
    table = Table(f"{DIVERS}; {before}; choke Ana by=Guard; {release}")
    assert table["Ana"]["breath"] is None if not before else table["Ana"]["breath"]["held"] == 3


def test_leaving_the_water_gives_no_air_to_someone_being_strangled():
    table = Table(f"{DIVERS}; move Ana Well gasp; choke Ana by=Guard; move Ana out")
    assert table["Ana"]["breath"]["held"] == 0
    assert table.play("release Guard")["Ana"]["breath"] is None


def test_a_breath_counter_can_be_set_and_paused():
    table = Table(
        f"{DIVERS}; hold Ana; choke Ana; breath Ana held=2 failures=1 paused; next 5; "
        "breath Ana paused=no; next"
    )
    assert (table["Ana"]["breath"]["held"], table["Ana"]["breath"]["failures"]) == (1, 1)


def test_all_who_lack_the_trait_for_holding_their_breath_are_named_at_once():
    table = Table("add Ana; add Bo; add Cy fortitude=3")
    assert "set Ana,Bo fortitude=5" in table.refusal("hold all")
