"""Rolls that come from the players' pages."""

import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import Refusal, RollsNeeded, apply, parse, report
from rules.model.saved_statuses import saved_statuses
from rules.views.gm import GmView
from tests.support.commands import seeds, start_under, under_every_game
from tests.support.phones import Hosted
from tests.support.screen import Screen, close_screens
from tests.support.sweeps import sampled
from tests.support.table import Table, play
from tui.live.hosting.replies import result_of
from tui.web.snapshot import Reply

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
    "text",
    sampled(["", "44", "-1", "1 2", "hit", "auto", "4; kill Orc", "4 for=Dig", "9" * 50, "٤"], one_in=3),
)
def test_what_is_no_result_is_refused(gm, text):
    assert gm.type(" ").answer("Ana", text).status == 422
    assert "2 to go" in gm.text


def test_it_rolls_for_them_and_shows_the_dice(gm):
    gm.type(" ").answer("Ana", "", roll="yes")
    result, *faces = map(int, gm.get("Ana").text.partition("You rolled")[2].split())
    assert (len(faces), sum(each >= 6 for each in faces)) == (6, result)
    assert standing(gm.wait().type("0\r")) == (1, result, 0)


class SameDice:
    """Whoever throws, and for whatever, they fall in this order."""

    def __init__(self, seed):
        self._random = Random(seed)

    def throw(self, who, count, sides):
        return [self._random.choice([1, sides, self._random.randint(1, sides)]) for _ in range(count)]


ROLLED_ON_A_PAGE = """roll Ana strength|roll Ana strength bonus=-1|roll Ana strength adv|roll Ana lute|next
attack Ana guard1|initiative Ana ask|damage Ana 9 save=strength|damage Ana 40; next"""


@pytest.mark.slow
@under_every_game
@given(seed=seeds, script=st.sampled_from(re.split(r"[|\n]", ROLLED_ON_A_PAGE)))
def test_a_roll_made_on_a_page_is_what_the_program_makes_of_the_same_faces(game_name, seed, script):
    table = Table(";".join(start_under(game_name)))
    *before, line = script.split(";")
    for each in ["weapon Ana knife 1d4-3 bonus=7", "set guard ac=8", "condition Ana weak bonus=-2", *before]:
        table.attempt(each)
    table.attempt("extended Ana strength 9")
    try:
        command = parse(table.campaign, line)
    except Refusal:
        return
    by_program = apply(table.campaign, command, dice=SameDice(seed))
    if isinstance(by_program, Refusal):
        return
    view, dice, answers = GmView(table.play("set Ana dice=table").campaign), SameDice(seed), {}
    while isinstance(on_page := apply(view.campaign, command, answers=answers, dice=dice), RollsNeeded):
        request = on_page.requests[on_page.owed[0]]
        reply = Reply(None, modifier="0")
        answers[on_page.owed[0]] = result_of(request, view.as_asked(request), view.pack, reply, dice)
    assert report(on_page.campaign)["characters"] == report(by_program.campaign)["characters"]
    own = [each.outcome for each in on_page.rolls if each.request.asks != "damage"]
    assert own[: len(by_program.rolls)] == [each.outcome for each in by_program.rolls]


D20 = "system srd52; add Ana player hp=9; add Orc hp=50 ac=8"


def test_a_natural_one_can_be_said(game, path):
    play(game, f"{D20}; weapon Ana axe 1d12 bonus=7")
    gm = Hosted(path).type(":attack Ana Orc\r")
    gm.answer("Ana", "8", one="on")
    assert "You rolled 8 1 Ana misses Orc with axe." in gm.get("Ana").text


def test_a_missing_modifier_is_asked_for_once(game, path):
    play(game, D20)
    gm = Hosted(path).type(":roll Ana stealth\r")
    assert "has no modifier" in gm.answer("Ana", "", roll="yes").text
    gm.answer("Ana", "", roll="yes", modifier="+5")
    total, face = map(int, re.search(r"You rolled (\d+)!? (\d+)", gm.get("Ana").text).groups())
    assert total == face + 5
    assert b'name="modifier" value="+5"' in gm.type(":roll Ana stealth\r").get("Ana").raw


def test_a_question_is_in_plain_words(game, path):
    play(game, f"{D20}; weapon Ana axe 1d12 bonus=7 times=2; condition Ana baned bonus=-2")
    gm = Hosted(path).type(":attack Ana Orc adv\r")
    assert "d20+5 with advantage: roll 2, keep the highest It counts -2 for baned." in gm.get("Ana").text
    gm.answer("Ana", "7")
    assert "blow 2" in gm.get("Ana").text


def test_a_refused_number_is_given_a_reason(gm):
    assert "from 0 to 6, not 44" in gm.type(" ").answer("Ana", "44").text


def test_the_page_follows_a_correction_and_an_undo(gm):
    gm.type(" ").answer("Ana", "4")
    assert "You rolled 5" in gm.wait().type("<up>5\r").get("Ana").text
    assert "You rolled 5" in gm.type("2\r").get("Ana").text
    assert "You rolled" not in gm.type("u").get("Ana").text


