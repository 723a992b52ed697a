"""Reading the GM's own notes on the screen."""

import shutil
import sys
from collections import Counter
from pathlib import Path

import pytest

from campaigns.importing.into_library import import_to_library
from campaigns.notebook.copies import copy_of
from campaigns.notebook.sections import sections_in
from rules import report
from rules.model.records import replace
from tests.support.screen import Screen
from tests.support.table import play
from tests.tui.test_snapshots import check, with_styles
from tui.live.screens.reader.editing import editor_call
from tui.live.screens.watch import Watch
from tui.settings import Settings

SAMPLES = Path(__file__).with_name("notes")
MONSTER = """{name}
Small beast, unaligned
Armor Class 12
Hit Points 9 (2d8)
Speed 30 ft.
STR DEX CON INT WIS CHA
10 (+0) 14 (+2) 10 (+0) 8 (-1) 10 (+0) 8 (-1)
Actions
Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage.
"""
LIGHTHOUSE = (SAMPLES / "lighthouse.md").read_text("utf-8")
PARAGRAPHS = "".join(f"Paragraph {number}.\n\n" for number in range(60))


@pytest.fixture
def notes(path):
    return path.with_name("notes.md")


@pytest.fixture
def reading(game, path, notes):
    """Opens the reader in a scene whose section is the first of some notes."""

    def opened(text=LIGHTHOUSE, size=(80, 24), settings=None, first=""):
        notes.write_text(text, "utf-8")
        play(game, "system srd51; add Ana player hp=20 dex=14; add Beto player hp=20 dex=8")

        def remember(step):
            step.encounter = replace(step.encounter, section=copy_of(sections_in(notes.name, text)[0]))
            step.campaign = replace(step.campaign, notebooks=(notes.name,))

        game.change(remember)
        return Screen(path, size, settings).type(f"{first}N")

    return opened


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("size", [(50, 16), (80, 24), (140, 40)], ids=str)
def test_snapshot(reading, theme, size):
    screen = reading(size=size, settings=Settings(theme=theme)).type("\t\t")
    check(f"reader-{theme}-{size[0]}x{size[1]}", with_styles(screen))


def test_it_is_drawn_in_ascii_with_nothing_left_to_colour(reading):
    text = reading(size=(140, 40), settings=Settings(theme="mono", ascii=True)).text
    assert text.isascii()
    assert ("[2] DC 12" in text, "-+-" in text, "?" in text.rpartition("\n")[0]) == (True, True, False)


def test_a_campaign_with_no_notes_has_its_overview_and_learns_how_to_add_some(path):
    screen = Screen(path).type("N")
    assert ("Overview" in screen.text, "Outline" in screen.text, "press I" in screen.text) == (
        True,
        False,
        True,
    )
    assert type(screen.type("I").stack.modes[-1]).__name__ == "ImportPrompt"


def test_the_overview_is_the_first_entry_and_keeps_its_keys(reading):
    screen = reading(first=":todo Find the keeper\r").type("<left>")
    assert "1 Find the keeper" in screen.text
    assert not screen.type("1\r").campaign.threads


def test_a_narrow_screen_shows_the_outline_or_the_section(reading):
    screen = reading(size=(50, 16))
    assert ("great lens" in screen.text, "Outline" in screen.text) == (True, False)
    assert ("great lens" in screen.type("o").text, "Outline" in screen.text) == (False, True)
    assert "Sunniva" in screen.type("j\r").text


def test_space_pages_through_the_sections_and_never_steps_the_turn(reading):
    screen = reading(f"# One\n{PARAGRAPHS}# Two\nThe end.")
    before, seen = screen.campaign, ""
    for _ in range(8):
        seen += screen.text
        screen.type(" ")
    assert all(f"Paragraph {number}." in seen for number in range(60))
    assert ("The end." in screen.text, screen.campaign is before) == (True, True)


def test_a_link_is_followed_and_backspace_returns_to_the_same_place(reading):
    screen = reading(f"# One\n{PARAGRAPHS}See [[#Two]].\n# Two\nThe end.").type("\t")
    before = screen.text
    assert "The end." in screen.type("\r").text
    assert screen.type("\x7f").text == before


def test_a_link_to_nothing_says_so_and_a_web_address_is_no_stop(reading):
    screen = reading("# One\n[a site](https://example.com) and [[Nowhere]]")
    assert 'no note called "Nowhere"' in screen.type("\t\r").text


def test_an_edit_made_elsewhere_shows_and_keeps_the_place(reading, notes):
    screen = reading(f"# One\n{PARAGRAPHS}").type("  ")
    top = screen.text.splitlines()[3].partition("│")[2]
    notes.write_text(f"# New\nText.\n# One\nMore.\n\nAnd more.\n\n{PARAGRAPHS}", "utf-8")
    assert screen.stack.poll()
    assert ("New" in screen.text, screen.text.splitlines()[3].partition("│")[2]) == (True, top)


