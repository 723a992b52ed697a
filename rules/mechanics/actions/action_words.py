"""How an action's traits, deadline and name are read, with the rules' own phrases around them."""

from typing import Any

from rules.language.durations import Deadline
from rules.language.kinds import Choice, Each, Flag
from rules.language.names import Name, Span
from rules.language.numbers import is_modifier, is_numeric, looks_like_amount
from rules.language.params import AS
from rules.language.phrases import (
    DICE,
    GOOD_ROLLS,
    ROLLS,
    SUCCESSES,
    Phrased,
    phrase_ahead,
    pop_wording,
    take_phrases,
    word_before,
)
from rules.language.references import RUNNING_OR_FAILED, Reference
from rules.language.traits import RolledTrait, TraitName, check_no_name_follows
from rules.language.verb import Context, Param, Verb
from rules.language.who import Who
from rules.language.words import Word, Words, in_quotes
from rules.model import limits, terms
from rules.model.fields import Named
from rules.model.messages import Refusal, unclear
from rules.model.scene import Scene
from rules.model.terms import Term
from rules.model.text import SHORTEST_START, begins, check_name, fold, is_slip_for

_IF = Term("if", "si", *terms.THEN.spellings, *terms.ELSE.spellings)
_WINS = Term("wins", "gana")
_SHORTEST_MISSPELT = 6  # a shorter option is a letter from too many ordinary words
_UNITS = (SUCCESSES, ROLLS, DICE, terms.TURNS, terms.ROUNDS, terms.DAYS)


def _take_heading(words: Words, context: Context) -> None:
    """Take as the action's name any words before a colon and a phrase: `The door: 15 successes`."""
    for count, word in enumerate(() if context.by_id else words.ahead(limits.NAME_WORDS), 1):
        if looks_like_amount(word) or word.key is not None:
            return
        if word.raw.endswith(":") and phrase_ahead(words.after(count)):
            name = " ".join(words.pop().text for _ in range(count))
            context.args["name"] = check_name(name.removesuffix(":"))
            return


class ActionTrait(RolledTrait):
    """The trait that an action rolls."""

    def take(self, words: Words, context: Context) -> Any:
        """Take and return the trait, with any heading and phrases."""
        _take_heading(words, context)
        return super().take(words, context)


class RacersTraits(Phrased, Each):
    """The trait that a race rolls, or one for each racer."""

    argument = "trait"

    def take(self, words: Words, context: Context) -> Any:
        """Take and return the traits, with any heading and phrases, and the `wins` that may end those."""
        _take_heading(words, context)
        check_no_name_follows(words, context)
        traits = super().take(words, context)
        if len(words) == 1 and "need" in context.args:
            pop_wording(words, _WINS)
        return traits


class ActionDeadline(Phrased, Deadline):
    """How many turns an action may take, which may be said as so many rolls."""

    argument = "turns"


class ActionName(Phrased, Name):
    """What an action is called. With no key and no capital, it must have nothing of an option about it."""

    argument = "name"

    def starts(self, words: Words, context: Context) -> bool:
        """Whether a name or a phrase comes next. Of the small words, only an article begins one."""
        word = words.peek()
        is_small = terms.SMALL_WORDS.matches(word.raw) and not (
            terms.DEFINITE_ARTICLE.matches(word.raw) and len(words) > 1
        )
        is_plain_word = word.raw[0].isalpha() and not is_small
        is_an_option = any(param.keyed and param.term.matches(word.raw) for param in _params(context))
        return self.fits(word, context) or (is_plain_word and not is_an_option)

    def ends(self, words: Words, context: Context) -> bool:
        """Whether a phrase, a bonus or one of the verb's fixed words comes next, or what ends any name."""
        word = words.peek()
        if phrase_ahead(words) or is_modifier(word):
            return True
        is_last = len(words) == 1 and not terms.SMALL_WORDS.matches(word_before(words).raw)
        is_fixed = is_last and word.raw.islower() and terms.match(word.raw, _fixed_words(context))
        return bool(is_fixed) or super().ends(words, context)

    def check(self, name: str, span: Span, context: Context) -> None:
        """Refuse a name with no key and no capital, if any of its words may have been meant otherwise."""
        before = word_before(span.words, span.start).raw
        if not name[0].islower() or before.endswith("=") or AS.term.matches(before):
            return
        as_a_name = span.as_line(f"{AS.term.spoken(context.language)}={in_quotes(name)}")
        words = Words(name)
        for word in words.ahead(len(words)):
            if _IF.matches(word.raw):
                raise Refusal(
                    '"{word}" is not understood here. What follows from an action is a command of its own, '
                    "as in `when Door fails fall Ana 6`.",
                    word=word.raw,
                )
            if meant := _option_like(word.raw, name[word.end :].lstrip(), context):
                raise unclear(span.as_line(name[: word.start] + meant + name[word.end :]), as_a_name)
            if _is_doubtful(word, name, context):
                raise Refusal(
                    '"{word}" is not understood here. If it is part of the name, write {lines:commands}.',
                    word=word.raw,
                    lines=[as_a_name],
                )
        # Both `endure the cold` and `mi casa` begin with what has just been taken for an option.
        if any(term.starts_with(before) for term in _fixed_words(context)):
            start = word_before(span.words, span.start).start
            whole = in_quotes(f"{before} {name}")
            raise unclear(
                as_a_name, span.words.with_instead(start, f"{AS.term.spoken(context.language)}={whole}")
            )


