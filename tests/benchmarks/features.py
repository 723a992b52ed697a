"""Spells, reactions, things and the rest, by keys, by `run` and on a page: at a table, and at ten times one.

The library holds both editions: the downloads in the folder that TURNKEEPER_SRD names, or made-up blocks.
"""

import gc
import os
from random import Random
from time import process_time, thread_time
from unittest.mock import patch

from campaigns import Game
from campaigns.notes_files import remember
from campaigns.srd_files import EDITIONS
from rules.foresight.forecast import Forecast
from tests.benchmarks.editions import files_of
from tests.benchmarks.measuring import Figure, call_processor_ms, campaign
from tests.support.phones import Hosted
from tests.support.program import turnkeeper
from tests.support.screen import Screen, keys_of

# Players, monsters, and the longest that a key may wait, in ms.
SIZES = {"a table": (4, 10, 50), "ten tables": (40, 100, 100)}
_CLASSES = (
    "wizard 7, spell slots 4/3/3/1, spell DC 15, dagger +5 1d4+2, "
    "spells: fire bolt, shield, magic missile, fireball, hold person, counterspell, scorching ray",
    "cleric 7, spell slots 4/3/3/1, spell DC 14, mace +5 1d6+2, "
    "spells: sacred flame, bless, healing word, cure wounds, spirit guardians, guiding bolt",
    "paladin 7, spell slots 4/3, spell DC 13, longsword +7 1d8+4 x2, Lay on Hands, Divine Smite",
    "rogue 7, shortsword +7 1d6+4, Uncanny Dodge, Sneak Attack",
)
_SYLLABLES = ("bra", "dor", "fen", "gil", "kas", "lum", "mor", "nys", "pel", "tav", "vor", "zan")
_ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
_MONSTERS = ("Ogre", "Wolf", "Troll", "Ghoul", "Mage", "Owlbear", "Bandit", "Wight", "Ghast", "Priest")
_SECTION = "## Room {0}\n> Water drips.\n\nTwo wolves wait. DC 13 Dex save or 2d6 fire. Treasure: {0}0 gp\n\n"
# The keys, and what they must bring into sight. Each starts from the board, with the wizard selected.
_KEYS = {
    "`Q`": ("Q", "fireball"),
    "a spell's line, letter by letter": (":{wizard} casts fireball on {foes} at 4th level", "fireball"),
    "casting": (":use {wizard} fireball {foes} rolled=9\r", "from fire"),
    "an attack's circumstances": (":attack {rogue} {foe} sneak-attack", "sneak"),
    "an attack, and its reactions": (":attack {foe} {wizard}\r", "club"),
    "a turn with auras and blessings": (" ", "saved"),
    "looking up": (":what is grappled", "rappled"),
    "the reader": ("N<down><down>\r\t\t<right>\t", "Water drips"),
    "things": ("$<down><down>", "rope"),
    "money": (":{rogue} pays 12 gp\r", "gp"),
    "the recap": ("L<down><end>", "Esc"),
}
_SCRIPT = """use {wizard} fireball {foes} rolled=9
use {cleric} healing word {rogue}
attack {rogue} {foe} sneak-attack
give {rogue} 12 gp, 2 torches
next
"""
_FUTURES = 10


def _sheet(name, number, dice):
    scores = ", ".join(f"{ability} {dice.randint(8, 18)}" for ability in _ABILITIES)
    numbers = f"hp {dice.randint(40, 70)}, ac {dice.randint(12, 19)}"
    return f"add {name} player dice=auto {numbers}, {scores}, {_CLASSES[number % len(_CLASSES)]}"


