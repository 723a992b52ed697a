"""A game saved in format 1 opens whole, history included. Never regenerate these files."""

import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from campaigns import Game, load
from campaigns.toml.document import FORMAT
from campaigns.toml.reader import read_campaign
from campaigns.toml.writer import Writer
from rules import new_campaign, report
from rules.model.saved_statuses import saved_statuses
from tests.support.program import ROOT
from tests.support.table import play
from tui.words.phrases import say

PACKAGES = ("rules", "campaigns", "tui")


def still_holds(stored, now):
    if isinstance(stored, dict):
        return all(still_holds(value, now[key]) for key, value in stored.items())
    if isinstance(stored, list):
        return len(stored) == len(now) and all(map(still_holds, stored, now))
    return now == (pytest.approx(stored) if isinstance(stored, float) else stored)


def test_format_1(tmp_path):
    folder = shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "saved")
    game = Game(folder / "game.toml")
    assert still_holds(json.loads((folder / "shown.json").read_text("utf-8")), report(game.campaign))
    assert play(game, "redo").campaign.party["Ana"].hp == 28
    assert "Ana is now called Anna." in [say(line.message) for line in game.log()]
    assert list(play(game, "reopen Gate").campaign.encounter.characters) == ["Ana", "Guard 1", "Guard 2"]
    assert play(game, "undo 28").campaign == new_campaign("game", 1)


@pytest.fixture
def with_statuses(tmp_path):
    """What aefbeaf saved for `script.txt`. Its JSON after each line is in `after-each-step.jsonl`."""
    return shutil.copytree(Path(__file__).with_name("format-1-statuses"), tmp_path / "saved")


def test_every_kind_of_status_opens_whole(with_statuses):
    file = with_statuses / "game.toml"
    written = Writer().campaign(read_campaign(file.read_bytes()))
    released = tomllib.loads(file.read_text("utf-8").replace("riders.ill = {}", ""))
    assert tomllib.loads(written) == released | {"format": FORMAT}


def test_every_kind_of_status_undoes_and_redoes_to_its_start(with_statuses):
    game = Game(with_statuses / "game.toml")
    end, lines = game.campaign, (with_statuses / "after-each-step.jsonl").read_text("utf-8").splitlines()

    def check(line):
        then, now = json.loads(line), report(game.campaign)
        assert still_holds(then, now)
        for name, each in then["characters"].items():
            for key in ("conditions", "hazards", "effects"):
                assert list(now["characters"][name][key]) == list(each[key])
        assert load(game.path) == game.campaign

    for line in reversed(lines):
        check(line)
        game.play("undo")
    assert game.campaign == new_campaign("game", 1)
    for line in lines:
        game.play("redo")
        check(line)
    assert game.campaign == end


def test_scripts_can_read_the_released_fields(with_statuses):
    campaign = load(with_statuses / "game.toml")
    ana, gate = campaign.party["Ana"], campaign.encounters["Gate"]
    ana = saved_statuses(ana)
    assert (ana.conditions["blessed"], ana.riders["cursed"].days, ana.hazards, ana.lapses) == (4, 2, {}, {})
    assert saved_statuses(campaign.party["Beto"]).effects == {"dying": {"failures": 1}}
    at_the_gate = gate.characters["Ana"]
    at_the_gate = saved_statuses(at_the_gate)
    assert (at_the_gate.conditions, at_the_gate.lapses["shield"].whose) == ({}, "Orc 1")
    assert (
        at_the_gate.hazards["poison"].damage,
        saved_statuses(gate.places["Pit"]).hazards["fire"].turns,
    ) == ("1d4", 9)
    assert gate.characters["Orc 1"].initiative_group == 1


@pytest.fixture
def release(tmp_path):
    """Runs commands in the source of aefbeaf."""
    archive = subprocess.run(["git", "archive", "aefbeaf", *PACKAGES], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("this checkout lacks the released commit")
    (source := tmp_path / "release").mkdir()
    subprocess.run(["tar", "x"], cwd=source, input=archive.stdout, check=True)

    def run(path, script):
        command = [sys.executable, "-c", "from tui.__main__ import main; main()", "run", path]
        return subprocess.run(command, cwd=source, input=script, capture_output=True, text=True)

    return run


@pytest.mark.slow
def test_the_release_asks_to_be_upgraded(game, release):
    assert "Upgrade Turnkeeper" in release(play(game, "add Ana").path, "show").stderr
