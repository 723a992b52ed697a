"""The search from a typed line, through the rewrites of `phrasebook.py`, to what the grammar can read.

`rounds` gives the lines that a loose one may stand for, from the plainest to the boldest. `best_reading`
reads one of them, with the fewest changes to single words. A script has only that second part.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice, pairwise
from typing import cast

from msgspec import Struct

from rules.language.kinds import Nested
from rules.language.new_words import is_known
from rules.language.patterns import Filled, fits, spot_of
from rules.language.phrasebook import FOR_SCRIPTS, for_the_screen
from rules.language.reading import Reading, read_words
from rules.language.rewrite import Rewrite, Stage
from rules.language.sayings import has_an_object, lists_in, verbs_begun_by, verbs_said_by
from rules.language.skimming import only_describes, skim
from rules.language.slots.table import matches
from rules.language.spelling import spell
from rules.language.tidying import UNTIDY_SPOTS
from rules.language.time_sentences import changes_the_fall
from rules.language.verb import Command, Context, Mention, Shorthand
from rules.language.who import Who
from rules.language.words import Words, in_quotes
from rules.model import terms
from rules.model.events import Remark
from rules.model.messages import N_, Incomplete, Refusal, unclear
from rules.model.pack import both
from rules.model.records import replace

WHOLE_GROUP = Remark(
    "whole-group", N_('"{words}" is read as the whole group, and a number. For just one, write {joined}.')
)

# These bound the work that one key can cause.
_MOST_WORDS, _LONGEST_TIDIED, _MOST_TIDIED, _MOST_SHORTHANDS = 24, 500, 40, 20


class Guess(Struct, frozen=True):
    """A line that the typed one may stand for."""

    line: str
    is_sure: bool = True  # otherwise it is only offered
    may_coin: bool = True  # otherwise it is only offered, should it bring a new word into being


def plain_guesses(line: str, context: Context) -> list[Guess]:
    """Return what a line that begins with a whole verb says at first sight, or nothing for any other line."""
    words = Words(line)
    verb = context.verbs.called(words.peek().raw)
    if not verb:
        return []
    if len(words) > _MOST_WORDS:
        return [Guess(line)]
    firsts = _at_first_sight(Guess(f"{verb.term.en} {words.after(1).line}"), context)
    if firsts and not firsts[0].is_sure:
        return [*firsts, Guess(line, is_sure=False)]
    return firsts or [Guess(line)]


def _at_first_sight(guess: Guess, context: Context) -> list[Guess]:
    """Return what the earliest `first` pattern that fits makes of a guess. Several rewrites may share it."""
    words, rewrites = Words(guess.line), context.phrasebook.stages["first"]
    for rewrite in rewrites:
        if (filled := next(fits(rewrite.pattern, words, context), None)) is not None:
            return [_after(alike, filled, guess) for alike in rewrites if alike.pattern == rewrite.pattern]
    return []


def check_screen_agrees(line: str, command: Command, context: Context) -> None:
    """Refuse a script's line if the screen would carry out another command than this one for it."""
    screen = replace(context, phrasebook=for_the_screen(context.pack), slots={})
    guesses = plain_guesses(line, screen)
    if len(guesses) != 1 or guesses[0].line == line:  # given several, the screen asks
        return
    try:
        meant = best_reading(guesses[0].line, screen).command()
    except Refusal:
        return
    if (meant.verb, meant.args) != (command.verb, command.args):
        raise Refusal(
            "That could mean {lines:commands}. Write that, or put your own words in double quotes.",
            lines=[spell(meant, context)],
        )


def question_about(line: str, context: Context) -> Incomplete | None:
    """Return how the game asks for the rest of a line that says too little, if it is such a line."""
    words = Words(line)
    for question in context.pack.questions.values() if len(words) <= _MOST_WORDS else ():
        if next(fits(question.pattern, words, context), None) is not None:
            return Incomplete("{text:both}", text=both(question.asks))
    return None


def opened(line: str, context: Context) -> str:
    """Return a line after the rewrites that come before all others."""
    return _through_all("opening", Guess(line), context).line


