"""Traits and hit points as GMs write them: `28 PV`, `Tocar laúd 40%`, `dex save +7` or `hit dice 5d10`."""

import re

from rules.dice.notation import PLAIN_SIGNS
from rules.language.new_words import is_known
from rules.language.numbers import OutOf, is_modifier, is_numeric
from rules.language.verb import Context
from rules.language.who import Who
from rules.language.words import Word, Words
from rules.mechanics.core.cast.fields.field import (
    NAME_WORDS,
    Field,
    follows_a_mark,
    has_a_value_at,
    is_a_rules_trait,
    is_letters,
    is_mark,
    set_off_marks,
    starts_an_option,
    take_match,
)
from rules.mechanics.core.cast.scores import ALSO_WORDS, TRAITS, sheets_named
from rules.model import terms
from rules.model.messages import unclear
from rules.model.pack import Pack
from rules.model.terms import Term
from rules.packs.sheet import is_the_games, spelling_of
from rules.packs.tracks import rule_of

_SAVE = Term(*terms.SAVING_THROW.spellings, "salv")
SAVES = Term("saves", "salvaciones", "saves:", "salvaciones:", "saving throws", "saving throws:")
_SLOTS = ("spell slots", "espacios de conjuro", "slots", "espacios", "espacios de conjuros")
SLOTS = Term(*_SLOTS, *(f"{label}:" for label in _SLOTS))
_INITIATIVE = Term("initiative", "iniciativa", "init", "inic")
# The name under which each is stored, and how it is written.
_PHRASES = (
    (terms.ARMOUR_CLASS.en, Term("armour class", "clase de armadura", "armor class")),
    ("passive perception", Term("passive perception", "passive wisdom")),
    ("percepción pasiva", Term("percepción pasiva", "sabiduría pasiva")),
)
# In a game with spells these are stored under the names that spells use, and elsewhere as they are written.
_OF_A_CASTER = {
    "spell-dc": Term(
        *("spell DC", "CD de conjuros", "spell save DC", "spell save", "CD de conjuro", "CD conjuros"),
        *("CD de salvación de conjuros", "CD de hechizos"),
    ),
    "spell-attack": Term(
        *("spell attack", "ataque de conjuro", "spell attack bonus", "spell attack modifier"),
        *("ataque de conjuros", "ataque con conjuros", "bonificador de ataque de conjuros"),
    ),
    "spell-modifier": Term(
        "spell modifier", "modificador de conjuros", "spellcasting modifier", "spell mod", "aptitud mágica"
    ),
    "caster-level": Term("caster level", "nivel de lanzador"),
    "level": Term("level", "nivel", "lvl", "lv", "niv"),
}
_KEY_FIRST = re.compile(r"(?P<key>[^\W\d_]+)(?P<value>[0-9]+)")
_NUMBER_FIRST = re.compile(r"(?P<value>[0-9]+)(?P<key>[^\W\d_]+)")
_POSSESSIVE = re.compile(r"(?<=s)['\u2019](?= |$)")  # as in `thieves' tools`
_SOME_DICE = re.compile(r"([1-9][0-9]?)d([0-9]{1,3})")
_BY_LEVEL = re.compile(r"[1-9](?:/[1-9]){1,8}")
_ORDINAL = r"(?:st|nd|rd|th|\.?[º°])(?:[ -]level| nivel)?"
_SLOTS_OF_A_LEVEL = (
    re.compile(
        rf"(?:(?:level|nivel) (?=[1-9][: ])|(?=[1-9]{_ORDINAL}))(?P<level>[1-9])(?:{_ORDINAL})?:? "
        r"(?:[x×] ?)?(?P<open>\()?(?P<count>[1-9])(?: slots?| espacios?)?(?(open)\))(?= |$)",
        re.IGNORECASE,
    ),
    re.compile(
        rf"(?P<count>[1-9])(?: ?[x×])? (?:(?:de )?(?:level|nivel) |(?:de )?(?=[1-9]{_ORDINAL}))"
        rf"(?P<level>[1-9])(?:{_ORDINAL})?(?= |$)",
        re.IGNORECASE,
    ),
)
_EACH = Term("each", "cada uno", "apiece", "cada una")
_LONGEST_PHRASE = 5


