"""The sums that a score would otherwise leave to the GM."""

import pytest

from rules import Refusal, RollsNeeded, apply, parse
from rules.dice.called_dice import die_that_counts
from rules.model.pack import both
from rules.packs.shelf import bundled
from rules.views.gm import GmView
from rules.views.players import players_view
from rules.views.things import loads
from tests.support.table import Table, refusal_of
from tui.words.phrases import say

CREW = "system blades; add Ana player prowl=2 finesse=1 study=3 sway=1 command=1 consort=1; add Bo player"


@pytest.mark.parametrize(
    ("script", "dice"),
    [
        ("use Ana resist prowess", 2),
        ("use Ana resist resolve", 3),
        ("set Ana prowess=4; use Ana resist prowess", 4),
        ("use Ana vice", 1),
        ("set Ana insight=4; use Ana vice", 2),
    ],
)
def test_an_attribute_counts_the_actions_that_have_a_dot(script, dice):
    table = Table(f"{CREW}; set Ana dice=auto; {script}")
    assert [len(each.values["faces"].split()) for each in table.events if "faces" in each.values] == [dice]
    assert "has no" not in table.said


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("mark Ana stress 4; rolled Ana 6; use Ana vice", "That is 2 more than the stress that Ana had."),
        ("rolled Ana 6; rolled Bo 2; joint players prowl", "1 of them failed."),
        ("rolled Ana 1; rolled Bo 2; joint players prowl", "2 of them failed. Whoever leads has 2 stress"),
        ("rolled Ana 1; rolled Bo 2; joint players prowl leader=Bo", "Bo, stress: 0 → 2"),
        ("rolled Ana 3; use Ana vice", "Ana: overindulged."),
        ("rolled Ana 4; roll Ana prowl push", "Ana, stress: 0 → 2"),
        ("rolled Ana 4; roll Ana prowl push bargain +1d", "best of 5"),
        ("rolled Ana 4; roll Ana wreck bargain", "% d6 "),
        ("clock Heat 9; tick Heat 8; tick Heat 3", "Ticks left over: 2."),
        ("regain Bo coin 6; spend Bo coin 2", "Bo spends 2 coin (4 left)."),
        ("mark Bo xp; mark Bo xp", "1 → 2"),
        ('condition Ana "harm (leg)" level=2', "a die fewer"),
    ],
)
def test_what_is_said(script, said):
    assert said in Table(f"{CREW}; {script}").said


def test_clearing_just_what_was_marked_is_not_too_much():
    assert "more than" not in Table(f"{CREW}; mark Ana stress 4; rolled Ana 4; use Ana vice").said


@pytest.mark.parametrize("line", ["roll Ana owl risky", "joint players zork", "roll Ana prowl+owl"])
def test_a_word_that_is_no_action_is_refused_before_any_roll(line):
    assert "prowl" in Table(CREW).refusal(line)


def test_a_trait_of_the_gms_own_is_still_rolled():
    assert "best of 3" in Table(f"{CREW}; add Rusk quality=3; roll Rusk quality").said


def test_a_roll_with_no_effect_named_speaks_of_no_ticks():
    assert "tick" not in Table(f"{CREW}; rolled Ana 6; roll Ana prowl risky").said


@pytest.mark.parametrize(("result", "healing", "level"), [("3", 0, 1), ("4", 1, 1), ("5", 1, 1), ("6", 2, 1)])
def test_the_healer_rolls_and_ticks_past_a_full_clock_carry_over(result, healing, level):
    table = Table(f"{CREW}; set Bo tinker=2; condition Ana harm 2 cut; mark Ana healing 3")
    table.play(f"rolled Bo {result}; use Ana recover Bo")
    assert table.scene.cast["Ana"].traits["healing"] == healing
    assert f"harm (cut), level {level}" in table.said


def test_a_critical_may_fill_the_clock_twice_though_the_first_heals_all():
    table = Table(f"{CREW}; set Bo tinker=2; condition Ana harm 1 cut; mark Ana healing 3")
    table.play("rolled Bo 6!; use Ana recover Bo")
    assert table.said.count("healing is full") == 2
    assert not table.scene.cast["Ana"].statuses


@pytest.mark.parametrize("heat", ["give stash 6 heat", "clock Heat 6/9"])
def test_entanglements_go_by_heat_and_the_wanted_level(heat):
    column = ["Flipped"] * 3 + ["Demonic Notice"] * 2 + ["Arrest"]
    for seed in range(6):
        table = Table(f"{CREW}; {heat}; give stash 2 wanted; roll entanglements", seed=seed)
        assert "The crew's heat stands at 6. The crew's wanted level stands at 2." in table.said
        assert "with 2 dice" in table.said
        assert column[table.verdict["total"] - 1] in table.said


