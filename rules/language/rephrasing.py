"""The commands that a loosely typed line may stand for, in rounds from the plainest to the boldest."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise

from msgspec import Struct

from rules.language import parser
from rules.language.kinds import Nested
from rules.language.patterns import matches
from rules.language.phrasebook import FIRST, OTHERWISE, SENTENCES, Phrase
from rules.language.references import is_a_rules_word
from rules.language.sayings import lists_in, verbs_begun_by, verbs_said_by
from rules.language.verb import Context, Verb
from rules.language.who import Who
from rules.language.words import Words, in_quotes
from rules.model import terms
from rules.model.messages import Refusal
from rules.model.text import is_slip_for

_MOST_WORDS, _LATEST_VERB = 24, 6
_SETTING = r"hp|pv|pg|ac|ca|armou?r|armadura|str|dex|con|int|wis|cha|fue|des|sab|car"
_POINTS_RUN_TOGETHER = re.compile(r"\b([0-9]+)(hp|pv|pg|dmg)\b", re.IGNORECASE)
_RESPELLINGS = {
    ("damage", "heal", "temp"): ((_POINTS_RUN_TOGETHER.pattern, r"\1 \2"),),
    ("add", "set", "template"): (
        (rf",(?= [0-9]| (?:{_SETTING})\b)", ""),
        (rf"\b({_SETTING}):?([0-9]+)\b", r"\1 \2"),
        (rf"\b([0-9]+)({_SETTING})\b", r"\2 \1"),
        (rf"^((?:[^\W\d]+ )+)([0-9]+) ({_SETTING}),? ([0-9]+) ({_SETTING})$", r"\1\3 \2 \5 \4"),
        (rf"^((?:[^\W\d]+ )+(?:x[0-9]+ )?)([0-9]+) ({_SETTING})\b(?! *[-+=0-9])", r"\1\3 \2"),
        (r" ([0-9]+)x\b", r" x\1"),
    ),
    ("damage", "condition", "hazard"): (
        (r" (\w+) (?:save|saving throw)\b(?!=)((?: \w+ ?=?[0-9]+)?)(?: for)?(?: half)?$", r" save=\1\2"),
        (r" salvaci[oó]n (?:de )?(\w+)((?: \w+ ?=?[0-9]+)?)(?: mitad)?$", r" save=\1\2"),
    ),
}


class Guess(Struct, frozen=True):
    line: str
    is_sure: bool = True  # otherwise it is only offered


def plain_guesses(line: str, context: Context) -> list[Guess]:
    """The line as it stands, unless a phrase says otherwise."""
    words = Words(line)
    own = [
        each for each in verbs_said_by(words.peek().raw, context)[:1] if each.term.matches(words.peek().raw)
    ]
    if not own or len(words) > _MOST_WORDS:
        return [Guess(line)] if own else []
    return _phrased(FIRST, _with_verb(own[0], words.after(1).line), context) or [Guess(line)]


def rounds_of_guesses(line: str, context: Context) -> Iterator[list[Guess]]:
    """For a line that will not do as it stands."""
    if len(Words(line)) > _MOST_WORDS:
        return
    if held := _held_by_a_timer(line, context):
        yield from _rounds_for_a_timer(*held, context)
        return
    found = [*_with_verb_first(line, context), *_with_verb_later(line, context)]
    if " " in line:
        found += _phrased(SENTENCES, _POINTS_RUN_TOGETHER.sub(r"\1 \2", line), context)
    found = [
        each for guess in found for each in _phrased(FIRST, guess.line, context, guess.is_sure) or [guess]
    ]
    yield found
    sure = [each.line for each in found if each.is_sure]
    yield [each for line in sure for each in (*_phrased(OTHERWISE, line, context), *_respelt(line))]
    moved = [each for line in sure for each in _with_subject_first(line, context)]
    yield [*moved, *(each for guess in moved for each in _respelt(guess.line))]


def _held_by_a_timer(line: str, context: Context) -> tuple[str, str] | None:
    """The start of the line that sets a timer or a consequence, and the rest, which says what it does."""
    words = Words(line)
    if not any(
        isinstance(each.kind, Nested) and each.required
        for verb in verbs_said_by(words.peek().raw, context)
        for each in verb.params
    ):
        return None
    for before, word in reversed(list(pairwise(words.ahead(_MOST_WORDS)[1:]))):
        if terms.SMALL_WORDS.matches(before.raw):
            continue
        with suppress(Refusal):
            reading = parser.read(line[: word.start], context)
            if not reading.inner and all(isinstance(each.kind, Nested) for each in reading.pending):
                return line[: word.start], line[word.start :]
    return None


def _rounds_for_a_timer(start: str, rest: str, context: Context) -> Iterator[list[Guess]]:
    """What is no command is a reminder, unless it looks like a command gone wrong."""
    for guesses in rounds_of_guesses(rest, context):
        yield [Guess(start + each.line, each.is_sure) for each in guesses]
    words = Words(rest)
    first = words.peek().raw
    spellings = (each for verb in context.verbs for each in verb.term.spellings)
    looks_like_a_command = (
        any(each.isdigit() for each in rest)
        or Who().surely_starts(words, context)
        or any(is_slip_for(first, each) for each in spellings)
    )
    if not verbs_said_by(first, context):
        yield [Guess(f"{start}remind {in_quotes(rest)}", not looks_like_a_command)]


def _with_verb(verb: Verb, *rest: str) -> str:
    return " ".join(filter(None, (verb.term.en, *rest)))


def _phrased(phrases: Iterable[Phrase], line: str, context: Context, is_sure: bool = True) -> list[Guess]:
    """For each phrase, the first way in which it fits."""
    fitting = ((each, next(matches(each.pattern, line, context), None)) for each in phrases)
    guesses = [
        Guess(each.line.format_map(filled).strip(), is_sure and each.is_sure)
        for each, filled in fitting
        if filled is not None
    ]
    return guesses[:1] if phrases is FIRST else guesses


def _with_verb_first(line: str, context: Context) -> Iterator[Guess]:
    words = Words(line)
    said = verbs_said_by(words.peek().raw, context)
    verbs = said or verbs_begun_by(words.peek().raw, context)
    # Alone, `d` may be the start of `damage` as well as the whole of `days`.
    is_sure = bool(said) or len(verbs) == 1 or len(words) > 1
    return (Guess(_with_verb(each, words.after(1).line), is_sure) for each in verbs)


def _with_verb_later(line: str, context: Context) -> Iterator[Guess]:
    """As in `guard 2 takes 6`. In `Ana kills Orc` the verb is done to someone else, which needs a phrase."""
    words = Words(line)
    if verbs_said_by(words.peek().raw, context) and not Who().surely_starts(words, context):
        return
    for at, word in enumerate(words.ahead(_LATEST_VERB)[1:], 1):
        before, after = line[: word.start].strip().removesuffix(" will"), words.after(at + 1).line
        subject = next(matches("<who> [<rest>]", before, context), None)
        for verb in verbs_said_by(word.raw, context):
            if not subject:
                if _may_come_first(before, context):
                    yield Guess(_with_verb(verb, before, after))
            elif lists_in(verb) > 1 or not _names_someone(after, context):
                yield Guess(_with_verb(verb, subject["who"], subject["rest"], after), verb.term.en != "save")


def _may_come_first(text: str, context: Context) -> bool:
    """As `8 fire` does in `8 fire damage to Tom`. A name there has a part that only a phrase can tell."""
    words = [each for each in text.split() if not terms.SMALL_WORDS.matches(each)]
    names = (each for each in words if Who().surely_starts(Words(each), context))
    return bool(words) and all(is_a_rules_word(each, context.pack) for each in names)


def _names_someone(text: str, context: Context) -> bool:
    words = Words(text)
    while words and terms.SMALL_WORDS.matches(words.peek().raw):
        words.pop()
    return bool(words) and any(id not in context.scene.places for id in Who().first_of(words, context))


def _respelt(line: str) -> Iterator[Guess]:
    """`24hp` as `hp 24`, and `dex save` as `save=dex`."""
    respelt = line
    for verbs, changes in _RESPELLINGS.items():
        if line.split()[0] in verbs and '"' not in line:
            for pattern, replacement in changes:
                respelt = re.sub(pattern, replacement, respelt, flags=re.IGNORECASE)
    if respelt != line:
        yield Guess(respelt)


def _with_subject_first(line: str, context: Context) -> Iterator[Guess]:
    """As in `damage 8 to Bea`. Names never change places with each other."""
    name, _, rest = line.partition(" ")
    verb = next((each for each in context.verbs if each.term.en == name), None)
    if not (verb and rest and lists_in(verb)) or next(matches("<who> [<rest>]", rest, context), None):
        return
    if lists_in(verb) > 1 and terms.TO.matches(rest.split()[0]):
        return
    if filled := next(matches("<some> <who> [<rest>]", rest, context), None):
        yield Guess(_with_verb(verb, filled["who"], filled["some"], filled["rest"]))
