"""Results that are easily got wrong, each as its game's own text gives it."""

import pytest

from rules import RollsNeeded, apply, parse
from tests.support.table import Table

SRD = "system {}; add Ana player hp=10 ac=10; add Orc hp=40 ac=10; add Bat ac=10; weapon all axe 4 melee"
both_editions = pytest.mark.parametrize("game_name", ["srd51", "srd52"])


def srd(script, game_name="srd51"):
    return Table(f"{SRD.format(game_name)}; {script}")


@pytest.mark.parametrize("order", ["", "order Bat 2", "order Bat 1; pass"])
def test_a_troll_that_gets_up_takes_its_turn(order):
    table = srd(f"remove Orc; set Bat regen=10 at_zero=down; add Elf; {order}; pass; damage Bat 99")
    while table["Bat"]["hp"] == 0:
        table.play("pass")
    assert (table["Bat"]["hp"], table.report["spotlight"]) == (10, "Bat")


def test_whoever_is_stunned_until_their_turn_starts_takes_it():
    assert srd("pass; condition Orc stunned until=Orc; pass").report["spotlight"] == "Orc"


LEGEND = (
    "track Orc legendary 3 back=turn; ability Orc tail from=legendary cost={} timing=between do damage them 1"
)


def test_an_action_just_before_its_own_turn_is_paid_from_what_was_left():
    table = srd(f"{LEGEND.format(1)}; spend Orc legendary 2; pass; pass; use Orc tail Ana")
    assert (table["Ana"]["hp"], table["Orc"]["tracks"]["legendary"]["now"]) == (9, 3)
    assert "only 0 was left" in table.refusal("use Orc tail Ana")
    assert table.play("pass; use Orc tail Ana")["Orc"]["tracks"]["legendary"]["now"] == 2


def test_the_new_pool_does_not_pay_for_what_the_old_one_could_not():
    assert "only 1 was left" in srd(f"{LEGEND.format(2)}; spend Orc legendary 2; pass; pass").refusal(
        "use Orc tail Ana"
    )


SPELL = "ability Ana hold concentration do condition them held for {} by=self"


@pytest.mark.parametrize(
    ("length", "then", "goes_on"),
    [
        ("1 min", "next 9", True),
        ("1 min", "next 10", False),
        ("1 min", "wait 2 min", False),
        ("1 min", "clear Orc; next 9", True),
        ("1 min", "next 4; clear Orc; next 6", False),
        ("1 min", "next 4; use Ana hold Bat; next 9", True),
        ("1 min unless=wis dc=-5", "wait 2 min", False),
        ("1 min save=wis dc=15", "wait 2 min", False),
        ("8 hours", "rest Ana short", True),
        ("24 hours", "rest Ana long", False),
    ],
)
def test_concentration_lasts_as_long_as_its_spell(length, then, goes_on):
    table = srd(f"{SPELL.format(length)}; use Ana hold Orc; {then}; damage Ana 1")
    assert ("must pass a constitution save" in table.said) == goes_on


@pytest.mark.parametrize("rest", ["rest Ana short", "rest Ana long", "days 1"])
def test_a_rest_ends_concentration_of_no_known_length_and_lying_prone(rest):
    assert srd(f"condition Ana concentrating; condition Ana prone; {rest}")["Ana"]["conditions"] == {}


@pytest.mark.parametrize("game_name", ["srd51", "standard"])
@pytest.mark.parametrize("ending", ["clear Bo", "next 2", "end", "send Bo Roof; switch Roof; next 2"])
def test_a_condition_raises_the_maximum_while_it_lasts(game_name, ending):
    lasts = "until=Bo" if ending == "end" else "2"
    table = Table(f"system {game_name}; add Bo player hp=40; condition Bo aid {lasts} max_hp+=5; heal Bo 9")
    assert (table["Bo"]["hp"], table["Bo"]["max_hp"]) == (45, 45)
    assert table.play("set Bo hp=43")["Bo"]["max_hp"] == 45
    assert (table.play(ending)["Bo"]["hp"], table["Bo"]["max_hp"]) == (40, 40)


def test_a_condition_lowers_the_maximum_too():
    assert srd("condition Orc drained pv_máx-=15; heal Orc 9")["Orc"]["hp"] == 25


@pytest.mark.parametrize("change", ["regen+=5", "temp_hp+=5", "speed+=10", "ac+=2"])
def test_a_change_that_would_do_nothing_is_refused(change):
    assert "has no" in srd("add Elf").refusal(f"condition Elf boon {change}")


@both_editions
def test_the_stable_wake_after_1d4_hours(game_name):
    def hours_down(seed):
        table = Table(f"{SRD.format(game_name)}; damage Ana 10; condition Ana stable", seed)
        return next(hour for hour in range(1, 9) if table.play("wait 1 hour")["Ana"]["hp"] == 1)

    assert set(map(hours_down, range(16))) == {1, 2, 3, 4}


