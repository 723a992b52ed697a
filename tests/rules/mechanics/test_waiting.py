import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules import RollsNeeded
from rules.model.records import replace
from tests.support.commands import runs_of, start_under, under_every_game
from tests.support.table import Table, play

CAMP = "add Ana player hp=30 fortitude=3 strength=4; add Orc hp=30 fortitude=3 strength=4"
# Nothing that these leave behind rolls or hurts.
_QUIET = [
    "condition <W> lit for <N> min",
    "condition <W> dazed <N>",
    "condition <O> slow 25 idle",
    "condition <W> marked until=<O>",
    "condition <O> ready through=<O>",
    "condition <W> big <T>+=<N> for 1 hour",
    "condition <O> concentrating for 2 min",
    "condition <W> held by=<O>",
    "condition <W> exhaustion +1",
    "track <W> arrows <N> back=turn",
    "track <W> strain 9 fills back=turn",
    "spend <W> arrows",
    "mark <W> strain 2",
    "set <W> hp=<N>",
    "set <O> regen=1",
    "place Attic fire 3 for <N> min",
    "place Attic Acid 3 <N>",
    "every <N> min heal <W> 1",
    "every <N> mark <O> strain",
    "in <N> min condition <W> woken for 1 min",
    "in <N> spend <O> arrows",
    "rule own_turns=true",
    "pass",
    "pass",
    "next",
]
_ANY = [
    *_QUIET,
    "condition <W> held save=<T>",
    "hazard guard1 fire 3 for 2 hours",
    "hold guard2",
    "prolonged guard3 <T> 40",
    "condition <W> mending days=1",
    "rule day_heals=<N>",
    "wait 23 hours",
    "remove Ana",
]


def after(game_name, script):
    table = Table(";".join(start_under(game_name)))
    for line in script:
        table.attempt(line)
    return table.campaign


@pytest.mark.slow
@under_every_game
@settings(max_examples=12)
@given(script=runs_of(_ANY, 16), first=st.integers(1, 90), second=st.integers(1, 90))
def test_waiting_twice_is_waiting_once_for_the_sum(game_name, script, first, second):
    start = after(game_name, script)
    twice = Table(f"wait {first} min; wait {second} min", campaign=start)
    once = Table(f"wait {first + second} min", campaign=start)
    assume(once.campaign.position == start.position)  # an NPC's dice fall differently in two steps
    assert twice.campaign == once.campaign


@pytest.mark.slow
@under_every_game
@settings(max_examples=12)
@given(script=runs_of(_QUIET, 16), turns=st.integers(10, 30))
def test_a_quiet_wait_leaves_what_stepping_would(game_name, script, turns):
    start = after(game_name, script)
    waited, stepped = Table(f"wait {turns} turns", campaign=start), Table(f"next {turns}", campaign=start)
    assert waited.report == stepped.report | {"turn": start.encounter.turn}
    assert waited.campaign.encounter == replace(stepped.campaign.encounter, turn=start.encounter.turn)


@pytest.mark.parametrize(
    ("words", "seconds"),
    [
        ("10 min", 600),
        ("10min", 600),
        ("10m", 600),
        ("a minute", 60),
        ("half an hour", 1800),
        ("media hora", 1800),
        ("1 hour 30 min", 5400),
        ("an hour and a half", 5400),
        ("dos horas", 7200),
        ("2 days", 172_800),
        ("for a week", 604_800),
        ("100 seconds", 102),
        ("20 rounds", 120),
    ],
)
def test_a_length_is_read_as_it_is_said(words, seconds):
    assert Table(f"wait {words}").report["seconds"] == seconds


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("wait 10", "`wait 10 min`"),
        ("wait 10 mn", "no unit of time"),
        ("wait 0 min", "from 1 turn"),
        ("wait 1000 days", "999 days"),
        ("wait 1.7 hours", "whole number"),
        ("prolonged Ana strength 9 for 2 hours", "days=N"),
        ("in 5 min wait 1 hour", "cannot go inside"),
    ],
)
def test_refusals(line, problem):
    assert problem in Table(CAMP).refusal(line)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("hazard Ana fire 3", "Ana is caught in fire"),
        ("place Hall fire 3; move Ana Hall", "Ana is caught in fire"),
        ("keep Orc; hold Orc", "Orc has no air"),
        ("system srd51; damage Ana 30", "Ana is in danger (dying)"),
    ],
)
def test_no_time_passes_while_the_party_is_in_danger(script, cause):
    table = Table(f"{CAMP}; {script}")
    assert cause in table.refusal("wait 5 min")
    assert cause in table.refusal("rest all short")


def test_actions_stand_still():
    table = Table(f"{CAMP}; prolonged Ana strength 9 for 1 min as=Dig")
    before = table.report
    assert table.play("wait 1 hour").report == before | {"seconds": 3600}
    assert "stand still meanwhile: Dig" in table.said
    assert before["actions"]["Dig"]["turns"] == 10


def test_less_than_a_minute_is_played_as_turns_in_one_step(game):
    play(game, f"{CAMP}; hazard Ana fire 3")
    depth, (step,) = game.undo_depth, game.play("wait 3 turns")
    assert (step.campaign.party["Ana"].hp, step.campaign.encounter.turn, game.undo_depth) == (
        21,
        3,
        depth + 1,
    )


def test_a_condition_that_a_save_ends_is_taken_as_saved():
    assert Table(f"{CAMP}; condition Ana held save=strength; wait 1 min")["Ana"]["conditions"] == {}


