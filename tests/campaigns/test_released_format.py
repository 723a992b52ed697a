"""A game saved in format 1 opens whole, history included. Never regenerate these files."""

import json
import shutil
from pathlib import Path

import pytest

from campaigns import Game
from rules import new_campaign, report
from tests.support.table import play
from tui.words.phrases import say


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
