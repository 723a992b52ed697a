"""From a line to a command. One that does not read as it stands is tried again with small repairs."""

from contextlib import suppress
from typing import cast

from msgspec import Struct

from rules.language.reading import Reading, check_deferrable, read_words
from rules.language.remarks import doubt_between
from rules.language.tidying import tidied
from rules.language.verb import Command, Context, Mention
from rules.language.words import Words
from rules.model import limits
from rules.model.events import Remark
from rules.model.messages import N_, Refusal
from rules.model.text import check_text

WHOLE_GROUP = Remark(
    "whole-group", N_('"{words}" is read as the whole group, and a number. For just one, write {joined}.')
)


_LONGEST_TIDIED, _MOST_TIDIED = 500, 40


def parse(line: str, context: Context) -> Command:
    return read(line, context).command()


def read(line: str, context: Context) -> Reading:
    """As it stands if that will do, and otherwise with the fewest repairs that make it whole."""
    line = check_text(line.replace("\t", " "), limits.LINE_LETTERS)
    first, *others = attempts = _attempts(line, context)
    if first.reading:
        _doubt_the_number(line, first.context)
        return first.reading
    if first.refusal and first.refusal.lines and not others:
        raise first.refusal
    if not (context.by_id or len(line) > _LONGEST_TIDIED or attempts[-1].is_whole):
        attempts += _repairs(attempts, context)
    best = max(attempts, key=lambda each: (each.is_whole, bool(each.reading), each.has_lines, each.reached))
    if best.reading:
        return best.reading
    plain = others[0] if others else first
    raise cast(Refusal, (best if best.has_lines or best.reached > plain.reached else plain).refusal)


class _Attempt(Struct):
    line: str
    context: Context
    reached: int  # where in the line it stopped
    reading: Reading | None = None
    refusal: Refusal | None = None

    @property
    def is_whole(self) -> bool:
        return bool(self.reading and self.reading.is_whole)

    @property
    def has_lines(self) -> bool:
        return bool(self.refusal and self.refusal.lines)


def _attempt(line: str, context: Context) -> _Attempt:
    words = Words(line)
    try:
        return _Attempt(line, context, len(line), read_words(words, context))
    except Refusal as refusal:
        return _Attempt(line, context, words.position, refusal=refusal)


def _attempts(line: str, context: Context) -> list[_Attempt]:
    """In `damage guard 2` the number is an amount. It is part of a name only if the line needs that."""
    first = _attempt(line, _fresh(context))
    if first.reading or not first.context.passed_over:
        return [first]
    return [first, _attempt(line, _fresh(context, numbers_name=True))]


def _repairs(failed: list[_Attempt], context: Context) -> list[_Attempt]:
    """Those with one repair first, then two, and so on, until one is whole."""
    attempts, seen = list(failed), {failed[0].line}
    for earlier in attempts:  # it grows meanwhile
        for line in tidied(earlier.line, earlier.reached, earlier.context):
            if line not in seen and len(seen) <= _MOST_TIDIED:
                seen.add(line)
                attempts += _attempts(line, context)
                if attempts[-1].is_whole:
                    _doubt_the_number(line, attempts[-1].context)
                    return attempts[-1:]
    return attempts[len(failed) :]


def _doubt_the_number(line: str, context: Context) -> None:
    if not (context.passed_over and _attempt(line, _fresh(context, numbers_name=True)).is_whole):
        return
    words = context.passed_over[0]
    group, _, number = words.rpartition(" ")
    one, whole = (line.replace(words, each, 1) for each in (words.replace(" ", ""), f'"{group}" {number}'))
    doubt_between(context, whole, one, remark=WHOLE_GROUP(words=words, joined=words.replace(" ", "")))


def _fresh(context: Context, *, numbers_name: bool = False) -> Context:
    return Context(
        context.scene,
        context.language,
        context.by_id,
        context.verbs,
        numbers_name=numbers_name,
        is_live=context.is_live,
        is_branch=context.is_branch,
        user=context.user,
        trait=context.trait,
        roll=context.roll,
    )


def mentions(line: str, context: Context) -> list[Mention]:
    """What a line names, as far as it can be read."""
    try:
        return read(line, context).context.mentions
    except Refusal:
        unfinished = _fresh(context)
        with suppress(Refusal):
            read_words(Words(line), unfinished)
        return unfinished.mentions


def parse_inner(line: str, context: Context) -> Command:
    """One that is to run inside another step."""
    command = parse(line, context)
    check_deferrable(command.verb)
    return command