def trait_called(written: str, pack: Pack) -> str:
    """Return the name under which a written trait is stored, if the language or the game has it, or ""."""
    if _INITIATIVE.matches(written) and is_the_games(pack, _INITIATIVE.en):
        return _INITIATIVE.en
    first, _, rest = written.partition(" ")
    if rest and (phrase := next((name for name, term in _PHRASES if term.matches(written)), "")):
        return phrase
    if of_a_caster := next((name for name, term in _OF_A_CASTER.items() if term.matches(written)), ""):
        return of_a_caster if pack.has("spells") else written if rest else ""
    if rest and pack.traits.save_endings:
        score = first if _SAVE.matches(rest) else written.split()[-1] if _SAVE.matches(first) else ""
        if terms.is_usual_trait(score):
            return score.lower() + pack.traits.save_endings[0]
    joined = _POSSESSIVE.sub("", written.lower()).replace(" ", "-")
    return terms.canonical(joined) if is_a_rules_trait(joined, pack) or terms.XP.matches(joined) else ""


def _length_of_stat(words: Words) -> int:
    """Return how many of the next words name something that its number may come before, as `hp` does."""
    if length := words.spell_out(terms.HIT_POINTS) or words.spell_out(terms.ARMOUR):
        return length
    word = words.peek().raw if words else ""
    is_also_a_word = not word.isupper() and (word.lower() in ALSO_WORDS or terms.SMALL_WORDS.matches(word))
    return int(terms.ARMOUR_CLASS.matches(word) or (terms.is_usual_trait(word) and not is_also_a_word))


def number_first(words: Words, context: Context) -> Field | None:
    """Find `28 PV`, `8 de fuerza` or `8 hp each`, but not `2 hp 14`, where the word has its own number."""
    if not has_a_value_at(words, 0) or is_modifier(words.peek()):
        return None
    rest = words.without(1)
    lead = int(len(rest) > 1 and rest.peek().raw == "de" and rest.pop_term(terms.OF))
    if not (length := _length_of_stat(rest)):
        return None
    key = " ".join(word.raw for word in rest.ahead(length))
    rest.drop(length)
    if rest and _starts_a_value(rest) and not number_first(rest, context):
        return None
    goes_on = rest and is_letters(rest.peek()) and not starts_an_option(rest, context)
    is_sure = bool(lead) or not (terms.HEALTH.matches(key) and goes_on)  # `2 life stealers`
    return Field(1 + lead + length + rest.spell_out(_EACH), pair=(key.lower(), words.peek()), is_sure=is_sure)


def _starts_a_value(words: Words) -> bool:
    """Whether the next words can be what a key is set to: `5`, `= 5`, `to 5` or `none`."""
    word = words.peek().raw
    is_led_in = terms.TO.matches(word) and has_a_value_at(words, 1)
    return has_a_value_at(words, 0) or is_led_in or "=" in word[:2] or terms.NONE.matches(word)


def run_together(words: Words, context: Context) -> Field | None:
    """Find `59hp` or `hp59`."""
    word = words.peek()
    found = _KEY_FIRST.fullmatch(word.raw) or _NUMBER_FIRST.fullmatch(word.raw)
    if not (found and _length_of_stat(Words(found["key"]))):
        return None
    if words.starts_loose_assignment() or is_known("trait", word.raw, context):
        return None
    return Field(1, pair=(found["key"].lower(), Word(found["value"], word.start + found.start("value"))))


def saves(words: Words, context: Context) -> Field | None:
    """Find a list such as `saves str +7, con +6`."""
    endings, length = context.pack.traits.save_endings, words.spell_out(SAVES)
    entries, rest = {}, words.without(length)
    while length and endings and len(rest) > 1 and terms.is_usual_trait(rest.peek().raw):
        if not is_modifier(rest.peek(1)):
            break
        score, bonus = rest.pop().raw.lower(), int(rest.pop().raw.translate(PLAIN_SIGNS))
        entries[TRAITS, score + endings[0]] = f"{bonus:+}"
        length = len(words) - len(rest)
        if rest and rest.peek().raw == ",":
            rest.pop()
    return Field(length, entries) if entries else None


