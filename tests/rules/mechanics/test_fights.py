import pytest

from rules import RollsNeeded, apply, parse, report
from rules.foresight.preview import preview
from rules.model.results import TableResult
from rules.model.work import finish
from tests.support.table import Table, play, refusal_of
from tui.words.phrases import say

DUEL = """add Ana player dexterity=7 strength=6; add Guard x2 hp=10 armour=1 dexterity=5 strength=4
    weapon Ana sword 5; weapon guard spear 3"""
OGRE = "system srd52; add Ana player hp=30 ac=15; add Ogre hp=50 ac=11; weapon Ogre club 2d8+4 bonus=6"


def blows(table):
    return [(each["weapon"], each["target"], each["damage"]) for each in table.verdict["blows"]]


def previewed(table, line):
    shown = preview(table.analysis, parse(table.campaign, line))
    return " ".join(map(say, [*finish(shown.prospect()), *shown.remarks]))


@pytest.mark.parametrize(
    ("arming", "used"),
    [
        ("", ["fists"]),
        ("weapon A sword 1; weapon A bow 1", ["sword"]),
        ("weapon A knife 1 off; weapon A sword 1", ["sword", "knife"]),
        ("weapon A knife 1 off", ["knife"]),
        ("weapon A bite 1; weapon A bow 1; weapon A claw 1 times=2", ["bite", "claw", "claw"]),
        ("weapon A sword 1; weapon A bow 1; weapon A SWORD none", ["bow"]),
    ],
)
def test_a_full_attack(arming, used):
    table = Table(f"system srd51; add A; add B hp=99 ac=1; {arming}; attack A B")
    assert [each[0] for each in blows(table)] == used
    assert len(blows(table.play(f"attack A with={used[-1][:3] if arming else 'fists'}"))) == 1


@pytest.mark.parametrize(
    "line", ["weapon Ana long sword 1d8 + 3 slash", "arma Ana long sword d8+3 tipo slashing"]
)
def test_a_weapon_as_it_is_typed(line):
    weapon = Table(f"{OGRE}; {line}")["Ana"]["weapons"]["long sword"]
    assert (weapon["damage"], weapon["kind"]) == ("1d8+3", "slashing")


@pytest.mark.parametrize(
    ("who", "armed", "template"), [("Guard", [True, True], True), ("Guard 2", [False, True], False)]
)
def test_a_templates_name_arms_its_copies_too(who, armed, template):
    table = Table(f"template Guard hp=5; add Guard x2; weapon {who} spear 3")
    assert [bool(table[each]["weapons"]) for each in table.names] == armed
    assert bool(table.campaign.templates["Guard"].weapons) == template


def test_a_weapon_called_fire_still_meets_armour():
    table = Table(f"{DUEL}; weapon Ana fire 5; rolled Ana 3 0; attack Ana g1 with=fire parry=none")
    assert blows(table) == [("fire", "Guard 1", 4)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("attack Ana", "Say whom"),
        ("attack Ana Ana", "themselves"),
        ("attack Ana guard", "more targets than blows"),
        ("attack Ana g1 with=axe", "sword"),
        ("attack Ana g1 parry=off", "off hand"),
        ("attack Ana Gaurd1", "Guard 1"),
        ("weapon Ana axe none", "no weapon"),
        ("weapon Ana axe 100d100", "too many outcomes"),
        ("in 1 blow miss", "cannot go inside"),
        ("weapon Ana axe 5 melee ranged", "give a second weapon"),
        ("blow miss", "no attack"),
    ],
)
def test_refusals(line, cause):
    assert cause in Table(DUEL).refusal(line)


def test_a_target_is_remembered_while_it_stands():
    table = Table(f"{DUEL}; rolled Ana 0; attack Ana g2; rename guard2 Bob")
    assert table["Ana"]["target"] == "Bob"
    for line in ("damage Bob 99", "flee Bob", "remove Bob"):
        assert Table(line, campaign=table.campaign)["Ana"]["target"] is None


