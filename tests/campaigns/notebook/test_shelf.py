"""The shelf reads the GM's files and no others, follows their edits, and never writes to them."""

import os

import pytest

from campaigns import Game, notes_files
from campaigns.notebook import shelf as shelf_module
from campaigns.notebook.blocks import blocks_of
from campaigns.notebook.shelf import Shelf, shelf_of
from campaigns.notes_files import forget, remember
from rules.model import limits
from rules.model.messages import Refusal
from tui.words.phrases import say


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())


def shelved(folder, files):
    write(folder / "notes", files)
    return Shelf(folder / "game.toml", ["notes"])


def titles(sections):
    return [section.title for section in sections]


def problems(shelf):
    return [say(problem) for problem in shelf.problems]


def test_only_notes_are_read_and_in_natural_order(tmp_path):
    names = ["Day 10.md", "day 2.TXT", "Ático.md", "a/b.md", "map.png", ".trash/old.md", ".draft.md"]
    shelf = shelved(tmp_path, dict.fromkeys(names, "text"))
    assert titles(shelf.sections) == ["Ático", "day 2", "Day 10", "b"]
    assert shelf.path_of(shelf.sections[3]) == tmp_path / "notes/a/b.md"
    assert not shelf.problems


def test_no_symbolic_link_leads_outside_and_a_pipe_is_not_waited_for(tmp_path):
    write(tmp_path, {"diary/private.md": "# Private", "notes/a.md": "# A"})
    (tmp_path / "notes/file.md").symlink_to(tmp_path / "diary/private.md")
    (tmp_path / "notes/folder").symlink_to(tmp_path / "diary")
    (tmp_path / "notes/loop").symlink_to(tmp_path / "notes")
    os.mkfifo(tmp_path / "notes/pipe.md")
    shelf = Shelf(tmp_path / "game.toml", ["notes"])
    assert titles(shelf.sections) == ["A"]
    assert sorted(problems(shelf)) == [
        "notes/file.md is skipped, as it leads outside the folder.",
        "notes/folder is skipped, as it leads outside the folder.",
    ]
    assert shelf.follow(shelf.sections[0], "../diary/private.md") is None


def test_a_file_that_is_too_large_or_no_text_is_named_and_skipped(tmp_path):
    files = {"big.md": "a" * 2_200_000, "long.md": "\n" * 50_001, "odd.md": b"\x81\x8d\xff", "fine.md": "a"}
    shelf = shelved(tmp_path, files | {"zeros.md": b"\x00\x01\x02\x00"})
    assert titles(shelf.sections) == ["fine"]
    assert problems(shelf) == [
        "notes/big.md is skipped, as it is larger than 2 MB.",
        "notes/long.md is skipped, as it has over 50,000 lines.",
        "notes/odd.md is skipped, as it is not text.",
        "notes/zeros.md is skipped, as it is not text.",
    ]


