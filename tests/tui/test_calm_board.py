"""What the board leaves out, folds away or says only once."""

import pytest

from rules.model.events import EVENT_KINDS
from rules.views.log import PROSE, SETTING_UP
from tests.support.screen import Screen
from tests.support.table import Table, play

ARCHERS = (
    "system srd51; add Ana player hp=99 ac=1; add Goblin x4 hp=7; "
    "weapon goblin scimitar 1d6+2 bonus=4; weapon goblin bow 1d6+2 bonus=4"
)


@pytest.fixture
def scene(game):
    return lambda script, size=(80, 24): Screen(play(game, script).path, size)


def log(screen):
    return screen.text.partition(" Log ─")[2].splitlines()[1:-1]


def test_the_log_holds_this_scenes_results_on_a_line_each(scene):
    screen = scene(
        f"{ARCHERS}; damage Ana 1; prepare Cave; add Bat hp=2d4; damage Bat 1; say {'Dark. ' * 30}; "
        "weapon Bat bite 1; roll 2d6; set Bat ac=3; damage Ana 9d6"
    )
    starts = [each[7:15] for each in log(screen) if each]
    assert starts == ["Dark. Da", "2d6 come", "9d6 come", "Ana take"]
    assert "[" not in screen.text
    assert ("Added Bat" in screen.type("l").text, "[" in screen.text) == (True, True)


def test_what_has_just_been_read_out_is_whole_and_setting_up_is_said_once(scene):
    screen = scene("add Ana").type(f":say {'Dark. ' * 30}\r")
    assert screen.text.count("Dark.") == 30
    assert "Ana: strength 4." in screen.type(":set Ana strength=4\r").text
    assert "Ana: strength 4." not in screen.type("d1\r").text


def test_the_kinds_that_the_log_names_exist():
    assert set(EVENT_KINDS) >= SETTING_UP | PROSE


@pytest.mark.parametrize(
    ("script", "said"),
    [
        (
            "template Orc hp=9 armour=2 strength=5; add Orc x3 dexterity=3",
            "Added Orc 1-3: 9 hp, dexterity 3.",
        ),
        ("system blades; add Bluecoat x3", "Added Bluecoat 1-3."),
        ("add Ana strength=5 run=2; set Ana strength=7 swim=1", "Ana: strength 5 → 7, swim 1."),
        (
            "add Ana run=2 armour=1; set Ana hp=9 run=none armour=3",
            "Ana: 20/20 → 9/20 hp, armour 3, no longer run 2.",
        ),
        ("add Ana; set Ana hp-=1d6", "-1d6 comes to -"),
        ("add Beto; temp Beto 5; damage Beto 1", "Beto takes 1, and stays at 20."),
        ("add Ana; condition Ana stunned idle", "Ana (stunned): cannot act."),
        ("system d100; add Ana con=50; choke Ana; breathe Ana", "Ana breathes again."),
        (
            f"{ARCHERS}; weapon goblin1 bite 3 piercing + 2 fire; rolled goblin1 15; attack goblin1 Ana bite",
            ": 3 + 2 = 5.",
        ),
    ],
)
def test_wording(script, said):
    assert said in Table(script).said


def test_a_timer_whose_ending_has_come_about_says_nothing():
    table = Table(
        "add Ana strength=5; prolonged Ana strength 99 as=Hang; in 1 succeed Hang; succeed Hang; next"
    )
    assert table.said == "Turn 1."


def test_the_dead_share_the_last_line_until_they_are_asked_for(scene):
    screen = scene(f"{ARCHERS}; kill goblin1").type("<home>jjd9\r")
    assert [each.strip() for each in screen.text.splitlines()[5:6]] == ["Dead: Goblin 1 and Goblin 2"]
    assert "▸" in screen.row("Goblin 4")
    assert "g show each" in screen.type("<end>").text
    assert "▸ Goblin 1 dead" in screen.type("g").text
    assert "▸ Dead: Goblin 1 and Goblin 2" in screen.type("g").text
    assert screen.type("/goblin 2\rCe\r").campaign.encounter.characters["Goblin 2"].up


def test_moving_down_the_order_passes_the_folded_dead(scene):
    screen = scene(f"{ARCHERS}; kill goblin1,goblin2").type("<home>J")
    assert [row[0].name for row in screen.controller.view.rows[:3]] == ["Goblin 3", "Ana", "Goblin 4"]
    assert screen.type("K").controller.view.rows[0][0].name == "Ana"


def test_weapons_show_only_in_a_fight(scene):
    screen = scene(ARCHERS)
    assert "scimitar" not in screen.row("Goblin 1")
    assert "→ Ana (scimitar/bow)" in screen.type(":attack goblin1 Ana with=bow\r").row("Goblin 1")
    assert "scimitar" in screen.row("Goblin 2")


def test_the_footer_offers_what_fits_the_moment(scene):
    screen = scene("")
    moments = {
        "": "a add  I import",
        ":add Ana player\r:add Orc\r": "Space turn",
        ":weapon Orc axe 4\r": "v initiative",
        ":kill Orc\r": "e scenes  h heal",
    }
    for keys, first in moments.items():
        assert screen.type(keys).text.splitlines()[-1].strip().startswith(first)


def test_the_side_sheet_groups_its_numbers_and_puts_notes_before_the_odds(scene):
    screen = scene(
        "system srd51; add Ana player str=16 dex=12 con=14 dex_save=+5 ac=16; note Ana Owes Vorn.; "
        "weapon Ana longsword 1d8+3 slashing bonus=5 melee; extended Ana str 1 dc=1 as=Door",
        (100, 30),
    )
    side = " ".join(" ".join(each[64:] for each in screen.text.splitlines()[3:]).split())
    assert "STR DEX CON 16 +3 12 +1 14 +2 Saves Dex +5 ac 16" in side
    assert "longsword +5 to hit, damage 1d8+3, slashing, melee Owes Vorn. Door" in side


@pytest.mark.parametrize("width", range(96, 112, 3))
def test_no_number_of_the_side_sheet_is_cut_off(scene, width):
    screen = scene("system blades; add Arlyn player prowl=2 finesse=2 skirmish=7 insight=1", (width, 30))
    assert "skirmish 7" in screen.flat


def test_a_packs_abilities_are_listed_in_words(scene):
    listed = scene("system blades; add Arlyn player", (100, 30)).type("Q").flat
    assert "one more die on the next roll" in listed
    assert "self" not in listed


def test_what_would_say_nothing_gives_its_room_to_the_notes(scene):
    screen = scene("add Orc; note scene The bell rings at midnight.; damage Orc 1")
    assert [part for part in ("Next turn", "Doing") if part in screen.text] == []
    assert "The bell rings at midnight." in screen.text
    screen.type(":hazard Orc fire 30\r:condition Orc prone\r")
    assert all(part in screen.text for part in ("Next turn", "Doing", "The bell rings"))


def test_the_only_option_is_not_offered_once_it_is_typed(scene):
    assert "options" not in scene("").type(":add Guard x4").text
