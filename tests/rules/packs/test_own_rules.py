"""Rules of games that are not bundled, each written with only what docs/packs.md says."""

import pytest

from campaigns import packs
from rules import new_campaign
from rules.mechanics.fights import odds
from rules.mechanics.fights.planning import AttackOrder, plan_blows
from rules.model.work import finish
from tests.support.table import Table, refusal_of

FOUR_DEGREES = """
title = "Four degrees"
[options]
dc = { usual = 15 }
[traits]
usual = ["reflex", "ac"]
signed = true
missing = 0
[rolls.check]
dice = "1d20"
add = "trait + bonus"
target = "dc"
critical = "natural == 20"
fumble = "natural == 1"
steps = "critical - fumble"
degrees.great = "total >= target + 10"
degrees.good = "total >= target"
degrees.bad = "total > target - 10"
degrees.dire = "otherwise"
passes = ["great", "good"]
criticals = ["great"]
takes = { great = 0, good = "damage / 2", bad = "damage", dire = "2 * damage" }
[health]
armour_trait = "ac"
at_zero = "dying"
[attack]
against = "ac"
[conditions.frightened]
levels = 4
fades = "turn"
bonus = "-level"
traits = { ac = "-level" }
[conditions.wounded]
levels = 3
[effects.dying]
roll = "check"
counters = { value = 4 }
start = { value = "1 + wounded" }
target = "10 + value"
after = { great.value = -2, good.value = -1, bad.value = 1, dire.value = 2 }
ends.dead = { when = "value >= 4", dies = true }
ends.recovered = { when = "value == 0", condition = "unconscious" }
leaves = "wounded"
"""
POOLS = """
title = "Pools"
[traits]
usual = ["fight"]
defaults = {{ toughness = 4, major = 5, severe = 10 }}
[rolls.pool]
dice = "(trait + bonus)d6"
difficulty = 5
target = 1
degrees = {{ success = "total >= target", failure = "otherwise" }}
passes = ["success"]
[attack]
trait = "fight"
[health]
lost = "{lost}"
"""


@pytest.fixture
def under(tmp_path):
    def table(text, script=""):
        (path := tmp_path / "mine.toml").write_text(text, "utf-8")
        return Table(script, campaign=packs.under(new_campaign(), str(path)))

    return table


DUEL = "add Orc hp=99 ac=15; add Elf hp=99 ac=15; weapon Orc axe 5"


def test_frightened_lowers_rolls_and_armour_and_falls_as_their_turn_ends(under):
    table = under(FOUR_DEGREES, f"{DUEL}; condition Elf frightened 2; roll Elf reflex")
    assert table.verdict["chance"] == pytest.approx(0.2)
    assert table.play("attack Orc Elf").verdict["chance"] == pytest.approx(0.4)
    assert [table.play("pass")["Elf"]["levels"].get("frightened") for _ in range(5)] == [2, 2, 1, 1, None]


def test_leaving_dying_wounds_and_dying_starts_from_there(under):
    table = under(FOUR_DEGREES, "add Ana player hp=5; damage Ana 5")
    assert table["Ana"]["effects"]["dying"]["value"] == 1
    assert table.play("heal Ana 1; damage Ana 1")["Ana"]["effects"]["dying"]["value"] == 2
    assert table.play("rolled Ana 22; next")["Ana"]["levels"] == {"wounded": 2}


@pytest.mark.parametrize(
    ("called", "taken"), [("25", 0), ("15", 5), ("14", 10), ("5", 20), ("15!", 0), ("15?", 10), ("14?", 20)]
)
def test_a_save_goes_by_its_degree_which_a_natural_20_or_1_moves(under, called, taken):
    table = under(FOUR_DEGREES, f"{DUEL}; rolled Elf {called}; damage Elf 10 save=reflex")
    assert table["Elf"]["hp"] == 99 - taken


@pytest.mark.parametrize(("called", "taken"), [("25", 10), ("15!", 10), ("14!", 5), ("25?", 5), ("15?", 0)])
def test_damage_doubles_by_the_degree(under, called, taken):
    assert under(FOUR_DEGREES, f"{DUEL}; rolled Orc {called}; attack Orc Elf")["Elf"]["hp"] == 99 - taken


