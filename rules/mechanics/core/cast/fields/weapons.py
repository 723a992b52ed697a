"""A weapon as a field: `knife 3`, `Estoque (daño 5)`, `dagger 3 off hand` or `longsword +7 1d8+6 x2`."""

import re
from typing import Any

from msgspec import Struct

from rules.dice.notation import PLAIN_SIGNS, read_amount
from rules.language.new_words import is_known
from rules.language.numbers import Copies, Number, Points, is_modifier, sign_of
from rules.language.params import BONUS
from rules.language.references import DamageKind
from rules.language.verb import Context
from rules.language.words import Word, Words, in_quotes, quote
from rules.mechanics.core.cast.arming import Arming, as_saved
from rules.mechanics.core.cast.fields.field import (
    NAME_WORDS,
    Field,
    follows_a_mark,
    has_a_value_at,
    is_letters,
)
from rules.mechanics.core.cast.fields.traits import is_understood
from rules.mechanics.core.cast.fields.weapon_names import describes_a_weapon, is_a_weapon
from rules.mechanics.core.cast.scores import WEAPONS, sheets_named
from rules.model import limits, terms
from rules.model.messages import Refusal, unclear
from rules.model.state import MoreDamage
from rules.model.terms import Term
from rules.model.text import check_name, find

OFF_HAND = Term(
    *("off", "torpe", "off hand", "otra mano", "otra", "off-hand", "offhand", "left hand", "in the off hand"),
    *("mano izquierda", "mano torpe", "en la otra mano", "en la mano izquierda", "en la izquierda"),
)
MELEE = Term("melee", "cerca", "cuerpo a cuerpo")
RANGED = Term("ranged", "lejos", "a distancia", "distancia")
TO_HIT = Term("to hit", "al ataque", "to hit,", "al ataque,")
BLOWS = Term("times", "veces")
SEVERAL = re.compile(r"[x×][0-9]{1,2}")
UNNAMED = Term("weapon", "arma")

_MAIN_HAND = Term("main hand", "mano derecha", "right hand", "mano buena")
_DAMAGE = Term("damage", "daño", "dmg", "de daño")
_KIND = Term("kind", "tipo")
_PLUS = Term("+", "más", "plus")
# Dice after these are no weapon's.
_NO_WEAPON = Term("heals", "cura", "heal", "curar", "gold", "oro", "gp", "po", "mp", "loot", "botín", "hd")
_BRACKET = re.compile(r'[()]|(?:[^()"]|"[^"]*")+')
_ENDS_IN_DICE = re.compile(r".*d[0-9]+")
_LONGEST = 16  # words after the name


class _Figures(Struct):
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


def _name_ahead(words: Words, context: Context) -> list[Word]:
    """Return the words that would be a weapon's name: one in quotes, or a few that mean nothing else."""
    if words.peek().quoted:
        return [words.peek()] if words.peek().key is None else []
    name: list[Word] = []
    for index, word in enumerate(words.ahead(NAME_WORDS + 1)):
        rest = words.without(index)
        if not is_letters(word) or has_a_value_at(rest, 0) or rest.spell_out(_DAMAGE):
            break
        if terms.NONE.matches(word.raw) or is_understood(rest, context):
            break
        name.append(word)
    is_a_name = name and len(name) <= NAME_WORDS and not terms.SMALL_WORDS.matches(name[0].raw)
    return name if is_a_name else []


def _with_brackets_apart(words: Words) -> Words:
    """Return a copy of the next words, in which each bracket is a word of its own."""
    apart = words.without(len(words))
    for word in reversed(words.ahead(_LONGEST)):
        for piece in reversed(list(_BRACKET.finditer(word.raw))):
            apart.push(Word(piece[0], word.start + piece.start()))
    return apart


def _pop_if(words: Words, raw: str) -> bool:
    """Take the next word if it is exactly this, and say whether it was."""
    return bool(words and words.peek().raw == raw and words.pop())


def _is_damage_at(words: Words, index: int) -> bool:
    """Whether the word at an index can be damage: a number or dice, with no sign, slash or per cent."""
    if not has_a_value_at(words, index) or sign_of(words.peek(index)):
        return False
    return not re.search(r"[0-9]%|/", words.peek(index).raw)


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


def _take_detail(words: Words, figures: _Figures, context: Context) -> bool:
    """Take one thing that may follow a weapon's damage, and say whether there was one."""
    given, word = figures.given, words.peek()
    if words.spell_out(_DAMAGE) and not has_a_value_at(words, words.spell_out(_DAMAGE)):
        figures.says_damage = words.pop_term(_DAMAGE)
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
    elif "kind" not in given and _kind_ahead(words, context):
        given["kind"] = _take_kind(words, context)
    elif _PLUS.matches(word.raw) and _is_damage_at(words, 1) and _kind_ahead(words.without(2), context):
        words.pop()
        more = MoreDamage(_take_damage(words, context), _take_kind(words, context))
        given["more"] = (*given.get("more", ()), more)
    else:
        return False
    return True