def rounds(line: str, context: Context) -> Iterator[list[Guess]]:
    """Yield ever bolder guesses at a line whose plain reading will not do."""
    if len(Words(line)) > _MOST_WORDS:
        return
    if (plainer := opened(line, context)) != line:
        if guesses := plain_guesses(plainer, context):
            yield guesses
            if not matches("ordinals-as-copies", Words(line), context):
                return
        line = plainer
    plain = next((guess.line for guess in plain_guesses(line, context) if guess.is_sure), line)
    if timer := _split_at_a_timers_command(plain, context):
        yield from _rounds_in_a_timer(*timer, context)
        return
    typed = Guess(line, may_coin=_starts_with_its_verb(line, context))
    commands = _rewritten("verb to the front", typed, context, in_every_way=True)
    commands += _rewritten("sentence", _through_all("spacing", typed, context), context)
    commands = [first for guess in commands for first in _at_first_sight(guess, context) or [guess]]
    yield commands
    sure = [guess for guess in commands if guess.is_sure]
    yield [
        other
        for guess in sure
        for other in _rewritten("otherwise", guess, context) + _respelt(guess, context)
    ]
    reordered = [other for guess in sure for other in _rewritten("reordering", guess, context)]
    yield reordered + [respelt for guess in reordered for respelt in _respelt(guess, context)]
    for timed in _rewritten("timing", typed, context)[:1]:
        if timer := _split_at_a_timers_command(timed.line, context):
            for guesses in chain([[timed]], _rounds_in_a_timer(*timer, context)):
                yield [replace(guess, is_sure=guess.is_sure and timed.is_sure) for guess in guesses]


def skimmed_lines(line: str, context: Context) -> list[str]:
    """Return commands that are made of the known words of a line, for one that is not understood whole."""
    if len(Words(line)) > _MOST_WORDS or '"' in line:
        return []
    line = opened(line, context)
    known, lines = skim(line, context), []
    counts_things = any(
        is_known("thing", word, context) or word in context.pack.coins for word in known.others.split()
    )
    verbs = [verb for verb in known.verbs if not (counts_things and verb.term.en in ("damage", "heal"))]
    if len(known.names) > 2:  # nothing tells which two of them an attack is between
        verbs = [verb for verb in verbs if not has_an_object(verb)]
    for verb in verbs:  # in `Ana heals Bo`, a verb with one list is about the last
        names = known.names[-lists_in(verb) :] if has_an_object(verb) else known.names[-1:]
        if len(known.names) > 1 and verb.term.en in ("roll", "breathe"):  # these are about whoever does it
            doer = next(fits("<who> <verb> <rest>", Words(line), context), None)
            if not doer or verb.term.en == "breathe":  # to breathe on someone is no gasp for air
                continue
            names = [doer["who"]]
        lines.append(" ".join([verb.term.en, *names, known.others]).strip())
    first = context.verbs.called(Words(line).peek().raw) if line.strip() else None
    if first and first.owns_numbers and known.others.lstrip("+-").isdecimal():
        return lines
    if whole := " ".join([*known.names, known.others]).strip():
        ruled_out = known.opposites(context) | ({"attack"} if only_describes(line) else set())
        guesses = _rewritten("skimmed", Guess(whole), context)
        lines += [guess.line for guess in guesses if guess.line.split()[0] not in ruled_out]
    return lines


def _rounds_in_a_timer(start: str, held: str, context: Context) -> Iterator[list[Guess]]:
    """Yield the guesses at what a timer holds, each after the timer's own words. A reminder comes last."""
    if changes_the_fall(start, held):
        return
    reminders = _rewritten("reminder", Guess(held), context)[:1]
    for guesses in chain(rounds(held, context), [reminders]):
        yield [replace(guess, line=start + guess.line) for guess in guesses]


def _starts_with_its_verb(line: str, context: Context) -> bool:
    """Whether a line is a command. Any other is a sentence, as is one whose first word also names someone."""
    words = Words(line)
    word = words.peek().raw
    is_a_verb = verbs_said_by(word, context) or verbs_begun_by(word, context)
    return bool(is_a_verb) and not Who().surely_starts(words, context)


def _after(rewrite: Rewrite, filled: Filled, guess: Guess) -> Guess:
    """Return what a rewrite makes of a guess whose words fill its pattern."""
    line = rewrite.line.format_map(filled).strip()
    return Guess(line, guess.is_sure and rewrite.is_sure, guess.may_coin or rewrite.may_coin)


def _rewritten(stage: Stage, guess: Guess, context: Context, *, in_every_way: bool = False) -> list[Guess]:
    """Return what each rewrite of a stage makes of a guess, in the first way that it fits or in every way."""
    words = Words(guess.line)
    return [
        _after(rewrite, filled, guess)
        for rewrite in context.phrasebook.stages[stage]
        for filled in islice(fits(rewrite.pattern, words, context), None if in_every_way else 1)
    ]


