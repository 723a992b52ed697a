"""Textual's Unix driver, with its own way of reading input.

Textual's parser merges Esc with the key behind it, turns an Esc inside pasted text into keys, and
spins when the terminal has gone.
"""

import os
import re
import select
from codecs import getincrementaldecoder
from collections.abc import Iterator

from textual import events
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

_ESCAPE, _PASTE_START, _PASTE_END = "\x1b", "\x1b[200~", "\x1b[201~"
# Real key sequences go on with [ or O.
_SPECIAL = re.compile(r"(\x1b\[20[01]~|\x1b(?![\[O]))")
_UNFINISHED = re.compile(r"\x1b(?:\[(?:2(?:0[01]?)?)?)?\Z")
_TICK_S = 0.1  # also how long a final Esc waits for the rest of a sequence


class InputReader:
    def __init__(self) -> None:
        self._parser = XTermParser()
        self._decode = getincrementaldecoder("utf-8")("replace").decode
        self._held = ""
        self._pasted: list[str] | None = None

    def feed(self, data: bytes) -> Iterator[Message]:
        text = self._held + self._decode(data)
        unfinished = _UNFINISHED.search(text[-len(_PASTE_END) :])
        self._held = unfinished[0] if unfinished else ""
        for part in filter(None, _SPECIAL.split(text.removesuffix(self._held))):
            if self._pasted is not None and part == _PASTE_END:
                yield events.Paste("".join(self._pasted))
                self._pasted = None
            elif self._pasted is not None:
                self._pasted.append(part)
            elif part == _PASTE_START:
                self._pasted = []
            elif part == _ESCAPE:
                yield events.Key("escape", _ESCAPE)
            else:
                yield from self._parser.feed(part)

    def pause(self) -> Iterator[Message]:
        if self._held == _ESCAPE and self._pasted is None:
            self._held = ""
            yield events.Key("escape", _ESCAPE)
        yield from self._parser.tick()


class Driver(LinuxDriver):
    def run_input_thread(self) -> None:
        reader = InputReader()
        while not self.exit_event.is_set():
            ready = select.select([self.fileno], [], [], _TICK_S)[0]
            for message in reader.feed(self._read()) if ready else reader.pause():
                self.process_message(message)

    def _read(self) -> bytes:
        try:
            data = os.read(self.fileno, 1 << 16)
        except OSError:
            data = b""
        if not data:
            os._exit(1)  # every step is already saved, and there is no terminal left to restore
        return data