def test_several_attackers_take_a_target_each_and_those_who_cannot_are_named():
    table = Table(f"{DUEL}; add Cid; set Ana dice=auto; attack guard Ana,Cid")
    assert [each[1] for each in blows(table)] == ["Ana", "Cid"]
    assert "cannot act: Guard 1" in table.play("condition guard1 dazed idle; attack guard").said
    assert "no target: Ana" in table.play("attack Ana,guard2").said


def asked(table, line, *answers):
    outcome = apply(table.campaign, parse(table.campaign, line), answers=dict(answers))
    if not isinstance(outcome, RollsNeeded):
        return outcome.verdict["blows"]
    return [
        say(outcome.requests[at].label) + " " + say(outcome.requests[at].wording()) for at in outcome.owed
    ]


def test_the_table_is_asked_only_for_what_still_matters():
    table = Table(f"{DUEL}; add Beto player dexterity=3 strength=3; rolled guard1 0")
    assert asked(table, "attack players g1") == ["sword → Guard 1 7 dice, 6 or more"]
    assert asked(table, "attack players g1", (0, TableResult(0))) == ["at Guard 1 3 dice, 6 or more"]
    assert (
        len(asked(table, "attack players g1", (0, TableResult(3)), (2, TableResult(6))))
        == 1
        == len(Table("rolled Ana 3 6; attack players g1", campaign=table.campaign).verdict["blows"])
    )


def test_with_no_ac_the_gm_is_shown_the_total_and_asked():
    table = Table(f"{OGRE}; set Ana ac=none; rolled Ogre 17")
    assert asked(table, "attack Ogre Ana") == ["17 against Ana hit or miss?"]
    assert table.play("rolled Ogre miss; attack Ogre Ana").verdict["chance"] is None
    assert table["Ana"]["hp"] == 30
    assert table.play("rolled Ogre 26!; attack Ogre")["Ana"]["hp"] <= 22


@pytest.mark.parametrize(
    ("called", "hp"),
    [("hit 9+11 fire", 40), ("acierta 9 fuego", 46), ("miss", 50), ("crit 7", 43), ("6+5 3", 47), ("10", 50)],
)
def test_what_a_player_calls_out(called, hp):
    assert (
        Table(f"{OGRE}; set Ogre resist.fire=50%; rolled Ana {called}; attack Ana Ogre")["Ogre"]["hp"] == hp
    )


def test_a_call_for_an_attack_is_not_taken_for_another_roll():
    assert "does not answer" in Table(f"{OGRE}; rolled Ana hit").refusal("roll Ana strength")
    assert "Try" in Table(OGRE).refusal("rolled Ana 9 p")


def test_a_critical_rolls_the_dice_twice_and_counts_two_failures():
    table = Table(f"{OGRE}; set Ana hp=0 max_hp=99; rolled Ogre 26!; attack Ogre Ana")
    assert "4d8+4" in table.said
    assert table["Ana"]["effects"]["dying"]["failures"] == 2


def test_the_preview_recalls_conditions_and_points_out_fists():
    table = Table(f"{OGRE}; add Rat; condition Ana prone; condition Ogre poisoned")
    assert "advantage: Ana is prone" in previewed(table, "attack Ogre Ana")
    assert "disadvantage: Ogre is poisoned" in previewed(table, "attack Ogre Ana")
    assert "fists: Rat" in previewed(table, "attack Rat Ana")
    assert previewed(Table(OGRE), "attack Ana Ogre") == "Ogre: a total of 11 hits"


TROLL = """system srd52; add Ana player hp=10 ac=10; condition Ana concentrating; add Troll
    weapon Troll claw 6 times=3; rolled Troll 18 18 18; attack Troll Ana"""


