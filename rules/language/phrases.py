"""The rules' own phrases for the numbers of a roll: `22 successes in 3 rolls`, `-2 dice each`."""

from rules.language.words import Word, Words
from rules.model.terms import Term
from rules.model.text import fold

_PUNCTUATION = ",.;:()"


def _wording_ahead(words: Words, term: Term, skipped: int = 0) -> int:
    """Return how many words spell a term after the `skipped` ones, or 0. Punctuation is ignored."""
    for length, spelling in term.phrases:
        said = [word.raw.strip(_PUNCTUATION) for word in words.ahead(skipped + length)[skipped:]]
        if len(said) == length and fold("".join(said)) == spelling:
            return length
    return 0


def pop_wording(words: Words, term: Term) -> bool:
    """Take the next words if they spell a term, with any punctuation, and say whether they did."""
    words.drop(length := _wording_ahead(words, term))
    return bool(length)


def word_before(words: Words, position: int | None = None) -> Word:
    """Return what stands last in the line before a position, or before the next word."""
    line = words.line[: words.position if position is None else position].rstrip()
    start = line.rfind(" ") + 1
    return Word(line[start:], start)
