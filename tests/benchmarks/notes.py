"""A folder of 1,400 notes: opening the reader, its keys, a turn and a start; growth, and the limits."""

import gc
import os
import resource
import time
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from random import Random
from select import select
from statistics import median
from types import SimpleNamespace

from campaigns import Game
from campaigns.notebook.blocks import blocks_of
from campaigns.notebook.offers.finding import offers_in
from campaigns.notebook.offers.surroundings import Surroundings
from campaigns.notebook.sections import sections_in
from campaigns.notebook.shelf import Shelf
from campaigns.notes_files import remember
from tests.benchmarks.measuring import Figure, busy_scene, campaign, opened, ratio, timed_key, timed_start
from tests.support.program import turnkeeper
from tests.support.table import Table
from tests.support.terminal import Terminal
from tui.drawing.notes import section_lines

NOTES = 1400
_CLOCKS = ("", ", processor time")
_PROSE = "the old door of wet stone opens on a cold hall where water drips and nobody has come for años"
_NOTE = """---
tags: place
---
# Place {number}
{0} See [[Place {next}]].

## The gate
> {1}

{2} **Four goblins** wait here. DC 13 Dex save or 2d6 bludgeoning.

- Warden {number}: hp 18, AC 14
- {3}

## The vault
{4}

| d4 | Found |
|---|---|
| 1-2 | 1d4 wolves |
| 3-4 | {5} |

Treasure: 40 gp, a silver ring
"""
_DOWN, _RIGHT = "\x1b[B", "\x1b[C"
# Each key, and what it brings into sight. The first few come while the finders of offers are getting ready.
_KEYS = (
    (_DOWN, "tags: place"),
    (_DOWN, "═══"),
    ("\r", "o outline"),
    (_RIGHT, "Warden 0"),
    ("\t", "Warden 0"),
    ("\t", "Warden 0"),
    (_RIGHT, "silver ring"),
    ("\t", "silver ring"),
    *((key, "") for key in "/place 7"),
    ("\r", "31/5601"),
    ("\t", "follow the link"),
    ("\r", "35/5601"),
    ("\x7f", "31/5601"),
)
# Text that is repeated to any length, each awkward for some part of the reader.
_AWKWARD = (
    *("[", "![[a", "[a](", "**a _", "<b>", "` ``", "%% a ", "> a\nb\n", "- a\n", "| 1 | a |\n", "a\n---\n"),
    *("{{a\n", "a", "1", "4 goblins ", "DC 13 ", "40 gp, ", "2d6+", "hp 7 ", "22 éxitos en ", "# a\n40 gp\n"),
)


def _write_notes(folder, count):
    dice = Random(1)
    for number in range(count):
        prose = [" ".join(dice.choices(_PROSE.split(), k=words)) + "." for words in (80, 40, 90, 15, 120, 6)]
        (file := folder / f"region {number // 100}/Place {number}.md").parent.mkdir(
            parents=True, exist_ok=True
        )
        file.write_text(_NOTE.format(*prose, number=number, next=(number + 1) % count))
    return folder


def _wait(terminal, key, shows):
    """Milliseconds until a key shows something, and those that the thread which takes keys has run for."""
    statistics = Path(f"/proc/{terminal.pid}/task/{terminal.pid}/schedstat")
    before = int(statistics.read_text().split()[0])
    pressed = time.perf_counter()
    terminal.send(key)
    select([terminal.fileno], [], [], 2)  # or a key that is slow to draw would seem to take no time
    paint = terminal.await_text(shows, pressed)
    return 1000 * paint.shown_s, (int(statistics.read_text().split()[0]) - before) / 1e6


def _reading(argv):
    """The wait for the reader on a screen that has just started, and then for each key in it."""
    with Terminal(argv) as terminal:
        terminal.await_text("Turn 0 ", quiet_s=0.5)
        return [_wait(terminal, key, shows) for key, shows in (("N", "Place 1"), *_KEYS)]


