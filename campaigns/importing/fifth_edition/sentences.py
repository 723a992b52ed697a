"""An entry's sentences, each also in one plain English wording, so that one grammar reads them all."""

import re
import unicodedata
from functools import lru_cache

from msgspec import Struct

from campaigns.importing.fifth_edition.block import SCORES
from campaigns.importing.fifth_edition.spanish import in_english
from rules.dice.notation import PLAIN_SIGNS

KINDS = "acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder"
CONDITIONS = (
    "blinded|charmed|deafened|frightened|grappled|incapacitated|invisible|paralyzed|petrified|poisoned|prone"
    "|restrained|stunned|unconscious"
)
SCORE = "|".join((*SCORES, *SCORES.values()))
AMOUNT = r"[0-9]{1,3}d[0-9]{1,3}(?:[+-][0-9]{1,3})?|[0-9]{1,4}"

_LONGEST = 600  # letters; no more of a sentence is read
_BETWEEN = re.compile(
    r"\n|(?<=[.!])(?<!ft\.) |(?<=ft\.) (?=[0-9]|(?:hit|each|the|it|if|a|any|on|failure|first)\b)"
    r"|(?<=[,;]) (?=(?:hit|impacto|acierto):)",
    re.IGNORECASE,
)
_SPANISH = re.compile(r"\b(?:de|del|el|la|al|un|una|su|sus|por)\b", re.IGNORECASE)
_ACCENTS = re.compile(r"[\u0300-\u036f]")
_DICE = re.compile(r"([0-9]+d[0-9]+) ?([+-]) ?([0-9]+)(?![0-9d])")
_AVERAGE = re.compile(r"(?:\b[0-9]{1,4} ?)?\( ?([0-9]+d[0-9]+(?:[+-][0-9]+)?) ?\)")
_A_ROLL = re.compile(
    rf"(?:(?:melee|ranged|or|weapon|spell) )*attack(?: roll)?\b[^:.]{{0,45}}:|(?:{SCORE}) saving throw:"
    rf"|dc [0-9]{{1,2}} (?:{SCORE}) save or "
    r"|[+-][0-9]{1,2} to hit\b(?! with)"
)


class Sentence(Struct, frozen=True):
    """One sentence, as it was written and in plain English."""

    written: str
    plain: str  # in lower case, with `2d6+3` for `10 (2d6 + 3)`, and no full stop


def is_spanish(text: str) -> bool:
    """Return whether a text has any of the commonest Spanish words."""
    return bool(_SPANISH.search(text))


@lru_cache(maxsize=4096)
def plainly(text: str, *, spanish: bool | None = None) -> str:
    """Return a text in the one wording that is read: lower case, English, and dice without averages.

    Whether it is `spanish` is guessed unless it is given.
    """
    is_to_translate = is_spanish(text) if spanish is None else spanish
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text[:_LONGEST].lower()))
    text = text.replace("—", ", ").replace("’", "'").translate(PLAIN_SIGNS).replace("paralysed", "paralyzed")
    text = _AVERAGE.sub(r"\1", _DICE.sub(r"\1\2\3", text))
    return " ".join((in_english(text) if is_to_translate else text).split()).rstrip(". ")


def sentences(text: str) -> list[Sentence]:
    """Return the sentences of an entry's text."""
    spanish = is_spanish(text)
    return [
        Sentence(written, plainly(written, spanish=spanish))
        for written in _BETWEEN.split(text)
        if written.strip()
    ]


def begins_with_a_roll(text: str) -> bool:
    """Return whether a text begins with an attack or a save, as `Melee Weapon Attack:` and `+5 to hit` do."""
    return bool(_A_ROLL.match(plainly(text[:80], spanish=is_spanish(text) or "impactar" in text)))
