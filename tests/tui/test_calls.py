import json
import os
import subprocess
import sys

import pytest

from campaigns import load
from tests.support.program import PROGRAM, turnkeeper
from tests.support.screen import Screen
from tests.support.table import play, refusal_of
from tui.live.screens.picker import Picker
from tui.plain.show import describe
from tui.settings import load_settings


def test_new_never_overwrites(tmp_path):
    file = tmp_path / "a.toml"
    assert turnkeeper("new", file, "--seed", "7").returncode == 0
    again = turnkeeper("new", file)
    assert (again.returncode, load(file).seed) == (1, 7)
    assert "already exists" in again.stderr


def test_run_stops_at_the_first_refused_line_and_keeps_the_earlier_ones(path):
    done = turnkeeper(
        "run", path, "--json", stdin="\ufeffadd Ana\r\n\r\n# hm\r\ndamage Ana 5\r\nnope\r\nnext\r\n"
    )
    views = [json.loads(line) for line in done.stdout.splitlines()]
    assert [each["characters"]["Ana"]["hp"] for each in views] == [20, 15]
    assert (done.returncode, done.stderr[:7]) == (1, "Line 5:")
    shown = json.loads(turnkeeper("show", path, "--json").stdout)
    assert shown.items() <= views[-1].items()
    assert {"rolls", "success", "winner"} <= views[-1].keys() - shown.keys()


def test_show_changes_nothing_and_needs_no_textual(path, tmp_path):
    check = "import sys, tui.cli; tui.cli.main(sys.argv[1:]); sys.exit('textual' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check, "show", path], capture_output=True).returncode == 0
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("arguments", "stdin", "status", "named"),
    [
        (["show", "missing.toml"], "", 1, "missing.toml: it is not there"),
        (["show", "."], "", 1, "it is a folder"),
        (["new", "no/where.toml"], "", 1, "its folder is not there"),
        (["run", "game.toml"], b"add Nb\xe2ssea", 1, "Line 1: That is not UTF-8"),
        (["run", "game.toml"], "add " + "a" * 10**6, 1, "the limit is 200000"),
        (["game.toml"], "", 1, "turnkeeper run FILE"),
        (["watch", "game.toml"], "", 1, "needs a terminal"),
        (["run"], "", 2, "usage"),
        (["shwo", "game.toml"], "", 2, "show"),
        (["--version"], "", 0, "turnkeeper 2."),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_exit_status_and_message(path, arguments, stdin, status, named):
    done = turnkeeper(*arguments, stdin=stdin, cwd=path.parent)
    assert done.returncode == status
    assert named in done.stderr + done.stdout


def test_a_closed_pipe_is_no_traceback(game, path):
    play(game, "add Rat x500")
    process = subprocess.Popen(
        [*PROGRAM, "show", path, "--json"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    process.stdout.close()
    assert process.stderr.read() == b""
    assert process.wait() == 1


def test_the_picker_lists_campaigns_latest_first_and_resumes(game, path, tmp_path):
    play(game, "prepare Crypt; next 3")
    (tmp_path / "pyproject.toml").write_text("[project]")
    (broken := tmp_path / "broken.toml").write_text("[encounters.A]\nturn = x")
    os.utime(broken, (0, 0))
    screen = Screen(mode=lambda stack: Picker(stack, tmp_path))
    rows = [line for line in screen.text.splitlines()[2:-2] if line]
    assert len(rows) == 2
    assert "Crypt · turn 3" in rows[0]
    assert "Line 2" in screen.type("j\r").flat
    assert "Turn 3 " in screen.type("k\r").text


def test_keys_can_be_remapped(game, path, tmp_path):
    play(game, "add Ana")
    (file := tmp_path / "config.toml").write_text('Theme = "Light"\n[keys]\nturn = "n"\nnote = "F2"')
    screen = Screen(path, settings=load_settings(file)).type(" nn")
    assert ("Turn 2 " in screen.text, "n turn" in screen.text) == (True, True)


def test_a_users_own_key_beats_a_default_which_is_left_unbound_with_a_notice(game, path, tmp_path):
    play(game, "add Ana")
    (file := tmp_path / "config.toml").write_text('[keys]\ndamage = "h"\nturn = "?"')
    screen = Screen(path, settings=load_settings(file))
    assert '"heal" has no key' in screen.flat
    assert "20 → 17" in screen.type("h3\r?").text
    assert "Reading the board" in screen.type(":help\r<pagedown><pagedown><pagedown>").text


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('theme = "pink"', '"dark", "light", "mono", "terminal"'),
        ('[keys]\ndamge = "D"', "Try damage"),
        ('[keys]\ndamage = "f2"\nheal = "f2"', "also the key for heal"),
        ('[keys]\ndamage = "ctrl+c"', "keys.damage"),
    ],
)
def test_a_mistake_in_the_settings_is_named(tmp_path, text, named):
    (file := tmp_path / "config.toml").write_text(text)
    assert named in refusal_of(load_settings, file)


@pytest.mark.parametrize(("call", "closed"), [("show", ">&-"), ("recap", ">&-"), ("run", "<&-")])
def test_a_closed_stream_is_named(path, call, closed):
    command = ["sh", "-c", f'"$@" {closed}', "sh", *PROGRAM, call, path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, "is closed" in done.stderr, "Traceback" in done.stderr) == (1, True, False)


def test_show_gives_an_action_one_line_however_many_share_it(game):
    play(game, "add Guard x3 strength=0; prolonged guard strength 9 2 as=Door; hazard guard1 fire 4")
    told = list(describe(game.campaign))
    assert told[1] == "Guard 1: 20/20 hp; fire: 4 a turn; down in 5 turns"
    assert told[4] == "Door: Guard 1-3, 0 of 9; 0% in 2 turns"