def notes(folder):
    programs = {name: campaign(folder / f"{name}.toml", busy_scene(12)) for name in ("with", "without")}
    remember(Game(folder / "with.toml"), _write_notes(folder / "vault", NOTES))
    os.sync()
    readings = [_reading(programs["with"]) for _ in range(5)]
    starts, turns = ({name: [] for name in programs} for _ in range(2))
    for _round, name in product(range(15), programs):
        starts[name].append(timed_start(programs[name]))
    with ExitStack() as stack:
        terminals = opened(stack, programs)
        for turn, name in product(range(1, 32), programs):
            turns[name].append(timed_key(terminals[name], " ", f"Turn {turn} "))
    for column, clock in enumerate(_CLOCKS):
        opening, *keys = (median(pair[column] for pair in tries) for tries in zip(*readings, strict=True))
        yield Figure(f"ms to open the reader on 1,400 notes{clock}", opening, 150)
        yield Figure(f"ms for its slowest key{clock}", max(keys), 50, " ".join(f"{ms:.0f}" for ms in keys))
        for label, times in (("turn", turns), ("start", starts)):
            with_notes, without = (median(pair[column] for pair in times[name]) for name in programs)
            yield ratio(f"{label} with 1,400 notes / none{clock}", with_notes, without, 1.05)


def _least_ms(work, *arguments):
    """The least processor time of three tries, with the collector paused, as its work depends on the rest."""
    times = []
    for attempt in range(3):
        gc.collect()
        gc.disable()
        started = time.process_time()
        work(attempt, *arguments)
        times.append(1000 * (time.process_time() - started))
        gc.enable()
    return min(times)


def _shelve_and_search(_attempt, folder, game):
    shelf = Shelf(folder / "game.toml", ["."])
    section = shelf.search("vault")[0]
    offers_in(section, blocks_of(section), Surroundings(game, shelf))


def _read_and_draw(attempt, text, game):
    sections = sections_in(f"{attempt}.md", text)  # under a new name, so that nothing is remembered
    surroundings = Surroundings(game, SimpleNamespace(sections=sections))
    for section in sections:
        blocks = blocks_of(section)
        section_lines(blocks, offers_in(section, blocks, surroundings), 80)


def notes_growth(folder):
    game = Table("system srd51; add Goblin hp=7; template Goblin").campaign
    few, many = (
        _least_ms(_shelve_and_search, _write_notes(folder / str(count), count), game)
        for count in (NOTES, 10 * NOTES)
    )
    yield ratio("reading and searching 14,000 notes / 1,400, processor time", many, few, 12)
    shelf = Shelf(folder / "game.toml", [str(NOTES)])
    time.sleep(1)
    started = time.process_time()
    shelf.refresh()
    yield Figure(
        "ms to look for edits in 1,400 notes, processor time", 1000 * (time.process_time() - started)
    )
    for unit in _AWKWARD:
        short, long = (_least_ms(_read_and_draw, unit * (size // len(unit)), game) for size in (5000, 50_000))
        yield ratio(f"50 kB of {unit!r} / 5 kB, processor time", long, short, 12)


def _refusal_seconds(file, notes_folder):
    """The time by the clock and on the processor in which a folder is refused, under a cap of 1 GB."""
    started, before = time.perf_counter(), os.times()
    done = turnkeeper(
        "import",
        file,
        notes_folder,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)),
    )
    assert done.returncode == 1 and "64 MB" in done.stderr, done.stderr
    after = os.times()
    used = after.children_user + after.children_system - before.children_user - before.children_system
    return time.perf_counter() - started, used


def notes_limits(folder):
    campaign(file := folder / "game.toml", "add Ana")
    for label, count, size in (("20,001 notes", 20_001, 0), ("2 GB of notes", 1000, 2_000_000)):
        (notes_folder := folder / str(count)).mkdir()
        for number in range(count):
            with (notes_folder / f"{number}.md").open("wb") as note:
                note.truncate(size)
        for clock, seconds in zip(_CLOCKS, _refusal_seconds(file, notes_folder), strict=True):
            yield Figure(f"seconds to refuse {label}{clock}", seconds, 1)
