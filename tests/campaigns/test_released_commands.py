"""A campaign, its history and a library that 8108424 saved open whole, and can be undone and fixed.

Never regenerate the files in `format-2-commands`. That release played `script.txt` to make them.
`shown.json` and `log.json` are what it then showed. Each line of `changes.jsonl` holds the parts of its
report that one step changed, from the empty campaign to the step that the script's last line undid.
"""

import json
import shutil
from pathlib import Path

import pytest

import rules
from campaigns import Game, library_files, load
from rules import Refusal, new_campaign
from rules.play import parse_recorded
from tests.campaigns.test_released_format import still_holds
from tests.support.table import Table, play
from tui.words.phrases import say

SAVED = Path(__file__).with_name("format-2-commands")


def stored(name):
    return (SAVED / name).read_text("utf-8")


def report(campaign):
    """Return the JSON, with the one ability that names someone by their id, as the release showed it."""
    return json.loads(
        json.dumps(rules.report(campaign)).replace('"do": "damage Traitor 3"', '"do": "damage Spy 3"')
    )


@pytest.fixture
def game(tmp_path):
    library_files.path().parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(SAVED / "library.json", library_files.path())
    opened = Game(shutil.copytree(SAVED, tmp_path / "saved") / "game.toml")
    opened.refresh()
    return opened


def released_reports():
    """Return the release's report of the empty campaign, and then of the campaign after each step."""
    reports, parts = [], {}
    for line in stored("changes.jsonl").splitlines():
        parts |= json.loads(line)
        whole = {key: value for key, value in parts.items() if key != "names" and "/" not in key}
        reports.append(whole | {"characters": {name: parts[f"characters/{name}"] for name in parts["names"]}})
    return reports


def assert_shows(game, released):
    now = report(game.campaign)
    assert list(now["characters"]) == list(released["characters"])
    for key, value in released.items():
        assert still_holds(value, now[key]), (key, value, now[key])
    for name, sheet in released["characters"].items():
        for key in ("conditions", "traits", "weapons", "abilities"):
            assert list(now["characters"][name][key]) == list(sheet[key])


def steps_back(start):
    """Return the number that `fix` takes for the script's line that starts with these words."""
    script = stored("script.txt").replace("next 2", "next\nnext").splitlines()[:-2]
    steps = [line for line in reversed(script) if not line.startswith("fix")]
    (number,) = (number for number, line in enumerate(steps, 1) if line.startswith(start))
    return number


def facts(game):
    """Return what the tests compare: every scene's sheets, clocks and timers, in one flat table."""
    found = {}
    for encounter in game.campaign.encounters.values():
        shown = report(Table(f'switch "{encounter.name}"', campaign=game.campaign).campaign)
        prefix = "" if encounter.id == game.campaign.current else f"{encounter.name}: "
        found[f"{prefix}timers"] = [(timer["turns"], timer["command"]) for timer in shown["timers"]]
        found[f"{prefix}cast"] = list(shown["characters"])
        for name, clock in shown["clocks"].items():
            found[f"{prefix}{name}"] = clock["filled"]
        for name, action in shown["actions"].items():
            found[f"{prefix}{name}"] = action["remaining"]
        for name, sheet in shown["characters"].items():
            found |= {f"{name} {key}": value for key, value in sheet.items() if key != "down_in"}
    return found


def changed_by(game, script):
    """Play a script, and return the new value of each fact that was there before and is now different."""
    before = facts(game)
    after = facts(play(game, script))
    return {key: value for key, value in after.items() if before.get(key, value) != value}


def log(game):
    return [say(line.message) for line in game.log()][::-1]


def test_the_campaign_opens_as_the_release_showed_it(game):
    assert_shows(game, json.loads(stored("shown.json")))
    assert game.notices == []
    assert game.path.read_bytes() == (SAVED / "game.toml").read_bytes()


def test_the_log_reads_as_it_did(game):
    reworded = {
        "Encounter": "Scene",
        "encounter": "scene",
        "say The bomb goes off.": "the players are told: The bomb goes off",
    }
    text = stored("log.json")
    for released, today in reworded.items():
        text = text.replace(released, today)
    assert log(game) == json.loads(text)


def test_every_step_undoes_and_redoes(game):
    *reports, undone = released_reports()
    end = game.campaign
    for released in reversed(reports[:-1]):
        assert_shows(play(game, "undo"), released)
    assert game.campaign == new_campaign("game", 1)
    for released in reports[1:]:
        assert_shows(play(game, "redo"), released)
    assert load(game.path) == game.campaign == end
    assert_shows(play(game, "redo"), undone)


def test_the_library_gives_its_monsters(game):
    play(game, "forget Lantern Moth; cancel all; prepare Marsh; add Lantern Moth x2")
    moth = report(game.campaign)["characters"]["Lantern Moth 2"]
    assert (moth["max_hp"], moth["xp"], moth["traits"]["dexterity"]) == (5, 25, 16)
    assert list(moth["weapons"]) == ["singe"]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("use Ana hex", {"Traitor hp": 15}),
        ("attack Ana guard1", {"Guard 1 conditions": {"prone": None}, "Guard 1 hp": 10}),
        ("succeed Lock", {"Ana hp": 35}),
        (
            "tick Alarm 3",
            {
                "Guard 1 conditions": {"frightened": None},
                "Guard 2 conditions": {"prone": None, "frightened": None},
            },
        ),
        ("next 4", {"Rat temp_hp": 4, "Alarm": 3, "Lantern Moth max_hp": 5}),
        ("switch Tower; next", {"Warden hp": 40}),
        ("switch Cellar; add Bat hp=9; use Bo flare Bat", {"Bat hp": 7}),
    ],
)
def test_each_stored_command_still_runs(game, script, expected):
    after = facts(play(game, script))
    assert {key: after[key] for key in expected} == expected


