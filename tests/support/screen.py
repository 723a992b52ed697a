"""Drives the modes by keys and reads their frames, with no terminal."""

import re

from campaigns import Game
from tui.live.board import Board
from tui.live.stack import Stack
from tui.settings import Settings
from tui.words.catalogue import language

_NAMED = {"\r": "enter", "\t": "tab", "\x1b": "escape", "\x7f": "backspace", "\x03": "ctrl+c"}


def keys_of(typed):
    """Characters are keys, and `<down>` is a named one."""
    return [
        name or _NAMED.get(letter, letter)
        for name, letter in re.findall(r"<([a-z+]{2,})>|(.)", typed, re.DOTALL)
    ]


class Screen:
    def __init__(self, path=None, size=(80, 24), settings=None, mode=None):
        self.size = size
        self.stack = Stack(settings or Settings())
        self.stack.push(mode(self.stack) if mode else Board(self.stack, Game(path, language())))
        self.presses = 0
        self.frame()

    @property
    def desk(self):
        return self.stack.modes[0].desk

    @property
    def campaign(self):
        return self.desk.game.campaign

    def type(self, typed):
        for key in keys_of(typed):
            self.stack.press(key)
            self.presses += 1
            self.stack.draw(*self.size)
        return self

    def poll(self):
        """Twice, as a file is taken up only once it holds still."""
        self.stack.poll()
        self.stack.poll()
        return self

    def frame(self):
        frame = self.stack.draw(*self.size)
        while self.stack.busy():
            self.stack.work()
            frame = self.stack.draw(*self.size)
        return frame

    @property
    def text(self):
        return "\n".join("".join(text for text, _ in line).rstrip() for line in self.frame())

    @property
    def flat(self):
        return " ".join(self.text.split())

    def row(self, name):
        return next(line for line in self.text.splitlines()[2:] if name in line)
