"""The slots that take dice, and what goes with a roll or a spell."""

import re
from collections.abc import Iterator

from rules.language.new_words import is_known
from rules.language.saves import HALVES_IT
from rules.language.slots.names import THE
from rules.language.slots.slot import Match, shaped, text_of
from rules.language.verb import Context
from rules.language.words import Words
from rules.model import terms

_OF_DAMAGE = terms.Term("damage", "de daño", "de daño de", "de daño por", "daño", "de")
_DC_AND_DAMAGE = re.compile(
    r"(?:dc|cd)[ =]?(?P<dc>[0-9]{1,2}) (?:(?:or|o|against|contra|vs) )?(?:takes? )?"
    r"(?P<amount>[0-9]{1,3}(?:d[0-9]{1,3}(?:[-+][0-9]{1,3})?)?) (?P<rest>.+)",
    re.IGNORECASE,
)


def halved_damage(words: Words, context: Context) -> Iterator[Match]:
    """Take all of `dc 14, 3d6 poison damage, half on a success`, and write it as `damage` takes it."""
    found = _DC_AND_DAMAGE.fullmatch(text_of(words, len(words)).replace(",", "").removesuffix("."))
    rest = Words(found["rest"] if found else "")
    if not (found and rest):
        return
    rest.pop_term(_OF_DAMAGE)
    kind = rest.pop().raw if rest and is_known("kind", rest.peek().raw, context) else ""
    rest.pop_term(_OF_DAMAGE)
    rest.pop_term(THE)
    if HALVES_IT.matches(" ".join(word.raw for word in rest.ahead(len(rest)))):
        yield len(words), f"{found['amount']} {kind} dc={found['dc']}"


def slot_level(words: Words, context: Context) -> Iterator[Match]:
    """Take a spell slot's level, as in `2`, `2nd` or `2nd-level`, and write its figure."""
    if found := re.fullmatch(r"([1-9])(?:st|nd|rd|th|er|\.?[ºo°])?(?:-level)?", words.peek().raw):
        yield 1, found[1]


def an_option(words: Words, context: Context) -> Iterator[Match]:
    """Take one of the game's options for a roll that needs no number, such as `advantage`."""
    pack, word = context.pack, words.peek().raw
    if any(rule.usual is None and pack.term(name).matches(word) for name, rule in pack.options.items()):
        yield 1, word


def a_pool(words: Words, context: Context) -> Iterator[Match]:
    """Take so many of the game's dice, as in `2d` or `2 dice`, and write only how many."""
    for count, text in shaped(r"[0-9]{1,2}(?:d| dice| die| dados?)")(words, context):
        yield count, text.lower().partition("d")[0].strip()


def some_faces(words: Words, context: Context) -> Iterator[Match]:
    """Take several dice as they fell, as in `6 6 2`, and write them with commas."""
    for count, text in shaped(r"[1-9](?:(?:, ?| )[1-9]){1,11}")(words, context):
        yield count, ",".join(filter(str.isdigit, text))
