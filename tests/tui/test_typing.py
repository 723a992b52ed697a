"""At the live screen: loose lines, picking a reading, and keys that land only where they were aimed."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import Refusal, parse, report
from rules.views.gm import GmView
from tests.support.screen import Screen
from tests.support.table import Table, play

DUEL = """add Ana player hp=30 dexterity=5 strength=4; add "Old Tom"
add Guard x2 hp=30 dexterity=5 strength=4
weapon Ana sword 5; weapon guard spear 3; clock Alarm 6; condition Ana concentrating"""


@pytest.fixture
def screen(game, path):
    play(game, DUEL)
    return Screen(path, (100, 30))


def sheet(screen, name):
    return report(screen.campaign)["characters"][name]


@pytest.mark.parametrize(
    ("typed", "spelt"),
    [
        ("init", "initiative all"),
        ("cond tom conc", 'condition "Old Tom" concentrating'),
        ("clear Ana conc", "clear Ana concentrating"),
        ("weapon ana sw none", "weapon Ana sword none"),
        ("ana -5", "damage Ana 5"),
        ("ana kills tom", 'kill "Old Tom"'),
        ("in 2 g1 takes 3", "in 2 damage Guard1 3"),
        ("in 2 the roof falls in", "in 2 remind the roof falls in"),
    ],
)
def test_the_preview_spells_it_out_and_a_script_refuses_it(screen, typed, spelt):
    before = screen.campaign
    assert spelt in screen.type(f":{typed}").text
    assert report(screen.type("\r").campaign) == Table(spelt, campaign=before).report
    table = Table(campaign=before)
    assert not table.attempt(typed) or table.report != report(screen.campaign)


@pytest.mark.parametrize(("key", "clock"), [("1", (2, 6)), ("2", (0, 8))])
def test_one_key_picks_a_reading(screen, key, clock):
    assert "1 Alarm: 0 → 2 of 6 tick Alarm 2 2 " in screen.type(":clock Alarm +2\r").flat
    alarm = report(screen.type(key).campaign)["clocks"]["Alarm"]
    assert (alarm["filled"], alarm["size"]) == clock


def test_a_digit_picks_only_straight_after_the_question(screen):
    assert "clock Alarm +1" in screen.type(":clock Alarm +2\r\x7f1").text


def test_a_slip_is_offered_mended(screen):
    assert sheet(screen.type(":damge Ana 4\r1"), "Ana")["hp"] == 26


def test_a_member_of_the_party_is_offered_before_a_newcomer(screen, game):
    play(game, "keep Tom; remove Tom")
    assert "Old Tom" in report(screen.poll().type("aTom\r2").campaign)["characters"]


def test_someone_who_cannot_attack_does_not_become_the_target(screen, game):
    play(game, "kill guard1")
    assert "Dead: Guard 1" in screen.poll().type(":attack g1 Ana\r").text


_WORDS = """ana tom g1 guard guards 2 -3 +2 1d6 2/6 , and a to is not on dmg takes cond set add hp 4hp
prone stun save dexterity sword alarm in when remind turns min " = hp=
attack weapon clear roll until end of turn clock blow"""


@pytest.mark.slow
@given(st.lists(st.lists(st.sampled_from(_WORDS.split()), min_size=1, max_size=6).map(" ".join), min_size=8))
def test_any_words_give_a_line_that_a_script_reads_or_a_refusal(lines):
    view = GmView(Table(DUEL).campaign)
    for typed in lines:
        try:
            offered = [view.understand(typed).line]
        except Refusal as refusal:
            offered = view.suggestions(typed, refusal)
        assert all(parse(view.campaign, each) for each in offered)


def attacking(screen, game, parry):
    play(game, f"rolled guard1 {parry}")
    return screen.poll().type(":attack Ana g1\r")


@pytest.mark.parametrize("entry", ["5 3", "5/3", "5, 3"])
def test_a_hit_and_its_damage_are_one_entry(screen, game, entry):
    assert sheet(attacking(screen, game, 0).type(f"{entry}\r"), "Guard 1")["hp"] == 22


def test_the_damage_of_a_parried_blow_goes_nowhere(screen, game):
    assert "3 was not used" in attacking(screen, game, 5).type("1 3\r").text
    assert screen.campaign.encounter.characters["Ana"].rolled == ()


def test_damage_typed_after_the_grid_has_closed_is_not_queued(screen, game):
    assert "4 was not used" in attacking(screen, game, 5).type("1\r").wait(5).type("4\r").text
    assert screen.campaign.encounter.characters["Ana"].rolled == ()
    assert screen.type("=").campaign.encounter.characters["Ana"].rolled


def test_nor_is_it_taken_for_the_next_blow(screen, game):
    play(game, "weapon Ana knife 1 off")
    text = attacking(screen, game, 5).type("1\r4\r").text
    assert "4 was not used" in text
    assert "1 to go" in text


def test_a_late_entry_with_a_space_does_not_step_the_turn(screen, game):
    assert attacking(screen, game, 5).type("1\r5 3\r").campaign.encounter.turn == 0


def test_under_d20_too(game, path):
    play(game, "system srd51; add Ana player; add Orc hp=30 ac=12")
    assert sheet(Screen(path).type(":attack Ana Orc\r17 9+2 fire\r"), "Orc")["hp"] == 19


def test_a_command_typed_over_a_grid_rolls_nothing(game, path):
    play(game, "system srd51; add Ana player hp=5; damage Ana 5")
    screen = Screen(path).type(" :clear\r")
    assert "These rolls are waiting" in screen.text
    assert screen.campaign.encounter.turn == 0


def test_a_grid_that_is_called_off_takes_its_line_with_it(screen, game):
    play(game, "prolonged Ana strength 99 daily as=Book")
    screen.poll().type("D3\r")
    play(game, "stop Book")
    assert "2 was not used" in screen.poll().wait(600).type("2\r").text
    assert screen.campaign.day == 0


def test_an_impossible_roll_is_queried_before_it_lands(screen, game):
    assert "Ana cannot get 9 on 4d10" in attacking(screen, game, 0).type("5\r9\r").text
    assert sheet(screen, "Guard 1")["hp"] == 30
    assert sheet(screen.type("2\r"), "Guard 1")["hp"] == 23


def test_a_second_enter_takes_it(screen):
    assert "cannot get 2 on d10+5" in screen.type(":initiative Ana ask\r2\r").text
    assert sheet(screen.type("\r"), "Ana")["initiative"] == 2


CROWD = """system srd52; add Ana player dexterity=14; add Will player; add "El Cura"
add "Fire Elemental" hp=50; add Goblin x2 club +4 1d4; add Assassin hidden
damage Ana 9; condition Will prone"""


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("goblins init 12", 'initiative "Goblin" 12'),
        ("8 fire damage to ana", "damage Ana 8 fire"),
        ("damage Ana fire 8", "damage Ana 8 fire"),
        ("damage Ana fire elemental 8", 'damage Ana,"Fire Elemental" 8'),
        ("ana is grappled by goblin 2", "condition Ana grappled by=Goblin2"),
        ("ana will take 5", "damage Ana 5"),
        ("a ana la ataca el goblin 1", "attack Goblin1 Ana"),
        ("el cura cura a ana 5", "heal Ana 5"),
        ("condition Will not prone", "clear Will prone"),
        ("will is no longer prone", "clear Will prone"),
        ("add another assassin", "add Assassin x1 alike"),
        ("assassin is visible", "set Assassin visible"),
        ("ana deals 6 to goblin 2", "damage Goblin2 6"),
    ],
)
def test_a_name_is_not_mistaken_for_another_word(typed, meant):
    view = GmView(Table(CROWD).campaign)
    assert parse(view.campaign, view.understand(typed).line).args == parse(view.campaign, meant).args


@pytest.mark.parametrize(
    ("scene", "typed"),
    [
        (CROWD, "ana is prone and stunned"),
        (CROWD, "ataca a ana el goblin1"),
        ("system fate; add Ana fight=3", "ana fight +2"),
    ],
)
def test_what_is_not_sure_is_asked(scene, typed):
    with pytest.raises(Refusal) as caught:
        GmView(Table(scene).campaign).understand(typed)
    assert caught.value.lines


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("long rest", "Test · 8 h"),
        ("descanso corto", "Test · 1 h"),
        ("ana takes a short rest", "Test · 1 h"),
        ("ana spends 2 arrows", "9 → 7"),
        ("spend ana an arrow", "9 → 8"),
    ],
)
def test_a_phrase_passes_on_the_word_that_was_chosen(game, path, typed, said):
    play(game, "add Ana player arrows=9/9")
    assert said in Screen(path).type(f":{typed}\r").flat
