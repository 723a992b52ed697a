"""What the screen offers around long actions: air, a divided attack, and a fall for failing."""

import pytest

from rules import report
from tests.support.phones import Hosted
from tests.support.screen import Screen
from tests.support.table import Table, play

DIVERS = "add Ana strength=5 fortitude=9; add Bo strength=5 fortitude=9; add Thug strength=5"
HANGING = "add Nix hp=30 strength=7 dexterity=10; add Thug hp=99; prolonged Nix strength 22 3 as=Hang"


@pytest.fixture
def scene(game, path):
    return lambda script: Screen(play(game, script).path)


def airless(screen):
    return [name for name, sheet in report(screen.campaign)["characters"].items() if sheet["breath"]]


def test_each_diver_is_offered_air_as_they_finish(scene):
    screen = scene(f"{DIVERS}; hold Ana,Bo; extended Ana,Bo strength 1; rolled Ana 3; rolled Bo 0 3")
    assert "let Ana breathe" in screen.type(" ").text
    assert airless(screen.type("y")) == ["Bo"]
    assert airless(screen.type(" y")) == []


@pytest.mark.parametrize("ending", ["succeed", "fail", "stop"])
def test_in_a_place_without_air_the_offer_is_to_leave_it(scene, ending):
    screen = scene(f"{DIVERS}; place Well airless; move Ana,Bo Well; prolonged Ana strength 9 as=Swim")
    assert airless(screen.type(f":{ending} Swim\ry")) == ["Bo"]


@pytest.mark.parametrize("more", ["choke Ana by=Thug", "hold Ana; when Swim succeeds breathe Ana", "hold Bo"])
def test_no_air_is_offered_where_it_is_not_wanted(scene, more):
    screen = scene(f"{DIVERS}; prolonged Ana strength 9 as=Swim; {more}")
    assert "Nothing is on offer" in screen.type(":succeed Swim\ry").text


def test_one_key_in_the_preview_divides_an_attack(scene):
    screen = scene(HANGING).type(":attack Nix Thug")
    assert "Nix is in the middle of Hang" in screen.text
    assert "F1  attack with divided actions" in screen.text
    assert screen.press(["f1"]).campaign.encounter.actions["Hang"].divided == ("Nix",)
    assert screen.type("u").campaign.encounter.actions["Hang"].divided == ()


def test_nothing_is_offered_to_an_attacker_who_is_not_busy(scene):
    screen = scene(f"{HANGING}; pause Hang").type(":attack Nix Thug")
    before = screen.campaign
    assert "F1" not in screen.text
    assert screen.press(["f1"]).campaign == before


def test_a_divided_attack_makes_both_rolls_harder_for_that_turn_only():
    table = Table(f"{HANGING}; attack Nix Thug divided")
    assert table.verdict["chance"] == pytest.approx(1 - 0.7**10)
    assert [table.play("next").rolls[0].request.difficulty for _turn in range(2)] == [7, 6]
    assert table.play("attack Nix Thug").verdict["chance"] == pytest.approx(1 - 0.5**10)


def test_a_ruling_on_the_blow_leaves_the_action_divided(scene):
    screen = scene(f"{HANGING}; attack Nix Thug divided; blow miss")
    assert screen.campaign.encounter.actions["Hang"].divided == ("Nix",)


def test_a_fall_on_the_actions_own_line_follows_its_failure(scene):
    screen = scene("add Nix hp=30 strength=7; rolled Nix 0 0 0")
    screen.type(
        ":prolongada nix Colgarse de la ventana: 22 éxitos en 3 tiradas de Fuerza, si falla cae 6 metros\r   "
    )
    assert report(screen.campaign)["characters"]["Nix"]["hp"] == 12


def test_a_consequence_with_no_deadline_is_pointed_out():
    assert "has no deadline" in Table(f"{DIVERS}; extended Ana strength 4 else fall them 4").said


@pytest.mark.parametrize("line", ["roll all fortitude", "joint all fortitude 3", "race all fortitude 3"])
def test_a_word_for_a_group_passes_over_whoever_lacks_the_trait(line):
    assert "Left out, for lack of fortitude: Thug." in Table(f"{DIVERS}; {line}").said


def test_someone_who_is_named_is_not_passed_over():
    assert "Thug has no fortitude" in Table(DIVERS).refusal("roll Ana,Thug fortitude")


def test_a_race_passes_over_those_of_a_group_who_are_down():
    table = Table(f"{DIVERS}; damage Bo 99; race all strength 3 as=Run")
    assert (table["Run"]["who"], "as they are down: Bo" in table.said) == (["Ana", "Thug"], True)


def test_a_reminders_own_words_are_never_taken_for_a_fall(scene):
    screen = scene(DIVERS).type(":prolonged Ana strength 9 3 else remind mind, if she fails she falls 6 m\r")
    assert "mind, if she fails she falls 6 m" in str(report(screen.campaign)["timers"])


def test_the_preview_of_one_die_lists_every_number_that_changes(scene):
    shown = " ".join(scene(DIVERS).type("R\rd6").text.split())
    changes = ["pool_sides 10 → 6", "pool_difficulty 6 → 4", "dual_main 7 → 5", "dual_off 8 → 5"]
    assert " · ".join([*changes, "divided_second 2 → 1"]) in shown


def test_a_phone_answers_for_a_percentage_and_is_not_told_the_rivals_skill(game, path):
    play(game, "add Ana player talk=50%; add Vorn talk=37%; extended Ana talk 3 as=Plea; rolled Vorn 1")
    gm = Hosted(path)
    assert "d100 as it falls, against 50%" in gm.type(" ").get("Ana").text
    gm.answer("Ana", "50")
    assert report(gm.campaign)["actions"]["Plea"]["remaining"] == 2
    gm.type(":oppose Ana talk Vorn\r").answer("Ana", "49")
    page = gm.get("Ana").text
    assert "Ana beats Vorn" in page
    assert "37" not in page
