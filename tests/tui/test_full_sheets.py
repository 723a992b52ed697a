"""A party with full sheets, by keys."""

import pytest

from tests.support.screen import Screen
from tests.support.table import Table, play

PARTY = (
    "system srd51;"
    "add Ilsa player hp 27, level 5, slots 4/3/2, spell DC 15, fire bolt +7 2d10,"
    " spells: light, mage hand, shield, hold person, fireball, toll the dead;"
    "add Vex player hp 38, level 5, rapier +7 1d8+4, Sneak Attack, Uncanny Dodge;"
    "add Ghoul x3 hp=90 ac=12; add Troll hp=84 ac=15"
)


@pytest.fixture
def party(game):
    return play(game, PARTY)


def test_the_digits_go_to_what_matters_and_each_is_told_in_words(party):
    listed = Screen(party.path, size=(120, 40)).type("Q").flat
    names = [
        "1 fireball level 3 (2/2), 8d6",
        "2 hold person level 2",
        "3 fire bolt",
        "4 shield*",
        "light*",
        "toll the dead*",
    ]
    places = [listed.rindex(name) for name in names]
    assert places[:4] == sorted(places[:4]) and places[3] < min(places[4:])
    assert "them" not in listed.partition("1 fireball")[2].partition("light*")[0]


def test_a_spell_is_dim_only_when_no_slot_could_pay(party):
    play(party, "spend Ilsa slots2 3; spend Ilsa slots1 4")
    controller = Screen(party.path).controller
    ilsa = controller.view.rows[0][0]
    assert all(move.is_ready for move in controller.view.moves(ilsa))
    controller = Screen(play(party, "spend Ilsa slots3 2").path).controller
    dim = [move.name for move in controller.view.moves(controller.view.rows[0][0]) if not move.is_ready]
    assert dim == ["fireball", "hold person", "shield"]


def test_a_players_fireball_on_a_group_takes_twelve_keys_at_most(party):
    screen = Screen(party.path).type("Q1ghouls\r")
    assert screen.presses <= 12
    table = Table(campaign=screen.type("30\r").campaign)
    assert {table[f"Ghoul {number}"]["hp"] for number in (1, 2, 3)} <= {60, 75}
    assert (table["Troll"]["hp"], table["Ilsa"]["tracks"]["slots3"]["now"]) == (84, 1)


def test_sneak_attack_is_listed_and_begins_an_attack_with_it_on(party):
    screen = Screen(party.path, size=(120, 40)).press(["down"]).type("Q")
    assert "2 sneak attack +3d6" in screen.flat
    assert "sneak-attack: on" in screen.type("2troll").flat
