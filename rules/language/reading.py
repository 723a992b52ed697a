"""Reading words as one verb and its arguments."""

from msgspec import Struct

from rules.dice.notation import PLAIN_SIGNS
from rules.language.durations import SECONDS, TURN_SECONDS, Length, counts, length_ahead
from rules.language.kinds import Choice, Flag, Nested, Text, main_kind
from rules.language.names import is_called, leads
from rules.language.numbers import Copies, is_modifier, is_numeric, sign_of
from rules.language.params import OPTIONS, PackNumber
from rules.language.references import is_stray
from rules.language.sayings import verbs_begun_by, verbs_said_by
from rules.language.verb import Command, Context, Pairs, Param, Verb
from rules.language.words import Word, Words
from rules.model import terms
from rules.model.messages import Incomplete, Refusal, does_not_fit, unclear
from rules.model.pack import both
from rules.model.records import replace
from rules.model.text import closest, fold, is_slip_for


class Reading(Struct):
    """As much of a command as has been typed."""

    verb: Verb
    context: Context
    inner: "Reading | None" = None

    @property
    def pending(self) -> list[Param]:
        args = self.context.args
        return [each for each in self.verb.params if each.name not in args or isinstance(each.kind, Pairs)]

    @property
    def is_whole(self) -> bool:
        lacking = [each for each in self.pending if each.required]
        return not lacking or bool(self.inner and self.inner.is_whole)

    def command(self) -> Command:
        return replace(self.bare_command(), remarks=tuple(self.context.remarks))

    def bare_command(self) -> Command:
        args = dict(self.context.args)
        for param in self.pending:
            if self.inner and isinstance(param.kind, Nested):
                args[param.name] = self.inner.bare_command()
            elif param.required:
                raise Incomplete("Missing: {ask:said}. It goes: {verb:usage}", ask=param.ask, verb=self.verb)
        return Command(self.verb, args)


def find_verb(word: str, context: Context) -> Verb:
    if verb := next((each for each in context.verbs if each.term.matches(word)), None):
        return verb
    if lacking := next((each for each in context.verbs.lacking if each.term.matches(word)), None):
        raise Refusal(
            "This game, {game:both}, has no `{verb}`. `help` lists what it has.",
            game=both(context.pack.title),
            verb=lacking.term,
        )
    if context.is_live:
        meant = verbs_said_by(word, context)[:1] or verbs_begun_by(word, context)
        if len(meant) == 1:
            return meant[0]
    if near := _verbs_like(word, context):
        raise Refusal('"{word}" is not a command. Try {verbs:any}.', word=word, verbs=near)
    raise Refusal('"{word}" is not a command. `help` lists them.', word=word)


def _verbs_like(word: str, context: Context) -> list[str]:
    """Those that take the word as a choice, begin with it, or are near it, in the GM's language."""
    spoken = {each.term.spoken(context.language): each for each in context.verbs}
    choosing = [
        name
        for name, verb in spoken.items()
        for param in verb.params
        if param.required and isinstance(param.kind, Choice) and terms.match(word, param.kind.options)
    ]
    begun = [name for name in spoken if word and fold(name).startswith(fold(word))]
    slips = [name for name, verb in spoken.items() if any(is_slip_for(word, s) for s in verb.term.spellings)]
    near = choosing or begun or slips or closest(word, spoken)
    return near if len(near) < len(spoken) else []


def read_words(words: Words, context: Context) -> Reading:
    if not words:
        raise Incomplete("Type a command. `help` lists them.")
    lead_in = words.line[: words.position].lstrip()
    verb = find_verb(words.pop().text, context)
    if verb.variant and words and verb.variant.params[0].kind.starts(words, context):
        verb = verb.variant
    reading = Reading(verb, replace(context, verb=verb, args={}, lead_in=lead_in))
    while words:
        _read_argument(words, reading)
    return reading


def _read_argument(words: Words, reading: Reading) -> None:
    context = reading.context
    due = next((each for each in reading.pending if each.required and not each.keyed), None)
    if not due:
        words.close_up_assignment()
    word = words.peek()
    if due and isinstance(due.kind, Nested):
        reading.inner = _read_nested(words, context)
    elif (length := length_ahead(words)) and (param := _counting(length, [due] if due else reading.pending)):
        _take_length(param, length, words, context)
    elif due and (word.key is None or isinstance(main_kind(due.kind), Text)):
        if word.raw.islower() and leads(due, words, context):
            words.pop()
        _take(due, words, context)
    elif is_modifier(word) and (param := next((each for each in reading.pending if each.signed), None)):
        _take_modifier(param, words, reading)
    elif word.key is not None:
        words.pop()
        _read_keyed(word.key, word.value, words, reading)
    elif param := next((each for each in reading.pending if is_called(each, words)), None):
        _read_called(param, words, reading)
    elif option := _run_together(word, reading):
        words.pop()
        _read_keyed(option, Word(word.raw[len(option) :], word.start + len(option)), words, reading)
    elif param := next((each for each in reading.pending if leads(each, words, context)), None):
        words.pop()
        _take(param, words, context)
    elif param := next((p for p in reading.pending if p.bare and p.kind.starts(words, context)), None):
        _take(param, words, context)
    elif len(words) > 1 and _pairs(reading.verb) and not is_stray(word.raw):
        _read_keyed(words.pop().text, words.pop(), words, reading)
    else:
        raise _misplaced(words, reading)


def _run_together(word: Word, reading: Reading) -> str:
    """The `dc` of `dc15`, if it is one of the game's own options."""
    key = word.raw.rstrip("0123456789")
    options = (
        each for each in reading.pending if each.name.startswith(OPTIONS) and not isinstance(each.kind, Flag)
    )
    return key if key != word.raw and any(each.term.matches(key) for each in options) else ""


