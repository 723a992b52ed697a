"""The GM's editor has the terminal, and then gives it back."""

import sys

import pytest

from campaigns.notes_files import remember
from tests.support.program import PROGRAM
from tests.support.terminal import Terminal

pytestmark = pytest.mark.slow


def test_ctrl_c_in_the_editor_leaves_the_program_running(game, path):
    (folder := path.with_name("notes")).mkdir()
    (folder / "well.md").write_text("# The well\nIt is dry.")
    remember(game, folder)
    editor = f"{sys.executable} -c \"import time; print('Editing', flush=True); time.sleep(30)\""
    with Terminal([*PROGRAM, str(path)], env={"VISUAL": editor}) as terminal:
        terminal.await_text("Turn 0 ")
        terminal.press("Nj\r", "It is dry.")
        terminal.press("e", "Editing")
        terminal.press("\x03", "The editor ended with an error")
        terminal.press("q", "Nobody is here yet")
