"""`turnkeeper download`, against a mirror on loopback."""

import errno
import os
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from threading import Event

import pytest

from campaigns import disk, library_files
from campaigns.downloading import addresses, fetching
from campaigns.downloading.into_library import download
from campaigns.files import data_folder
from campaigns.srd_files import EDITIONS
from rules.model.messages import Refusal
from tests.support.mirror import serving
from tests.support.program import PATIENCE_S, ROOT, turnkeeper, until
from tui.plain.download import download_edition


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.fixture
def mirror(monkeypatch, scratch):
    with serving(monkeypatch) as server:
        yield server
    assert not list(scratch.iterdir())


def kept():
    return {file.name: file.read_bytes() for file in data_folder().glob("*") if file.suffix != ".lock"}


def failure(capsys):
    before = kept()
    with pytest.raises(SystemExit, match="1"):
        download_edition(EDITIONS["srd51"])
    said = capsys.readouterr()
    assert kept() == before
    assert not said.out
    assert said.err.count("is as it was.") == 1
    assert "turnkeeper import --library" in said.err
    assert said.err.endswith("\nhttps://raw.githubusercontent.com/owner/books/c0ffee/old/spells.json\n")
    return said.err


def test_each_edition_goes_into_its_own_part_of_the_library(mirror, capsys):
    download_edition(EDITIONS["srd51"])
    said = capsys.readouterr()
    assert f"Downloading SRD 5.1 from {mirror.name}: 0% of 0.1 MB" in said.err
    assert "Wizards of the Coast" in said.out
    assert not library_files.has_srd("srd52")
    download_edition(EDITIONS["srd52"])
    assert [sheet.name for sheet in library_files.load("srd51").templates.values()] == ["Goblin"]
    assert list(library_files.load("srd51").spells) == ["spark"]
    assert {sheet.name for sheet in library_files.load("srd52").templates.values()} == {
        "Goblin Warrior",
        "Cave Ape",
    }
    assert len(mirror.asked) == 4


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("wrong", "what arrived is not the expected file, as its SHA-256 differs"),
        ("endless", "what arrived is larger than the expected file"),
        (404, "the server does not have it (404)"),
        (429, "the server has had too many requests (429), so try again later"),
        (503, "the server answered with error 503"),
        (302, "the server points to another address (302), which is not followed"),
        ("cut", "the connection was cut"),
        ("hang up", "the connection was cut"),
    ],
)
def test_a_fault_in_the_second_file_says_why_and_changes_nothing(mirror, capsys, fault, cause):
    mirror.fault = fault
    assert f"Cannot fetch spells.json from {mirror.name}: {cause}." in failure(capsys)
    assert len(mirror.asked) == 2


@pytest.mark.parametrize("fault", ["stall", "trickle"])
def test_a_slow_server_is_given_up(mirror, capsys, monkeypatch, fault):
    mirror.fault = fault
    monkeypatch.setattr(fetching, "PATIENCE_S", 0.2)
    assert "the download has stalled" in failure(capsys)


def test_a_refused_connection_says_so(mirror, capsys, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("TURNKEEPER_DOWNLOADS", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        assert "the connection was refused" in failure(capsys)


@pytest.mark.parametrize(("owner", "writer"), [(Path, "write_bytes"), (disk, "_sync")])
def test_a_full_disk_leaves_the_library_whole(mirror, capsys, monkeypatch, owner, writer):
    def full(*ignored):
        raise OSError(errno.ENOSPC, "No space left on device")

    download(EDITIONS["srd52"], lambda arrived: None, Event())
    monkeypatch.setattr(owner, writer, full)
    assert "the disk is full" in failure(capsys)


@pytest.mark.parametrize(
    "value", ["", "mirror", "file:///srv", "http://", "http://[", "http://a..b", "http://a:x", "http://a b"]
)
def test_a_bad_mirror_is_refused(monkeypatch, value):
    monkeypatch.setenv("TURNKEEPER_DOWNLOADS", value)
    with pytest.raises(Refusal, match="must be a plain address"):
        addresses.base()


def test_no_test_can_download_without_a_mirror_of_its_own():
    with pytest.raises(Refusal):
        addresses.base()
    done = turnkeeper("download", "srd52")
    assert done.returncode == 1
    assert done.stderr.startswith("TURNKEEPER_DOWNLOADS must be a plain address")
    assert "/downfallx/dnd-5e-srd-markdown/1b4b99dcb786cdd1a2fb26f8acec1551191f1ca4/animals.md" in done.stderr


def test_a_stop_once_all_has_arrived_still_changes_nothing(mirror):
    edition, stop = EDITIONS["srd51"], Event()
    with pytest.raises(Refusal, match="stopped"):
        download(edition, lambda arrived: stop.set() if arrived == edition.size else None, stop)
    assert not kept()


def test_ctrl_c_says_how_to_do_it_by_hand(mirror):
    mirror.fault = "stall"
    call = [sys.executable, "-m", "tests.support.mirror", "download", "srd51"]
    with subprocess.Popen(
        call,
        cwd=ROOT,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as program:
        until(lambda: len(mirror.asked) == 2 or program.poll() is not None)
        os.kill(program.pid, signal.SIGINT)
        said = program.communicate(timeout=PATIENCE_S)[1]
    assert program.returncode == 130
    assert "The download was stopped. The library is as it was.\nTo do it by hand" in said
    assert not kept()


def test_a_script_is_told_once_where_monsters_can_be_had(path):
    done = turnkeeper("run", path, stdin="add Guard\nsystem srd52\nadd Thug hp=9\nadd Ana player\n")
    assert (done.returncode, done.stderr) == (0, "")
    done = turnkeeper("run", path, stdin="add goblin x4\nadd orc\n")
    assert done.stderr == "The sheet is blank. “turnkeeper download srd52” gets the SRD's monsters.\n"
