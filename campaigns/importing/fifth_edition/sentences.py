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

MONSTER = "the monster"  # what a sentence's plain wording calls the one whose block it is
SUBJECT = r"(?:(?:the|el|la) (?!target\b|creature\b)[\w-]+|it|he|she)"
# A word that makes what is said near it hold only at times.
PROVISO = re.compile(
    r"\b(?:if|unless|instead|otherwise|while|when|whenever|provided|except|only|against|as long as"
    r"|salvo|excepto|a menos que|siempre que|cuando|mientras|solo|contra|en lugar|en vez)\b"
)

_LONGEST = 600  # letters; no more of a sentence is read, which bounds the time that any pattern takes
_CUT = " …"  # ends what is kept of a longer one. No reader knows it, so the sentence is never understood
_PUNCTUATION = " ,;.:()-"
_NO_NAMES = frozenset(("the", "target", "creature", "start", "end", "effect", "save", "el", "la"))
_AFTER_AN_ARTICLE = re.compile(r"\b(?:the|el|la|del|al) |^")
_WORD = re.compile(r"([\w-]+) ?")
_OWN_VERB = re.compile(r" (?:makes|can|uses|regains|exhales|puede)\b")
_BETWEEN = re.compile(
    r"\n|(?<=[.!])(?<!ft\.) |(?<=ft\.) (?=[0-9]|(?:hit|each|the|it|if|a|any|on|failure|first)\b)"
    r"|(?<=[,;]) (?=(?:hit|impacto|acierto):)",
    re.IGNORECASE,
)
_SPANISH = re.compile(
    r"\b(?:de|del|el|la|al|un|una|su|sus|por|cortante|perforante|contundente|fuego|frío|veneno|necrótico)\b",
    re.IGNORECASE,
)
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
    ending = _CUT if len(text) > _LONGEST else ""
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text[:_LONGEST].lower()))
    text = text.replace("—", ", ").replace("’", "'").translate(PLAIN_SIGNS).replace("paralysed", "paralyzed")
    text = _AVERAGE.sub(r"\1", _DICE.sub(r"\1\2\3", text))
    return " ".join((in_english(text) if is_to_translate else text).split()).rstrip(". ") + ending


def _with_monster(text: str, name_words: frozenset[str]) -> str:
    """Return a plain sentence with `the monster` for each mention of it, such as `the fire giant`."""
    pieces, done = [], 0
    for article in _AFTER_AN_ARTICLE.finditer(text):
        end = position = article.end()
        while (word := _WORD.match(text, position)) and word[1] in name_words:
            end, position = word.end(1), word.end()
        if end == article.end() or article.start() < done or text.startswith(" damage", end):
            continue
        if article[0] or _OWN_VERB.match(text, end):
            pieces += [text[done : article.start()], MONSTER]
            done = end
    return "".join([*pieces, text[done:]])


def sentences(text: str, monster: str = "") -> list[Sentence]:
    """Return the sentences of an entry's text, in the block of the monster with this name."""
    spanish = is_spanish(text)
    name_words = frozenset(_WORD.findall(plainly(monster, spanish=spanish))) - _NO_NAMES
    return [
        Sentence(written, _with_monster(plainly(written, spanish=spanish), name_words))
        for written in _BETWEEN.split(text)
        if written.strip()
    ]


def vocabulary(phrases: str) -> re.Pattern[str]:
    """Return the pattern for any of some phrases, which have `|` between them, as whole words."""
    return re.compile(rf"(?<!\w)(?:{phrases})(?!\w)")


def has_only(known: re.Pattern[str], text: str) -> bool:
    """Return whether only punctuation is left of a text once the words of a vocabulary are taken out."""
    return not known.sub("", text).strip(_PUNCTUATION)


def begins_with_a_roll(text: str) -> bool:
    """Return whether a text begins with an attack or a save, as `Melee Weapon Attack:` and `+5 to hit` do."""
    return bool(_A_ROLL.match(plainly(text[:80], spanish=is_spanish(text) or "impactar" in text)))
