"""Things as a field: `carries 3 torches, a rope, 12 gp`, among which there may be weapons."""

import re

from rules.language.goods import Lots, is_a_count
from rules.language.verb import Context
from rules.language.words import Words, in_quotes
from rules.mechanics.core.cast.fields.field import CARRIES, Field, has_a_value_at, is_mark, starts_an_option
from rules.mechanics.core.cast.fields.weapons import weapon
from rules.mechanics.core.cast.scores import THINGS, Scores
from rules.model import terms
from rules.model.messages import Refusal

# The list runs from its label to the next full stop.
_IN_THE_LIST = re.compile(rf"\b(?:{'|'.join(CARRIES.spellings)}):? (?:[^.]|\.(?! ))*$", re.IGNORECASE)


def carried(words: Words, context: Context) -> Field | None:
    """Find the label of a list of what is carried, with its first thing, or a later thing of that list."""
    if len(words) > 1 and CARRIES.matches(words.peek().raw.removesuffix(":")):
        rest = words.without(1)
        if not weapon(rest, context) and (first := _thing(rest, context)):
            is_sure = words.peek().raw.islower() or words.peek().raw.endswith(":") or is_a_count(rest.peek())
            return Field(first.length + 1, first.entries, is_sure=is_sure)
        return Field(1) if weapon(rest, context) else None
    before = words.line[: words.position]
    if len(words) > 1 and terms.AND.matches(words.peek().raw) and _IN_THE_LIST.search(before):
        return Field(1)
    is_an_item = before.rstrip().endswith((",", ";", *(f" {word}" for word in terms.AND.spellings)))
    is_listed = is_an_item and _IN_THE_LIST.search(before)
    return _thing(words, context) if is_listed and not weapon(words, context) else None


def _thing(words: Words, context: Context) -> Field | None:
    """Find one thing with any count, unless the words are another field, as `strength 7` and `hidden` are."""
    rest = words.without(0)
    if starts_an_option(words, context) or words.peek().key is not None:
        return None
    try:
        lot = Lots().take_lot(rest, context.afresh())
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
    return Field(length, {(THINGS, lot.name): lot.amount.highest})


def spell_things(scores: Scores, context: Context) -> str:
    """Return the things among some fields as a list that reads back as the same, or "" if there are none."""
    lots = [f"{count} {in_quotes(name)}" for (table, name), count in scores.items() if table == THINGS]
    return f"{CARRIES.spoken(context.language)} {', '.join(lots)}" if lots else ""