TIMERS = [
    (3, "temp Rat 4"),
    (2, "tick Alarm"),
    (None, "condition Guard1-3 frightened"),
    (None, "heal Ana 5"),
    (4, 'add "Lantern Moth"'),
]
FIXES = [
    ("damage Mire Hound", "none", {"Mire Hound hp": 19}),
    ("kill guard3", "none", {"Guard 3 status": "up"}),
    ("damage guard1", "none", {"Guard 1 hp": 18}),
    ("in 2 damage", "in 2 damage Traitor 7", {"Traitor hp": 15}),
    (
        "cancel 3",
        "say Nothing is cancelled.",
        {"timers": [TIMERS[0], (1, "say The bomb goes off."), *TIMERS[1:]]},
    ),
    ("damage guard1", "damage guard2 1", {"Guard 1 hp": 18, "Guard 2 hp": 16}),
    ("ability Bo flare", "ability Bo flare do damage them 2 fire", {}),
    ("add Spy", "add Spy hp=35", {"Traitor hp": 28, "Traitor max_hp": 35}),
    ("add Warden", "before damage Ana 1", {"Ana hp": 29}),
    ("use Ana hex", "before temp Traitor 5", {"Traitor hp": 23}),
    ("add Guard", "before damage Bo 1", {"Bo hp": 23}),
    ("add Ana", "before say It begins.", {}),
    ("damage Ana 2d6", "roll=1 3", {"Ana hp": 37}),
    ("roll Bo dex", "roll=1 15", {"Bo hp": 30}),
    ("attack Ana", "roll=1 1", {"Guard 2 hp": 20, "Guard 2 conditions": {}}),
]


@pytest.mark.parametrize(("step", "change", "expected"), FIXES)
def test_a_fix_changes_only_what_it_should_and_can_be_undone(game, step, change, expected):
    before = game.campaign
    assert changed_by(game, f"fix {steps_back(step)} {change}") == expected
    assert not [line for line in log(game) if line.startswith("Left out")]
    fixed = game.campaign
    assert load(game.path) == fixed
    if expected:
        assert play(game, "undo").campaign == before
        assert play(game, "redo").campaign == fixed


def test_replaying_the_whole_history_keeps_every_reading_that_the_release_gave(game):
    play(game, f"fix {steps_back('add Ana')} before say It begins.")
    assert_shows(game, json.loads(stored("shown.json")))
    rat = report(game.campaign)["characters"]["Rat"]
    assert (rat["max_hp"], rat["traits"], rat["temp_hp"]) == (20, {"vida": 7}, 3)


def test_a_fix_reaches_through_new_steps_into_old_ones(game):
    play(game, "use Ana hex; next")
    fix = f"fix {steps_back('in 2 damage') + 2} in 2 damage Traitor 1"
    assert changed_by(game, fix) == {"Traitor hp": 18}


def test_an_old_cancel_keeps_to_its_timer(game):
    fix = f"fix {steps_back('in 5 temp')} before in 9 say Guards come."
    assert changed_by(game, fix) == {"timers": [(7, "say Guards come."), *TIMERS]}


def test_dropping_an_old_timer_moves_no_other(game):
    assert changed_by(game, f"fix {steps_back('in 2 damage')} none") == {"Traitor hp": 22}


def test_old_steps_keep_to_their_members_of_a_group(game):
    def guards():
        sheets = report(game.campaign)["characters"].values()
        return sorted(
            (sheet["max_hp"], sheet["hp"], sheet["status"]) for sheet in sheets if sheet["max_hp"] in (20, 99)
        )

    before = guards()
    play(game, f"fix {steps_back('add Guard')} before add Guard x1 hp=99")
    assert guards() == [*before, (99, 99, "up")]


def test_an_old_step_is_not_replayed_in_another_scene(game):
    play(game, f"fix {steps_back('prepare Tower')} none")
    assert "Warden" not in report(game.campaign)["characters"]


def test_an_old_monster_keeps_its_sheet_without_the_library(game):
    library_files.path().unlink()
    assert changed_by(game, f"fix {steps_back('add Guard')} before damage Bo 1") == {"Bo hp": 23}


def test_an_old_ability_never_hits_a_stranger(game):
    play(game, "prepare Gate; add Spy hp=40; rename Spy Friend")
    with pytest.raises(Refusal):
        game.play("use Ana hex")


def test_an_old_trait_called_after_hit_points_stays_a_trait_inside_a_timer(game):
    command = parse_recorded(game.campaign, "in 1 add Bat vida=7").args["command"]
    assert command.args == {"name": "Bat", "scores": {("traits", "vida"): 7}}
