"""Things that hold only sometimes."""

import pytest
from icepool import d6, d8, d20

from campaigns import Game
from campaigns.recap import read_recap
from rules import RollsNeeded, parse
from rules.foresight.preview import preview
from rules.language.spelling import spell
from rules.mechanics.circumstances import Circumstances
from rules.mechanics.fights import odds
from rules.mechanics.fights.planning import AttackOrder, plan_blows
from rules.model.work import finish
from tests.support.table import Table, play, refusal_of
from tui.plain.recap import markdown
from tui.words.phrases import say

CAST = """system srd51; add Vex level=5 hp=30; add Golem hp=90 ac=10; add Zombie hp=5 ac=10 con=16
circumstance Vex sneak attack; circumstance Vex pack-tactics; circumstance Zombie undead-fortitude
circumstance Golem nonmagical-resistance silvered; circumstance Golem magic-resistance
weapon Vex knife 10 piercing melee thrown; weapon Vex fang 10 piercing silvered; weapon Vex net 0"""


@pytest.fixture
def table():
    return Table(CAST)


def previewed(table, line):
    return preview(table.analysis, parse(table.campaign, line))


def listed(table, line):
    return {switch.term.en: switch.is_on for switch in previewed(table, line).switches}


@pytest.mark.parametrize(
    ("script", "lost"),
    [
        ("damage Golem 10 slashing", 5),
        ("damage Golem 10 slashing + 4 fire", 9),
        ("damage Golem 10 slashing magical", 10),
        ("damage Golem 10 slashing silvered", 10),
        ("damage Golem 10 slashing adamantine", 5),
        ("damage Golem 10 slashing nonmagical=no", 10),
        ("damage Golem 10", 10),
        ("damage Golem 10 nonmagical", 5),
        ("set Golem resist.slashing=50%; damage Golem 10 slashing", 5),
        ("hazard Golem slashing 10; next", 10),
        ("attack Vex Golem knife 15", 5),
        ("attack Vex Golem knife 15 magical", 10),
        ("attack Vex Golem fang 15", 10),
        ("circumstance Vex magical; attack Vex Golem knife 15", 10),
        ("circumstance Golem nonmagical-immunity cold; damage Golem 10 cold + 10 slashing", 5),
    ],
)
def test_a_resistance_holds_only_against_what_is_not_magical(table, script, lost):
    table.play(script)
    assert table["Golem"]["hp"] == 90 - lost


def test_damage_of_no_kind_asks_and_the_log_says_what_counted(table):
    assert listed(table, "damage Golem 10") == {"nonmagical": False}
    assert listed(table, "damage Golem 10 slashing") == {"magical": False, "silvered": False}
    assert listed(table, "damage Golem 10 fire") == {}
    table.play("damage Golem 10")
    assert "The damage has no kind" in table.said
    table.play("damage Golem 10 slashing")
    assert "Golem: nonmagical resistance counted." in table.said


def remarks(table, line):
    return " ".join(map(say, previewed(table, line).remarks))


@pytest.mark.parametrize(
    "line", ["damage Zombie 8", "damage Zombie 2d6 save=dex dc=11", "attack Vex Zombie net"]
)
@pytest.mark.parametrize(
    ("defence", "kinds"),
    [
        ("set Zombie resist.fire=50% vulnerable.cold=100%", "fire or cold"),
        ("set Zombie immune.poison immune.poisoned", "poison"),
        ("condition Zombie raging", "bludgeoning, piercing or slashing"),
    ],
)
def test_the_preview_asks_for_a_kind_that_would_change_the_damage(table, defence, kinds, line):
    assert "Is the damage" not in remarks(table.play("set Zombie resist.all=1"), line)
    asked = f"Is the damage {kinds}? Then say so, as that changes it for Zombie."
    assert asked in remarks(table.play(defence), line)
    assert "Is the damage" not in remarks(table, "damage Zombie 8 acid") + remarks(table, "attack Vex Zombie")


def test_the_standard_game_takes_damage_of_no_kind_as_plain():
    assert remarks(Table("add Ana resist.fire=3"), "damage Ana 5") == ""


