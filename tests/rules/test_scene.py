"""Places, stranglers, timers, adjustments and house rules."""

import pytest

from tests.support.table import Table

DIVERS = "add Ana fortitude=3 strength=5; add Guard hp=10 strength=5; place Well airless"
RUNNERS = (
    "add Ana player run=5; add Thief player climb=4; race Ana,Thief run,climb 4 start=0,2 bonus=1,0 as=Chase"
)


@pytest.mark.parametrize(
    ("script", "hp"),
    [
        ("fall Ana 0,7; fall Ana .4", 47),
        ("rule fall_armour=true; fall Ana 3", 46),
        ("set Ana resist.Acid=2; damage Ana 9 acid; damage Ana 9 cold", 34),
        ("rule fire_small=7; hazard Ana fuego pequeño; next", 43),
        ("preset Lava fire 15 2; hazard Ana lava; next 3", 20),
        ("place Hall fire small; move Ana Hall; next; place hall fire room; next; move Ana out; next", 20),
        ("place Hall fire small; rule enter_hurts=true; move Ana Hall", 40),
        ("place Hall fire small; move Ana Hall; hazard Ana fire 4; next", 40),
        ("place Hall fire small; move Ana Hall; rescue Ana; next", 50),
        ("place Hall acid 5 2; move Ana Hall; next 3", 40),
        ("place Cellar; in 2 explode cellar; next; move Ana Cellar; rename Cellar Vault; next", 30),
        ("place Cellar; move Ana Cellar; in 1 explode cellar; move Ana out; next", 50),
        ("in 1 damage Ana 9; rename Ana Bea; add Ana; rename Ana Other; rename Bea Ana; next", 46),
        ("place Cellar; in 1 explode cellar small; next; move Ana Cellar; next", 40),
        ("place Cellar; move Ana Cellar; explode cellar small; move Ana out; next", 30),
        ("in 1 damage Ana 9; remove Ana; add Ana hp=50; next", 50),
        ("in 1 damage Ana 9; cancel 1; next", 50),
        ("prolonged Ana strength 99 as=Rope; when Rope fails fall Ana 2; fail Rope", 44),
        ("prolonged Ana strength 99 as=Rope; when Rope fails fall Ana 2; stop Rope; next", 50),
        ("set Ana hp=70", 70),
        ("kill Ana; set Ana hp=0; revive Ana", 1),
    ],
)
def test_hit_points(script, hp):
    assert Table(f"add Ana hp=50 armour=5 strength=5; {script}")["Ana"]["hp"] == hp


def test_an_amount_of_dice_is_rolled_once_for_all_its_targets():
    losses = set()
    for seed in range(60):
        table = Table("add Guard x2; damage all 2d3+1", seed)
        assert table["Guard 1"]["hp"] == table["Guard 2"]["hp"]
        losses.add(20 - table["Guard 1"]["hp"])
    assert losses == {3, 4, 5, 6, 7}


@pytest.mark.parametrize(
    ("rule", "states"), [("down", "down down"), ("dead", "dead dead"), ("npcs", "down dead")]
)
def test_zero_hit_points(rule, states):
    table = Table(f"rule zero_hp={rule}; add Ana player; add Orc; damage all 25")
    assert f"{table['Ana']['status']} {table['Orc']['status']}" == states
    assert "5 past zero" in table.said


@pytest.mark.parametrize(
    "release", ["damage Guard 10", "kill Guard", "remove Guard", "release Guard", "release Ana"]
)
@pytest.mark.parametrize("before", ["", "move Ana Well", "hold Ana"])
def test_a_strangler_who_stops_gives_air_only_where_there_is_some(before, release):
    table = Table(f"{DIVERS}; {before}; choke Ana by=Guard; {release}")
    assert table["Ana"]["breath"] is None if not before else table["Ana"]["breath"]["held"] == 3


def test_leaving_the_water_gives_no_air_to_someone_being_strangled():
    table = Table(f"{DIVERS}; move Ana Well gasp; choke Ana by=Guard; move Ana out")
    assert table["Ana"]["breath"]["held"] == 0
    assert table.play("release Guard")["Ana"]["breath"] is None


def test_a_place_that_floods_or_drains_changes_it_for_all_inside():
    table = Table(f"{DIVERS}; place Hall; move Ana Hall; place Hall airless")
    assert table["Ana"]["breath"]["held"] == 3
    assert table.play("place Hall safe")["Ana"]["breath"] is None


def test_a_breath_counter_can_be_set_and_paused():
    table = Table(
        f"{DIVERS}; hold Ana; choke Ana; breath Ana held=2 failures=1 paused; next 5; "
        "breath Ana paused=no; next"
    )
    assert (table["Ana"]["breath"]["held"], table["Ana"]["breath"]["failures"]) == (1, 1)