def _params(context: Context) -> tuple[Param, ...]:
    """Return the arguments of the verb that is being read."""
    return context.verb.params if context.verb else ()


def _fixed_words(context: Context) -> list[Term]:
    """Return the options of the verb that is being read that are a word alone."""
    return _fixed_words_of(context.verb) if context.verb else []


def _fixed_words_of(verb: Verb) -> list[Term]:
    """Return a verb's options that are a word alone, such as `endure` and `halve`."""
    words: list[Term] = []
    for param in verb.params:
        if isinstance(param.kind, Flag):
            words.append(param.term)
        elif isinstance(param.kind, Choice) and param.bare and param.keyed:
            words += param.kind.options
    return words


def _option_like(word: str, following: str, context: Context) -> str:
    """Return the option that a word begins or is one letter from, or "".

    One that takes a value counts only if a number is `following`, or if it is too long to be chance.
    """
    keys = [spelling for param in _params(context) if param.keyed for spelling in param.term.spellings]
    fixed = [spelling for term in _fixed_words(context) for spelling in term.spellings]
    likely = [*fixed, *keys] if following and is_numeric(Word(following, 0)) else fixed
    for spelling in (*fixed, *keys):
        is_begun = len(word) >= SHORTEST_START and begins(spelling, word) and fold(spelling) != fold(word)
        if is_begun and spelling in likely:
            return spelling
        if is_slip_for(word, spelling) and (spelling in likely or len(spelling) >= _SHORTEST_MISSPELT):
            return spelling
    return ""


def _is_doubtful(word: Word, name: str, context: Context) -> bool:
    """Whether a word of a name is a number or a unit, or is by itself someone, a trait or an option."""
    if any(letter.isdigit() for letter in word.raw) or terms.match(word.raw, _UNITS):
        return True
    if word.raw != name:
        return word.start == 0 and Who().is_whole_name(word.raw, context)
    options = [term for verb in context.verbs for term in _fixed_words_of(verb)]
    return (
        Who().surely_starts(Words(name), context)
        or TraitName().surely_starts(Words(name), context)
        or bool(terms.match(name, options))
        or any(is_slip_for(name, spelling) for unit in _UNITS for spelling in unit.spellings[:2])
    )


class AdjustedAction(Reference):
    """The action that is to be adjusted, which phrases may follow."""

    def __init__(self) -> None:
        super().__init__(RUNNING_OR_FAILED.sort, RUNNING_OR_FAILED.table, RUNNING_OR_FAILED.if_none)

    def take(self, words: Words, context: Context) -> str:
        """Take and return the action, with the phrases after it.

        Refuses a count of successes with no deadline, since it may be the need or the progress.
        """
        context.args["action"] = action = super().take(words, context)
        phrase = phrase_ahead(words)
        if phrase and phrase.unit in (SUCCESSES, GOOD_ROLLS) and not phrase.is_signed:
            following = phrase_ahead(words.after(phrase.words))
            if not (following and following.unit is ROLLS):
                start, rest = words.line[: words.position], words.line[words.position :]
                keys = [param.term for param in _params(context) if param.name in ("need", "progress")]
                raise unclear(*(f"{start}{key.spoken(context.language)}={rest}" for key in keys))
        take_phrases(words, context)
        return action

    def read(self, word: Word, context: Context) -> str:
        """Return the id of the running or failed action that a word names."""
        return RUNNING_OR_FAILED.read(word, context)

    def resolve(self, value: str, scene: Scene) -> Named:
        """Return the action, or refuse if it is neither running nor failed."""
        return RUNNING_OR_FAILED.resolve(value, scene)
