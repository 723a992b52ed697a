"""The slowest odds inside the limits: `show --json`, and a key while they are being worked out."""

import time

from tests.benchmarks.measuring import Figure, call_processor_ms, campaign
from tests.support.terminal import Terminal


def _race(dice, need, spacing):
    people = "".join(f"add R{n} run={each};" for n, each in enumerate(dice))
    return f"{people} race all run {need} start={','.join(str(spacing * n) for n in range(len(dice)))}"


def _crowd():
    people = "".join(f"add D{dice}x x20 s={dice};" for dice in range(1, 101))
    return people + ";".join(
        f"extended D{n // 20 + 1}x{n % 20 + 1} s {999 - n % 20 * 37}" for n in range(2000)
    )


CASES = {
    "extended, need 999, 2 to 7 dice": ";".join(f"add D{n} s={n}; extended D{n} s 999" for n in range(2, 8)),
    "prolonged, 500 members at 3 difficulties, need 999": """
        rule pool_sides=100 pool_difficulty=98; add M x500 s=1
        prolonged M1-150 s 999; prolonged M s 999; prolonged M151-300 s 999""",
    "race of 20, 3 to 22 dice, need 999": _race(range(3, 23), 999, 0),
    "race of 20, 3 dice, need 999, head starts": _race([3] * 20, 999, 47),
    "race of 20, 4 dice, need 400, head starts": _race([4] * 20, 400, 1),
    "race of 20, 5 dice, need 650, head starts": _race([5] * 20, 650, 1),
    "race of 20, 6 dice, need 999, head starts": _race([6] * 20, 999, 3),
    "race of 500, 6 dice, need 999, level": "add R x500 run=6; race all run 999",
    "race of 200, 6 dice, need 999, head starts": _race([6] * 200, 999, 1),
    "2,000 extended actions, 1 to 100 dice": _crowd(),
    "race of 20, 40 to 59 dice, 35 to pass, need 999": "rule test_needed=35;" + _race(range(40, 60), 999, 0),
}


def _longest_wait_ms(argv):
    with Terminal(argv) as terminal:
        terminal.await_text("Turn 0 ", quiet_s=0.01)
        waits = []
        for key, wanted in [
            (":", "Command"),
            *((letter, f": {'abcdef'[: n + 1]}") for n, letter in enumerate("abcdef")),
        ]:
            time.sleep(0.03)
            terminal.send(key)
            waits.append(terminal.await_text(wanted, quiet_s=0.01).shown_s)
        return 1000 * max(waits)


def odds(folder):
    for number, (name, script) in enumerate(CASES.items()):
        argv = campaign(file := folder / f"odds-{number}.toml", script)
        seconds = call_processor_ms("show", file, "--json") / 1000
        yield Figure(f"seconds: {name}", seconds, 2, f"slowest key {_longest_wait_ms(argv):.0f} ms")
