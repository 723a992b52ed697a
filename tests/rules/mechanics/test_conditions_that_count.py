import pytest
from icepool import d8, d20

from rules import RollsNeeded, parse
from rules.foresight.preview import preview
from rules.mechanics.fights import odds
from rules.mechanics.fights.planning import AttackOrder, plan_blows
from rules.model.work import finish
from tests.support.table import Table, play
from tui.words.phrases import say

FIGHT = """add Orc strength=14 dexterity=12 wisdom=8; add Ana hp=99 ac=15 at_zero=down; add Mage con=14
weapon Orc axe 1d8+2 bonus=4 melee; weapon Orc bow 1d8+2 bonus=4 ranged; weapon Orc net 1d8+2 bonus=4"""
ADV, DIS, PLAIN = d20.highest(2, 1), d20.lowest(2, 1), d20
# From the SRD: its attacks, attacks on it from near and from afar, its checks, and its Dexterity saves.
CONDITIONS = {
    "blinded": (DIS, ADV, ADV, PLAIN, PLAIN),
    "restrained": (DIS, ADV, ADV, PLAIN, DIS),
    "frightened": (DIS, PLAIN, PLAIN, DIS, PLAIN),
    "poisoned": (DIS, PLAIN, PLAIN, DIS, PLAIN),
    "invisible": (ADV, DIS, DIS, PLAIN, PLAIN),
    "prone": (DIS, ADV, DIS, PLAIN, PLAIN),
    "paralyzed": (None, ADV, ADV, PLAIN, None),
    "unconscious": (None, ADV, PLAIN, PLAIN, None),
    "stunned": (None, ADV, ADV, PLAIN, None),
    "petrified": (None, ADV, ADV, PLAIN, None),
    "charmed": (PLAIN,) * 5,
    "deafened": (PLAIN,) * 5,
    "grappled": (PLAIN,) * 5,
    "incapacitated": (None, *(PLAIN,) * 4),
}


def fight(script, game="srd51"):
    return Table(f"system {game}; {FIGHT}; {script}")


def chance(table, line):
    return Table(line, campaign=table.campaign).verdict["chance"]


def reaching(die, need):
    return pytest.approx(float((die >= need).mean()))


def previewed(table, line):
    shown = preview(table.analysis, parse(table.campaign, line))
    return " ".join(map(say, (*shown.told, *shown.remarks)))


