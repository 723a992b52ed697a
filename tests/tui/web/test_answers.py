"""Rolls that come from the players' pages."""

from random import Random

import pytest
from hypothesis import given

from rules import report
from rules.dice.generator import Generator
from rules.dice.purposes import ACTION_ROLL
from rules.dice.rolls import as_answer
from rules.engine.dice import ThrownDice
from rules.packs.requests import request_for
from rules.packs.shelf import bundled
from tests.support.commands import seeds, start_under, under_every_game
from tests.support.phones import Hosted
from tests.support.table import Table, play

CLIMB = (
    "add Ana player strength=6 dexterity=5; add Beto player strength=5; add Orc dexterity=9 strength=2; "
    "prolonged Ana strength 40 as=Climb; prolonged Beto strength 40 as=Dig; damage Orc 3"
)


@pytest.fixture
def gm(game, path):
    play(game, CLIMB)
    return Hosted(path)


def standing(gm):
    seen = report(gm.campaign)
    return seen["turn"], 40 - seen["actions"]["Climb"]["remaining"], 40 - seen["actions"]["Dig"]["remaining"]


def test_a_page_asks_only_while_the_grid_waits_and_the_last_answer_completes_the_step(gm):
    assert not gm.get("Ana").token
    gm.type(" ")
    assert "Climb · strength 6 dice, 6 or more How many successes?" in gm.get("Ana").text
    assert not gm.get("").token
    assert gm.answer("Ana", "4").status == 303
    assert "4  Ana" in gm.text
    assert not gm.get("Ana").token
    gm.answer("Beto", " 2 ")
    assert (standing(gm), gm.presses) == ((1, 4, 2), 1)


def test_a_double_tap_counts_once_even_when_the_next_roll_is_alike(gm):
    token = gm.type(":next 2\r").get("Ana").token
    gm.answer("Beto", "1")
    assert [gm.post("Ana", asked=token, result="4").status for _ in range(2)] == [303, 303]
    assert gm.get("Ana").token not in ("", token)
    gm.answer("Beto", "1")
    assert standing(gm) == (1, 4, 1)


def test_a_stale_page_does_not_count(gm):
    token = gm.type(" ").get("Ana").token
    gm.type("3\r2\r ").poll()
    late = gm.post("Ana", asked=token, result="6")
    assert (late.status, "did not count" in late.text) == (409, True)
    assert "2 to go" in gm.text


def test_an_answer_to_dice_that_have_changed_does_not_count(gm, game):
    token = gm.type(" ").get("Ana").token
    game.play("set Ana strength=2")
    assert gm.post("Ana", asked=token, result="6").status == 409
    assert "2 dice" in gm.get("Ana").text


def test_after_an_undo_a_resend_does_nothing_and_the_grid_shows_what_was_sent(gm):
    token = gm.type(" ").get("Ana").token
    gm.answer("Ana", "4")
    gm.answer("Beto", "2")
    gm.type("u").post("Ana", asked=token, result="6")
    assert standing(gm) == (0, 0, 0)
    assert "0 to go" in gm.type(" ").text
    assert standing(gm.type("1\r")) == (1, 1, 2)


def test_undo_takes_back_the_gms_step_and_not_a_players_entry(gm):
    gm.type(" ").answer("Ana", "4")
    gm.type("\x1bu")
    assert report(gm.campaign)["characters"]["Orc"]["hp"] == 20
    assert standing(gm.type(" 2\r")) == (1, 4, 2)


def test_the_gm_never_loses_what_they_are_typing(gm):
    gm.type(" 5").answer("Ana", "4")
    gm.answer("Beto", "2")
    assert standing(gm) == (0, 0, 0)
    assert standing(gm.type("\r")) == (1, 5, 2)


def test_a_number_typed_just_too_late_is_not_taken_for_the_next_turn(gm, monkeypatch):
    gm.type(" 3\r").answer("Beto", "2")
    assert "was not used" in gm.type("2\r").text
    assert not any(each.rolled for each in gm.campaign.encounter.characters.values())


def test_nobody_answers_for_another(gm):
    gm.type(" 3\r")
    token = gm.get("Beto").token
    assert [gm.post(seat, asked=token, result="5").status for seat in ("Ana", "")] == [409, 409]
    assert standing(gm) == (0, 0, 0)


@pytest.mark.parametrize(
    "text", ["", "44", "-1", "1 2", "hit", "auto", "4; kill Orc", "4 for=Dig", "9" * 50, "٤"]
)
def test_what_is_no_result_is_refused(gm, text):
    assert gm.type(" ").answer("Ana", text).status == 422
    assert "2 to go" in gm.text


def test_it_rolls_for_them_and_shows_the_dice(gm):
    gm.type(" ").answer("Ana", "", roll="yes")
    result, *faces = map(int, gm.get("Ana").text.partition("Your last roll: Climb · strength")[2].split())
    assert (len(faces), sum(each >= 6 for each in faces)) == (6, result)
    assert standing(gm.wait().type("0\r")) == (1, result, 0)


@under_every_game
@given(seed=seeds)
def test_a_roll_made_by_the_page_means_what_its_dice_did(game_name, seed):
    scene = Table(";".join(start_under(game_name))).scene
    kind = Random(seed).choice(list(bundled(game_name).rolls))
    request = request_for(scene, kind, scene.cast["Ana"], "strength", ACTION_ROLL())
    outcome, thrown = ThrownDice(Generator(seed, 0)).roll(request)
    assert request.test.of_typed(as_answer(request, thrown)) == outcome


def test_an_attack_is_asked_a_roll_at_a_time_and_the_verdict_is_the_gms(game, path):
    play(game, "system srd52; add Ana player; add Orc hp=50")
    gm = Hosted(path).type(":attack Ana Orc\r")
    assert "an attack against Orc" in gm.get("Ana").text
    assert gm.answer("Ana", "hit").status == 422
    gm.answer("Ana", "17")
    assert not gm.get("Ana").token
    gm.type("h\r").answer("Ana", "9+11 fire", mark="on")
    assert "Orc takes 20 from fire" in gm.flat


def test_a_project_is_asked_day_by_day(gm):
    gm.type(":extended Ana strength 2 daily as=Raft\rD3\r")
    assert "Raft, day 1" in gm.get("Ana").text
    gm.answer("Ana", "0")
    assert "Raft, day 2" in gm.get("Ana").text
    gm.answer("Ana", "4")
    assert "Day 3" in gm.get("Ana").text


def test_an_attack_that_is_put_off_keeps_its_answers(gm):
    gm.type(":attack Ana Orc\r").answer("Ana", "3")
    assert "damage against Orc" in gm.type("\x1b\x1b:attack Ana Orc\r").get("Ana").text
