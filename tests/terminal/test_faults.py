"""What real terminals do to a full-screen program."""

import os
import re
import signal
import termios
import time
from random import Random

import pytest

from campaigns import files, load
from tests.support.program import PROGRAM, turnkeeper
from tests.support.table import play
from tests.support.terminal import Terminal

pytestmark = pytest.mark.slow

UNKNOWN = ["\x1b[27;2;13~", "\x1b[13;2u", "\x1b[99~", "\x1b[?62;4c", "\x1b[1;9Z", "\x1b]11;rgb:1/2/3\x07"]
LEFT_MODES = {"?1049": "l", "?25": "h", "?2004": "l", "?1004": "l", "?7": "h"}


@pytest.fixture
def demo(tmp_path):
    return files.create_in(tmp_path, files.demo("inn"))


def opened(*arguments, size=(80, 24), **env):
    terminal = Terminal([*PROGRAM, *map(str, arguments)], *size, env)
    terminal.await_text("Turn ")
    return terminal


def in_a_shell(file):
    terminal = Terminal(["bash", "--norc", "--noediting", "-i"], 80, 24, {"PS1": "ready> ", "HISTFILE": ""})
    terminal.await_text("ready> ")
    terminal.before = termios.tcgetattr(terminal.fileno)
    terminal.press(f"{PROGRAM[0]} {file}\n", "Turn ")
    terminal.program = os.tcgetpgrp(terminal.fileno)
    terminal.screen.reset()
    return terminal


def is_as_found(terminal):
    last = dict(re.findall(r"\x1b\[(\?\d+)([hl])", terminal.received.decode()))
    return termios.tcgetattr(terminal.fileno) == terminal.before and LEFT_MODES.items() <= last.items()


@pytest.mark.parametrize("call", ["open", "watch"])
def test_dragging_the_window_shorter(demo, call):
    with opened(call, demo, size=(120, 40)) as terminal:
        for rows in (*range(39, 19, -1), *range(21, 41)) * 2 + (20,):
            terminal.resize(120, rows)
            terminal.listen(0.016)
        terminal.await_text("Nixmahr", quiet_s=0.5)
        assert "Turn 1 " in terminal.text.splitlines()[0]
        assert not terminal.exits_within(0.1)


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("\x1b[1;3D", "the door is wide open"),
        ("\x1b\x1b[D", "the door is wide open"),
        ("\x1bb", "the door is wide open"),
        ("\x1bb\x1bb\x1bf", "the door is wide open"),
        ("\x1b[1;3D\x1b[1;3D\x1b[1;3C", "the door is wide open"),
        ("\x1b\x7f", "the door is wide"),
        ("\x17", "the door is wide"),
        ("\x1b[1;3A", "the door is openwide"),
    ],
    ids=ascii,
)
def test_word_keys_edit_the_line_even_in_a_burst(demo, keys, line):
    with opened(demo) as terminal:
        terminal.press(f":log the door is open{keys}wide \r", f"GM: {line} ")
    assert load(demo).encounter.turn == 1


def test_a_key_that_we_do_not_know_does_nothing(demo):
    with opened(demo) as terminal:
        before = terminal.text
        for sequence in (*UNKNOWN, "".join(UNKNOWN), "\x1b[x", "\x1bOz"):
            terminal.send(sequence)
            terminal.listen(0.5)
            assert terminal.text == before, ascii(sequence)
        terminal.press(":log a", "log a")
        for sequence in (*UNKNOWN, "\x1bx"):
            terminal.send(sequence)
            terminal.listen(0.4)
        terminal.press("b [2nd] x^2 ^_^\r", "GM: ab [2nd] x^2 ^_^ ")


def test_shift_tab_on_the_linux_console_goes_back(demo):
    with opened(demo, TERM="linux") as terminal:
        terminal.press("\t\t\t\x1b\t", "It is Ruggart's turn")


@pytest.mark.parametrize("ending", ["q", signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT])
def test_however_it_ends_the_terminal_is_left_as_it_was_found(demo, ending):
    with in_a_shell(demo) as terminal:
        if ending == "q":
            terminal.send("q")
        else:
            os.kill(terminal.program, ending)
        terminal.await_text("ready> ")
        assert is_as_found(terminal)