def _take_bracket(words: Words, figures: _Figures, context: Context) -> bool:
    """Take a bracket after the damage, such as `(1d8+3)` or `(off hand)`, and say whether there was one."""
    inside, found = words.without(1), _Figures(dict(figures.given))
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


def _take_figures(words: Words, context: Context) -> _Figures | None:
    """Take all that follows a weapon's name, or return None if that gives no damage."""
    figures = _Figures(is_bracketed=_pop_if(words, "("))
    if words and is_modifier(words.peek()):
        bonus = words.pop()
        says_to_hit = words.pop_term(TO_HIT)
        if len(words) > 1 and words.peek().raw == "," and (says_to_hit or "d" in words.peek(1).raw):
            words.pop()
        figures.is_bracketed = figures.is_bracketed or _pop_if(words, "(")
    else:
        bonus = None
    figures.says_damage = words.pop_term(_DAMAGE)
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
    if context.pack.attack.doubles != "dice":
        figures.given.pop("dice", None)
    return figures


def _is_held(name: str, context: Context) -> bool:
    """Whether a sheet that the command names has a weapon of this name."""
    return any(find(name, sheet.weapons) for sheet in sheets_named(context))


def weapon(words: Words, context: Context) -> Field | None:
    """Find a weapon. Its name is a familiar one or is in the campaign, or else its figures show it."""
    if not context.pack.health or has_a_value_at(words, 0):
        return None
    if words.spell_out(_DAMAGE) == 1:
        return _unnamed(words, context)
    written = _name_ahead(words, context)
    if not written or len(words) == len(written):
        return None
    name = written[0].text if written[0].quoted else " ".join(word.raw.lower() for word in written)
    rest = words.without(len(written))
    if rest.spell_out(terms.NONE) and (_is_held(name, context) or (context.by_id and written[0].quoted)):
        return Field(len(written) + 1, {(WEAPONS, name): None})
    apart = _with_brackets_apart(rest)
    last = apart.ahead(len(apart))[-1] if apart else rest.peek()
    figures = _take_figures(apart, context)
    is_familiar = is_a_weapon(written[0].text) or is_a_weapon(written[-1].text)
    if not figures:
        return _without_damage(name, written, rest, context) if is_familiar else None
    is_in_use = (len(written) > 1 or not is_familiar) and is_known("weapon", name, context)
    is_rolled = figures.has_dice and (len(written) == 1 and not _NO_WEAPON.matches(name))
    if not (is_familiar or is_in_use or is_rolled or figures.show_a_weapon):
        return None
    end = apart.position if apart else last.end
    length = sum(word.start < end for word in words.ahead(NAME_WORDS + _LONGEST))
    is_plain = not (figures.has_dice or figures.show_a_weapon)
    doubt = _doubt_of_a_trait(name, words, length, context) if is_plain else None
    if not (is_familiar or is_in_use or written[0].quoted):
        doubt = _doubt_of_the_name(written, figures, words, context)
    return Field(
        length,
        {(WEAPONS, check_name(name)): Arming(**figures.given)},
        is_sure=_is_no_name(written, figures, is_in_use=is_in_use) or follows_a_mark(words),
        refusal=doubt or _doubt_of_copies(figures, words, length, context),
    )


def _is_no_name(written: list[Word], figures: _Figures, *, is_in_use: bool) -> bool:
    """Whether a weapon's first word cannot be the end of its bearer's name, as `rat` is in `rat bite 3`."""
    first = written[0].raw
    if len(written) > 1 and not (is_in_use or is_a_weapon(first) or describes_a_weapon(first)):
        return False
    if len(written) > 1 and is_a_weapon(first) and is_a_weapon(written[-1].raw):  # `add iron fist club 3`
        return False
    is_familiar = is_in_use or is_a_weapon(first) or is_a_weapon(written[-1].raw)
    is_more_than_a_number = figures.has_dice or figures.show_a_weapon  # `add Black Knife 3` is a name
    return first.islower() or figures.says_damage or (is_familiar and is_more_than_a_number)


def _unnamed(words: Words, context: Context) -> Field | None:
    """Find the `damage 2` of a new sheet, which gives a weapon that has no name of its own."""
    if "name" not in context.args and not _is_in_a_name(context):
        return None
    if any(find(words.peek().raw, sheet.traits) for sheet in sheets_named(context)):
        return None
    apart = words.without(0)
    if not (figures := _take_figures(apart, context)):
        return None
    name = UNNAMED.es if find(words.peek().raw, [_DAMAGE.es]) else UNNAMED.en
    length = len(words) - len(apart)
    doubt = _doubt_of_copies(figures, words, length, context)
    return Field(length, {(WEAPONS, name): Arming(**figures.given)}, refusal=doubt)