def test_an_engagement_roll_gives_the_position():
    positions = ["desperate"] * 3 + ["risky"] * 2 + ["controlled"]
    for seed in range(6):
        table = Table(f"{CREW}; roll engagement", seed=seed)
        assert f"a {positions[table.verdict['total'] - 1]} position" in table.said


def test_coin_and_the_crews_tallies_are_listed_among_things():
    table = Table(f"{CREW}; regain Ana coin 3; give stash 1 rep; give stash 1 rep")
    listed = [list(load.things.values()) for load in loads(table.campaign, "en")]
    assert listed == [["2 rep"], ["3 coin"], []]


@pytest.mark.parametrize("typed", ["Ana tries prowl risky and push", "roll Ana prowl push for effect"])
def test_no_offer_leaves_out_a_word_that_changes_the_roll(typed):
    view = GmView(Table(CREW).campaign)
    with pytest.raises(Refusal) as caught:
        view.understand(typed)
    assert [line for line in view.suggestions(typed, caught.value) if not line.startswith("log")] == []


@pytest.mark.parametrize("verb", bundled("blades").usage)
def test_the_example_in_a_refusal_is_one_of_this_game(verb):
    table = Table(CREW)
    english, spanish = both(bundled("blades").usage[verb])
    assert english in table.refusal(verb)
    assert parse(table.campaign, english).verb.term.en == parse(table.campaign, spanish).verb.term.en == verb


def asked(line):
    with pytest.raises(RollsNeeded) as needed:
        Table(f"{CREW}; {line}")
    return needed.value.requests[0]


@pytest.mark.parametrize(
    ("action", "called", "counts"),
    [
        ("study", "6 6 2", "6!"),
        ("study", "2, 6, 5", "6"),
        ("wreck", "6 6", "6"),
        ("wreck", "5 2", "2"),
        ("study", "4", ""),
        ("study", "6!", ""),
        ("study", "626", "6!"),
        ("prowl", "11", ""),
    ],
)
def test_dice_as_they_are_called_come_to_the_one_that_counts(action, called, counts):
    assert die_that_counts(asked(f"roll Ana {action}"), called) == counts


@pytest.mark.parametrize("called", ["6 6", "6 6 2 1", "7 1 1"])
def test_dice_that_the_roll_does_not_have_are_refused(called):
    assert "3d6" in refusal_of(die_that_counts, asked("roll Ana study"), called)


@pytest.mark.parametrize(
    ("script", "stash"),
    [
        ("give stash 8 heat", {"heat": 8}),
        ("give stash 9 heat", {"wanted": 1}),
        ("give stash 3 heat; give stash 7 heat", {"heat": 1, "wanted": 1}),
        ("give stash 20 heat", {"heat": 2, "wanted": 2}),
        ("give stash 4 wanted; give stash 10 heat", {"heat": 1, "wanted": 4}),
        ("give stash 1 búsqueda; give stash 10 presión", {"presión": 1, "búsqueda": 2}),
    ],
)
def test_heat_rolls_over_into_a_wanted_level(script, stash):
    assert Table(f"{CREW}; {script}").campaign.stash == stash


def test_heat_is_told_as_the_crews_and_entanglements_go_by_what_is_left():
    table = Table(f"{CREW}; give stash 3 heat; give stash 7 heat")
    assert table.said.endswith("rolls over. The crew's heat: 10 → 1. The crew's wanted level: 0 → 1.")
    assert "heat stands at 1. The crew's wanted level stands at 1." in table.play("roll entanglements").said


@pytest.mark.parametrize(
    ("script", "line", "offers"),
    [
        ("rolled Ana 5", "use Ana resist prowess", []),
        ("condition Ana harm 3 leg; rolled Ana 5", "use Ana resist prowess", ['clear Ana "harm (leg)" 1']),
        ("condition Ana harm 3 leg; condition Ana harm 1 arm", "use Ana armor", ['clear Ana "harm (arm)" 1']),
        ("condition Ana harm 3 leg", "use Bo armor", []),
        ("", "give stash 4 heat", []),
        ("clock Wanted 4", "give stash 9 heat", ["tick Wanted 1"]),
    ],
)
def test_what_is_offered_next(script, line, offers):
    campaign = Table(f"{CREW}; {script}").campaign
    assert [offer.line for offer in apply(campaign, parse(campaign, line)).offers] == offers


