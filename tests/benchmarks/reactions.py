"""The search for reactions among 200 characters, who all have some."""

import gc
import time

from campaigns import Game
from tests.benchmarks.measuring import Figure, campaign

SCENE = (
    "system srd51;add Troll hp=9999 ac=10;add Mage x199 hp=900 ac=12 dex=10 slots1=4/4;"
    "weapon Troll bite 7 bonus=7 times=3;weapon mage staff 1;ability all shield;"
    "ability mage dodge timing=reaction do blow half;"
    "ability mage absorb timing=reaction do set self resist.fire=50%"
)
STEPS = {
    "three blows": "attack Troll mage1",
    "199 blows": "attack mage Troll",
    "fire on 199": "damage mage 8d6 fire save=dex dc=15",
}


def reactions(folder):
    campaign(file := folder / "reactions.toml", SCENE)
    game = Game(file)
    gc.collect()
    gc.freeze()  # as the screen does
    for label, line in STEPS.items():
        game.play(line)
        found, slices, since = [], [], time.thread_time()
        for _ in game.finding_reactions(found):
            slices.append(time.thread_time() - since)
            since = time.thread_time()
        slices.append(time.thread_time() - since)
        detail = f"{len(found)} offers, {sum(slices):.2f} s in all"
        yield Figure(f"ms that a key waits for the search, after {label}", 1000 * max(slices), 50, detail)
    gc.unfreeze()