def _is_in_a_name(context: Context) -> bool:
    """Whether the name of a new sheet is still being read."""
    return bool(context.verb and context.verb.params[0].kind.free_text and not context.args)


def _without_damage(name: str, written: list[Word], rest: Words, context: Context) -> Field | None:
    """Return the refusal of `axe +2`, which would otherwise pass for a trait, or None for anything else."""
    if not is_modifier(rest.peek()) or any(find(name, sheet.traits) for sheet in sheets_named(context)):
        return None
    refusal = Refusal("Give the damage too, as in {weapon} {bonus} 1d8.", weapon=name, bonus=rest.peek().raw)
    return Field(len(written) + 1, is_sure=len(written) == 1 and written[0].raw.islower(), refusal=refusal)


def _with_instead(words: Words, length: int, text: str) -> str:
    """Return the whole line, with a text in place of the next few words."""
    return words.line[: words.position] + text + words.line[words.peek(length - 1).end :]


def _doubt_of_a_trait(name: str, words: Words, length: int, context: Context) -> Refusal | None:
    """Return the refusal of `bow 50` for someone who has a trait of that name, and no such weapon."""
    if _is_held(name, context) or not any(find(name, sheet.traits) for sheet in sheets_named(context)):
        return None
    number, damage = words.peek(length - 1).raw, _DAMAGE.spoken(context.language)
    readings = (f"{quote(name)}={number}", f"{quote(name)} {damage} {number}")
    return unclear(*(_with_instead(words, length, text) for text in readings))


def _doubt_of_the_name(
    written: list[Word], figures: _Figures, words: Words, context: Context
) -> Refusal | None:
    """Return the refusal of `add giant rat damage 2`, where an unfamiliar weapon may be part of the name."""
    if list(context.args) != ["name"] or follows_a_mark(words) or figures.is_bracketed:
        return None
    before, first = words.line[: words.position].rstrip(), written[0].raw
    name = next(reversed(before.split()), "")
    is_set_off = name.endswith('"') or terms.SMALL_WORDS.matches(name) or len(written) > 1
    may_be_a_count = first.endswith("s") and not figures.show_a_weapon  # `add Dire wolves 1d4`
    if is_set_off or not (name.islower() or figures.says_damage or may_be_a_count):
        return None
    rest = words.line[written[0].end :].strip()
    otherwise = f" x{rest}" if may_be_a_count else f", {UNNAMED.spoken(context.language)} {rest}"
    return unclear(f"{before}, {first} {rest}", f"{before} {first}{otherwise}")


def _doubt_of_copies(figures: _Figures, words: Words, length: int, context: Context) -> Refusal | None:
    """Return the refusal of `add Orc axe 5 x3`, which may be three blows or three orcs.

    In a list with commas, the count is plainly the weapon's.
    """
    params = context.verb.params if context.verb else ()
    can_be_copies = any(isinstance(param.kind, Copies) and param.name not in context.args for param in params)
    is_listed = follows_a_mark(words) or len(words) > length or figures.is_bracketed
    if not (figures.several and can_be_copies) or is_listed or context.args.get("player"):
        return None
    before, count = words.line[: figures.several.start].rstrip(), figures.several.raw[1:]
    after = words.line[figures.several.end :]
    return unclear(f"{before}, x{count}{after}", f"{before} {BLOWS.spoken(context.language)}={count}{after}")


def check_not_a_weapon(key: str, words: Words, context: Context) -> None:
    """Refuse `knife=3` for someone who holds a knife, with both spellings. In quotes, the key is a trait."""
    value = words.peek()
    before = words.line[: value.start].rstrip(" =")
    held = [sheet.weapons[name] for sheet in sheets_named(context) if (name := find(key, sheet.weapons))]
    if not (held and before.endswith(key)) or context.by_id:
        return
    start, rest, sign = before.removesuffix(key), words.line[value.start :], sign_of(value)
    if sign.endswith("="):
        raise unclear(f"{start}{in_quotes(key)}{rest}", f"{start}{key} {held[0].damage}{sign[0]}{rest[2:]}")
    raise unclear(f"{start}{in_quotes(key)}={rest}", f"{start}{key} {rest}")


def spell_weapon(name: str, arming: Arming | None, context: Context) -> str:
    """Return a weapon as a field that reads back as the same, whatever the sheets hold."""
    language = context.language
    if not arming:
        return f"{in_quotes(name)} {terms.NONE.spoken(language)}"
    parts = [name if name.islower() and name.isalpha() and is_a_weapon(name) else in_quotes(name)]
    if arming.bonus is not None:
        parts.append(f"{arming.bonus:+}")
    parts += [_DAMAGE.spoken(language), str(arming.damage).replace(" ", "")]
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
    if arming.times:
        parts.append(f"{BLOWS.spoken(language)}={arming.times}")
    return " ".join(parts)