def slots_by_level(words: Words, context: Context) -> Field | None:
    """Find `slots: 1st 4, 2nd 3` or `espacios: 4 de nivel 1`, which gives a full track for each level."""
    if not (context.pack.has("spells") and (length := words.spell_out(SLOTS))):
        return None
    entries, rest = {}, words.without(length)
    set_off_marks(rest, context, len(rest))
    while found := next(filter(None, (take_match(form, rest) for form in _SLOTS_OF_A_LEVEL)), None):
        entries[TRAITS, f"slots{found['level']}"] = OutOf(int(found["count"]), int(found["count"]))
        length = sum(word.start < rest.position for word in words.ahead(len(words)))
        if rest and (is_mark(rest.peek()) or terms.AND.matches(rest.peek().raw)):
            rest.pop()
    return Field(length, entries) if entries else None


def slots(words: Words, context: Context) -> Field | None:
    """Find `spell slots 4/3/2`, which gives a full track for each level."""
    length = words.spell_out(SLOTS)
    if not (length and len(words) > length and _BY_LEVEL.fullmatch(words.peek(length).raw)):
        return None
    numbers = [int(number) for number in words.peek(length).raw.split("/")]
    if len(numbers) == 2 and numbers[0] <= numbers[1]:  # that could be so many out of a maximum
        return None
    if len(numbers) == 2 and not context.pack.find("slots1", context.pack.tracks):
        return None
    counts = enumerate(numbers, 1)
    return Field(length + 1, {(TRAITS, f"slots{level}"): OutOf(count, count) for level, count in counts})


def _words_before_a_number(words: Words) -> list[str]:
    """Return the few plain words that come before the next number, or none if something else comes first."""
    name: list[str] = []
    for word in words.ahead(_LONGEST_PHRASE + 1):
        if is_numeric(word):
            return name
        if not is_letters(Word(_POSSESSIVE.sub("", word.raw), word.start)):
            break
        name.append(word.raw)
    return []


def rules_trait(words: Words, context: Context) -> Field | None:
    """Find a trait that the language or the game has: `FUE 5`, `dex save +7` or `sleight of hand +5`."""
    name, pack = _words_before_a_number(words), context.pack
    if not (name and (key := trait_called(" ".join(name), pack))):
        return None
    value = words.peek(len(name))
    dice = _SOME_DICE.fullmatch(value.raw) if pack.find(key, pack.tracks) else None
    if dice:  # `hit dice 5d10` are five to spend
        given: dict[tuple[str, str], object] = {(TRAITS, key): OutOf(int(dice[1]), int(dice[1]))}
        if die := rule_of(pack, key).die:
            given[TRAITS, die] = int(dice[2])
        return Field(len(name) + 1, given)
    if key == _INITIATIVE.en and value.raw.isdecimal() and "who" in context.args and not context.by_id:
        as_a_bonus = f"{words.line[: value.start]}+{words.line[value.start :]}"
        in_the_order = context.line("initiative", Who().spell(context.args["who"], context), value.raw)
        return Field(len(name) + 1, refusal=unclear(in_the_order, as_a_bonus))
    is_sure = len(name) > 1 or is_modifier(value) or key == _INITIATIVE.en
    return Field(len(name) + 1, pair=(key, value), is_sure=is_sure)


def own_trait(words: Words, context: Context) -> Field | None:
    """Find a trait of the GM's own that has several words: a known one, or a new one that is a percentage."""
    name = _words_before_a_number(words)
    if not 1 < len(name) <= NAME_WORDS:
        return None
    key, value = " ".join(name), words.peek(len(name))
    held = [trait for sheet in sheets_named(context) for trait in sheet.traits]
    if hyphenated := spelling_of(context.pack, "-".join(name), held):
        return Field(len(name) + 1, pair=(hyphenated, value))
    if is_known("trait", key, context):
        return Field(len(name) + 1, pair=(key, value))
    if not value.raw.endswith("%") or any(
        is_understood(words.without(index), context) for index in range(len(name))
    ):
        return None
    return Field(len(name) + 1, pair=(key, value), is_sure=follows_a_mark(words))


def is_understood(words: Words, context: Context) -> bool:
    """Whether the next word means something by itself, and so is no part of a longer name."""
    word = words.peek()
    if terms.SMALL_WORDS.matches(word.raw) and not has_a_value_at(words, 1):
        return False
    return is_mark(word) or starts_an_option(words, context) or is_a_rules_trait(word.raw, context.pack)
