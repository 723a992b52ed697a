"""A roll as a player words it, such as `17 to hit, 9 damage`, taken apart into its results."""

import re

from msgspec import Struct

from rules.language.phrases import SUCCESSES
from rules.model import terms
from rules.model.terms import Term
from rules.model.text import fold

TO_HIT = Term(
    "to hit",
    "al ataque",
    *("to attack", "attack", "ataque", "de ataque", "en el ataque"),
    *("para impactar", "a impactar", "para golpear", "para dar"),
)
DAMAGE = terms.POINTS
_LABELS = (TO_HIT, DAMAGE, SUCCESSES)
_JOINERS = Term("for", "por", *terms.AND.spellings, *terms.OF.spellings, "al", "con", "with")
# The second result begins at the first digit that no sign joins to what is before it.
_TWO_RESULTS = re.compile(r"(.*?[^-+*/\s,])(?:\s*[,/]\s*|\s+)([0-9].*)")


class Call(Struct, frozen=True):
    """One result as it was called: its text without its labels, and the labels that say what it counts."""

    text: str
    labels: tuple[Term, ...] = ()


def read_call(text: str) -> Call:
    """Return a result with the words that say what it counts set apart, as in `9 de daño de fuego`."""
    first, *rest = text.split() or [""]
    kept, labels = [first], []
    while rest:
        label, length = _label_at(rest)
        if label:
            labels.append(label)
        elif not (_JOINERS.matches(rest[0]) and len(rest) > 1):
            kept.append(rest[0])
        del rest[:length]
    return Call(" ".join(kept), tuple(labels))


def _label_at(words: list[str]) -> tuple[Term | None, int]:
    """Return the label that these words begin with and its number of words, or else None and 1."""
    for label in _LABELS:
        for length, phrase in label.phrases:
            if fold(" ".join(words[:length])) == phrase:
                return label, length
    return None, 1


def read_hit_and_damage(text: str) -> tuple[Call, Call | None]:
    """Return the roll to hit, and any damage that is called with it.

    The hit comes first, unless both are labelled the other way round.
    """
    both = _TWO_RESULTS.fullmatch(text)
    if not both:
        return read_call(text), None
    words = both[1].split()
    if len(words) > 1 and _JOINERS.matches(words[-1]):
        words.pop()
    first, second = read_call(" ".join(words).rstrip(",")), read_call(both[2])
    if DAMAGE in first.labels and TO_HIT in second.labels:
        return second, first
    return first, second
