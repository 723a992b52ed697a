"""Someone's own name beside their kind, as in `Silt (cult fanatic)`, `Mage (Vesna)` and `Silt, a mage`."""

import re
from collections.abc import Iterator

from rules.model.terms import Term

NAMED = Term("named", "llamado", "llamada", "called")

_PART = r"[^(),]{1,60}"
_IN_BRACKETS = re.compile(rf"({_PART}) \((?:(?:an?|una?|the|el|la) )?({_PART})\)")
_AFTER_A_COMMA = re.compile(rf"({_PART}), (?:(?:an?|una?|the|el|la) )?({_PART})")
_AFTER_AN_ARTICLE = re.compile(rf"({_PART}) (?:the|el|la) ([a-zñáéíóú][^(),]{{0,60}})")


def names_and_kinds(text: str) -> Iterator[tuple[str, str]]:
    """Yield each way in which a whole text may be an own name and a kind. An own name has a capital."""
    if found := _IN_BRACKETS.fullmatch(text):
        ways = [(found[1], found[2]), (found[2], found[1])]
    else:
        found = _AFTER_A_COMMA.fullmatch(text) or _AFTER_AN_ARTICLE.fullmatch(text)
        ways = [(found[1], found[2])] if found else []
    yield from ((name, kind) for name, kind in ways if name[0].isupper())
