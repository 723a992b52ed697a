"""A stored command, and a step that is played again, mean the same things whatever has changed since."""

from contextlib import suppress
from random import Random

import pytest

from campaigns import Game, create, library_files
from rules import Refusal, RollsNeeded, TableResult, new_campaign, parse, report
from rules.model.scene import scene_of
from rules.model.state import Character
from rules.model.work import finish
from tests.support.sweeps import sampled
from tests.support.table import play
from tui.words.phrases import say


def sheets(game):
    return report(game.campaign)["characters"]


def hit_points(game):
    return {name: sheet["hp"] for name, sheet in sheets(game).items()}


def timers(game):
    return [timer["command"] for timer in report(game.campaign)["timers"]]


def refusal(game, line):
    with pytest.raises(Refusal) as raised:
        game.play(line)
    return say(raised.value.message)


def told_by(game, line):
    return " ".join(say(event.message) for event in game.play(line)[-1].events)


def shown_by(game, line):
    return finish(game.fixing(parse(game.campaign, line))).shows


NOT_THAT_ONE = "The Traitor that it names is not in this scene. To name another, give its command again."
HEX = "add Ana player; add Guard; rename Guard Traitor; ability Ana hex do damage Traitor 3"


def test_an_ability_never_hits_a_stranger_and_finds_its_target_again(game):
    play(game, f"{HEX}; prepare Gate; add Guard hp=40; rename Guard Friend")
    assert refusal(game, "use Ana hex") == NOT_THAT_ONE
    play(game, "add Traitor")
    assert refusal(game, "use Ana hex") == NOT_THAT_ONE
    assert hit_points(play(game, "switch 1; use Ana hex"))["Traitor"] == 17


@pytest.mark.parametrize(
    ("moving", "name"),
    [
        ("copy Again", "Traitor"),
        ("keep Traitor; next; prepare Gate; add Guard; add Traitor", "Traitor"),
        ("end; reopen 1", "Traitor"),
        ("rename Traitor Spy; add Traitor", "Spy"),
    ],
)
def test_an_ability_follows_its_target(game, moving, name):
    play(game, f"{HEX}; {moving}; use Ana hex")
    assert [who for who, points in hit_points(Game(game.path)).items() if points == 17] == [name]


def test_a_copy_of_its_target_is_not_its_target(game):
    play(game, f"{HEX}; save Traitor; remove Traitor; add Traitor")
    assert refusal(game, "use Ana hex") == NOT_THAT_ONE


def test_what_a_weapon_leads_to_never_ticks_another_scenes_clock(game):
    play(
        game,
        "system srd51; add Ana player dice=auto; clock Alarm 4; weapon Ana bell 1 bonus=+30 then tick Alarm",
    )
    play(game, "next; prepare Gate; add Orc ac=1 hp=99; clock Alarm 6")
    assert "Skipped, as it cannot be done: Alarm ticks." in told_by(game, "attack Ana Orc")
    assert game.campaign.encounter.clocks["Alarm"].filled == 0


def test_a_kept_clocks_consequence_does_not_pass_to_a_namesake(game):
    play(game, "add Guard; clock Doom 2; keep Doom; when Doom fills kill Guard; prepare Gate; add Guard")
    play(game, "switch 1; next; end; tick Doom 2")
    assert hit_points(game) == {"Guard": 20}


def test_a_groups_name_is_worked_out_when_a_timer_runs_and_its_members_numbers_are_not(game):
    play(game, "add Orc x2; in 1 damage orcs 5; in 1 damage orc1-2 1; add Orc x1; next")
    assert hit_points(Game(game.path)) == {"Orc 1": 14, "Orc 2": 14, "Orc 3": 15}


def test_a_later_step_keeps_to_its_member_of_a_group_and_its_dice(game):
    play(game, "add Orc x2 hp=10d20; damage orc1 999; damage orc2 1d8")
    before = list(hit_points(game).values())
    told = told_by(game, "fix 3 before add Orc x1 hp=999")
    assert hit_points(game) == dict(zip(("Orc 1", "Orc 2", "Orc 3"), [999, *before], strict=True))
    assert "Orc 1 is called Orc 2; Orc 2 is called Orc 3; Orc 1 is here" in told


def test_a_later_step_keeps_to_its_action(game):
    play(game, "add Ana strength=5; add Bo strength=5; prolonged Ana strength 30; stop strength")
    play(game, "fix 2 before prolonged Bo strength 40")
    assert [(action.who, action.status) for action in game.campaign.encounter.actions.values()] == [
        (("Bo",), "running"),
        (("Ana",), "stopped"),
    ]


