"""The screen's offer of the SRD, against a mirror on loopback."""

from threading import Event

import pytest

from campaigns import create, library_files
from campaigns.downloading.into_library import download
from campaigns.packs import under
from campaigns.srd_files import EDITIONS
from rules import new_campaign
from tests.support.mirror import serving
from tests.support.program import ROOT, until
from tests.support.screen import Screen

OFFER = "F2 Download the monsters, spells and conditions of SRD 5.1, in English: 0.1 MB from 127.0.0.1:"


@pytest.fixture
def mirror(monkeypatch):
    monkeypatch.chdir(ROOT)  # where the worker finds the small editions
    with serving(monkeypatch) as server:
        yield server


@pytest.fixture
def screen(tmp_path, mirror):
    create(file := tmp_path / "fifth.toml", under(new_campaign("Fifth", seed=1), "srd51"))
    return Screen(file)


def wait_for_the_end(screen):
    until(lambda: not screen.poll().controller.srd.is_running, pause_s=0.02)


def hit_points(screen):
    return [character.max_hp for character in screen.controller.view.cast.values()]


def test_four_goblins_take_under_twenty_keys(screen, mirror):
    assert OFFER in screen.flat
    assert screen.type("agoblin x4").flat.count(OFFER) == 1
    assert not mirror.asked
    wait_for_the_end(screen.press(["f2"]))
    assert "SRD 5.1 is in your library." in screen.flat
    assert "F2" not in screen.type("\r").flat
    assert hit_points(screen) == [7] * 4
    assert screen.presses == 12


def test_a_line_waits_for_its_monsters_and_esc_stops_only_the_download(screen, mirror):
    mirror.fault = "stall"
    screen.type("agoblin x4").press(["f2", "enter"])
    assert "nobody has been added yet" in screen.flat
    assert "Downloading SRD 5.1" in screen.flat
    until(lambda: len(mirror.asked) == 2)
    wait_for_the_end(screen.type("\x1b"))
    assert "The download was stopped. The library is as it was. To do it by hand" in screen.flat
    assert "/owner/books/c0ffee/old/spells.json" in screen.flat
    assert "goblin x4" in screen.flat
    assert not hit_points(screen)
    assert not library_files.has_srd("srd51")


def test_play_goes_on_during_a_download_from_the_board(screen, mirror):
    mirror.fault = "stall"
    assert OFFER in screen.flat
    screen.press(["f2"]).type("aAna player hp=9\r")
    assert hit_points(screen) == [9]
    assert "Esc stop the download" in screen.flat
    wait_for_the_end(screen.type("\x1b"))
    assert "The download was stopped." in screen.flat
    assert "was stopped" not in screen.type("\x1b").flat


def test_someone_who_does_not_want_it_loses_no_key_and_is_told_once(screen):
    screen.type("y\tagoblin x4\t\r")
    assert len(hit_points(screen)) == 4
    assert "“:download” gets the SRD's monsters" in screen.flat
    assert "ownload" not in screen.type("aOrc\r").press(["f2"]).flat
    for line in ("aAna player", "aThug hp=11", "aSpy blank", "d3"):
        assert "ownload" not in screen.type(line).press(["f2"]).flat
        screen.type("\x1b")
    assert not screen.controller.srd.news


def test_the_help_leads_to_the_page_which_fetches_only_at_its_key(screen, mirror):
    screen.type("aOrc\r?/download\r\r\r\r")
    assert OFFER in screen.flat
    assert "Wizards of the Coast" in screen.flat
    assert not screen.controller.srd.news
    mirror.fault = 404
    wait_for_the_end(screen.press(["f2"]))
    assert "the server does not have it (404)" in screen.flat


def test_a_download_from_the_shell_reaches_an_open_line(screen):
    assert OFFER in screen.type("agoblin x4").flat
    download(EDITIONS["srd51"], lambda arrived: None, Event())
    assert "F2" not in screen.poll().flat
    assert hit_points(screen.type("\r")) == [7] * 4


def test_the_other_editions_goblins_do_not_hide_the_offer(screen):
    download(EDITIONS["srd52"], lambda arrived: None, Event())
    assert OFFER in screen.type("agoblin x4").flat


def test_a_monster_of_the_other_edition_does_not_hide_the_offer(tmp_path, mirror):
    download(EDITIONS["srd51"], lambda arrived: None, Event())
    create(file := tmp_path / "newer.toml", under(new_campaign("Newer", seed=1), "srd52"))
    shown = Screen(file).type("agoblin x4").flat
    assert "Goblin is from the SRD 5.1" in shown
    assert "F2 Download the monsters, spells and conditions of SRD 5.2.1" in shown


def test_the_preview_of_a_blank_sheet_names_a_damaged_library(screen):
    download(EDITIONS["srd51"], lambda arrived: None, Event())
    library_files.path("srd51").write_text("{bad")
    assert "damaged" in screen.type("agoblin").flat


def test_another_game_sees_nothing_of_it(path):
    screen = Screen(path)
    assert "ownload" not in screen.flat
    assert "ownload" not in screen.type("agoblin x4").press(["f2"]).flat
    assert "Not found" in screen.type("\r?/download").flat
    assert screen.controller.srd is None
