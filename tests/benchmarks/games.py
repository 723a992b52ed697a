"""A turn under another game, and the slowest packs inside the limits."""

import resource
import time
from statistics import median

from tests.benchmarks.measuring import Figure, busy_scene, campaign, ratio, turns
from tests.support.program import turnkeeper
from tests.support.terminal import Terminal

# The dying are few turns from their end, so this is timed in short rounds.
_SUFFERING = """
    system srd52; add Guard x4 hp=60 con=14; add Diver x4 hp=60 con=10; add Hero x4 hp=60 at_zero=dying
    hazard guard fire; choke diver; damage hero 60
"""
_ROUNDS, _TURNS = 7, 3


def games(folder):
    timed = []
    for number in range(_ROUNDS):
        programs = {
            "standard": campaign(folder / f"standard-{number}.toml", busy_scene(12)),
            "srd52": campaign(folder / f"srd52-{number}.toml", "roll 1d6;" * number + _SUFFERING),
        }
        timed.append(turns(programs, _TURNS)[0])
    ours, theirs = (median(each[name] for each in timed) for name in ("srd52", "standard"))
    yield ratio("turn, 12 burning, drowning or dying under srd52 / standard", ours, theirs, 1.5)


_ROLL = """
[rolls.r{n}]
dice = "{dice}"
passes = "d_0"
{more}
[rolls.r{n}.degrees]
{degrees}
last = "otherwise"
"""
_EFFECT = """
[effects.e{n}]
roll = "r0"
trait = "x"
damage = "100d10"
ends.dead = {{ when = "c0 > 900", dies = true }}
{counters}
"""


def _pack(dice, terms, more=""):
    """As many rolls, degrees and effects as there may be, with formulas of so many terms."""
    degrees = "\n".join(f'd_{n} = "total >= {"+".join(["trait"] * terms)} + {40 - 3 * n}"' for n in range(11))
    rolls = "".join(_ROLL.format(n=n, dice=dice, more=more, degrees=degrees) for n in range(12))
    counters = "\n".join(f"counters.c{n} = 999\nafter.d_{n}.c{n} = 1" for n in range(11))
    effects = "".join(_EFFECT.format(n=n, counters=counters) for n in range(12))
    return f'title = "Slow"\n[health]\n{rolls}{effects}'


SLOWEST = {
    "many dice": _pack("20d10", 1),
    "long formulas": _pack("2d10", 28),
    "dice kept": _pack("8d12kh5", 1),
    "exploding pools": _pack("(90 + trait)d10", 1, "difficulty = 6\nagain = true\ncancel = true"),
}
_SCENE = "".join(f"add A{n} hp=9000 x={n};" for n in range(1, 11)) + "condition all e0; race all x 999"
_PAST_LIMITS = {
    "a pack of 16 MB": "#" * 16_000_000,
    "a pack of 8,000 tables": "".join(f"[a{n}]\n" for n in range(8000)),
    "a pack nested 30,000 deep": "a = " + "[" * 30_000,
    "a pack that rolls 100d100": _pack("100d100", 1),
}


def _waits_ms(terminal, line):
    terminal.press(":", "Command")
    for at, letter in enumerate(line, 1):
        since = time.perf_counter()
        terminal.send(letter)
        yield 1000 * terminal.await_text(f": {line[:at]}", since, quiet_s=0.001).shown_s
    terminal.send("\x03")


def packs(folder):
    for number, (name, text) in enumerate(SLOWEST.items()):
        (file := folder / f"pack-{number}.toml").write_text(text)
        with Terminal(campaign(folder / f"{number}.toml", f"system {file};{_SCENE}")) as terminal:
            terminal.await_text("Turn 0 ", quiet_s=0.01)
            waits = [1000 * terminal.press(" ", f"Turn {turn} ").shown_s for turn in (1, 2)]
            waits += [*_waits_ms(terminal, "roll all x"), *_waits_ms(terminal, "oppose a1 x a2")]
        yield Figure(f"ms of the slowest key, under a pack of {name}", max(waits), 100)
    for name, text in _PAST_LIMITS.items():
        (file := folder / "past.toml").write_text(text)
        started = time.perf_counter()
        done = turnkeeper(
            "packs",
            "--check",
            file,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)),
        )
        assert done.returncode == 1, done.stdout
        yield Figure(f"seconds to refuse {name}", time.perf_counter() - started, 1)
