from tests.support.table import Table


def test_typed_and_program_dice_share_a_turn_and_a_result_can_be_for_one_roll():
    table = Table("""
        add Ana player strength=5 fortitude=3; add Orc strength=4; choke Ana
        prolonged Ana,Orc strength 99; rolled Ana 1 for=breath; rolled Ana 7; next
    """)
    assert [(each.name, each.result) for each in table.rolls if each.name == "Ana"] == [
        ("Ana", 7),
        ("Ana", 1),
    ]
    assert table["Strength"]["remaining"] == 92 - table.rolls[1].result
