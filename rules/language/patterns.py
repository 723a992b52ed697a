"""Matching a line against a pattern of words, such as `<who> is|está <condition> <rest>`."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rules.language.durations import SECONDS, Time, length_ahead
from rules.language.numbers import is_modifier, is_numeric, looks_like_amount
from rules.language.references import CLOCK, PLACE, RUNNING_ACTION, is_a_rules_word
from rules.language.sayings import EVERYDAY_CONDITIONS, verbs_said_by
from rules.language.traits import TraitName
from rules.language.verb import Context, Kind
from rules.language.who import Who
from rules.language.words import Words, quote
from rules.model import terms
from rules.model.messages import Refusal
from rules.model.text import SHORTEST_START, begins, find
from rules.packs.sheet import spelling_of
from rules.packs.tracks import tracks_of

Filled = dict[str, str]  # what to write for each slot, and for each choice of words
Match = tuple[int, str]  # how many words, and what to write for them

_PARTICIPLE = re.compile(r"[^\W\d]{2,}(?:ed|ing|[ai]d[oa]s?|ando|iendo)")
_THE = terms.Term("the", "el", "la", "los", "las")
_MOST_PASSED_OVER = 4


def matches(pattern: str, line: str, context: Context) -> Iterator[Filled]:
    """A token is a `<slot>`, or words with `|` between them. In square brackets, it may be left out."""
    return _matches(pattern.split(), Words(line), context)


def _matches(tokens: Sequence[str], words: Words, context: Context) -> Iterator[Filled]:
    if not tokens:
        if not words:
            yield {}
        return
    token = tokens[0].strip("[]")
    ways = list(_ways(token, words, context)) if words else []
    if tokens[0] != token:
        ways.append((0, ""))
    for count, text in ways:
        for rest in _matches(tokens[1:], words.after(count), context):
            yield rest | {token.strip("<>"): text} if token.startswith("<") or "|" in token else rest


def _ways(token: str, words: Words, context: Context) -> list[Match]:
    if not token.startswith("<"):
        return [(1, said)] if (said := find(words.peek().raw.rstrip(","), token.split("|"))) else []
    slot, rest = token.strip("<>2"), words.line[words.position :]
    if (slot, rest) not in context.slots:  # most phrases begin alike
        context.slots[slot, rest] = list(_SLOTS[slot](words, context))
    return context.slots[slot, rest]


def _text_of(words: Words, count: int) -> str:
    return words.line[words.position : words.peek(count - 1).end]


def _rest(words: Words, context: Context) -> Iterator[Match]:
    yield len(words), _text_of(words, len(words))


def _text(words: Words, context: Context) -> Iterator[Match]:
    return ((count, _text_of(words, count)) for count in range(1, len(words) + 1))


def _some(words: Words, context: Context) -> Iterator[Match]:
    """A few words, without the small ones at either end."""
    for count in range(1, min(len(words), _MOST_PASSED_OVER) + 1):
        kept = [each.raw for each in words.ahead(count)]
        while kept and terms.SMALL_WORDS.matches(kept[-1]) and kept[-1] != "con":
            kept.pop()
        while len(kept) > 1 and terms.SMALL_WORDS.matches(kept[0]):
            kept.pop(0)
        yield count, " ".join(kept)


def _one(words: Words, context: Context) -> Iterator[Match]:
    """A name, a group or a list with commas. A number after a group is one of it, if there is such a one."""
    rest, kind = words.after(0), Who()
    if len(rest) > 1 and rest.spell_out(_THE) and not kind.runs_on(rest, context):
        rest.pop()
    first = rest.peek().raw
    is_common = terms.SMALL_WORDS.matches(first) or is_a_rules_word(first, context.pack)
    if is_common and not (terms.ALL.matches(first) or kind.runs_on(rest, context)):
        return
    if looks_like_amount(rest.peek()) and not kind.surely_starts(rest, context):
        return
    try:
        ids = kind.take(rest, Context(context.scene, numbers_name=True))
    except Refusal:
        return
    yield len(words) - len(rest), kind.spell(ids, context)


def _who(words: Words, context: Context) -> Iterator[Match]:
    """As many as follow each other, with `and` or with nothing between them."""
    for count, names in _ways("<one>", words, context):
        rest = words.after(count)
        joined = rest.pop_term(terms.AND)
        more = (
            next(_who(rest, context), None)
            if rest and (joined or Who().surely_starts(rest, context))
            else None
        )
        if not more:
            yield count, names
        else:
            is_filler = terms.ALL.matches(names) and not joined  # as in `all guards`
            yield len(words) - len(rest) + more[0], more[1] if is_filler else f"{names},{more[1]}"


def _named(kind: Kind) -> Callable[[Words, Context], Iterator[Match]]:
    def slot(words: Words, context: Context) -> Iterator[Match]:
        rest = words.after(0)
        if len(rest.peek().raw) >= SHORTEST_START and kind.starts(rest, context):
            id = kind.take(rest, Context(context.scene))
            yield len(words) - len(rest), kind.spell(id, context)

    return slot


def _word_if(fits: Callable[[Words, Context], object]) -> Callable[[Words, Context], Iterator[Match]]:
    def slot(words: Words, context: Context) -> Iterator[Match]:
        if fits(words, context):
            yield 1, words.peek().raw

    return slot


def _after(sign: str, fits: Callable[[str], object]) -> Callable[[Words, Context], Iterator[Match]]:
    def slot(words: Words, context: Context) -> Iterator[Match]:
        word = words.peek().raw
        if word.startswith(sign) and fits(word[1:2]):
            yield 1, word[1:]

    return slot


def _turns(words: Words, context: Context) -> Iterator[Match]:
    length = length_ahead(words)
    if length and length.unit is terms.TURNS:
        yield length.words, str(length.count)
    elif length and length.unit is SECONDS:
        yield length.words, Time(length.count).spoken("en")


def _known_conditions(context: Context) -> list[str]:
    pack = context.pack
    in_use = (name for each in context.scene.cast.values() for name in each.bearing("condition"))
    own = (spelling for each in (*pack.conditions, *pack.effects) for spelling in pack.term(each).spellings)
    return [*in_use, *own, *EVERYDAY_CONDITIONS]


def _is_condition(words: Words, context: Context) -> bool:
    return bool(find(words.peek().raw, _known_conditions(context)))


def _is_participle(words: Words, context: Context) -> bool:
    word = words.peek().raw
    return bool(_PARTICIPLE.fullmatch(word)) and not verbs_said_by(word, context)


def _inflicted(words: Words, context: Context) -> Iterator[Match]:
    """`stunned` for `stun`, and `aturdido` for `aturdir`."""
    stem = words.peek().raw.removesuffix("r").removesuffix("e")
    begun = (each for each in _known_conditions(context) if begins(each, stem))
    if len(stem) > SHORTEST_START and (found := next(begun, None)):
        yield 1, quote(found)


def _is_trait(words: Words, context: Context) -> bool:
    """One that can be rolled."""
    word, offered = words.peek().raw, TraitName().offered(context)
    is_begun = len(word) > SHORTEST_START and any(begins(each, word) for each in offered)
    return not verbs_said_by(word, context) and (is_begun or bool(spelling_of(context.pack, word, offered)))


def _is_track(fills: bool | None, words: Words, context: Context) -> bool:
    pack, word = context.pack, words.peek().raw
    tracks = (each for who in context.scene.cast.values() for each in tracks_of(pack, who).values())
    names = [each.name for each in tracks if fills in (None, each.fills)]
    return bool(spelling_of(pack, word, names)) or any(
        begins(each, word) and len(word) > SHORTEST_START for each in names
    )


def _is_setting(words: Words, context: Context) -> bool:
    word = words.peek()
    key = (word.key or word.raw).rstrip("+-")
    verb = next(each for each in context.verbs if each.term.en == "set")
    is_option = any(words.spell_out(each.term) for each in verb.params if each.keyed) or verb.option(key)
    return bool(
        is_option or terms.HEALTH.matches(key) or spelling_of(context.pack, key, TraitName().in_use(context))
    )


_SLOTS: dict[str, Callable[[Words, Context], Iterator[Match]]] = {
    "rest": _rest,
    "text": _text,
    "some": _some,
    "word": _word_if(
        lambda words, context: not (is_numeric(words.peek()) or verbs_said_by(words.peek().raw, context))
    ),
    "kind": _word_if(lambda words, context: is_a_rules_word(words.peek().raw, context.pack)),
    "one": _one,
    "who": _who,
    "clock": _named(CLOCK),
    "place": _named(PLACE),
    "action": _named(RUNNING_ACTION),
    "number": _word_if(lambda words, context: is_numeric(words.peek()) and not is_modifier(words.peek())),
    "amount": _word_if(lambda words, context: looks_like_amount(words.peek())),
    "signed": _word_if(lambda words, context: is_modifier(words.peek())),
    "minus": _after("-", str.isdigit),
    "plus": _after("+", str.isdigit),
    "gained": _after("+", str.isalpha),
    "lost": _after("-", str.isalpha),
    "turns": _turns,
    "condition": _word_if(_is_condition),
    "participle": _word_if(_is_participle),
    "inflicted": _inflicted,
    "track": _word_if(partial(_is_track, None)),
    "filling": _word_if(partial(_is_track, True)),
    "draining": _word_if(partial(_is_track, False)),
    "trait": _word_if(_is_trait),
    "score": _word_if(
        lambda words, context: _is_setting(words, context) and not words.spell_out(terms.POINTS)
    ),
    "setting": _word_if(_is_setting),
}
