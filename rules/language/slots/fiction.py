"""The slots that take the fiction of a roll, as in `past the guards, desperate, great effect`."""

import re
from collections.abc import Iterator

from rules.language.references import is_word_of_clock
from rules.language.slots.names import named_in, one_name
from rules.language.slots.sheets import is_condition, is_track
from rules.language.slots.slot import Match, text_of
from rules.language.tallies import tally_called
from rules.language.verb import Context
from rules.language.who import Who, members
from rules.language.words import Words, quote
from rules.model import terms
from rules.model.text import fold

_MORE_DICE = re.compile(r"[+-][0-9]d")
_ARTICLES = terms.Term("the", "el", "la", "a", "an", "un", "una", "her", "his", "their", "its", "su")
_AFTER_AN_OPTION = terms.Term(
    *("effect", "efecto", "position", "posición"),
    *("herself", "himself", "themselves", "and", "y"),
)
_CHANGES_THE_ROLL = (
    terms.QUALIFYING_WORDS,
    terms.THEN,
    terms.ELSE,
    terms.Term("dice", "dados", "die", "dado", "rolled", "saca", "sacó"),
    terms.Term("nothing", "nada", "effect", "efecto"),
)


def _option_at(words: Words, before: str, context: Context) -> tuple[str, int]:
    """Return the option that the next words say, and how many they are. It is "" for `the great door`."""
    pack, word = context.pack, fold(words.peek().raw)
    for name, rule in pack.options.items():
        is_a_verb = bool(rule.uses) and word in (f"{name}es", f"{name}ing")
        if rule.usual is None and (count := words.spell_out(pack.term(name)) or int(is_a_verb)):
            following = words.peek(count).raw if len(words) > count else ","
            if _AFTER_AN_OPTION.matches(following):
                return name, count + 1
            may_be_fiction = (
                is_a_verb or _ARTICLES.matches(before) or (rule.uses and _ARTICLES.matches(following))
            )
            if following == "," or count > 1 or not may_be_fiction:
                return name, count
    return "", 1


def _length_of_an_npc(words: Words, context: Context) -> int:
    """Return how many of the next words name NPCs alone, as `Guard 1` does, or else 0."""
    for count, name in one_name(words, context) if Who().surely_starts(words, context) else ():
        if not any(character.player for character in named_in(name, context)):
            return count
    return 0


def _is_more_than_fiction(words: Words, context: Context) -> bool:
    """Whether the next word is a number, a player, something on a sheet, or a word such as `not`."""
    word = words.peek().raw
    if terms.match(word, _CHANGES_THE_ROLL) or word.endswith(("n't", "n’t")) or re.search('[0-9"=]', word):
        return True
    if terms.SMALL_WORDS.matches(word):
        return False
    name = Words(re.sub("['’]s$", "", word) or word)
    named = Who().first_of(name, context) if Who().surely_starts(name, context) else ()
    return bool(
        any(character.player for character in members(context.scene, named))
        or tally_called(context.scene, word)
        or is_track(None, words, context)
        or (is_condition(words, context) and not word.endswith("ing"))  # `pushing past` is fiction
    )


def _options_and_fiction(words: Words, context: Context) -> tuple[list[str], list[str]] | None:
    """Return the options among all the words that are left, and the rest, if that is only fiction."""
    rest = Words(re.sub("[,:;()]", " , ", text_of(words, len(words))))
    options, fiction, before = list[str](), list[str](), ""
    while rest:
        word = rest.peek().raw
        option, count = (word, 1) if _MORE_DICE.fullmatch(word) else _option_at(rest, before, context)
        if option:
            options.append(option)
        elif length := _length_of_an_npc(rest, context):
            count = length
            fiction += text_of(rest, count).split()
        elif word != ",":
            if _is_more_than_fiction(rest, context):
                return None
            fiction.append(word)
        before = word
        rest.drop(count)
    return options, fiction


def a_rolls_fiction(words: Words, context: Context) -> Iterator[Match]:
    """Take all the words that are left, and write only the options among them."""
    if found := _options_and_fiction(words, context):
        yield len(words), " ".join(found[0])


def fiction_with_a_clock(words: Words, context: Context) -> Iterator[Match]:
    """Take fiction that names one clock, and write its options and the ticks that the game gives for them."""
    ticks = context.pack.clock_ticks
    if not (ticks and (found := _options_and_fiction(words, context))):
        return
    options, fiction = found
    weighty = [word for word in fiction if not terms.SMALL_WORDS.matches(word)]
    counts = {
        clock.name: sum(is_word_of_clock(clock, word) for word in weighty)
        for clock in context.scene.clocks.values()
    }
    named = [name for name, count in counts.items() if count and count == max(counts.values())]
    if len(named) == 1:
        effect = next((option for option in options if option in ticks), next(iter(ticks)))
        said = " ".join(dict.fromkeys((*options, effect)))
        yield len(words), f"{said} then tick {quote(named[0])} {ticks[effect]}"
