"""The slots that take a clock's name or its size."""

from collections.abc import Iterator
from itertools import islice, takewhile

from rules.language.references import CLOCK, clocks_elsewhere, is_word_of_clock
from rules.language.sayings import verbs_said_by
from rules.language.slots.sheets import is_track
from rules.language.slots.slot import Match, naming, shaped, some_text, text_of
from rules.language.tallies import tally_called
from rules.language.verb import Context
from rules.language.who import Who
from rules.language.words import Words, in_quotes, quote
from rules.model import limits, terms
from rules.model.text import find

_TIMES = {
    "1": terms.Term("once", "una vez"),
    "2": terms.Term("twice", "dos veces", "two times"),
    "3": terms.Term("thrice", "tres veces", "three times"),
}


def a_heading(words: Words, context: Context) -> Iterator[Match]:
    """Take the words up to a colon, and write them in quotes without it."""
    for count, text in some_text(words, context):
        if text.endswith(":"):
            yield count, in_quotes(text.removesuffix(":"))
            return


def free_heading(words: Words, context: Context) -> Iterator[Match]:
    """Take the words up to a colon as `a_heading` does, unless one of them is a name, a track or a tally."""
    for count, heading in a_heading(words, context):
        parts = [Words(word.raw.rstrip(":").removesuffix("'s") or word.raw) for word in words.ahead(count)]
        if not any(
            Who().surely_starts(part, context)
            or is_track(None, part, context)
            or tally_called(context.scene, part.peek().raw)
            for part in parts
        ):
            yield count, heading


def clock_elsewhere(words: Words, context: Context) -> Iterator[Match]:
    """Take whole words of the name of a clock that is in another scene, unless they name something here."""
    if CLOCK.starts(words, context) or Who().surely_starts(words, context):
        return
    for count, text in islice(some_text(words, context), limits.NAME_WORDS):
        for _, clock in clocks_elsewhere(context.scene):
            if all(is_word_of_clock(clock, word) for word in text.split()):
                yield count, quote(clock.name)


def clock_to_fill(words: Words, context: Context) -> Iterator[Match]:
    """Take the name of a clock that is not full, and write it with the number of its empty segments."""
    for count, name in naming(CLOCK)(words, context):
        for clock in context.scene.clocks.values():
            if quote(clock.name) == name and clock.filled < clock.size:
                yield count, f"{name} {clock.size - clock.filled}"


def _names_something(words: Words, context: Context) -> bool:
    """Whether the next word names the party's stash, a tally, someone who is here or any clock."""
    word = words.peek().raw
    return not terms.SMALL_WORDS.matches(word) and bool(
        find(word, context.pack.stash_words)
        or tally_called(context.scene, word)
        or Who().surely_starts(words, context)
        or CLOCK.starts(words, context)
        or any(clock_elsewhere(words, context))
    )


def a_strange_name(words: Words, context: Context) -> Iterator[Match]:
    """Take the few words before a number, unless the first is a verb or any of them names something."""
    ahead = words.ahead(min(len(words), limits.NAME_WORDS))
    count = len(list(takewhile(lambda word: word.raw[:1].isalpha(), ahead)))
    is_known = any(_names_something(words.after(place), context) for place in range(count))
    if count and not (is_known or verbs_said_by(words.peek().raw, context)):
        yield count, text_of(words, count)


def clock_size(words: Words, context: Context) -> Iterator[Match]:
    """Take a size such as `8-clock` or `8-segment clock`, and write only its number."""
    for count, text in shaped(r"[0-9]{1,2}-(?:segment )?clock")(words, context):
        yield count, text.partition("-")[0]


def so_many_times(words: Words, context: Context) -> Iterator[Match]:
    """Take `twice`, `tres veces` or `4 times`, and write only the figure."""
    for figure, said in _TIMES.items():
        if count := words.spell_out(said):
            yield count, figure
    for count, text in shaped(r"[0-9]{1,2} (?:times|veces)")(words, context):
        yield count, text.split()[0]


def so_many_segments(words: Words, context: Context) -> Iterator[Match]:
    """Take a clock's size, as in `8 segments` or `8-clock`, and write only the number."""
    for count, text in shaped(r"[0-9]{1,2}[ -](?:segments|segmentos|(?:segment )?clock)")(words, context):
        yield count, text[:2].rstrip(" -")
