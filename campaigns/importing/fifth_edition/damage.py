"""Reads damage as a stat block words it: `2d6+3 slashing damage plus 1d6 fire damage`."""

import re

from campaigns.importing.fifth_edition.sentences import AMOUNT, KINDS
from rules.dice.notation import read_amount
from rules.mechanics.core.cast.sheets import damage_of
from rules.model import limits
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.state import MoreDamage

_FIRST = re.compile(rf"({AMOUNT})(?: ({KINDS})(?: damage)?| damage|$)")
_ANOTHER_KIND = re.compile(rf"(?:,|,? or) (?:{KINDS})\b")
# Only before what cannot make it conditional, as `, if it is angry` would.
_PLUS = re.compile(
    rf",? (?:plus|and|\+) ({AMOUNT}) ({KINDS})(?: damage)?"
    r"(?=$|,? (?:and|plus|or [0-9]\w*|\+|on a failed)(?!\w))"
)


def _part_at_start(wording: re.Pattern[str], text: str) -> tuple[MoreDamage | None, str]:
    """Return the amount and kind that begin a text in this wording, if they can be rolled, and the rest."""
    if not (found := wording.match(text)):
        return None, text
    try:
        amount = read_amount(found[1])
        part = MoreDamage(str(amount) if amount.dice else amount.highest, found[2] or "")
        damage_of(part)  # refuses too many dice
    except Refusal:
        return None, text
    return part, text[found.end() :]


def take_more(text: str, damage: list[MoreDamage]) -> str:
    """Append to `damage` each `plus 1d6 fire damage` that begins the text, and return the rest of it."""
    while len(damage) < limits.KINDS_IN_A_HIT:
        part, text = _part_at_start(_PLUS, text)
        if not part:
            break
        damage.append(part)
    return text


def take_damage(text: str) -> tuple[list[MoreDamage], str]:
    """Return the damage that begins a text, as one part for each kind, and the rest of the text."""
    first, rest = _part_at_start(_FIRST, text)
    if not first:
        return [], text
    if _ANOTHER_KIND.match(rest):  # which of them it is, is for the GM to say
        return [replace(first, kind="")], rest
    damage = [first]
    if first.kind:
        rest = take_more(rest, damage)
    return damage, rest
