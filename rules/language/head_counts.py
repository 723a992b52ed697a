"""How many are added, when that is said in any way but `x3`: `3 goblins`, `two more guards`, `a wolf`."""

import re

from rules.dice.amounts import Amount
from rules.language.durations import count_in
from rules.language.numbers import Copies, pop_amount
from rules.language.verb import Context
from rules.language.words import Word, Words
from rules.model.terms import Term

MORE = Term("more", "más")
ANOTHER = Term("another", "otro", "otra")
OTHERS = Term("other", "otros", "otras")
SEVERAL = Term("some", "varios", "varias", "several", "a few", "unos", "unas", "algunos", "algunas")

_FIGURES = re.compile(r"[x×]?([0-9]{1,9}|[0-9]{0,9}d[0-9]+(?:[-+][0-9d+-]*)?)[x×]?")
_LARGER = {
    Term("a pair of", "un par de", "a couple of", "una pareja de"): 2,
    Term("half a dozen", "media docena de"): 6,
    Term("eleven", "once"): 11,
    Term("twelve", "doce", "a dozen", "una docena de"): 12,
    Term("thirteen", "trece"): 13,
    Term("fourteen", "catorce"): 14,
    Term("fifteen", "quince"): 15,
    Term("twenty", "veinte"): 20,
    Term("thirty", "treinta"): 30,
}


def starts_count(words: Words) -> bool:
    """Whether the next words may be a head count. A word with a capital is part of a name instead."""
    return bool(words and (_FIGURES.fullmatch(words.peek().raw) or _in_words(words)))


def take_count(words: Words, context: Context) -> Amount:
    """Take the head count that `starts_count` has seen, and return it. Refuses too few or too many."""
    if said := _in_words(words):
        count, length = said
        words.drop(length)
        return Copies().take(Words(f"x{count}"), context)
    first = words.pop()
    words.push(Word(first.raw.strip("x×"), first.start))
    return Copies().take(Words(f"x{pop_amount(words, context)}"), context)


def _in_words(words: Words) -> tuple[int, int] | None:
    """Return the count that the next words spell out, and how many words say it."""
    first = words.peek().raw
    if not (first.isalpha() and first.islower()):
        return None
    for term, larger in _LARGER.items():
        if length := words.spell_out(term):
            return larger, length
    count = 1 if ANOTHER.matches(first) else count_in(first)
    return (count, 1) if count else None
