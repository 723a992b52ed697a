"""Permissions are never widened, and never lock the GM out. Playing as other users needs root."""

import errno
import fcntl
import os
import shutil
import stat
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from campaigns import Game, create, load
from rules import new_campaign
from tests.support.table import play, refusal_of

GM, CO_GM, STRANGER, STAFF = 61001, 61002, 61003, 61000

needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="playing as other users needs root")
needs_acl = pytest.mark.skipif(not shutil.which("setfacl"), reason="there is no setfacl")


@contextmanager
def acting_as(uid, gid=STAFF, groups=()):
    before = os.getgroups()
    os.setgroups(groups)
    os.setresgid(gid, gid, 0)
    os.setresuid(uid, uid, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)
        os.setresgid(0, 0, 0)
        os.setgroups(before)


@pytest.fixture
def shared(game):
    """The GM's file, in a folder that anyone may write in."""
    play(game, "add Ana; end; reopen 1")  # as root, since other users may not be able to import
    import pwd  # noqa: F401

    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        with acting_as(GM):
            create(file := Path(folder, "game.toml"), new_campaign("Test", 1))
        yield file


def readers(file):
    """Who can read the campaign, or anything in its history."""
    found = set()
    for uid, gid in ((GM, STAFF), (CO_GM, CO_GM), (STRANGER, STAFF), (STRANGER, CO_GM)):
        paths = [file, *Path(f"{file}.history").iterdir()]
        with acting_as(uid, gid):
            found |= {uid for each in paths if os.access(each, os.R_OK)}
    return found


@needs_root
@pytest.mark.parametrize("left_by_the_release", [False, True])
def test_a_file_that_was_read_only_for_a_while_can_be_played_again(shared, left_by_the_release):
    with acting_as(GM):
        shared.chmod(0o444)
        assert f"({shared})" in refusal_of(Game(shared).play, "next")
        for each in Path(f"{shared}.history").iterdir() if left_by_the_release else ():
            each.chmod(0o444)
        shared.chmod(0o644)
        assert play(Game(shared), "next").campaign.encounter.turn == 1


@needs_root
@pytest.mark.slow
@needs_acl
def test_a_co_gm_let_in_by_an_acl_stays_in_and_nobody_else_gets_in(shared):
    shared.chmod(0o600)
    subprocess.run(["setfacl", "-m", f"u:{CO_GM}:rw", shared], check=True)
    for uid, gid in ((GM, STAFF), (CO_GM, CO_GM)) * 2:
        with acting_as(uid, gid):
            play(Game(shared), "next; end")
        assert readers(shared) == {GM, CO_GM}
    with acting_as(GM):
        assert play(Game(shared), "undo 7").campaign.encounter.turn == 1
    subprocess.run(["setfacl", "-x", f"u:{CO_GM}", shared], check=True)
    with acting_as(GM):
        play(Game(shared), "next")
    assert readers(shared) == {GM}


@needs_root
@pytest.mark.slow
@needs_acl
def test_a_folders_default_acl_does_not_open_a_private_file(shared):
    shared.chmod(0o640)
    subprocess.run(["setfacl", "-dm", f"u:{CO_GM}:rwx", shared.parent], check=True)
    with acting_as(GM):
        play(Game(shared), "next")
    assert CO_GM not in readers(shared)


@needs_root
def test_two_users_of_one_group_take_turns(shared):
    shared.chmod(0o660)
    for uid in (GM, CO_GM) * 2:
        with acting_as(uid, uid, [STAFF]):
            play(Game(shared), "next")
    assert (load(shared).encounter.turn, stat.S_IMODE(shared.stat().st_mode)) == (4, 0o660)


def test_without_flock_a_copied_lock_file_is_not_taken_for_another_program(game, path, monkeypatch):
    def no_flock(*arguments):
        raise OSError(errno.ENOSYS, "Function not implemented")

    assert (play(game, "next").store.folder.path / "lock").exists()
    monkeypatch.setattr(fcntl, "flock", no_flock)
    assert play(Game(path), "next; next").campaign.encounter.turn == 3


def test_on_macos_writes_are_flushed_to_the_drive(game, monkeypatch):
    flushed = []
    play(game, "next")
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda file, command: flushed.append(command))
    play(game, "next")
    assert flushed == [51] * 3  # the history, the file and its folder
