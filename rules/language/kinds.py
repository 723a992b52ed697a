"""Arguments that stand by themselves: fixed choices, lists and text."""

import re
from collections.abc import Iterable
from typing import Any

from rules.language.verb import Command, Context, Kind, Pointer
from rules.language.words import Word, Words, in_quotes
from rules.model import terms
from rules.model.messages import Refusal, does_not_fit
from rules.model.terms import Term
from rules.model.text import check_text


class Choice(Kind):
    """One of some fixed words, or the start of just one. Its value is the English word."""

    def __init__(self, *options: Term, whole: bool = False) -> None:
        self.options = options
        self.whole = whole

    def take(self, words: Words, context: Context) -> Any:
        """Take one of the options, which may be a phrase of several words, and return its value."""
        phrase = next((option for option in self.options if words.spell_out(option) > 1), None)
        if phrase and words.pop_term(phrase):
            return self.read(Word(phrase.en, 0), context)
        return super().take(words, context)

    def read(self, word: Word, context: Context) -> Any:
        """Return in English the option that a word spells or, unless it must be `whole`, clearly begins."""
        if exact := terms.match(word.text, self.options):
            return exact.en
        begun = [option for option in self.options if word.text and option.starts_with(word.text)]
        # The words on show come first: `p` is `pequeño` to a GM who reads Spanish.
        shown = [option for option in begun if option.spoken(context.language).startswith(word.text.lower())]
        if len(shown or begun) == 1 and not self.whole:
            return (shown or begun)[0].en
        raise does_not_fit(word.text, self.options)

    def choices(self, context: Context) -> Iterable[str]:
        """Return every option in the GM's language."""
        return [option.spoken(context.language) for option in self.options]

    def spell(self, value: Any, context: Context) -> str:
        """Return the GM's word for an option that is given in English."""
        return next(option.spoken(context.language) for option in self.options if option.en == value)

    def usage(self, language: str) -> str:
        """Return the options in a language, with `|` between them."""
        return "|".join(option.spoken(language) for option in self.options)


class Switch(Choice):
    """Yes or no, as a bool."""

    def __init__(self) -> None:
        super().__init__(terms.YES, terms.NO)

    def read(self, word: Word, context: Context) -> bool:
        """Return True for a word that means yes and False for one that means no, and refuse any other."""
        return bool(super().read(word, context) == terms.YES.en)

    def spell(self, value: bool, context: Context) -> str:
        """Return yes or no in the GM's language."""
        return (terms.YES if value else terms.NO).spoken(context.language)


class Flag(Switch):
    """A switch that is on by its word alone, as in `hidden`. `hidden=no` turns it off."""


class Either(Kind):
    """A fixed word such as `none`, or else an argument of another kind."""

    def __init__(self, other: Kind, *options: Term) -> None:
        self.other = other
        self.options = options
        self.free_text = other.free_text

    def _option(self, word: Word, context: Context) -> Term | None:
        """Return the fixed word that was typed, if any.

        A whole name wins, unless it is spelt just like that word.
        """
        option = None if word.quoted else terms.match(word.text, self.options)
        if option and not context.by_id and word.text not in option.spellings:
            return None if self.other.is_whole_name(word.text, context) else option
        return option

    def take(self, words: Words, context: Context) -> Any:
        """Take a fixed word and return its `Term`, or else take an argument of the other kind."""
        if (option := self._option(words.peek(), context)) and (len(words) == 1 or not self.free_text):
            words.pop()
            return option
        return self.other.take(words, context)

    def fits(self, word: Word, context: Context) -> bool:
        """Whether a word is one of the fixed words, or fits the other kind."""
        return bool(self._option(word, context)) or self.other.fits(word, context)

    def surely_starts(self, words: Words, context: Context) -> bool:
        """Whether the next words surely start the other kind, whatever the fixed words are."""
        return self.other.surely_starts(words, context)

    def choices(self, context: Context) -> Iterable[str]:
        """Return what the other kind offers, and then the fixed words in the GM's language."""
        return [*self.other.choices(context), *(option.spoken(context.language) for option in self.options)]

    def spell(self, value: Any, context: Context) -> str:
        """Return a fixed word, or the other kind's spelling, in quotes if that would pass for one."""
        if isinstance(value, Term):
            return value.spoken(context.language)
        spelt = self.other.spell(value, context)
        return in_quotes(spelt) if terms.match(spelt, self.options) else spelt

    def resolve(self, value: Any, scene: Any) -> Any:
        """Return a fixed word as it is, and any other value as the other kind resolves it."""
        return value if isinstance(value, Term) else self.other.resolve(value, scene)

    def repointed(self, value: Any, pointer: Pointer) -> Any:
        """Return a fixed word as it is, and any other value as the other kind repoints it."""
        return value if isinstance(value, Term) else self.other.repointed(value, pointer)


