"""The slots that take a new sheet, or something on one: a trait, a track, a weapon or a condition."""

import re
from collections.abc import Iterator

from rules.language.new_words import is_known, known_conditions
from rules.language.numbers import is_modifier, is_numeric, starts_copies
from rules.language.sayings import verbs_said_by
from rules.language.slots.names import an_owner, named_in, one_name, several_names
from rules.language.slots.slot import Match, all_the_rest, some_text, taken_by, text_of
from rules.language.traits import TraitName
from rules.language.verb import Context
from rules.language.who import spell_names
from rules.language.words import Words, quote
from rules.model import terms
from rules.model.text import SHORTEST_START, begins, find, fold, has_word
from rules.packs.sheet import spelling_of
from rules.packs.tracks import tracks_of

_PARTICIPLE = re.compile(r"[^\W\d]{2,}(?:ed|ing|[ai]d[oa]s?|ando|iendo)")
# How a verb may end, and how its participles then do.
_VERB_ENDINGS = {
    "": ("ed", "ing"),
    **dict.fromkeys(("s", "es"), ("ed", "ing")),
    "e": ("ed", "ing", "ido", "ida"),
    **dict.fromkeys(("a", "ar"), ("ado", "ada", "ando")),
    **dict.fromkeys(("er", "ir"), ("ido", "ida", "iendo")),
}
_STEM = 4  # the letters that `stun` shares with `stunned`
_DOWN_TO_A_LEVEL = r"(?P<condition>\w+) (?:goes |drops |falls )?(?:down )?to (?:level )?(?P<level>[0-9])"
_HEALS = terms.Term("heals", "se cura", "se cura de", "clears", "recovers from")
_NEW = terms.Term("new", "nuevo", "nueva", "nuevos", "nuevas")
# The words that may lead a newcomer's name, and the flag of `add` that each stands for.
_SIDES = {
    "player": terms.Term("player", "jugador", "jugadora", "pc", "pj"),
    "npc": terms.Term("npc", "pnj"),
    "hidden": terms.Term("hidden", "oculto"),
}
_STATS = (terms.HIT_POINTS, terms.ARMOUR_CLASS, terms.ARMOUR, *terms.SIX_SCORES.values())
_STAT = "|".join(word for term in _STATS for word in term.spellings if " " not in word)
_IS_A_SENTENCE = re.compile(r"\b(?:is|es|has|tiene)\b")
_GIVES_A_STAT = re.compile(rf"\b(?:{_STAT})[ :=]*[0-9]|[0-9] ?(?:de )?(?:{_STAT})\b", re.IGNORECASE)


def without_numbers(words: Words, context: Context) -> Iterator[Match]:
    """Take one word, then two, and so on, as far as the first number."""
    for count, text in some_text(words, context):
        if is_numeric(words.peek(count - 1)):
            return
        yield count, text


def held_weapon(words: Words, context: Context) -> Iterator[Match]:
    """Take a whole word of the name of a weapon that someone here holds."""
    word = words.peek().raw
    held = (weapon for character in context.scene.cast.values() for weapon in character.weapons)
    if not terms.SMALL_WORDS.matches(word) and any(has_word(weapon, word) for weapon in held):
        yield 1, word


def a_side(words: Words, context: Context) -> Iterator[Match]:
    """Take a word such as `pc` as its flag, if a newcomer's name follows. A capital makes it that name."""
    word, rest = words.peek().raw.rstrip(":"), words.after(1)
    is_lowered = word.islower() or words.position == 0
    if not (is_lowered and rest) or starts_copies(rest) or is_setting(rest, context):
        return
    if not (verbs_said_by(rest.peek().raw, context) or rest.peek().raw[:1] in "+-"):
        yield from ((1, flag) for flag, term in _SIDES.items() if term.matches(word))


