"""A long wait, and a turn of those who have whole sheets."""

import time
from statistics import median

from campaigns import Game
from tests.benchmarks.measuring import Figure, busy_scene, campaign, ratio, turns

_SHEETS = """
    set all arrows=12/20 gold=40/9999; track all slots 4 back=long; track all strain 9 fills
    track all reaction 1 back=turn; spend all slots; mark all strain 2
    condition all torch for 1 hour; condition all blessed +1 for 10 min; condition all dazed 40
"""


def sheets(folder):
    programs = {
        "plain": campaign(folder / "plain.toml", busy_scene(12)),
        "whole": campaign(folder / "whole.toml", f"{busy_scene(12)}; {_SHEETS}"),
    }
    timed = turns(programs, 25)[0]
    yield ratio(
        "turn, 12 with five tracks and three timed conditions / plain", timed["whole"], timed["plain"], 1.5
    )
    campaign(
        path := folder / "camp.toml", f"system srd51; add Hero x200 player hp=40; damage all 9; {_SHEETS}"
    )
    game, seconds = Game(path), []
    for _ in range(5):
        started = time.perf_counter()
        game.play("wait a week")
        seconds.append(time.perf_counter() - started)
        game.play("undo")
    yield Figure("a week's wait, 200 such characters, saved, s", median(seconds), 0.2)
