"""Reads which blows make up a multiattack. Of several choices, it takes the first."""

import re
from collections import Counter
from collections.abc import Collection, Mapping

from msgspec import Struct

from campaigns.importing.fifth_edition.block import Routine
from campaigns.importing.fifth_edition.sentences import Sentence, plainly
from rules.model import limits
from rules.model.records import replace
from rules.model.state import Weapon

NAMES = ("multiattack", "ataque múltiple", "multiataque", "ataques múltiples")

_IN_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_COUNTS = {word: count for count, word in enumerate(_IN_WORDS, 1)}
_COUNTS |= {str(count): count for count in range(1, 10)} | {"a": 1}
_COUNT = rf"\b({'|'.join(_COUNTS)})"
_IN_ALL = re.compile(rf"makes? (?:either )?{_COUNT} (melee |ranged |weapon )?attacks?(.*)")
_BLOWS = re.compile(
    rf"{_COUNT} (?:(?:other |melee )?attacks?,? )?(?:either )?(?:with its |to |using |de |con )?"
)
_ANOTHER_CHOICE = re.compile(rf",? or (?:it |uses |makes |{_COUNT} )")
_SWAPS = re.compile(r"\b(?:replace|instead|in place|or uses|alternatively|sustitu\w+|en lugar|en vez)\b")


class Multiattack(Struct):
    """What a multiattack is made of, and whether all of it was understood."""

    blows: dict[str, int]  # by weapon; none if it is unclear
    beside: list[str]  # abilities that it uses as well
    is_whole: bool


def named_at_start(text: str, names: Collection[str]) -> str:
    """Return the one of these names that begins a text, in the singular or the plural, or nothing."""
    for name in sorted(names, key=len, reverse=True):
        for plain in (plainly(name, spanish=False), plainly(name, spanish=True)):
            if re.match(rf"{re.escape(plain.removesuffix('s'))}(?:s|es)?\b", text):
                return name
    return ""


def _blows(text: str, weapons: Mapping[str, Weapon]) -> Counter[str]:
    """Return how many blows a sentence gives each weapon, or none at all if it is unclear."""
    total = _IN_ALL.search(text)
    listed = total[3] if total and total[3].startswith((":", "--", ", one")) else ""
    blows: Counter[str] = Counter()
    first_choice = _ANOTHER_CHOICE.split(listed or text[text.find("make") :], maxsplit=1)[0]
    for found in _BLOWS.finditer(first_choice):
        if name := named_at_start(first_choice[found.end() :], weapons):
            blows[name] += _COUNTS[found[1]]
        elif re.match(r"[\w ]{0,30}?attack", first_choice[found.end() :]) and not total:
            return Counter()
    if total and listed:
        return blows if blows.total() == _COUNTS[total[1]] else Counter()
    if total and (not blows or "only one of which" in total[3]):
        return _blows_with_any_weapon(_COUNTS[total[1]], total[2] == "ranged ", total[3], weapons)
    return blows


def _blows_with_any_weapon(
    count: int, is_ranged: bool, rest: str, weapons: Mapping[str, Weapon]
) -> Counter[str]:
    """Return the blows of `makes two melee attacks`, which all go to the first weapon that fits."""
    if rest and not rest.startswith((" or ", ", only one of which")):
        return Counter()
    for name, weapon in weapons.items():
        if (weapon.reach == "ranged") == is_ranged and name not in rest:
            return Counter({name: count})
    return Counter()


def _blows_of_routine(routine: Routine, weapons: Mapping[str, Weapon]) -> Counter[str]:
    """Return the blows that an export lists, or none at all if any weapon or count is unknown."""
    blows: Counter[str] = Counter()
    for name, count in routine:
        weapon = named_at_start(plainly(name, spanish=False), weapons)
        if not (weapon and count):
            return Counter()
        blows[weapon] += count
    return blows


def read_multiattack(
    sentences: list[Sentence],
    routines: list[Routine],
    weapons: Mapping[str, Weapon],
    abilities: Collection[str],
) -> Multiattack:
    """Return what a multiattack's sentences say. If they give no blows, an export's `routines` may."""
    main = next(
        (sentence.plain for sentence in sentences if re.search(r"\bmakes? .*attack", sentence.plain)), ""
    )
    blows = Counter[str]() if main.startswith("if ") else _blows(main, weapons)
    is_read = bool(blows)
    if not (blows or any(re.search(r"\bif\b", sentence.plain) for sentence in sentences)):
        blows = next(filter(None, (_blows_of_routine(routine, weapons) for routine in routines)), blows)
    if any(count > limits.BLOWS for count in blows.values()):
        blows.clear()
    used = {}  # by sentence: the ability that it says is used, or nothing if that is unknown
    for text in (sentence.plain for sentence in sentences):
        found = re.search(r"\buses? (?:its |either )?", text)
        if found and not (_SWAPS.search(text) or text.startswith("if ")):
            used[text] = named_at_start(text[found.end() :], abilities)
    is_all_read = all(sentence.plain == main or used.get(sentence.plain) for sentence in sentences)
    is_open = re.search(r"\b(?:or|if|only|each|form)\b", main) or used.get(main) == ""
    return Multiattack(
        dict(blows), list(filter(None, used.values())), is_read and is_all_read and not is_open
    )


def arranged(weapons: Mapping[str, Weapon], blows: Mapping[str, int]) -> dict[str, Weapon]:
    """Return the weapons with those of the multiattack first, each with its number of blows."""
    used = {name: replace(weapons[name], times=count) for name, count in blows.items()}
    return used | {name: weapon for name, weapon in weapons.items() if name not in used}
