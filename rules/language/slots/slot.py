"""What a slot is, and the slots that take words whatever they mean."""

import re
from collections.abc import Callable, Iterator

from rules.language.verb import Context, Kind
from rules.language.words import Words
from rules.model import terms
from rules.model.text import SHORTEST_START

Match = tuple[int, str]  # how many words, and what to write for them
Slot = Callable[[Words, Context], Iterator[Match]]  # yields each way in which it takes the next words
_BRANCHES = terms.Term("if", "si", *terms.THEN.spellings, *terms.ELSE.spellings)
MOST_PASSED_OVER = 4


def taken_by(slot: Slot, words: Words, context: Context) -> list[Match]:
    """Return each way in which a slot takes the next words. It is kept, as most patterns begin alike."""
    key = slot, words.line[words.position :]
    if key not in context.slots:
        context.slots[key] = list(slot(words, context))
    return context.slots[key]


def text_of(words: Words, count: int) -> str:
    """Return the next `count` words as they were typed."""
    return words.line[words.position : words.peek(count - 1).end]


def all_the_rest(words: Words, context: Context) -> Iterator[Match]:
    """Take all the words that are left."""
    yield len(words), text_of(words, len(words))


def an_opening(words: Words, context: Context) -> Iterator[Match]:
    """Take words as they are written, but for a final comma. It stops short of an `if`, `then` or `else`."""
    for count, word in enumerate(words.ahead(len(words)), 1):
        if _BRANCHES.matches(word.raw):
            return
        yield count, text_of(words, count).rstrip(",")


def no_bare_number(words: Words, context: Context) -> Iterator[Match]:
    """Take all the words that are left, unless they are one number, which might be a target or a result."""
    if len(words) > 1 or not words.peek().raw.isdecimal():
        yield from all_the_rest(words, context)


def some_text(words: Words, context: Context) -> Iterator[Match]:
    """Take one word, then two, and so on."""
    return ((count, text_of(words, count)) for count in range(1, len(words) + 1))


def a_few_words(words: Words, context: Context) -> Iterator[Match]:
    """Take a few words, without the small ones at either end."""
    for count in range(1, min(len(words), MOST_PASSED_OVER) + 1):
        kept = [word.raw for word in words.ahead(count)]
        while kept and terms.SMALL_WORDS.matches(kept[-1]) and kept[-1] != "con":
            kept.pop()
        while len(kept) > 1 and terms.SMALL_WORDS.matches(kept[0]):
            kept.pop(0)
        yield count, " ".join(kept).rstrip(",:")


def naming(kind: Kind) -> Slot:
    """Return a slot that takes the name of a clock, a place or another thing of this kind."""

    def slot(words: Words, context: Context) -> Iterator[Match]:
        rest = words.after(0)
        if len(rest.peek().raw) >= SHORTEST_START and kind.starts(rest, context):
            id = kind.take(rest, Context(context.scene))
            yield len(words) - len(rest), kind.spell(id, context)

    return slot


def or_before_a_comma(slot: Slot) -> Slot:
    """Return a slot that takes what another does, and also the same words with a comma after them."""

    def wider(words: Words, context: Context) -> Iterator[Match]:
        found = list(slot(words, context))
        yield from found
        clause, comma, _rest = words.line[words.position :].partition(", ")
        if comma and clause.strip() and '"' not in clause:
            yield from (match for match in slot(Words(clause), context) if match not in found)

    return wider


def word_if(fits: Callable[[Words, Context], object]) -> Slot:
    """Return a slot that takes one word, if the words pass a test."""

    def slot(words: Words, context: Context) -> Iterator[Match]:
        if fits(words, context):
            yield 1, words.peek().raw

    return slot


def after_sign(sign: str, fits: Callable[[str], object]) -> Slot:
    """Return a slot that takes a word without its sign, if the letter after the sign passes a test."""

    def slot(words: Words, context: Context) -> Iterator[Match]:
        word = words.peek().raw
        if word.startswith(sign) and fits(word[1:2]):
            yield 1, word[1:]

    return slot


def shaped(shape: str) -> Slot:
    """Return a slot that takes the whole words which a regular expression matches."""

    def slot(words: Words, context: Context) -> Iterator[Match]:
        if found := re.match(rf"(?:{shape})(?= |$)", words.line[words.position :], re.IGNORECASE):
            yield len(found[0].split()), found[0]

    return slot


def respelling(shape: str, replacement: str) -> Slot:
    """Return a slot that takes all the words, if a regular expression changes any of them."""

    def slot(words: Words, context: Context) -> Iterator[Match]:
        text, changes = re.subn(shape, replacement, text_of(words, len(words)), flags=re.IGNORECASE)
        if changes:
            yield len(words), text

    return slot
