"""Real kills at random moments of a run of steps."""

import subprocess
import time
from random import Random

from campaigns import Game
from tests.benchmarks.measuring import Figure, campaign
from tests.support.program import PROGRAM

_KILLS, _FULL = 1000, 999_999


def _taken(game):
    return _FULL - game.campaign.encounter.characters["Ana"].hp


def kills(folder):
    campaign(file := folder / "kills.toml", f"add Ana hp={_FULL}")
    random, taken, faults, midway = Random(1), 0, 0, 0
    for _ in range(_KILLS):
        process = subprocess.Popen([*PROGRAM, "run", file], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        process.stdin.write(b"damage Ana 1\n" * 200)
        process.stdin.flush()
        process.stdout.readline()
        time.sleep(random.uniform(0, 0.01))
        process.kill()
        reported = taken + 1 + process.stdout.read().count(b"\n")
        process.communicate()
        game = Game(file)
        last = game.store.folder.history.last()
        game.refresh()
        midway += last != game.store.tip
        taken = _taken(game)
        game.play("undo")
        undone = _taken(game)
        game.play("redo")
        whole = (
            reported <= taken <= reported + 1 and undone == taken - 1 and game.store.tip.depth == taken + 1
        )
        faults += not whole or bool(game.store.notices)
    game.play(f"undo {taken}")
    detail = f"{taken} steps; {midway} kills fell between the history and the file"
    yield Figure(
        "of 1,000 kills, those that lost a step or the history", faults + bool(_taken(game)), 0, detail
    )