@pytest.mark.parametrize(("rolls", "caught"), [("6 3", True), ("3 4", False)])
def test_a_chase_has_its_own_dice_for_each_and_a_consequence_for_the_winner(rolls, caught):
    ana, thief = rolls.split()
    table = Table(
        f"{RUNNERS}; when Chase Ana wins condition losers caught; rolled Ana {ana}; "
        f"rolled Thief {thief}; next"
    )
    assert [roll.request.dice for roll in table.rolls] == [6, 4]
    assert table["Chase"]["winner"] == ("Ana" if caught else "Thief")
    assert table["Thief"]["conditions"] == ({"caught": None} if caught else {})
    assert not table.report["timers"]


def test_a_level_race_is_drawn_and_the_last_racer_must_still_finish():
    level = Table("add Guard x2 run=5; race guard run 1 as=Dash; rolled all 3; next")
    assert level["Dash"]["status"] == "drawn"
    assert Table(f"{RUNNERS}; kill Thief")["Chase"]["status"] == "running"


def test_an_action_can_be_adjusted_paused_and_resumed():
    table = Table(
        "add Ana strength=5; add Beto strength=3; prolonged Ana strength 20 2 as=Dig; pause Dig; next 4"
    )
    assert (table["Dig"]["status"], table["Dig"]["turns"], table.rolls) == ("running", 2, [])
    table.play("resume Dig; adjust Dig need=30 progress=10 turns=none difficulty=1 join=Beto; next")
    assert table["Dig"]["remaining"] == 12
    assert table.play("adjust Dig need=18")["Dig"]["status"] == "succeeded"


def test_someone_down_does_not_roll_though_the_deadline_runs():
    table = Table("add Ana strength=5; prolonged Ana strength 1 1 as=Dig; damage Ana 20")
    assert "Down" in table.refusal("roll Ana strength")
    assert (table.play("next")["Dig"]["status"], table.rolls) == ("failed", [])


def test_a_trait_in_use_cannot_be_taken_away_even_from_another_encounter():
    table = Table("add Ana player strength=5; prolonged Ana strength 9")
    assert "is rolling strength" in table.refusal("set Ana strength=none")
    assert "no strength" in table.play("prepare Crypt; set Ana strength=none").refusal("switch 1")


def test_typed_and_program_dice_share_a_turn_and_a_result_can_be_for_one_roll():
    table = Table("""
        add Ana player strength=5 fortitude=3; add Orc strength=4; choke Ana
        prolonged Ana,Orc strength 99; rolled Ana 1 for=breath; rolled Ana 7; next
    """)
    assert [(each.name, each.result) for each in table.rolls if each.name == "Ana"] == [
        ("Ana", 7),
        ("Ana", 1),
    ]
    assert table["Strength"]["remaining"] == 92 - table.rolls[1].result


def test_the_strength_of_a_hand_that_missed_is_not_asked_for():
    table = Table("add Ana player dexterity=5 strength=5; rolled Ana 2 3 0; dual Ana attack")
    assert "main hand: hits with 2, strength 3. Ana, off hand: misses." in table.said


@pytest.mark.parametrize(
    ("script", "turn", "reason"),
    [
        ('in 4 "The bell rings"', 4, "Reminder: The bell rings"),
        ("hold Ana", 3, "runs out of breath"),
        ("prolonged Ana strength 999 6", 6, "fails"),
        ("set Ana dice=table; prolonged Ana strength 99; rolled Ana 1 1", 2, "the table must roll (Ana)"),
        ("", 100, "nothing has happened"),
    ],
)
def test_until_says_why_it_stopped(script, turn, reason):
    table = Table(f"{DIVERS}; {script}; until")
    assert table.report["turn"] == turn
    assert reason in table.said


def test_timers_run_in_the_order_they_were_set_and_a_skipped_one_is_logged():
    table = Table("add Ana; in 1 kill Ana; in 1 heal Ana 5; in 1 revive Ana; next")
    assert table["Ana"]["status"] == "up"
    assert "Skipped, as it can no longer be done: Ana heals 5" in table.said


def test_a_timer_keeps_its_number_and_says_what_it_lacked():
    table = Table(
        "add Ana; place Pit; in 1 heal Ana 1; in 2 place Pit airless; in 9 kill Ana; move Ana Pit; next"
    )
    assert [each["number"] for each in table.report["timers"]] == [2, 3]
    assert "Skipped, as Ana has no fortitude" in table.play("cancel 3; next").said
