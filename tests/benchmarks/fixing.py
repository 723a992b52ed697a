"""A fix 100 steps back, among 12 characters."""

import time

from campaigns import Game
from tests.benchmarks.measuring import Figure, busy_scene, campaign
from tests.support.terminal import Terminal


def fixing(folder):
    scene = busy_scene(12).replace("need=150 turns=50", "need=999").replace("fire small", "fire 1")
    program = campaign(file := folder / "fix.toml", f"{scene};breathe all;damage guard1 1")
    history, game = Game(file).store.folder.history.path, Game(file)
    sizes = [history.stat().st_size]
    game.play("next 99")
    sizes.append(history.stat().st_size)
    began = time.perf_counter()
    game.play("fix 100 damage guard1 2")
    yield Figure("s for a fix 100 turns back", time.perf_counter() - began, 1)
    yield Figure(
        "history that it adds / those steps",
        (history.stat().st_size - sizes[1]) / (sizes[1] - sizes[0]),
        1.05,
    )
    with Terminal(program) as terminal:
        terminal.await_text("Turn 99 ", quiet_s=0.5)
        terminal.press(":fix 100 damage guard1 3", "guard1 3")
        waits = []
        for digits in ("30", "300", "3000", "30000"):
            since = time.perf_counter()
            terminal.send("0")
            waits.append(terminal.await_text(f"guard1 {digits}", since, quiet_s=0.01).shown_s)
            time.sleep(0.2)
    yield Figure("ms that a key waits during its preview, at most", 1000 * max(waits), 100)