@pytest.mark.parametrize(("kind", "lost"), [("fire", 8), ("", 6)])
def test_a_weapon_whose_kind_gets_past_armour_says_so_before_and_after(kind, lost):
    table = Table(f"add Ana dexterity=5 strength=5; add Guard hp=20 armour=2; weapon Ana brand 5 {kind}")
    warning = "Armour does not stop fire, as it is a kind of damage: Guard."
    assert (warning in remarks(table, "attack Ana Guard")) == bool(kind)
    table.play("rolled Ana 3 3; attack Ana Guard")
    assert (table["Guard"]["hp"], warning in table.said) == (20 - lost, bool(kind))


def test_a_spell_meets_magic_resistance_and_no_resistance_to_steel(table):
    assert listed(table, "damage Golem 9 fire save=dex dc=11") == {"magic-resistance": False}
    assert listed(table, "use Vex fireball Golem dc=11") == {"magic-resistance": True}
    table.play("use Vex fireball Golem dc=11 magic-resistance=no")
    assert "magic resistance" not in table.said
    table.play('use Vex "ice storm" Golem')
    assert "magic resistance counted" in table.said
    assert "nonmagical" not in table.said


def test_a_save_that_is_repeated_keeps_its_advantage(table):
    table.play("condition Golem stunned save=wis dc=11 magic-resistance")
    [request] = table.analysis.rulebook.rolls(table.scene)
    assert request.formula == "2d20kh1"


@pytest.mark.parametrize(
    ("script", "hp"),
    [
        ("rolled Zombie 12; damage Zombie 7", 1),
        ("rolled Zombie 11; damage Zombie 7", 0),
        ("rolled Zombie 30; damage Zombie 7 radiant", 0),
        ("rolled Zombie 30; damage Zombie 7 critical", 0),
        ("rolled Zombie 30; damage Zombie 7 undead-fortitude=no", 0),
        ("rolled Zombie 30; hazard Zombie fire 7; next", 1),
    ],
)
def test_undead_fortitude(table, script, hp):
    table.play(script)
    assert (table["Zombie"]["hp"], table["Zombie"]["status"]) == (hp, "up" if hp else "dead")


def test_the_odds_of_dropping_count_undead_fortitude(table):
    blows = plan_blows(table.scene, AttackOrder({"Vex": ("Zombie",)}, "knife"))
    fails = (d20 + 3 < 15).probability(True)
    assert finish(odds.prospect(table.scene, blows)).drops == pytest.approx(0.05 + 0.5 * fails)


def test_sneak_attack_goes_to_the_first_hit_of_a_turn(table):
    table.play("weapon Vex knife 1d8 fire times=2; rolled Vex 2 15; attack Vex Golem sneak-attack")
    assert table.said.count("1d8+3d6") == 1
    table.play("attack Vex Golem knife 15 sneak-attack")
    assert "3d6" not in table.said and "has had sneak attack this turn" in table.said
    table.play("next; attack Vex Golem knife 20! sneak-attack")
    assert "2d8+6d6" in table.said


def test_the_odds_give_sneak_attack_to_one_of_two_blows(table):
    table.play("weapon Vex knife 1d8 fire times=2")
    blows = plan_blows(table.scene, AttackOrder({"Vex": ("Golem",)}, switches={"sneak attack": True}))
    dice_a_blow = 0.5 + 0.05 * 2
    mean = 2 * dice_a_blow * d8.mean() + (1 + 0.45) * dice_a_blow * (3 @ d6).mean()
    assert finish(odds.prospect(table.scene, blows)).damage == pytest.approx(float(mean))


def test_a_player_is_reminded_of_the_dice_and_not_given_them_twice(table):
    table.play("set Vex player")
    with pytest.raises(RollsNeeded) as asked:
        table.play("attack Vex Golem fang 15 sneak-attack")
    assert "3d6" in asked.value.requests[-1].formula
    table.play("attack Vex Golem fang 15 21 sneak-attack")
    assert table["Golem"]["hp"] == 69


