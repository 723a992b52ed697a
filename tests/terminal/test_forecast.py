"""The forecast's worker never outlives its use."""

import os
import signal
import subprocess

import pytest

from tests.support.program import PATIENCE_S, PROGRAM, until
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
        terminal.await_text("Round 1 ")
        terminal.press("F", "Sampled from")
        worker, _state = listed("--ppid", str(terminal.pid))
        until(lambda: listed("--ppid", worker), pause_s=0.05)
        its_own = listed("--ppid", worker)[::2]
        if ending == "closed":
            terminal.press("\x03", "Health")
        else:
            os.kill(terminal.pid, signal.SIGKILL)
        until(lambda: all(map(has_ended, (worker, *its_own))), pause_s=0.05)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_printed_forecast_that_is_stopped_leaves_nothing_running_and_says_nothing(game, path, ending):
    play(game, ENDLESS)
    command = [*PROGRAM, "forecast", str(path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, process_group=0) as call:
        until(lambda: len(listed("--ppid", str(call.pid))) == 2 * os.cpu_count(), pause_s=0.05)
        workers = listed("--ppid", str(call.pid))[::2]
        (os.killpg if ending == signal.SIGINT else os.kill)(call.pid, ending)  # Ctrl+C reaches them all
        assert call.communicate(timeout=PATIENCE_S)[1] == b""
    until(lambda: all(map(has_ended, workers)), pause_s=0.05)
