"""The scene's section of the notes on the board."""

import pytest

from campaigns.notebook.copies import copy_of
from campaigns.notebook.sections import sections_in
from campaigns.notes_files import remember
from rules.model.records import replace
from tests.support.screen import Screen
from tests.support.table import play
from tests.tui.test_snapshots import check
from tui.settings import Settings

NOTES = """## The ferry

> The rope hums, and the far bank is lost in fog.

The **ferryman** wants to be paid first. He has *not* slept.

- The rope is frayed in the middle.
- Treasure: 12 gp

### On the far bank

A shrine, and a bell with no clapper.

## The inn

Warm beds.
"""


@pytest.fixture
def notes(game, path):
    file = path.with_name("notes.md")
    file.write_text(NOTES)
    remember(game, file)
    ferry, bank, _inn = sections_in("notes.md", NOTES)
    copy = copy_of(replace(ferry, source=ferry.source + bank.source))
    game.change(lambda step: setattr(step, "encounter", replace(step.encounter, section=copy)))
    play(game, "add Ana player strength=6; add Ferryman hp=9; prolonged Ana strength 12 3; damage Ferryman 2")
    return file


def test_the_section_is_drawn_after_the_first_frame(notes, path):
    screen = Screen(path, (100, 40))
    assert len(screen.stack.display().section(80, 20)) == 1
    assert ("no clapper" in screen.text, "Warm beds" in screen.text, "missing" in screen.text) == (
        True,
        False,
        False,
    )


def test_an_edit_shows_and_then_the_copy_once_the_notes_are_gone(notes, path):
    screen = Screen(path, (100, 40))
    assert "slept" in screen.text
    notes.write_text(NOTES.replace("slept", "eaten lately"))
    assert "eaten lately" in screen.poll().text
    notes.unlink()
    assert all(part in screen.poll().text for part in ("slept", "The notes are missing"))
    notes.write_text(NOTES)
    assert "missing" not in screen.poll().text


@pytest.mark.parametrize("size", [(80, 20), (80, 24), (140, 40)], ids=str)
def test_a_long_section_pushes_nothing_out(notes, path, size):
    notes.write_text(NOTES.replace("\n\n", "\n\nFog.\n\n" * 900, 1))
    text = Screen(path, size).text
    assert all(part in text for part in ("Ana", "Next turn", "Fog.", "N: more", "Ferryman takes 2"))


@pytest.mark.parametrize("crowd", [9, 12, 30])
def test_a_crowded_board_keeps_its_latest_log_line(notes, game, path, crowd):
    play(game, f"add Rat x{crowd}; clock Fog 6; damage Ana 1")
    assert "Ana takes 1" in Screen(path).text


def test_all_of_the_last_step_shows_under_a_long_section(notes, game, path):
    notes.write_text(NOTES.replace("\n\n", "\n\nFog.\n\n" * 90, 1))
    play(game, "add Rat x3; damage Rat 1")
    assert Screen(path).text.count("takes 1") == 3


def test_a_note_typed_in_play_shows_but_none_shows_twice(notes, game, path):
    kept = ("The rope is frayed in the middle.", "Ana owes a coin")
    game.change(lambda step: setattr(step, "encounter", replace(step.encounter, notes=kept)))
    assert [Screen(path, (100, 40)).text.count(note) for note in kept] == [1, 1]


def test_the_next_scene_has_no_section(notes, path):
    screen = Screen(path, (100, 40))
    assert "slept" in screen.text
    assert "slept" not in screen.type(":end\r").text
    assert "slept" in screen.type("u").text


def test_a_folder_is_only_remembered(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    (folder := path.with_name("vault")).mkdir()
    (folder / "notes.md").write_text(NOTES)
    screen = Screen(path).type("Iva\t\r")
    assert ("N shows them" in screen.flat, screen.campaign.notebooks) == (True, ("vault",))
    assert (len(screen.campaign.encounters), "Press N to read" in screen.type("\r").text) == (1, True)


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("size", [(50, 16), (80, 24), (140, 40)], ids=str)
def test_snapshot(notes, path, theme, size):
    rows = (
        "".join(
            f"[{part.style}:{part.text}]" if part.style and part.text.strip() else part.text for part in row
        )
        for row in Screen(path, size, Settings(theme=theme)).frame()
    )
    check(f"board-notes-{theme}-{size[0]}x{size[1]}", "\n".join(row.rstrip() for row in rows))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("> The door creaks.\n\nIt is a trap.", "only when you send them. Only you will see its notes."),
        ("## Cellar\n- Rat hp=3\n## Attic\n- Bat hp=2", "until play begins in them: Cellar, Attic"),
        (
            "clock Fog 4 visible\nclock Doom 6",
            "see these clocks: Fog. Only you will see these clocks for now: Doom",
        ),
    ],
)
def test_a_pastes_preview_says_who_will_see_what_it_adds(game, path, text, said):
    play(game, "add Ana player")
    screen = Screen(path)
    screen.stack.paste(text)
    assert said in screen.flat
