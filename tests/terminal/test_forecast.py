"""The forecast's worker never outlives its use."""

import os
import signal
import subprocess

import pytest

from tests.support.program import PROGRAM, until
from tests.support.table import play
from tests.support.terminal import Terminal

pytestmark = pytest.mark.slow

ENDLESS = "system srd52; add Ana player hp=999999; add Orc x200 hp=999999; weapon all axe 1"


def listed(*selection):
    return subprocess.run(
        ["ps", "-o", "pid=,stat=", *selection], capture_output=True, text=True
    ).stdout.split()


def has_ended(pid):
    found = listed("-p", pid)
    return not found or found[1].startswith("Z")


@pytest.mark.parametrize("ending", ["closed", "killed"])
def test_the_worker_ends(game, path, ending):
    play(game, ENDLESS)
    with Terminal([*PROGRAM, str(path)]) as terminal:
        terminal.await_text("Turn 0 ")
        terminal.press("F", "Sampled from")
        worker, _state = listed("--ppid", str(terminal.pid))
        if ending == "closed":
            terminal.press("\x03", "Health")
        else:
            os.kill(terminal.pid, signal.SIGKILL)
        until(lambda: has_ended(worker), pause_s=0.05)
