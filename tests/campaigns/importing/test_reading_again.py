"""Reading notes loses nothing, changes no letter, and repeats nothing."""

import os
import shutil
from pathlib import Path

import pytest

from campaigns import Game, load
from campaigns.importing import import_files
from rules.model.state import Weapon
from tests.support.program import turnkeeper
from tests.support.table import play
from tui.words.phrases import say

WOUNDING = "## Party\n- Ana: hp 20\n## {heading}\n- {foe}: hp 3\n```turnkeeper\ndamage Ana 3\n```\n"


def read(game, name, text):
    file = game.path.parent / name
    file.parent.mkdir(exist_ok=True)
    file.write_text(text, "utf-8")
    return " ".join(map(say, import_files(game, [file])))


def foes(game):
    scenes = game.campaign.encounters.values()
    return {each.name: [it.name for it in each.characters.values() if not it.party] for each in scenes}


def test_another_file_of_the_same_name_removes_nothing(game):
    read(game, "w1/notes.md", "Both.\n\nFirst.\n## Ambush\n- Wolf: hp 3")
    assert "another scene called Ambush" in read(
        game, "w2/notes.md", "Both.\n\nSecond.\n## Ambush\n- Bat: hp 3"
    )
    assert game.campaign.notes == ("Both.", "First.", "Second.")
    read(game, "w2/notes.md", "## Ambush\n- Rat: hp 3")
    assert foes(game) == {"Ambush": ["Wolf"], "Ambush 2": ["Rat"]}
    assert load(game.path).notes == ("Both.", "First.")


def test_next_weeks_scene_is_made_though_last_weeks_of_that_name_has_ended(game):
    read(game, "w1/notes.md", WOUNDING.format(heading="Ambush", foe="Wolf"))
    play(game, "next; end")
    read(game, "w2/notes.md", WOUNDING.format(heading="Ambush", foe="Bat"))
    assert (foes(game)["Ambush 2"], game.campaign.party["Ana"].hp) == (["Bat"], 14)


@pytest.mark.parametrize("between", ["", "next", "next; rename encounter Inn"])
def test_a_mended_heading_is_the_same_scene(game, between):
    read(game, "a.md", WOUNDING.format(heading="Tavren", foe="Wolf"))
    play(game, between)
    read(game, "a.md", WOUNDING.format(heading="Tavern", foe="Wolf"))
    assert (list(foes(game).values()), game.campaign.party["Ana"].hp) == ([["Wolf"]], 17)
    assert ("Tavern" in foes(game)) == (not between)


def test_a_scene_that_is_rewritten_whole_repeats_nothing_and_says_so(game):
    read(game, "a.md", WOUNDING.format(heading="Tavren", foe="Wolf"))
    told = read(game, "a.md", WOUNDING.format(heading="Tavern", foe="Bat"))
    assert "not again: “damage Ana 3”. " in told
    assert "No longer in the file, but kept: Tavren." in told
    assert (foes(game), game.campaign.party["Ana"].hp) == ({"Tavren": ["Wolf"], "Tavern": ["Bat"]}, 17)


def test_a_file_is_the_same_by_any_path_and_after_its_folder_moves(game, tmp_path_factory, monkeypatch):
    read(game, "w1/a.md", WOUNDING.format(heading="Inn", foe="Wolf"))
    moved = shutil.copytree(game.path.parent, tmp_path_factory.mktemp("new") / "home")
    monkeypatch.chdir(moved / "w1")
    game = Game(Path("../game.toml"))
    import_files(game, [Path("a.md")])
    assert (foes(game), game.undo_depth) == ({"Inn": ["Wolf"]}, 1)


def test_notes_that_format_2_read_are_known_again_and_others_replace_nothing(tmp_path):
    folder = shutil.copytree(Path(__file__).parents[1] / "format-2-notes", tmp_path / "saved")
    game, text = Game(folder / "game.toml"), (folder / "notes.md").read_text("utf-8")
    read(game, "w2/notes.md", "## Ford\n- Bat: hp 3")
    assert "played or changed: Road" in read(
        game, "notes.md", text.replace("Wolf", "Bear").replace("Miller", "Cook")
    )
    assert foes(game) == {"Ford": ["Bear"], "Mill": ["Cook"], "Road": ["Bandit"], "Ford 2": ["Bat"]}
    assert (game.campaign.party["Ana"].hp, game.campaign.notes) == (17, ("The ferry is late.",))


def test_markup_is_not_taken_for_more_than_it_is(game):
    play(game, "system srd52")
    lines = [
        "## 1ª planta",
        "Write `<!--` or `%%` to start a comment.",
        r"- Orc: hp 9, axe \+4 1d6\+2. Runs 2½ \* 3 miles.",
        "- [ ] Thief: hp 5",
        "1. [x] Fence: hp 5",
        "## Loft",
        "- [[People/Vorn|Captain]]: hp 9",
    ]
    read(game, "a.md", "\n".join(lines))
    assert foes(game) == {"1ª planta": ["Orc", "Thief", "Fence"], "Loft": ["Captain"]}
    orc = game.campaign.encounter.characters["Orc"]
    assert (orc.weapons, orc.notes) == (
        {"axe": Weapon("1d6+2", bonus=4, kind="slashing")},
        ("Runs 2½ * 3 miles.",),
    )


@pytest.mark.parametrize("opener", ["<!--", "%%"])
def test_a_comment_that_is_never_closed_ends_with_its_scene(game, opener):
    told = read(game, "a.md", f"## Hall\n- Orc: hp 9\n{opener}\n- Lich: hp 99\n## Loft\n- Bat: hp 3")
    assert foes(game) == {"Hall": ["Orc"], "Loft": ["Bat"]}
    assert "Line 3: a comment is never closed" in told


@pytest.mark.parametrize(
    ("suffix", "text"), [(".md", "## Hall\n- Orc: hp 9"), (".md", "- Orc: hp 9"), (".csv", "name,hp\nOrc,9")]
)
@pytest.mark.slow
def test_a_files_name_need_not_be_utf8(path, suffix, text):
    file = path.with_name(os.fsdecode(b"sesi\xf3n") + suffix)
    file.write_text(text)
    for _ in range(2):
        assert turnkeeper("import", path, file).stderr == ""
    assert list(foes(Game(path)).values()) == [["Orc"]]
