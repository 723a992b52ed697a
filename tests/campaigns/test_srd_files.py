from campaigns.srd_files import EDITIONS, edition_of


def test_each_known_hash_gives_its_own_edition():
    assert [edition_of(file.sha256) for file in EDITIONS["srd51"].files] == ["srd51"] * 3
    assert [edition_of(file.sha256) for file in EDITIONS["srd52"].files] == ["srd52"] * 4


def test_any_other_hash_gives_no_edition():
    assert edition_of("0" * 64) is None
