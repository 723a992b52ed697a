"""Looking up the library's monsters, spells, conditions and rules from the board, a sheet and the reader."""

import pytest

from campaigns import library_files
from campaigns.library_files import Bestiary, Passage
from campaigns.notes_files import remember
from rules import report
from rules.model.state import Character, Spell
from rules.model.text import fold
from tests.support.screen import Screen
from tests.support.table import play
from tui.words.catalogue import use_language

WITCH = (
    "Bog Witch",
    "Hit Points: 9 (2d8)",
    "Speed: 30 ft., fly 30 ft.",
    "Actions",
    "Hex. The witch casts Shield or Fire Bolt, and the target is frightened.",
)
SPELLS = ("Fire Bolt", "Fireball", "Fly", "Shield")


def shelve(edition):
    def passage(name):
        return Passage(
            name, (f"**{name}** as {edition} has it.", "", "| d4 | Hue |", "|---|---|", "| 1 | Red |")
        )

    part = Bestiary(
        templates={"bogwitch": Character(id="Bog Witch", name="Bog Witch", max_hp=9, hp=9, text=WITCH)},
        spells={fold(name): Spell(name, name, text="Short.") for name in SPELLS},
        spell_texts={fold(name): passage(name) for name in SPELLS},
        conditions={"frightened": passage("Frightened")},
        rules={"cover": Passage("Cover", ("A wall stops a fireball.",))},
    )
    library_files.path().parent.mkdir(parents=True, exist_ok=True)
    library_files.save(part, edition)


@pytest.fixture
def screen(game, path):
    shelve("srd51")
    shelve("srd52")
    play(game, "system srd52; add Ana player")
    return Screen(path)


@pytest.mark.parametrize("keys", ["/fireb\r", "N/fireb\r", ":fireball\r"])
def test_a_few_keys_show_a_spell_whole_in_the_campaigns_edition(screen, keys):
    assert "Fireball as srd52 has it. d4 │ Hue" in screen.type(keys).flat


def test_one_key_adds_the_monster_whose_page_is_open(screen):
    page = screen.type("/bog\r").flat
    assert ("Hex" in page, "Hit Points 9 (2d8)" in page) == (True, True)
    assert list(report(screen.type("a").campaign)["characters"]) == ["Ana", "Bog Witch"]


def test_tab_lists_what_a_stat_block_names_and_takes_no_speed_for_a_spell(screen):
    listed = screen.type("/bog\r\t").flat
    assert ("a Shield spell b Fire Bolt spell c Frightened condition" in listed, "Fly" in listed) == (
        True,
        False,
    )
    assert "Fire Bolt as srd52" in screen.type("b").flat
    assert "Hex" in screen.type("\x1b").flat


def test_a_condition_is_reached_from_the_sheet_of_whoever_has_it(screen):
    assert "Frightened as srd52" in screen.type(":condition Ana frightened\r\r\ta").flat


def test_someone_in_the_scene_comes_before_the_library(screen):
    screen.type(':add "Shield Bearer"\r/shield')
    assert ("stay there" in screen.flat, "Shield as srd52" in screen.type("<down>\r").flat) == (True, True)


def test_names_come_before_mentions_and_the_notes_before_the_library(game, path):
    shelve("srd51")
    path.with_name("notes.md").write_text("## Fireball\nOurs.\n\n## Road\nA fireball.\n", encoding="utf-8")
    remember(game, path.with_name("notes.md"))
    play(game, "system srd51")
    rows = Screen(path).type("N/fireball").text.splitlines()[2:6]
    assert [" ".join(row.split()) for row in rows] == [
        "▸ Fireball notes.md",
        "Fireball spell",
        "Road A fireball. · notes.md",
        "Cover rule · …stops a fireball.",
    ]


def test_a_spanish_name_finds_a_condition_with_its_summary_and_its_text(screen, path):
    use_language("es")
    page = Screen(path).type("/asustada\r").flat
    assert ("Con la causa a la vista" in page, "Frightened as srd52" in page) == (True, True)


def test_the_standard_game_sees_none_of_the_srd(path):
    shelve("srd51")
    shelve(library_files.OWN)
    assert "Not found" in Screen(path).type("/fireb").flat
    assert "Show the page on" not in Screen(path).type(":what is fireball").flat


@pytest.mark.parametrize("opening", ["/", "N/"])
def test_a_damaged_library_is_named_and_the_rest_is_found(screen, opening):
    library_files.path("srd52").write_text("{")
    assert "Part of the library is left out" in screen.type(f"{opening}grap").flat
    assert "Their speed is 0" in screen.type("\r").flat


def test_a_monster_of_the_other_edition_is_labelled(game, path):
    shelve("srd51")
    play(game, "system srd52")
    assert "Bog Witch (monster, SRD 5.1)" in Screen(path).type("/bog\r").flat


def test_a_spell_is_reached_from_the_sheet_of_someone_who_is_elsewhere(path):
    shelve("srd51")
    screen = Screen(path).type(":system srd51\r/bog\ra:end\r")
    assert "bring here" in screen.type("/bog\r").flat
    assert "Shield as srd51" in screen.type("\ta").flat


def test_a_library_that_arrives_while_the_screen_is_open_is_found(game, path):
    play(game, "system srd51")
    screen = Screen(path)
    assert "Not found" in screen.type("/fireb").flat
    shelve("srd51")
    assert "Fireball as srd51" in screen.type("a\r").flat