def test_a_later_step_keeps_to_its_timer(game):
    play(game, "in 5 say bomb; cancel 1; fix 2 before in 9 say guards")
    assert timers(game) == ["say guards"]


def test_a_step_is_left_out_when_its_timer_has_gone(game):
    play(game, "in 5 say first; in 6 say second; cancel 1")
    assert "Left out, as it can no longer be done: Cancelled: the players are told: first." in told_by(
        game, "fix 3 none"
    )
    assert timers(game) == ["say second"]


def test_the_differences_tell_of_timers_and_of_anything_else(game):
    play(game, "add Orc; in 5 say bomb; note Orc Limps.")
    assert "timer 1 is: In 7 turns" in told_by(game, "fix 2 in 7 say bomb")
    assert "this timer is gone: In 7 turns" in told_by(game, "fix 2 none")
    assert "Orc differs in notes" in told_by(game, "fix 1 note Orc Sings.")
    assert "the campaign differs in house rules" in told_by(game, "fix 1 before rule explosion=9")


def test_a_corrected_name_keeps_its_story(game):
    play(game, "add Ana player; next; add Asassin hp=30; set Asassin hidden; in 1 damage Asassin 1")
    play(game, "damage Asassin 4; fix 4 add Assassin hp=30; next")
    assert (sheets(game)["Assassin"]["hidden"], hit_points(game)["Assassin"]) == (True, 25)


def test_a_corrected_player_keeps_the_id_of_their_link_through_later_fixes(game):
    play(game, "add Orc; add Anna player; damage Anna 2; fix 2 add Ana player; fix 3 add Ogre")
    assert {id: (sheet.name, sheet.hp) for id, sheet in game.campaign.party.items()} == {"Anna": ("Ana", 18)}


def test_a_corrected_player_is_still_asked_for_a_new_roll(game):
    play(game, "add Anna player strength=5; add Orc; next; fix 3 add Ana player strength=5")
    with pytest.raises(RollsNeeded) as needed:
        game.play("fix 1 before roll Ana strength")
    assert [request.who for request in needed.value.requests] == ["Ana"]
    list(game.steps("fix 1 before roll Ana strength", answers={0: TableResult(3)}))


@pytest.mark.parametrize(
    ("story", "fix", "names"),
    [
        ("template Wolff hp=7; add Wolff x2", "fix 2 template Wolf hp=7", {"Wolf 1": 7, "Wolf 2": 7}),
        ("template Wolf hp=7; add Wolf x2", "fix 2 none", {}),
        ("add Orc x3; damage orc1-3 2", "fix 2 add Orc x2", {"Orc 1": 18, "Orc 2": 18}),
        ("add Orc x1; damage orc 2", "fix 2 add Orc x2", {"Orc 1": 18, "Orc 2": 18}),
        ("add Ork x2; damage orks 5", "fix 2 add Orc x2", {"Orc 1": 15, "Orc 2": 15}),
        ("add Orc x1; add Ork x1; damage ork 5", "fix 2 add Orc x1", {"Orc 1": 20, "Orc 2": 15}),
        ("add Orc x2; damage orcs 5", "fix 2 add Orc", {"Orc": 15}),
        ("add Ork x1; add Ork x1; damage orks 5", "fix 3 add Orc x1", {"Orc 1": 15, "Ork 1": 15}),
        ("add Orc; keep Orc; damage Orc 2", "fix 2 none", {"Orc": 18}),
        ("add Ana player; remove Ana; add Ana; damage Ana 2", "fix 3 none", {"Ana": 18}),
        ("next; add Orc; damage Orc 2", "fix 3 before add Orc hp=9", {"Orc": 7}),
        ("add Orc x1; copy B; damage orc1 999", "fix 3 before add Orc x1 hp=9", {"Orc 1": 9, "Orc 2": 0}),
        (
            "add Orc x1; end; reopen 1; damage orc1 999",
            "fix 4 before add Orc x1 hp=9",
            {"Orc 1": 9, "Orc 2": 0},
        ),
    ],
)
def test_later_steps_follow_what_a_fix_has_changed(game, story, fix, names):
    assert hit_points(play(game, f"{story}; {fix}")) == names


def test_a_step_is_never_moved_into_the_open(game):
    play(game, "add Ana player; next; prepare Tower; add Dracula; switch 1")
    assert shown_by(game, "fix 3 none") == []
    assert "Left out, as it can no longer be done: Added Dracula: 20 hp." in told_by(game, "fix 3 none")
    assert list(sheets(game)) == ["Ana"]