@pytest.mark.parametrize(
    ("ruling", "hp", "struck"),
    [
        ("miss", 0, 3),
        ("half", 0, 3),
        ("1 number=1", 0, 3),
        ("miss; blow 0 number=1", 4, 3),
        ("10 number=1", 0, 1),
    ],
)
def test_a_blow_is_settled_again_with_all_that_follows(game, ruling, hp, struck):
    steps = play(game, TROLL).undo_depth
    play(game, f"blow {ruling}")
    ana = Table(campaign=game.campaign)["Ana"]
    assert (ana["hp"], "concentrating" in ana["conditions"], "dying" in ana["effects"]) == (
        hp,
        hp > 0,
        hp == 0,
    )
    assert sum("with claw" in say(each.message) for each in game.log()) == struck
    assert game.undo_depth == steps
    assert Table(campaign=play(game, "undo").campaign)["Ana"]["hp"] == 10


def test_settling_one_blow_leaves_the_others_dice_alone(game):
    play(game, "system srd51; add A; add B hp=999 ac=1; weapon A claw 9d20 times=3; rolled A 9 9 9")
    first = game.play("attack A B")[0].verdict["blows"]
    again = game.play("blow critical number=1")[0].verdict["blows"]
    assert again[1:] == first[1:]
    assert again[0]["damage"] >= first[0]["damage"] + 9
    assert "only 3 blows" in refusal_of(game.play, "blow miss number=4")


def test_a_miss_ruled_a_hit_rolls_its_damage_and_a_ruled_critical_is_doubled(game):
    play(game, f"{DUEL}; set guard1 hp=30; rolled Ana 0 2; attack Ana g1")
    assert game.play("blow hit")[0].verdict["blows"][0]["damage"] == 6
    assert game.play("blow critical")[0].verdict["blows"][0]["damage"] == 13


def test_a_victim_breaks_free_of_a_strangler_by_winning():
    table = Table("add Ana strength=5 fortitude=3; add Orc strength=5; choke Ana by=Orc")
    assert table.play("rolled Ana 3; rolled Orc 4; escape Ana")["Ana"]["breath"]
    assert table.play("rolled Ana 4; rolled Orc 3; escape Orc")["Ana"]["breath"] is None
    assert "Nobody is strangling" in table.refusal("escape Ana")


@pytest.mark.parametrize(("damage", "possible"), [("1d2*10", {20, 30, 40}), ("20-1d2", {16, 17, 18})])
def test_a_ruled_critical_rolls_the_dice_again_as_they_stand_in_the_sum(game, damage, possible):
    play(game, f"system srd52; add Orc; add Elf hp=99 ac=1; weapon Orc club {damage}; attack Orc Elf")
    play(game, "blow hit; blow critical")
    assert 99 - report(game.campaign)["characters"]["Elf"]["hp"] in possible


def test_extra_blows_go_to_the_last_target():
    table = Table(
        "system srd51; add Troll; add Ana hp=99 ac=1; add Beto hp=99 ac=1; weapon Troll claw 1 times=4"
    )
    blows = table.play("attack Troll Ana,Beto").verdict["blows"]
    assert [each["target"] for each in blows] == ["Ana", "Beto", "Beto", "Beto"]


@pytest.mark.parametrize(
    ("typed", "foreseen"),
    [
        ("rolled Ana 0", "0 to hit, it misses"),
        ("rolled Ana 3 4; rolled Orc 1", "3 to hit, it hits, 4 on strength"),
        ("rolled Ana 3; rolled Orc 3", "3 to hit, it misses"),
        ("rolled Orc 5", "0% to hit"),
        ("system srd51; set Orc ac=15; rolled Ana 16", "16 to hit, it hits"),
    ],
)
def test_the_previews_odds_count_results_that_were_typed_ahead(typed, foreseen):
    table = Table(f"add Ana dexterity=5 strength=5; add Orc dexterity=5; weapon Ana,Orc axe 3; {typed}")
    [line] = finish(preview(table.analysis, parse(table.campaign, "attack Ana Orc")).prospect())
    assert f"Orc: axe, {foreseen}" in say(line)
