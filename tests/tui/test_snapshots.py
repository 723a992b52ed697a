"""The main screens, as text. Set UPDATE_SNAPSHOTS=1 to accept a change, and read the diff."""

import os
from pathlib import Path

import pytest

from campaigns import library
from tests.support.screen import Screen
from tui.live.watch import Watch
from tui.words.catalogue import use_language

SCREENS = {
    "board": ("inn", (80, 24), " "),
    "board-wide": ("inn", (140, 40), " jj"),
    "board-phone": ("inn", (50, 16), " "),
    "board-spanish": ("posada", (80, 24), " "),
    "eventful-turn": ("inn", (80, 24), "  "),
    "race": ("rooftops", (80, 24), ""),
    "menu": ("tunnel", (80, 24), "t"),
    "command-line": ("tunnel", (80, 24), "jjops 9 "),
    "grid": ("tunnel", (80, 24), ":set players dice=table\r 3\r"),
    "sheet": ("tunnel", (80, 30), "\r"),
    "help": ("inn", (80, 24), "?"),
    "house-rules": ("inn", (80, 24), "R"),
    "log": ("inn", (80, 24), " l"),
    "watch": ("tunnel", (80, 24), " "),
}


@pytest.mark.parametrize("name", SCREENS)
def test_snapshot(name, tmp_path):
    demo, size, keys = SCREENS[name]
    use_language("es" if demo == "posada" else "en")
    path = library.create_in(tmp_path, library.demo(demo))
    screen = Screen(path, size).type(keys)
    if name == "watch":
        screen = Screen(size=size, mode=lambda stack: Watch(stack, path))
    snapshot = Path(__file__).with_name("snapshots") / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        snapshot.write_text(screen.text + "\n", "utf-8")
    assert screen.text + "\n" == snapshot.read_text("utf-8")