def test_it_opens_at_the_scenes_section_and_backspace_returns_to_where_it_was_left(reading):
    screen = reading().type("<right>\x1bN")
    assert "great lens" in screen.text
    assert "Sunniva" in screen.type("\x7f").text


def test_missing_notes_are_said_to_be_missing_and_the_scene_has_its_copy(reading, notes):
    screen = reading()
    notes.unlink()
    assert all(words in screen.poll().flat for words in ("notes are missing", "great lens"))
    assert "no file to edit" in screen.type("e").flat


def test_the_editor_is_given_the_line_and_no_shell_reads_its_name(reading, notes, monkeypatch):
    editor = notes.with_name("my tools; x") / "nano"
    editor.parent.mkdir()
    editor.write_text(f"#!{sys.executable}\nimport sys\nopen(sys.argv[2], 'a').write('\\nAt ' + sys.argv[1])")
    editor.chmod(0o700)
    monkeypatch.setenv("VISUAL", f"'{editor}'")
    assert "At +20" in reading().type("<right>e").text


@pytest.mark.parametrize(
    ("editor", "said"), [("", "Set VISUAL or EDITOR"), ("/no/editor", "could not be started")]
)
def test_an_editor_that_is_not_there_is_said_to_be_so(reading, monkeypatch, editor, said):
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.setenv("EDITOR", editor)
    assert said in reading().type("e").flat


@pytest.mark.parametrize(
    ("editor", "call"),
    [
        ("code -w", ["code", "-w", "--goto", "/a.md:7"]),
        ("vim", ["vim", "+7", "/a.md"]),
        ("odd", ["odd", "/a.md"]),
    ],
)
def test_each_editor_is_told_the_line_in_its_own_way(monkeypatch, editor, call):
    monkeypatch.setenv("VISUAL", editor)
    assert editor_call(Path("/a.md"), 7) == call


def test_a_long_section_is_laid_out_between_keys_which_wait_their_turn(reading):
    screen = reading(f"# One\n{PARAGRAPHS * 20}The end.")
    assert screen.stack.busy()
    assert "The end." in screen.type("<end>").text


def test_the_opening_of_a_long_section_shows_at_once(reading):
    screen = reading(f"# One\nSee [[Two]] for 5 gp.\n\n{PARAGRAPHS * 20}")
    assert screen.stack.busy()
    assert ("Two", "link") in screen.stack.display().page(80).line(2)


def test_a_long_section_can_be_left_before_it_is_laid_out(reading):
    screen = reading(f"# One\n{PARAGRAPHS * 20}# Two\nThe end.").type("<right>")
    assert screen.stack.display().page(80).line(2)[-1] == ("end.", "")


def test_the_far_end_of_a_long_outline_is_one_key_away(reading):
    screen = reading("".join(f"## Room {number}\nDust {number}.\n" for number in range(10_000)))
    assert "Dust 9999." in screen.type("o<end>").text


def test_the_keys_are_in_the_help(reading):
    assert "open your editor" in reading().type("?").text


def who_is_hurt(screen):
    return [sheet["hp"] < 20 for sheet in report(screen.campaign)["characters"].values()]


def told_to_players(screen):
    return Screen(mode=lambda stack: Watch(stack, screen.controller.game.path)).flat


def test_a_digit_shows_the_command_and_enter_carries_it_out_ticks_it_and_comes_back(reading):
    screen = reading().type("<right>1")
    assert ("40 gp" in screen.row(" : "), screen.campaign.used) == (True, ())
    assert "[1]✓40 gp" in screen.type("\r").text
    assert "[1] 40 gp" in screen.type("u").text


def test_a_tick_is_there_next_week_and_enter_alone_does_not_pay_twice(reading, path):
    reading().type("<right>1\r")
    screen = Screen(path).type("N<right>")
    before = screen.campaign
    assert "[1]✓40 gp" in screen.text
    assert "used this already" in screen.type("1\r\r").text
    assert screen.campaign is before
    assert screen.type("y\r").campaign is not before


def test_an_offer_takes_the_marked_rows_or_waits_for_a_name(reading):
    screen = reading(
        "# Pit\nDC 30 Dex save or 1d4 bludgeoning.", first=":set all dice=program\r<home>x"
    ).type("1\r")
    assert who_is_hurt(screen) == [True, False]
    assert who_is_hurt(screen.type("1\r")) == [True, False]
    assert who_is_hurt(screen.type("beto\r")) == [True, True]


