"""From a line to a command, and back."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules import limits
from rules.grammar.kinds import Either, Flag, Nested, Text
from rules.grammar.verb import Command, Context, Pairs, Param, Verb
from rules.grammar.words import Word, Words, in_quotes
from rules.messages import Refusal
from rules.text import check_text, closest, fold


class Reading(Struct):
    """As much of a command as has been typed."""

    verb: Verb
    context: Context
    inner: "Reading | None" = None

    @property
    def pending(self) -> list[Param]:
        args = self.context.args
        return [each for each in self.verb.params if each.name not in args or isinstance(each.kind, Pairs)]

    def command(self) -> Command:
        args = dict(self.context.args)
        for param in self.pending:
            if self.inner and isinstance(param.kind, Nested):
                args[param.name] = self.inner.command()
            elif param.required:
                raise Incomplete("Missing: {ask:said}. It goes: {verb:usage}", ask=param.ask, verb=self.verb)
        return Command(self.verb, args)


class Incomplete(Refusal):
    """Nothing is wrong so far, but there is more to type."""


def parse(line: str, context: Context) -> Command:
    return read(line, context).command()


def read(line: str, context: Context) -> Reading:
    line = check_text(line.replace("\t", " "), limits.LINE_LETTERS)
    try:
        return _read(Words(line), context)
    except Refusal:
        # `fall Old Tom 3` is clear enough, though the language wants quotes.
        quoted = _quote_names(line, context)
        if quoted == line:
            raise
    return _read(Words(quoted), context)


def find_verb(word: str, context: Context) -> Verb:
    verbs = context.scene.verbs
    if verb := next((each for each in verbs if each.term.matches(word)), None):
        return verb
    near = closest(word, (spelling for each in verbs for spelling in each.term.spellings))
    if len(near) > len(verbs):
        raise Refusal('"{word}" is not a command. `help` lists them.', word=word)
    raise Refusal('"{word}" is not a command. Try {verbs:any}.', word=word, verbs=near)


def _read(words: Words, context: Context) -> Reading:
    if not words:
        raise Incomplete("Type a command. `help` lists them.")
    verb = find_verb(words.pop().text, context)
    reading = Reading(verb, replace(context, verb=verb, args={}))
    while words:
        _read_argument(words, reading)
    return reading


def _read_argument(words: Words, reading: Reading) -> None:
    context, word = reading.context, words.peek()
    due = next((each for each in reading.pending if each.required and not each.keyed), None)
    if due and isinstance(due.kind, Nested):
        reading.inner = _read_nested(words, context)
    elif due and (word.key is None or _is_text(due)):
        context.args[due.name] = due.kind.take(words, context)
    elif word.key is not None:
        words.pop()
        _read_keyed(word.key, word.value, words, reading)
    elif param := _param_called(word, words, reading):
        words.pop()
        context.args[param.name] = isinstance(param.kind, Flag) or param.kind.take(words, context)
    elif param := next((p for p in reading.pending if p.bare and p.kind.fits(word, context)), None):
        context.args[param.name] = param.kind.take(words, context)
    elif len(words) > 1 and _pairs(reading.verb):
        _read_keyed(words.pop().text, words.pop(), words, reading)
    else:
        raise _misplaced(words, reading)


def _is_text(param: Param) -> bool:
    return isinstance(param.kind.other if isinstance(param.kind, Either) else param.kind, Text)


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
    check_deferrable(find_verb(words.peek().text, context))
    return _read(words, context)


def _param_called(word: Word, words: Words, reading: Reading) -> Param | None:
    """The option that a word names without an equals sign, as in `endure` or `need 22`."""
    options = (each for each in reading.pending if each.keyed and not word.quoted)
    usable = (each for each in options if isinstance(each.kind, Flag) or len(words) > 1)
    return next((each for each in usable if each.term.matches(word.text)), None)


def _pairs(verb: Verb) -> tuple[str, Pairs] | None:
    return next(((each.name, each.kind) for each in verb.params if isinstance(each.kind, Pairs)), None)


def _read_keyed(key: str, value: Word, words: Words, reading: Reading) -> None:
    verb, context = reading.verb, reading.context
    param = next((each for each in verb.params if each.keyed and each.term.matches(key)), None)
    pairs = _pairs(verb)
    if not value.raw:
        raise Incomplete("{key}= needs a value, with no space after the sign.", key=key)
    if param and param.name in context.args:
        raise Refusal("{key} is given twice. Keep one.", key=param.term)
    if param:
        words.push(value)
        context.args[param.name] = param.kind.take(words, context)
    elif pairs:
        name, kind = pairs
        key, given = kind.read_pair(key, value, context)
        context.args.setdefault(name, {})[key] = given
    else:
        keys = [each.term.spoken(context.language) for each in verb.params if each.keyed]
        if len(near := closest(key, keys)) < len(keys):
            raise Refusal('"{word}" does not fit here. Try {options:any}.', word=key, options=near)
        raise Refusal('"{word}" does not fit here. It goes: {verb:usage}', word=key, verb=verb)


def _misplaced(words: Words, reading: Reading) -> Refusal:
    word = words.peek()
    if named := next((p for p in reading.pending if p.keyed and p.term.matches(word.text)), None):
        return Incomplete("Missing: {ask:said}. It goes: {verb:usage}", ask=named.ask, verb=reading.verb)
    if param := next((p for p in reading.pending if p.required or (p.bare and not p.keyed)), None):
        try:
            param.kind.take(words, reading.context)
        except Refusal as refusal:
            return refusal
    return Refusal('"{word}" does not fit here. It goes: {verb:usage}', word=word.text, verb=reading.verb)


def _quote_names(line: str, context: Context) -> str:
    """Put quotes around each run of words that spells a name in use."""
    scene, campaign = context.scene, context.scene.campaign
    tables = (scene.cast, scene.places, scene.actions, campaign.encounters, campaign.ended, campaign.hazards)
    names = {fold(each.name) for table in tables for each in table.values() if " " in each.name}
    words = Words(line)
    pieces, done = [], 0
    while words and '"' not in line and len(line) <= limits.NOTE_LETTERS:
        start = words.peek().value.start
        ends = [words.peek(ahead).end for ahead in range(1, min(len(words), 8))]
        end = max((end for end in ends if fold(line[start:end]) in names), default=0)
        if end and start >= done:
            pieces += [line[done:start], in_quotes(line[start:end])]
            done = end
        words.pop()
    return "".join(pieces) + line[done:]


def spell(command: Command, context: Context) -> str:
    """The line that reads back as this command."""
    given = (each for each in command.verb.params if each.name in command.args)
    words = [_spell_argument(each, command.args[each.name], context) for each in given]
    return " ".join([command.verb.term.spoken(context.language), *words])


def _spell_argument(param: Param, value: Any, context: Context) -> str:
    key = param.term.spoken(context.language)
    if isinstance(param.kind, Nested):
        return spell(value, context)
    if isinstance(param.kind, Flag) and value:
        return key
    return (f"{key}=" if param.keyed else "") + param.kind.spell(value, context)
