"""The forecast of ten fighters, how it grows with the cast, and keys while it runs."""

import re
import time

from rules.foresight.forecast import FUTURES, Forecast
from tests.benchmarks.measuring import Figure, campaign
from tests.support.table import Table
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
            terminal.await_text(" saved", quiet_s=0.5)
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
    yield from _growth(folder)


def _growth(folder):
    for side in ("ally", "player"):
        seconds = {}
        for each in (6, 60):
            script = (
                f"system srd51; add Guard x{each} {side} hp=11 ac=16; add Goblin x{each} hp=7 ac=15;"
                "weapon guard spear 1d6+1 bonus=3; weapon goblin scimitar 1d6+2 bonus=4; initiative all"
            )
            played, started = Forecast(Table(script).campaign), time.process_time()
            played.tally(range(FUTURES))
            seconds[each] = time.process_time() - started
        yield Figure(f"CPU of 120 fighters over 12, half of them {side}", seconds[60] / seconds[6], 15)
    with Terminal(campaign(folder / "crowd.toml", script)) as terminal:
        terminal.await_text(" saved", quiet_s=0.5)
        waits = [terminal.press("F", "Forecast").shown_s]
        for key, shown in (("/", "Enter search"), ("\x03", "Esc back")) * 20:
            since = time.perf_counter()
            terminal.send(key)
            waits.append(terminal.await_text(shown, since, quiet_s=0.02).shown_s)
            terminal.listen(_BETWEEN_KEYS_S)
    yield Figure("ms of the slowest key meanwhile, 120 fighters", 1000 * max(waits), 50)