def test_timers_fall_due_in_order_and_a_danger_stops_the_wait():
    table = Table(f"{CAMP}; in 40 min say c; every 15 min say a; in 20 min say b; in 41 min choke Ana")
    table.play("wait 2 hours")
    assert [each.values["text"] for each in table.events if "text" in each.values] == list("abac")
    assert "with 1 h 19 min left. In danger: Ana" in table.said
    assert [(each["turns"], each["every"]) for each in table.report["timers"]] == [(40, 150)]


def test_too_many_timers_are_refused():
    table = Table(f"{CAMP}; every 1 min heal Ana 1")
    assert "more than 1000 timers" in table.refusal("wait 1001 min")
    assert "more than 1000 timers" in table.play("every 1 day say a; every 1 day say b").refusal("days 501")
    assert table.play("wait 1000 min").report["seconds"] == 60_000


def test_waits_and_rests_add_up_to_days():
    table = Table(
        f"{CAMP}; rule day_heals=2; damage Ana 9; condition Ana ill days=1; wait 15 hours; rest all long"
    )
    assert (table.report["day"], table["Ana"]["hp"]) == (0, 21)
    table.play("wait 61 min")
    assert (table.report["day"], table["Ana"]["hp"], table["Ana"]["conditions"]) == (1, 23, {})
    assert table.report["seconds"] == 24 * 3600 + 60


def test_days_run_what_was_given_in_minutes_also_for_those_elsewhere():
    table = Table(
        f"{CAMP}; condition all lit for 30 hours; remove Ana; in 5 hours damage Orc 4; in 2 kill Orc"
    )
    table.play("days 1; add Ana")
    assert table["Ana"]["conditions"] == table["Orc"]["conditions"] == {"lit": 3600}
    assert table["Orc"]["hp"] == 26


def test_days_stop_at_a_danger():
    table = Table(f"{CAMP}; in 30 hours hazard Ana fire 3; days 5")
    assert (table.report["day"], table.report["seconds"]) == (1, 30 * 3600)
    assert table.said.startswith("Time passes: 1 day, to day 1.")


def test_days_offer_to_end_what_is_counted_in_turns(game):
    play(game, f"{CAMP}; condition Ana dazed 3; condition Ana cursed; hazard Orc fire 1 4")
    (offer,) = game.play("days 1")[0].offers
    table = Table(offer.line, campaign=game.campaign)
    assert (table["Ana"]["conditions"], table["Orc"]["hazards"]) == ({"cursed": None}, {})


def test_a_timer_asks_the_table_for_its_roll():
    table = Table(f"{CAMP}; in 10 min roll Ana strength else damage them 5")
    with pytest.raises(RollsNeeded):
        table.play("wait 1 hour")
    assert table.play("rolled Ana 0; wait 1 hour")["Ana"]["hp"] == 25


def test_a_timers_attack_can_be_settled_again_and_the_turn_stands(game):
    play(
        game,
        "system srd51; add Orc; add Elf ac=5; weapon Orc axe 3; in 1 attack Orc Elf; rolled Orc 15; next",
    )
    assert game.campaign.encounter.characters["Elf"].hp == 17
    game.play("blow miss")
    assert (game.campaign.encounter.characters["Elf"].hp, game.campaign.encounter.turn) == (20, 1)


def test_the_time_survives_ending_forgetting_and_reopening():
    table = Table("prepare A; next 3; prepare B; next 2; prepare C; end A; reopen C; forget B")
    assert table.report["seconds"] == 30


def test_the_halves_of_a_split_party_share_their_time(game):
    play(game, "add Ana player; add Bo player; prepare Roof; next; send Bo Tunnel; wait 1 hour")
    (offer,) = game.play("switch Tunnel")[0].offers
    assert offer.line == "wait 1 h"
    table = Table(offer.line, campaign=game.campaign)
    assert table.report["seconds"] == 3606
    assert table.play("next; switch Roof; next").report["seconds"] == 3612


HEROES = "system srd51; add Ana player hp=30 hit-dice=5/5; damage Ana 20"


def test_a_short_rest_names_whoever_is_still_hurt_and_used_no_dice():
    assert "Still hurt, and used no hit-dice: Ana." in Table(f"{HEROES}; rolled Ana 0; rest Ana short").said


def test_a_short_rest_takes_what_the_players_call_out():
    table = Table(f"{HEROES}; rolled Ana 9 2; rest Ana short")
    assert (table["Ana"]["hp"], table["Ana"]["traits"]) == (19, {"hit-dice": 3})
    with pytest.raises(RollsNeeded):
        table.play("rest Ana short ask")
    assert "has only 3, not 4" in table.play("rolled Ana 9 4").refusal("rest Ana short")


def test_a_long_rest_needs_a_hit_point():
    table = Table(f"{HEROES}; damage Ana 10; condition Ana stable")
    assert "0 hit points: Ana" in table.refusal("rest Ana long")


def test_a_rest_that_is_broken_gives_nothing():
    table = Table(f"{HEROES}; in 3 hours hazard Ana fire 2; rest Ana long")
    assert (table["Ana"]["hp"], table.report["seconds"]) == (10, 3 * 3600)


@pytest.mark.parametrize(("game_name", "left"), [("srd51", 2), ("srd52", 5)])
def test_a_long_rest_that_ends_the_day_refills_once(game_name, left):
    table = Table(
        f"{HEROES}; system {game_name}; wait 20 hours; spend Ana hit-dice 5; condition Ana exhaustion 3"
    )
    table.play("rest Ana long")
    assert (table.report["day"], table["Ana"]["traits"]["hit-dice"]) == (1, left)
    assert table["Ana"]["levels"] == {"exhaustion": 2}


def test_a_rest_names_the_conditions_that_it_leaves():
    table = Table("system srd51; add Ana player; condition Ana paralyzed; condition Ana exhaustion level=2")
    said = table.play("rest Ana long").said
    assert "Ana still has: paralyzed." in said and "still has: exhaustion" not in said
