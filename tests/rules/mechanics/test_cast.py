from tests.support.table import Table


def test_a_trait_in_use_cannot_be_taken_away_even_from_another_encounter():
    table = Table("add Ana player strength=5; prolonged Ana strength 9")
    assert "is rolling strength" in table.refusal("set Ana strength=none")
    assert "no strength" in table.play("prepare Crypt; set Ana strength=none").refusal("switch 1")


def test_a_reveal_is_told_once():
    assert Table("add Spy hidden; set Spy visible").said == "Spy is revealed."
