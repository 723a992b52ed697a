"""`python -m tests.benchmarks [NAME ...]` prints each figure beside its goal."""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks.bestiary import bestiary
from tests.benchmarks.editions import editions
from tests.benchmarks.features import features
from tests.benchmarks.fixing import fixing
from tests.benchmarks.forecast import forecast
from tests.benchmarks.games import games, packs
from tests.benchmarks.history import history
from tests.benchmarks.kills import kills
from tests.benchmarks.limits import limits
from tests.benchmarks.notes import notes, notes_growth, notes_limits
from tests.benchmarks.odds import odds
from tests.benchmarks.people import people
from tests.benchmarks.phones import phones
from tests.benchmarks.reactions import reactions
from tests.benchmarks.sheets import sheets
from tests.benchmarks.slow_link import link
from tests.benchmarks.speed import army, growth, keys, start, turn

BENCHMARKS = {
    each.__name__: each
    for each in (
        turn,
        games,
        sheets,
        packs,
        forecast,
        phones,
        bestiary,
        editions,
        features,
        keys,
        start,
        link,
        growth,
        history,
        people,
        notes,
        notes_growth,
        notes_limits,
        fixing,
        reactions,
        army,
        odds,
        limits,
        kills,
    )
}

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"No benchmark is called {', '.join(unknown)}. There are: {', '.join(BENCHMARKS)}.")
missed = False
for name in sys.argv[1:] or BENCHMARKS:
    with tempfile.TemporaryDirectory() as folder:
        for label, value, goal, detail in BENCHMARKS[name](Path(folder)):
            verdict = "" if goal is None else f"goal {goal:g}{', MISSED' if value > goal else ''}"
            missed |= "MISSED" in verdict
            print(f"{label:62}{value:8.2f}  {verdict:18}{detail}", flush=True)
sys.exit(missed)
