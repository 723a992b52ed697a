"""Finds a game's own words in prose: its traits, its kinds of damage and its conditions."""

import re
from collections.abc import Iterable, Mapping

from msgspec import Struct

from campaigns.notebook.offers.prose import any_of
from campaigns.notebook.offers.surroundings import Surroundings
from rules.model import terms
from rules.model.pack import Pack
from rules.model.text import fold


class Said(Struct, frozen=True):
    """Where a text says one of a game's words, and that word as a command has it."""

    word: str
    start: int
    end: int


class Vocabulary:
    """Some words, each with all the ways in which it is written."""

    def __init__(self, spellings: Mapping[str, Iterable[str]]) -> None:
        self._words: dict[str, str] = {}
        written = []
        for word, ways in spellings.items():
            for way in ways:
                spaced = re.sub("[-_]", " ", way)
                possessives = (spaced.replace("s ", f"s{mark} ") for mark in "'\u2019")  # `thieves' tools`
                for form in (way, spaced, *possessives):
                    self._words[fold(form)] = word
                    written.append(form)
        self._pattern = re.compile(rf"\b{any_of(*written)}\b", re.IGNORECASE)

    def found_in(self, text: str, start: int = 0, end: int | None = None) -> list[Said]:
        """Return each of the words that a text says between two positions."""
        found = self._pattern.finditer(text, max(0, start), len(text) if end is None else end)
        return [Said(word, *said.span()) for said in found if (word := self._words.get(fold(said[0])))]


def _of_the_pack(pack: Pack, words: Iterable[str]) -> dict[str, list[str]]:
    """Return the spellings of some of a pack's words, in both languages."""
    return {word: [*pack.term(word).spellings, pack.spoken(word, "es")] for word in words}


def traits(surroundings: Surroundings) -> Vocabulary:
    """Return the traits that can be rolled, by their whole names: the game's, and the party's own.

    A save such as `dex_save` is left out, so that `Dex save` is found as a score that is saved with.
    """
    pack = surroundings.pack
    held = (trait for member in surroundings.campaign.party.values() for trait in member.traits)
    own = {trait: [trait] for trait in held if not pack.saved_trait(trait)}
    games = _of_the_pack(pack, (*pack.traits.usual, *pack.traits.falls_back))
    games.pop(terms.ARMOUR_CLASS.en, None)
    return Vocabulary({trait: ways for trait, ways in own.items() if len(trait) > 3} | games)


def short_traits(surroundings: Surroundings) -> Vocabulary:
    """Return the abbreviations of the game's traits. Several are ordinary words too."""
    usual = surroundings.pack.traits.usual
    return Vocabulary(
        {score.en: short.spellings for score, short in terms.SIX_SCORES.items() if score.en in usual}
    )


def damage_kinds(surroundings: Surroundings) -> Vocabulary:
    """Return the kinds of damage of the game."""
    pack = surroundings.pack
    return Vocabulary(_of_the_pack(pack, (*pack.hazards, *(pack.health.kinds if pack.health else ()))))


def conditions(surroundings: Surroundings) -> Vocabulary:
    """Return the conditions of the game."""
    return Vocabulary(_of_the_pack(surroundings.pack, surroundings.pack.main_conditions))


def takes_option(verb: str, key: str, surroundings: Surroundings) -> bool:
    """Return whether a verb has an option in this game. Both are given in English."""
    own = surroundings.context.verbs.called(verb)
    return bool(own and own.option(key))