def test_the_odds_move_a_degree_too(under):
    table = under(FOUR_DEGREES, "add Elf reflex=+14; roll Elf reflex")
    assert table.verdict["degrees"] == pytest.approx({"great": 0.5, "good": 0.45, "bad": 0.05, "dire": 0})


@pytest.mark.parametrize(
    ("lost", "damage", "successes", "taken"),
    [
        ("max(0, damage - toughness) / 4", 14, 1, 2),
        ("max(0, damage - toughness) / 4", 9, 1, 0),
        ("1 + (damage >= major) + (damage >= severe)", 4, 1, 1),
        ("1 + (damage >= major) + (damage >= severe)", 7, 1, 2),
        ("1 + (damage >= major) + (damage >= severe)", 10, 1, 3),
        ("damage + margin", 2, 3, 4),
    ],
)
def test_the_hit_points_lost_are_a_formula(under, lost, damage, successes, taken):
    script = f"add Orc fight=3; add Elf toughness=6; weapon Orc axe {damage}; rolled Orc {successes}"
    assert under(POOLS.format(lost=lost), f"{script}; attack Orc Elf")["Elf"]["hp"] == 20 - taken


def test_the_odds_count_the_margin(under):
    scene = under(POOLS.format(lost="damage + margin"), "add Orc fight=2; add Elf; weapon Orc axe 2").scene
    mean = finish(odds.prospect(scene, plan_blows(scene, AttackOrder({"Orc": ("Elf",)})))).damage
    assert mean == pytest.approx(4 / 9 * 2 + 1 / 9 * 3)


def test_a_track_may_bear_on_rolls_and_a_turn_may_be_long(under):
    text = 'extends = "d10"\nturn_seconds = 600\n[tracks.wounds]\nmax = 4\nfills = true\nbonus = "-now"'
    table = under(text, "add Ana wits=5 wounds=2; condition Ana torch for 1 hour; roll Ana wits")
    assert (table.rolls[0].request.dice, table["Ana"]["conditions"]) == (3, {"torch": 6})


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("turn_seconds = 7", "At turn_seconds: give a length"),
        ("[tracks.ki]\nplayers = true", "At tracks.ki: add max"),
        ('[tracks.ki]\nmax = "wisdon"', 'At tracks.ki.max: "wisdon" is not known'),
        ('[tracks.ki]\nmax = 3\nused_up = ["undo"]', "At tracks.ki.used_up: “undo” cannot go inside"),
        ('[tracks.ki]\nmax = 3\nused_up = ["dmg them 3"]', "At tracks.ki.used_up:"),
        ("[conditions.dizzy]\non.check.dsi = true", "At conditions.dizzy.on.check:"),
        ("[conditions.dizzy]\non.check.fails = true", "At conditions.dizzy.on.check:"),
        ('[conditions.dizzy]\nfades = "turn"', "add levels"),
    ],
)
def test_a_mistake_is_named_with_its_key(under, text, problem):
    assert problem.replace('"', "") in refusal_of(under, f'extends = "srd51"\n{text}').replace('"', "")


def test_a_track_whose_commands_use_it_up_again_is_refused(under):
    text = 'extends = "blades"\n[tracks.stress]\nused_up = ["mark them stress"]'
    assert "4 deep" in under(text, "add Ana player").refusal("mark Ana stress 9")


@pytest.mark.parametrize(
    "older",
    [
        'extends = "srd52"\n[conditions]\nunconscious = false\nexhaustion = { bonus = -1 }',
        'extends = "srd51"\n[traits]\nusual = ["might"]\nfalls_back = false',
        'extends = "blades"\n[rolls.action]\n'
        'degrees = { yes = "total >= 4", no = "otherwise" }\npasses = ["yes"]\ngains = false',
        'extends = "d100"\n[rolls.skill]\n'
        'degrees = { yes = "total <= target", no = "otherwise" }\npasses = ["yes"]',
    ],
)
def test_an_older_pack_may_have_taken_away_what_its_base_now_names(under, older):
    table = under(older, "add Ana might=3; condition Ana restrained; roll Ana might")
    assert table.rolls