def test_an_undone_death_save_is_not_used_for_a_later_one(game, path):
    play(game, f"{D20}; damage Ana 9")
    gm = Hosted(path)
    gm.type(" ").answer("Ana", "3")
    assert gm.wait().type("u:heal Ana 1\r:damage Ana 1\r ").get("Ana").token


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


def test_a_penalty_that_the_page_shows_counts_against_a_typed_face(game, path):
    play(game, f"{D20}; condition Ana weak bonus=-2; damage Ana 9")
    gm = Hosted(path)
    gm.type(" ").answer("Ana", "10")
    assert saved_statuses(gm.campaign.party["Ana"]).effects == {"dying": {"failures": 1}}


def test_answers_for_a_turn_outlast_quitting(gm, path):
    gm.type(" ").answer("Ana", "4")
    close_screens()
    assert standing(Screen(path).type(" 2\r")) == (1, 4, 2)


BLADES = "system blades; add Ana player prowl=2 stress=3; say Go"


@pytest.mark.parametrize(
    ("script", "keys", "text"),
    [
        (BLADES, ":use Ana resist prowess\r", "44"),
        (f"{D20}; damage Ana 9", " ", "0"),
        (f"{D20}; damage Ana 9", " ", "25"),
    ],
)
def test_a_face_that_the_die_lacks_is_refused_from_a_page_and_from_the_gm(game, path, script, keys, text):
    before = play(game, script).campaign
    gm = Hosted(path).type(keys)
    assert "This roll gives from 1 to" in gm.answer("Ana", text).text
    assert "which cannot show" in gm.type(f"{text}\r\r").flat
    assert gm.campaign == before


def test_more_hit_dice_than_the_sheet_has_are_refused_and_can_be_sent_again(game, path):
    play(game, f"{D20}; set Ana hit-dice=2/3; damage Ana 8")
    gm = Hosted(path).type(":rest Ana short\r")
    gm.answer("Ana", "5")
    assert "You have only 2, not 3." in gm.answer("Ana", "3").text
    gm.answer("Ana", "2")
    assert (gm.campaign.party["Ana"].hp, gm.campaign.party["Ana"].traits) == (6, {"hit-dice": 0})


@pytest.mark.parametrize(
    ("total", "face", "reply", "told"),
    [
        ("8", 1, {"one": "yes"}, "Ana misses Orc"),
        ("8", 1, {"plain": "yes"}, "Ana hits Orc with axe:"),
        ("27", 20, {"mark": "yes"}, "a critical"),
        ("27", 20, {"plain": "yes"}, "Ana hits Orc with axe:"),
    ],
)
def test_the_lowest_or_highest_total_is_asked_about(game, path, total, face, reply, told):
    play(game, f"{D20}; weapon Ana axe 1d12 bonus=7")
    gm = Hosted(path).type(":attack Ana Orc\r")
    assert f"did the die show {face}?" in gm.answer("Ana", total).text
    gm.answer("Ana", total, **reply)
    gm.answer("Ana", "3")
    assert told in gm.get("Ana").text


def test_a_total_is_not_asked_about_if_the_modifier_is_unknown(game, path):
    assert Hosted(play(game, D20).path).type(":attack Ana Orc\r").answer("Ana", "20").status == 303


def test_harm_is_not_said_to_be_counted_and_the_outcome_has_the_roll_and_the_stress(game, path):
    play(game, f'{BLADES}; condition Ana "harm (leg)" level=2; use Ana push')
    gm = Hosted(path).type(":roll Ana prowl desperate great\r")
    assert "It counts +1 for pushing. Not counted, so ask the GM: Ana, harm (leg) 2" in gm.get("Ana").text
    gm.answer("Ana", "4")
    assert "You rolled 4 Ana rolls 4 on prowl" in gm.get("Ana").text
    gm.wait().type(":use Ana resist prowess\r").answer("Ana", "4")
    assert gm.get("Ana").text.endswith("Ana rolls 4 on prowess. Ana, stress: 5 → 7 of 9.")


HEALER = "system srd51; add Ana player hp=1/40; ability Ana mend do heal self 2d4+9"


@pytest.mark.parametrize(("reply", "hp"), [({"meant": "13"}, 14), ({"plain": "yes"}, 5)])
def test_a_page_asks_about_healing_that_the_dice_cannot_give(game, path, reply, hp):
    gm = Hosted(play(game, HEALER).path).type(":use Ana mend\r")
    assert "4+9 = 13" in gm.answer("Ana", "4").text
    gm.answer("Ana", "4", **reply)
    assert gm.campaign.party["Ana"].hp == hp


@pytest.mark.parametrize(("key", "hp"), [("=", 14), ("\r", 5)])
def test_the_grid_asks_about_healing_that_the_dice_cannot_give(game, path, key, hp):
    gm = Hosted(play(game, HEALER).path).type(":use Ana mend\r4\r")
    assert "Press = for 4+9 = 13." in gm.flat
    assert gm.type(key).campaign.party["Ana"].hp == hp


def test_the_grid_asks_about_more_damage_than_a_spell_can_do(game, path):
    play(game, "system srd51; add Ana player hp=9 spell-attack=5 level=1; add Orc hp=50 ac=10")
    gm = Hosted(play(game, 'ability Ana "fire bolt"').path).type(":use Ana fire bolt Orc\r15\r14\r")
    assert "Ana cannot get 14 on" in gm.flat
