"""Numbers land only where they were aimed, `.` repeats what was done last, and one key picks a reading."""

import pytest

from rules import report
from tests.support.screen import Screen
from tests.support.table import Table, play
from tui.drawing.recipes import examples_in_place_of
from tui.drawing.view import View
from tui.words.catalogue import use_language

DUEL = """add Ana player hp=30 dexterity=5 strength=4; add Beto player hp=30 dexterity=5 strength=4
add Orc hp=30 dexterity=5 strength=4; weapon players sword 5; weapon Orc spear 3"""
FIFTH = "system srd52; add Ana player hp=30 ac=12; add Orc hp=30 ac=12; weapon Ana sword +5 1d8+3"
WALL = "prolonged Ana strength 99 as=Wall"


@pytest.fixture
def scene(game):
    return lambda *scripts: Screen(play(game, "\n".join(scripts)).path)


def sheet(screen, name):
    return report(screen.campaign)["characters"][name]


def kept(screen):
    return {
        name: [typed.result for typed in character.rolled]
        for name, character in screen.controller.view.cast.items()
        if character.rolled
    }


def test_a_number_for_a_roll_that_is_owed_is_kept_and_the_row_shows_which(scene):
    screen = scene(DUEL, WALL).type("3\r")
    assert kept(screen) == {"Ana": [3]}
    assert "[3 → Wall]" in screen.row("Ana")


@pytest.mark.parametrize(
    "burst", ["4\r", "4\r\r\r", "17 9 fire\r", "17 to hit, 9 damage\r", "-1\r", "4\r5 3\r", "4\x1b", "4\t\r"]
)
def test_with_no_roll_owed_a_number_changes_nothing_and_opens_nothing(scene, burst):
    screen = scene(DUEL)
    before = screen.campaign
    assert screen.type(f"{burst}j").controller.selection.cursor == "Beto"
    assert screen.campaign is before
    assert len(screen.stack.modes) == 1


def test_the_screen_says_that_no_roll_is_owed(scene):
    screen = scene(DUEL)
    assert "No roll is owed by Ana." in screen.type("4").text
    assert "No roll is owed by Ana. 4 was not used." in screen.type("\r").text
    assert "= keep it for Ana's next roll" in screen.text


@pytest.mark.parametrize("keys", ["4=", "4\r=", "5\x7f4\r\r=", "4 successes=", "jxkk4="])
def test_one_key_keeps_it_for_later(scene, keys):
    assert kept(scene(DUEL).type(keys)) == {"Ana": [4]}


def test_that_key_holds_only_until_the_next(scene):
    assert kept(scene(DUEL).type("4\rj=")) == {}


def test_what_is_no_result_is_not_kept_and_can_be_mended(scene):
    screen = scene(DUEL)
    assert '"4x" is not a result' in screen.type("4x\r=").text
    assert kept(screen.type("\x7f=")) == {"Ana": [4]}


def test_an_npc_owes_no_roll_even_if_one_is_coming(scene):
    screen = scene(DUEL, "prolonged Orc strength 99").type("jj3\r")
    assert kept(screen) == {}
    assert kept(screen.type("=")) == {"Orc": [3]}


@pytest.mark.parametrize("cursor", ["<home>", "<end>"])
def test_a_parry_typed_in_rhythm_after_an_outright_miss_lands_nowhere(scene, cursor):
    screen = scene(DUEL, WALL, "rolled Orc 0").type(f"{cursor}:attack Orc Ana\r")
    assert "Table rolls" not in screen.text
    assert "2 was not used" in screen.wait(600).type("2\r").text
    assert kept(screen) == {}


@pytest.mark.parametrize(
    ("entry", "hp"),
    [
        ("17 to hit, 9 damage", 21),
        ("17 al ataque, 9 de daño", 21),
        ("17, 9", 21),
        ("17 to hit for 9", 21),
        ("17 to hit and 5+4 fire damage", 21),
        ("17 al ataque y 9 puntos de daño de fuego", 21),
        ("9 damage, 17 to hit", 21),
        ("hit for 9", 21),
        ("12 + 5 9", 21),
        ("17 to hit\r9 damage", 21),
        ("7 to hit, 9 damage", 30),
    ],
)
def test_the_grid_takes_a_roll_as_it_is_called(scene, entry, hp):
    screen = scene(FIFTH).type(f":attack Ana Orc\r{entry}\r")
    assert (sheet(screen, "Orc")["hp"], len(screen.stack.modes)) == (hp, 1)


