"""Space held down over a 64 kbit/s link that, like SSH, buffers whatever it is given."""

import os
import select
import time

from campaigns import load
from tests.benchmarks.measuring import Figure, busy_scene, campaign
from tests.support.terminal import Terminal

_BYTES_PER_S, _KEYS_PER_S, _TURNS = 8000, 30, 100


def link(folder):
    file = folder / "link.toml"
    with Terminal(campaign(file, busy_scene(12))) as terminal:
        terminal.await_text("Turn 0 ", quiet_s=2)
        started, pressed, last_key, arrives, received = time.perf_counter(), 0, 0.0, 0.0, b""
        while (now := time.perf_counter()) < started + _TURNS / _KEYS_PER_S + 3:
            if pressed < _TURNS and now >= started + pressed / _KEYS_PER_S:
                terminal.send(" ")
                pressed, last_key = pressed + 1, now
            if select.select([terminal.fileno], [], [], 0.002)[0]:
                chunk = os.read(terminal.fileno, 1 << 16)
                arrives, received = (
                    max(arrives, time.perf_counter()) + len(chunk) / _BYTES_PER_S,
                    received + chunk,
                )
        terminal.feed(received)
        assert f"Turn {_TURNS} " in terminal.text
    yield Figure("turns lost of 100, Space held at 64 kbit/s", _TURNS - load(file).encounter.turn, 0)
    yield Figure(
        "seconds from the last key to a current screen", arrives - last_key, None, f"{len(received)} B in all"
    )
