"""Drives the modes by keys, in the real app with no terminal, and reads what its widgets draw."""

import asyncio
import re
from contextlib import AsyncExitStack
from contextvars import copy_context
from itertools import pairwise

from rich.segment import Segment

from campaigns import Game
from tui.live.command_line.prompt import Prompt
from tui.live.core.job import Job
from tui.live.core.stack import Stack
from tui.live.screens.board import Board
from tui.settings import Settings
from tui.terminal.app import TurnkeeperApp
from tui.words.catalogue import language

_NAMED = {"\r": "enter", "\t": "tab", "\x1b": "escape", "\x7f": "backspace", "\x03": "ctrl+c"}
_open = []


def keys_of(typed):
    """Characters are keys, and `<down>` is a named one."""
    return [
        name or _NAMED.get(letter, letter)
        for name, letter in re.findall(r"<([a-z+]{2,})>|(.)", typed, re.DOTALL)
    ]


def close_screens():
    while _open:
        _open.pop().close()


class Screen:
    """The app runs only while a test waits for it, so nothing happens behind the test's back."""

    sees_every_letter = True  # or else a command is previewed only as each word ends

    def __init__(self, path=None, size=(80, 24), settings=None, mode=None):
        self.stack = Stack(settings or Settings())
        self.stack.push(mode(self.stack) if mode else Board(self.stack, Game(path, language())))
        self.presses = self.seconds = 0
        self.stack.now = lambda: self.seconds
        self.app = None
        self._size = size
        self._runner, self._context, self._exits = asyncio.Runner(), copy_context(), AsyncExitStack()
        _open.append(self)

    async def _start(self):
        self.app = TurnkeeperApp(self.stack)
        self._pilot = await self._exits.enter_async_context(self.app.run_test(size=self._size))
        await self.app.mount_command_line()

    def _run(self, coroutine):
        """The app is slow to start, so it waits for the first key or look."""
        if not self.app:
            self._runner.run(self._start(), context=self._context)
        return self._runner.run(coroutine, context=self._context)

    def close(self):
        self._runner.run(self._exits.aclose(), context=self._context)
        self._runner.close()

    @property
    def controller(self):
        return self.stack.modes[0].controller

    @property
    def serving(self):
        return self.stack.modes[0].serving

    @property
    def campaign(self):
        return self.controller.game.campaign

    def press(self, keys, *, looking=True, patient=False):
        """Unless `looking`, the screen is not brought up to date between the keys, as in a burst.
        A `patient` GM lets a long command end, which an Esc would otherwise stop."""

        async def pressing():
            for key, following in pairwise([*keys, ""]):
                self.stack.press(key)
                self.presses += 1
                while patient and self.stack.modes and isinstance(self.stack.modes[-1], Job):
                    self.stack.work()
                if looking and (self.sees_every_letter or not self._is_within_a_word(key, following)):
                    self.stack.display()

        self._run(pressing())
        return self

    def _is_within_a_word(self, key, following):
        """Whether a key and the next are both letters of a command."""
        are_letters = all(len(typed) == 1 and typed.isalpha() for typed in (key, following))
        return are_letters and bool(self.stack.modes) and isinstance(self.stack.modes[-1], Prompt)

    def type(self, typed):
        return self.press(keys_of(typed))

    def wait(self, seconds=2):
        """No time passes but this."""
        self.seconds += seconds
        return self

    def poll(self):
        """Twice, as a file is taken up only once it holds still."""
        self.stack.poll()
        self.stack.poll()
        return self

    def resize(self, width, height):
        async def resizing():
            await self._pilot.resize_terminal(width, height)

        self._run(resizing())
        return self

    async def _settled(self):
        while True:
            while self.stack.busy():
                self.stack.work()
            self.app.show()
            refreshed = asyncio.Event()
            await self._pilot.pause(0)
            self.app.call_after_refresh(refreshed.set)
            await refreshed.wait()
            await self._pilot.pause(0)
            # On a busy machine, Textual may put off a layout until after a refresh.
            is_laid_out = not any(panel.needs_layout() for panel in self.app.screen.query("Panel, Choices"))
            if is_laid_out and not self.stack.busy():
                return self._segments()

    def _segments(self):
        screen, rows = self.app.screen, [[] for _ in range(self.app.size.height)]
        leaves = [each for each in screen.walk_children() if not each.children and each.region]
        for widget in sorted(leaves, key=lambda each: each.region.x):
            seen = screen.find_widget(widget).visible_region
            for y, strip in enumerate(widget.render_lines(seen.translate(-widget.region.offset)), seen.y):
                rows[y] += [Segment(" " * (seen.x - sum(each.cell_length for each in rows[y]))), *strip]
        return rows

    def frame(self):
        """Each row's segments, once the odds are in."""
        return self._run(self._settled())

    @property
    def text(self):
        return "\n".join("".join(each.text for each in line).rstrip() for line in self.frame())

    @property
    def flat(self):
        return " ".join(self.text.split())

    def row(self, name):
        return next(line for line in self.text.splitlines()[2:] if name in line)
