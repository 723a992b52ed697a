"""A campaign that holds a bestiary, against one that does not."""

import os
from pathlib import Path
from statistics import median

from campaigns import Game
from campaigns.importing import import_files
from tests.benchmarks.measuring import Figure, busy_scene, campaign, ratio, start_ms, turns
from tests.support.table import play
from tests.support.terminal import Terminal

_MONSTER = (
    'template "Cave Beast {0}" hp=59 ac=13 str=+4 dex=-1 con=+3 int=-3 wis=-2 cha=-2 resist.fire=50%; '
    'weapon "Cave Beast {0}" bite 2d8+4 bonus=6 kind=piercing times=1; '
    'weapon "Cave Beast {0}" claw 1d8+4 bonus=6 kind=slashing times=2'
)


def bestiary(folder):
    """With TURNKEEPER_BESTIARY, that file is imported. Otherwise 334 monsters are made up."""
    script = f"system srd52; {busy_scene(12).replace('fire small', 'fire 1')}"
    programs = {name: campaign(folder / f"{name}.toml", script) for name in ("with", "without")}
    game = Game(folder / "with.toml")
    if file := os.environ.get("TURNKEEPER_BESTIARY"):
        import_files(game, [Path(file)], templates=True)
    else:
        play(game, ";".join(map(_MONSTER.format, range(334))))
    starts = zip(*([start_ms(each) for each in programs.values()] for _ in range(11)), strict=True)
    yield ratio(f"start with {len(game.campaign.templates)} templates / without", *map(median, starts), 1.6)
    yield ratio("a turn, likewise", *turns(programs)[0].values(), 1.25)
    (many := folder / "many.csv").write_text("name,hp\n" + "".join(f"Red Imp {n},5\n" for n in range(1600)))
    import_files(Game(folder / "with.toml"), [many], templates=True)
    with Terminal(programs["with"]) as terminal:
        terminal.await_text("Turn ", quiet_s=0.5)
        waits = [
            terminal.press(key, f": add {'red imp'[:at]}").settled_s for at, key in enumerate("ared imp")
        ]
    yield Figure("ms of the slowest key in finding one of nearly 2,000", 1000 * max(waits), 100)
