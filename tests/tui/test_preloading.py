"""What is loaded for the first frame, and what is loaded between keys after it."""

import subprocess
import sys

from campaigns.notes_files import remember
from tests.support.program import ROOT
from tui.live.screens.preloading import modules_to_preload


def loaded_by(*modules):
    script = f"import sys, {', '.join(modules)}; print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True
    )
    return set(done.stdout.split())


def test_what_is_preloaded_is_not_needed_by_the_first_frame_and_needs_no_importer(game, tmp_path):
    assert "tui.live.screens.reader" not in modules_to_preload(game.campaign)
    (notes := tmp_path / "notes.md").write_text("# The gate\nIt is shut.\n")
    remember(game, notes)
    modules = modules_to_preload(game.campaign)
    assert "tui.live.screens.reader" in modules
    assert loaded_by("tui.cli", "tui.launch", "tui.terminal.app").isdisjoint(modules)
    assert "campaigns.importing" not in loaded_by(*modules)
