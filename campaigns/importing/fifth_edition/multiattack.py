"""Reads which blows make up a multiattack. Of several choices, it takes the first."""

import re
from collections import Counter
from collections.abc import Collection, Mapping

from msgspec import Struct

from campaigns.importing.fifth_edition.audit import Reading
from campaigns.importing.fifth_edition.block import Routine
from campaigns.importing.fifth_edition.sentences import PROVISO, SUBJECT, Sentence, plainly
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
    rf"{_COUNT} (?:(?:other |melee )?attacks?,? )?(?:either )?(?:with (?:its|his|her) |to |using |de |con )?"
)
_ANOTHER_CHOICE = re.compile(rf",? or (?:it |uses |makes |{_COUNT} )")
_SWAPS = re.compile(r"\b(?:replace|instead|in place|or uses|alternatively|sustitu\w+|en lugar|en vez)\b")
_IF_READY = re.compile(r",? if (?:it can|available)\b,?")
# The parts of a sentence that leaves no choice, in the order in which they come.
_OPENING = re.compile(rf"(?:{SUBJECT} (?:then )?|(?:then|despues|luego|a continuacion),? (?:it )?)?")
_TOTAL = re.compile(rf"(?:can make|makes) {_COUNT} (?:melee |ranged |weapon )?attacks(?::|,) ")
_BEFORE_A_WEAPON = re.compile(rf"(?:makes )?{_COUNT} (?:attacks? )?(?:with (?:its|his|her) |to |de |con )?")
_BEFORE_AN_ABILITY = re.compile(r"(?:can |puede )?uses? (?:its |his |her )?")
_AFTER_A_NAME = re.compile(r"(?: attacks?\b)?(?:$|(?:,? and|,) (?:it )?(?=.))")
_WITH_ANY_WEAPON = re.compile(rf"makes {_COUNT} (melee |ranged )?attacks")
_PLURAL = re.compile(r"(?:s|es)?\b")


class Multiattack(Struct):
    """What a multiattack is made of, and how much of its text that holds."""

    blows: dict[str, int]  # by weapon; none if it is unclear
    beside: list[str]  # abilities that it uses as well
    reading: Reading


def take_name(text: str, names: Collection[str]) -> tuple[str, str]:
    """Return the one of these names that begins a text, in the singular or the plural, and the rest."""
    for name in sorted(names, key=len, reverse=True):
        for spanish in (False, True):
            stem = plainly(name, spanish=spanish).removesuffix("s")
            if stem and text.startswith(stem) and (ending := _PLURAL.match(text, len(stem))):
                return name, text[ending.end() :]
    return "", text


def named_at_start(text: str, names: Collection[str]) -> str:
    """Return the one of these names that begins a text, or nothing."""
    return take_name(text, names)[0]


def _read_fixed(
    text: str, weapons: Mapping[str, Weapon], abilities: Collection[str]
) -> tuple[Counter[str], list[str]] | None:
    """Return the blows and abilities of a sentence that lists them and says no more, or else None."""
    blows, used = Counter[str](), []
    text = _IF_READY.sub("", _OPENING.sub("", text, count=1))
    if any_weapon := _WITH_ANY_WEAPON.fullmatch(text):
        reach = (any_weapon[2] or "").strip()
        free = (name for name in weapons if name not in abilities)  # a spell has a price, and is no blow
        fit = [name for name in free if not reach or _may_be(reach, weapons[name])]
        return (Counter({fit[0]: _COUNTS[any_weapon[1]]}), []) if len(fit) == 1 else None
    total = _TOTAL.match(text)
    text = text[total.end() :] if total else text
    while text:
        name = ""
        if found := _BEFORE_A_WEAPON.match(text):
            name, text = take_name(text[found.end() :], weapons)
            blows[name] += _COUNTS[found[1]]
        elif found := _BEFORE_AN_ABILITY.match(text):
            name, text = take_name(text[found.end() :], abilities)
            used.append(name)
        if not (name and (after := _AFTER_A_NAME.match(text))):
            return None
        text = text[after.end() :]
    return None if total and blows.total() != _COUNTS[total[1]] else (blows, used)


def _may_be(reach: str, weapon: Weapon) -> bool:
    """Return whether a weapon makes attacks of a reach, which is `melee` or `ranged`."""
    return (weapon.reach == "ranged") == (reach == "ranged")


def _blows(text: str, weapons: Mapping[str, Weapon]) -> Counter[str]:
    """Return the blows of a sentence's first choice, or none if that is unclear or holds only at times."""
    if PROVISO.search(_IF_READY.sub("", _ANOTHER_CHOICE.split(text)[0]).replace("only one of which", "")):
        return Counter()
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
    if total and total[3].startswith(", either with "):
        first = named_at_start(re.sub(r", either with (?:its |his |her )?", "", total[3]), weapons)
        return Counter({first: _COUNTS[total[1]]} if first else {})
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


def _ability_beside(text: str, abilities: Collection[str]) -> str:
    """Return the first ability that a sentence says is used as well as the blows, or nothing."""
    found = re.search(r"\buses? (?:its |either )?", text)
    if not found or _SWAPS.search(text) or PROVISO.search(_IF_READY.sub("", text)):
        return ""
    return named_at_start(text[found.end() :], abilities)


def read_multiattack(
    sentences: list[Sentence],
    routines: list[Routine],
    weapons: Mapping[str, Weapon],
    abilities: Collection[str],
) -> Multiattack:
    """Return what a multiattack's sentences say. If they give no blows, an export's `routines` may."""
    blows, beside, has_words_left = Counter[str](), [], False
    has_seen_blows = False  # later ones may be another choice, so they are not added
    for text in (sentence.plain for sentence in sentences):
        fixed = _read_fixed(text, weapons, abilities)
        if fixed and not (fixed[0] and has_seen_blows):
            blows += fixed[0]
            beside += fixed[1]
            has_seen_blows |= bool(blows)
            continue
        has_words_left = True
        if not has_seen_blows and re.search(r"\bmakes? .*attack", text):
            blows, has_seen_blows = _blows(text, weapons), True
        if ability := _ability_beside(text, abilities):
            beside.append(ability)
    has_words_left |= not blows
    if not (blows or any(PROVISO.search(sentence.plain) for sentence in sentences)):
        blows = next(filter(None, (_blows_of_routine(routine, weapons) for routine in routines)), blows)
    if any(count > limits.BLOWS for count in blows.values()):
        blows, has_words_left = Counter(), True
    names = (plainly(name, spanish=True) for name in (*blows, *beside))
    held = " ".join([*names, *map(str, blows.values()), str(blows.total())])
    return Multiattack(dict(blows), beside, Reading(held, has_words_left))


def arranged(weapons: Mapping[str, Weapon], blows: Mapping[str, int]) -> dict[str, Weapon]:
    """Return the weapons with those of the multiattack first, each with its number of blows."""
    used = {name: replace(weapons[name], times=count) for name, count in blows.items()}
    return used | {name: weapon for name, weapon in weapons.items() if name not in used}