def test_a_clock_and_a_project_never_share_a_name():
    project = "extended Ana tinker 8 daily as=Boat"
    table = Table(f"{CREW}; clock Boat 8")
    assert "“forget Boat”" in table.refusal(project)
    assert "Boat is taken" in table.play(f"forget Boat; {project}").refusal("clock boat 8")


PIM = "system blades; add Pim player consort=2 study=1; give stash 4 heat, 1 tier"


@pytest.mark.parametrize(("rolled", "gain"), [("3", 1), ("4", 2), ("5", 2), ("6", 3), ("6!", 5)])
def test_heat_and_a_project_go_by_the_result(rolled, gain):
    table = Table(f'{PIM}; rolled Pim {rolled}; use Pim "reduce heat" consort; clock Map 8')
    assert table.report["stash"].get("heat", 0) == max(0, 4 - gain)
    line = GmView(table.campaign).understand("pim works on map with consort").line
    assert table.play(f"rolled Pim {rolled}; {line}").report["clocks"]["Map"]["filled"] == gain


def test_heat_is_reduced_under_its_spanish_name():
    table = Table("system blades; add Pim player consort=2; give stash 4 presión; rolled Pim 4")
    assert table.play('use Pim "reduce heat" consort').report["stash"] == {"presión": 2}


def test_naming_a_trauma_marks_one_only_if_all_have_names():
    table = Table(f"{PIM}; mark Pim stress 9; mark Pim trauma as=cold")
    assert table["Pim"]["tracks"]["trauma"]["now"] == 1
    assert table.play("mark Pim trauma as=soft")["Pim"]["tracks"]["trauma"]["now"] == 2
    assert "single mark" in table.refusal("mark Pim stress as=soft")


def test_a_resistance_roll_has_no_degree():
    assert "Pim rolls 4 on insight. " in Table(f"{PIM}; rolled Pim 4; use Pim resist insight").said


def test_unfinished_clocks_follow_the_crew_but_not_into_a_prepared_scene():
    table = Table(f"{PIM}; prepare Gate visible; clock Alarm 2/6; clock Door 4/4; prepare Vault")
    assert not table.report["clocks"]
    assert "The clock Alarm is in Gate." in table.refusal("tick alarm")
    table.play("switch Gate; switch Vault; tick alarm")
    assert table.report["clocks"] == {"Alarm": {"filled": 3, "size": 6, "visible": False}}
    assert "Left unfinished there: Alarm." in table.play("end").said
    assert list(table.report["clocks"]) == ["Door"]


@pytest.mark.parametrize(
    ("typed", "asked"),
    [
        ("payoff", "how much the crew gets"),
        ("downtime", "who does what"),
        ("Ana assists, 1 stress", "whom they assist"),
        ("Ana trains", "what they train"),
        ("Ana works on gadget", "with which action"),
        ("Ana pushes, 2 stress", "Not all of that fits"),
    ],
)
def test_a_line_that_says_too_little_is_asked_about_in_its_own_words(typed, asked):
    assert asked in refusal_of(GmView(Table(f"{CREW}; clock Gadget 8").campaign).understand, typed)


@pytest.mark.parametrize("typed", ["Ana: 2/4", "stress: 2/9", "heat: 3/9", "Ana's harm goes down to level 1"])
def test_numbers_on_a_sheet_are_never_taken_for_a_clock_or_for_one_of_two_harms(typed):
    table = Table(f"{CREW}; condition Ana harm 2 Cut; condition Ana harm 2 Burned")
    assert refusal_of(GmView(table.campaign).understand, typed)


def test_keep_brings_a_clock_from_another_open_scene():
    table = Table(f'{CREW}; next; prepare Gate; clock "Ghost Train" 2/6; clock Door 4; switch 1')
    with pytest.raises(Refusal) as caught:
        table.play("tick train")
    assert caught.value.lines == ['keep "Ghost Train"']
    assert list(table.play("keep train; tick train").report["clocks"]) == ["Ghost Train"]
    assert table.play("switch Gate").report["clocks"]["Ghost Train"]["filled"] == 3
    assert len(table.campaign.encounter.clocks) == 1


def test_a_clock_that_two_scenes_have_is_not_kept():
    table = Table(f"{CREW}; next; prepare Gate; clock Alarm 4; prepare Vault; clock Alarm 6; switch 1")
    assert "has a clock called Alarm too" in table.refusal("keep alarm")