def main_kind(kind: Kind) -> Kind:
    """Return what an argument is when it is none of an `Either`'s fixed words."""
    return kind.other if isinstance(kind, Either) else kind


class Each(Kind):
    """One value for all the members, or a list with one for each."""

    def __init__(self, one: Kind) -> None:
        self.one = one

    def take(self, words: Words, context: Context) -> tuple[Any, ...]:
        """Take one value, or several with commas between them, and return them as a tuple."""
        word = words.pop_list()
        return tuple(self.one.read(item, context) for item in word.items or [word])

    def fits(self, word: Word, context: Context) -> bool:
        """Whether a word can be a single value of the list."""
        return self.one.fits(word, context)

    def choices(self, context: Context) -> Iterable[str]:
        """Return the words that are offered for a single value of the list."""
        return self.one.choices(context)

    def spell(self, value: tuple[Any, ...], context: Context) -> str:
        """Return the values as they are typed, with commas between them."""
        return ",".join(self.one.spell(item, context) for item in value)

    def usage(self, language: str) -> str | None:
        """Return the syntax of a single value of the list, or None if that has none."""
        return self.one.usage(language)


_AN_ELSE = re.compile(rf" (?:{'|'.join(terms.ELSE.spellings)}) +(\w+)")


def _check_no_command_follows(text: str, context: Context) -> None:
    """Refuse `say Done else damage them 3`, which would otherwise all be said."""
    for found in _AN_ELSE.finditer(text):
        if any(verb.term.matches(found[1]) for verb in context.verbs):
            raise Refusal(
                'Put the text in double quotes, so that it is clear whether "{word}" is part of it.',
                word=found[0].strip(),
            )


class Text(Kind):
    """Free text: the rest of the line, or in a branch, a quotation that `else` follows."""

    free_text = True

    def take(self, words: Words, context: Context) -> str:
        """Take and return the rest of the line, or a branch's quotation before `else`, unless it is empty."""
        is_closed = context.is_branch and words.peek().quoted and words.after(1).spell_out(terms.ELSE)
        if context.can_take_else and not words.peek().quoted:
            _check_no_command_follows(words.line[words.position :], context)
        text = check_text(words.pop().text if is_closed else words.pop_rest()).strip()
        if not text:
            raise Refusal("There is no text between the quotes.")
        return text

    def fits(self, word: Word, context: Context) -> bool:
        """Return True, since any word can begin free text."""
        return True

    def spell(self, value: str, context: Context) -> str:
        """Return the text, in quotes if it holds a quotation mark or an `=`, or is in a branch."""
        return in_quotes(value) if '"' in value or "=" in value or context.is_branch else value


class Nested(Kind):
    """A whole command, for a timer to hold or a roll to lead to. The parser reads and spells it."""

    def repointed(self, value: Command, pointer: Pointer) -> Command:
        """Return the inner command with each thing that it names replaced, as the pointer says."""
        return value.repointed(pointer)
