import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.foresight.assumptions import assumptions
from rules.foresight.forecast import future, tallies
from rules.model.records import replace
from rules.views.forecast import report_forecast
from tests.support.commands import scripts_under, under_every_game
from tests.support.table import Table
from tui.words.phrases import say

DUEL = "system srd52; add A player hp=20 ac=12 at_zero=down; add B hp=20 ac=12; weapon all axe 1d12+3 bonus=5"


def forecast(script, turns=10, futures=1000):
    table = Table(script)
    *_, tally = tallies(table.campaign, turns, futures)
    return report_forecast(table.scene, tally, turns, [])


def within_margin(found, chance):
    return pytest.approx(chance, abs=found["margin"])


def test_it_agrees_with_the_exact_odds_of_dying():
    script = "system srd52; add Ana player; damage Ana 20"
    found = forecast(script)
    exact = Table(script)["Ana"]["effects"]["dying"]["chances"]
    assert found["characters"]["Ana"]["dead"] == within_margin(found, exact["dead"])
    assert found["standing"]["players"] == within_margin(found, exact["revived"])


def test_it_agrees_with_the_exact_odds_of_an_action_and_its_consequence():
    script = "add Ana player strength=6; prolonged Ana strength 10 3 as=Hang; when Hang fails fall Ana 9"
    found = forecast(script)
    assert found["characters"]["Ana"]["down"] == within_margin(found, 1 - Table(script)["Hang"]["chance"])


def test_it_agrees_with_the_exact_odds_of_a_blow():
    found = forecast("system srd51; add A player; add B hp=1 ac=15; weapon A axe 5 bonus=6", turns=2)
    assert found["characters"]["B"]["dead"] == within_margin(found, 1 - 0.4**2)


@pytest.mark.slow
def test_a_mirrored_duel_favours_only_whoever_strikes_first():
    first, second = forecast(DUEL, 50), forecast(f"{DUEL}; order B up", 50)
    assert first["standing"]["players"] > 0.5 + first["margin"]
    assert first["standing"]["players"] == pytest.approx(
        second["standing"]["npcs"], abs=2**0.5 * first["margin"]
    )
    assert sum(first["standing"].values()) == pytest.approx(1)


def test_whoever_has_acted_does_not_strike_again_in_this_turn():
    script = "system srd51; add A player hp=1 ac=1; add B hp=1 ac=1; weapon all axe 5 bonus=9; pass"
    assert forecast(script, 1, 200)["standing"]["players"] > 0.9
    assert forecast(f"{script}; pass", 1, 200)["standing"]["players"] < 0.1


def test_allies_fight_for_the_players_and_the_fled_are_left_alone():
    found = forecast(f"{DUEL}; flee A; add Wolf ally hp=999 ac=30; weapon Wolf bite 50 bonus=30", futures=20)
    assert (found["characters"]["A"]["down"], found["standing"]) == (0, {"players": 1, "npcs": 0})


def test_it_ignores_typed_results_and_the_campaigns_dice():
    plain, typed = Table(DUEL).campaign, replace(Table(f"{DUEL}; rolled A 1 1 1 1").campaign, seed=9)
    for number in range(5):
        one, other = ([each.hp for each in future(it, number, 3).values()] for it in (plain, typed))
        assert one == other


@pytest.mark.parametrize(
    ("script", "told"),
    [
        ("add A", "Nobody has a weapon"),
        (f"{DUEL}; add C ac=5", "No weapon, so fists (0): C."),
        (f"{DUEL}; set B ac=none", "No ac, so 10: B."),
        ("add A player dexterity=3; add B; weapon all axe 1", "No strength, so they never attack: A."),
        ("add A player; add B; weapon all axe 1", "No dexterity, so they never parry: A, B."),
        (f"{DUEL}; set B ally", "Only one side"),
    ],
)
def test_it_says_what_it_assumed(script, told):
    assert told in " ".join(say(each.message) for each in assumptions(Table(script).scene))


@pytest.mark.slow
@under_every_game
@settings(max_examples=settings().max_examples // 5)
@given(data=st.data())
def test_any_scene_can_be_played_on(game_name, data):
    table = Table()
    for line in data.draw(scripts_under(game_name)):
        table.attempt(line)
    assert all(say(each.message) for each in assumptions(table.scene))
    assert all(0 <= each.hp <= each.max_hp for each in future(table.campaign, 0, 4).values())