def test_the_table_sees_the_players_stress_and_the_crews_numbers_but_no_foes_or_prepared_ones():
    table = Table(f"{CREW}; add Foe; track Foe stress 2/9; mark Ana stress 3; mark Ana xp; give crew 2 heat")
    view = players_view(table.play("prepare Vault; give crew 3 heat; switch 1").campaign)
    assert [list(map(say, person.tracks)) for person in view.people] == [["stress 3/9"], [], []]
    assert "heat 2" in map(say, view.tallies)
    assert not any(event.kind.public for event in table.play("mark Foe stress").events)


def test_no_dice_are_not_told_as_two():
    assert "Ana rolls 4 with no dice: partial." in Table(f"{CREW}; roll Ana 0 dice rolled=4").said


@pytest.mark.parametrize(
    ("script", "is_kept"),
    [
        ("end", False),
        ("session", False),
        ("switch Docks", False),
        ("prepare Vault; switch Vault", False),
        ("prepare Vault visible", False),
        ("prepare Vault; switch Gate", True),
        ("send Bo Docks; switch Docks; switch Gate", True),
        ("next", True),
    ],
)
def test_an_unused_push_or_assist_ends_with_the_scene(script, is_kept):
    table = Table(f"{CREW}; prepare Docks; prepare Gate visible; use Ana push; use Bo assist Ana; {script}")
    names = [status.name for status in table.campaign.party["Ana"].statuses]
    assert names == (["pushing", "assisted"] if is_kept else [])


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("clear alarm", ["forget Alarm"]),
        ("show alarm", ["clock Alarm visible"]),
        ("stop the alarm now", []),
        ("ana kindly treats bo with study", []),
        ("ana sets bo right with finesse", []),
        ("ana harm down to level 1", ["condition Ana harm level=1"]),
        ("the alarm rises", ["tick Alarm"]),
    ],
)
def test_no_offer_drops_the_word_that_says_what_happens(typed, offered):
    view = GmView(Table(f"{CREW}; clock Alarm 6").campaign)
    with pytest.raises(Refusal) as caught:
        view.understand(typed)
    assert [line for line in view.suggestions(typed, caught.value) if not line.startswith("log")] == offered


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("roll Ana prowl bargain rolled=4", "Ana takes a devil's bargain."),
        ("mark Ana stress 2 as=flashback", "Ana calls for a flashback. Ana, stress: 0 → 2"),
        ("use Ana protect Bo", "Ana steps in for Bo. They suffer"),
        ("rolled Ana 3; use Ana vice", "Ana rolls 3 on insight."),
        ("use Ana resist resolve result=5", "Ana rolls 5 on resolve. Ana, stress: 0 → 1"),
        ("condition Ana harm 2 cut; use Ana armor", "Ana's harm drops to level 1"),
        ("mark Ana trauma as=cold; mark Ana stress 9", "mark Ana trauma as=haunted"),
        ("roll engagement 2", "The engagement roll, with 2 dice, is "),
        ("roll fortune 0", "The fortune roll, with no dice, is "),
        ('roll asset for "Ana: boat"', "The asset roll is for Ana: boat."),
    ],
)
def test_the_log_says_what_was_done_and_what_to_type_next(script, said):
    assert said in Table(f"{CREW}; {script}").said


def test_a_trauma_that_is_marked_by_name_asks_for_none():
    assert "To name" not in Table(f"{CREW}; mark Ana trauma as=cold").said


@pytest.mark.parametrize("line", ["use Ana push result=4", "use Ana resist resolve result=4,5"])
def test_an_ability_takes_a_result_only_for_its_roll(line):
    with pytest.raises(Refusal, match="Only an ability that is a roll"):
        Table(f"{CREW}; {line}")


