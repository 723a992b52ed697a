from tests.support.table import Table


def test_the_strength_of_a_hand_that_missed_is_not_asked_for():
    table = Table("add Ana player dexterity=5 strength=5; rolled Ana 2 3 0; dual Ana attack")
    assert "main hand: hits with 2, strength 3. Ana, off hand: misses." in table.said
