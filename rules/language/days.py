"""A length in days as people say it: `3 days`, `for a week`, `durante 2 semanas`."""

from rules.language.verb import Param
from rules.language.words import Words
from rules.model import terms
from rules.model.terms import Term

_ONE = Term("a", "un", "una", "one")
_WEEKS = Term("weeks", "semanas", "week", "semana")
_WEEK = 7
_MOST_DIGITS = 6


def counts_days(param: Param) -> bool:
    return terms.DAYS in (param.term, param.unit)


def days_ahead(words: Words) -> tuple[int, int]:
    """How many of the next words say it, and how many days that is. 0 and 0 if they do not."""
    lead = words.spell_out(terms.LASTING)
    if len(words) < lead + 2:
        return 0, 0
    count, unit = words.peek(lead).raw, words.peek(lead + 1).raw
    is_number = count.isascii() and count.isdigit() and len(count) <= _MOST_DIGITS
    each = _WEEK if _WEEKS.matches(unit) else int(terms.DAYS.matches(unit))
    # In `need=9 5 days 3`, the word is a key. With a capital, it is part of a name.
    is_key = len(words) > lead + 2 and words.peek(lead + 2).raw.isdigit()
    if not (each and unit.islower() and (is_number or _ONE.matches(count))) or is_key:
        return 0, 0
    return lead + 2, each * (int(count) if is_number else 1)
