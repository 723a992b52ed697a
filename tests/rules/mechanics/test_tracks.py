import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns import Game, create, packs
from rules import new_campaign
from tests.support.commands import under_every_game
from tests.support.table import Table, play

ARCHER = "add Ana player arrows=12/20 strength=4; track Ana strain 6 fills"


def now(table, name="Ana"):
    return {track: each["now"] for track, each in table[name]["tracks"].items()}


@pytest.mark.parametrize(
    ("script", "arrows", "strain"),
    [
        ("spend Ana arr 2; mark Ana stra 2", 10, 2),
        ("spend Ana arrows all; spend Ana strain", 0, 1),
        ("regain Ana arrows; mark Ana strain 5; clear Ana strain 2", 13, 3),
        ("regain Ana arrows all; mark Ana strain 5; clear Ana strain", 20, 0),
        ("mark Ana strain 5; clear Ana strain all; set Ana arrows=99", 20, 0),
        ("spend Ana arrows 10d6+12; set Ana strain+=9", 0, 6),
        ("track Ana arrows 5", 5, 0),
        ("track Ana arrows +10; regain Ana arrows all", 30, 0),
        ("gastar Ana arrows 3; marcar Ana strain; recuperar Ana arrows", 10, 1),
        ("mark Ana strain 3; clear Ana", 12, 3),
    ],
)
def test_changes(script, arrows, strain):
    assert now(Table(f"{ARCHER}; {script}")) == {"arrows": arrows, "strain": strain}


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("spend Ana arrows 13", "only 12 arrows left, not 13"),
        ("mark Ana strain 7", "room for only 6 more strain"),
        ("regain Ana strain 2", "`mark Ana strain 2` or `clear Ana strain 2`"),
        ("mark Ana arrows", "`spend Ana arrows 1` or `regain Ana arrows 1`"),
        ("clear Ana arrows 2", "`spend Ana arrows 2` or `regain Ana arrows 2`"),
        ("spend Ana arrows -2", "`spend Ana arrows 2`"),
        ("spend Ana arows", "Try arrows"),
        ("spend Ana strength", "“track Ana strength 10”"),
        ("damage Ana 2 strain", "`spend Ana strain 2`"),
        ("set Ana gold=12/10", "more than the maximum"),
        ("set Ana strength=1000", "0 to 999"),
        ("track Ana gold", "Give its maximum"),
        ("track Ana gold 1000000", "999999"),
    ],
)
def test_refusals(line, problem):
    assert problem in Table(ARCHER).refusal(line)


def test_a_track_is_a_trait():
    table = Table(f"{ARCHER}; set Ana dice=auto; track Ana strength 9; spend Ana strength; roll Ana strength")
    assert table.rolls[0].request.dice == 3
    assert table.play("track Ana strength none")["Ana"]["traits"]["strength"] == 3
    assert now(table.play("set Ana arrows=none")) == {"strain": 0}


def test_it_goes_up_to_999999():
    table = Table("add Ana gold=0/999999; set Ana gold=5000; set Ana gold+=2000; spend Ana gold 1500")
    assert now(table) == {"gold": 5500}


def test_a_template_gives_its_tracks_to_each_copy():
    table = Table("template Imp darts=2/3; track Imp reaction 1 back=turn; add Imp x2; spend imp1 reaction")
    assert now(table.play("add Imp x1 alike"), "Imp 3") == {"darts": 2, "reaction": 1}


def test_a_track_that_the_game_knows_keeps_its_form_and_is_not_clipped():
    table = Table("system d100; add Ana sanity=55% suerte=40; spend Ana cordura 5; set Ana luck=120")
    assert table["Ana"]["traits"] == {"sanity": "50%", "suerte": 120}
    assert table["Ana"]["tracks"]["suerte"] == {"now": 120, "max": 99}


def test_set_runs_none_of_the_packs_commands():
    tracks = now(Table("system blades; add Ana player; set Ana stress+=9"))
    assert tracks == {"stress": 9, "trauma": 0, "coin": 0, "xp": 0, "healing": 0}


