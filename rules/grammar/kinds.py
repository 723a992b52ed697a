"""Arguments that stand by themselves: numbers, fixed choices, names and text."""

import re
from collections.abc import Iterable
from typing import Any

from rules import limits, terms
from rules.dice import Amount
from rules.grammar.verb import Context, Kind, Pairs
from rules.grammar.words import Word, Words, in_quotes, quote
from rules.messages import Refusal
from rules.terms import Term
from rules.text import check_name, check_text

_WHOLE = re.compile(r"[+-]?[0-9]{1,18}")
_DECIMAL = re.compile(r"([0-9]{1,6})?(?:[.,]([0-9]{1,6}))?m?", re.IGNORECASE)
_COPIES = re.compile(r"[x×]([0-9]+)", re.IGNORECASE)


def is_numeric(word: Word) -> bool:
    return not word.quoted and word.raw.lstrip("+-")[:1].isdigit()


class Number(Kind):
    def __init__(self, low: int = 1, high: int = limits.COUNT) -> None:
        self.low = low
        self.high = high

    def read(self, word: Word, context: Context) -> int:
        return self.parse(word.text)

    def parse(self, text: str) -> int:
        if _WHOLE.fullmatch(text) and self.low <= int(text) <= self.high:
            return int(text)
        raise Refusal(
            'Give a whole number from {low} to {high}, not "{word}".', low=self.low, high=self.high, word=text
        )

    def fits(self, word: Word, context: Context) -> bool:
        return is_numeric(word)

    def usage(self, language: str) -> str:
        return "N"


class Copies(Kind):
    def read(self, word: Word, context: Context) -> int:
        return Number(1, limits.COPIES).parse(word.text.lstrip("xX×"))

    def fits(self, word: Word, context: Context) -> bool:
        return bool(_COPIES.fullmatch(word.raw))

    def choices(self, context: Context) -> Iterable[str]:
        return ("x4",)

    def spell(self, value: int, context: Context) -> str:
        return f"x{value}"

    def usage(self, language: str) -> str:
        return "xN"


class Metres(Kind):
    """Kept as decimal text, since 0.7 is not exact in binary and damage is rounded down."""

    def read(self, word: Word, context: Context) -> str:
        match = _DECIMAL.fullmatch(word.text)
        if not match or not any(match.groups()):
            raise Refusal('"{word}" is not a height. Give metres, such as 3 or 2.5.', word=word.text)
        return f"{int(match[1] or 0)}.{match[2] or ''}".rstrip("0").rstrip(".")

    def spell(self, value: str, context: Context) -> str:
        return value.replace(".", ",") if context.language == "es" else value


class Dice(Kind):
    def read(self, word: Word, context: Context) -> Amount:
        return Amount.read(word.text)

    def fits(self, word: Word, context: Context) -> bool:
        return is_numeric(word) or super().fits(word, context)

    def usage(self, language: str) -> str:
        return "N"


class Choice(Kind):
    """One of some fixed words, or the start of just one. Its value is the English word."""

    def __init__(self, *options: Term, whole: bool = False) -> None:
        self.options = options
        self.whole = whole

    def read(self, word: Word, context: Context) -> Any:
        if exact := terms.match(word.text, self.options):
            return exact.en
        begun = [each for each in self.options if word.text and each.starts_with(word.text)]
        # The words on show come first: `p` is `pequeño` to a GM who reads Spanish.
        shown = [each for each in begun if each.spoken(context.language).startswith(word.text.lower())]
        if len(shown or begun) == 1 and not self.whole:
            return (shown or begun)[0].en
        raise Refusal('"{word}" does not fit here. Try {options:any}.', word=word.text, options=self.options)

    def choices(self, context: Context) -> Iterable[str]:
        return [each.spoken(context.language) for each in self.options]

    def spell(self, value: Any, context: Context) -> str:
        return next(each.spoken(context.language) for each in self.options if each.en == value)

    def usage(self, language: str) -> str:
        return "|".join(each.spoken(language) for each in self.options)


class Switch(Choice):
    def __init__(self) -> None:
        super().__init__(terms.YES, terms.NO)

    def read(self, word: Word, context: Context) -> bool:
        return bool(super().read(word, context) == terms.YES.en)

    def spell(self, value: bool, context: Context) -> str:
        return (terms.YES if value else terms.NO).spoken(context.language)


