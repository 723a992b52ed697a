"""Damage as a stat block words it: `2d6+3 slashing damage plus 1d6 fire damage`."""

import re

from campaigns.importing.fifth_edition.sentences import AMOUNT, KINDS
from rules.dice.notation import read_amount
from rules.mechanics.core.cast.sheets import damage_of
from rules.model import limits
from rules.model.messages import Refusal
from rules.model.state import MoreDamage

_FIRST = re.compile(rf"({AMOUNT})(?: ({KINDS})(?: damage)?| damage|$)")
_PLUS = re.compile(rf",? (?:plus|and|\+) ({AMOUNT}) ({KINDS})(?: damage)?(?=$|,| and | plus | on a failed)")


def _part(found: re.Match[str] | None) -> MoreDamage | None:
    try:
        amount = read_amount(found[1]) if found else None
        if not (found and amount):
            return None
        damage_of(part := MoreDamage(str(amount) if amount.dice else amount.highest, found[2] or ""))
    except Refusal:
        return None
    return part


def take_more(text: str, damage: list[MoreDamage]) -> str:
    """Adds to `damage` what the text begins by adding without any condition, and gives the rest."""
    while len(damage) < limits.KINDS_IN_A_HIT and (part := _part(found := _PLUS.match(text))) and found:
        damage.append(part)
        text = text[found.end() :]
    return text


def take_damage(text: str) -> tuple[list[MoreDamage], str]:
    """What the text begins with, if anything, and the rest."""
    if not ((first := _part(found := _FIRST.match(text))) and found):
        return [], text
    damage = [first]
    return damage, take_more(text[found.end() :], damage) if first.kind else text[found.end() :]


def spell_damage(damage: list[MoreDamage]) -> str:
    return " + ".join(f"{each.damage} {each.kind}".strip() for each in damage)
