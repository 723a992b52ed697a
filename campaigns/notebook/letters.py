"""Makes the letters of some notes safe to show, and the same however they were saved."""

import re
import unicodedata

from rules.model.text import CONTROL

_UNSEEN = re.compile("[\u00ad\u200b\u2060\ufeff]")
_ODD_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f]")
_CONTROL_BUT_LAYOUT = re.compile(rf"{CONTROL.pattern}(?<![\t\n])")
_ACCENTS = re.compile("[\u0300-\u036f]")


def with_plain_line_ends(text: str) -> str:
    """Return a text with Unix's line ends, and no byte-order mark."""
    text = text.removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def tidied(text: str) -> str:
    """Return a text with its accents composed, and a space for each odd space or control character.

    Tabs and line breaks stay.
    """
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ODD_SPACES.sub(" ", _UNSEEN.sub("", text)))
    return _CONTROL_BUT_LAYOUT.sub(" ", text)


def _without_case_or_accents(text: str) -> str:
    """Return a text in small letters with no accents, and with plain apostrophes and spaces."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", text.lower()))
    return bare.replace("’", "'").replace("\u00a0", " ")


_WESTERN = "cp1252"
_WESTERN_LETTERS = _without_case_or_accents(bytes(range(256)).decode(_WESTERN, "replace"))
_WESTERN_TABLE = _WESTERN_LETTERS.encode(_WESTERN, "replace")


def for_comparing(text: str) -> str:
    """Return a text without case or accents. Unlike `fold`, it keeps the spaces and remembers nothing."""
    if text.isascii():
        return text.lower()
    try:  # a table of bytes is five times as quick, which the first key of a search needs
        bare = text.encode(_WESTERN).translate(_WESTERN_TABLE)
    except UnicodeEncodeError:
        return _without_case_or_accents(text)
    return bare.decode("ascii" if bare.isascii() else _WESTERN)