def test_a_player_who_rolls_at_the_table_is_asked_and_the_reader_comes_back(reading):
    screen = reading("# Pit\nDC 13 Dex save or 1d4 bludgeoning.", first=":set ana dice=table\r").type(
        "1ana\r"
    )
    assert "Table rolls" in screen.text
    assert (who_is_hurt(screen.type("5\r")), "[1]✓DC 13" in screen.text) == ([True, False], True)


def test_only_the_offers_in_sight_are_numbered(reading):
    screen = reading(f"# One\nFind 5 gp.\n\n{PARAGRAPHS}Find 7 gp.").type("\t<end>")
    assert "[1] 7 gp" in screen.text
    assert "No offer in sight" in screen.type("2").text
    assert "7 gp" in screen.type("\r\r").row(" : ")


def test_tab_goes_on_into_the_next_section_and_shift_tab_comes_back(reading):
    screen = reading("# One\nFind 5 gp.\n\nFind 6 gp.\n# Two\nFind 7 gp.")
    assert "7 gp" in screen.type("\t\t\t\r").row(" : ")
    assert "6 gp" in screen.type("\x1b<shift+tab>\r").row(" : ")


@pytest.mark.parametrize("rolls_before", range(4))
def test_rows_that_markdown_runs_together_are_told_apart(reading, rolls_before):
    text = "# Finds (1d6)\n1. A purse of 5 gp\n2-6. A chest of 90 gp"
    screen = reading(text, first=":roll 1d6\r" * rolls_before).type("1\r")
    coins = screen.row("on the table").rpartition(" of ")[2]
    assert [line.endswith(coins) for line in screen.text.splitlines() if "│▸" in line] == [True]
    assert coins in screen.type("\r").row(" : ")


def test_a_plain_list_gives_a_name(reading):
    screen = reading().type("<right>r\r")
    (name,) = [name for name in ("Edda", "Maro", "Sunniva") if f"▸• {name}" in screen.text]
    assert f"): {name}" in screen.text


def test_players_get_a_passage_only_once_the_gm_has_seen_and_sent_it(reading):
    screen = reading().type("V")
    assert ("great lens" in screen.text, "keeper" in screen.text) == (True, False)
    assert "great lens" not in told_to_players(screen.type("\x1b"))
    told = told_to_players(screen.type("1\r"))
    assert ("great lens" in told, "keeper" in told, "tide" in told) == (True, False, False)


def test_a_passage_is_not_sent_into_a_secret_scene_that_is_not_its_own(reading):
    screen = reading(first=":prepare Cellar\r").type("j\rV\r")
    assert ("Nothing was sent" in screen.text, screen.campaign.used) == (True, ())


def test_a_search_leads_to_a_section_and_backspace_returns(reading):
    screen = reading().type("/sunniva\r")
    assert "Treasure" in screen.text
    assert "great lens" in screen.type("\x7f").text


@pytest.fixture
def barrow(game, path, tmp_path):
    """The reader, just opened on a folder that holds the notes, with their monsters in the library."""
    blocks = [tmp_path / f"{name}.txt" for name in ("Goblin", "Wolf", "Ghoul")]
    for block in blocks:
        block.write_text(MONSTER.format(name=block.stem), "utf-8")
    import_to_library(blocks)
    (tmp_path / "notes").mkdir()
    shutil.copy(SAMPLES / "barrow.md", tmp_path / "notes")
    play(game, "system srd51; add Brakka player hp=49 ac=18")
    game.change(lambda step: setattr(step, "campaign", replace(step.campaign, notebooks=("notes",))))
    screen = Screen(path).type("N")
    screen.presses = 0
    return screen


def test_the_first_blow_at_the_barrows_mouth_is_within_twenty_keys(barrow):
    barrow.type("jjjjp\r")
    cast = Counter(name.split()[0] for name in report(barrow.campaign)["characters"])
    assert cast == {"Brakka": 1, "Goblin": 4, "Wolf": 2}
    barrow.type("\t\tA\t\r")
    assert barrow.controller.has_attacked
    assert barrow.presses <= 20


@pytest.mark.parametrize("rolls_before", range(4))
def test_rolling_on_the_table_and_adding_what_comes_up_is_within_six_keys(barrow, rolls_before):
    barrow.type("jjj\r" + ":roll 1d6\r" * rolls_before)
    barrow.presses = 0
    barrow.type("2\r")
    rolled = barrow.row("on the table")
    if "Cold wind" not in rolled:
        barrow.type("\r\r")
    kinds = {"Goblin": "goblins", "Wolf": "wolves", "Ghoul": "ghouls"}
    added = {sheet.name.split()[0] for sheet in barrow.campaign.encounter.characters.values()} & set(kinds)
    assert added == {kind for kind, word in kinds.items() if word in rolled}
    assert barrow.presses <= 6
