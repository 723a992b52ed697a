"""Textual's Unix driver, with input read so that Esc stays Esc and a lost terminal ends the program."""

import os
import re
import select
from codecs import getincrementaldecoder

from textual import events
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

# Textual would merge Esc with a key right behind it. Real sequences go on with [ or O.
_LONE_ESCAPE = re.compile(r"\x1b(?![\[O])")
_UNFINISHED = re.compile(r"\x1b(?:\[(?:2(?:0[01]?)?)?)?\Z")
_PASTE_MARK = re.compile(r"(\x1b\[20[01]~)")
_TICK_S = 0.1  # also how long a final Esc waits


class Driver(LinuxDriver):
    def run_input_thread(self) -> None:
        parser, decode = XTermParser(), getincrementaldecoder("utf-8")("replace").decode
        pasting, held = False, ""
        while not self.exit_event.is_set():
            if select.select([self.fileno], [], [], _TICK_S)[0]:
                # A final Esc, or half a paste mark, waits for what follows it.
                text = held + decode(self._read())
                unfinished = _UNFINISHED.search(text[-6:])
                held = unfinished[0] if unfinished else ""
                for part in _PASTE_MARK.split(text.removesuffix(held)):
                    pasting = part == "\x1b[200~" or (pasting and part != "\x1b[201~")
                    self._feed(parser, [part] if pasting else _LONE_ESCAPE.split(part))
            elif held == "\x1b" and not pasting:
                self._feed(parser, held.split("\x1b"))
                held = ""
            for message in parser.tick():
                self.process_message(message)

    def _read(self) -> bytes:
        try:
            data = os.read(self.fileno, 1 << 16)
        except OSError:
            data = b""
        if not data:
            os._exit(1)  # every step is already saved, and there is no terminal left to restore
        return data

    def _feed(self, parser: XTermParser, pieces: list[str]) -> None:
        for at, piece in enumerate(pieces):
            if at:
                self.process_message(events.Key("escape", "\x1b"))
            for message in parser.feed(piece) if piece else ():
                self.process_message(message)
