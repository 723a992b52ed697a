"""A stat block's casting numbers, and how a sheet holds them and the spells that go by them."""

import re
from collections.abc import Mapping

from msgspec import Struct

from rules.model.pack import SpellRule
from rules.model.records import replace
from rules.model.state import Ability
from rules.model.terms import SIX_SCORES
from rules.packs.book_files import book_names
from rules.packs.shelf import bundled
from rules.packs.spellbook import spellbook_of
from rules.packs.spells import CASTER_LEVEL, TRAITS

_DC = re.compile(r"\b(?:dc|cd)\D{0,32}?([0-9]{1,2})\b")
_TO_HIT = re.compile(
    r"([+-][0-9]{1,2}) (?:to hit|a impactar|al ataque|para impactar|para golpear|al impacto)"
)
_LEVEL = re.compile(r"([0-9]{1,2})\w\w\W{1,3}level spellcaster|de nivel ([0-9]{1,2})\b(?! \()")
_CHALLENGE = re.compile(r"[1-9][0-9]?\b(?!/)")
_VERSION = re.compile(
    r"level ([1-9]) version|([1-9])\w\w\W{1,3}level(?: version)?|versi[oó]n de nivel ([1-9])"
)
_SCORES = {
    word: score.en
    for score, short in SIX_SCORES.items()
    for word in (*score.spellings, short.en, score.es.translate(str.maketrans("óí", "oi")))
    if word != "con"  # which is also Spanish for `with`
}


class Caster(Struct, frozen=True):
    """The numbers of one list of spells. Those that the block does not give are None."""

    dc: int | None
    attack: int | None
    modifier: int | None
    level: int

    @property
    def traits(self) -> dict[str, int | str]:
        """The traits that hold these numbers on a sheet."""
        signed = {"attack": self.attack, "modifier": self.modifier}
        traits: dict[str, int | str] = {} if self.dc is None else {TRAITS["dc"]: self.dc}
        traits |= {TRAITS[name]: f"{value:+}" for name, value in signed.items() if value is not None}
        return traits | {CASTER_LEVEL: self.level}


def read_caster(text: str, modifiers: Mapping[str, int], challenge: str) -> Caster:
    """Return the numbers that a spellcasting entry states. Failing a level, it is the challenge."""
    text = text.lower()
    dc, attack, level, rating = (
        _DC.search(text),
        _TO_HIT.search(text),
        _LEVEL.search(text),
        _CHALLENGE.match(challenge),
    )
    score = next((_SCORES[word] for word in re.findall(r"\w+", text) if word in _SCORES), "")
    return Caster(
        int(dc[1]) if dc else None,
        int(attack[1]) if attack else None,
        modifiers.get(score),
        max(1, int(level[1] or level[2]) if level else int(rating[0] if rating else 1)),
    )


def stated_level(aside: str) -> tuple[int | None, str]:
    """Return the level in the brackets after a spell's name, if any, and whatever else they say."""
    version = _VERSION.search(aside)
    if not version:
        return None, aside.strip("() ")
    return int(version[1] or version[2] or version[3]), aside.replace(version[0], "").strip("() ")


def entries_for(name: str) -> list[SpellRule]:
    """Return a spell's entry in each edition's book that has it. A sheet may be played under either."""
    books = (spellbook_of(bundled(edition)) for edition in book_names())
    return [book.rule(spell) for book in books if (spell := book.find(name))]


def is_played_whole(name: str) -> bool:
    """Return whether a book has a spell, and each that has it leaves nothing of it to the GM."""
    entries = entries_for(name)
    return bool(entries) and all((entry.hit or entry.commands) and not entry.partly for entry in entries)


def takes_targets(name: str) -> bool:
    """Return whether a book has a spell, and each that has it aims it at targets."""
    entries = entries_for(name)
    return bool(entries) and all(
        entry.hit or any("them" in line.split()[:2] for line in entry.commands) for entry in entries
    )


def as_held(name: str, price: Ability, caster: Caster, first: Caster, *, has_slots: bool) -> Ability:
    """Return a spell as a sheet holds it, whose traits have the numbers of its `first` list.

    It has only what the book and the traits would not give: other numbers, and that it takes no slot.
    """
    entries = entries_for(name)
    if not entries:
        return price
    if (caster.dc, caster.attack, caster.modifier) != (first.dc, first.attack, first.modifier):
        price = replace(price, dc=caster.dc, attack=caster.attack, modifier=caster.modifier)
    if caster.level != first.level:
        price = replace(price, caster_level=caster.level)
    is_at_will = not (price.source or price.uses or price.recharge)
    return replace(price, cost=0) if has_slots and is_at_will and entries[0].level else price
