"""The spells of a game: those of the bundled book that its pack names, and the pack's own."""

import re
import tomllib
from functools import lru_cache

import msgspec

from rules.model.pack import Pack, SpellRule
from rules.model.text import fold
from rules.packs.book_files import book_names, book_text
from rules.packs.shelf import bundled

_HEADING = re.compile(r'^\["?([^"\]\n]+)"?\]$', re.MULTILINE)
_SPANISH = re.compile(r"^es = (\[.*\])$", re.MULTILINE)


class Spellbook:
    """A game's spells, by their English names.

    Parsing a whole book would make a key wait, so only its names are read at first, and an entry when it is
    asked for.
    """

    def __init__(self, text: str, own: dict[str, SpellRule]) -> None:
        _credit, *pieces = _HEADING.split(text)
        self._entries = dict(zip(pieces[::2], pieces[1::2], strict=True))
        self._rules: dict[str, SpellRule] = {}
        self.spanish = {name: _spanish_in(entry) for name, entry in self._entries.items()}
        known = {fold(name): name for name in self._entries}
        for written, rule in own.items():
            name = known.get(fold(written), written)
            self._rules[name] = rule
            self.spanish[name] = rule.es or self.spanish.get(name, ())
        self._names = {fold(word): name for name, words in self.spanish.items() for word in words}
        self._names |= {fold(name): name for name in self.spanish}

    def find(self, word: str) -> str:
        """Return the English name of the spell that a word spells in either language, or "" if none."""
        return self._names.get(fold(word), "")

    def rule(self, name: str) -> SpellRule:
        """Return the entry of a spell that the book has, by its English name."""
        if name not in self._rules:
            self._rules[name] = msgspec.convert(tomllib.loads(self._entries[name]), SpellRule)
        return self._rules[name]

    def spoken(self, name: str, language: str) -> str:
        """Return how a spell that the book has is called in a language."""
        return next(iter(self.spanish[name]), name) if language == "es" else name


def _spanish_in(entry: str) -> tuple[str, ...]:
    """Return the Spanish names in the text of a bundled entry, which has them on one line."""
    line = _SPANISH.search(entry)
    return msgspec.json.decode(line[1], type=tuple[str, ...]) if line else ()


def book_of(pack: Pack) -> str:
    """Return the name of the bundled book that a game uses, or "" if it has none.

    A copy of a pack that was made before there were books names none, or only inherits that of an older
    edition. Its credit then tells which edition it is.
    """
    if not pack.has_a_book:
        return ""
    if pack.spellbook and not (pack.extends and pack.spellbook == bundled(pack.extends).spellbook):
        return pack.spellbook
    credited = (name for name in book_names() if bundled(name).credit == pack.credit)
    return next(credited, pack.spellbook or book_names()[0])


@lru_cache(maxsize=16)
def spellbook_of(pack: Pack) -> Spellbook:
    """Return a game's spells, which may be none. The first call reads the book's file."""
    name = book_of(pack)
    return Spellbook(book_text(name) if name else "", pack.spells)