@pytest.mark.parametrize(
    ("entry", "word"),
    [
        ("17 damage", "damage"),
        ("17 damage 9", "damage"),
        ("17, 9 to hit", "to hit"),
        ("17 successes", "successes"),
        ("17\r9 to hit", "to hit"),
        ("17 to hit, 9 bananas", "bananas"),
    ],
)
def test_the_grid_refuses_a_number_that_is_said_to_be_for_another_roll(scene, entry, word):
    screen = scene(FIFTH).type(f":attack Ana Orc\r{entry}\r")
    assert f'"{word}"' in screen.text
    assert sheet(screen, "Orc")["hp"] == 30


@pytest.mark.parametrize("entry", ["3 éxitos", "3 exitos", "3 successes"])
def test_successes_may_be_named(scene, entry):
    assert kept(scene(DUEL, WALL).type(f"{entry}\r")) == {"Ana": [3]}
    assert Table(DUEL, f"rolled Ana {entry}").report == Table(DUEL, "rolled Ana 3").report


def test_so_may_those_of_a_hit_and_its_damage(scene):
    use_language("es")
    screen = scene(DUEL, "rolled Orc 0").type(":atacar Ana Orc\r5 éxitos al ataque, 3 de daño\r")
    assert sheet(screen, "Orc")["hp"] == 22


@pytest.mark.parametrize(
    "keys",
    [
        "7 9<home>1",
        "99 fire<ctrl+u>17 9",
        "17 44<ctrl+w>9",
        "17 49<left><left><delete>",
        "17 94<left><ctrl+k>",
    ],
)
def test_the_grid_is_edited_as_any_line_is(scene, keys):
    assert sheet(scene(FIFTH).type(f":attack Ana Orc\r{keys}\r"), "Orc")["hp"] == 21


def test_the_dot_repeats_what_y_did(scene):
    screen = scene(
        FIFTH, "set Ana dice=auto; set Orc hp=900; attack Ana Orc; initiative Ana 9; initiative Orc 1"
    )
    screen.type(":damage Ana 1\r\ty")
    attacked = screen.campaign
    assert screen.type(".").campaign != attacked
    assert screen.controller.has_attacked
    assert sheet(screen, "Ana")["hp"] == 29


def test_the_dot_repeats_what_a_menu_did(scene):
    screen = scene(FIFTH).type(":attack Ana Orc\r17 8\rB5\r.")
    assert (sheet(screen, "Orc")["hp"], len(screen.stack.modes)) == (25, 1)


def test_stepping_the_turn_leaves_the_command_to_repeat(scene):
    assert sheet(scene(DUEL).type("d4\r ."), "Ana")["hp"] == 22


@pytest.mark.parametrize("typed", ["damge Ana 4", "clock Alarm +2", "atack Ana Orc"])
def test_enter_alone_picks_no_reading(scene, typed):
    screen = scene(DUEL, "clock Alarm 6")
    before = screen.campaign
    assert "do that instead" in screen.type(f":{typed}\r\r\r").text
    assert screen.campaign is before


def test_a_roll_typed_in_rhythm_after_a_refused_line_picks_no_reading(scene):
    screen = scene(FIFTH).type(":atack Ana Orc\r17 9\r")
    assert "17 9 was not used. F1 Ana attacks Orc attack Ana Orc" in screen.flat
    assert "(digits are for the roll)" in screen.flat
    assert sheet(screen.press(["f1"]).type("17 9\r"), "Orc")["hp"] == 21


def test_a_digit_that_may_go_on_with_the_line_is_typed_into_it(scene):
    screen = scene(DUEL)
    assert "F1 Only write it in your log" in screen.type(":Ana -\r").flat
    assert sheet(screen.type("12\r"), "Ana")["hp"] == 18


def test_a_function_key_picks_where_a_digit_would_too(scene):
    assert sheet(scene(DUEL).type(":damge Ana 4\r").press(["f1"]), "Ana")["hp"] == 26


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("bet drowns", ["hold Beto", "choke Beto"]),
        ("bet torch", []),
        ("bet ana drown", []),
        ("nobody drowns", []),
        ("dmg g1,g2 28 fire dex 15", []),
    ],
)
def test_no_example_is_offered_that_changes_a_name_or_a_number(typed, offered):
    assert examples_in_place_of(View(Table(DUEL).campaign), typed) == offered


def test_examples_are_for_whoever_the_start_of_a_name_stands_for(scene):
    assert "condition Beto torch" in scene(DUEL).type(":bet xyzzy torch").text


def test_remarks_show_in_the_preview_and_in_the_log(scene):
    screen, remark = scene(DUEL), "New to this campaign, as a kind of damage: ectoplasm"
    assert remark in screen.type(":damage Ana 3 ectoplasm").flat
    assert remark in screen.type("\r:heal Ana 1\r\x1b").flat
    assert remark in screen.type("l").flat
