"""A long campaign, with 100 ended scenes, 1,000 people and 500 things: a turn, starting, and keys in `/`."""

import os
from contextlib import ExitStack
from itertools import product
from statistics import median
from unittest import mock

from tests.benchmarks.measuring import Figure, busy_scene, campaign, opened, ratio, timed_key, timed_start
from tests.support.terminal import Terminal

SCENES, PEOPLE_IN_EACH, THINGS_IN_EACH = 100, 10, 5
STASHED = 20  # things that the party holds, besides those on the people of ended scenes
_SYLLABLES = ("ba", "ce", "di", "fo", "gu", "la", "me", "ni", "po", "ru")
_NAMES = [f"{''.join(parts).title()} Vado" for parts in product(_SYLLABLES, repeat=3)]


def _past():
    lines = []
    for scene in range(SCENES):
        names = _NAMES[scene * PEOPLE_IN_EACH : (scene + 1) * PEOPLE_IN_EACH]
        lines.append(f"prepare Scene {scene}")
        for name in names:
            lines += [f'add "{name}" hp=20 strength=4 fortitude=3', f'note "{name}" owes the guild a favour']
        lines += [f'give "{name}" 3 "{name.split()[0].lower()} coin"' for name in names[:THINGS_IN_EACH]]
        lines += ["damage all 3", "days 1", "end"]
    lines += [f'give stash 2 "{name.split()[0].lower()} gem"' for name in _NAMES[:STASHED]]
    return ";".join(lines)


def _search(argv):
    """Each key's wait on a screen that has just started. The first letter fits all 1,000 people."""
    with Terminal(argv) as terminal:
        terminal.await_text("Turn 0 ", quiet_s=0.5)
        keys = [("/", " / "), *((letter, "Not here") for letter in "a bace"), ("\x1b[B", "Not here")]
        return [timed_key(terminal, key, shows) for key, shows in (*keys, ("\r", "owes the guild"))]


def people(folder):
    now = f"prepare Now; switch Now; {busy_scene(12)}"
    with mock.patch.object(os, "fsync", lambda file: None):  # only to build it sooner
        programs = {
            "long": campaign(folder / "long.toml", f"{_past()};{now}"),
            "fresh": campaign(folder / "fresh.toml", now),
        }
    os.sync()
    starts, turns = ({name: [] for name in programs} for _ in range(2))
    for _round, name in product(range(15), programs):
        starts[name].append(timed_start(programs[name]))
    searches = [_search(programs["long"]) for _ in range(5)]
    with ExitStack() as stack:
        terminals = opened(stack, programs)
        for turn, name in product(range(1, 32), programs):
            turns[name].append(timed_key(terminals[name], " ", f"Turn {turn} "))
    for column, clock in enumerate(("", ", processor time")):
        for label, times in (("turn", turns), ("start", starts)):
            long, fresh = (median(pair[column] for pair in times[name]) for name in programs)
            yield ratio(f"{label} with 1,000 people in ended scenes / fresh{clock}", long, fresh, 1.1)
        keys = [median(pair[column] for pair in tries) for tries in zip(*searches, strict=True)]
        yield Figure(
            f"ms for the slowest key in `/`{clock}", max(keys), 50, " ".join(f"{ms:.0f}" for ms in keys)
        )
