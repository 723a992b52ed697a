"""Finds the damage that a sentence states, such as `3d10 de daño` or `2 fire damage`."""

import re

from msgspec import Struct

from campaigns.notebook.offers import game_words
from campaigns.notebook.offers.dice import can_be_thrown
from campaigns.notebook.offers.prose import ALONE, DICE, any_of, as_dice
from campaigns.notebook.offers.surroundings import Surroundings
from rules.model import terms

_AMOUNT = re.compile(rf"{ALONE}(?:(?P<dice>{DICE})\)?|[1-9][0-9]{{0,2}}(?= ))")
_POINTS = re.compile(
    rf"(?P<points>(?: (?:de |of )?{any_of(terms.POINTS, terms.HIT_POINTS)}\b){{0,2}})(?: de| of| por)? ?",
    re.IGNORECASE,
)
_LONGEST_KIND = 20


class StatedDamage(Struct, frozen=True):
    """An amount of damage, its kind if one is named, and where a sentence says them."""

    amount: str
    kind: str
    start: int
    end: int

    def command(self, usual_kind: str = "") -> str:
        """Return the command that deals it."""
        return f"damage them {self.amount} {self.kind or usual_kind}".strip()


def damage_in(text: str, surroundings: Surroundings) -> StatedDamage | None:
    """Return the first number or dice of a sentence that is said to be damage, or is of a kind of damage."""
    for said in _AMOUNT.finditer(text) if surroundings.pack.health else ():
        amount, words = as_dice(said["dice"]) if said["dice"] else said[0], _POINTS.match(text, said.end())
        if not words or (said["dice"] and not can_be_thrown(amount)):
            continue
        vocabulary = surroundings.cached(game_words.damage_kinds)
        kinds = vocabulary.found_in(text, words.end(), words.end() + _LONGEST_KIND)
        if kinds and kinds[0].start == words.end():
            return StatedDamage(amount, kinds[0].word, said.start(), kinds[0].end)
        if words["points"]:
            return StatedDamage(amount, "", said.start(), words.end("points"))
    return None
