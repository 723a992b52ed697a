"""The rule text's examples and the demos, played by keys. A change that costs more keys fails here."""

import pytest

from campaigns import files
from rules import report
from tests.support.screen import Screen
from tests.support.table import play

# The sheets, the keys that play the example from there, how many they are, and what must then show.
EXAMPLES = {
    "hanging from a window": (
        "add Nixmahr player hp=32 strength=10",
        "ops 22 3 \t\r 10\r 9\r 7\r",
        21,
        "Strength succeeds",
    ),
    "moving a rock": (
        "add Ruggart player strength=8; add Nbâssea player strength=10",
        "xxtjs 12 2\r4\r5\r.6\r6\r",
        20,
        "12 of 12, success",
    ),
    "lute and song": (
        "add Nbâssea player lute=40% sing=26%",
        "tdl s\r13\r48\r",
        12,
        "58 (with +10) against sing 26%: failure",
    ),
    "dual attack": ("add Ruggart dexterity=6 strength=8", "tua\r", 4, "off hand"),
    "parry with one hand": ("add Ruggart dexterity=6 strength=8", "tup m\r", 6, "to parry"),
    "opposed": (
        "add Ana player persuasion=5; add Beto player persuasion=6",
        "xxtop\r3\r2\r",
        10,
        "Ana beats Beto",
    ),
    "extended": ("add Ana player climbing=6", "oec 7\r 4\r 2\r 3\r", 15, "3 of 7"),
    "spectacular success": ("add Ana player repair=6", "oer 9 f\r 3!\r", 12, "Repair succeeds"),
    "race": (
        "add Ana player acrobatics=5; add Beto player acrobatics=6",
        "xxora 4\r 4\r5\r 4\r1\r",
        18,
        "Ana wins Acrobatics",
    ),
    "fall": ("add Ana hp=40", "f8\r", 3, "40 → 16"),
    "fire until rescue": ("add Ana hp=50 armour=5 resist.fire=4", "zfs\r r\r", 7, "(4 absorbed): 50 → 44"),
    "electricity": ("add Ana hp=50", "zei\r ", 5, "50 → 20"),
    "explosion with a fire": ("add Beto hp=60", "zxs\r ", 5, "40 → 30"),
    "suffocation": ("add Ana player fortitude=4", "bc\r 0\r 3\r 2\r 1\r 2\r", 18, "Ana suffocates"),
    "held breath": ("add Ana player fortitude=4", "bh\rw 1\r", 7, "failure 1 of 4"),
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_printed_example_by_keys(name, game, path):
    sheets, keys, count, outcome = EXAMPLES[name]
    play(game, sheets)
    screen = Screen(path).type(keys)
    assert outcome in screen.flat
    assert screen.presses == count


def demo(name, folder):
    return Screen(files.create_in(folder, files.demo(name)))


def state(screen, name):
    return report(screen.campaign)["characters"][name]


def test_the_inn_a_rescue_from_the_cellar_before_it_explodes(tmp_path):
    screen = demo("inn", tmp_path).type("jmCel\r ")
    assert "Goes down: Guard 1" in screen.text
    screen.type("xjxmout\rpHall fire room\r  ")
    assert "Cellar (fire 20)" in screen.text
    assert (state(screen, "Guard 1")["hp"], state(screen, "Ruggart")["hp"]) == (5, 26)


def test_the_tunnel_felling_the_strangler_gives_air_and_the_diver_surfaces(tmp_path):
    screen = demo("tunnel", tmp_path).type(" jjjd20\r")
    assert "Beto breathes again" in screen.flat
    assert state(screen.type("<home>mout\rmT\r"), "Ana")["breath"]["held"] == 4


def test_the_rooftops_a_chase_that_ends_in_a_duel(tmp_path):
    screen = demo("rooftops", tmp_path).type("SsRug\r")
    assert "cornered" in screen.row("Thief")
    assert state(screen.type("tua\rdthief 6\r"), "Thief")["hp"] == 17
