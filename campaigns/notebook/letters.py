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
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def tidied(text: str) -> str:
    """Return a text with its accents composed, and a space for each odd space or control character.

    Tabs and line breaks stay.
    """
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ODD_SPACES.sub(" ", _UNSEEN.sub("", text)))
    return _CONTROL_BUT_LAYOUT.sub(" ", text)


def for_comparing(text: str) -> str:
    """Return a text without case or accents. Unlike `fold`, it keeps the spaces and remembers nothing."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())).replace("’", "'")