def _through_all(stage: Stage, guess: Guess, context: Context) -> Guess:
    """Return a guess after each rewrite of a stage that fits it, one upon another."""
    for rewrite in context.phrasebook.stages[stage]:
        if filled := next(fits(rewrite.pattern, Words(guess.line), context), None):
            guess = _after(rewrite, filled, guess)
    return guess


def _respelt(guess: Guess, context: Context) -> list[Guess]:
    """Return the guess with all its respellings, if it has any. A line with quotes is left alone."""
    respelt = guess if '"' in guess.line else _through_all("respelling", guess, context)
    return [] if respelt == guess else [respelt]


def _split_at_a_timers_command(line: str, context: Context) -> tuple[str, str] | None:
    """Split a line into the start that sets a timer or a consequence, and the rest, which it is to do."""
    words = Words(line)
    params = (param for verb in verbs_said_by(words.peek().raw, context) for param in verb.params)
    if not any(isinstance(param.kind, Nested) and param.required for param in params):
        return None
    for before, word in reversed(list(pairwise(words.ahead(_MOST_WORDS)[1:]))):
        if terms.SMALL_WORDS.matches(before.raw):
            continue
        with suppress(Refusal):
            reading = best_reading(line[: word.start], context)
            if not reading.inner and all(isinstance(param.kind, Nested) for param in reading.pending):
                return line[: word.start], line[word.start :]
    return None


class _Draft(Struct, frozen=True):
    """A typed line, with some of its words changed."""

    line: str
    stretches: tuple[tuple[int, int], ...] = ()  # where it grew, and by how many letters; the latest first

    def edited(self, start: int, end: int, text: str) -> "_Draft":
        """Return it with `text` for a part. A shorter text is padded, so that the other words stay put."""
        growth = len(text) - (end - start)
        stretches = ((end, growth), *self.stretches) if growth > 0 else self.stretches
        return _Draft(self.line[:start] + text.ljust(end - start) + self.line[end:], stretches)

    def as_typed(self, position: int) -> int:
        """Return where a position in this line lies in the typed one."""
        for end, growth in self.stretches:
            if position > end:
                position = max(end, position - growth)
        return position


class _Attempt(Struct):
    """What the grammar made of a draft: a reading or a refusal."""

    draft: _Draft
    context: Context
    reached: int  # where in the draft it stopped
    reading: Reading | None = None
    refusal: Refusal | None = None

    @property
    def is_whole(self) -> bool:
        """Whether the draft was read as a command that lacks nothing required."""
        return bool(self.reading and self.reading.is_whole)

    @property
    def offers_lines(self) -> bool:
        """Whether the draft was refused with lines to offer in its place."""
        return bool(self.refusal and self.refusal.lines)

    @property
    def progress(self) -> int:
        """How much of the typed line was read."""
        return self.draft.as_typed(self.reached)

    def mentions(self) -> list[Mention]:
        """Return what it names, by position in the typed line."""
        as_typed = self.draft.as_typed
        return [
            replace(mention, start=as_typed(mention.start), end=as_typed(mention.end))
            for mention in self.context.mentions
        ]


def best_reading(line: str, context: Context) -> Reading:
    """Read a line as it stands if that will do, and otherwise with the least tidying that makes it whole.

    Raises the `Refusal` of the attempt that got furthest. A stored command is never tidied.
    """
    first, *others = attempts = _attempts(_Draft(line), context)
    if first.reading:
        _query_a_groups_number(first)
        return _reading_of(first)
    if first.offers_lines and not others:
        raise cast(Refusal, first.refusal)
    if not (context.by_id or len(line) > _LONGEST_TIDIED or attempts[-1].is_whole):
        attempts += _tidied_attempts(attempts, context)
    best = max(attempts, key=lambda one: (one.is_whole, bool(one.reading), one.offers_lines, one.progress))
    if best.reading:
        return _reading_of(best)
    plain = others[0] if others else first
    raise cast(Refusal, (best if best.offers_lines or best.progress > plain.progress else plain).refusal)


def mentions_so_far(line: str, context: Context) -> list[Mention]:
    """Return what a line names before the point at which it is refused."""
    return _attempt(_Draft(line), context).mentions()


def _reading_of(attempt: _Attempt) -> Reading:
    """Return an attempt's reading, with its mentions placed in the typed line."""
    if attempt.draft.stretches:
        attempt.context.mentions[:] = attempt.mentions()
    return cast(Reading, attempt.reading)


