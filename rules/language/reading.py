"""The grammar: it reads words as one verb and its arguments, in the same way wherever the line came from."""

from msgspec import Struct

from rules.dice.notation import PLAIN_SIGNS
from rules.language.bearers import first_bearer
from rules.language.durations import Length, counts, length_ahead
from rules.language.kinds import Choice, Flag, Nested, Text, main_kind
from rules.language.names import is_called, leads
from rules.language.numbers import Copies, is_modifier, is_numeric, sign_of
from rules.language.params import OPTIONS, PackNumber
from rules.language.references import is_stray, names_something_besides_hp
from rules.language.sayings import verbs_begun_by, verbs_said_by
from rules.language.traits import TraitName
from rules.language.verb import Command, Context, Pairs, Param, Verb
from rules.language.words import Word, Words
from rules.model import limits, terms
from rules.model.messages import Incomplete, Refusal, does_not_fit, unclear
from rules.model.pack import both
from rules.model.records import replace
from rules.model.text import closest, fold, is_slip_for

# They begin sentences, and are no slips for verbs.
_PRONOUNS = terms.Term("se", "le", "les", "nos", "me", "los", "las")


class Reading(Struct):
    """As much of a command as has been typed."""

    verb: Verb
    context: Context
    inner: "Reading | None" = None  # the command that the line ends in
    inner_param: Param | None = None

    @property
    def pending(self) -> list[Param]:
        """The verb's arguments that can still be given."""
        args = self.context.args
        return [
            param
            for param in self.verb.params
            if (param.name not in args or isinstance(param.kind, Pairs))
            and (not param.only_with or param.only_with in args)
        ]

    @property
    def is_whole(self) -> bool:
        """Whether nothing that is required is missing, here or in the inner command."""
        lacking = [param for param in self.pending if param.required and param is not self.inner_param]
        return not lacking and (not self.inner or self.inner.is_whole)

    @property
    def ends_in_text(self) -> bool:
        """Whether the line ends in the GM's own text, such as a note, which is kept as it was typed."""
        if self.inner:
            return self.inner.ends_in_text
        given = (param for param in self.verb.params if param.name in self.context.args)
        return any(isinstance(main_kind(param.kind), Text) for param in given)

    @property
    def has_semicolons_only_in_fields(self) -> bool:
        """Whether the line gives a sheet, whose fields any mark may set apart, and its name has no `;`."""
        if self.inner:
            return self.inner.has_semicolons_only_in_fields
        return _loose_pairs(self.verb) is not None and ";" not in str(self.context.args.get("name"))

    def command(self) -> Command:
        """Return the command, with its new words and the remarks on it. Raises `Incomplete`."""
        context = self.context
        return replace(
            self.bare_command(), remarks=tuple(context.remarks), new_words=tuple(context.new_words)
        )

    def bare_command(self) -> Command:
        """Return the command without remarks. Raises `Incomplete` if a required argument is missing."""
        args = dict(self.context.args)
        for param in self.pending:
            if self.inner and param is self.inner_param:
                args[param.name] = self.inner.bare_command()
            elif param.required:
                raise _missing(param, self.verb)
        return Command(self.verb, args)


def _take_verb(words: Words, context: Context) -> Verb:
    """Take the next word as a verb of this game, or refuse it."""
    start, word = words.position, words.pop().text
    if verb := context.verbs.called(word):
        return verb
    if lacking := next((verb for verb in context.verbs.lacking if verb.term.matches(word)), None):
        raise Refusal(
            "This game, {game:both}, has no `{verb}`. `help` lists what it has.",
            game=both(context.pack.title),
            verb=lacking.term,
        )
    meant = verbs_said_by(word, context)[:1] or verbs_begun_by(word, context)
    if len(meant) == 1:
        context.point_out("other-verb", words, start, meant[0].term.spoken(context.language))
    if not terms.match(word, (_PRONOUNS, terms.QUALIFYING_WORDS)) and (near := _verbs_like(word, context)):
        raise Refusal('"{word}" is not a command. Try {verbs:any}.', word=word, verbs=near)
    raise Refusal('"{word}" is not a command. `help` lists them.', word=word)


def _verbs_like(word: str, context: Context) -> list[str]:
    """Return the verbs that take a word as a choice, begin with it or are near it, in the GM's language."""
    # Nobody changes the game by a slip, and `fuego` is a letter away from its word.
    spoken = {verb.term.spoken(context.language): verb for verb in context.verbs if verb.term.en != "system"}
    choosing = [
        name
        for name, verb in spoken.items()
        for param in verb.params
        if param.required and isinstance(param.kind, Choice) and terms.match(word, param.kind.options)
    ]
    begun = [name for name in spoken if word and fold(name).startswith(fold(word))]
    slips = [
        name
        for name, verb in spoken.items()
        if any(is_slip_for(word, spelling) for spelling in verb.term.spellings)
    ]
    near = choosing or begun or slips or closest(word, spoken)
    return near if len(near) < len(spoken) else []


