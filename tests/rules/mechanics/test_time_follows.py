"""Timers in minutes, hours or days belong to the campaign."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from campaigns import Game
from campaigns.toml.reader import read_campaign
from rules import Refusal, report
from rules.foresight.forecast import Forecast
from rules.mechanics.timers.waiting import describe
from rules.model.records import replace
from rules.model.state import Timer
from rules.model.time import DAY
from rules.views.gm import GmView
from rules.views.upcoming import upcoming
from tests.support.sweeps import sampled
from tests.support.table import Table, play, refusal_of
from tui.words.phrases import say

PARTY = "add Ana player hp=30; add Bo player hp=30; next"
AWAY = "prepare Port; switch Port"


def listed(table):
    return [(timer["number"], timer["command"]) for timer in table.report["timers"]]


def test_a_threat_outlasts_its_scene_and_follows_a_new_name():
    table = Table(f"{PARTY}; in 10 days damage Ana 3; in 5 damage Ana 1; end; rename Ana Eva; days 9")
    assert listed(table) == [(1, "damage Eva 3")]
    assert [say(words) for _, words in upcoming(table.campaign)] == ["In 1 day, Eva takes 3 damage."]
    assert table.play("days 5; reopen 1; days 20")["Eva"]["hp"] == 27


@pytest.mark.parametrize("who", ["Vorn", "Guard"])
def test_namesakes_in_another_scene_are_left_alone(who):
    foes = "add Vorn hp=9; add Guard x2 hp=9"
    table = Table(f"{PARTY}; {foes}; every 1 h damage {who} 3")
    table.play(f"{AWAY}; {foes}; wait 1 h")
    assert "Reminder, as what it names is not here" in table.said
    assert table["Vorn"]["hp"] == table["Guard 1"]["hp"] == 9
    table.play("switch 1; wait 1 h")
    assert table["Vorn" if who == "Vorn" else "Guard 1"]["hp"] == 6


def test_a_reminder_has_the_latest_name():
    table = Table(f"{PARTY}; add Vorn; in 1 h kill Vorn; rename Vorn Zed; {AWAY}")
    assert listed(table) == [(1, "kill Zed")]


def test_a_prepared_timer_starts_when_its_scene_opens_and_a_copy_does_not_double_it():
    table = Table(f"{PARTY}; prepare Cellar; in 10 min damage Ana 3; switch 1; wait 1 h")
    assert listed(table) == []
    table.play("switch Cellar; copy Vault; switch Vault; wait 1 h; switch Cellar; wait 1 h")
    assert table["Ana"]["hp"] == 27


def test_days_stop_what_repeats_more_often_than_daily():
    table = Table(f"{PARTY}; every 10 min roll 1d6; every 1 day damage Ana 1; every 3 say drip; days 3")
    assert "Stopped, as days pass: every 10 min" in table.said
    assert ([number for number, _ in listed(table)], table["Ana"]["hp"]) == ([2, 3], 27)


@pytest.mark.parametrize("passing", ["wait 6 min", "next 60"])
def test_time_that_both_halves_play_counts_once(passing):
    table = Table(f"{PARTY}; in 10 min say now; send Bo Roof; {passing}; switch Roof; {passing}")
    assert listed(table) == [(1, "say now")]
    assert "now" not in table.play("wait 3 min; switch 1; wait 3 min").said
    assert "now" in table.play("wait 1 min").said


def test_numbers_do_not_collide_between_scenes():
    table = Table(f"{PARTY}; in 9 say a; {AWAY}; in 1 h say b; in 9 say c; end; in 1 h say d; reopen Port")
    assert sorted(listed(table)) == [(2, "say b"), (3, "say c"), (4, "say d")]
    assert listed(table.play("cancel 2; switch 1")) == [(1, "say a"), (4, "say d")]


def test_a_threat_that_an_older_file_left_in_another_scene_is_listed_and_falls_due():
    campaign = Table(f"{PARTY}; {AWAY}; in 9 say here").campaign
    first = replace(campaign.encounters["1"], timers=(Timer(number=1, seconds=86400, do="damage Ana 3"),))
    table = Table(campaign=replace(campaign, encounters=campaign.encounters | {"1": first}))
    assert listed(table) == [(1, "say here"), (2, "damage Ana 3")]
    assert table.play("days 2")["Ana"]["hp"] == 27


@pytest.mark.parametrize(
    ("script", "filled"),
    [
        ("when Vorn falls tick Rout; damage Vorn 9", 0),
        ("when Vorn falls tick Rout; damage Vorn 10; revive Vorn; kill Vorn", 1),
        ("when Vorn dies tick Rout; rename Vorn Zed; kill Zed", 1),
        ("when Vorn falls tick Rout; flee Vorn", 0),
        ("when Vorn falls tick Rout; remove Vorn; add Vorn hp=3; kill Vorn", 0),
        ("when guards fall tick Rout; kill guard1,guard2", 0),
        ("when guards fall tick Rout; kill guard1,guard2; kill guard3", 1),
        ("when guards fall tick Rout; kill guard1; flee guard2; remove guard3", 1),
        ("when guards fall tick Rout; flee guards", 0),
        ("when guards fall tick Rout; rename guard3 Zed; kill guards", 0),
        ("when guard 2 falls tick Rout; kill guard2", 1),
    ],
)
def test_a_fall_sets_off_its_consequence_once(script, filled):
    table = Table(f"add Vorn hp=10; add Guard x3 hp=5; clock Rout 4; {script}")
    assert table.report["clocks"]["Rout"]["filled"] == filled


def test_a_fall_that_has_come_or_cannot_come_is_told():
    table = Table("add Vorn hp=10; add Orc hp=5; damage Orc 5; when Vorn falls heal them 4")
    assert "Orc" in table.refusal("when Orc falls say late")
    assert table.play("damage Vorn 10")["Vorn"]["hp"] == 4
    assert "nobody is left here to fall" in table.play("when Vorn falls say x; remove Vorn").said


_SCENES = ("1", "Port", "Roof", "Cave")
_MOVES = (
    *(f"{verb} {scene}" for verb in ("prepare", "switch", "switch", "copy", "reopen") for scene in _SCENES),
    *(f"send {who} {scene}" for who in ("Ana", "Bo") for scene in _SCENES),
    *("end", "next", "next 3", "wait 2 min", "wait 7 min", "wait 20 h", "days 1", "undo", "undo") * 3,
    *("rest players short", "rest players long", "in 2 say turns", "set", "set", "set") * 2,
)


@pytest.mark.parametrize("seed", sampled(range(15), one_in=4))
def test_a_timer_by_the_clock_fires_exactly_once_and_when_the_campaigns_time_reaches_it(seed, game, path):
    chance = random.Random(seed)
    play(game, PARTY)
    story = [({}, Counter())]  # after each step: when each timer is due, and how often it has fired
    for count in range(50):
        line, (due, fired) = chance.choice(_MOVES), story[-1]
        if line == "undo":
            if len(story) > 1:
                game.play("undo")
                story.pop()
            continue
        if line == "set":
            seconds = chance.choice([60, 300, 3600, DAY, 2 * DAY])
            line = f"in {seconds // 60} min remind t{count}"
            if game.campaign.encounter.preparing:
                line = "in 900 days remind prepared"
            else:
                due = due | {f"t{count}": report(game.campaign)["seconds"] + seconds}
        with suppress(Refusal):
            for applied in game.play(line):
                fired = fired + Counter(
                    event.values["text"] for event in applied.events if event.code == "reminded"
                )
                story.append((due, fired))
        shown, (due, fired) = report(game.campaign), story[-1]
        assert fired == {name: 1 for name, moment in due.items() if moment <= shown["seconds"]}, line
        waiting = [timer["command"].removeprefix("remind ") for timer in shown["timers"]]
        assert sorted(name for name in waiting if name in due) == sorted(due.keys() - fired.keys())
        assert len({timer["number"] for timer in shown["timers"]}) == len(waiting)
    assert Game(path).campaign == game.campaign


def test_a_fix_keeps_a_cancel_to_its_timer_in_another_scene(game):
    play(game, f"{PARTY}; in 1 h say bomb; {AWAY}; cancel 1; fix 4 before in 2 h say guards")
    assert [timer["command"] for timer in report(game.campaign)["timers"]] == ["say guards"]


def test_rent_that_cannot_be_paid_is_owed_and_goes_on():
    table = Table(f"{PARTY}; give party 10 mp; every 1 day spend party mp 8; {AWAY}; days 2")
    assert (table.said.count("Still owed"), table.report["stash"]) == (1, {"mp": 2})
    assert table.play("in 9 days spend party mp 500; give party 7 mp; days 1").report["stash"] == {"mp": 1}


@pytest.mark.parametrize(
    "line",
    [
        "si cae Vorn por la ventana",
        "when Vorn falls asleep",
        "when Vorn falls down the stairs",
        "if Vorn falls or flees the bell rings",
        "llega la ronda salvo si cae Vorn",
    ],
)
def test_a_sentence_about_another_kind_of_fall_sets_no_timer(line):
    with pytest.raises(Refusal):
        GmView(Table("add Vorn").campaign).understand(line)


@pytest.mark.parametrize(
    ("timers", "downs"),
    [
        ("in 1 min kill Ana", 3),
        ("in 66 seconds kill Ana", 0),
        ("when Bo falls kill Ana; in 1 min kill Bo", 3),
    ],
)
def test_the_forecast_runs_what_falls_due_within_its_turns(timers, downs):
    campaign = Table(f"{PARTY}; {timers}").campaign
    assert Forecast(campaign, turns=10).tally(range(3)).down["Ana"] == downs


def test_a_timer_finds_someone_who_is_brought_from_its_scene():
    table = Table(f"{PARTY}; add Vorn hp=9; in 1 h damage Vorn 3; {AWAY}; add Vorn; wait 1 h")
    assert table["Vorn"]["hp"] == 6


def test_the_campaigns_timer_may_be_written_by_hand_but_not_in_turns():
    file = 'format = 3\n[[timers]]\n{} = 60\ndo = "remind dawn"\n[encounters.Inn]\n'
    assert (
        "dawn" in Table("wait 1 min", campaign=read_campaign(file.format("seconds").encode()).campaign).said
    )
    assert "give only" in refusal_of(read_campaign, file.format("turns").encode())


@pytest.mark.parametrize("meanwhile", ["", "remove Orc"])
def test_a_consequence_that_becomes_a_reminder_is_told_in_words(meanwhile):
    table = Table(f"add Orc; next; clock Alarm 2; keep Alarm; when Alarm fills damage Orc 3; {meanwhile}")
    assert "Alarm will only remind you: Orc takes 3 damage." in table.play("prepare Cave").said
    (timer,) = table.play("switch Cave; add Orc").scene.all_timers()
    assert say(describe(table.analysis, timer)) == "When Alarm fills, remember: Orc takes 3 damage."
    assert table.play("tick Alarm 2").said.endswith("is not here: Orc takes 3 damage.")
    assert table["Orc"]["hp"] == 20


def test_a_prepared_timer_for_someone_who_has_gone_is_told_in_words_and_hits_no_namesake():
    table = Table("next; prepare Cave; add Orc; in 5 min damage Orc 3; remove Orc; switch Cave; add Orc")
    assert table.play("wait 6 min").said.endswith("is not here: Orc takes 3 damage.")
    assert table["Orc"]["hp"] == 20
