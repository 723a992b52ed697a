import errno
import io
import os
import shutil
import stat
import subprocess
from itertools import count

import pytest

from campaigns import Game, create, disk, load
from campaigns.store import Changed
from rules import Refusal, new_campaign
from tests.support.program import PROGRAM
from tests.support.table import play, refusal_of
from tui.words.phrases import say

SCENE = "add Ana hp=99 strength=5; prolonged Ana strength 99; hazard Ana fire 1; next"


class Killed(BaseException):
    """Stands for the process dying: nothing after it reaches the disk."""


class Saboteur:
    """Fails the nth write, sync or rename."""

    def __init__(self, patch, nth, fault):
        self.left, self.fault, self.struck = nth, fault, False
        for name in ("fsync", "replace", "unlink"):
            patch.setattr(os, name, self._wrap(name, getattr(os, name)))

        class File(io.FileIO):
            write = self._wrap("write", io.FileIO.write)

        patch.setattr(os, "fdopen", File)

    def _wrap(self, name, real):
        def call(*arguments, **options):
            if self.struck and self.fault is Killed:
                raise Killed
            self.left -= name != "unlink"
            if self.left or self.struck or name == "unlink":
                return real(*arguments, **options)
            self.struck = True
            if name == "write":
                real(arguments[0], arguments[1][: len(arguments[1]) // 2])
            raise Killed if self.fault is Killed else OSError(errno.ENOSPC, "No space left on device")

        return call


def copy_of(path, number):
    return shutil.copytree(path.parent, path.parent.with_name(f"{path.parent.name}-{number}")) / path.name


def notices(game):
    return " ".join(map(say, game.store.notices))


@pytest.mark.slow
@pytest.mark.parametrize("fault", [Killed, OSError])
@pytest.mark.parametrize("edited_meanwhile", [False, True])
@pytest.mark.parametrize("line", ["next", "undo", "end", "fix 2 hazard Ana fire 2"])
def test_a_fault_at_any_write_sync_or_rename_leaves_a_whole_step(
    game, path, monkeypatch, line, edited_meanwhile, fault
):
    before = play(game, SCENE).campaign
    path.write_text(path.read_text() + "# so that a backup is written too\n")
    game.refresh()
    after = play(Game(copy_of(path, "clean")), line).campaign
    outcomes = set()
    for nth in count(1):
        victim, refused = Game(file := copy_of(path, nth)), False
        with monkeypatch.context() as patch:
            saboteur = Saboteur(patch, nth, fault)
            try:
                victim.play(line)
            except Refusal as refusal:
                refused = "the disk is full" in say(refusal.message)
            except Killed:
                pass
        if not saboteur.struck:
            break
        on_disk = load(file)
        assert on_disk in (before, after)
        outcomes.add(on_disk == after)
        if fault is OSError:
            assert refused == (on_disk == before)
            assert victim.campaign == on_disk
        survivor = victim if fault is OSError else Game(file)
        if edited_meanwhile:
            file.write_text(file.read_text().replace('name = "Test"', 'name = "Edited"'))
            assert play(survivor, "undo").campaign == on_disk
        if on_disk == before:
            assert play(survivor, line).campaign == after
        assert play(survivor, f"undo {3 if line == 'undo' else 5}").campaign == new_campaign("Test", 1)
        assert "torn" not in notices(survivor)
    assert nth > 9
    assert outcomes == {False, True}


@pytest.mark.slow
@pytest.mark.parametrize("saved", [False, True])
def test_the_history_cut_at_every_byte_of_its_last_entry(game, path, saved):
    folder = play(game, "add Ana; damage Ana 1").store.folder
    files = (path, folder.last_saved)
    contents, start = [each.read_bytes() for each in files], folder.history.path.stat().st_size
    game.play("damage Ana 2")
    contents, history = (
        [each.read_bytes() for each in files] if saved else contents,
        folder.history.path.read_bytes(),
    )
    for cut in range(start, len(history)):
        for file, data in zip((*files, folder.history.path), (*contents, history[:cut]), strict=True):
            file.write_bytes(data)
        reopened = play(Game(path), "damage Ana 4; undo")
        assert reopened.campaign.encounter.characters["Ana"].hp == (17 if saved else 19)
        if saved:
            assert "Undo reaches back 0 steps" in notices(reopened)
            assert refusal_of(reopened.play, "undo") == "There is nothing to undo."
        else:
            assert not play(reopened, "undo 2").campaign.encounter.characters


def test_damage_in_the_middle_of_the_history_shortens_undo_and_says_so(game, path):
    history = play(game, "add Ana; damage Ana 7; next; next").store.folder.history.path
    history.write_bytes(history.read_bytes().replace(b'"taken":7', b'"taken":8'))
    assert refusal_of(Game(path).play, "undo 3") == "Undo reaches back only 2 steps."


def test_a_lone_copy_plays_on(game, path, tmp_path):
    before = play(game, SCENE).campaign
    lone = Game(shutil.copy(path, tmp_path / "lone.toml"))
    assert play(lone, "next").campaign == play(game, "next").campaign
    assert "Undo reaches back 0 steps" in notices(lone)
    assert play(lone, "undo").campaign == before


def test_another_games_history_is_not_undone_into_and_its_last_state_is_kept(game, path):
    old = play(game, SCENE).campaign
    path.unlink()
    create(path, new_campaign("Test", 2))
    new = Game(path)
    assert refusal_of(new.play, "undo") == "There is nothing to undo."
    assert "another game's" in notices(new)
    assert load(next(new.store.folder.path.glob("replaced-*"))) == old


def test_play_resumes_when_a_deleted_file_is_put_back(game, path):
    play(game, SCENE)
    path.unlink()
    assert str(game.store.folder.last_saved) in refusal_of(game.play, "next")
    assert not path.exists()
    shutil.copy(game.store.folder.last_saved, path)
    assert play(game, "next; undo 2").campaign.encounter.turn == 0


def test_play_goes_on_when_the_history_folder_is_deleted(game):
    shutil.rmtree(play(game, SCENE).store.folder.path)
    assert play(game, "next; undo").campaign.encounter.turn == 1


@pytest.mark.parametrize("locked", [".", "game.toml"])
def test_a_read_only_folder_or_file_refuses_the_step(tmp_path, monkeypatch, locked):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os.path, "realpath", str)  # pytest's own folders are closed to other users
    create(file := tmp_path.joinpath("game.toml").relative_to(tmp_path), new_campaign("Test", 1))
    game = play(Game(file), "add Ana")
    for each in (tmp_path, *tmp_path.rglob("*")):
        each.chmod(0o777)
    (tmp_path / locked).chmod(0o555)
    root = os.geteuid() == 0
    if root:  # who may write anywhere
        os.setresuid(65534, 65534, 0)
    try:
        assert "permission is denied" in refusal_of(game.play, "next")
    finally:
        if root:
            os.setresuid(0, 0, 0)
    assert game.campaign.encounter.turn == load(file).encounter.turn == 0
    (tmp_path / locked).chmod(0o755)
    assert play(game, "next").campaign.encounter.turn == 1


def test_saving_follows_a_link_and_keeps_everything_as_private_as_the_file(path, tmp_path):
    link = tmp_path / "link.toml"
    link.symlink_to(path)
    path.write_text("# mine\n" + path.read_text())
    game = Game(link)
    for mode, folder_mode in ((0o640, 0o750), (0o600, 0o700)):
        path.chmod(mode)
        play(game, "add Ana x1; end")
        assert link.is_symlink()
        assert {stat.S_IMODE(each.stat().st_mode) for each in (path, *game.store.folder.path.iterdir())} == {
            mode
        }
        assert stat.S_IMODE(game.store.folder.path.stat().st_mode) == folder_mode
    assert len(load(path).ended) == 2


def test_play_follows_a_file_that_an_editor_put_in_place_of_the_link(path, tmp_path):
    (link := tmp_path / "link.toml").symlink_to(path)
    game = play(Game(link), "add Ana")
    link.unlink()
    link.write_text(path.read_text().replace("\nhp = 20", "\nhp = 7"))
    play(game, "damage Ana 1; damage Ana 1")
    assert load(link).encounter.characters["Ana"].hp == 5


def test_an_editor_that_saves_during_a_step_wins(game, path, monkeypatch):
    play(game, "add Ana")
    append = disk.append

    def append_while_edited(*arguments):
        append(*arguments)
        path.write_text(path.read_text().replace("\nhp = 20", "\nhp = 7"))

    with monkeypatch.context() as patch, pytest.raises(Changed):
        patch.setattr(disk, "append", append_while_edited)
        game.play("damage Ana 1")
    assert play(game, "damage Ana 1").campaign.encounter.characters["Ana"].hp == 6


@pytest.mark.slow
def test_several_writers_each_land_every_step_once(game, path):
    play(game, "add Ana hp=99999")
    writers = [
        subprocess.Popen([*PROGRAM, "run", path], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
        for _ in range(3)
    ]
    for writer, amount in zip(writers, (1, 50, 2500), strict=True):
        writer.stdin.write(f"damage Ana {amount}\n".encode() * 30)
        writer.stdin.close()
    assert [each.wait(120) for each in writers] == [0, 0, 0]
    assert load(path).encounter.characters["Ana"].hp == 99999 - 30 * 2551
    assert play(game, "undo 90").campaign.encounter.characters["Ana"].hp == 99999
