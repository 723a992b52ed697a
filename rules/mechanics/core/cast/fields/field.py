"""What is found at the start of some words, and the punctuation that sets one field off from the next."""

import re
from collections.abc import Mapping

from msgspec import Struct

from rules.language.numbers import is_numeric, looks_like_amount, starts_copies
from rules.language.verb import Context
from rules.language.words import Word, Words, has_open_quote
from rules.model import terms
from rules.model.events import Event
from rules.model.messages import Refusal
from rules.model.pack import Pack
from rules.model.terms import Term
from rules.packs.sheet import is_the_games

MARKS = (",", ".", ";", "·", "•")
END_OF_NAME = "·"  # stands for any mark after a name, since a comma there would make a list
AND = Term(*terms.AND.spellings, "with", "con")
CARRIES = Term("carries", "lleva", "carrying", "gear", "equipo", "equipment", "inventory", "inventario")
NAME_WORDS = 3  # in the name of a trait or a weapon
FIGURE_WORDS = 8  # in the figures that follow a name

_LETTERS = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_CLINGING = re.compile(r"\S[,.;·•:]")
_LAST_MARKS = re.compile(r"(.*[^,.;·•=])([,.;·•])[,.;·•]*")
_INNER_MARK = re.compile(r'([^"]*[0-9%)])([,;·•])([^\W\d_].*)')
_COLON = re.compile(r"([^\W\d_]+):([-+]?[0-9].*)?")
_LOOK_AHEAD = 16  # words, which is more than the longest field that is no list


class Field(Struct, frozen=True):
    """A field that the next `length` words give.

    It gives `entries` for the tables of a sheet, or else a `pair`, which is read as KEY=VALUE would be.
    """

    length: int
    entries: Mapping[tuple[str, str], object] = {}
    pair: tuple[str, Word] | None = None
    is_sure: bool = True  # even where its first word could be part of a name
    refusal: Refusal | None = None  # if the words are a field, but one that is in doubt
    remarks: tuple[Event, ...] = ()


def is_mark(word: Word) -> bool:
    """Whether a word is punctuation that stands between fields."""
    return word.raw in MARKS


def follows_a_mark(words: Words) -> bool:
    """Whether punctuation comes just before the next word."""
    return words.line[: words.position].rstrip().endswith((*MARKS, ":"))


def take_match(pattern: re.Pattern[str], words: Words) -> re.Match[str] | None:
    """Take the next words if they fit a pattern, and return the match."""
    found = pattern.match(" ".join(word.raw for word in words.ahead(FIGURE_WORDS)))
    if found:
        words.drop(len(found[0].split()))
    return found


def is_letters(word: Word) -> bool:
    """Whether a word has only letters, with any hyphens or apostrophes between them."""
    return bool(_LETTERS.fullmatch(word.raw))


def has_a_value_at(words: Words, index: int) -> bool:
    """Whether the word at an index is a number or dice, and not a bracket."""
    if len(words) <= index:
        return False
    word = words.peek(index)
    return is_numeric(word) or (looks_like_amount(word) and not word.raw.startswith("("))


def is_a_rules_trait(word: str, pack: Pack) -> bool:
    """Whether a word is a trait that many games share, or one of this game's traits or tracks."""
    return terms.is_usual_trait(word) or is_the_games(pack, word) or bool(pack.find(word, pack.tracks))


def starts_an_option(words: Words, context: Context) -> bool:
    """Whether the next words are one of the verb's own, such as `hidden`, `hp` or `x3`."""
    options = (param for param in context.verb.params if param.keyed) if context.verb else ()
    return starts_copies(words) or any(words.spell_out(param.term) for param in options)


def set_off_marks(words: Words, context: Context, most: int = _LOOK_AHEAD) -> None:
    """Make a word of each mark that clings to the next few words, and drop the colon of `hp: 5`."""
    if not _CLINGING.search(" ".join(word.raw for word in words.ahead(most))):
        return
    pieces: list[Word] = []
    for _ in range(min(len(words), most)):
        if (context.is_branch and words.spell_out(terms.ELSE)) or has_open_quote(words.peek().raw):
            break
        word = words.pop()
        pieces += [word] if word.raw.isalnum() else _pieces(word, is_before_a_value=has_a_value_at(words, 0))
    for piece in reversed(pieces):
        words.push(piece)


def _pieces(word: Word, *, is_before_a_value: bool) -> list[Word]:
    """Return a word cut at its marks."""
    found = _INNER_MARK.fullmatch(word.raw) or _LAST_MARKS.fullmatch(word.raw)
    if not found and (colon := _COLON.fullmatch(word.raw)) and (colon[2] or is_before_a_value):
        found = colon
    if not found:
        return [word]
    parts = [Word(text, word.start + found.start(at)) for at, text in enumerate(found.groups(), 1) if text]
    return [piece for part in parts for piece in _pieces(part, is_before_a_value=is_before_a_value)]
