"""Things as a field: `carries 3 torches, a rope, 12 gp`, among which there may be weapons."""

import re

from rules.language.goods import Lots, NearAThing, check_new_name, countable_names, is_a_count
from rules.language.things import known_things, same_thing, things_with_words
from rules.language.verb import Context
from rules.language.words import Word, Words, in_quotes
from rules.mechanics.core.cast.fields.field import (
    CARRIES,
    MARKS,
    Field,
    has_a_value_at,
    is_mark,
    starts_an_option,
)
from rules.mechanics.core.cast.fields.weapons import weapon
from rules.mechanics.core.cast.scores import THINGS, Scores
from rules.model import limits, terms
from rules.model.messages import Refusal
from rules.model.records import replace

# The list runs from its label to the next full stop.
_IN_THE_LIST = re.compile(rf"\b(?:{'|'.join(CARRIES.spellings)}):? (?:[^.]|\.(?! ))*$", re.IGNORECASE)


def carried(words: Words, context: Context) -> Field | None:
    """Find the label of a list of what is carried, with its first thing, or a later thing of that list."""
    if len(words) > 1 and CARRIES.matches(words.peek().raw.removesuffix(":")):
        rest = words.without(1)
        if not weapon(rest, context) and (first := _thing(rest, context)):
            is_sure = words.peek().raw.islower() or words.peek().raw.endswith(":") or is_a_count(rest.peek())
            return replace(first, length=first.length + 1, is_sure=is_sure)
        return Field(1) if weapon(rest, context) else None
    before = words.line[: words.position]
    if len(words) > 1 and terms.AND.matches(words.peek().raw) and _IN_THE_LIST.search(before):
        return Field(1)
    is_an_item = before.rstrip().endswith((",", ";", *(f" {word}" for word in terms.AND.spellings)))
    is_listed = is_an_item and _IN_THE_LIST.search(before)
    return _thing(words, context) if is_listed and not weapon(words, context) else None


def _thing(words: Words, context: Context) -> Field | None:
    """Find one thing with any count, unless the words are another field, as `strength 7` and `hidden` are."""
    if starts_an_option(words, context) or words.peek().key is not None:
        return None
    rest = _ended_at_an_option(words, context)
    lots = _Carried()
    try:
        lot = lots.take_lot(rest, context.afresh())
    except Refusal:
        return None
    is_a_number_first = (
        has_a_value_at(words, 0) and len(words) > 1 and starts_an_option(words.without(1), context)
    )
    if is_a_number_first or not lot.amount or lot.amount.dice:
        return None
    if rest and not (is_mark(rest.peek()) or terms.AND.matches(rest.peek().raw) or rest.peek().key):
        is_ended = starts_an_option(rest, context) or (context.is_branch and rest.spell_out(terms.ELSE))
        if not is_ended:
            return None
    length = sum(word.start < rest.position for word in words.ahead(len(words)))
    name = _known_name(lot.name, context) if context.is_in_notes else lot.name
    return Field(length, {(THINGS, name): lot.amount.highest}, refusal=lots.doubt)


class _Carried(Lots):
    """Reads one thing of a list, and keeps the `doubt` that `give` would have about its name."""

    doubt: Refusal | None = None

    def check_name(self, name: str, start: int, words: Words, context: Context) -> None:
        """Keep the refusal of a new name that is close to a known one, unless it is in some notes."""
        if context.is_in_notes:
            return
        try:
            check_new_name(name, start, words, context)
        except NearAThing as refusal:
            self.doubt = refusal


def _known_name(name: str, context: Context) -> str:
    """Return the one known thing that has all the words of a new name, or else that name."""
    if same_thing(name, countable_names(context)):
        return name
    fuller = things_with_words(name, known_things(context.scene))
    return fuller[0] if len(fuller) == 1 else name


def _ended_at_an_option(words: Words, context: Context) -> Words:
    """Return the words with a mark before any option that follows a name, as in `5 arrows player`.

    A known thing keeps its whole name, and so does one such as `ficha de jugador`.
    """
    ahead, first = words.ahead(limits.NAME_WORDS), int(is_a_count(words.peek()))
    for index in range(first + 1, len(ahead)):
        if is_mark(ahead[index]) or ahead[index - 1].raw.endswith(MARKS):
            break
        is_joined = terms.match(ahead[index - 1].raw, (terms.OF, terms.SMALL_WORDS))
        if not is_joined and starts_an_option(words.without(index), context):
            name = " ".join(word.raw for word in ahead[first : index + 1])
            if not same_thing(name, known_things(context.scene)):
                return Words(words.line, [Word(",", ahead[index].start), *reversed(ahead[:index])])
    return words.without(0)


def spell_things(scores: Scores, context: Context) -> str:
    """Return the things among some fields as a list that reads back as the same, or "" if there are none."""
    lots = [f"{count} {in_quotes(name)}" for (table, name), count in scores.items() if table == THINGS]
    return f"{CARRIES.spoken(context.language)} {', '.join(lots)}" if lots else ""
