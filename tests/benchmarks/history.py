"""A campaign of 100,000 steps: a turn, starting, and keys while its log is searched."""

import os
import time
from statistics import median
from unittest import mock

from tests.benchmarks.measuring import Figure, busy_scene, campaign, ratio, start_ms, turns
from tests.support.terminal import Terminal

STEPS = 100_000


def _waits_ms(terminal):
    """Enter only waits for the search, so each key here is one that must show at once."""
    terminal.press("l", "Log, latest first")
    waits = []
    for pause_s in (0.02, 0.1, 0.2, 0.35, 0.5, 0.75, 1):  # each ends before the search does
        for key, shows in (("\x03", "Esc back"), ("/", " /  ")):
            terminal.send("/no such words\r")
            terminal.await_text("searching", quiet_s=0.01)
            time.sleep(pause_s)
            since = time.perf_counter()
            terminal.send(key)
            waits.append(1000 * terminal.await_text(shows, since, quiet_s=0.01).shown_s)
        terminal.press("\x03", "Esc back")
    return waits


def history(folder):
    with mock.patch.object(os, "fsync", lambda file: None):  # only to build it sooner
        old = campaign(folder / "old.toml", busy_scene(12) + ";damage guard1 1;heal guard1 1" * (STEPS // 2))
    os.sync()
    programs = {"old": old, "fresh": campaign(folder / "fresh.toml", busy_scene(12))}
    starts = [[start_ms(argv) for argv in programs.values()] for _ in range(15)]
    with Terminal(old) as terminal:
        terminal.await_text("Turn 0 ")
        waits = _waits_ms(terminal)
    ms, _, _ = turns(programs, 31)
    yield ratio("turn after 100,000 steps / fresh", ms["old"], ms["fresh"], 1.2)
    yield ratio("start after 100,000 steps / fresh", *map(median, zip(*starts, strict=True)), 1.2)
    yield Figure("ms that a key waits during a search, at most", max(waits), 100, f"of {len(waits)} keys")
