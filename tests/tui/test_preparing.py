"""From a text editor to the first blow, by keys."""

import pytest

from campaigns.importing import import_files
from campaigns.importing.into_library import import_to_library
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


def test_words_that_were_not_used_are_named_and_stand_on_the_sheet_with_a_mark(game):
    screen = Screen(play(game, "system srd51").path, size=(100, 30))
    screen.stack.paste("Ooze\nAC 8\nHP 20 (4d8 + 2) + 5 per hero\n\nMorale 7 or better")
    assert '"+ 5 per hero"' in screen.flat
    screen.type("\r\r")
    assert "* HP 20 (4d8 + 2) + 5 per hero" in screen.flat
    assert "* Morale 7 or better" in screen.flat


def test_notes_go_from_the_import_key_to_the_first_blow_in_few_keys(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.md").write_text(NOTES)
    screen = Screen(game.path).type("Ino\t\r\r")
    assert 'V read "The water' in screen.flat
    assert "The water is up to the axles." in screen.type("V").flat
    assert screen.campaign.encounter.preparing
    assert not screen.type("\r").campaign.encounter.preparing
    screen.type("\tAthief1\r5 3\r")
    assert "Ana hits Thief 1" in screen.flat
    assert screen.presses < 25


def test_add_finds_a_monster_in_the_library_by_a_few_letters(game, tmp_path):
    (tmp_path / "wyrm.txt").write_text(WYRM, "utf-8")
    import_to_library([tmp_path / "wyrm.txt"])
    screen = Screen(play(game, "system srd51").path)
    assert "Marsh Wyrm 114 hp" in screen.type("awyr").flat
    assert screen.type("\r\r").campaign.encounter.characters["Marsh Wyrm"].hp == 114


def test_a_passage_is_shown_whole_and_sent_only_by_enter(game, path, tmp_path):
    (tmp_path / "inn.md").write_text(f"> {'The rain falls. ' * 40}The end.")
    import_files(game, [tmp_path / "inn.md"])
    screen = Screen(path)
    assert "falls. The end." in screen.type("V").flat
    assert screen.type(" y\x1b").campaign.encounter.read == 0
    assert screen.type("V\r").campaign.encounter.read == 1


@pytest.mark.parametrize("end", ["\r", "\n", "\r\n"])
@pytest.mark.parametrize("title", ["## Ambush", "# Ambush", "### Ambush"])
def test_pasted_notes_with_a_title_and_a_table_are_a_secret_scene(game, title, end):
    screen = Screen(play(game, "add Ana player; next").path)
    screen.stack.paste(end.join([title, "", "| Name | HP |", "|---|---|", "| Assassin | 30 |", ""]))
    campaign = screen.type("\r").campaign
    assert list(campaign.encounter.characters) == ["Ana"]
    assert "Assassin" in campaign.encounters["Ambush"].characters


def test_a_paste_says_who_will_be_seen_and_can_be_made_again_in_another_scene(game):
    screen = Screen(play(game, "add Ana player; next").path, size=(120, 30))
    screen.stack.paste(foes := "- 2 goblins: hp 7\r- Spy: hp 5, is hidden")
    assert "the players will see them: Goblin 1, Goblin 2." in screen.flat
    assert "will not see them yet: Spy." in screen.flat
    screen.type("\r:prepare Cave\r").stack.paste(foes)
    assert list(screen.type("\r").campaign.encounter.characters) == ["Ana", "Goblin 1", "Goblin 2", "Spy"]


@pytest.mark.parametrize("end", ["\r", "\r\r", "\r\n"])
def test_a_paste_gives_the_open_scene_its_passages_and_no_part_of_a_secret_one(game, end):
    screen = Screen(play(game, "add Ana player; next").path)
    screen.stack.paste(end.join(["> [!secret]", "> One.", "> Two.", "", "> A door creaks."]))
    assert screen.type("\r").campaign.encounter.aloud == ("A door creaks.",)
