import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.forecast_process import tallies
from rules.foresight.assumptions import assumptions
from rules.foresight.even_dice import EvenDice
from rules.foresight.forecast import Forecast
from rules.foresight.shortcuts import Turns
from rules.foresight.tactics import Tactics
from rules.model.records import replace
from rules.views.forecast import report_forecast
from rules.views.gm import GmView
from tests.support.commands import scripts_under, under_every_game
from tests.support.table import Table
from tui.words.phrases import say

DUEL = "system srd52; add A player hp=20 ac=12 at_zero=down; add B hp=20 ac=12; weapon all axe 1d12+3 bonus=5"


def forecast(script, turns=10, futures=1000):
    table = Table(script)
    return report_forecast(
        GmView(table.campaign), Forecast(table.campaign, turns).tally(range(futures)), turns, []
    )


def future(campaign, number, turns):
    return Forecast(campaign, turns).future(number).step.cast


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
    first, second = (forecast(f"{DUEL}; initiative A {score}; initiative B 5", 50) for score in (9, 1))
    assert first["standing"]["players"] > 0.5 + first["margin"]
    assert first["standing"]["players"] == pytest.approx(
        second["standing"]["npcs"], abs=2**0.5 * first["margin"]
    )
    assert sum(first["standing"].values()) == pytest.approx(1)


@pytest.mark.parametrize(("script", "first"), [("", 0.525), ("initiative B 16", 0.2), ("spotlight B", 0)])
def test_initiative_that_is_yet_to_be_rolled_is_rolled_in_each_future(script, first):
    """Whoever strikes first wins, and a tie goes by the list."""
    duel = "system srd51; add A ally hp=1; add B hp=1; ability all zap do damage them 5"
    found = forecast(f"{duel}; {script}", 1)
    assert found["standing"]["players"] == within_margin(found, first)


def test_the_prone_stand_up_to_strike():
    script = "system srd51; add A player; add B hp=1 ac=15; weapon A axe 5 bonus=4; condition A prone"
    found = forecast(script, 1)
    assert found["characters"]["B"]["dead"] == within_margin(found, 0.5)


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
    assert all(0 <= each.hp <= each.full_hp for each in future(table.campaign, 0, 4).values())
    quick, thorough = both_ways(table.campaign, 0, 4)
    assert quick == thorough


DRAGON = "system srd51; add Dragon hp=999 ac=30; add Ana hp={hp} ac=30 ally"


@pytest.mark.slow
def test_it_agrees_with_the_exact_odds_of_a_recharging_breath():
    """Three breaths drop her. The first is sure, and each of the next four turns has one chance in three."""
    found = forecast(f"{DRAGON.format(hp=30)}; ability Dragon breath recharge=5 do damage them 10", turns=5)
    fewer_than_two = (2 / 3) ** 4 + 4 * (1 / 3) * (2 / 3) ** 3
    assert found["characters"]["Ana"]["down"] == within_margin(found, 1 - fewer_than_two)


@pytest.mark.slow
def test_it_agrees_with_the_exact_odds_of_paralysing_claws():
    """Ana kills on any roll but a 1, in each turn in which she is not paralyzed."""
    found = forecast(
        "system srd51; add Ghoul hp=1 ac=1; add Ana ally hp=999 ac=11; weapon Ana axe 5 bonus=9;"
        "weapon Ghoul claws 1 then condition them paralyzed unless=con dc=11; initiative all 1",
        turns=2,
    )
    paralyzed, kills = 0.5 * 0.5, 0.95
    dead = (1 - paralyzed) * (kills + (1 - kills) * (1 - paralyzed) * kills)
    assert found["characters"]["Ghoul"]["dead"] == within_margin(found, dead)


@pytest.mark.parametrize(
    ("given", "lost"),
    [
        ("weapon Dragon bite 0; ability Dragon a do damage them 3; ability Dragon b do damage them 7", 7),
        ("ability Dragon a do damage them 3; ability Dragon b do damage them 7 fire; set Ana immune.fire", 3),
        ("ability Dragon a do damage them 3; ability Dragon b timing=extra do damage them 7", 10),
        ("ability Dragon a timing=between do damage them 4", 4),
        ("ability Dragon a timing=reaction do damage them 4", 0),
        ("ability Dragon a uses=1 left=0 do damage them 4", 0),
    ],
)
def test_each_takes_the_ready_action_that_hurts_most_and_what_comes_beside_it(given, lost):
    found = forecast(f"{DRAGON.format(hp=99)}; {given}", turns=1, futures=5)
    assert found["characters"]["Ana"]["hp_lost"] == lost


