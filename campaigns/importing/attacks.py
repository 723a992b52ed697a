"""Weapons from a fifth-edition stat block's actions."""

import re

from msgspec import Struct

from rules.dice.notation import PLAIN_SIGNS, read_amount
from rules.mechanics.core.cast.sheets import damage_of
from rules.model import limits
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.state import Weapon
from rules.model.text import check_name, find, fold

Routine = list[tuple[str, int]]  # the actions of a multiattack, each with how often

_AMOUNT = r"([0-9]+)(?: ?\(([0-9d +-]+)\))? ([a-z]+) damage"
_TO_HIT = re.compile(r"attack(?: roll)?: ?([+-] ?[0-9]{1,3})\b")
_HIT = re.compile(rf"hit: ?{_AMOUNT}")
_PLUS = re.compile(r"plus [0-9]+(?: ?\([0-9d +-]+\))? [a-z]+(?: or [a-z]+)? damage")
_COUNTS = {word: n for n, word in enumerate(("one", "two", "three", "four", "five", "six", "seven"), 1)}
_COUNT = "|".join(_COUNTS)
_ALL_ALIKE = re.compile(rf"makes ({_COUNT}) (?:([a-z ]+) attacks|attacks with its ([a-z ]+))\.$")
_EACH = re.compile(rf"({_COUNT}) with its ([a-z ]+?)(?:,|\.| and\b)")
_IN_ALL = re.compile(rf"makes ({_COUNT}) (?:melee )?attacks: ")


class Action(Struct):
    """What an export does not give apart is looked for in the `text`."""

    name: str
    text: str
    bonus: str = ""
    damage: str = ""
    kind: str = ""
    routines: list[Routine] = []


class Arms(Struct):
    weapons: dict[str, Weapon] = {}
    extras: list[str] = []  # damage of a second kind, which a weapon cannot hold
    unread: list[str] = []
    multiattack_unread: bool = False


def _plain(text: str) -> str:
    return " ".join(re.sub(r"[*_]", "", text[: limits.NOTE_LETTERS].translate(PLAIN_SIGNS).lower()).split())


def _short(name: str) -> str:
    """`claw`, from `Claw (Oni Form Only)`."""
    return _plain(name.partition("(")[0]).rstrip(".")


def read_actions(actions: list[Action]) -> Arms:
    arms = Arms()
    for action in actions[: limits.PACK_ENTRIES]:
        text = _plain(action.text)
        try:
            if weapon := _weapon(action, text):
                name = check_name(_short(action.name))
                name = check_name(_plain(action.name)) if find(name, arms.weapons) else name
                if find(name, arms.weapons) or len(arms.weapons) == limits.WEAPONS:
                    arms.unread.append(action.name)
                    continue
                arms.weapons[name] = weapon
                arms.extras += [f"{name}: {found[0]}"] if (found := _PLUS.search(text)) else []
        except Refusal:
            arms.unread.append(action.name)
    if multiattack := next((each for each in actions if _short(each.name) == "multiattack"), None):
        _arrange(arms, multiattack)
    return arms


def _weapon(action: Action, text: str) -> Weapon | None:
    to_hit, hit = _TO_HIT.search(text), _HIT.search(text)
    if not (bonus := action.bonus or (to_hit and to_hit[1].replace(" ", ""))):
        return None
    # With no damage of its own, an attack may still list what a failed save does.
    if "hit:" in text and not hit and not re.search("hit: ?[0-9]", text):
        return None
    damage, kind = action.damage, action.kind
    if not damage and hit:
        damage, kind = hit[2] or hit[1], hit[3]
    if not re.fullmatch("[+-]?[0-9]{1,2}", bonus):
        raise Refusal('"{word}" cannot be stored here.', word=bonus)
    amount = read_amount(damage)
    weapon = Weapon(
        str(amount) if amount.dice else amount.highest,
        bonus=int(bonus),
        kind=kind and check_name(fold(kind).rstrip(".")),
    )
    damage_of(weapon)
    return weapon


def _arrange(arms: Arms, multiattack: Action) -> None:
    """Its weapons go first and get `times`, which is what a full attack uses."""
    text = _plain(multiattack.text)
    routines = [] if re.search(r"\bif\b", text) else [_routine_in(text), *multiattack.routines]
    for routine in routines:
        blows: dict[str, int] = {}
        for action, count in routine:
            spellings = (name := _short(action), f"{name}s", name.removesuffix("s"))
            held = next((each for each in spellings if each in arms.weapons), "")
            blows[held] = blows.get(held, 0) + count
        if blows and "" not in blows and all(0 < each <= limits.BLOWS for each in blows.values()):
            used = {name: replace(arms.weapons[name], times=count) for name, count in blows.items()}
            arms.weapons = used | {name: each for name, each in arms.weapons.items() if name not in used}
            return
    arms.multiattack_unread = True


def _routine_in(text: str) -> Routine:
    """Only the two plainest wordings, and the second only if it adds up."""
    if found := _ALL_ALIKE.search(text):
        return [(found[2] or found[3], _COUNTS[found[1]])]
    routine = [(name, _COUNTS[count]) for count, name in _EACH.findall(text)]
    total = _IN_ALL.search(text)
    return routine if total and _COUNTS[total[1]] == sum(count for _, count in routine) else []
