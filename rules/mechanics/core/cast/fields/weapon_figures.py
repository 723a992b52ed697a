"""What follows a weapon's name in a field: its bonus, damage, kind, hand, reach and blows."""

import re
from typing import Any

from msgspec import Struct

from rules.dice.notation import PLAIN_SIGNS, read_amount
from rules.language.new_words import is_known
from rules.language.numbers import Number, Points, is_modifier, sign_of
from rules.language.params import BONUS
from rules.language.references import DamageKind
from rules.language.verb import Context
from rules.language.words import Word, Words, in_quotes
from rules.mechanics.core.cast.arming import Arming, as_saved
from rules.mechanics.core.cast.fields.field import (
    has_a_value_at,
    is_letters,
)
from rules.mechanics.core.cast.fields.weapon_names import is_a_weapon
from rules.model import limits, terms
from rules.model.state import MoreDamage
from rules.model.terms import Term

OFF_HAND = Term(
    *("off", "torpe", "off hand", "otra mano", "otra", "off-hand", "offhand", "left hand", "in the off hand"),
    *("mano izquierda", "mano torpe", "en la otra mano", "en la mano izquierda", "en la izquierda"),
)
MELEE = Term("melee", "cerca", "cuerpo a cuerpo")
RANGED = Term("ranged", "lejos", "a distancia", "distancia")
TO_HIT = Term("to hit", "al ataque", "to hit,", "al ataque,")
BLOWS = Term("times", "veces")
SEVERAL = re.compile(r"[x×][0-9]{1,2}")
_MAIN_HAND = Term("main hand", "mano derecha", "right hand", "mano buena")
DAMAGE = Term("damage", "daño", "dmg", "de daño")
_KIND = Term("kind", "tipo")
_PLUS = Term("+", "más", "plus")
_BRACKET = re.compile(r'[()]|(?:[^()"]|"[^"]*")+')
_ENDS_IN_DICE = re.compile(r".*d[0-9]+")
LONGEST = 16  # words after the name


class Figures(Struct):
    """What follows a weapon's name, as far as it has been read."""

    given: dict[str, Any] = {}  # the fields of an `Arming`
    says_damage: bool = False
    is_bracketed: bool = False
    several: Word | None = None  # the `x2`

    @property
    def has_dice(self) -> bool:
        """Whether its damage is rolled, or stands for dice."""
        return isinstance(self.given["damage"], str) or "dice" in self.given

    @property
    def show_a_weapon(self) -> bool:
        """Whether they say more than a number or dice, and so could be nothing but a weapon's."""
        return self.says_damage or bool(self.given.keys() & {"bonus", "off", "kind", "reach"})


def with_brackets_apart(words: Words) -> Words:
    """Return a copy of the next words, in which each bracket is a word of its own."""
    apart = words.without(len(words))
    for word in reversed(words.ahead(LONGEST)):
        for piece in reversed(list(_BRACKET.finditer(word.raw))):
            apart.push(Word(piece[0], word.start + piece.start()))
    return apart


def _pop_if(words: Words, raw: str) -> bool:
    """Take the next word if it is exactly this, and say whether it was."""
    return bool(words and words.peek().raw == raw and words.pop())


def _is_damage_at(words: Words, index: int) -> bool:
    """Whether the word at an index can be damage: a number or dice, with no sign, slash, `x` or per cent."""
    if not has_a_value_at(words, index) or sign_of(words.peek(index)):
        return False
    return not re.search(r"[0-9]%|[/x×]", words.peek(index).raw)


def _take_damage(words: Words, context: Context) -> int | str:
    """Take a number or dice, with any modifier that is written apart, as in `1d8 + 3`."""
    text = words.pop().raw
    if _ENDS_IN_DICE.fullmatch(text) and words:
        sign = words.peek().raw.translate(PLAIN_SIGNS)
        if sign in ("+", "-") and len(words) > 1 and words.peek(1).raw.isdecimal():
            text += words.pop().raw + words.pop().raw
        elif is_modifier(words.peek()) and not words.without(1).spell_out(TO_HIT):
            text += words.pop().raw
    return as_saved(Points().take(Words(text), context))


def _kind_ahead(words: Words, context: Context) -> bool:
    """Whether the next word is a kind of damage, and not a trait that has a number after it."""
    if not words:
        return False
    word = words.peek()
    if word.key is not None:
        return _KIND.matches(word.key)
    is_a_trait = has_a_value_at(words, 1) and not words.without(2).spell_out(terms.HIT_POINTS)
    return is_letters(word) and not is_a_trait and is_known("kind", word.raw, context)


def _take_kind(words: Words, context: Context) -> str:
    """Take a kind of damage, with or without `kind=`."""
    word = words.pop()
    return DamageKind().read(word.value if word.key else Word(word.raw.lower(), word.start), context)


def _quality_called(word: str, context: Context) -> str:
    """Return the pack's name for a circumstance of a weapon, such as `silvered`, or "" for any other word."""
    pack = context.pack
    return next(
        (name for name, rule in pack.circumstances.items() if rule.weapon and pack.term(name).matches(word)),
        "",
    )


def _take_detail(words: Words, figures: Figures, context: Context) -> bool:
    """Take one thing that may follow a weapon's damage, and say whether there was one."""
    given, word = figures.given, words.peek()
    if words.spell_out(DAMAGE) and not has_a_value_at(words, words.spell_out(DAMAGE)):
        figures.says_damage = words.pop_term(DAMAGE)
    elif hand := next((hand for hand in (OFF_HAND, _MAIN_HAND) if words.pop_term(hand)), None):
        given["off"] = hand is OFF_HAND
    elif reach := next((reach for reach in (MELEE, RANGED) if words.pop_term(reach)), None):
        given["reach"] = reach.en
    elif "bonus" not in given and is_modifier(word) and words.without(1).spell_out(TO_HIT):
        given["bonus"] = BONUS.kind.read(words.pop(), context)
        words.pop_term(TO_HIT)
    elif "times" not in given and (SEVERAL.fullmatch(word.raw) or BLOWS.matches(word.key or "")):
        figures.several = None if words.pop().key else word
        given["times"] = Number(1, limits.BLOWS).parse(word.value.raw.lstrip("x×"))
    elif quality := _quality_called(word.raw, context):
        words.pop()
        given["circumstances"] = tuple(dict.fromkeys((*given.get("circumstances", ()), quality)))
    elif "kind" not in given and _kind_ahead(words, context):
        given["kind"] = _take_kind(words, context)
    elif _PLUS.matches(word.raw) and _is_damage_at(words, 1) and _kind_ahead(words.without(2), context):
        words.pop()
        more = MoreDamage(_take_damage(words, context), _take_kind(words, context))
        given["more"] = (*given.get("more", ()), more)
    else:
        return False
    return True


def _take_bracket(words: Words, figures: Figures, context: Context) -> bool:
    """Take a bracket after the damage, such as `(1d8+3)` or `(off hand)`, and say whether there was one."""
    inside, found = words.without(1), Figures(dict(figures.given))
    if words.peek().raw != "(":
        return False
    if _is_damage_at(inside, 0) and isinstance(figures.given["damage"], int):
        found.given["dice"] = str(read_amount(str(_take_damage(inside, context))))
    while inside and _take_detail(inside, found, context):
        pass
    if not _pop_if(inside, ")"):
        return False
    figures.given = found.given
    words.drop(len(words) - len(inside))
    return True


def take_figures(words: Words, context: Context) -> Figures | None:
    """Take all that follows a weapon's name, or return None if that gives no damage."""
    figures = Figures(is_bracketed=_pop_if(words, "("))
    if words and is_modifier(words.peek()):
        bonus = words.pop()
        says_to_hit = words.pop_term(TO_HIT)
        if len(words) > 1 and words.peek().raw == "," and (says_to_hit or "d" in words.peek(1).raw):
            words.pop()
        figures.is_bracketed = figures.is_bracketed or _pop_if(words, "(")
    else:
        bonus = None
    figures.says_damage = words.pop_term(DAMAGE)
    words.pop_term(terms.TO)
    if not _is_damage_at(words, 0):
        return None
    if bonus:
        if words.without(1).spell_out(terms.HIT_POINTS) and not has_a_value_at(words, 2):
            return None  # as in `luck +2 30 hp`
        figures.given["bonus"] = BONUS.kind.read(bonus, context)
    figures.given["damage"] = _take_damage(words, context)
    while words and (_take_detail(words, figures, context) or _take_bracket(words, figures, context)):
        if figures.is_bracketed and words and words.peek().raw == ",":
            words.pop()
    if figures.is_bracketed:
        if _pop_if(words, ","):
            while words and _take_detail(words, figures, context):
                _pop_if(words, ",")
        if not _pop_if(words, ")"):
            return None
        while words and _take_detail(words, figures, context):
            pass
    if words and words.peek().raw == "," and words.without(1).spell_out(OFF_HAND) > 1:
        words.pop()
        _take_detail(words, figures, context)
    if context.pack.attack.doubles != "dice":
        figures.given.pop("dice", None)
    return figures


def spell_weapon(name: str, arming: Arming | None, context: Context) -> str:
    """Return a weapon as a field that reads back as the same, whatever the sheets hold."""
    language = context.language
    if not arming:
        return f"{in_quotes(name)} {terms.NONE.spoken(language)}"
    parts = [name if name.islower() and name.isalpha() and is_a_weapon(name) else in_quotes(name)]
    if arming.bonus is not None:
        parts.append(f"{arming.bonus:+}")
    parts += [DAMAGE.spoken(language), str(arming.damage).replace(" ", "")]
    if arming.dice:
        parts.append(f"({arming.dice})")
    if arming.kind:
        parts.append(f"{_KIND.spoken(language)}={DamageKind().spell(arming.kind, context)}")
    for more in arming.more or ():
        parts.append(f"+ {more.damage} {_KIND.spoken(language)}={DamageKind().spell(more.kind, context)}")
    if arming.off is not None:
        parts.append((OFF_HAND if arming.off else _MAIN_HAND).spoken(language))
    if arming.reach:
        parts.append((MELEE if arming.reach == MELEE.en else RANGED).spoken(language))
    parts += [context.pack.spoken(name, language) for name in arming.circumstances or ()]
    if arming.times:
        parts.append(f"{BLOWS.spoken(language)}={arming.times}")
    return " ".join(parts)
