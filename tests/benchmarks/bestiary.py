"""A campaign that holds a bestiary, and one with it in the library, against one that has none."""

import os
import subprocess
from pathlib import Path
from statistics import median
from time import perf_counter

from campaigns import Game
from campaigns.importing import import_files
from tests.benchmarks.measuring import Figure, busy_scene, campaign, ratio, start_ms, turns
from tests.support.blocks import HEXER, WYRM
from tests.support.program import PROGRAM
from tests.support.terminal import Terminal


def _monsters(folder):
    """The file that TURNKEEPER_BESTIARY names, or else 334 that are made up."""
    if file := os.environ.get("TURNKEEPER_BESTIARY"):
        return Path(file)
    blocks = (text.replace("\n", f" {n}\n", 1) for n in range(167) for text in (WYRM, HEXER))
    (file := folder / "monsters.txt").write_text("\n".join(blocks), "utf-8")
    return file


def bestiary(folder):
    script, monsters = f"system srd52; {busy_scene(12).replace('fire small', 'fire 1')}", _monsters(folder)
    programs = {name: campaign(folder / f"{name}.toml", script) for name in ("file", "library", "without")}
    began = perf_counter()
    import_files(game := Game(folder / "file.toml"), [monsters], templates=True)
    yield Figure(f"s to import {len(game.campaign.templates)} monsters", perf_counter() - began, 5)
    with_library = ["env", f"XDG_DATA_HOME={folder / 'data'}"]
    subprocess.run(
        [*with_library, *PROGRAM, "import", "--library", monsters], check=True, capture_output=True
    )
    programs = {
        name: [*(with_library if name == "library" else ["env"]), *it] for name, it in programs.items()
    }
    timed = zip(*([start_ms(each) for each in programs.values()] for _ in range(11)), strict=True)
    starts, steps = dict(zip(programs, map(median, timed), strict=True)), turns(programs)[0]
    for where, most_to_start, most_a_turn in (("library", 1.1, 1.1), ("file", 2.0, 1.2)):
        yield ratio(
            f"start with them in the {where} / without", starts[where], starts["without"], most_to_start
        )
        yield ratio("a turn, likewise", steps[where], steps["without"], most_a_turn)
    (many := folder / "many.csv").write_text("name,hp\n" + "".join(f"Red Imp {n},5\n" for n in range(1600)))
    import_files(Game(folder / "file.toml"), [many], templates=True)
    with Terminal(programs["file"]) as terminal:
        terminal.await_text(" saved", quiet_s=0.5)
        waits = [
            terminal.press(key, f": add {'red imp'[:at]}").settled_s for at, key in enumerate("ared imp")
        ]
    yield Figure("ms of the slowest key in finding one of nearly 2,000", 1000 * max(waits), 100)