def a_newcomer(words: Words, context: Context) -> Iterator[Match]:
    """Take all the words, unless the first is one that the language has, as in `new round`."""
    word = words.peek().raw
    is_spoken_for = verbs_said_by(word, context) or terms.match(
        word, (terms.ENCOUNTER, _NEW, *_SIDES.values())
    )
    if not (is_spoken_for or terms.match(word, (terms.TURNS, terms.ROUNDS, terms.DAYS))):
        yield from all_the_rest(words, context)


def a_sheet(words: Words, context: Context) -> Iterator[Match]:
    """Take all the words, if they begin with no verb and nobody's name, and give hit points or a score."""
    text = text_of(words, len(words))
    is_a_stranger = taken_by(a_newcomer, words, context) and not taken_by(several_names, words, context)
    if is_a_stranger and not _IS_A_SENTENCE.search(text) and _GIVES_A_STAT.search(text):
        yield len(words), text


def is_condition(words: Words, context: Context) -> bool:
    """Whether the next word is a known condition."""
    return is_known("condition", words.peek().raw, context)


def borne_condition(words: Words, context: Context) -> Iterator[Match]:
    """Take a condition that some here have, and write their names before it."""
    word, cast = words.peek().raw, context.scene.cast.values()
    if bearers := [character for character in cast if find(word, character.bearing("condition"))]:
        yield 1, f"{spell_names(context.scene, bearers)} {word}"


def is_participle(words: Words, context: Context) -> bool:
    """Whether the next word ends like `stunned` or `aturdido`, and means nothing else in the phrasebook."""
    word = words.peek().raw
    return bool(_PARTICIPLE.fullmatch(word)) and not context.phrasebook.has_word(word)


def inflicted(words: Words, context: Context) -> Iterator[Match]:
    """Take a verb as the condition that it gives: `stunned` for `stun`, and `aturdido` for `aturdir`.

    The condition must be that very verb's participle: `parar` only begins like `paralyzed`.
    """
    word = fold(words.peek().raw)
    forms = {word}
    for ending, of_participles in _VERB_ENDINGS.items():
        if word.endswith(ending):
            forms.update(word.removesuffix(ending) + other for other in of_participles)
    stem = word.removesuffix("s")
    forms.add(f"{stem}{stem[-1:]}ed")
    given = (condition for condition in known_conditions(context) if fold(condition) in forms)
    if len(word) > SHORTEST_START and (found := next(given, None)):
        yield 1, quote(found)


def shaken_off(words: Words, context: Context) -> Iterator[Match]:
    """Take a noun such as `paralysis` as each condition that someone here has, and that begins like it."""
    stem = fold(words.peek().raw)[:_STEM]
    borne = {name for character in context.scene.cast.values() for name in character.bearing("condition")}
    for name in sorted(borne) if len(stem) == _STEM else ():
        if any(fold(spelling).startswith(stem) for spelling in context.pack.term(name).spellings):
            yield 1, quote(name)


def is_trait(words: Words, context: Context) -> bool:
    """Whether the next word is a trait that can be rolled, or the start of one."""
    word, offered = words.peek().raw, TraitName().offered(context)
    is_begun = len(word) > SHORTEST_START and any(begins(trait, word) for trait in offered)
    return not verbs_said_by(word, context) and (is_begun or bool(spelling_of(context.pack, word, offered)))


def trait_as_verb(words: Words, context: Context) -> Iterator[Match]:
    """Take one of the game's usual traits in the third person, such as `prowls` or `studies`."""
    for trait in context.pack.traits.usual:
        if fold(words.peek().raw) in (f"{trait}s", f"{trait}es", f"{trait.removesuffix('y')}ies"):
            yield 1, quote(trait)


def usual_trait(words: Words, context: Context) -> Iterator[Match]:
    """Take the whole of one of the game's usual traits, as its name or in the third person."""
    pack = context.pack
    yield from (
        (1, quote(trait)) for trait in pack.traits.usual if pack.term(trait).matches(words.peek().raw)
    )
    yield from trait_as_verb(words, context)