@pytest.mark.parametrize("game_name", ["srd51", "srd52"])
@pytest.mark.parametrize("name", CONDITIONS)
def test_the_odds_agree_with_icepool(game_name, name):
    attacks, near, far, checks, saves = CONDITIONS[name]
    on_orc, on_ana = fight(f"condition Orc {name}", game_name), fight(f"condition Ana {name}", game_name)
    if attacks is not None:
        assert chance(on_orc, "attack Orc Ana with=axe") == reaching(attacks, 11)
    assert chance(on_orc, "roll Orc athletics dc=14") == reaching(checks, 12)
    assert chance(on_orc, "roll Orc dex_save dc=14") == (0 if saves is None else reaching(saves, 13))
    assert chance(on_orc, "roll Orc wis_save dc=14") == reaching(PLAIN, 15)
    for weapon, die in (("axe", near), ("bow", far)):
        assert chance(on_ana, f"attack Orc Ana with={weapon}") == reaching(die, 11)
        least_critical = 11 if weapon == "axe" and name in ("paralyzed", "unconscious") else 20
        dealt = die.map(
            lambda face, low=least_critical: 0 if face < 11 else 2 @ d8 + 2 if face >= low else d8 + 2
        )
        blows = plan_blows(on_ana.scene, AttackOrder({"Orc": ("Ana",)}, weapon))
        mean = float((dealt // 2 if name == "petrified" else dealt).mean())
        assert finish(odds.prospect(on_ana.scene, blows)).damage == pytest.approx(mean)


@pytest.mark.parametrize("level", range(1, 6))
def test_exhaustion_agrees_with_icepool(level):
    old, new = (fight(f"condition Orc exhaustion {level}", game) for game in ("srd51", "srd52"))
    assert chance(old, "roll Orc strength dc=14") == reaching(DIS, 12)
    assert chance(old, "roll Orc str_save dc=14") == reaching(DIS if level >= 3 else PLAIN, 12)
    assert chance(old, "attack Orc Ana") == reaching(DIS if level >= 3 else PLAIN, 11)
    assert (old["Orc"]["hp"], new["Orc"]["hp"]) == (10 if level >= 4 else 20, 20)
    assert chance(new, "roll Orc str_save dc=10") == reaching(PLAIN, 8 + 2 * level)
    assert chance(new, "attack Orc Ana") == reaching(PLAIN, min(20, 11 + 2 * level))


def test_someone_at_0_counts_as_unconscious():
    assert chance(fight("damage Ana 99"), "attack Orc Ana with=axe") == reaching(ADV, 11)
    assert chance(fight("damage Ana 99"), "attack Orc Ana with=bow") == reaching(PLAIN, 11)


def test_the_preview_says_why_and_recalls_only_what_it_cannot_count():
    table = fight("condition Ana prone")
    assert previewed(table, "attack Orc Ana with=axe") == "advantage: Ana is prone."
    assert previewed(table, "attack Orc Ana with=net").startswith("Ana, prone: advantage from within 5 feet")
    assert chance(table, "attack Orc Ana with=net") == reaching(PLAIN, 11)


def test_one_house_rule_turns_it_all_off():
    table = fight("condition Ana blinded; condition Orc exhaustion 2; rule conditions_apply=no", "srd52")
    assert chance(table, "attack Orc Ana") == reaching(PLAIN, 11)
    assert "Ana, blinded: advantage" in previewed(table, "attack Orc Ana")


def test_a_sure_failure_uses_no_result_that_was_typed_ahead():
    table = fight("set Ana player; condition Ana stunned; rolled Ana 19; damage Ana 8 save=str")
    assert "Ana is stunned, and fails the str save without a roll" in table.said
    assert table.play("damage Ana 8 save=con")["Ana"]["hp"] == 87


def test_surprise():
    assert fight("condition Orc surprised; pass").report["spotlight"] == "Ana"
    assert fight("condition Orc surprised; pass")["Orc"]["conditions"] == {}
    assert (
        "concentrating" in fight("condition Orc concentrating; condition Orc surprised")["Orc"]["conditions"]
    )
    table = fight("set Orc player; condition Orc surprised", "srd52")
    with pytest.raises(RollsNeeded) as needed:
        table.play("initiative all ask")
    assert needed.value.requests[0].formula == "2d20kl1+1"


@pytest.mark.parametrize(
    ("script", "levels", "turns"),
    [
        ("exhaustion", 1, None),
        ("exhaustion 3 turns", 1, 3),
        ("exhaustion 2 for 1 min; condition Orc exhaustion +2", 4, 10),
        ("cansancio 3; clear Orc exhaustion 1", 2, None),
        ("exhaustion level=4; condition Orc exhaustion -1", 3, None),
        ("exhaustion 2; condition Orc exhaustion turns=5", 2, 5),
    ],
)
def test_levels(script, levels, turns):
    orc = fight(f"condition Orc {script}")["Orc"]
    assert (orc["levels"], orc["conditions"]) == ({"exhaustion": levels}, {"exhaustion": turns})


def test_a_level_of_0_ends_it_and_one_past_the_last_is_refused():
    table = fight("condition Orc exhaustion 2; condition Orc exhaustion -5")
    assert table["Orc"]["conditions"] == {}
    assert "up to level 6" in table.refusal("condition Orc exhaustion 7")


def test_exhaustion_from_choking_adds_to_the_rest():
    table = fight("condition Orc exhaustion 4; choke Orc; next", "srd52")
    assert (table["Orc"]["status"], table.play("next")["Orc"]["status"]) == ("up", "dead")


@pytest.mark.parametrize("name", ["charmed by Vampire", "marked for death", "level best", "safe unless seen"])
def test_new_words_leave_old_names_alone(name):
    assert fight(f"condition Orc {name}")["Orc"]["conditions"] == {name: None}


def test_a_change_to_a_trait_lasts_as_long_as_its_condition():
    table = fight("condition Orc big str+=4 stealth+=10 2; condition Orc big bonus=1")
    assert (
        chance(table, "roll Orc athletics dc=16")
        == chance(table, "roll Orc stealth dc=23")
        == reaching(PLAIN, 11)
    )
    assert table["Orc"]["traits"]["strength"] == 14
    assert chance(table.play("next 2"), "roll Orc athletics dc=13") == reaching(PLAIN, 11)


def test_a_change_may_be_to_armour_but_not_to_a_trait_that_they_lack():
    table = Table("add Ana armour=1; condition Ana warded armour+=3; damage Ana 5")
    assert table["Ana"]["hp"] == 19
    assert "Ana has no luck" in table.refusal("condition Ana lucky luck+=1")
    assert "Try turns" in table.refusal("condition Ana lucky trns=1")


def test_once_is_not_spent_by_the_save_against_it_nor_by_initiative():
    table = fight("rolled Orc 1; condition Orc mocked -2 once unless=wis; initiative all; next")
    assert table["Orc"]["conditions"] == {"mocked": None}
    assert table.play("attack Orc Ana")["Orc"]["conditions"] == {}


HELD = "condition Mage concentrating; condition Orc held by=Mage"


@pytest.mark.parametrize("kept", ["", "keep Mage", "keep Mage,Orc", "keep Orc"])
@pytest.mark.parametrize(
    "line",
    ["damage Mage 20", "remove Mage", "flee Mage", "condition Mage stunned", "clear Mage", "send Mage Attic"],
)
def test_what_someone_keeps_up_ends_with_them(kept, line):
    table = fight(f"{kept}; {HELD}; next; damage Mage 1")
    assert table["Orc"]["conditions"] == {"held": None}
    assert table.play(line)["Orc"]["conditions"] == {}


def test_it_goes_on_in_the_next_scene_only_if_its_keeper_does():
    table = fight(f"set Mage,Orc player; {HELD}; condition Orc charmed by=Ana; next; prepare B")
    assert set(table["Orc"]["conditions"]) == {"held", "charmed"}
    assert set(table.play("switch 1; end")["Orc"]["conditions"]) == {"held"}


def test_an_immunity_keeps_it_off_and_the_log_says_so():
    table = fight("add Ghost immune.poisoned immune.fire; condition Ghost,Orc envenenado")
    assert "Ghost is immune" in table.said
    assert (table["Ghost"]["conditions"], table["Orc"]["conditions"]) == ({}, {"poisoned": None})
    assert table.play("damage Ghost 9 fire; set Ghost immune.poisoned=no")["Ghost"]["hp"] == 20
    assert table["Ghost"]["immune"] == []


def test_the_concentration_save_is_offered(game):
    play(game, f"system srd51; {FIGHT}; {HELD}")
    (offer,) = game.play("damage Mage 5")[0].offers
    assert offer.line == "roll Mage constitution_save dc=10 else clear them concentrating"
    assert Table(f"rolled Mage 10; {offer.line}", campaign=game.campaign)["Orc"]["conditions"] == {
        "held": None
    }
    assert Table(f"rolled Mage 9; {offer.line}", campaign=game.campaign)["Orc"]["conditions"] == {}


def test_standing_up_is_offered_when_their_turn_starts(game):
    play(game, f"system srd51; {FIGHT}; condition Ana prone")
    assert [[each.line for each in game.play("pass")[0].offers] for _ in range(3)] == [
        [],
        ["clear Ana prone"],
        [],
    ]


def test_a_roll_leads_on_for_those_who_pass_and_those_who_fail():
    table = fight(
        'rolled Orc 20; rolled Mage 2; roll Orc,Mage dex then say "so" else condition them prone for 1 min'
    )
    assert (table["Orc"]["conditions"], table["Mage"]["conditions"]) == ({}, {"prone": 10})
    assert "either of two" in table.refusal("roll Orc dex then roll them str else kill them")
    assert "4 deep" in table.refusal("roll Orc dex" + " then roll them dex" * 500)
    assert "has no arrows" in table.refusal("roll Orc dex then spend them arrows")


def test_a_d100_roll_can_need_more():
    table = Table("system d100; add Ana spot=60")
    assert [chance(table, f"roll Ana spot {it}") for it in ("", "hard", "extreme")] == pytest.approx(
        [0.6, 0.3, 0.12]
    )
    assert "success, which is not enough" in table.play("rolled Ana 50; roll Ana spot hard").said
    assert table.play("condition Ana pressed hard")["Ana"]["conditions"] == {"pressed hard": None}


def test_blades_says_what_a_result_costs_and_recalls_harm():
    table = Table("system blades; add Ana player prowl=2; condition Ana harm 2")
    assert "Ana, harm 2: a die fewer" in previewed(table, "roll Ana prowl")
    table.play("rolled Ana 4; roll Ana prowl risky great")
    assert "great effect, or 3 ticks. Ana: done, at a cost: harm 2" in table.said
    assert table.play("condition Ana harm 4")["Ana"]["status"] == "dead"


@pytest.mark.parametrize(
    ("result", "margin", "told"),
    [
        (2, 0, "Ana is level with Thug: tie"),
        (5, 3, "Ana beats Thug by 3: style"),
        (1, -1, "Thug beats Ana by 1"),
    ],
)
def test_fate_tells_the_shifts(result, margin, told):
    table = Table(
        f"system fate; add Ana; add Thug; rolled Ana {result}; rolled Thug 2; oppose Ana fight Thug"
    )
    assert (table.verdict["margin"], told in table.said) == (margin, True)
