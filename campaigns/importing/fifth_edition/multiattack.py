"""Which blows make up a full attack. Of several choices, the first."""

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

_COUNTS = {
    word: n for n, word in enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight"), 1)
}
_COUNTS |= {str(n): n for n in range(1, 10)} | {"a": 1}
_COUNT = rf"\b({'|'.join(_COUNTS)})"
_IN_ALL = re.compile(rf"makes? (?:either )?{_COUNT} (melee |ranged |weapon )?attacks?(.*)")
_BLOWS = re.compile(
    rf"{_COUNT} (?:(?:other |melee )?attacks?,? )?(?:either )?(?:with its |to |using |de |con )?"
)
_ANOTHER_CHOICE = re.compile(rf",? or (?:it |uses |makes |{_COUNT} )")
_SWAPS = re.compile(r"\b(?:replace|instead|in place|or uses|alternatively|sustitu\w+|en lugar|en vez)\b")


class Multiattack(Struct):
    blows: dict[str, int]  # by weapon; none if it is unclear
    beside: list[str]  # abilities that it uses as well
    is_whole: bool


def named_at_start(text: str, names: Collection[str]) -> str:
    """In the singular or the plural."""
    for name in sorted(names, key=len, reverse=True):
        for plain in (plainly(name, spanish=False), plainly(name, spanish=True)):
            if re.match(rf"{re.escape(plain.removesuffix('s'))}(?:s|es)?\b", text):
                return name
    return ""


def _blows(text: str, weapons: Mapping[str, Weapon]) -> Counter[str]:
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
        return _with_any(_COUNTS[total[1]], total[2] == "ranged ", total[3], weapons)
    return blows


def _with_any(count: int, is_ranged: bool, rest: str, weapons: Mapping[str, Weapon]) -> Counter[str]:
    """As in `makes two melee attacks`, which leaves the weapon open."""
    if rest and not rest.startswith((" or ", ", only one of which")):
        return Counter()
    fitting = (name for name, each in weapons.items() if (each.reach == "ranged") == is_ranged)
    return Counter(dict.fromkeys([each for each in fitting if each not in rest][:1], count))


def _from_routine(routine: Routine, weapons: Mapping[str, Weapon]) -> Counter[str]:
    blows: Counter[str] = Counter()
    for name, count in routine:
        blows[named_at_start(plainly(name, spanish=False), weapons) if count else ""] += count
    return Counter() if "" in blows else blows


def read_multiattack(
    sentences: list[Sentence],
    routines: list[Routine],
    weapons: Mapping[str, Weapon],
    abilities: Collection[str],
) -> Multiattack:
    main = next((each.plain for each in sentences if re.search(r"\bmakes? .*attack", each.plain)), "")
    blows = Counter[str]() if main.startswith("if ") else _blows(main, weapons)
    is_read = bool(blows)
    if not (blows or any(re.search(r"\bif\b", each.plain) for each in sentences)):
        blows = next(filter(None, (_from_routine(each, weapons) for each in routines)), blows)
    if any(count > limits.BLOWS for count in blows.values()):
        blows.clear()
    used = {
        each.plain: named_at_start(each.plain[found.end() :], abilities)
        for each in sentences
        if (found := re.search(r"\buses? (?:its |either )?", each.plain))
        and not (_SWAPS.search(each.plain) or each.plain.startswith("if "))
    }
    is_all_read = all(each.plain == main or used.get(each.plain) for each in sentences)
    is_open = re.search(r"\b(?:or|if|only|each|form)\b", main) or used.get(main) == ""
    return Multiattack(
        dict(blows), list(filter(None, used.values())), is_read and is_all_read and not is_open
    )


def arranged(weapons: Mapping[str, Weapon], blows: Mapping[str, int]) -> dict[str, Weapon]:
    """Those of the full attack go first and get `times`."""
    used = {name: replace(weapons[name], times=count) for name, count in blows.items()}
    return used | {name: each for name, each in weapons.items() if name not in used}
