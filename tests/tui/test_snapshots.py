"""The main screens, as text. Set UPDATE_SNAPSHOTS=1 to accept a change, and read the diff."""

import os
from pathlib import Path

import pytest

from campaigns import files
from tests.support.screen import Screen
from tui.live.screens.watch import Watch
from tui.settings import Settings
from tui.words.catalogue import use_language

SCREENS = {
    "board": ("inn", (80, 24), " "),
    "board-wide": ("inn", (140, 40), " jj"),
    "board-middling": ("inn", (100, 30), " j"),
    "command-line-phone": ("inn", (50, 16), ':prolonged Ruggart strength 12 3 "Hold up the burning roof"'),
    "grid-phone": ("tunnel", (50, 16), ":set players dice=table\r 3\r"),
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
    path = files.create_in(tmp_path, files.demo(demo))
    screen = Screen(path, size).type(keys)
    if name == "watch":
        screen = Screen(size=size, mode=lambda stack: Watch(stack, path))
    check(name, screen.text)
    assert "`" not in screen.text


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("size", [(50, 16), (80, 24), (100, 30), (140, 40)], ids=str)
def test_snapshot_with_styles(theme, size, tmp_path):
    screen = Screen(files.create_in(tmp_path, files.demo("inn")), size, Settings(theme=theme))
    check(f"{theme}-{size[0]}x{size[1]}", with_styles(screen.type(" j")))


def with_styles(screen):
    rows = (
        "".join(
            f"[{each.style}:{each.text}]" if each.style and each.text.strip() else each.text for each in row
        )
        for row in screen.frame()
    )
    return "\n".join(row.rstrip() for row in rows)


def check(name, text):
    snapshot = Path(__file__).with_name("snapshots") / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        snapshot.write_text(text + "\n", "utf-8")
    assert text + "\n" == snapshot.read_text("utf-8")
