"""The reader's search, and looking something up from the command line."""

import pytest

from campaigns import library_files
from campaigns.notes_files import remember
from rules.model.state import Character, Spell
from tests.support.screen import Screen
from tests.support.table import play
from tui.live.screens.notes_search import open_notes_search
from tui.words.catalogue import use_language

NOTES = "## The road\nMarta sells a **fireball** scroll.\n\n## Fireball trap\nClick.\n\n## La cámara\n"


@pytest.fixture
def screen(game, path):
    spells = [
        Spell(name, name, level=3, text=f"All about {name}.") for name in ("Fireball", "Heal", "Shield")
    ]
    library_files.path().parent.mkdir(parents=True, exist_ok=True)
    ogre = Character(id="Ogre", name="Ogre", max_hp=59, hp=59)
    library_files.save(
        library_files.Bestiary(templates={"ogre": ogre}, spells={one.id.lower(): one for one in spells})
    )
    path.with_name("notes.md").write_text(NOTES, encoding="utf-8")
    remember(game, path.with_name("notes.md"))
    play(game, "system srd51; add Marta hp=7; end; add Ana player; condition Ana grappled")
    return Screen(path)


def searching(screen, typed):
    screen.picked = []
    open_notes_search(screen.stack, screen.controller, screen.picked.append)
    return screen.type(typed)


def test_names_come_first_then_titles_and_then_text(screen):
    rows = [" ".join(row.split()) for row in searching(screen, "fireball").text.splitlines()[2:5]]
    assert rows == [
        "▸ Fireball spell",
        "Fireball trap notes.md",
        "The road …sells a fireball scroll. · notes.md",
    ]


def test_a_section_is_handed_to_the_reader(screen):
    assert [section.title for section in searching(screen, "camara\r").picked] == ["La cámara"]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("fireb\t\r", "All about Fireball"), ("ogre\r", "59"), ("marta\r", "bring here"), ("ana\r", "grappled")],
)
def test_anything_else_opens_as_a_page(screen, typed, shown):
    assert (shown in searching(screen, typed).flat, screen.picked, screen.stack.is_typing) == (
        True,
        [],
        False,
    )


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("what is grappled", "Their speed is 0"),
        ("what does grappled mean?", "In this scene: Ana"),
        ("fireball", "All about Fireball"),
        ("what is heal", "All about Heal"),
        ("what is an ogre", "Ogre (monster)"),
    ],
)
def test_a_question_on_the_command_line_opens_the_page(screen, line, shown):
    before = screen.campaign
    assert "Show the page on" in screen.type(f":{line}").flat
    assert (shown in screen.type("\r").flat, screen.campaign) == (True, before)


@pytest.mark.parametrize(
    ("line", "shown"), [("qué es la asfixia", "Breath (rule)"), ("what is stunned", "has no rule for it")]
)
def test_the_standard_game_answers_too(path, line, shown):
    assert shown in Screen(path).type(f":{line}\r").flat


def test_a_question_is_asked_in_spanish(screen, path):
    use_language("es")
    assert "Su velocidad es 0" in Screen(path).type(":¿que es agarrada?\r").flat


@pytest.mark.parametrize("line", ["heal", "heal Ana 3", "Ana grappled", "log what is grappled", "add ogre"])
def test_no_command_is_taken_over(screen, line):
    assert "Show the page on" not in screen.type(f":{line}").flat