@pytest.mark.parametrize(("game_name", "hp"), [("srd51", 40), ("srd52", 35)])
def test_the_petrified_are_immune_as_their_edition_says(game_name, hp):
    orc = srd("condition Orc petrified; damage Orc 10 poison; condition Orc poisoned", game_name)["Orc"]
    assert (orc["hp"], list(orc["conditions"])) == (hp, ["petrified"])


@both_editions
@pytest.mark.parametrize(("death", "level"), [("condition Orc exhaustion 6", 5), ("kill Orc", 2)])
def test_the_revived_are_one_level_less_exhausted(game_name, death, level):
    table = srd(f"condition Orc exhaustion 3; {death}; revive Orc", game_name)
    assert table["Orc"]["levels"] == {"exhaustion": level}


def test_whoever_wakes_is_still_prone_unless_immune():
    table = srd("set Bat immune.prone; condition Orc,Bat unconscious; clear Orc,Bat unconscious")
    assert (table["Orc"]["conditions"], table["Bat"]["conditions"]) == ({"prone": None}, {})


def test_a_short_rest_needs_a_hit_point_only_in_the_newer_rules():
    down = "damage Ana 10; condition Ana stable; rolled Ana 5"
    assert "does nothing for those at 0" in srd(down, "srd52").refusal("rest Ana short")
    assert srd(f"{down}; rest Ana short")["Ana"]["hp"] >= 5


@pytest.mark.parametrize("condition", ["incapacitated", "stunned", "paralyzed", "unconscious", "petrified"])
@pytest.mark.parametrize(("game_name", "dice"), [("srd51", "d20"), ("srd52", "2d20kl1")])
def test_the_incapacitated_roll_initiative_as_their_edition_says(condition, game_name, dice):
    with pytest.raises(RollsNeeded) as asked:
        srd(f"condition Ana {condition}; initiative Ana ask", game_name)
    assert asked.value.requests[0].formula == dice


@pytest.mark.parametrize("grappled", ["grappled by=Ana", "grappled by Ana", "agarrado por Ana"])
@pytest.mark.parametrize(("game_name", "chances"), [("srd51", [0.55, 0.55]), ("srd52", [0.55, 0.55**2])])
def test_the_grappled_strike_at_others_as_their_edition_says(grappled, game_name, chances):
    attacks = (f"condition Orc {grappled}; attack Orc {target}" for target in ("Ana", "Bat"))
    assert [srd(each, game_name).verdict["chance"] for each in attacks] == pytest.approx(chances)


@pytest.mark.parametrize(("face", "counter"), [(13, "failures"), (14, "successes")])
def test_a_typed_death_save_is_a_face_which_exhaustion_lowers(face, counter):
    table = srd(f"condition Ana exhaustion 2; damage Ana 10; rolled Ana {face}; next", "srd52")
    assert table["Ana"]["effects"]["dying"][counter] == 1


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("system blades; add Ana player; rolled Ana 44", "use Ana resist prowess"),
        ("system blades; add Ana player prowl=2; rolled Ana 0", "roll Ana prowl"),
        (f"{SRD.format('srd51')}; damage Ana 10; rolled Ana 0", "next"),
        (f"{SRD.format('srd52')}; damage Ana 10; rolled Ana 25", "next"),
        (
            "add Ana; add Bo; ability Ana zap recharge=5 do damage them 1; use Ana zap Bo; rolled Ana 7",
            "next",
        ),
    ],
)
def test_a_face_that_the_die_lacks_is_refused(script, line):
    assert "which cannot show" in Table(script).refusal(line)


@pytest.mark.parametrize(
    ("timer", "passing"),
    [
        *(("every 10 min damage Ana 1", passing) for passing in ("wait 1 hour", "rest Ana long")),
        *(("in 20 min kill Ana", passing) for passing in ("wait 1 hour", "rest Ana long", "days 1")),
    ],
)
def test_time_stops_when_a_player_drops(timer, passing):
    table = Table(f"add Ana player hp=2; {timer}; {passing}")
    assert (table.report["seconds"], "Time stops there" in table.said) == (1200, True)


@pytest.mark.parametrize(
    ("script", "hp", "status"),
    [
        ("hazard Orc fire 3", 0, "down"),
        ("hazard Orc fire 3 2", 14, "up"),
        ("place Hall fire 1d2; move Orc Hall", 0, "down"),
        ("set Orc immune.fire; hazard Orc fire 1d6", 20, "up"),
        ("in 2 hours hazard Orc fire 3 4", 8, "up"),
        ("hold Orc", 20, "dead"),
        ("damage Orc 20; choke Orc", 0, "dead"),
        ("system srd51; pass; pass; hazard Orc fire 3 2", 14, "up"),
        ("system srd51; hazard Orc fire 3", 0, "dead"),
    ],
)
def test_an_npcs_danger_is_played_out_in_a_wait(script, hp, status):
    table = Table(f"add Ana player; add Orc fortitude=5; {script}; wait 9 hours")
    assert (table["Orc"]["hp"], table["Orc"]["status"], "Time stops" in table.said) == (hp, status, False)
    assert table.said.count("Orc takes") <= 1


