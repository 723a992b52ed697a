import json
import shutil

from campaigns import Game, load
from campaigns.packs import packs_folder
from rules import report
from tests.support.calls import turnkeeper
from tests.support.commands import GAMES
from tests.support.table import play, refusal_of

MINE = 'extends = "srd52"\ntitle = "Mine"\n\n# Harder.\n[options.dc]\nusual = 16\n'


def chance(game):
    return round(game.play("roll Orc str")[0].verdict["chance"], 6)


def test_a_campaign_holds_its_own_pack_until_told_to_read_it_again(game, path, tmp_path):
    packs_folder().mkdir(parents=True)
    (file := packs_folder() / "mine.toml").write_text(MINE)
    play(game, "system Mine; add Orc")
    file.write_text(MINE.replace("16", "6"))
    assert chance(Game(path)) == 0.25
    assert chance(play(game, "system mine")) == 0.75
    assert chance(play(game, "undo 2")) == 0.25
    file.unlink()
    assert chance(Game(shutil.copy(path, tmp_path / "lone.toml"))) == 0.25


def test_a_broken_pack_is_refused_with_its_file_and_changes_nothing(game, path, tmp_path):
    (file := tmp_path / "my pack.toml").write_text(MINE.replace("usual", "usul"))
    before = path.read_bytes()
    assert "my pack.toml: At options.dc.usul" in refusal_of(game.play, f"system {file}")
    assert path.read_bytes() == before
    assert "Try srd52" in refusal_of(game.play, "system srd520")


def test_an_ended_encounter_reopens_under_its_game(game):
    play(
        game,
        "system fate; prepare Duel; add Zird fight=+2; extended Zird lore 4 dc=2 as=Spell; end; reopen Duel",
    )
    assert report(game.campaign)["actions"]["Spell"]["status"] == "running"


def test_a_file_that_names_no_game_of_ours_says_so(path):
    path.write_text('format = 1\nsystem = "SRD52"')
    assert load(path).system == "srd52"
    path.write_text('format = 1\nsystem = "../x"')
    assert "At system:" in refusal_of(load, path)


def test_packs_lists_prints_and_checks(tmp_path):
    assert [line.split()[0] for line in turnkeeper("packs").stdout.splitlines()[: len(GAMES)]] == GAMES
    (file := tmp_path / "copy.toml").write_text(turnkeeper("packs", "blades").stdout, "utf-8")
    assert "critical 7%" in turnkeeper("packs", "--check", file).stdout
    turnkeeper("new", tmp_path / "a.toml", "--system", file)
    assert json.loads(turnkeeper("show", tmp_path / "a.toml", "--json").stdout)["system"] == "copy"
    assert turnkeeper("new", tmp_path / "b.toml", "--system", "nope").returncode == 1
    assert not (tmp_path / "b.toml").exists()
