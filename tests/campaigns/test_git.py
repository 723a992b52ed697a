"""A campaign kept in git, with its history, and played on two branches."""

import subprocess

import pytest

from campaigns import Game
from rules import new_campaign
from tests.support.table import play, refusal_of
from tui.words.phrases import say


def merge_two_branches(path, *, attributes):
    def git(*arguments):
        identity = ["-c", "user.name=GM", "-c", "user.email=gm@localhost"]
        return subprocess.run(["git", *identity, *arguments], cwd=path.parent, capture_output=True).returncode

    def commit(script):
        folder = play(Game(path), script).store.folder.path
        if not attributes:  # as a release left it
            (folder / ".gitattributes").unlink()
        assert not git("add", "-A") + git("commit", "-m", script)

    git("init", "-b", "ours")
    commit("add Ana; add Beto; add Cid")
    git("switch", "-c", "theirs")
    commit("damage Cid 1; damage Cid 2")
    git("switch", "ours")
    commit("damage Ana 5")
    assert git("merge", "theirs")
    return git


@pytest.mark.parametrize(("side", "steps"), [("--ours", 4), ("--theirs", 5)])
def test_a_conflict_in_the_history_is_named_and_undo_is_kept(path, side, steps):
    git = merge_two_branches(path, attributes=False)
    assert "merge conflict" in refusal_of(Game, path)
    git("checkout", side, path.name)
    game = play(Game(path), f"undo {steps}")
    assert game.campaign == new_campaign("Test", 1)
    assert "conflict" in say(game.store.notices[0])


def test_git_leaves_the_history_whole_so_a_merge_by_hand_is_one_more_step(path):
    git = merge_two_branches(path, attributes=True)
    git("checkout", "--ours", path.name)
    path.write_text(path.read_text().replace("\nhp = 20", "\nhp = 17"))
    assert play(Game(path), "undo 5").campaign == new_campaign("Test", 1)
