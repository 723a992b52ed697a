"""A length of time as people say it: `3 rounds`, `for a week`, `durante dos turnos`, `1min`."""

import re

from msgspec import Struct

from rules.language.verb import Param
from rules.language.words import Words
from rules.model import terms
from rules.model.terms import Term

SECONDS = Term("seconds", "segundos", "second", "segundo", "secs", "sec", "seg")
TURN_SECONDS = 6

# Each unit, with what it is counted in and how many of those it is.
_UNITS = (
    (terms.TURNS, terms.TURNS, 1),
    (terms.ROUNDS, terms.TURNS, 1),
    (terms.DAYS, terms.DAYS, 1),
    (Term("weeks", "semanas", "week", "semana"), terms.DAYS, 7),
    (SECONDS, SECONDS, 1),
    (Term("minutes", "minutos", "minute", "minuto", "mins", "min"), SECONDS, 60),
    (Term("hours", "horas", "hour", "hora", "hrs", "hr", "h"), SECONDS, 3600),
)
_IN_WORDS = (
    Term("one", "un", "una", "a", "an"),
    Term("two", "dos"),
    Term("three", "tres"),
    Term("four", "cuatro"),
    Term("five", "cinco"),
    Term("six", "seis"),
    Term("seven", "siete"),
    Term("eight", "ocho"),
    Term("nine", "nueve"),
    Term("ten", "diez"),
)
_FOR = Term("for", "por")
_COUNT = re.compile(r"[0-9]{1,6}")
_RUN_TOGETHER = re.compile(r"([0-9]{1,6})([a-zí]+)")


class Length(Struct, frozen=True):
    count: int
    unit: Term  # turns, days or seconds
    words: int  # how many say it


def counts(param: Param, unit: Term) -> bool:
    return any(each and each.en == unit.en for each in (param.term, param.unit))


def count_in(word: str) -> int | None:
    """In figures, or in words up to ten."""
    if _COUNT.fullmatch(word):
        return int(word)
    return next((count for count, each in enumerate(_IN_WORDS, 1) if each.matches(word)), None)


def length_ahead(words: Words) -> Length | None:
    """The length that the next words say, if they say one."""
    lead = words.spell_out(terms.LASTING) or words.spell_out(_FOR)
    first, second, third = [*(each.raw for each in words.ahead(lead + 3)[lead:]), "", "", ""][:3]
    if together := _RUN_TOGETHER.fullmatch(first):
        return _length(int(together[1]), together[2], lead + 1)
    # In `need=9 5 days 3`, the word is a key. With a capital, it is part of a name.
    is_key = third.isdigit() and not lead and terms.match(second, (terms.TURNS, terms.DAYS))
    count = count_in(first)
    return None if count is None or is_key or not second.islower() else _length(count, second, lead + 2)


def _length(count: int, word: str, words: int) -> Length | None:
    return next(
        (Length(count * size, unit, words) for term, unit, size in _UNITS if term.matches(word)), None
    )
