"""Whatever a step saves opens again, and what a release left unopenable is mended."""

import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns import Game, load
from campaigns.toml.document import Document
from campaigns.toml.reader import read_campaign, read_encounter
from campaigns.toml.writer import Writer
from rules import Refusal, report
from rules.model.records import replace
from rules.play import carry_out
from tests.support.program import turnkeeper
from tests.support.table import Table, play, refusal_of
from tui.words.phrases import say

NAMES = ["Ana", "ána", "Squad", '"Squad 1"', "Squad11", "Tower", "1", "all", "breath", "x2", "L" * 80, "half"]
LINES = """
add {a}|add {a} x11|add {a} x3|add {a} player|keep {a}|remove {a}|rename {a} {b}|set {a} {b}=1|kill {a}
place {a}|place {a} {b} 3|move {a} {b}|template {a} hp=5|save {a} {b}|forget {a}|condition {a} {b}
prepare {a}|copy {a}|switch {a}|end|end|reopen {a}|reopen {b}|rename encounter {a}|next|next
in 1 add {a} x11|in 2 rename {a} {b}|in 9 damage {a} 1 {b}|in 9 note {a} {b}
in 1 place {a}|in 9 set {a} {b}+=1
prolonged {a} s 9 as={b}|add {a} s=3|when {a} fails add {b}|stop {a}|initiative {a} 999999
"""
names = st.sampled_from(NAMES)
lines = st.builds(str.format, st.sampled_from(LINES.strip().replace("\n", "|").split("|")), a=names, b=names)


@pytest.mark.slow
@settings(max_examples=settings().max_examples * 2)
@given(st.lists(lines, min_size=30, max_size=50))
def test_the_file_opens_unmended_after_every_accepted_command(script):
    table = Table('add "Squad 1" x3; add Ana player; prepare Tower; place Tower; add Squad s=2; next; end')
    for line in script:
        if table.attempt(line):
            document = Document(table.campaign, "abc", 1)
            assert read_campaign(Writer().campaign(document).encode()) == document, line
    for encounter in table.ended.values():
        assert read_encounter(Writer().encounter(encounter, table.campaign).encode()) == (encounter, [])


@pytest.mark.parametrize(
    ("script", "line", "named"),
    [
        ('add "Squad 1" x3', "add Squad x11", "Squad 11 and Squad 1 1"),
        ("add Ana player; prepare Gate; place Tower; next; end; rename Ana Tower", "reopen Gate", "Tower"),
    ],
)
def test_a_step_that_would_break_the_file_is_refused_with_the_cause(game, path, script, line, named):
    before = play(game, script).campaign
    assert named in refusal_of(game.play, line)
    assert load(path) == before


@pytest.mark.parametrize(
    "changes", [{"hp": 21}, {"armour": -1}, {"name": " A"}, {"place": "Nowhere"}, {"notes": ("\x1b",)}]
)
def test_a_rule_with_a_fault_cannot_save_what_the_reader_refuses(changes):
    with pytest.raises(Refusal):
        carry_out(Table("add Ana").campaign, lambda step: step.put(replace(step.cast["Ana"], **changes)))


def test_a_timer_that_would_break_the_file_is_skipped_and_the_turn_goes_on():
    table = Table('in 1 add Squad x11; add "Squad 1" x3; next')
    assert (table.report["turn"], len(table.report["characters"]), "Skipped" in table.said) == (1, 3, True)


def released(name, tmp_path):
    """These were saved by the release of format 1. Never regenerate them."""
    return shutil.copytree(Path(__file__).with_name("unopenable") / name, tmp_path / name) / "game.toml"


@pytest.mark.parametrize(("name", "new_name"), [("squad", "Squad 11 2"), ("tower", "Tower 2")])
def test_a_file_that_the_release_left_unopenable_opens_and_says_what_was_renamed(tmp_path, name, new_name):
    file = released(name, tmp_path)
    original, game = file.read_bytes(), Game(file)
    assert f"is now called {new_name}" in say(game.store.notices[0])
    assert f"is now called {new_name}" in turnkeeper("show", file).stderr
    mended = game.campaign
    assert new_name not in str(report(play(game, "undo").campaign))
    assert play(game, "redo; next; undo").campaign == mended == load(file)
    assert next(game.store.folder.path.glob("before-mending-*")).read_bytes() == original
    assert not Game(file).store.notices


def test_a_stored_timer_that_is_now_refused_becomes_a_reminder(tmp_path):
    game = Game(released("timer", tmp_path))
    assert "only a reminder of “add Ogre hp=7d10 +=21”" in say(game.store.notices[0])
    assert play(game, "next; undo 2; redo 2").campaign.encounter.turn == 1
    assert "Reminder: add Ogre hp=7d10 +=21" in [say(each.message) for each in game.play("next")[0].events]


def test_an_exact_trait_name_from_the_release_beats_an_abbreviation():
    table = Table("add Nix")
    nix = replace(table.scene.cast["Nix"], traits={"dexterity": 8, "dex": 3, "pg": 5, "blood-": 1})
    table.campaign = carry_out(table.campaign, lambda step: step.cast.update(Nix=nix)).campaign
    table.play('set Nix dex=4 pg=6 "blood-"=none')
    assert (table["Nix"]["traits"], table["Nix"]["hp"]) == ({"dexterity": 8, "dex": 4, "pg": 6}, 20)


def test_a_lone_copy_is_not_stuck_on_its_ended_encounters(game, path, tmp_path):
    play(game, "prepare Gate; add Orc; next; end")
    lone = Game(shutil.copy(path, tmp_path / "lone.toml"))
    assert "“forget Gate”" in refusal_of(lone.play, "reopen Gate")
    assert "“forget” it" in refusal_of(lone.play, "prepare Gate")
    assert play(lone, "forget Gate; prepare Gate").campaign.encounter.name == "Gate"