def test_a_step_is_played_again_in_its_own_scene(game):
    play(game, "add Ana player; next; add Orc; fix 1 before prepare Tower")
    assert (game.campaign.current, list(sheets(game))) == ("1", ["Ana", "Orc"])
    assert list(game.campaign.encounters["Tower"].characters) == ["Ana"]


def test_a_fix_knows_what_it_would_show_the_players(game):
    play(game, "add Ana player; next; add Spy; set Spy hidden; damage Spy 2; damage Ana 1")
    assert shown_by(game, "fix 1 damage Ana 5") == []
    assert shown_by(game, "fix 3 none") == ["Spy"]
    assert shown_by(game, "fix 1 before say A door opens.") == ['"A door opens."']
    assert shown_by(play(game, "remove Spy"), "fix 4 none") == ["Spy"]


@pytest.mark.parametrize("fix", ["fix 3 before add Ana", "fix 2 none", "fix 2 add Bugbear x2"])
def test_a_monster_keeps_the_sheet_that_the_library_gave_it(game, fix):
    sheet = Character("Bugbear", "Bugbear", hp=27, max_hp=27)
    library_files.path().parent.mkdir(parents=True)
    library_files.save(library_files.Bestiary(templates={"bugbear": sheet}))
    play(game, "next; add Bugbear x1; add Bugbear x1")
    library_files.path().unlink()
    points = hit_points(play(game, fix))
    assert {points[name] for name in points if name != "Ana"} == {27}


def test_a_pack_stays_as_it_was_when_it_was_chosen(game, tmp_path):
    (pack := tmp_path / "mine.toml").write_text('extends = "standard"\n')
    lines = play(game, f"add Orc; system {pack}").campaign.pack
    pack.unlink()
    assert play(game, "fix 2 add Ogre").campaign.pack == lines != ()


STRAY = 999  # the mark of whatever has nothing to do with the story
UNRELATED = [
    f"add Orc x1 mark={STRAY} strength=5",
    f"in {STRAY} say {STRAY}",
    f"prolonged Bystander strength {STRAY}",
    "clock Stray 9",
    "place Stray",
]


def random_step(random, campaign, mark):
    """Return a line that makes something with its own mark, or acts on something by name or number."""
    scene = scene_of(campaign, campaign.encounter)
    orcs = [f'"{orc.name}"' for orc in scene.cast.values() if orc.traits.get("mark", STRAY) != STRAY]
    actions = [f'"{action.name}"' for action in scene.actions.values() if action.need != STRAY]
    numbers = [timer.number for timer in scene.timers if str(STRAY) not in timer.do]
    lines = [f"add Orc x1 hp=10d20 mark={mark} strength=5", f"in {mark} say {mark}", "next"]
    if orcs:
        orc, other = random.choice(orcs), random.choice(orcs)
        lines += [f"damage {orc} 1d6", f"condition {orc} c{'x' * (mark % 7)}", f"remove {orc}"]
        lines += [f"prolonged {orc} strength {100 + mark}", f"in 2 damage {orc} 1d4", f"attack {orc} {other}"]
        lines += [f"ability {orc} jab do damage {other} 1d4", f"use {orc} jab", f"copy Scene{mark}"]
    lines += [f"{verb} {random.choice(actions)}" for verb in ("stop", "pause") if actions]
    lines += [f"cancel {random.choice(numbers)}"] if numbers else []
    return random.choice(lines)


def by_marks(campaign):
    """Return all that the story has done, with no name, number or id in it."""
    found = {}
    for encounter in campaign.encounters.values():
        scene = scene_of(campaign, encounter)
        marks = {id: orc.traits.get("mark", STRAY) for id, orc in scene.cast.items()}
        found[encounter.name] = (
            {
                marks[id]: (orc.hp, orc.max_hp, orc.statuses, [marks[target] for target in orc.targets])
                for id, orc in scene.cast.items()
                if marks[id] != STRAY
            },
            [
                (action.need, action.progress, action.status, action.paused)
                for action in scene.actions.values()
                if action.need != STRAY
            ],
            [(timer.turns, timer.do.split()[-1]) for timer in scene.timers if str(STRAY) not in timer.do],
        )
    return found