def read_words(words: Words, context: Context) -> Reading:
    """Read a verb and its arguments, up to the end of the line or an outer command's `else`."""
    if not words:
        raise Incomplete("Type a command. `help` lists them.")
    lead_in = words.line[: words.position].lstrip()
    verb = _take_verb(words, context)
    variants = (form for form in verb.forms[1:] if words and form.params[0].kind.starts(words, context))
    verb = next(variants, verb)
    reading = Reading(verb, replace(context, verb=verb, args={}, lead_in=lead_in))
    while words and not _is_at_anothers_else(words, reading):
        read_argument(words, reading)
    return reading


def _is_at_anothers_else(words: Words, reading: Reading) -> bool:
    """Whether the next word is the `else` of a command around this one.

    Refuses one that could be either's.
    """
    if not (reading.context.is_branch and words.peek().raw.islower() and words.spell_out(terms.ELSE)):
        return False
    if reading.context.can_take_else and any(param.term is terms.ELSE for param in reading.pending):
        raise Refusal(
            "That `else` could belong to either of two commands. Give one of them as a step of its own."
        )
    return reading.context.can_take_else


def read_argument(words: Words, reading: Reading) -> None:
    """Read the next argument into the reading, by the first rule that fits its words."""
    context, pending = reading.context, reading.pending
    due = next((param for param in pending if param.required and not param.keyed), None)
    name, pairs = _loose_pairs(reading.verb) or ("", None)
    if pairs and due:
        pairs.end_subject(words, context)
    elif pairs and pairs.take_phrase(words, context, name):
        return
    if not due:
        words.close_up_assignment()
    word = words.peek()
    if due and isinstance(due.kind, Nested):
        _read_nested(due, words, reading)
    elif (length := length_ahead(words)) and (param := _counting(length, [due] if due else pending)):
        _take_length(param, length, words, context)
    elif due and _is_a_value_of(due, word):
        if word.raw.islower() and leads(due, words, context):
            words.pop()
        _take(due, words, context)
    elif param := next((param for param in pending if _is_a_signed_value(param, words, context)), None):
        _take_modifier(param, words, reading)
    elif word.key is not None:
        words.pop()
        _read_keyed(word.key, word.value, words, reading)
    elif pairs and pairs.stands_alone(word, context) and not _has_a_value(words):
        _read_keyed(words.pop().text, Word(terms.YES.en, word.end), words, reading)
    elif param := _option_named(pending, words, context):
        _read_called(param, words, reading)
    elif option := _run_together(word, reading):
        words.pop()
        _read_keyed(option, Word(word.raw[len(option) :], word.start + len(option)), words, reading)
    elif param := next((param for param in pending if leads(param, words, context)), None):
        words.pop()
        _take(param, words, context)
    elif param := next(
        (param for param in pending if param.bare and param.kind.starts(words, context)), None
    ):
        _take(param, words, context)
    elif pairs and len(words) > 1 and not is_stray(word.raw) and pairs.is_a_pair(words, context):
        _read_keyed(words.pop().text, words.pop(), words, reading)
    else:
        raise _misplaced(words, reading)


def _option_named(params: list[Param], words: Words, context: Context) -> Param | None:
    """Return the option that the next words name with no equals sign, if there is one."""
    called = (param for param in params if is_called(param, words))
    return next((param for param in called if not param.kind.gives_way(words, context)), None)


def _is_a_value_of(due: Param, word: Word) -> bool:
    """Whether a word begins the argument that is due. With `=` it does only if it is text, or `+=5`."""
    kind = main_kind(due.kind)
    return word.key is None or isinstance(kind, Text) or (kind.takes_changes and word.key in ("+", "-"))


def _run_together(word: Word, reading: Reading) -> str:
    """Return the `dc` of `dc15`, if that is one of the game's own options, or else ""."""
    key = word.raw.rstrip("0123456789")
    options = (
        param
        for param in reading.pending
        if param.name.startswith(OPTIONS) and not isinstance(param.kind, Flag)
    )
    return key if key != word.raw and any(option.term.matches(key) for option in options) else ""