class Flag(Switch):
    """On by its word alone, as in `hidden`; `hidden=no` turns it off."""


class Either(Kind):
    """A fixed word such as `none`, or else an argument of another kind."""

    def __init__(self, other: Kind, *options: Term) -> None:
        self.other = other
        self.options = options

    def _option(self, word: Word) -> Term | None:
        return None if word.quoted else terms.match(word.text, self.options)

    def take(self, words: Words, context: Context) -> Any:
        if (option := self._option(words.peek())) and (len(words) == 1 or not isinstance(self.other, Text)):
            words.pop()
            return option
        return self.other.take(words, context)

    def fits(self, word: Word, context: Context) -> bool:
        return bool(self._option(word)) or self.other.fits(word, context)

    def choices(self, context: Context) -> Iterable[str]:
        return [*self.other.choices(context), *(each.spoken(context.language) for each in self.options)]

    def spell(self, value: Any, context: Context) -> str:
        if isinstance(value, Term):
            return value.spoken(context.language)
        spelt = self.other.spell(value, context)
        return in_quotes(spelt) if terms.match(spelt, self.options) else spelt

    def resolve(self, value: Any, scene: Any) -> Any:
        return value if isinstance(value, Term) else self.other.resolve(value, scene)


class Each(Kind):
    """One value for all the members, or a list with one for each."""

    def __init__(self, one: Kind) -> None:
        self.one = one

    def take(self, words: Words, context: Context) -> tuple[Any, ...]:
        word = words.pop_list()
        return tuple(self.one.read(item, context) for item in word.items or [word])

    def fits(self, word: Word, context: Context) -> bool:
        return self.one.fits(word, context)

    def choices(self, context: Context) -> Iterable[str]:
        return self.one.choices(context)

    def spell(self, value: tuple[Any, ...], context: Context) -> str:
        return ",".join(self.one.spell(each, context) for each in value)

    def usage(self, language: str) -> str | None:
        return self.one.usage(language)


class Name(Kind):
    """A name to give. It runs on over spaces until a word that belongs to another argument."""

    def take(self, words: Words, context: Context) -> str:
        first = words.pop()
        pieces = [first.text]
        while words and not first.quoted and not self.ends(words, context):
            pieces.append(words.pop().text)
        return check_name(" ".join(pieces))

    def ends(self, words: Words, context: Context) -> bool:
        word = words.peek()
        if word.key is not None or word.quoted:
            return True
        for param in context.verb.params if context.verb else ():
            if isinstance(param.kind, Pairs):
                if len(words) > 1 and param.kind.knows(word.text, words.peek(1), context):
                    return True
            elif isinstance(param.kind, Flag) or (param.keyed and len(words) > 1):
                if param.term.matches(word.text) and param.kind is not self:
                    return True
            elif isinstance(param.kind, Copies) and param.kind.fits(word, context):
                return True
        return False

    def fits(self, word: Word, context: Context) -> bool:
        # A misspelt option must not pass for a name, so a bare name starts with a capital or a quote.
        return word.quoted or (word.raw[0].isalpha() and not word.raw[0].islower())

    def spell(self, value: str, context: Context) -> str:
        return quote(value)


class Label(Name):
    """A name, such as a condition's, that a number may follow."""

    def take(self, words: Words, context: Context) -> str:
        if is_numeric(words.peek()):
            raise Refusal('A word belongs here, not the number "{word}".', word=words.peek().text)
        return super().take(words, context)

    def ends(self, words: Words, context: Context) -> bool:
        return is_numeric(words.peek()) or super().ends(words, context)

    def fits(self, word: Word, context: Context) -> bool:
        return not is_numeric(word)

    def spell(self, value: str, context: Context) -> str:
        return in_quotes(value) if is_numeric(Word(value, 0)) else quote(value)


class Text(Kind):
    def take(self, words: Words, context: Context) -> str:
        text = check_text(words.pop_rest()).strip()
        if not text:
            raise Refusal("There is no text between the quotes.")
        return text

    def fits(self, word: Word, context: Context) -> bool:
        return True

    def spell(self, value: str, context: Context) -> str:
        return in_quotes(value) if '"' in value or "=" in value else value


class Nested(Kind):
    """A whole command, for a timer to hold. The parser reads and spells it."""
