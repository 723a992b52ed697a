"""A weapon as a field: `knife 3`, `Estoque (daño 5)`, `dagger 3 off hand` or `longsword +7 1d8+6 x2`."""

from rules.language.new_words import is_known
from rules.language.numbers import Copies, is_modifier, sign_of
from rules.language.verb import Context
from rules.language.words import Word, Words, in_quotes, quote
from rules.mechanics.core.cast.arming import Arming
from rules.mechanics.core.cast.fields.field import (
    AND,
    CARRIES,
    NAME_WORDS,
    Field,
    follows_a_mark,
    has_a_value_at,
    is_letters,
)
from rules.mechanics.core.cast.fields.traits import is_understood
from rules.mechanics.core.cast.fields.weapon_figures import (
    BLOWS,
    DAMAGE,
    LONGEST,
    Figures,
    take_figures,
    with_brackets_apart,
)
from rules.mechanics.core.cast.fields.weapon_names import (
    begins_with_a_weapon,
    describes_a_weapon,
    is_a_weapon,
    is_carried_by_the_handful,
)
from rules.mechanics.core.cast.scores import WEAPONS, sheets_named
from rules.model import terms
from rules.model.messages import Refusal, unclear
from rules.model.records import replace
from rules.model.terms import Term
from rules.model.text import check_name, find

UNNAMED = Term("weapon", "arma")

_ARTICLE = Term("a", "un", "an", "una")
# Dice after these are no weapon's.
_NO_WEAPON = Term("heals", "cura", "heal", "curar", "gold", "oro", "gp", "po", "mp", "loot", "botín", "hd")


def _name_ahead(words: Words, context: Context) -> list[Word]:
    """Return the words that would be a weapon's name: one in quotes, or a few that mean nothing else."""
    if words.peek().quoted:
        return [words.peek()] if words.peek().key is None else []
    name: list[Word] = []
    for index, word in enumerate(words.ahead(NAME_WORDS + 1)):
        rest = words.without(index)
        if not is_letters(word) or has_a_value_at(rest, 0) or rest.spell_out(DAMAGE):
            break
        if terms.NONE.matches(word.raw) or is_understood(rest, context):
            break
        if terms.SMALL_WORDS.matches(word.raw) and has_a_value_at(rest, 1):
            break
        name.append(word)
    is_a_name = name and len(name) <= NAME_WORDS and not terms.SMALL_WORDS.matches(name[0].raw)
    return name if is_a_name else []


def _starts_with_an_article(words: Words) -> bool:
    """Whether the next word is the `un` of `un hacha 4`, and not the end of a name, as in `Guard A`."""
    if len(words) < 3 or not _ARTICLE.matches(words.peek().raw) or _ARTICLE.matches(words.peek(1).raw):
        return False
    before = "".join(words.line[: words.position].split()[-1:])
    is_led_in = follows_a_mark(words) or terms.match(before, (CARRIES, AND))
    return bool(is_led_in) or words.peek().raw in ("un", "una")


def _is_held(name: str, context: Context) -> bool:
    """Whether a sheet that the command names has a weapon of this name."""
    return any(find(name, sheet.weapons) for sheet in sheets_named(context))


def weapon(words: Words, context: Context) -> Field | None:
    """Find a weapon. Its name is a familiar one or is in the campaign, or else its figures show it."""
    if not context.pack.health or has_a_value_at(words, 0):
        return None
    if words.spell_out(DAMAGE) == 1:
        return _unnamed(words, context)
    if _starts_with_an_article(words) and (found := weapon(words.without(1), context)):
        return replace(found, length=found.length + 1)
    written = _name_ahead(words, context)
    if not written or len(words) == len(written):
        return None
    name = written[0].text if written[0].quoted else " ".join(word.raw.lower() for word in written)
    if not name.strip():
        return None
    rest = words.without(len(written))
    if rest.spell_out(terms.NONE) and (_is_held(name, context) or (context.by_id and written[0].quoted)):
        return Field(len(written) + 1, {(WEAPONS, name): None})
    apart = with_brackets_apart(rest)
    last = apart.ahead(len(apart))[-1] if apart else rest.peek()
    figures = take_figures(apart, context)
    is_familiar = is_a_weapon(name.split()[-1]) or begins_with_a_weapon(name.split())
    if not figures:
        return _without_damage(name, written, rest, context) if is_familiar else None
    is_in_use = (len(written) > 1 or not is_familiar) and is_known("weapon", name, context)
    is_rolled = figures.has_dice and (len(written) == 1 and not _NO_WEAPON.matches(name))
    if not (is_familiar or is_in_use or is_rolled or figures.show_a_weapon):
        return None
    end = apart.position if apart else last.end
    length = sum(word.start < end for word in words.ahead(NAME_WORDS + LONGEST))
    if words.peek(length - 1).end > end:  # it stopped inside a word, as in `(1d6+2)*2`
        return None
    is_plain = not (figures.has_dice or figures.show_a_weapon)
    doubt = _doubt_of_a_trait(name, words, length, context) if is_plain else None
    if is_plain and not doubt:
        doubt = _doubt_of_a_count(name, words, length, context)
    if not (is_familiar or is_in_use or written[0].quoted):
        doubt = _doubt_of_the_name(written, figures, words, context)
    return Field(
        length,
        {(WEAPONS, check_name(name)): Arming(**figures.given)},
        is_sure=_is_no_name(written, figures, is_in_use=is_in_use) or follows_a_mark(words),
        refusal=doubt or _doubt_of_copies(figures, words, length, context),
    )


def _is_no_name(written: list[Word], figures: Figures, *, is_in_use: bool) -> bool:
    """Whether a weapon's first word cannot be the end of its bearer's name, as `rat` is in `rat bite 3`."""
    first = written[0].raw
    begins_so = begins_with_a_weapon([word.raw for word in written]) or describes_a_weapon(first)
    if len(written) > 1 and not (is_in_use or begins_so):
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
    if not (figures := take_figures(apart, context)):
        return None
    name = UNNAMED.es if find(words.peek().raw, [DAMAGE.es]) else UNNAMED.en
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
    number, damage = words.peek(length - 1).raw, DAMAGE.spoken(context.language)
    readings = (f"{quote(name)}={number}", f"{quote(name)} {damage} {number}")
    return unclear(*(_with_instead(words, length, text) for text in readings))


def _doubt_of_a_count(name: str, words: Words, length: int, context: Context) -> Refusal | None:
    """Return the refusal of `set Ana javelins 4`, which may be their damage or how many she has."""
    if (
        context.by_id
        or "name" in context.args
        or _is_held(name, context)
        or not is_carried_by_the_handful(name)
    ):
        return None
    number, language = words.peek(length - 1).raw, context.language
    readings = (f"{CARRIES.spoken(language)} {number} {name}", f"{name} {DAMAGE.spoken(language)} {number}")
    return unclear(*(_with_instead(words, length, text) for text in readings))


def _doubt_of_the_name(
    written: list[Word], figures: Figures, words: Words, context: Context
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


def _doubt_of_copies(figures: Figures, words: Words, length: int, context: Context) -> Refusal | None:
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