def _take(param: Param, words: Words, context: Context) -> None:
    """Take an argument's value, and the word for its unit if that follows."""
    if isinstance(kind := main_kind(param.kind), TraitName) and len(words) > 1:
        words.close_up_name(kind.offered(context))
    context.args[param.name] = param.kind.take(words, context)
    while param.unit and words and (count := _unit_ahead(param.unit, words, context)):
        words.drop(count)


def _unit_ahead(unit: terms.Term, words: Words, context: Context) -> int:
    """Return how many of the next words are a unit. That of points may follow `of`, as in `4 de vida`."""
    is_led = unit is terms.POINTS and len(words) > 1 and terms.OF.matches(words.peek().raw)
    rest = words.after(int(is_led))
    count = rest.spell_out(unit)
    return count + is_led if count and not names_something_besides_hp(rest.peek().raw, context) else 0


def _counting(length: Length, params: list[Param]) -> Param | None:
    """Return the argument that is counted in a length's unit, or failing that, in turns."""
    own = (param for param in params if counts(param, length.unit))
    return next(own, None) or next((param for param in params if counts(param, terms.TURNS)), None)


def _take_length(param: Param, length: Length, words: Words, context: Context) -> None:
    """Take a length of time as an argument. Refuses a unit that the argument cannot be counted in."""
    if main_kind(param.kind).takes_lengths:
        context.args[param.name] = param.kind.take(words, context)
        return
    said = " ".join(word.raw for word in words.ahead(length.words))
    words.drop(length.words)
    if not counts(param, length.unit):
        raise Refusal(
            "This counts turns. To let time pass, write {lines:commands}.", lines=[context.line("wait", said)]
        )
    context.args[param.name] = param.kind.take(Words(str(length.count)), context)


def _is_a_signed_value(param: Param, words: Words, context: Context) -> bool:
    """Whether the next word is a signed value of an argument that is known by its sign."""
    word = words.peek()
    is_signed = param.signed and sign_of(word) in ("+", "-")
    return is_signed and (is_modifier(word) or param.kind.surely_starts(words, context))


def _take_modifier(param: Param, words: Words, reading: Reading) -> None:
    """Take a signed number as the bonus. Refuses it if one of the game's options might be meant instead."""
    context = reading.context
    rivals = [
        param
        for param in reading.pending
        if param.bare and isinstance(param.kind, PackNumber) and param.kind.is_said_with_a_sign
    ]
    if rivals:
        word = words.pop()
        keys = (candidate.term.spoken(context.language) for candidate in (param, *rivals))
        raise unclear(*(words.with_instead(word.start, f"{key}={word.raw}") for key in keys))
    _take(param, words, context)


def _read_called(param: Param, words: Words, reading: Reading) -> None:
    """Read an option that is named with no equals sign, as in `hidden` or `need 22`."""
    key = words.peek().text if words.spell_out(param.term) == 1 else param.term.en
    words.pop_term(param.term)
    if isinstance(param.kind, Flag):
        reading.context.args[param.name] = True
    elif isinstance(param.kind, Nested):
        _read_nested(param, words, reading)
    else:
        _read_keyed(key, words.pop(), words, reading)


def check_deferrable(verb: Verb, *, in_an_ability: bool = False) -> None:
    """Refuse a verb that cannot go inside another command."""
    if not (verb.deferrable or (in_an_ability and verb.for_abilities)):
        raise Refusal(
            "`{verb}` cannot go inside another command: nothing there may pass time, undo, "
            "change the scene or set a timer. Use `remind` to be told instead.",
            verb=verb.term,
        )


def _read_nested(param: Param, words: Words, reading: Reading) -> None:
    """Read the command inside this one. A lone quotation stands for a reminder."""
    context = reading.context
    if context.depth >= limits.NESTING:
        raise Refusal("Commands may lie {limit} deep in each other, and no deeper.", limit=limits.NESTING)
    if reading.inner and reading.inner_param:
        context.args[reading.inner_param.name] = reading.inner.bare_command()
    if words.peek().quoted and (len(words) == 1 or words.after(1).spell_out(terms.ELSE)):
        words.push(Word("remind", 0))
    if verb := context.verbs.called(words.peek().text):
        check_deferrable(verb, in_an_ability=param.term is terms.DO)
    has_else = param.term is terms.THEN and any(param.term is terms.ELSE for param in reading.pending)
    within = replace(
        context,
        depth=context.depth + 1,
        is_branch=context.is_branch or param.term in (terms.THEN, terms.ELSE),
        can_take_else=context.can_take_else or has_else,
        user=first_bearer(context) or context.user,
        trait=terms.TRAIT.en if param.term is terms.DO else context.trait,
        roll=None,
    )
    reading.inner, reading.inner_param = read_words(words, within), param


