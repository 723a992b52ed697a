"""A length of time as people say it: `3 rounds`, `for a week`, `durante dos turnos`, `1min`."""

import re
from typing import Any

from msgspec import Struct

from rules.language.numbers import Number
from rules.language.recorded import is_literal
from rules.language.verb import Context, Param
from rules.language.words import Words
from rules.model import limits, terms
from rules.model.messages import Refusal, unclear
from rules.model.status import Duration
from rules.model.terms import Term
from rules.model.time import DAY, HOUR, MINUTE, in_turns

SECONDS = Term("seconds", "segundos", "second", "segundo", "secs", "sec", "seg")

_HOURS = Term("hours", "horas", "hour", "hora", "hrs", "hr", "h")
_HALF_AN_HOUR = Term("half an hour", "media hora", "half hour")
_AND_A_HALF = Term("and a half", "y media")
_IN = Term("in", "en")
_FOR = Term("for", "durante", "por")
# Each unit, with what it is counted in and how many of those it is.
_UNITS = (
    (terms.TURNS, terms.TURNS, 1),
    (terms.ROUNDS, terms.TURNS, 1),
    (terms.DAYS, terms.DAYS, 1),
    (Term("weeks", "semanas", "week", "semana"), terms.DAYS, 7),
    (SECONDS, SECONDS, 1),
    (Term("minutes", "minutos", "minute", "minuto", "mins", "min"), SECONDS, MINUTE),
    (_HOURS, SECONDS, HOUR),
)
UNITS_OF_TIME = tuple(term for term, _, _ in _UNITS)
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
_COUNT = re.compile(r"[0-9]{1,9}")
_AND_A_HALF_IN_FIGURES = re.compile(r"([0-9]{1,4})[.,]5")
_RUN_TOGETHER = re.compile(r"([0-9]{1,9})([a-zí]+)")


class Length(Struct, frozen=True):
    """A length of time that some words of a line say."""

    count: int
    unit: Term  # turns, days or seconds
    words: int  # how many say it


def counts(param: Param, unit: Term) -> bool:
    """Whether an argument is counted in this unit, such as turns or days."""
    return any(term and term.en == unit.en for term in (param.term, param.unit))


def count_in(word: str) -> int | None:
    """Return the count that a word says, in figures or in words up to ten."""
    if _COUNT.fullmatch(word):
        return int(word)
    return next((count for count, term in enumerate(_IN_WORDS, 1) if term.matches(word)), None)


