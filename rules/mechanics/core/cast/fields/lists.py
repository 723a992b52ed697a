"""A list after a label, as of spells or features, which ends where another field begins."""

from collections.abc import Callable

from rules.language.verb import Context
from rules.language.words import Words
from rules.mechanics.core.cast.fields.field import Field, is_mark
from rules.model import terms
from rules.model.events import Event

StartsAField = Callable[[Words, Context], bool]
Finder = Callable[[Words], Field | None]


def is_an_end(words: Words) -> bool:
    """Whether an item of a list is over, as nothing, a mark or an `and` comes next."""
    return not words or is_mark(words.peek()) or terms.AND.matches(words.peek().raw)


def listed(words: Words, label: int, known: Finder, unknown: Finder | None) -> Field | None:
    """Find the items that follow the first `label` words, up to a full stop or anything that is no item.

    After a semicolon, only a `known` item goes on with the list.
    """
    entries: dict[tuple[str, str], object] = {}
    remarks: list[Event] = []
    rest, length, other = words.without(label), label, unknown
    while rest and (item := known(rest) or (other(rest) if other else None)):
        entries |= item.entries
        remarks += item.remarks
        rest.drop(item.length)
        length = len(words) - len(rest)
        if not (rest and is_an_end(rest)) or rest.peek().raw == ".":
            break
        other = None if rest.pop().raw == ";" else unknown
        rest.pop_term(terms.AND)
    return Field(length, entries, remarks=tuple(remarks)) if entries else None
