"""Applies the contributors' guide's example to a copy of the source, and tries the new rule there."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.support.program import ROOT

TRIAL = """
from rules import report
from tests.support.screen import Screen
from tests.support.table import play
from tui.live.screens.watch import Watch


def test_bleeding(game, path):
    play(game, "add Ana player hp=10; bleed Ana 4; next")
    ana = report(game.campaign)["characters"]["Ana"]
    assert (ana["hp"], ana["bleeding"], ana["down_in"]) == (6, 4, 2)
    screen = Screen(path, (100, 30))
    assert "bleeding" in screen.row("Ana")
    assert "Takes damage: Ana" in screen.flat
    assert "Goes down: Ana" in screen.type(" ").flat
    assert "bleeding 4 a turn" in screen.type("\\r").flat
    assert "bleeding" in Screen(mode=lambda stack: Watch(stack, path)).row("Ana")
    assert play(game, "save Ana Copy").campaign.templates["Copy"].bleeding == 0
    assert game.campaign.party["Ana"].bleeding == 4
    assert play(game, "kill Ana").campaign.party["Ana"].bleeding == 0
"""


def apply_hunk(file, lines):
    context = "".join(each[1:] for each in lines if each.startswith(" "))
    before = file.read_text("utf-8") if context else ""
    assert before.count(context) == 1
    file.write_text(before.replace(context, "".join(each[1:] for each in lines)), "utf-8")


@pytest.mark.slow
def test_the_guides_rule_shows_up_everywhere(tmp_path):
    for folder in ("rules", "campaigns", "tui", "tests/support"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for file in ("pyproject.toml", "tests/conftest.py"):
        shutil.copy(ROOT / file, tmp_path / file)
    diff = re.search(r"```diff\n(.*?)```", (ROOT / "docs/contributing.md").read_text("utf-8"), re.DOTALL)[1]
    for hunk in diff.split("--- ")[1:]:
        name, *lines = hunk.splitlines(keepends=True)
        apply_hunk(tmp_path / name.strip(), lines)
    (tmp_path / "tests/test_trial.py").write_text(TRIAL, "utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-n0"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout
