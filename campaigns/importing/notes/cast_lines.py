"""Reads a line that gives a character, such as `4 guards: hp 14, str 4, spear 3` or `Arlyn: prowl 2`."""

import re
from collections.abc import Collection
from itertools import chain
from string import capwords

from msgspec import Struct

from campaigns.importing.fifth_edition.sentences import AMOUNT
from campaigns.importing.hidden_words import name_alone, says_hidden
from campaigns.importing.hit_points import ABBREVIATIONS, EVERYDAY_WORDS, PHRASES
from campaigns.importing.markup import Line
from campaigns.importing.notes.weapon_names import is_a_weapon
from rules.dice.notation import PLAIN_SIGNS
from rules.language.directory import singulars
from rules.language.durations import count_in
from rules.language.words import quote
from rules.model import terms
from rules.model.pack import Pack
from rules.model.text import find, fold
from rules.packs.shelf import bundled, bundled_names

_EVERYDAY_HP = "|".join(EVERYDAY_WORDS)
_SHORT_HP = "|".join(ABBREVIATIONS)
# An everyday word must stand whole, so that `wildlife 3` gives no hit points.
_HP = rf"(?:{_SHORT_HP}|{'|'.join(PHRASES)}|(?<![^\W\d])(?:{_EVERYDAY_HP}))"
_AFTER_HP = "|".join(
    [
        *(f"(?<={word})" for word in ABBREVIATIONS),
        *(f"(?<=[0-9] {word})" for word in (*PHRASES, *EVERYDAY_WORDS)),
    ]
)
_POINTS = rf"(?:[0-9]{{1,6}}(?:/[0-9]{{1,6}})?|{AMOUNT})(?![0-9d/])"
_EACH = r"(?: (?:each|apiece|cada un[oa]))?"
_HAS_POINTS = re.compile(
    rf"{_HP}[ :=]+(?P<after>{_POINTS})(?: ?\([0-9d +-]+\))?{_EACH}"
    rf"|(?P<before>{_POINTS}) ?{_HP}\b(?![ :=]+[0-9]){_EACH}",  # in `AC 13 HP 11`, it is 11
    re.IGNORECASE,
)
_NAME_ENDS = re.compile(rf": | \(| [-–—] |, | (?=(?:{_HP}|ac|ca)[ :=]+[0-9])", re.IGNORECASE)
_COUNTED = re.compile(
    r"(?:(?P<count>[0-9]{1,3}|[0-9]?d[0-9]{1,2})[x×]? )?(?P<name>.+?)(?: \(?[x×] ?(?P<copies>[0-9]{1,3})\)?)?"
)
_SURE_HP = re.compile("|".join((*ABBREVIATIONS, *PHRASES)), re.IGNORECASE)
_ONLY_A_COUNT = re.compile(rf"[0-9]+ (?:{_EVERYDAY_HP}) \w", re.IGNORECASE)  # as in `2 life stealers`
_COLON_BEFORE_POINTS = re.compile(rf"(?<=[^\W\d]): (?={_HP} )", re.IGNORECASE)
_RESISTS = re.compile(
    r"(?:(?P<resists>resists?|resistant|resistance|resiste|resistente|resistencia)|immune|inmune)"
    r"(?: to| al?)? (?P<kind>[^\W\d_]+)",
    re.IGNORECASE,
)
_SLOTS = re.compile(r"(?:spell slots|slots|espacios(?: de conjuro)?):? ([1-9](?:/[1-9]){2,8})", re.IGNORECASE)
_BETWEEN_PARTS = re.compile(r"[,;] ?| · ")
_SENTENCE_ENDS = re.compile(r"\.+(?: |$)")
_ASIDE = re.compile(r" ?\((?![0-9d +-]+\))([^()]*)\)[:,]?(?: [-–—])?")
_WORDS_AFTER_A_NUMBER = re.compile(
    rf"(?:(?<=[0-9])|{_AFTER_HP}) (?:[-–—]+ )?\[?"
    rf"(?!{_HP}\b)([^][\d,;.()]+[0-9]*)\]?(?=[,;.(]|$)",
    re.IGNORECASE,
)
_TO_HIT = re.compile(r"([+-][0-9]{1,2}(?: to hit| al ataque)?)(?:,|:)? \(?(?=[0-9]+d[0-9])([^,;()]*)\)?")
_PAIR = re.compile(r"(?P<key>[^\W\d_][^\W\d]*)[ :=]+(?P<value>[+-]?[0-9]{1,3}%?)(?: |$)")
_RATING = re.compile(r"(?P<key>[^\W\d_]+)[ :=]+[+-]?[0-9]")
_ANY_NUMBER = re.compile(
    r"(?P<key>[^\W\d_][\w-]*(?: [^\W\d_]+){0,2})[ :=]+(?P<value>[+-]?[0-9]{1,3}%?|[0-9]{1,6}/[0-9]{1,6})"
)
_WEAPON = re.compile(
    rf"(?P<name>[^\W\d_][^\d+:]{{0,40}}?):? (?:(?P<bonus>[+-][0-9]{{1,2}})(?: to hit| al ataque)? )?"
    rf"(?P<damage>{AMOUNT})(?: (?P<kind>[^\W\d_]+))?"
)
_A_SENTENCE = re.compile(
    r"\b(has|have|is|are|can|takes?|if|when|at|with|tiene|tienen|es|son|si|cuando|con)\b", re.I
)
_PLAYER = ("player", "jugador", "jugadora")
_HIDDEN = ("hidden", "oculto", "oculta", "ocultos", "ocultas")
_FLAGS = (*_PLAYER, *_HIDDEN, "ally", "aliado", "aliada")
_ALSO_TRAITS = ("initiative", *terms.XP.spellings, *terms.ARMOUR.spellings)
_PLURALS = {
    "men": "man",
    "ieves": "ief",
    "lves": "lf",
    "rves": "rf",
    "bies": "bie",
    "xies": "xie",
    "ies": "y",
}
_PLURALS |= {f"{end}es": end for end in ("ch", "sh", "ss", "x", "dor")}
_PLURALS |= {"ladrones": "ladrón", "dragones": "dragón", "matones": "matón", "s": ""}
_MOST_NAME_WORDS, _LONGEST = 5, 600


class CastLine(Struct):
    """What a character's line gives: a name, how many, their numbers and weapons, and a note."""

    name: str
    copies: str = ""  # a number, or dice
    settings: list[str] = []  # as `add` takes them
    weapons: list[str] = []  # as `weapon` does
    note: str = ""


def _apart_if_hiding(words: re.Match[str]) -> str:
    """Return the words after a number, with a comma before them if they hide someone: `hp 59, hidden`."""
    return f", {words[1]}" if says_hidden(words[1]) else words[0]


def name_and_rest(text: str) -> tuple[str, str]:
    """Split a character's line into the name and the rest, in which asides are set off by commas."""
    end = _NAME_ENDS.search(text)
    cut = end.start() if end else len(text)
    name, rest = text[:cut].rstrip("."), text[cut:].translate(PLAIN_SIGNS)
    if copies := re.match(r" \((x ?[0-9]+)\)", rest):
        name, rest = f"{name} {copies[1]}", rest[copies.end() :]
    rest = _WORDS_AFTER_A_NUMBER.sub(_apart_if_hiding, rest)
    rest = _ASIDE.sub(r", \1,", _TO_HIT.sub(r"\1 \2", rest)).lstrip(":,- ").replace(",.", ".")
    return name, _COLON_BEFORE_POINTS.sub(", ", rest)


def _gives_a_character(text: str) -> bool:
    """Return whether a text is a short name and then parts, of which one is just hit points or a rating."""
    if not (len(text) < _LONGEST and re.search("[0-9]", text) and _NAME_ENDS.search(text)):
        return False
    name, rest = name_and_rest(text)
    if len(name.split()) > _MOST_NAME_WORDS or not re.search(r"[^\W\d_]", name):
        return False
    if _A_SENTENCE.search(name) or (_HAS_POINTS.search(name) and not _ONLY_A_COUNT.match(name)):
        return False
    parts = _BETWEEN_PARTS.split(_first_sentence(rest)[0])
    is_given = any(_HAS_POINTS.search(part) and _has_only_numbers(part) for part in parts)
    return is_given or any(map(_is_a_rating, parts))


def _is_a_rating(part: str) -> bool:
    """Return whether a part is a usual trait of a game without hit points, such as `prowl 2`."""
    if not (rating := _RATING.fullmatch(part)):
        return False
    packs = (pack for pack in map(bundled, bundled_names()) if not pack.health)
    return any(pack.find(rating["key"], pack.traits.usual) for pack in packs)


def _split_off_weapon(part: str) -> list[str]:
    """Split a weapon off the end of a part that lacks commas, as `AC 13 HP 11 bite +4 2d4+2` does."""
    for word in re.finditer(r"(?<=[0-9] )[^\W\d_]", part):
        weapon = _WEAPON.fullmatch(part[word.start() :])
        if weapon and is_a_weapon(weapon["name"]):
            return [part[: word.start() - 1], weapon[0]]
    return [part]


def _has_only_numbers(part: str) -> bool:
    """Return whether a part has nothing but hit points, named numbers and a weapon."""
    return not _PAIR.sub("", _without_points(_split_off_weapon(part)[0]))


def _without_points(part: str) -> str:
    """Return a part without the first hit points that it gives."""
    return " ".join(_HAS_POINTS.sub("", part, count=1).split())


def _first_sentence(text: str) -> tuple[str, str]:
    """Split a text into its first sentence and the rest. A full stop in brackets ends nothing."""
    end = _SENTENCE_ENDS.search(re.sub(r"\([^()]*\)", lambda aside: "_" * len(aside[0]), text))
    return (text[: end.start()], text[end.end() :]) if end else (text, "")


def is_a_cast_line(line: Line) -> bool:
    """Return whether a line gives a character."""
    return _gives_a_character(line.text)


def _singular(plural: str, templates: Collection[str]) -> str:
    """Return the singular of a name: that of a template if one fits, or else by its ending."""
    if known := next(
        (template for template in templates if fold(template) in (fold(plural), *singulars(plural))), ""
    ):
        return known
    first, of, rest = re.split(r"( (?:of|de|del) |$)", plural, maxsplit=1)
    end = next((ending for ending in _PLURALS if first.lower().endswith(ending)), "")
    return first[: len(first) - len(end)] + _PLURALS.get(end, "") + of + rest


def _is_a_trait(word: str, pack: Pack) -> bool:
    """Return whether a word names a trait or a track that the game knows."""
    known = (*pack.traits.usual, *pack.traits.falls_back, *pack.tracks, *_ALSO_TRAITS)
    return terms.is_usual_trait(word) or bool(pack.find(word, known))


def _take_part(part: str, cast: CastLine, pack: Pack) -> bool:
    """Add one part of a line to `cast`, and return whether it was understood. If not, nothing is added.

    A part is a flag, a resistance, spell slots, a weapon, or hit points and traits.
    """
    weapon = _WEAPON.fullmatch(part)
    kinds = pack.health.kinds if pack.health else ()
    resists = _RESISTS.fullmatch(part)
    if find(part, _FLAGS):
        cast.settings.append("hidden" if find(part, _HIDDEN) else part.lower())
    elif resists and (kind := pack.find(resists["kind"], kinds)):
        cast.settings.append(f"resist.{kind}={50 if resists['resists'] else 100}%")
    elif slots := _SLOTS.fullmatch(part):  # with only two numbers, it could be so many out of a maximum
        cast.settings += [
            f"slots{level}={count}/{count}" for level, count in enumerate(slots[1].split("/"), 1)
        ]
    elif weapon and pack.health and is_a_weapon(weapon["name"]):
        if weapon["kind"] and not pack.find(weapon["kind"], kinds):
            return False
        words = [quote(weapon["name"].lower()), weapon["damage"]]
        words += [f"{key}={weapon[key]}" for key in ("kind", "bonus") if weapon[key]]
        cast.weapons.append(" ".join(words))
    else:
        points, rest = _HAS_POINTS.search(part), _without_points(part)
        pairs = _PAIR.findall(rest)
        is_second = points and any(setting.startswith("hp=") for setting in cast.settings)
        if is_second or _PAIR.sub("", rest) or not all(_is_a_trait(key, pack) for key, _ in pairs):
            return False
        if points:
            cast.settings.append(f"hp={points['after'] or points['before']}")
        cast.settings += [f"{key.lower()}={value}" for key, value in pairs]
    return True


def _take_any_number(part: str, cast: CastLine, pack: Pack) -> bool:
    """Add a part such as `arrows 20/20` to `cast` as a trait, and return whether it was one.

    This is for players, whose sheets hold whatever they count.
    """
    if not (number := _ANY_NUMBER.fullmatch(part)) or _HAS_POINTS.search(part):
        return False
    key = number["key"].lower().replace(" ", "-")
    if " " in number["key"] and not _is_a_trait(key, pack):
        return False
    cast.settings.append(f"{key}={number['value']}")
    return True


def _is_only_about_life(part: str, line: str) -> bool:
    """Return whether a part's everyday word for hit points gives none, as in `drains 5 life`.

    That is so if the part has other words, or if a surer word gives the hit points in the same line.
    """
    if not _HAS_POINTS.search(part) or _has_sure_points(part):
        return False
    return _has_sure_points(line) or not _has_only_numbers(part)


def _has_sure_points(text: str) -> bool:
    """Return whether a text gives hit points with a word that can mean nothing else, such as `hp`."""
    return any(_SURE_HP.search(points[0]) for points in _HAS_POINTS.finditer(text))


def counted_name(written: str, templates: Collection[str]) -> tuple[str, str]:
    """Return the name of one and how many there are, if several: `guard` and `4`, from `4 guards`."""
    written = name_alone(written)
    first, _, others = written.partition(" ")
    in_words = count_in(first.lower()) if others and first.isalpha() and others.endswith("s") else None
    counted = _COUNTED.fullmatch(f"{in_words} {others}" if in_words else written)
    assert counted
    copies = counted["count"] or counted["copies"] or ""
    copies = "" if copies == "1" else copies
    name = _singular(counted["name"], templates) if copies else counted["name"]
    return name, copies


def read_cast_line(text: str, pack: Pack, templates: Collection[str], *, is_a_player: bool) -> CastLine:
    """Return what a character's line gives. Whatever is not understood becomes their note."""
    written_name, rest = name_and_rest(text)
    name, copies = counted_name(written_name, templates)
    cast = CastLine(capwords(name) if name.isupper() else name[0].upper() + name[1:], copies)
    facts, prose = _first_sentence(rest)
    left = []
    parts = chain.from_iterable(_split_off_weapon(part.strip()) for part in _BETWEEN_PARTS.split(facts))
    for part in filter(None, parts):
        points = _HAS_POINTS.search(part)
        if _is_only_about_life(part, facts):
            left.append(part)
        elif not (_take_part(part, cast, pack) or (is_a_player and _take_any_number(part, cast, pack))):
            is_saved = points and _take_part(points[0], cast, pack)
            left.append(_without_points(part) if is_saved else part)
    cast.settings = list(dict.fromkeys(cast.settings))
    cast.note = ". ".join(filter(None, (", ".join(left), prose)))
    return cast


def says_player(text: str) -> bool:
    """Return whether a character's line marks them as a player."""
    parts = _BETWEEN_PARTS.split(_first_sentence(name_and_rest(text)[1])[0])
    return any(find(part, _PLAYER) for part in parts)


def mentions_hit_points(text: str) -> bool:
    """Return whether a text has a number beside `hp` or the like, as a character's line would."""
    return bool(re.search(rf"(?i)\b({_SHORT_HP})[ :=]+[0-9]|[0-9] ?({_SHORT_HP})\b", text))


def gives_hit_points(text: str) -> bool:
    """Return whether a text has a number or dice beside any word for hit points."""
    return bool(_HAS_POINTS.search(text))


def seems_a_sheet(text: str, is_of_the_party: bool) -> bool:
    """Return whether a note was likely meant as a character, as any item under the party's heading was."""
    return _gives_a_character(text) or (is_of_the_party and text.startswith(("- ", "* ")))
