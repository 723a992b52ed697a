from tests.support.table import Table


def test_renaming_breaks_nothing_that_refers_to_someone():
    table = Table("""
        add Ana player fortitude=3 strength=5; add Orc; choke Ana by=Orc; prolonged Ana strength 9 as=Free
        when Free fails fall Ana 1; spotlight Ana; rename Ana Bea; rename Orc Grim
    """)
    assert (table["Free"]["who"], table["Bea"]["breath"]["by"], table.report["spotlight"]) == (
        ["Bea"],
        ["Grim"],
        "Bea",
    )
    assert table.report["timers"][0]["command"] == "fall Bea 1"