def test_a_wait_stops_for_an_npc_whose_danger_has_no_end_in_sight():
    table = Table("add Whale hp=999999; hazard Whale fire 1; wait 9 hours")
    assert "In danger: Whale" in table.said
    assert table["Whale"]["hp"] == 999999 - table.report["seconds"] // 6


@pytest.mark.parametrize(
    ("dots", "called", "degree"),
    [(0, "6!", "full"), (1, "6!", "full"), (2, "5!", "partial"), (2, "6!", "critical")],
)
def test_a_critical_in_blades_takes_two_sixes(dots, called, degree):
    table = Table(f"system blades; add Ana prowl={dots}; rolled Ana {called}; roll Ana prowl")
    assert (table.verdict["degree"], "counts for nothing" in table.said) == (degree, degree != "critical")


def harmed(*levels, named=True):
    names = [f'"harm ({part})"' if named else "harm" for part in ("leg", "arm", "eye", "ear", "rib")]
    given = (f"condition Ana {name} level={level}" for name, level in zip(names, levels, strict=False))
    return Table("; ".join(["system blades; add Ana player", *given]))


@pytest.mark.parametrize(
    ("given", "levels"),
    [
        ((1, 1, 1), [1, 1, 2]),
        ((2, 2, 1, 1, 1), [2, 2, 1, 1, 3]),
        ((3, 3), [3, 3]),
    ],
)
def test_harm_moves_up_from_a_full_row_and_never_kills_by_itself(given, levels):
    ana = harmed(*given)["Ana"]
    assert (list(ana["levels"].values()), ana["status"]) == (levels, "up")


def test_harm_with_no_name_adds_up_too():
    assert harmed(1, 1, 1, named=False)["Ana"]["levels"] == {"harm": 1, "harm (2)": 1, "harm (3)": 2}


def test_a_full_healing_clock_lowers_each_harm():
    script = "extended Ana tinker 4 daily as=Healing; when Healing succeeds clear them harm 1; rolled Ana 6 6"
    assert harmed(3, 2, 1).play(f"{script}; days 2")["Ana"]["levels"] == {"harm (leg)": 2, "harm (arm)": 1}


@pytest.mark.parametrize(("total", "condition"), [(1, "caught"), (2, "through"), (3, "through")])
def test_a_tie_in_fate_is_a_success_at_a_cost(total, condition):
    branches = 'then condition them "through" else condition them caught'
    table = Table(f"system fate; add Ana; rolled Ana {total}; roll Ana stealth dc=2 {branches}")
    assert (list(table["Ana"]["conditions"]), "minor cost" in table.said) == ([condition], total == 2)


def test_worse_harm_with_no_name_is_one_more_and_lesser_harm_says_what_it_lowers():
    assert harmed(2, 3, named=False)["Ana"]["levels"] == {"harm": 2, "harm (2)": 3}
    assert "lowers their harm from 3 to 1" in harmed(3, 1, named=False).said


@pytest.mark.parametrize(
    "parting", ["send Bo Roof", "prepare Two; remove Bo; next", "send Ana Roof; switch Roof"]
)
def test_concentration_runs_out_though_its_targets_are_elsewhere(parting):
    table = srd(f"add Bo player; {SPELL.format('2 min')}; use Ana hold Bo; {parting}")
    assert "concentrating" in table.play("wait 1 min")["Ana"]["conditions"]
    assert table.play("wait 1 min")["Ana"]["conditions"] == {}


def test_a_spell_goes_with_its_target_when_the_party_splits():
    table = srd(f"add Bo player; {SPELL.format('1 min')}; use Ana hold Bo; send Bo Roof; switch Roof")
    assert table["Bo"]["conditions"] == {"held": 10}


@pytest.mark.parametrize("word", ["stabilized", "stabilised", "estabilizada"])
def test_other_words_for_stable_end_dying_too(word):
    assert srd(f"damage Ana 10; condition Ana {word}")["Ana"]["effects"] == {}


def test_whoever_comes_round_as_their_turn_starts_is_offered_to_stand():
    campaign = srd("damage Ana 10; rolled Ana 20").campaign
    assert [each.line for each in apply(campaign, parse(campaign, "pass")).offers] == ["clear Ana prone"]


@pytest.mark.parametrize("rest", ["else log he saw her", "si no daño ellos 3"])
def test_what_is_said_after_a_roll_never_swallows_the_other_branch(rest):
    table = srd("rolled Ana 20 20")
    assert "double quotes" in table.refusal(f"roll Ana dex then say It holds {rest}")
    assert table.play(f'roll Ana dex then say "It holds" {rest}').said.endswith(" It holds")
    assert table.play("roll Ana dex then say Nothing else stirs").said.endswith("Nothing else stirs")
