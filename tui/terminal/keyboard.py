"""From Textual's key events to the keys that were pressed.

Esc, Alt and special keys all begin with one byte, and what Textual does not recognise it hands on as
separate keys, all at once. So a key that could begin such a run is held for a moment, until the rest is in:

    Esc and a letter           alt+letter, and then any keys that were right behind
    the same, then another Esc  ^ and the letter, and so on
    Alt+Left                   escape, left
    an unknown sequence        [ 2 7 ; 2 ; 1 3 ~
"""

import re
from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice

from textual.events import Key

_NAMES = {"ctrl+j": "enter", "ctrl+h": "backspace"}
_ALT = "alt"  # an `escape` that Textual made out of a longer sequence
_WORD_KEYS = {"left": "ctrl+left", "right": "ctrl+right"}
_ESCAPE_S, _SAME_RUN_S = 0.03, 0.1  # Esc is common, so it waits least
_NEXT_ESCAPE_S = 0.3  # by which Textual has reported an Esc that ended a run
_LONGEST_RUN = 32  # Textual gives up on a sequence this long

# Matched against one letter for each key. See ECMA-48 for the forms.
_LETTERS = {"alt+shift+o": "\x8f", "alt+shift+p": "\x90", "ctrl+g": "\x07"}
_ANY_SEQUENCE = re.compile(
    r"\[[0-?]*[ -/]*[@-~]|\][0-9]+;[^\x07^]*\x07?|\x8f[0-9;]*[@-~]|\x90[!-?][^^]*\^?\\?"
)
# In a line of text, only what nobody would type: `[boss]` and `[2nd]` have the form of a sequence too.
_SURE_SEQUENCE = re.compile(
    r"\[(?:[?<>=][0-9;:]*|[0-9]+[;:][0-9;:]*)\$?[A-Za-z~^$@]|\[[0-9]+[~^$@]|\[[0-9]{2,}u(?![a-z])"
    r"|\][0-9]+;[^\x07^]*\x07|\x8f[0-9;]*[@-~]$"
)


def _key_name(event: Key) -> str:
    """Return the router's name for a key event: its character, or a name such as `enter`."""
    if event.key.startswith("alt+"):
        return event.key
    if event.key == "escape" and not event.character:
        return _ALT
    return event.character if event.is_printable and event.character else _NAMES.get(event.key, event.key)


def _is_sent_after_escape(key: str) -> bool:
    """Return whether a terminal sends this key as Esc and further bytes."""
    is_one_byte = len(key) == 1 or key in ("enter", "tab", "backspace") or re.fullmatch(r"ctrl\+.", key)
    return not is_one_byte


class Keyboard:
    """Turns Textual's key events into presses, holding those that may begin an escape sequence."""

    def __init__(self, press: Callable[[str], None], is_typing: Callable[[], bool]) -> None:
        self._press = press
        self._is_typing = is_typing
        self._held: deque[str] = deque()

    @property
    def is_holding(self) -> bool:
        """Whether some keys are waiting to be released."""
        return bool(self._held)

    def take(self, event: Key) -> None:
        """Press a key at once, or hold it if it may begin a sequence or others are held already."""
        key = _key_name(event)
        if self._held or key in ("escape", _ALT, "^", "[", "]") or key.startswith("alt+"):
            self._held.append(key)
        else:
            self._press(key)

    def patience_s(self) -> float:
        """Return how many seconds after the first key was held to `release` them."""
        keys = list(self._held)
        if keys == ["escape"]:
            return _ESCAPE_S
        carets = [place for place, key in enumerate(keys[:-1]) if key == "^"]
        is_in_doubt = carets and not self._stands_for_escape(keys[carets[-1] + 1 :])
        return _NEXT_ESCAPE_S if is_in_doubt else _SAME_RUN_S

    def before_paste(self) -> None:
        """Release the held keys ahead of a paste, but drop those that are really part of its text.

        An Esc inside pasted text makes Textual hand on what follows it as keys, ahead of the paste.
        """
        keys = list(self._held)
        self._held = deque(keys[: keys.index("^")] if "^" in keys else keys)
        self.release()

    def release(self) -> None:
        """Press the held keys in order, leaving out the sequences of unknown keys."""
        while self._held:
            if not self._drop_sequence():
                self._release_one(self._held.popleft())

    def _drop_sequence(self) -> bool:
        """Drop an unknown key's escape sequence from the front of the held keys.

        Return whether there was one.
        """
        first = self._held[0]
        if first not in ("^", "[", "]", *_LETTERS):
            return False
        ahead = islice(self._held, 4 * _LONGEST_RUN)
        text = "".join(_LETTERS.get(key) or (key if len(key) == 1 else "\0") for key in ahead)
        pattern = _SURE_SEQUENCE if self._is_typing() else _ANY_SEQUENCE
        start = 1 if first == "^" else 0  # past the `^` that stands for the sequence's Esc
        match = pattern.match(text.replace("^O", "^\x8f", 1), start)
        for _key in range(match.end() if match else 0):
            self._held.popleft()
        return bool(match)

    def _release_one(self, key: str) -> None:
        """Press what a held key stood for, which may depend on the keys behind it and use one of them up."""
        held, is_typing = self._held, self._is_typing()
        if key == _ALT or (key == "escape" and is_typing and held and held[0] in _WORD_KEYS):
            if held and (word_key := _WORD_KEYS.get(held.popleft())) and is_typing:
                self._press(word_key)
        elif key.startswith("alt+"):
            # By itself in a line of text it is an Alt key, and closing the line would spill what follows.
            if held or not is_typing:
                self._press("escape")
                letter = key.rpartition("+")[2]
                self._press(letter.upper() if "shift+" in key else letter)
        elif key == "^" and self._stands_for_escape(held):
            is_alt_key = is_typing and len(held) > 1 and len(held[0]) == 1 and _is_sent_after_escape(held[1])
            if is_alt_key and held[1] != "escape":
                held.popleft()
            else:
                self._press("escape")
        else:
            self._press(key)

    @staticmethod
    def _stands_for_escape(following: Iterable[str]) -> bool:
        """Return whether a `^` with these keys after it was really an Esc.

        Textual writes `^` for Esc only when another Esc, or its limit, cut the run short.
        """
        length = 0
        for key in following:
            if length >= _LONGEST_RUN - 1 or (length and _is_sent_after_escape(key)):
                return True
            length = 0 if key == "^" else length + 1
        return False
