"""Turns, keys and start-up, beside the two Textual baselines."""

from contextlib import ExitStack
from statistics import median

from tests.benchmarks.measuring import (
    BASELINE,
    FLOOR,
    Figure,
    busy_scene,
    call_ms,
    campaign,
    opened,
    ratio,
    start_ms,
    turns,
)
from tests.support.terminal import Terminal


def turn(folder):
    programs = {
        "floor": FLOOR,
        "12": campaign(folder / "12.toml", busy_scene(12)),
        "stock 12": [*BASELINE, "stock", "12"],
        "200": campaign(folder / "200.toml", busy_scene(200)),
        "stock 200": [*BASELINE, "stock", "200"],
    }
    ms, size, memory = turns(programs)
    yield ratio("turn, 12 characters / stock", ms["12"], ms["stock 12"], 0.30)
    yield ratio("turn, 200 characters / stock", ms["200"], ms["stock 200"], 0.22)
    yield ratio("turn, 12 characters / floor", ms["12"], ms["floor"], None)
    yield ratio("bytes a turn, 12 characters / stock", size["12"], size["stock 12"], 0.5, "B")
    yield ratio("memory, 200 characters / floor", memory["200"], memory["floor"], 1.6, "MB")


def growth(folder):
    ended = "".join(f"prepare Scene {n}; {busy_scene(12)}; end;" for n in range(100))
    prepared = "".join(f"prepare Next {n}; {busy_scene(12)};" for n in range(5))
    programs = {
        "fresh": campaign(folder / "fresh.toml", busy_scene(12)),
        "old": campaign(folder / "old.toml", busy_scene(12) + ";damage guard1 1;heal guard1 1" * 1000),
        "long": campaign(folder / "long.toml", f"{ended}{prepared}prepare Now; switch Now; {busy_scene(12)}"),
    }
    starts = [[start_ms(programs[name]) for name in ("old", "fresh")] for _ in range(15)]
    ms, _, _ = turns(programs)
    yield ratio("turn after 2,000 steps / fresh", ms["old"], ms["fresh"], 1.25)
    yield ratio("start after 2,000 steps / fresh", *map(median, zip(*starts, strict=True)), 1.2)
    yield ratio("turn with 100 ended and 5 prepared encounters / fresh", ms["long"], ms["fresh"], 1.5)


def army(folder):
    ms, _, _ = turns(
        {count: campaign(folder / f"{count}.toml", busy_scene(count)) for count in (200, 2000)}, 9
    )
    yield ratio("turn, 2,000 characters / 200", ms[2000], ms[200], 12)


def keys(folder):
    argv = campaign(folder / "12.toml", busy_scene(12))
    with ExitStack() as stack:
        floor, ours = opened(stack, {"floor": FLOOR, "ours": argv}).values()
        floors, moves, letters = [], [], []
        for typed, paints in (("jjjjjjjjjkkkkkk", moves), ("damage guard3 12 fire", letters)):
            for key in typed:
                floors.append(floor.press(" ", f"Turn {len(floors) + 1} "))
                paints.append(ours.press(key, "Turn 0 "))
            ours.press(":", "Turn 0 ")
        idle = ours.listen(1.5)
    with Terminal(argv, 80, 24) as narrow:
        narrow.await_text("Turn 0 ", quiet_s=0.5)
        without_sheet = [narrow.press(key, "Turn 0 ") for key in "jjjjjjjjjkkkkkk"]
    floor_ms, move_ms, letter_ms = (
        1000 * median(p.settled_s for p in each) for each in (floors, moves, letters)
    )
    yield ratio("moving the cursor / floor", move_ms, floor_ms, None)
    yield ratio("typing a letter / floor", letter_ms, floor_ms, None)
    yield Figure("bytes for a move, at most", max(each.size for each in without_sheet), 599)
    yield Figure("bytes for a move that the sheet follows, at most", max(each.size for each in moves), 2999)
    yield Figure("bytes while idle", idle, 0)


def start(folder):
    screen, file = campaign(folder / "12.toml", busy_scene(12)), folder / "12.toml"
    rounds = [
        (start_ms(FLOOR), start_ms(screen), call_ms("show", file), call_ms("run", file, stdin=b"log a"))
        for _ in range(15)
    ]
    floor, ours, show, run = map(median, zip(*rounds, strict=True))
    yield ratio("start of the screen / floor", ours, floor, 1.4)
    yield ratio("`show`, start to finish / floor's start", show, floor, 0.5)
    yield ratio("`run` with one command / floor's start", run, floor, 0.5)