def _take(param: Param, words: Words, context: Context) -> None:
    context.args[param.name] = param.kind.take(words, context)
    words.pop_term(param.unit)


def _counting(length: Length, params: list[Param]) -> Param | None:
    unit = terms.TURNS if length.unit is SECONDS else length.unit
    return next((each for each in params if counts(each, unit)), None)


def _take_length(param: Param, length: Length, words: Words, context: Context) -> None:
    start = words.position
    words.drop(length.words)
    if length.unit is SECONDS:
        turns = f"{max(1, length.count // TURN_SECONDS)} {terms.TURNS.spoken(context.language)}"
        raise Refusal(
            "Time is counted in turns or days. At {seconds} seconds a turn, write {lines:commands}.",
            seconds=TURN_SECONDS,
            lines=[words.with_instead(start, turns)],
        )
    context.args[param.name] = param.kind.take(Words(str(length.count)), context)


def _take_modifier(param: Param, words: Words, reading: Reading) -> None:
    context = reading.context
    rivals = [
        each
        for each in reading.pending
        if each.bare and isinstance(each.kind, PackNumber) and each.kind.is_said_with_a_sign
    ]
    if rivals:
        word = words.pop()
        keys = (each.term.spoken(context.language) for each in (param, *rivals))
        raise unclear(*(words.with_instead(word.start, f"{key}={word.raw}") for key in keys))
    _take(param, words, context)


def _read_called(param: Param, words: Words, reading: Reading) -> None:
    key = words.peek().text if words.spell_out(param.term) == 1 else param.term.en
    words.pop_term(param.term)
    if isinstance(param.kind, Flag):
        reading.context.args[param.name] = True
    else:
        _read_keyed(key, words.pop(), words, reading)


def check_deferrable(verb: Verb) -> None:
    if not verb.deferrable:
        raise Refusal(
            "A timer or consequence cannot hold `{verb}`: it cannot roll at once, step, undo, "
            "change the encounter or set another timer. Use `remind` to be told instead.",
            verb=verb.term,
        )


def _read_nested(words: Words, context: Context) -> Reading:
    if words.peek().quoted and len(words) == 1:
        words.push(Word("remind", 0))
    if terms.DAYS.matches(words.peek().text):
        raise Refusal(
            "A timer counts turns, and cannot pass days. For days, give a condition or a project `days=N`."
        )
    check_deferrable(find_verb(words.peek().text, context))
    reading = read_words(words, context)
    if param := next((p for p in reading.verb.params if p.rolls and p.name in reading.context.args), None):
        raise Refusal(
            "With `{key}` it rolls at once, which a timer cannot. Use `remind` to be told instead.",
            key=param.term,
        )
    return reading


def _pairs(verb: Verb) -> tuple[str, Pairs] | None:
    return next(((each.name, each.kind) for each in verb.params if isinstance(each.kind, Pairs)), None)


def _read_keyed(key: str, value: Word, words: Words, reading: Reading) -> None:
    verb, context = reading.verb, reading.context
    if not value.raw:
        raise Incomplete("{key} needs a value.", key=f"{key}=")
    if terms.TO.matches(value.raw) and words and is_numeric(words.peek()) and not sign_of(words.peek()):
        value = words.pop()  # as in `hp to 20`
    sign = key[-1:].translate(PLAIN_SIGNS)
    # The sign of `blood-=1` goes with the value, unless the key is in quotes.
    changes = sign in ("+", "-") and words.line[value.start - 2 : value.start - 1] != '"'
    if changes:
        key, value = key[:-1], Word(f"{sign}={value.raw}", value.start - 2)
    if not key:
        raise Refusal('"{word}" needs a name before it, as in hp+=5.', word=value.raw)
    words.push(value)
    param, pairs = _option_called(key, reading), _pairs(verb)
    if param and param.name in context.args:
        raise Refusal("{key} is given twice. Keep one.", key=param.term)
    if param and changes and not main_kind(param.kind).takes_changes:
        raise Refusal("{key} cannot be added to here. Give its value with = alone.", key=param.term)
    if param:
        _take(param, words, context)
    elif pairs:
        name, kind = pairs
        kind.take_pair(key, words, context, context.args.setdefault(name, {}))
    else:
        keys = [each.term.spoken(context.language) for each in verb.params if each.keyed]
        if len(near := closest(key, keys)) < len(keys):
            raise does_not_fit(key, near)
        raise Refusal('"{word}" does not fit here. It goes: {verb:usage}', word=key, verb=verb)


def _option_called(key: str, reading: Reading) -> Param | None:
    """A trait by exactly that name beats another word for an option, such as `pg`."""
    param = reading.verb.option("hp" if reading.context.is_live and terms.HEALTH.matches(key) else key)
    pairs = _pairs(reading.verb)
    if param and pairs and fold(key) not in map(fold, (param.term.en, param.term.es)):
        return None if pairs[1].holds(key, reading.context) else param
    return param


def _misplaced(words: Words, reading: Reading) -> Refusal:
    word = words.peek()
    if named := next((p for p in reading.pending if p.keyed and p.term.matches(word.text)), None):
        return Incomplete("Missing: {ask:said}. It goes: {verb:usage}", ask=named.ask, verb=reading.verb)
    waiting = (p for p in reading.pending if p.required or (p.bare and not p.keyed))
    if (param := next(waiting, None)) and not isinstance(param.kind, Copies):
        try:
            param.kind.take(words, reading.context)
        except Refusal as refusal:
            return refusal
    return Refusal('"{word}" does not fit here. It goes: {verb:usage}', word=word.text, verb=reading.verb)
