"""Fifty pages open, one of them stalled; and then a client that floods."""

import re
import selectors
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from statistics import median

from tests.benchmarks.measuring import Figure, busy_scene, campaign, opened, ratio
from tests.support.phones import LOOPBACK, connect, fetch, free_port, paths_of, request_for

_PAGES, _TURNS = 50, 15
_PLAYERS = ";".join(f"set guard{number} player dice=auto" for number in range(1, 5))


def _stalled(port, path):
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    connection.connect((LOOPBACK, port))
    connection.sendall(request_for(f"{path}/events"))
    return connection


def _reached_ms(terminal, streams, turn):
    waiting, received = selectors.DefaultSelector(), dict.fromkeys(streams, b"")
    for each in streams:
        waiting.register(each, selectors.EVENT_READ)
    started = time.perf_counter()
    terminal.send(" ")
    while waiting.get_map():
        ready = waiting.select(10)
        assert ready
        for key, _ in ready:
            received[key.fileobj] += key.fileobj.recv(1 << 20)
            if re.search(rb'class="turn">Turno? %d<' % turn, received[key.fileobj]):
                waiting.unregister(key.fileobj)
    reached = time.perf_counter() - started
    terminal.await_text(f"Turn {turn} ")
    return 1000 * reached


def _turns(terminals, first):
    paints = {name: [] for name in terminals}
    for turn in range(first, first + _TURNS):
        for name, terminal in terminals.items():
            paints[name].append(1000 * terminal.press(" ", f"Turn {turn} ").settled_s)
    return [median(each) for each in paints.values()]


def phones(folder):
    port, script = free_port(), f"{busy_scene(12)};{_PLAYERS}"
    programs = {
        "served": [*campaign(folder / "served.toml", script), "--serve", f"{LOOPBACK}:{port}"],
        "alone": campaign(folder / "alone.toml", script),
    }
    paths = list(paths_of(folder / "served.toml").values())
    with ExitStack() as stack:
        terminals = opened(stack, programs)
        served = terminals["served"]
        stack.enter_context(_stalled(port, paths[0]))
        requests = [
            request_for(f"{paths[at % len(paths)]}/events", None, ("en", "es")[at % 2])
            for at in range(_PAGES - 1)
        ]
        streams = [stack.enter_context(connect(port, each)) for each in requests]
        served.await_text("5 online")
        yield ratio("a turn with 50 pages / with none", *_turns(terminals, 1), 1.5)
        reached = [_reached_ms(served, streams, turn) for turn in range(_TURNS + 1, 2 * _TURNS + 1)]
        yield Figure("ms for a step to reach the last page, at worst", max(reached), 200)
        terminals["alone"].press(" " * _TURNS, f"Turn {2 * _TURNS} ")
        before = served.memory_mb()
        flooding = stack.enter_context(
            subprocess.Popen([sys.executable, "-m", __name__, str(port), paths[0]])
        )
        stack.callback(flooding.kill)
        time.sleep(5)
        yield ratio("the same turn under a flood", *_turns(terminals, 2 * _TURNS + 1), None)
        reached = [_reached_ms(served, streams, turn) for turn in range(3 * _TURNS + 1, 4 * _TURNS + 1)]
        yield Figure("ms to reach the last page under it, at worst", max(reached), 200)
        yield Figure("MB that memory grew under it", (since := served.memory_mb()) - before)
        served.listen(30)
        yield Figure("MB more in another 30 s of it", served.memory_mb() - since)


def _flood(port, path):
    while True:
        connect(port, request_for("/guess")).close()
        fetch(port, request_for(path, {"asked": "x"}))


if __name__ == "__main__":
    _flood(int(sys.argv[1]), sys.argv[2])