def length_ahead(words: Words) -> Length | None:
    """Return the length that the next words say, if they say one. They are not taken."""
    lead = words.spell_out(terms.LASTING) or words.spell_out(_FOR)
    length = _one_unit(words, lead)
    if not length or length.unit is not SECONDS or length.count < HOUR or len(words) == length.words:
        return length
    rest = words.after(length.words)
    if half := rest.spell_out(_AND_A_HALF):
        return Length(length.count + HOUR // 2, SECONDS, length.words + half)
    minutes = _one_unit(rest, rest.spell_out(terms.AND))
    if minutes and minutes.unit is SECONDS and minutes.count < HOUR:
        return Length(length.count + minutes.count, SECONDS, length.words + minutes.words)
    return length


def _one_unit(words: Words, lead: int) -> Length | None:
    """Return the length in a single unit, such as `3 rounds`, that follows the first `lead` words."""
    first, second, third = [*(word.raw for word in words.ahead(lead + 3)[lead:]), "", "", ""][:3]
    if together := _RUN_TOGETHER.fullmatch(first):
        return _length(int(together[1]), together[2], lead + 1)
    if (halves := _AND_A_HALF_IN_FIGURES.fullmatch(first)) and _HOURS.matches(second):
        return Length(int(halves[1]) * HOUR + HOUR // 2, SECONDS, lead + 2)
    if first in ("half", "media") and (half := words.after(lead).spell_out(_HALF_AN_HOUR)):
        return Length(HOUR // 2, SECONDS, lead + half)
    # In `need=9 5 days 3`, the word is a key. With a capital, it is part of a name.
    is_key = third.isdigit() and not lead and terms.match(second, (terms.TURNS, terms.DAYS))
    count = count_in(first)
    return None if count is None or is_key or not second.islower() else _length(count, second, lead + 2)


def _length(count: int, word: str, words: int) -> Length | None:
    """Return `count` of the unit that a word names, or None if it names none. `words` is how many say it."""
    return next(
        (Length(count * size, unit, words) for term, unit, size in _UNITS if term.matches(word)), None
    )


def _in_bare_minutes(words: Words) -> Length | None:
    """Return the length of a word such as `10m`, which anywhere else might be metres."""
    together = _RUN_TOGETHER.fullmatch(words.peek().raw)
    return Length(int(together[1]) * MINUTE, SECONDS, 1) if together and together[2] == "m" else None


class Time(Struct, frozen=True):
    """A length that was given by the clock, and not in turns."""

    seconds: int

    def spoken(self, language: str) -> str:
        """Return it in the largest unit that divides it, as in `2 h`."""
        if self.seconds % HOUR == 0:
            return f"{self.seconds // HOUR} h"
        if self.seconds % MINUTE == 0:
            return f"{self.seconds // MINUTE} min"
        return f"{self.seconds} {SECONDS.spoken(language)}"

    def as_option(self, language: str) -> str:
        """Return it as it is typed among options, as in `for 2 h`."""
        return f"{_FOR.spoken(language)} {self.spoken(language)}"


def lasting(length: int | Time | None) -> Duration:
    """Return the stored duration for some turns or a `Time`. None lasts until it is cleared."""
    return Duration(seconds=length.seconds) if isinstance(length, Time) else Duration(length or None)


def _may_be_a_timer(length: Length, words: Words, context: Context) -> Refusal:
    """Take a length such as `in 2 rounds`, and return the question of whether it is how long or when."""
    start = words.pop().start
    said = " ".join(words.pop().raw for _ in range(length.words - 1))
    lasting = words.with_instead(start, f"{_FOR.spoken(context.language)} {said}")
    return unclear(lasting, f"{_IN.spoken(context.language)} {said} {words.with_instead(start, '')}")


class Lasting(Number):
    """Some turns, or a `Time`, which is rounded up to whole turns."""

    takes_lengths = True
    is_a_duration = True  # so that `in 3 turns` may mean instead that it is to begin then

    def take(self, words: Words, context: Context) -> Any:
        """Take a length, and return a number of turns or a `Time` that is rounded up to whole turns."""
        if not (length := length_ahead(words) or _in_bare_minutes(words)):
            return super().take(words, context)
        if self.is_a_duration and _IN.matches(words.peek().raw) and context.args and not is_literal(context):
            raise _may_be_a_timer(length, words, context)
        words.drop(length.words)
        if length.unit is terms.TURNS:
            return self.parse(str(length.count))
        seconds = length.count * (DAY if length.unit is terms.DAYS else 1)
        turn_seconds = context.pack.turn_seconds
        if not 0 < seconds <= limits.SECONDS:
            raise Refusal("Give a length from 1 turn to {limit} days.", limit=limits.SECONDS // DAY)
        return Time(in_turns(seconds, turn_seconds) * turn_seconds)

    def spell(self, value: int | Time, context: Context) -> str:
        """Return a `Time` in the GM's language, or a count of turns as a bare number."""
        return value.spoken(context.language) if isinstance(value, Time) else str(value)


class Deadline(Lasting):
    """How long an action may take, always as turns, since it rolls once in each."""

    is_a_duration = False

    def take(self, words: Words, context: Context) -> Any:
        """Take a length and return it as a number of turns, refusing more than an action may last."""
        length = super().take(words, context)
        if not isinstance(length, Time):
            return length
        if (turns := length.seconds // context.pack.turn_seconds) > self.high:
            raise Refusal(
                "An action rolls each turn, for {limit} turns at most. For longer, give it `days=N`.",
                limit=self.high,
            )
        return turns
