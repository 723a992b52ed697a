import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from campaigns import Game, create, load
from campaigns.history import History
from campaigns.store import Changed
from rules import Refusal, RollsNeeded, new_campaign
from tests.support.commands import lines, start_under, under_every_game
from tests.support.table import play, refusal_of
from tui.words.phrases import say

exactly = repr  # unlike ==, it minds the order of a table


class UndoMatchesSnapshots(RuleBasedStateMachine):
    def __init__(self, game_name):
        super().__init__()
        self.game_name = game_name
        self.path = Path(tempfile.mkdtemp(), "game.toml")
        create(self.path, new_campaign("Test", 1))
        self.game = Game(self.path)
        self.snapshots, self.at = [exactly(self.game.campaign)], 0
        for line in start_under(self.game_name):
            self.command(line)

    def teardown(self):
        shutil.rmtree(self.path.parent)

    def took(self, campaign):
        self.at += 1
        self.snapshots[self.at :] = [exactly(campaign)]

    @rule(line=lines)
    def command(self, line):
        try:
            steps = self.game.play(line)
        except (Refusal, RollsNeeded):
            return
        for step in steps:
            if exactly(step.campaign) != self.snapshots[self.at] or any(
                each.kind.tone and not each.is_remark for each in step.events
            ):
                self.took(step.campaign)

    @rule(script=st.lists(lines, min_size=3, max_size=6))
    def commands(self, script):
        for line in script:
            self.command(line)

    @rule(count=st.integers(1, 4), verb=st.sampled_from(["undo", "redo"]))
    def travel(self, count, verb):
        goal = self.at + (count if verb == "redo" else -count)
        if 0 <= goal < len(self.snapshots):
            self.game.play(f"{verb} {count}")
            self.at = goal
        else:
            assert verb in refusal_of(self.game.play, f"{verb} {count}").lower()

    @rule()
    def reopen(self):
        self.game = Game(self.path)

    @rule()
    def edit_by_hand(self):
        self.path.write_text(
            self.path.read_text("utf-8").replace(
                "\nseed = 1", "\nseed = 1" + "1" * (self.game.campaign.seed < 10**9)
            ),
            "utf-8",
        )
        before = self.game.campaign
        self.game.refresh()
        if self.game.campaign != before:
            self.took(self.game.campaign)

    @invariant()
    def agrees(self):
        assert exactly(self.game.campaign) == exactly(load(self.path)) == self.snapshots[self.at]


@pytest.mark.slow
@under_every_game
def test_undo_matches_snapshots(game_name):
    runs = settings(max_examples=settings().max_examples // 6, stateful_step_count=30)
    run_state_machine_as_test(lambda: UndoMatchesSnapshots(game_name), settings=runs)


def test_stepping_again_after_undo_gives_the_same_dice(game):
    play(game, "add Ana strength=50; prolonged Ana strength 999")
    first = game.play("next")[0].rolls
    later = game.play("next")[0].rolls
    game.play("undo 2")
    assert [step.rolls for step in game.play("next 2")] == [first, later]
    assert first != later


def test_undo_names_what_it_took_back(game):
    play(game, "add Ana; fall Ana 2; next")
    assert say(game.play("undo")[0].events[0].message) == "Undone: Turn 1."
    assert say(game.play("undo")[0].events[0].message).startswith("Undone: Ana falls 2 m.")
    assert refusal_of(game.play, "undo 5") == "Undo reaches back only 1 step."


def test_next_that_runs_out_of_table_rolls_changes_nothing(game):
    play(game, "add Ana player strength=5; prolonged Ana strength 99; rolled Ana 1 2")
    with pytest.raises(RollsNeeded):
        game.play("next 3")
    assert load(game.store.path).encounter.turn == 0


def test_undo_applies_only_to_the_state_that_was_seen(game, path):
    seen = play(game, "add Ana").campaign
    Game(path).play("add Beto")
    with pytest.raises(Changed):
        list(game.steps("undo", seen=seen))
    assert list(load(path).encounter.characters) == ["Ana", "Beto"]


def test_the_history_only_grows_and_a_step_stores_only_what_changed(game):
    history = play(game, "add Guard x400 strength=5").store.folder.history.path
    for line in ("damage guard7 1", "remove guard9", "undo", "redo"):
        before = history.read_bytes()
        game.play(line)
        assert history.read_bytes().startswith(before)
        assert history.stat().st_size - len(before) < 700


def test_opening_stepping_and_undoing_read_only_the_end_of_the_history(game, path, monkeypatch):
    play(game, "add Ana; next 200")
    read, at = [], History.at
    monkeypatch.setattr(History, "at", lambda self, offset: read.append(offset) or at(self, offset))
    play(Game(path), "next; undo; redo")
    assert 0 < len(read) < 8


def test_ending_an_encounter_twice_keeps_both_versions_for_undo(game):
    play(game, "prepare Crypt; add Ghoul; end; reopen Crypt; damage Ghoul 5; end; undo 3; reopen Crypt")
    assert game.campaign.encounter.characters["Ghoul"].hp == 20


def test_a_turn_worked_out_ahead_is_the_same_turn_and_never_a_stale_one(game, path, tmp_path):
    play(game, "add Ana hp=50 s=5; prolonged Ana s 99; hazard Ana fire 3")
    other = Game(Path(shutil.copy(path, tmp_path / "other.toml")))
    for before_the_turn in ("", "", "rescue Ana", "undo"):
        game.anticipate()
        play(Game(path), before_the_turn)
        assert play(game, "next").campaign == play(other, f"{before_the_turn}; next").campaign


def test_undoing_a_keep_leaves_a_condition_that_ends_with_a_turn(game):
    before = play(game, "add Orc; add Ana; condition Orc marked until=Ana").campaign
    assert play(game, "keep Orc; undo").campaign == before