def _attempts(draft: _Draft, context: Context) -> list[_Attempt]:
    """Read a draft with `guard 2` as a group and a number, and if that is refused, as Guard 2."""
    first = _attempt(draft, context)
    if first.reading or not first.context.passed_over:
        return [first]
    return [first, _attempt(draft, context, numbers_name=True)]


def _attempt(draft: _Draft, context: Context, *, numbers_name: bool = False) -> _Attempt:
    """Give a draft to the grammar, and again each time that a shorthand in it is written out."""
    for _ in range(_MOST_SHORTHANDS):
        words, fresh = Words(draft.line), context.afresh(numbers_name=numbers_name)
        try:
            attempt = _Attempt(draft, fresh, len(draft.line), read_words(words, fresh))
        except Refusal as refusal:
            attempt = _Attempt(draft, fresh, words.position, refusal=refusal)
        # One that was found while looking ahead is placed in a part of the line, and is found again.
        found = (shorthand for shorthand in fresh.shorthands if shorthand.line == draft.line)
        for shorthand in found:
            try:
                text = _written_out(shorthand, context)
            except Refusal as refusal:
                return _Attempt(draft, fresh, shorthand.end, refusal=refusal)
            if text:
                draft = draft.edited(shorthand.start, shorthand.end, text)
                break
        else:
            break
    return attempt


def _written_out(shorthand: Shorthand, context: Context) -> str:
    """Return what to write for a shorthand, or "" if no rewrite takes it up. Refuses a doubtful one."""
    for rewrite in context.phrasebook.stages["shorthand"]:
        if spot_of(rewrite.pattern) == shorthand.spot:
            texts = [rewrite.line.format_map({shorthand.spot: meaning}) for meaning in shorthand.meanings]
            if rewrite.is_sure and len(texts) == 1:
                return texts[0]
            if context.phrasebook is FOR_SCRIPTS:  # which may also mean the words just as they are
                texts = list(
                    dict.fromkeys([in_quotes(shorthand.line[shorthand.start : shorthand.end]), *texts])
                )
            raise shorthand.refusal or unclear(*map(shorthand.with_instead, texts))
    return ""


def _tidied_attempts(failed: list[_Attempt], context: Context) -> list[_Attempt]:
    """Try the line with one thing tidied, then two, and so on. Return the first whole attempt, or all."""
    attempts, seen = list(failed), {failed[0].draft.line}
    for earlier in attempts:  # it grows meanwhile
        for draft in _tidied_once(earlier):
            if draft.line not in seen and len(seen) <= _MOST_TIDIED:
                seen.add(draft.line)
                attempts += _attempts(draft, context)
                if _makes_a_kind_of_an_aside(attempts[-1], failed[0].draft.line):
                    attempts.pop()
                elif attempts[-1].is_whole:
                    _query_a_groups_number(attempts[-1])
                    return attempts[-1:]
    return attempts[len(failed) :]


def _makes_a_kind_of_an_aside(attempt: _Attempt, typed: str) -> bool:
    """Whether tidying has made a new kind of damage of an aside, such as `with a sword` or `in the leg`."""
    new_kinds = [new.word for new in attempt.context.new_words if new.sort == "kind"]
    return any(
        word in new_kinds and terms.SMALL_WORDS.matches(before) for before, word in pairwise(typed.split())
    )


def _tidied_once(attempt: _Attempt) -> Iterator[_Draft]:
    """Yield the drafts that one tidying makes of a failed attempt, the likeliest first."""
    draft, context = attempt.draft, attempt.context
    for rewrite in context.phrasebook.stages["tidying"]:
        for start, end in UNTIDY_SPOTS[spot_of(rewrite.pattern)](draft.line, attempt.reached, context):
            yield draft.edited(start, end, rewrite.line)


def _query_a_groups_number(attempt: _Attempt) -> None:
    """Remark on `guard 2`, read as a group and a number, if the line would do with Guard 2 as well.

    Where a rewrite takes up that shorthand, the line is refused with both spellings instead.
    """
    draft, context = attempt.draft, attempt.context
    if not (context.passed_over and _attempt(draft, context, numbers_name=True).is_whole):
        return
    typed = context.passed_over[0]
    group, _, number = typed.rpartition(" ")
    joined = typed.replace(" ", "")
    readings = [draft.line.replace(typed, text, 1) for text in (f'"{group}" {number}', joined)]
    _written_out(Shorthand("group-and-number", draft.line, 0, len(draft.line), readings), context)
    context.remarks.append(WHOLE_GROUP(words=typed, joined=joined))