@pytest.mark.parametrize("seed", sampled(range(12), one_in=4))
def test_an_unrelated_step_never_changes_whom_or_what_a_later_step_acts_on(tmp_path, seed):
    create(path := tmp_path / "game.toml", new_campaign("Test", seed=seed))
    random, game, unrelated = Random(seed), Game(path), []
    play(game, "add Bystander strength=5 dexterity=5; next; template Orc dexterity=5")
    steps = 0
    for mark in range(20, 55):
        is_unrelated = random.random() < 0.2
        with suppress(Refusal):
            version = game.version
            game.play(random.choice(UNRELATED) if is_unrelated else random_step(random, game.campaign, mark))
            steps += game.version != version
            unrelated += [steps] if is_unrelated and game.version != version else []
    story = by_marks(game.campaign)
    fixes = [f"fix {steps - step + 1} none" for step in unrelated[:3]]
    fixes += [f"fix {random.randint(steps // 2, steps)} before {line}" for line in UNRELATED[:3]]
    compared = 0
    for fix in fixes:
        with suppress(Refusal):  # as when the bystander already runs two actions
            assert by_marks(play(game, fix).campaign) == story, fix
            game.play("undo")
            compared += 1
    assert compared >= 3


def test_statuses_that_run_down_do_not_stop_a_step_from_being_translated(game):
    play(game, "add Orc x1 hp=99; hazard orc1 fire 1 9; condition orc1 dazed 9; next 3; clear orc1 dazed")
    play(game, "fix 7 before add Orc x1 hp=7")
    assert (hit_points(game), sheets(game)["Orc 2"]["conditions"]) == ({"Orc 1": 7, "Orc 2": 96}, {})


def test_sending_someone_else_does_not_give_them_the_first_ones_story(game):
    play(game, "add Ana player; add Bo player; send Ana Cave; switch Cave; damage Ana 4")
    told = told_by(game, "fix 3 send Bo Cave")
    assert "Left out, as it can no longer be done: Ana takes 4: 20 → 16." in told and "Bo is in Cave" in told
    assert [sheet.hp for sheet in game.campaign.party.values()] == [20, 20]


def test_a_corrected_total_outlasts_retyping_the_rest_of_the_step(game):
    play(game, "add Orc hp=90; damage Orc 2d6; fix 1 roll=1 12; fix 1 damage Orc 2d6 fire")
    assert hit_points(game) == {"Orc": 78}
    assert hit_points(play(game, "fix 1 damage Orc 1d4"))["Orc"] >= 86


def test_a_difference_in_another_scene_names_that_scene(game):
    play(game, "add Orc; copy Two; damage Orc 2")
    told = told_by(game, "fix 2 before damage Orc 5")
    assert "in Scene 1, Orc has 15 hp, not 20; Orc has 13 hp, not 18" in told


def test_respelling_a_place_moves_nobody(game):
    play(game, "add Ana player; place Halll; move Ana Halll")
    assert told_by(game, "fix 2 place Hall").endswith("Now Halll is called Hall.")


def test_a_member_who_is_given_a_name_stays_in_the_timers_of_their_group(game):
    play(game, "add Goblin x2; in 1 damage goblins 2; rename goblin2 Tom; in 1 damage goblin 1; next")
    assert hit_points(game) == {"Goblin 1": 17, "Tom": 18}


def test_json_gives_an_abilitys_command_with_todays_names(game):
    play(game, f"{HEX}; add Orc x2; ability Ana roar do damage orcs 1; rename Traitor Bob")
    commands = [ability["do"] for ability in sheets(game)["Ana"]["abilities"].values()]
    assert commands == ["damage Bob 3", 'damage "Orc" 1']


def test_respelling_whoever_is_acting_does_not_pass_the_turn(game):
    play(game, "add Anna player; add Orc; pass")
    assert told_by(game, "fix 3 add Ana player").endswith("Now Anna is called Ana.")
    assert "it is someone else's turn" in told_by(game, "fix 1 before pass")


def test_a_step_that_changed_a_clock_makes_it_once_the_first_is_dropped(game):
    play(game, "clock Alarm 4; clock Alarm 8; tick Alarm 5; fix 3 none")
    assert [(clock.filled, clock.size) for clock in game.campaign.encounter.clocks.values()] == [(5, 8)]


def test_a_clock_that_was_brought_from_an_ended_scene_follows_a_fix(game):
    for line in ("clock Debt 6", "tick Debt 1", "end", "keep Debt", "tick Debt 1", "fix 4 tick Debt 3"):
        game.play(line)
    assert [clock.filled for clock in game.campaign.clocks.values()] == [4]
