"""Matching a line against the pattern of a rewrite, such as `<who> is|está <condition> [<rest>]`.

A token is a `<slot>`, or some words with `|` between them. In square brackets, it may be left out. `slots/`
says what each slot takes, and a `2` after its name makes a second of the same sort. The rewrite's `line`
has each slot, or choice of words, in braces.

A pattern of the form `... <spot> ...` replaces a few words and leaves the rest. Its spot is found by
reading the line: it is a `Shorthand`, or one of `tidying.UNTIDY_SPOTS`.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from rules.language.slots.table import matches
from rules.language.verb import Context
from rules.language.words import Words
from rules.model.text import fold

Filled = dict[str, str]  # what to write for each slot, and for each choice of words
_BEFORE_A_LIKE_SOUND = {"e": "y", "u": "o"}  # as in `espada e incienso`


class _Token(Struct, frozen=True):
    """One part of a pattern: a slot, or else a choice of words."""

    key: str  # its name in the rewrite's line; a lone word has none
    slot: str
    words: dict[str, str]  # by their folded forms
    is_optional: bool


@lru_cache(maxsize=1024)
def _tokens_of(pattern: str) -> tuple[_Token, ...]:
    """Split a pattern into its tokens."""
    tokens = []
    for written in pattern.split():
        bare = written.strip("[]")
        slot = bare.strip("<>2") if bare.startswith("<") else ""
        words = {} if slot else {fold(word): word for word in bare.split("|")}
        key = bare.strip("<>") if slot or len(words) > 1 else ""
        tokens.append(_Token(key, slot, words, is_optional=bare != written))
    return tuple(tokens)


def spot_of(pattern: str) -> str:
    """Return the name of the spot in a pattern of the form `... <spot> ...`."""
    return pattern.strip(". <>")


def fits(pattern: str, words: Words, context: Context) -> Iterator[Filled]:
    """Yield each way in which all the words fit a pattern. The words are left as they were."""
    said = _words_in(words.line)
    if any(map(said.isdisjoint, _required_by(pattern))):  # most patterns are ruled out so, with no slot tried
        return iter(())
    return _fits(_tokens_of(pattern), words, context)


@lru_cache(maxsize=1024)
def _required_by(pattern: str) -> list[dict[str, str]]:
    """Return each choice of words that a pattern cannot do without."""
    return [token.words for token in _tokens_of(pattern) if token.words and not token.is_optional]


@lru_cache(maxsize=64)
def _words_in(line: str) -> frozenset[str]:
    """Return every word of a pattern for which some word of a line may stand."""
    return frozenset(form for word in line.split() for form in _forms_of(word))


def _forms_of(typed: str) -> tuple[str, str]:
    """Return the folded words of a pattern for which a typed word may stand."""
    word = fold(typed.rstrip(",:"))
    return word, _BEFORE_A_LIKE_SOUND.get(word, word)


def _fits(tokens: Sequence[_Token], words: Words, context: Context) -> Iterator[Filled]:
    """Yield each way in which all the words fit the tokens."""
    if not tokens:
        if not words:
            yield {}
        return
    token = tokens[0]
    if not words:
        ways = []
    elif token.slot:
        ways = matches(token.slot, words, context)
    else:
        word, usual = _forms_of(words.peek().raw)
        said = token.words.get(word) or token.words.get(usual)
        ways = [(1, said)] if said else []
    for count, text in [*ways, (0, "")] if token.is_optional else ways:
        for filled in _fits(tokens[1:], words.after(count) if count else words, context):
            yield filled | {token.key: text}
