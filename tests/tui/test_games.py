"""Each game on the screen."""

import re
from random import Random

import pytest

from campaigns import files, load
from tests.support.commands import random_line, start_under, under_every_game
from tests.support.screen import Screen
from tests.support.table import play
from tui.live.screens.picker import Picker
from tui.live.screens.watch import Watch
from tui.words.catalogue import use_language


def test_a_new_campaign_asks_which_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, keys, system, top in (
        ("One", "\r", "standard", "Turn 0 "),
        ("Two", "jjjjjj\r", "srd52", "Round 1 "),
        ("Three", "2", "blades", "Three  "),
        ("Four", "blades\r", "blades", "Four  "),
        ("Five", "srd52\r", "srd52", "Round 1 "),
        ("Six", "in the dark\r", "blades", "Six  "),
        ("Seven", "zork\r\x7f\x7f\x7f\x7ffate\r", "fate", "Seven "),
    ):
        screen = Screen(mode=lambda stack: Picker(stack, tmp_path)).type(f"n{name}\r")
        assert "Which game?" in screen.text
        assert top in screen.type(keys).text
        assert load(tmp_path / f"{name.lower()}.toml").system == system


@pytest.mark.parametrize("name", ["blades", "fate"])
def test_a_game_without_hit_points_never_speaks_of_them(game, path, name):
    play(game, f"system {name}; add Ana player; next")
    screen = Screen(path, (100, 200))
    seen = [screen.text, screen.type("\r").text, screen.type("\x1b?").text]
    seen.append(Screen(mode=lambda stack: Watch(stack, path)).text)
    assert not re.search(r"(?i)\bhp\b|hit point|health|damage|breath|armour|pool", " ".join(seen))
    assert "no use for that key" in screen.type("\x1bd").flat


def test_dying_by_keys(game, path):
    play(game, "system srd52; add Ana player hp=12 ac=15")
    screen = Screen(path).type("d12\r")
    assert "Ana (dying): 40% to die if nobody helps." in screen.flat
    assert "death save · d20: the number on the die" in screen.type(" ").flat
    assert "··· ××· 79% to die" in screen.type("1\r").row("Ana")


def test_a_botch_and_a_save_are_typed_in_the_grid(game, path):
    play(game, "system d10; add Ana player s=4; extended Ana s 9 as=Job; adjust Job progress=5")
    play(game, 'condition Ana "very sick" save=s')
    screen = Screen(path).type(" ")
    assert "-1 botch" in screen.flat
    assert "0/9" in screen.type("-1\r2\r").row("Ana")
    assert "sick" not in screen.row("Ana")


def test_clocks_are_made_ticked_and_shown_only_if_visible(game, path):
    play(game, "add Ana; next; clock Doom 8")
    screen = Screen(path).type("OAlarm 4 visible\rTal 2\r")
    assert "◑ Alarm ●●○○ 2/4 visible" in screen.flat
    players = Screen(mode=lambda stack: Watch(stack, path)).flat
    assert "◑ Alarm ●●○○ 2/4" in players
    assert "Doom" not in players


def test_players_are_not_told_the_dc(game, path):
    play(game, "system srd52; add Ana player; extended Ana str 3 dc=17; rolled Ana 4; roll Ana dex dc=17")
    players = Screen(mode=lambda stack: Watch(stack, path)).flat
    assert "d20: the total" in players
    assert "17" not in players


def test_a_packs_words_follow_the_language(tmp_path):
    path = files.create_in(tmp_path, files.demo("crypt"))
    use_language("es")
    screen = Screen(path)
    assert "Ana (agoniza): 26% de morir" in screen.flat
    assert "Tiradas Un d20" in screen.type("R").flat


@pytest.mark.slow
@under_every_game
def test_whatever_happens_can_be_drawn(game, path, game_name):
    random = Random(game_name)
    play(game, ";".join(start_under(game_name)))
    screen = Screen(path, (100, 30))
    for _ in range(120):
        screen.type(f":{random_line(random, game_name)}").press(["enter", "R"])
        while len(screen.stack.modes) > 1:
            screen.press(["escape"])
        assert re.search("saved|unseen", screen.type(random.choice("jk")).text.splitlines()[0])


def test_a_score_shows_the_crews_numbers_and_only_its_own_words(game, path):
    play(game, "system blades; add Ana player; give stash 3 heat, 2 coin")
    screen = Screen(path)
    assert "coin 2 · heat 3 · rep 0 · tier 0 · wanted 0" in screen.text
    assert "The crew's fund pays 1 coin" in screen.type(":pay 1 coin\r").flat
    assert not re.search("bonus|reaction", screen.type("Q").flat)


def test_an_offer_says_which_words_it_leaves_out(game, path):
    play(game, "system blades; add Ana player; give stash 2 coin")
    assert "spend crew coin 1 leaves out: tithe" in Screen(path).type(":pay 1 coin tithe\r").flat


def test_a_table_is_found_without_its_apostrophe(game, path):
    notes = path.with_name("notes.md")
    rows = "| d2 | Bargain |\n|-|-|\n| 1 | Soot |\n| 2 | Soot too |\n"
    notes.write_text(f"## Vault\n> Dark.\n\n### Devil's bargains\n{rows}")
    play(game, "system blades")
    screen = (
        Screen(path).type(f"I{notes}\r").type("\x1b").type(":switch Vault\r").type(":roll devils bargains\r")
    )
    assert "Soot" in screen.text.partition("Log")[2]


def test_each_dart_is_asked_for_by_its_number(game, path):
    play(game, "system srd51; add Ana player hp=12; add Orc hp=50")
    screen = Screen(path).type(":use Ana magic missile Orc\r")
    assert "magic missile, 1 of 3" in screen.flat
    assert "3 to go" in screen.flat
    assert "magic missile, 2 of 3" in screen.type("4\r").flat
    assert "2 to go" in screen.flat


def test_experience_is_not_among_what_is_carried(game, path):
    play(game, "system srd51; add Ana player hp=12; give Ana 350 xp, 2 gp")
    flat = Screen(path).type("\r").flat
    assert "has earned 350 xp" in flat
    assert "carries 2 gp" in flat


def test_payoff_alone_asks_how_much_however_often_enter_is_pressed(game, path):
    play(game, "system blades; add Ana player")
    screen = Screen(path)
    assert "how much the crew gets" in screen.type(":payoff\r\r").flat
    assert "The crew's fund gets 6 coin" in screen.type(" 6\r").flat


def test_a_roll_may_clear_more_heat_than_there_is_and_be_undone_and_fixed(game):
    play(game, "system blades; add Ana player sway=2; give crew 2 heat; rolled Ana 6")
    assert not play(game, 'use Ana "reduce heat" trait=sway').campaign.stash
    assert play(game, "undo").campaign.stash == {"heat": 2}
    play(game, 'use Ana "reduce heat" trait=sway')
    assert play(game, "fix 3 give crew 5 heat").campaign.stash == {"heat": 2}
