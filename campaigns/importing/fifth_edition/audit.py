"""The one check that follows the reading of an entry, and decides whether it goes without its mark.

It knows nothing of the readers' grammar, so it catches what one of them took in and then dropped.
"""

import re
from collections import Counter

from msgspec import Struct

from campaigns.importing.fifth_edition.aims import DISTANCE
from campaigns.importing.fifth_edition.sentences import AMOUNT, CONDITIONS, KINDS, Sentence

_FACT = re.compile(rf"\b(?:{DISTANCE}|(?P<number>{AMOUNT})|(?P<word>{KINDS}|{CONDITIONS}|exhaustion))\b")


class Reading(Struct, frozen=True):
    """What a reader made of an entry."""

    held: str = ""  # the commands, figures and names that went onto the sheet
    has_words_left: bool = False


def _facts(text: str) -> Counter[str]:
    """Return the numbers and dice in a text, and once each its conditions and kinds of damage."""
    facts = Counter[str]()
    for found in _FACT.finditer(text):
        if found["number"]:
            facts[found["number"]] += 1
        elif found["word"]:
            facts[found["word"]] = 1
    return facts


def is_whole(sentences: list[Sentence], reading: Reading) -> bool:
    """Return whether a reading left no words over, and holds each fact that the sentences state."""
    if reading.has_words_left:
        return False
    return _facts(" ".join(sentence.plain for sentence in sentences)) <= _facts(reading.held)
