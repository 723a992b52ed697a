"""What the benchmarks share: campaigns to measure, and a way to compare programs fairly."""

import resource
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import NamedTuple

from campaigns import Game, create
from rules import new_campaign
from tests.support.program import PROGRAM, turnkeeper
from tests.support.table import play
from tests.support.terminal import Terminal

BASELINE = [sys.executable, str(Path(__file__).with_name("baseline.py"))]
FLOOR = [*BASELINE, "floor"]


class Figure(NamedTuple):
    label: str
    value: float
    goal: float | None = None  # at most
    detail: str = ""


def ratio(label, ours, theirs, goal, unit="ms"):
    return Figure(label, ours / theirs, goal, f"{ours:.1f} / {theirs:.1f} {unit}")


def campaign(file, script):
    create(file, new_campaign("Benchmark", 1))
    play(Game(file), script)
    return [*PROGRAM, str(file)]


def busy_scene(count):
    """Characters who all climb, burn and hold their breath."""
    lines = [
        f"add Guard x{min(500, count - done)} hp=9000 strength=6 fortitude=40"
        for done in range(0, count, 500)
    ]
    lines += [f'prolonged guard{n} strength need=150 turns=50 as="Climb {n}"' for n in range(1, count + 1)]
    return ";".join([*lines, "hazard all fire small", "hold all"])


def _shown_at_first(argv):
    """What a program's first frame holds, whatever its game calls a turn."""
    return "Turn 0 " if argv[: len(BASELINE)] == BASELINE else " saved"


def opened(stack, programs):
    terminals = {name: stack.enter_context(Terminal(argv)) for name, argv in programs.items()}
    for name, terminal in terminals.items():
        terminal.await_text(_shown_at_first(programs[name]), quiet_s=0.5, limit_s=60)
    return terminals


def heading_after(steps, terminal):
    """What the top row shows after so many steps. Fifth edition counts rounds, from 1."""
    return f"Round {steps + 1} " if "Round " in terminal.text.splitlines()[0] else f"Turn {steps} "


def turns(programs, count=15):
    """Median milliseconds and bytes of a turn. The programs take turns, so noise hits them alike."""
    with ExitStack() as stack:
        terminals = opened(stack, programs)
        paints = {name: [] for name in programs}
        for turn in range(1, count + 1):
            for name, terminal in terminals.items():
                paints[name].append(terminal.press(" ", heading_after(turn, terminal)))
        memory = {name: terminal.memory_mb() for name, terminal in terminals.items()}
    milliseconds = {name: 1000 * median(each.settled_s for each in made) for name, made in paints.items()}
    return milliseconds, {name: median(each.size for each in made) for name, made in paints.items()}, memory


def start_ms(argv):
    with Terminal(argv) as terminal:
        return 1000 * terminal.await_text(_shown_at_first(argv), terminal.started).shown_s


def call_ms(*arguments, stdin=b""):
    started = time.perf_counter()
    subprocess.run([*PROGRAM, *map(str, arguments)], input=stdin, stdout=subprocess.DEVNULL, check=True)
    return 1000 * (time.perf_counter() - started)


def call_processor_ms(*arguments, stdin=""):
    """The processor's time for one call of the program, which other work on the machine does not add to."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = turnkeeper(*arguments, stdin=stdin)
    assert done.returncode == 0, done.stderr
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def _processor_ms(terminal):
    """All the time that the program's threads have run, which other work on the machine does not add to."""
    threads = Path(f"/proc/{terminal.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e6


def timed_start(argv):
    """Milliseconds to the first frame, by the clock and on the processor."""
    with Terminal(argv) as terminal:
        paint = terminal.await_text(_shown_at_first(argv), terminal.started)
        return 1000 * paint.shown_s, _processor_ms(terminal)


def timed_key(terminal, key, shows):
    """Milliseconds that a key takes, by the clock and on the processor."""
    before = _processor_ms(terminal)
    paint = terminal.press(key, shows)
    return 1000 * paint.settled_s, _processor_ms(terminal) - before
