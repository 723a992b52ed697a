"""Finds when a sentence says that something happens, with the rewrites that read a typed line's times."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain

from msgspec import Struct

from campaigns.notebook.offers.head_counts import first_number
from campaigns.notebook.offers.prose import any_of, whole
from campaigns.notebook.offers.surroundings import Surroundings
from rules.language.durations import SECONDS, UNITS_OF_TIME, Length, Time, length_ahead
from rules.language.patterns import fits
from rules.language.phrasebook import for_the_screen
from rules.language.time_sentences import changes_the_fall, if_someone_falls
from rules.language.verb import Context
from rules.language.words import Words
from rules.model import limits, terms
from rules.model.scene import Scene
from rules.model.state import new_campaign
from rules.model.time import DAY

_VERBS = {"in": "in", "en": "in", "within": "in", "every": "every", "cada": "every", "each": "every"}
_WORD = re.compile(r"[^\s,;:()]+")
_MOST_WORDS = 6
_TURN = any_of(
    *(word for term in (terms.TURNS, terms.ROUNDS) for word in term.spellings if word[-1] not in "s:")
)
# As notes say it, and no typed line does: `Round 3: …`, `arrives round 2`.
_BARE_TURN = re.compile(rf"(?:^|(?<=[a-z] )|(?<=\()){_TURN} (?P<turn>[1-9][0-9]?)(?=[:)]|$)", re.IGNORECASE)
_UNIT = re.compile(rf"(?<![^\W\d]){any_of(*UNITS_OF_TIME)}\b", re.IGNORECASE)
_FALLS = whole(terms.FALLS_DOWN)


class When(Struct, frozen=True):
    """The words of a sentence that say when, and the start of the timer that they come to."""

    timer: str  # such as `in 3`; empty if the turn that they name has come
    start: int
    end: int


@cache
def _at_turn_0() -> Context:
    """Return the context of an empty scene, in which a turn's number is also how far off it is."""
    return Context(Scene(new_campaign()))


def _phrases(surroundings: Surroundings) -> dict[str, list[tuple[str, str]]]:
    """Return the pattern and the line of each rewrite that puts a time first, by its first word."""
    phrases = {verb: [(f"{verb} <length>", f"{verb} {{length}}")] for verb in ("in", "every")}
    for rewrite in chain.from_iterable(for_the_screen(surroundings.pack).stages.values()):
        pattern, line = rewrite.pattern.removesuffix(" <rest>"), rewrite.line.removesuffix(" {rest}")
        first, _, others = pattern.partition(" ")
        if line.startswith(("in ", "every ")) and line != rewrite.line and others and "<" not in first:
            for word in first.split("|"):
                phrases.setdefault(word, []).append((pattern, line))
    return phrases


def spelt(length: Length) -> str:
    """Return a length as a command has it, as in `2 h`."""
    if length.unit is SECONDS:
        return Time(length.count).spoken("en")
    return f"{length.count} {length.unit.en.removesuffix('s' if length.count == 1 else '')}"


def _as_a_timer(line: str, turns_gone: int) -> str | None:
    """Return `in` or `every` with a length that a timer can have, or None if it cannot have this one."""
    verb, _, said = line.partition(" ")
    length = length_ahead(Words(f"{said} turns" if said.isdecimal() else said))
    if not length or not length.count:
        return None
    if length.unit is terms.TURNS:
        left = length.count - turns_gone
        return None if left > limits.COUNT else f"{verb} {left}" if left > 0 else ""
    seconds = length.count * (DAY if length.unit is terms.DAYS else 1)
    return f"{verb} {spelt(length)}" if seconds <= limits.SECONDS else None


def time_in(text: str, surroundings: Surroundings) -> When | None:
    """Return the first time that a sentence gives, such as `en el turno 4` or `every 30 minutes`."""
    if not _UNIT.search(text):
        return None
    phrases, now = surroundings.cached(_phrases), surroundings.campaign.encounter.turn
    first_round = surroundings.pack.rounds.first
    found = list(_WORD.finditer(text))
    said = [word[0].lower() for word in found]
    for place, word in enumerate(said):
        first = _VERBS.get(word, word)
        is_an_article = word == "a" and said[place + 1 : place + 2] not in (["los"], ["las"])
        is_a_moment = said[place + 1 : place + 3] in (["a", "second"], ["un", "segundo"])
        if first not in phrases or is_an_article or is_a_moment:
            continue
        for count in range(min(_MOST_WORDS, len(said) - place), 1, -1):
            words = Words(" ".join([first, *said[place + 1 : place + count]]))
            for pattern, line in phrases[first]:
                for filled in fits(pattern, words, _at_turn_0().afresh()):
                    gone = now + first_round if "turns-until" in filled else 0
                    timer = _as_a_timer(line.format_map(filled), gone)
                    if timer is not None:
                        return When(timer, found[place].start(), found[place + count - 1].end())
    if bare := _BARE_TURN.search(text):
        gone = now + first_number(text, bare.start(), first_round)
        return When(_as_a_timer(f"in {bare['turn']}", gone) or "", *bare.span())
    return None


def falls_in(text: str) -> Iterator[tuple[str, str]]:
    """Yield each way to read a sentence as `when WHO falls, WHAT`: the words for who, and those for what."""
    who = "text2"  # whoever it is may not be in the scene yet, so any words will do
    for rewrite, what in if_someone_falls(who, opening="text") if _FALLS.search(text) else ():
        for filled in fits(rewrite.pattern, Words(text), _at_turn_0().afresh()):
            if not changes_the_fall("falls", filled[what]):
                yield filled[who].rstrip(","), filled[what].rstrip(",")