def test_the_fourth_trauma_retires_them():
    table = Table("system blades; add Ana player trauma=3; mark Ana stress 12")
    assert (now(table), table["Ana"]["conditions"]) == (
        {"stress": 0, "trauma": 4, "coin": 0, "xp": 0, "healing": 0},
        {"retired": None},
    )


def test_only_players_get_the_games_tracks():
    assert now(Table("system blades; add Ana")) == {}


def test_a_session_raises_fate_points_and_never_lowers_them():
    table = Table("system fate; add Ana player refresh=2; add Bo player; spend Ana fate 2; regain Bo fate 4")
    table.play("remove Ana; session; add Ana")
    assert (now(table)["fate"], now(table, "Bo")["fate"]) == (2, 7)


def test_a_consequence_is_used_whole_and_outlasts_the_scene():
    table = Table("system fate; add Ana player will=+3; mark Ana moderate 3; mark Ana mental 6; end")
    assert (now(table)["moderate"], now(table)["mental"]) == (4, 0)
    assert "room for only 2" in table.refusal("mark Ana mild 3")


def test_a_kept_clock_takes_its_consequence_along():
    table = Table("add Ana player; prepare A; clock Heat 4; when Heat fills condition Ana wanted; keep Heat")
    table.play("in 9 tick Heat; next; prepare B; tick Heat 4; switch A; end; forget Heat; reopen A; next 8")
    assert table["Ana"]["conditions"] == {"wanted": None}
    assert "Skipped" in table.said


def test_a_clock_is_not_kept_over_a_namesake():
    table = Table("prepare A; clock Heat 4; prepare B; clock heat 6")
    assert "A has a clock called" in table.refusal("keep heat")


_COUNTING = """
extends = "{game}"
[tracks]
turns_begun = {{ max = 999999, start = 0, players = true, back = "turn", regains = 1 }}
naps = {{ max = 999, start = 0, players = true, back = "short", regains = 1 }}
nights = {{ max = 999, start = 0, players = true, back = "long", regains = 1 }}
dawns = {{ max = 999, start = 0, players = true, back = "day", regains = 1 }}
"""
_STEPS = [
    "pass",
    "pass",
    "pass",
    "next",
    "rest all short",
    "rest all long",
    "wait 11 hours",
    "days 1",
    "undo",
]


@pytest.mark.slow
@under_every_game
@settings(max_examples=4)
@given(lines=st.lists(st.sampled_from(_STEPS), min_size=14, max_size=14), own_turns=st.booleans())
def test_each_refill_happens_exactly_once(game_name, lines, own_turns):
    with tempfile.TemporaryDirectory() as folder:
        pack, path = Path(folder, "counting.toml"), Path(folder, "game.toml")
        pack.write_text(
            _COUNTING.format(game=game_name) + f"[initiative]\nown_turns = {str(own_turns).lower()}"
        )
        create(path, packs.under(new_campaign(), str(pack)))
        game = play(Game(path), "add Ana player; add Bo player; add Cy player")
        counts = [
            (0, 0, 0)
        ]  # after each step in force: short rests, long ones, and whole days given by `days`
        for line in lines:
            if line == "undo":
                if len(counts) > 1:
                    game.play(line)
                    counts.pop()
                continue
            day, (naps, nights, days) = game.campaign.day, counts[-1]
            game.play(line)
            nights += line == "rest all long" or game.campaign.day > day
            counts.append((naps + (line == "rest all short"), nights, days + (line == "days 1")))
        table, (naps, nights, days) = Table(campaign=game.campaign), counts[-1]
        turns = (table.report["seconds"] - days * 24 * 3600) // 6
        for name in table.names:
            begun = turns + (name in game.campaign.encounter.round.begun)
            wanted = {
                "turns_begun": begun,
                "naps": naps + nights,
                "nights": nights,
                "dawns": game.campaign.day,
            }
            assert wanted.items() <= now(table, name).items()


def test_numbered_tracks_are_no_slips_for_each_other():
    assert "mean" not in Table("add Bo slots1=4/4; set Bo slots2=3/3").said