def test_the_chance_follows_the_switches(table):
    off = {"pack-tactics": False, "sneak-attack": False, "thrown": False}
    assert listed(table, "attack Vex Zombie") == off | {"undead-fortitude": True}
    assert previewed(table, "attack Vex Zombie pack-tactics").chance == pytest.approx(1 - 0.45**2)
    table.play("condition Zombie prone")
    assert previewed(table, "attack Vex Zombie thrown").chance == pytest.approx(0.55**2)


def test_a_sheet_that_has_lost_its_level_is_still_shown(table):
    table.play("set Vex level=none")
    facts = Circumstances().facts(table.analysis, table.scene.cast["Vex"])
    assert say(next(iter(facts)).value) == "needs level, more damage on one hit a turn"


def test_a_switch_that_nobody_has_is_refused(table):
    assert "Nobody in this command has sneak-attack" in table.refusal("attack Golem Zombie sneak-attack")
    assert "Golem has no level" in table.refusal("circumstance Golem sneak-attack")


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_switched_line_reads_back(table, language):
    line = "damage Golem,Zombie 9 slashing save=dex dc=11 else condition them prone"
    context = table.analysis.context()
    context.language = language
    switches = previewed(table, line).switches
    assert len(switches) == 4
    for switch in switches:
        assert parse(table.campaign, spell(switch.switched, context)).args == switch.switched.args


def test_harm_costs_a_die_only_where_it_hinders():
    table = Table("system blades; add Ana prowl=2; condition Ana harm 2")
    assert listed(table, "roll Ana prowl") == {"hindered": False}
    assert previewed(table, "roll Ana prowl").chance == pytest.approx(0.75)
    assert previewed(table, "roll Ana prowl hindered").chance == pytest.approx(0.5)


def test_a_weapon_with_no_damage_only_hits(table):
    table.play("attack Vex Zombie net 15")
    assert table.said.startswith("Vex hits Zombie with net.")
    assert "takes" not in table.said


def test_a_weapon_may_be_called_after_a_circumstance(table):
    table.play("weapon Vex magical sword 4; weapon Vex old silvered pike 4")
    assert {"magical sword", "old silvered pike"} <= set(table["Vex"]["weapons"])
    table.play("weapon Vex sword 6; attack Vex Golem magical sword 15")
    assert table["Golem"]["hp"] == 86


def test_a_kind_of_damage_may_be_called_after_a_circumstance(table):
    table.play("set Vex resist.magical=50%; damage Vex 10 magical")
    assert table["Vex"]["hp"] == 25


def test_a_switch_is_saved_undone_and_fixed_and_the_players_are_not_told(game):
    play(game, f"{CAST}; attack Vex Golem knife 15 sneak-attack; rolled Zombie 20; damage Zombie 6")
    before = game.campaign
    assert Game(game.path).campaign == before
    play(game, "fix 3 attack Vex Golem knife 15 sneak-attack magical")
    lost, lost_before = (90 - Table(campaign=state)["Golem"]["hp"] for state in (game.campaign, before))
    assert lost // 2 == lost_before
    assert Table(campaign=game.campaign)["Zombie"]["hp"] == 1
    play(game, "undo")
    assert game.campaign.encounter == before.encounter
    seen = "\n".join(markdown(read_recap(game.path, for_players=True)))
    assert "Vex hits Golem" in seen
    assert not any(word in seen for word in ("nonmagical", "fortitude", "sneak"))


def test_a_pack_of_ones_own_has_circumstances(game, tmp_path):
    pack = tmp_path / "mine.toml"
    pack.write_text('extends = "d10"\n[circumstances.ambush]\nadds = "7"\n')
    play(game, f"system {pack}; add Ana; circumstance Ana ambush")
    assert Table(campaign=game.campaign)["Ana"]["circumstances"] == {"ambush": ""}
    pack.write_text(pack.read_text() + 'unless = ["daylight"]\n')
    assert "circumstances.ambush.unless" in refusal_of(game.play, f"system {pack}")