def test_quitting_at_once_over_a_slow_link_leaves_nothing_at_the_prompt(demo):
    with Terminal(["sh", "-c", f"{PROGRAM[0]} {demo}; echo over; read -r line; echo got:$line:"]) as terminal:
        terminal.send("q")
        while b"\x1b[?2026$p" not in terminal.received:
            terminal.listen(0.01)
        time.sleep(0.3)
        terminal.press("\x1b[?2026;2$y", "over")
        terminal.press("\n", "got::")
        assert b"\x1b[6n" not in terminal.received


@pytest.mark.parametrize("stop", ["\x1a", signal.SIGTSTP, signal.SIGSTOP])
@pytest.mark.parametrize("in_the_background", [False, True])
def test_it_can_be_suspended_and_brought_back(demo, stop, in_the_background):
    with in_a_shell(demo) as terminal:
        if isinstance(stop, str):
            terminal.send(stop)
        else:
            os.kill(terminal.program, stop)
        terminal.await_text("Stopped")
        assert stop == signal.SIGSTOP or is_as_found(terminal)
        if in_the_background:
            terminal.send("bg\n")
            terminal.listen(0.5)
        terminal.screen.reset()
        terminal.press("fg\n", "Turn 1 ")
        terminal.press(" ", "Turn 2 ")
        terminal.press("q", "To carry on")
        terminal.await_text("ready> ")
        assert is_as_found(terminal)


def test_ctrl_z_with_no_shell_to_come_back_from_does_not_freeze_the_game(demo):
    with opened(demo) as terminal:
        terminal.send("\x1a")
        terminal.listen(1)
        terminal.press(" ", "Turn 2 ")


def test_a_locale_that_is_not_utf_8_gets_ascii_and_never_saves_a_garbled_letter(demo):
    with opened(demo, LC_ALL="es_ES.ISO-8859-15", LANGUAGE="en") as terminal:
        assert terminal.received.isascii()
        assert ("Nbassea" in terminal.text, "\\u" in terminal.text) == (True, False)
        terminal.press("aPe", "add Pe")
        terminal.press("ña".encode("iso-8859-15"), "not UTF-8")
        terminal.send("\r")
        terminal.listen(0.3)
        terminal.press("na\r", "Added Pena")
    assert "Pe:" not in turnkeeper("show", demo).stdout


@pytest.mark.parametrize("call", ["open", "watch"])
@pytest.mark.parametrize("seed", range(3))
def test_a_monkey_finds_no_crash(demo, call, seed):
    random = Random(seed)
    keys = [
        *"adhzbotsSmpivnClRN?/:xXgjkuUw.19-  \r\r\t\x7f^[é龍",
        "\x1b",
        "\x1b",
        "\x1b[A",
        "\x1b[6~",
        "\x1bb",
    ]
    pastes = [f"\x1b[200~{text}\x1b[201~" for text in ("a\x1b[31mb", "next\rnext", "[b]" * 900, "\0\u202e")]
    with opened(call, demo) as terminal:
        for _ in range(150):
            if random.random() < 0.2:
                terminal.resize(random.randrange(1, 200), random.randrange(1, 60))
            else:
                terminal.send("".join(random.choices(keys * 4 + UNKNOWN + pastes, k=random.randrange(6))))
            terminal.listen(random.choice([0.002, 0.016, 0.05]))
        terminal.resize(80, 24)
        terminal.await_text("Turn ", quiet_s=0.5)
        assert not terminal.exits_within(0.1)
        assert b"Traceback" not in terminal.received
    assert load(demo)


def test_no_turn_is_lost_while_the_link_is_stalled(game, path):
    play(game, "add Guard x30 hp=9000; hazard all fire small")
    with opened(path, size=(120, 40)) as terminal:
        for _ in range(100):  # nothing is read meanwhile, so the program's output backs up
            terminal.send(" ")
            time.sleep(0.01)
        terminal.await_text("Turn 100 ")