A_SCORE = f'{CREW}; add Bluecoat x2; clock "Vault Wards" 4; condition Bo harm 2 burned'


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("bo skirmish bluecoat 1 risky", "roll Bo skirmish risky"),
        ("bo skirmishes bluecoat 1, desperate great, 4", "roll Bo skirmish desperate great rolled=4"),
        ("ana prowls, risky, limited", "roll Ana prowl risky limited"),
        ("ana sways the bluecoats, pushes herself", "roll Ana sway push"),
        ("ana resists with resolve, 5", "use Ana resist trait=resolve result=5"),
        ("ana gets level 1 harm winded", 'condition Ana "harm (winded)" level=1'),
        ("bo burned down to level 1", 'clear Bo "harm (burned)" 1'),
        ("ana acquires asset a fast boat", 'roll asset for "Ana: a fast boat"'),
    ],
)
def test_a_line_of_a_score_is_done(typed, line):
    assert GmView(Table(A_SCORE).campaign).understand(typed).line == line


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("ana wrecks the wards, risky limited", 'wreck risky limited then tick "Vault Wards" 1+critical'),
        ("bo heals burned", 'clear Bo "harm (burned)"'),
        ("Sorrel 8 clock", "clock Sorrel 8"),
        ("ana sets up bo", "Ana sets up Bea with finesse"),
        ("ana project sway", "Ana works on Gadget with tinker"),
        ("ana stashes 2 coin", "spend Ana coin 2"),
        ("ana prowls 5", "Ana prowls rolled 3"),
        ("bo gets treated by a physicker", "Ana recovers 2d"),
        ("house marrow -2", "note campaign Lampblacks -1"),
    ],
)
def test_a_line_that_says_too_little_is_refused_with_the_line_to_type(typed, said):
    with pytest.raises(Refusal) as refused:
        GmView(Table(A_SCORE).campaign).understand(typed)
    assert said in say(refused.value.message)


HEIST = f'{CREW}; add Guard x2; clock "Vault wards" 8'


def offers_for(table, typed):
    view = GmView(table.campaign)
    with pytest.raises(Refusal) as caught:
        view.understand(typed)
    return view.suggestions(typed, caught.value)


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        ("Ana prowls past the guards, desperate, great effect", ["roll Ana prowl desperate great"]),
        ("Ana wrecks the lock with a devil's bargain", ["roll Ana wreck bargain"]),
        ("Ana wrecks the great door, risky position", ["roll Ana wreck risky"]),
        ("Ana wrecks the door, pushing herself", ["roll Ana wreck push"]),
        ("Ana prowls on, pushing past Guard 1", ["roll Ana prowl"]),
        (
            "Ana attunes to the wards, controlled, limited",
            [
                'roll Ana attune controlled limited then tick "Vault wards" 1+critical',
                "roll Ana attune controlled limited",
            ],
        ),
        ("Ana resists", [f"use Ana resist trait={trait}" for trait in ("insight", "prowess", "resolve")]),
    ],
)
def test_a_roll_is_offered_with_its_options_and_without_its_fiction(typed, offers):
    assert offers_for(Table(HEIST), typed) == offers


@pytest.mark.parametrize(
    "fiction",
    ["with Bo", "and Bo's lamp", "in 3 blows", "but not risky", "and takes stress", "and pushes for effect"],
)
def test_no_roll_is_offered_for_what_is_more_than_fiction(fiction):
    offers = offers_for(Table(HEIST), f"Ana wrecks the door {fiction}")
    assert [line for line in offers if line.startswith("roll")] == []


def test_a_clock_left_in_an_ended_scene_is_named_and_can_be_brought():
    table = Table(f"{CREW}; prepare Gate visible; clock Debt 4; keep Debt")
    table.play("""clock "Sashes' revenge" 1/8; end""")
    assert list(table.report["clocks"]) == ["Debt"]
    assert "The clock Sashes' revenge is in Gate." in table.refusal("tick sashes")
    (offer,) = offers_for(table, "tick sashes")
    assert offers_for(table, "Sashes' revenge +2")[0] == offer
    table.play(f"{offer}; tick sashes; reopen Gate")
    assert {name: clock["filled"] for name, clock in table.report["clocks"].items()} == {
        "Debt": 0,
        "Sashes' revenge": 2,
    }


def test_the_latest_clock_of_a_name_is_the_one_that_is_brought():
    table = Table(f"{CREW}; clock Alarm 1/4; end; clock Alarm 3/6; end; keep Alarm")
    assert table.report["clocks"] == {"Alarm": {"filled": 3, "size": 6, "visible": False}}


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("use Ana push", "+1d to rolls"),
        ("give crew 2 xp", "Together they earn 2 xp"),
        ('rolled Ana 4; use Ana "reduce heat" trait=sway', "The crew's heat was already at 0."),
    ],
)
def test_the_log_speaks_as_the_game_does(script, said):
    assert said in Table(f"{CREW}; {script}").said


def test_a_reopened_score_can_be_ended_again_while_its_downtime_is_open():
    table = Table(f"{CREW}; prepare Gate visible; end; next; reopen Gate; end")
    assert (table.report["encounter"], table.report["ended"]) == ("3", ["Gate"])
