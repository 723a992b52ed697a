"""Reading each edition of the SRD into the library, and the first `a` with both of them there."""

import os
import subprocess
from pathlib import Path
from time import perf_counter

from campaigns.srd_files import EDITIONS
from tests.benchmarks.measuring import Figure, campaign
from tests.support.blocks import HEXER, WYRM
from tests.support.program import PROGRAM
from tests.support.terminal import Terminal


def files_of(edition, folder):
    """An edition's files in the folder that TURNKEEPER_SRD names, or else one of 334 made-up blocks."""
    if downloads := os.environ.get("TURNKEEPER_SRD"):
        return [Path(downloads, file.name) for file in EDITIONS[edition].files]
    blocks = (text.replace("\n", f" {edition} {n}\n", 1) for n in range(167) for text in (WYRM, HEXER))
    (file := folder / f"{edition}.txt").write_text("\n".join(blocks), "utf-8")
    return [file]


def editions(folder):
    with_library = ["env", f"XDG_DATA_HOME={folder / 'data'}"]
    for edition in EDITIONS:
        command = [*with_library, *PROGRAM, "import", "--library", *files_of(edition, folder)]
        began = perf_counter()
        report = subprocess.run(command, check=True, capture_output=True).stdout
        yield Figure(f"s to read {edition} into the library", perf_counter() - began, 3)
        yield Figure("lines in its report", len(report.splitlines()), 8)
    with Terminal([*with_library, *campaign(folder / "game.toml", "system srd52; add Bob hp=5")]) as terminal:
        terminal.await_text("Bob", quiet_s=0.5)
        waits = [terminal.press(key, f": add {'mar'[:at]}").settled_s for at, key in enumerate("amar")]
    yield Figure("ms of the slowest key from the first `a`, with both", 1000 * max(waits), 100)