@pytest.mark.parametrize(("other", "best"), [("1d4", "a"), ("1d20-3", "a"), ("1d20+3", "b"), ("30", "b")])
def test_the_most_harmful_ability_is_found_whether_its_rival_is_near_or_far(other, best):
    given = f"ability Dragon a do damage them 1d20; ability Dragon b do damage them {other}"
    table = Table(f"{DRAGON.format(hp=99)}; {given}")
    cast = {character.name: character for character in table.scene.cast.values()}
    choices = {name: [cast["Ana"]] for name in "ab"}
    assert Tactics(table.campaign).most_harmful(cast["Dragon"], choices) == best


@pytest.mark.parametrize(("flat", "best"), [(15, "a"), (17, "b")])
def test_a_save_for_half_is_weighed_to_within_a_point(flat, best):
    """6d6 with an even chance of half comes to 15.6."""
    given = f"ability Mage a do damage them 6d6 save=dex dc=11; ability Mage b do damage them {flat}"
    table = Table(f"system srd51; add Mage; add Ana player dex=10; {given}")
    mage, ana = table.scene.cast.values()
    assert Tactics(table.campaign).most_harmful(mage, {name: [ana] for name in "ab"}) == best


def test_even_dice_show_every_face_between_tries_and_are_unrelated_within_one():
    dice, tries = EvenDice(), []
    for _ in range(600):
        tries.append(dice.throw("", 2, 6))
        dice.start_the_next_try()
    assert [sorted(faces) for faces in zip(*tries[:6], strict=True)] == [[1, 2, 3, 4, 5, 6]] * 2
    assert sum(first == second for first, second in tries) == pytest.approx(100, abs=25)


def test_a_breath_catches_as_many_as_it_says_and_the_fight_has_a_length():
    script = (
        "system srd51; add Dragon; add Imp x4 ally hp=5; ability Dragon breath targets=3 do damage them 9"
    )
    assert sum(each["dead"] for each in forecast(script, 1, 20)["characters"].values()) == pytest.approx(3)
    assert forecast(script, 5, 20)["median_turns"] == 2


def test_a_fallen_friend_is_healed_before_anything_else():
    script = (
        "system srd51; add Cleric ally; add Bo ally at_zero=down; add Orc hp=50; damage Bo 20;"
        "ability Cleric cure uses=1 do heal them 5; ability Cleric smite do damage them 10; initiative all 1"
    )
    found = forecast(script, 2, 5)["characters"]
    assert (found["Bo"]["down"], found["Orc"]["hp_lost"]) == (0, 10)


def test_it_names_what_it_cannot_play():
    script = f"{DUEL}; ability B fly; ability B glare do condition them prone; ability B zap do damage them 1"
    assert forecast(script, 1, 1)["ignored"] == {"B": ["fly", "glare"]}
    assert "Not played for B: fly, glare." in [say(each.message) for each in assumptions(Table(script).scene)]


@pytest.mark.slow
def test_it_is_the_same_on_any_number_of_cores():
    campaign = Table(f"{DUEL}; ability B zap recharge=5 do damage them 3d6").campaign
    *_, one = tallies(campaign, 1, cores=1)
    *_, three = tallies(campaign, 1, cores=3)
    assert one == three == Forecast(campaign, 1).tally(range(1000))


def both_ways(campaign, number, turns):
    forecast = Forecast(campaign, turns)
    return [
        (each.step.cast, each.ended_in) for each in (forecast.future(number), forecast.future(number, Turns))
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    "twist",
    [
        "",
        "initiative orc shared; pass",
        "set orc1 regen=3 at_zero=down; hazard hero1 fire 1d4",
        "weapon orc axe 1d6 then condition them stunned until=self",
        "condition hero2 held save=con dc=15; track orc2 rage 2 back=turn; attack orc3 hero3",
        "ability hero1 grip concentration do condition them paralyzed 3; use hero1 grip orc1",
        'set hero1 spell-dc=13; use hero1 "spirit guardians" orc1-2; use orc3 bless orc',
        'set hero spell-dc=11; use hero3 "hold person" hero1-2 level=3; set all hp=60 max_hp=60',
        "condition orc1 stunned until=hero3; condition hero1 restrained by=orc2; hold hero2",
        "ability hero1 cure do heal them 4; ability orc1 roar timing=between do damage them 1d4",
    ],
)
def test_the_shortcuts_change_nothing(twist):
    script = (
        "system srd51; add Hero x3 player dice=auto hp=9 ac=12; add Orc x3 hp=9 ac=12; weapon all axe 1d8"
    )
    campaign = Table(f"{script}; {twist}").campaign
    for number in range(15):
        quick, thorough = both_ways(campaign, number, 8)
        assert quick == thorough


