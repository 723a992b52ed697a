"""Abilities, tracks and what the GM is offered, by keys."""

import pytest

from tests.support.screen import Screen
from tests.support.table import Table, play

LAIR = (
    "system srd51; add Dragon hp=200 ac=18 wis=10; weapon Dragon bite 10; weapon Dragon tail 8 bonus=30;"
    "ability Dragon breath recharge=5 targets=3 do damage them 40 fire save=dex dc=17;"
    "track Dragon legendary 3 back=turn; ability Dragon legendary resistance uses=3;"
    "ability Dragon swipe from=legendary timing=between do attack self them with=tail;"
    "add Ana player hp=90; add Bo player hp=90; add Cy player hp=90; add Di player hp=90; set players ac=10;"
    "ability Ana hold do condition them paralyzed unless=wis dc=30; pass"
)


@pytest.fixture
def screen(game):
    return Screen(play(game, LAIR).path)


def sheet(screen, name):
    return Table(campaign=screen.campaign)[name]


def test_the_attack_line_shows_what_they_have_and_what_is_left(screen):
    assert (
        "/ breath ready legendary resistance 3/3 swipe 1 legendary (3/3) bite tail" in screen.type("A").flat
    )
    assert "recharge 5-6, 40 damage from fire" in screen.type("/").flat


def test_a_breath_on_all_the_players_takes_five_keys(screen):
    assert "damage to expect: Ana 36, Bo 36" in screen.type("A/1\t").flat
    assert "20% to take half" in screen.flat
    assert screen.type("\r").presses == 5
    screen.type("17\r5\r5\r5\r")
    assert [sheet(screen, each)["hp"] for each in ("Ana", "Bo", "Cy", "Di")] == [70, 50, 50, 50]
    assert "breath may recharge: 33%" in screen.flat


def test_marked_rows_are_the_targets_of_whoever_acts(screen):
    assert ": use Dragon breath Ana,Cy" in screen.type("jxjxA/\r").flat


def test_a_legendary_attack_takes_four_keys_after_tab_has_said_that_it_is_ready(screen):
    screen.type("\t\t")
    assert "Dragon can act between turns: swipe." in screen.flat
    before = screen.presses
    screen.type("y\rc\r")
    assert screen.presses - before == 4
    assert sheet(screen, "Dragon")["tracks"]["legendary"]["now"] == 2
    assert "Dragon uses swipe" in screen.flat


def test_legendary_resistance_takes_one_key(screen):
    screen.type("\tQ1dr\r")
    assert sheet(screen, "Dragon")["conditions"] == {"paralyzed": None}
    assert "y Dragon: legendary resistance (3)" in screen.flat
    assert sheet(screen.type("y"), "Dragon")["conditions"] == {}
    assert sheet(screen, "Dragon")["abilities"]["legendary resistance"]["uses"] == 2


def test_the_last_choice_is_offered_first_and_letters_find_one(screen):
    assert ": attack Dragon with=tail" in screen.type("Qta\r").flat
    assert ": attack Dragon with=tail" in screen.type("\x1bQ\r").flat


def test_a_concentration_save_is_still_offered_after_tab(screen):
    screen.type(":condition Bo concentrating\r:damage Bo 4\r\t:damage Cy 1\r")
    assert "y Bo's save" in screen.flat
    assert sheet(screen.type("y2\r"), "Bo")["conditions"] == {}
    assert "Bo's save" not in screen.flat


def test_a_timers_roll_and_a_short_rest_ask_the_table(game):
    play(
        game,
        "system srd51; add Ana player hp=20 hit-dice=3/3; damage Ana 15;in 10 min roll Ana wis else say lost",
    )
    screen = Screen(game.path).type("Zrshort\r")
    assert "wis" in screen.flat
    screen.type("18\r7\r2\r")
    assert (sheet(screen, "Ana")["hp"], sheet(screen, "Ana")["traits"]["hit-dice"]) == (12, 1)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("cond Ana exhaustion level 2", "condition Ana exhaustion level=2"),
        ("cond ana blessed for a minute by bo", "condition Ana blessed for 1 min by=Bo"),
        ("cond ana poisoned unless con dc 12", "unless=con"),
        ("cond ana paralyzed by bo\r", "paralyzed by bo"),
        ("cond ana shield ac+5", "Enter lets you choose: Ana"),
        ("every hour roll d20", "every 1 h roll 1d20"),
        ("wait 1.5 hours", "1 h 30"),
    ],
)
def test_a_conditions_details_are_never_taken_into_its_name(screen, typed, shown):
    assert shown in screen.type(f":{typed}").flat