def _pairs(verb: Verb) -> tuple[str, Pairs] | None:
    """Return the name and kind of a verb's argument whose keys the GM invents, if it has one."""
    return next(((param.name, param.kind) for param in verb.params if isinstance(param.kind, Pairs)), None)


def _loose_pairs(verb: Verb) -> tuple[str, Pairs] | None:
    """Return the name and kind of a verb's invented keys, if they may be written with no equals sign."""
    loose = (param for param in verb.params if not param.needs_equals)
    return next(((param.name, param.kind) for param in loose if isinstance(param.kind, Pairs)), None)


def _has_a_value(words: Words) -> bool:
    """Whether the word after the next one is yes, no or none."""
    return len(words) > 1 and bool(terms.match(words.peek(1).raw, (terms.YES, terms.NO, terms.NONE)))


def _read_keyed(key: str, value: Word, words: Words, reading: Reading) -> None:
    """Read a value for the key just taken: one of the verb's options, or one that the GM invents."""
    verb, context = reading.verb, reading.context
    if not value.raw:
        raise Incomplete("{key} needs a value.", key=f"{key}=")
    if terms.TO.matches(value.raw) and words and is_numeric(words.peek()) and not sign_of(words.peek()):
        value = words.pop()  # as in `hp to 20`
    sign = key[-1:].translate(PLAIN_SIGNS)
    # The sign of `blood-=1` goes with the value, unless the key is in quotes.
    before = words.line[: value.start]
    changes = sign in ("+", "-") and before[-2:-1] != '"'
    is_quoted = before.rstrip(" =+-").endswith('"')
    if changes:
        key, value = key[:-1], Word(f"{sign}={value.raw}", value.start - 2)
    if not key:
        raise Refusal('"{word}" needs a name before it, as in hp+=5.', word=value.raw)
    words.push(value)
    param, pairs = _option_called(key, reading, is_quoted=is_quoted), _pairs(verb)
    if param and param.name in context.args:
        raise Refusal("{key} is given twice. Keep one.", key=param.term)
    if param and changes and not main_kind(param.kind).takes_changes:
        raise Refusal("{key} cannot be added to here. Give its value with = alone.", key=param.term)
    if param and isinstance(param.kind, Nested):
        _read_nested(param, words, reading)
    elif param:
        _take(param, words, context)
    elif pairs:
        name, kind = pairs
        kind.take_pair(key, words, context, context.args.setdefault(name, {}))
    else:
        raise _not_understood(key, reading)


def _option_called(key: str, reading: Reading, *, is_quoted: bool) -> Param | None:
    """Return the verb's option that a key stands for, if any.

    A trait by exactly that name beats another word for an option, such as `vida`. A word for hit points
    is a trait too if it is in quotes, or is an everyday one in a stored command, which has `hp` for them.
    """
    param = reading.verb.option(key)
    pairs = _pairs(reading.verb)
    if param and pairs and fold(key) not in map(fold, (param.term.en, param.term.es)):
        is_stored_trait = reading.context.by_id and terms.HEALTH.matches(key)
        is_new_trait = is_stored_trait or (is_quoted and param.term is terms.HIT_POINTS)
        return None if is_new_trait or pairs[1].holds(key, reading.context) else param
    return param


def _misplaced(words: Words, reading: Reading) -> Refusal:
    """Return the most helpful refusal for a word that fits no argument."""
    word = words.peek()
    if named := next(
        (param for param in reading.pending if param.keyed and param.term.matches(word.text)), None
    ):
        return _missing(named, reading.verb)
    waiting = (param for param in reading.pending if param.required or (param.bare and not param.keyed))
    if (param := next(waiting, None)) and not isinstance(param.kind, Copies):
        try:
            param.kind.take(words, reading.context)
        except Refusal as refusal:
            return refusal
    return _not_understood(word.text, reading)


def _missing(param: Param, verb: Verb) -> Refusal:
    """Return the refusal of a line that lacks an argument."""
    return Incomplete("Missing: {ask:said}. For example: {verb:example}", ask=param.ask, verb=verb)


def _not_understood(word: str, reading: Reading) -> Refusal:
    """Return the refusal of a word that is no argument, with any option that it is near, or an example."""
    verb = reading.verb
    keys = [param.term.spoken(reading.context.language) for param in verb.params if param.keyed]
    if len(near := closest(word, keys)) < len(keys):
        return does_not_fit(word, near)
    return Refusal('"{word}" does not fit here. For example: {verb:example}', word=word, verb=verb)
