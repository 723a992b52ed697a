"""From a text editor to the first blow, by keys."""

from campaigns.importing.shelving import import_to_library
from tests.support.blocks import NOTES, WYRM
from tests.support.screen import Screen
from tests.support.table import play


def test_a_pasted_block_is_in_the_fight_after_two_enters(game):
    screen = Screen(play(game, "system srd51").path, size=(80, 24))
    screen.stack.paste(WYRM)
    assert "114 hp, ac 17, bite +8 2d10+5, claw +8 2d6+5" in screen.flat
    assert "play these yourself, wholly or in part: mire walker, sink" in screen.flat
    screen.type("\r\r")
    for shown in (
        "114/114 AC 17",
        "21 +5",
        "Con +6",
        "* Mire Walker",
        "Claw ×2 +8, 2d6+5",
        "Acid Breath ready",
    ):
        assert shown in screen.flat
    screen.stack.paste(WYRM)
    assert list(screen.type("\r\r").campaign.encounter.characters) == ["Marsh Wyrm", "Marsh Wyrm 1"]
    assert "Mud never slows the wyrm." in screen.type("\r").flat


def test_notes_go_from_the_import_key_to_the_first_blow_in_few_keys(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.md").write_text(NOTES)
    screen = Screen(game.path).type("Ino\t\r\r")
    assert 'V read "The water' in screen.flat
    assert "The water is up to the axles." in screen.type("V").flat
    assert not screen.campaign.encounter.preparing
    screen.type("\tAthief1\r5 3\r")
    assert "Ana hits Thief 1" in screen.flat
    assert screen.presses < 25


def test_add_finds_a_monster_in_the_library_by_a_few_letters(game, tmp_path):
    (tmp_path / "wyrm.txt").write_text(WYRM, "utf-8")
    import_to_library([tmp_path / "wyrm.txt"])
    screen = Screen(play(game, "system srd51").path)
    assert "Marsh Wyrm 114 hp" in screen.type("awyr").flat
    assert screen.type("\r\r").campaign.encounter.characters["Marsh Wyrm"].hp == 114
