"""The forecast of ten fighters, and keys while it runs."""

import re
import time

from tests.benchmarks.measuring import Figure, campaign
from tests.support.terminal import Terminal

_BETWEEN_KEYS_S = 0.05
_PARTY = ("Ana", "Beto", "Carla", "Dario")
# Sturdy enough that most futures last all ten turns.
_FIGHTS = {
    "standard": ("hp=30 armour=2 dexterity=7 strength=6", "hp=20 armour=2 dexterity=6 strength=5", "sword 4"),
    "srd52": ("hp=70 ac=17", "hp=45 ac=14", "sword 1d8+3 bonus=5 times=2"),
}


def _futures(terminal):
    found = re.search(r"from ([0-9]+) futures", terminal.text)
    return int(found[1]) if found else 0


def forecast(folder):
    for game, (hero, guard, weapon) in _FIGHTS.items():
        heroes = [f"add {each} player {hero}" for each in _PARTY]
        script = [
            f"system {game}",
            *heroes,
            f"add Guard x6 {guard}",
            f"weapon all {weapon}",
            "hazard guard1 fire 2",
        ]
        with Terminal(campaign(folder / f"{game}.toml", ";".join(script))) as terminal:
            terminal.await_text("Turn 0 ", quiet_s=0.5)
            started, reached = time.perf_counter(), {}
            waits = [terminal.press("F", "Forecast").shown_s]
            while len(reached) < 2 and time.perf_counter() - started < 120:
                for key, shown in (("/", "Enter search"), ("\x03", "Esc back")):
                    since = time.perf_counter()
                    terminal.send(key)
                    waits.append(terminal.await_text(shown, since, quiet_s=0.02).shown_s)
                    for count in (each for each in (100, 1000) if _futures(terminal) >= each):
                        reached.setdefault(count, since + waits[-1] - started)
                    terminal.listen(_BETWEEN_KEYS_S)
        yield Figure(f"seconds to 100 futures, {game}", reached[100], 2)
        yield Figure(f"seconds to 1,000 futures, {game}", reached[1000], 20)
        yield Figure(f"ms of the slowest key meanwhile, {game}", 1000 * max(waits), 50)
