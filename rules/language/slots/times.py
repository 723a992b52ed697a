"""The slots that take a length of time, or a turn."""

from collections.abc import Iterator

from rules.language.durations import SECONDS, Time, length_ahead
from rules.language.slots.slot import Match, Slot, text_of
from rules.language.verb import Context
from rules.language.words import Words
from rules.model import terms


def length_in_turns(words: Words, context: Context) -> Iterator[Match]:
    """Take a length in turns or by the clock, such as `for 3 rounds`."""
    length = length_ahead(words)
    if length and length.unit is terms.TURNS:
        yield length.words, str(length.count)
    elif length and length.unit is SECONDS:
        yield length.words, Time(length.count).spoken("en")


def length_in(*units: terms.Term) -> Slot:
    """Return a slot that takes a length of time in one of these units, as it was typed."""

    def slot(words: Words, context: Context) -> Iterator[Match]:
        length = length_ahead(words)
        if length and length.unit in units:
            yield length.words, text_of(words, length.words)

    return slot


def turns_until(words: Words, context: Context) -> Iterator[Match]:
    """Take the number of a turn that is still to come, as how many turns there are until then."""
    word, now = words.peek().raw.rstrip(",:"), context.scene.encounter.turn + context.pack.rounds.first
    if word.isdecimal() and len(word) < 4 and int(word) > now:
        yield 1, str(int(word) - now)


def next_among_turns(words: Words, context: Context) -> Iterator[Match]:
    """Take the verb `next` while characters take turns one by one, when it may mean the next of them."""
    scene = context.scene
    are_in_order = scene.rules.own_turns and any(who.initiative is not None for who in scene.cast.values())
    if words.peek().raw == "next" and (scene.encounter.spotlight or are_in_order):
        yield 1, "next"