def _is_called(condition: str, word: str) -> bool:
    """Whether a word is in a condition's name, as `burned` is in `harm (burned)`."""
    return has_word(condition.replace("(", "").replace(")", ""), word)


def lowered_condition(words: Words, context: Context) -> Iterator[Match]:
    """Take all of `Ana's harm goes down to level 1`, and write it as `clear` takes it.

    The `'s` and the verb may be left out. They must have just one such condition above that level.
    """
    for count, name in taken_by(an_owner, words, context) or taken_by(one_name, words, context):
        if not (found := re.fullmatch(_DOWN_TO_A_LEVEL, words.line[words.peek(count - 1).end :].strip())):
            continue
        level = int(found["level"])
        borne = [status for who in named_in(name, context) for status in who.bearing("condition").values()]
        above = [
            one for one in borne if _is_called(one.name, found["condition"]) and (one.level or 0) > level
        ]
        if len(above) == 1:
            yield len(words), f"{name} {quote(above[0].name)} {(above[0].level or 0) - level}"


def healed_condition(words: Words, context: Context) -> Iterator[Match]:
    """Take all of `Ana heals burned`, if she has one such condition, and write it as `clear` takes it."""
    for count, name in taken_by(one_name, words, context):
        rest = words.after(count)
        if len(rest) > 1 and rest.pop_term(_HEALS):
            said = [word.raw for word in rest.ahead(len(rest))]
            borne = [one.name for who in named_in(name, context) for one in who.bearing("condition").values()]
            if len(meant := [one for one in borne if all(_is_called(one, word) for word in said)]) == 1:
                yield len(words), f"{name} {quote(meant[0])}"


def is_track(fills: bool | None, words: Words, context: Context) -> bool:
    """Whether the next word names someone's track that fills, that drains, or for None, either."""
    pack, word = context.pack, words.peek().raw
    tracks = (track for who in context.scene.cast.values() for track in tracks_of(pack, who).values())
    names = [track.name for track in tracks if fills in (None, track.fills)]
    return bool(spelling_of(pack, word, names)) or any(
        begins(name, word) and len(word) > SHORTEST_START for name in names
    )


def is_setting(words: Words, context: Context) -> bool:
    """Whether the next words are an option of `set`, or a trait in use."""
    word = words.peek()
    key = (word.key or word.raw).rstrip("+-")
    if len(words) > 2 and terms.SAVE.matches(words.peek(1).raw) and not is_modifier(words.peek(2)):
        return False  # `dex save 15` is a roll
    if len(words) > 1 and re.fullmatch(r"\+[0-9]+", words.peek(1).raw) and is_track(True, words, context):
        return False  # `stress +2` is marked, as setting it would pass over what a full track does
    options = (context.pack.term(name) for name, rule in context.pack.options.items() if rule.at_once)
    if len(words) > 1 and terms.match(words.peek(1).raw, options):
        return False  # and so is `sway risky`
    verb = next(verb for verb in context.verbs if verb.term.en == "set")
    is_option = any(words.spell_out(param.term) for param in verb.params if param.keyed) or verb.option(key)
    return bool(is_option or spelling_of(context.pack, key, TraitName().in_use(context)))


def _is_a_trait_in_use(words: Words, context: Context) -> bool:
    """Whether someone here has a trait that is called exactly as the next word."""
    return bool(find(words.peek().raw, TraitName().in_use(context)))


def is_score(words: Words, context: Context) -> bool:
    """Whether the next word is a setting other than hit points."""
    is_hit_points = words.spell_out(terms.POINTS) and not _is_a_trait_in_use(words, context)
    return not is_hit_points and is_setting(words, context)


def hit_points(words: Words, context: Context) -> Iterator[Match]:
    """Take the words for hit points, unless someone has a trait of that name."""
    if (count := words.spell_out(terms.HIT_POINTS)) and not _is_a_trait_in_use(words, context):
        yield count, terms.HIT_POINTS.en