@pytest.mark.parametrize("weapon", ["axe 1d6+1 bonus=5 times=2", "axe 2d4! bonus=5"])
def test_dice_that_have_fallen_before_give_what_the_rules_would(weapon):
    script = f"system srd51; add Guard x2 ally hp=20 ac=12; add Orc x2 hp=20 ac=12; weapon all {weapon}"
    played = Forecast(Table(f"{script}; set orc2 ac=18; weapon guard2 axe 1d12 bonus=1").campaign, 3)
    for number in range(20):
        assert played.future(number).step.cast == played.future(number, Turns).step.cast


def test_it_casts_the_books_spells_from_their_slots_and_names_what_it_leaves_out():
    spells = 'ability Ilsa "magic missile"; ability Ilsa shield; ability Ilsa "healing word"'
    script = f"system srd51; add Ilsa player spell-modifier=3; track Ilsa slots1 2; {spells}; add Ogre hp=99"
    campaign = Table(f"{script}; condition Ogre stunned; set Ogre ac=99").campaign
    played = future(campaign, 0, 9)
    assert 12 <= 99 - played["Ogre"].hp <= 30  # two slots, of three darts each
    assert GmView(campaign).left_out_of_the_forecast() == {"Ilsa": ["shield"]}
    assumed = [say(assumption.message) for assumption in GmView(campaign).assumptions()]
    assert "healing word" not in " ".join(assumed)


def test_it_plays_the_circumstances_that_are_on_by_default_and_names_the_rest():
    script = "system srd51; add Ana player hp=99; add Golem hp=99 ac=1; weapon Ana axe 9 slashing bonus=5"
    script += '; circumstance Golem "nonmagical immunity"; circumstance Golem "pack tactics"'
    found = forecast(script, 3, 5)
    assert found["characters"]["Golem"]["hp_lost"] == 0
    assert found["ignored"] == {"Golem": ["pack tactics"]}
    assert forecast(f"{script}; circumstance Ana magical", 3, 5)["characters"]["Golem"]["hp_lost"] > 9


def test_magic_resistance_counts_against_a_spell():
    script = 'system srd51; add Ilsa player hp=99 spell-dc=11; ability Ilsa "sacred flame"; add Imp hp=999'
    plain, resisting = (
        forecast(script + more, 10, 20)["characters"]["Imp"]["hp_lost"]
        for more in ("", '; circumstance Imp "magic resistance"')
    )
    assert resisting == pytest.approx(plain / 2, rel=0.3)  # it fails a quarter of its saves, and not half


def test_it_gives_the_chance_that_no_player_dies():
    found = forecast("system srd52; add Ana player; add Bo player; damage players 20", futures=300)
    lives = [1 - found["characters"][name]["dead"] for name in ("Ana", "Bo")]
    assert found["nobody_dies"] == within_margin(found, lives[0] * lives[1])
    assert found["nobody_dies"] < min(lives)


def test_allies_and_players_who_were_dead_already_are_not_deaths_to_come():
    script = "system srd51; add Ana player; add Bo player; damage Bo 99; add Pet ally; hazard Pet fire 50"
    found = forecast(script, futures=2)
    assert (found["characters"]["Pet"]["dead"], found["nobody_dies"], found["xp"]) == (1, 1, None)


def test_it_cannot_judge_a_fight_in_which_the_players_have_no_attacks():
    script = "system srd51; add Ana player; add Orc; weapon Orc axe 1d12 bonus=5"
    assert forecast(script, futures=1)["nobody_dies"] is None
    assert "cannot judge this fight" in say(GmView(Table(script).campaign).assumptions()[0].message)
    assert forecast(f"{script}; ability Ana zap do damage them 99", futures=1)["nobody_dies"] is not None


@pytest.mark.parametrize("game", ["srd51", "srd52"])
def test_the_foes_xp_stands_beside_the_budget_of_the_players_levels(game):
    party = "add Ana player level=5; add Bo player level=3; add Cy player; add Pet ally xp=50 level=9"
    found = forecast(f"system {game}; {party}; add Orc x3 xp=100; add Rat; damage orc1 99", 1, 1)
    assert found["xp"] == {
        "foes": 200,
        "low": 650,
        "moderate": 975,
        "high": 1500,
        "without_xp": ["Rat"],
        "without_level": ["Cy"],
    }


def test_the_standard_game_has_no_budget():
    assert forecast("add Ana player level=5; add Orc xp=100", 1, 1)["xp"] is None


@pytest.mark.parametrize(
    "given", ["ability Dragon legendary resistance uses=2", "track Dragon legendary-resistance 2"]
)
def test_legendary_resistance_turns_failed_saves_until_it_is_spent(given):
    blast = "ability Ana blast do damage them 10 save=dex dc=40"
    found = forecast(f"system srd51; add Ana player hp=99; add Dragon hp=99; {blast}; {given}", 4, 3)
    assert found["characters"]["Dragon"]["hp_lost"] == 5 + 5 + 10 + 10
    assert not found["ignored"]