@pytest.mark.parametrize("limit", ["SHELF_FILES", "SHELF_BYTES", "SHELF_ENTRIES"])
def test_a_folder_past_the_limits_is_refused(game, tmp_path, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    shelf = shelved(tmp_path, dict.fromkeys(["a.md", "b.md", "c.md"], "a"))
    assert not shelf.sections
    assert "20,000 files and 64 MB" in problems(shelf)[0]
    with pytest.raises(Refusal, match="holds too much"):
        remember(game, tmp_path / "notes")
    assert not game.campaign.notebooks


def test_edits_new_files_and_missing_ones_are_noticed(tmp_path):
    shelf = shelved(tmp_path, {"a.md": "# One", "b.md": "# Two"})
    untouched = shelf.sections[1]
    assert not shelf.refresh()
    write(tmp_path / "notes", {"a.md": "# First", "c.md": "# Three"})
    assert shelf.refresh()
    assert titles(shelf.sections) == ["First", "Two", "Three"]
    assert shelf.sections[1] is untouched
    assert titles(shelf.search("first")) == ["First"]
    (tmp_path / "notes").rename(tmp_path / "moved")
    assert shelf.refresh()
    assert (shelf.sections, problems(shelf)) == ([], ["The notes at notes are missing."])


def test_an_edit_among_many_files_is_noticed_within_a_second(tmp_path, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(shelf_module, "monotonic", lambda: now[0])
    shelf = shelved(tmp_path, {f"{number}.md": "# Old" for number in range(250)})
    write(tmp_path / "notes", {"0.md": "# Newer"})
    assert not shelf.refresh()
    now[0] = 0.5
    assert shelf.refresh()
    assert shelf.sections[0].title == "Newer"


def test_very_many_files_are_looked_over_in_parts(tmp_path, monkeypatch):
    monkeypatch.setattr(notes_files, "_FILES_AT_ONCE", 2)
    shelf = shelved(tmp_path, {f"{number}.md": "# Old" for number in range(5)})
    write(tmp_path / "notes", {"0.md": "# Newer"})
    assert [shelf.refresh() for _ in range(3)] == [False, False, True]
    assert titles(shelf.sections) == ["Newer", "Old", "Old", "Old", "Old"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_notes_saved_on_windows_give_the_same_blocks(tmp_path, encoding, line_end):
    text = (
        "---\nlugar: río\n---\nEl sótano\n===\n> «Frío»\n\n## Pozo\n- 4 arañas\n\n|d6|Qué|\n|-|-|\n|1|Niño|\n"
    )
    saved = text.replace(" ", "\u00a0").replace("\n", line_end).encode(encoding)
    sections = shelved(tmp_path, {"a.md": text, "b.md": saved}).sections
    assert len(sections) == 6
    assert list(map(blocks_of, sections[:3])) == list(map(blocks_of, sections[3:]))


@pytest.mark.parametrize(
    ("link", "title"),
    [
        ("cripta", "La cripta"),
        ("Cripta#El sótano", "El sótano"),
        ("../places/Cripta.md#el-s%C3%B3tano", "El sótano"),
        ("places/Cripta#Nowhere", "La cripta"),
        ("Cripta#^well", "El sótano"),
        ("Old%20Tom.md", "Near Tom"),
        ("people/Old Tom", "Far Tom"),
        ("#Later", "Later"),
        ("Later", "Later"),
        ("ripta", None),
        ("https://example.com/Cripta.md", None),
    ],
)
def test_where_a_link_leads(tmp_path, link, title):
    files = {
        "days/1.md": "# Start\n## Later",
        "days/Old Tom.md": "# Near Tom",
        "people/Old Tom.md": "# Far Tom",
        "places/Cripta.md": "---\ntags: a\n---\n# La cripta\n## El sótano\nA well. ^well",
    }
    shelf = shelved(tmp_path, files)
    found = shelf.follow(shelf.sections[0], link)
    assert (found and found.title) == title


def test_a_search_puts_titles_first_and_ignores_case_and_accents(tmp_path):
    text = "# Patio\nBaja 🐀 al SÓTANO.\n# Viejo sótano\n# Sótano\n# Cocina"
    shelf = shelved(tmp_path, {"a.md": text})
    assert titles(shelf.search("sotano")) == ["Sótano", "Viejo sótano", "Patio"]
    assert titles(shelf.search("sótano BAJA")) == ["Patio"]
    assert shelf.search(" ") == []
    assert titles(shelf.search("j")) == ["Viejo sótano"]


def test_a_file_is_found_by_its_name_and_not_at_its_front_matter(tmp_path):
    shelf = shelved(tmp_path, {"Cripta.md": "---\ntags: frío\n---\n# La entrada\n# El pozo"})
    assert titles(shelf.search("cripta")) == ["La entrada"]
    assert titles(shelf.search("frio")) == ["Cripta"]


def test_a_path_is_remembered_from_the_campaign_and_can_be_undone_or_forgotten(game, tmp_path):
    write(tmp_path, {"notes/a.md": "# One"})
    for _ in range(2):
        assert say(remember(game, tmp_path / "notes")[0]) == "Files of notes at notes: 1. N shows them."
    assert Game(game.path).campaign.notebooks == ("notes",)
    assert titles(shelf_of(game).sections) == ["One"]
    assert shelf_of(game) is shelf_of(game)
    game.play("undo")
    assert not shelf_of(game).sections
    game.play("redo")
    forget(game, "notes")
    assert not game.campaign.notebooks
    assert (tmp_path / "notes/a.md").read_text() == "# One"
    with pytest.raises(Refusal, match="remembers no notes"):
        forget(game, "notes")


def test_a_file_in_a_remembered_folder_is_shown_once(tmp_path):
    write(tmp_path, {"notes/a.md": "# One"})
    assert titles(Shelf(tmp_path / "game.toml", ["notes/a.md", "notes"]).sections) == ["One"]