def _scene(file, players, monsters):
    """Write a fight in which every cleric has an aura up, and return the names that the lines use."""
    dice = Random(players)
    names = dice.sample([f"{a}{b}a".title() for a in _SYLLABLES for b in _SYLLABLES], players)
    campaign(file, "system srd51")
    known = _MONSTERS if os.environ.get("TURNKEEPER_SRD") else [f"Marsh Wyrm srd51 {n}" for n in range(10)]
    lines = [_sheet(name, number, dice) for number, name in enumerate(names)]
    lines += [f'add "{monster}" x{monsters // len(known)}' for monster in known]
    lines += ["add Brute x3 hp=150 ac=12 dex=8 wis=8", "weapon brute club 1d8 bonus=9"]
    lines += ["give players 90 gp, a rope, 3 torches", "condition players blessed +1d4 for 10 min"]
    lines += [f"use {cleric} spirit guardians brute" for cleric in names[1 :: len(_CLASSES)]]
    done = turnkeeper("run", file, stdin="\n".join([*lines, "initiative all"]))
    assert done.returncode == 0, done.stderr
    (notes := file.with_suffix(".md")).write_text("".join(map(_SECTION.format, range(monsters))))
    remember(Game(file), notes)
    return {"wizard": names[0], "cleric": names[1], "rogue": names[3], "foe": "brute1", "foes": "brute"}


def _waits_ms(screen, typed):
    """The processor's time for each key with its frame, and for each slice of the work that follows it."""
    waits = []

    async def pressing():
        for key in keys_of(typed):
            since = thread_time()
            screen.stack.press(key)
            screen.app.show()
            waits.append(thread_time() - since)
            while screen.stack.busy():
                since = thread_time()
                screen.stack.work()
                waits.append(thread_time() - since)

    screen._run(pressing())
    return [1000 * wait for wait in waits]


def _by_keys(file, names, size, goal):
    screen = Screen(file, size=(120, 40))
    screen.frame()
    gc.collect()
    gc.freeze()  # as the screen does
    for label, (typed, shows) in _KEYS.items():
        screen.type(f"/{names['wizard']}\r")
        waits = _waits_ms(screen, typed.format(**names))
        assert shows.format(**names) in screen.text, screen.text
        yield Figure(f"ms of the longest wait, {size}: {label}", max(waits), goal, f"{sum(waits):.0f} in all")
        while len(screen.stack.modes) > 1:
            screen.type("\x1b")
    screen.close()
    gc.unfreeze()


def _by_calls(file, names, size):
    script = _SCRIPT.format(**names)
    yield Figure(f"ms to `run` five such lines, {size}", call_processor_ms("run", file, stdin=script))
    for call in ("show", "recap"):
        yield Figure(f"ms of `{call}`, {size}", call_processor_ms(call, file))


def _on_a_page(file, names, size, goal):
    screen = Hosted(file, size=(120, 40))
    seat = next(iter(screen.hosting.seats.codes))
    screen.get(seat)
    yield Figure(f"ms of the longest wait, {size}: a turn while serving", max(_waits_ms(screen, " ")), goal)
    since = process_time()
    assert names["wizard"] in screen.get(seat).text
    yield Figure(f"ms to make a phone's page, {size}", 1000 * (process_time() - since), 200)
    screen.close()


def _forecast(file, size):
    forecast, since = Forecast(Game(file).campaign), process_time()
    forecast.tally(range(1))
    yield Figure(f"s to the forecast's first future, {size}", (first := process_time()) - since)
    forecast.tally(range(1, 1 + _FUTURES))
    yield Figure(f"ms of each later one, {size}", 1000 * (process_time() - first) / _FUTURES)


def features(folder):
    with patch.dict(os.environ, XDG_DATA_HOME=str(folder / "data")):
        for edition in EDITIONS:
            assert turnkeeper("import", "--library", *files_of(edition, folder)).returncode == 0
        for size, (players, monsters, goal) in SIZES.items():
            names = _scene(file := folder / f"{players}.toml", players, monsters)
            yield from _forecast(file, size)
            yield from _by_keys(file, names, size, goal)
            yield from _by_calls(file, names, size)
            yield from _on_a_page(file, names, size, goal)
