"""Names that the GM gives. One runs on over spaces, but never takes in a word that meant something else."""

import re
from typing import NoReturn

from msgspec import Struct

from rules.dice.notation import PLAIN_SIGNS
from rules.language.durations import counts, length_ahead
from rules.language.kinds import Flag
from rules.language.new_words import is_known, note_if_new
from rules.language.numbers import Copies, is_numeric, looks_like_amount, starts_with_the_roll
from rules.language.verb import Context, Gone, Kind, Pairs, Param, Pointer, WordSort
from rules.language.who import Who
from rules.language.words import Word, Words, in_quotes, quote
from rules.model import terms
from rules.model.events import Remark
from rules.model.identity import Sort
from rules.model.messages import N_, Refusal, Unclear, unclear
from rules.model.text import check_name, find, fold, is_slip_for

ALL_A_NAME = Remark(
    "all-a-name", N_('All of "{name}" is taken as the name. A setting is written as in hp=5, or need=5.')
)
NEEDS_EQUALS = Remark(
    "needs-equals", N_('All of "{name}" is taken as the name. For the option, write {key}=.')
)
ONE_NAME = Remark("one-name", N_('"{name}" is taken as one name, not as a list.'))

_ARITHMETIC = re.compile(r"[0-9]*d[0-9]+(?:[-+*/!].*|[kd][hl].*)?|[0-9]+[x*]|[+*]|=.*")
_RUN_TOGETHER = re.compile(r"([^\W\d]+)(?::|:?([0-9]+%?))")
_NUMBER_FIRST = re.compile(r"([0-9]+)([^\W\d]+)")
_WITH = ("with", "con")  # before a setting, it is no part of the name
_JOINING = ("to", "into", "on", "in", "at", "is", "not", "a", "al", "en", "está", "ya", "no")
_AGAIN = ("back", "again")
_SHORTEST_MISSPELT = 5  # shorter flags are a letter from too many ordinary words


def leads(param: Param, words: Words, context: Context) -> bool:
    """Whether the next words are this argument after its lead, as in `for 3`."""
    if not param.lead or len(words) < 2 or words.spell_out(param.lead) != 1:
        return False
    return param.kind.fits(words.peek(1), context)


def is_called(param: Param, words: Words) -> int:
    """Return how many of the next words name this option with no equals sign, as in `endure` or `need 22`."""
    length = words.spell_out(param.term) if param.keyed and not param.needs_equals else 0
    if param.lower_case and not words.peek().raw.islower():
        return 0
    return length if isinstance(param.kind, Flag) or len(words) > length else 0


class Span(Struct, frozen=True):
    """The words that have just been taken."""

    words: Words
    start: int

    def as_line(self, text: str) -> str:
        """Return the whole line, with `text` in place of these words."""
        return self.words.with_instead(self.start, text)


class Name(Kind):
    """A name of the GM's choosing. It runs on over spaces, until a word that the verb understands."""

    free_text = True
    coins: WordSort = "name"  # what it brings into being, if it is not known
    may_name: tuple[Sort, ...] = ()  # what it stands for, if one of those already has the name
    copies_what_it_names = False  # otherwise the command makes such a thing anew, should it have gone

    def take(self, words: Words, context: Context) -> str:
        """Take and return a name, and note it if it is new."""
        first, name = words.peek(), self.take_words(words, context)
        if not first.quoted and self._takes_over_a_group(name, context):
            raise Unclear(
                '"{word}" stands for a group. To make it a name, write {lines:commands}.',
                word=name,
                lines=[words.with_instead(first.start, in_quotes(name))],
            )
        note_if_new(self.coins, name, context)
        return name

    def _takes_over_a_group(self, name: str, context: Context) -> bool:
        """Whether a name is new, and is a word such as `players`, which would then no longer mean them."""
        is_a_group = self.coins in ("name", "place") and terms.match(name, terms.GROUPS)
        return bool(is_a_group) and not (context.by_id or is_known(self.coins, name, context))

    def take_words(self, words: Words, context: Context) -> str:
        """Take and return a quoted name, or the words of a bare one, remarking on likely slips."""
        taken = [words.pop()]
        while words and not taken[0].quoted and not self.ends(words, context):
            _check_belongs(words, context)
            taken.append(words.pop())
        if taken[0].quoted or context.by_id:
            return check_name(" ".join(word.text for word in taken))
        if words and len(taken) > 1 and taken[-1].raw in _WITH:
            taken.pop()
        name = check_name(" ".join(word.text for word in taken).removesuffix(","))
        self.doubt(name, context)
        self.check(name, Span(words, taken[0].start), context)
        for word in taken[1:]:
            _check_no_option(word, name, Span(words, taken[0].start), context)
        return name

    def check(self, name: str, span: Span, context: Context) -> None:
        """Refuse a name that was typed without quotes, if it may have taken in too much."""

    def ends(self, words: Words, context: Context) -> bool:
        """Whether the next word is no longer part of the name."""
        word = words.peek()
        if word.key is not None or word.quoted or words.starts_loose_assignment():
            return True
        if context.is_branch and word.raw.islower() and any(map(words.spell_out, (terms.THEN, terms.ELSE))):
            return True
        if starts_with_the_roll(word, context):
            return True
        return any(_begins(param, words, context) for param in _params(context) if param.kind is not self)

    def doubt(self, name: str, context: Context) -> None:
        """Remark on a number inside a name, where the verb has options that it may have been meant for."""
        if _takes_options(context) and any(word.isdigit() for word in name.split()[1:]):
            context.remarks.append(ALL_A_NAME(name=name))

    def fits(self, word: Word, context: Context) -> bool:
        """Whether a word can begin a name: it is quoted, or starts with a letter that is not a small one."""
        # A misspelt option must not pass for a name, so a bare name starts with a capital or a quote.
        return word.quoted or (word.raw[0].isalpha() and not word.raw[0].islower())

    def spell(self, value: str, context: Context) -> str:
        """Return the name, in quotes if it needs them."""
        return in_quotes(value) if self._takes_over_a_group(value, context) else quote(value)

    def repointed(self, value: str, pointer: Pointer) -> str:
        """Return the pointer's replacement for the name, by the first sort in `may_name` that changes it."""
        for sort in self.may_name:
            try:
                if (name := pointer.name(sort, value)) != value:
                    return name
            except Gone:
                if self.copies_what_it_names:
                    raise
        return value


def check_not_a_sentence(name: str, span: Span, context: Context) -> None:
    """Refuse a new name that says something of what is here, as `ogre to Bridge` and `Ana on bridge` do."""
    words, scene = name.split(), context.scene
    if len(words) == 1 or is_known("name", name, context):
        return
    here = [named.name for named in (*scene.cast.values(), *scene.places.values(), *scene.clocks.values())]
    for index, word in enumerate(words):
        before, after = " ".join(words[:index]), " ".join(words[index + 1 :])
        joins_a_name = word in _JOINING and (find(before, here) or find(after, here))
        is_a_condition = index and word.islower() and find(word, terms.EVERYDAY_CONDITIONS)
        if joins_a_name or is_a_condition or (word in _AGAIN and before and not after):
            raise Unclear(
                '"{word}" may not be part of the name. If it is, write {lines:commands}.',
                word=word,
                lines=[span.as_line(in_quotes(name))],
            )


def refuse_list(name: str, span: Span) -> NoReturn:
    """Refuse a name with a comma in it, and offer it in quotes or cut at the comma."""
    first = quote(name.partition(",")[0].strip())
    raise unclear(span.as_line(in_quotes(name)), span.as_line(first))


class Label(Name):
    """A name, such as a condition's, that a number may follow."""

    def take(self, words: Words, context: Context) -> str:
        """Take and return a name, refusing one that starts with a number."""
        if is_numeric(words.peek()):
            raise Refusal('A word belongs here, not the number "{word}".', word=words.peek().text)
        return super().take(words, context)

    def ends(self, words: Words, context: Context) -> bool:
        """Whether the next word is a number, or anything else that ends a name."""
        return is_numeric(words.peek()) or super().ends(words, context)

    def doubt(self, name: str, context: Context) -> None:
        """Make no remark, since a number ends a label and so is not taken into it by mistake."""
        pass

    def check(self, name: str, span: Span, context: Context) -> None:
        """Refuse a label that begins with more of WHO, as in `condition g1 g2 prone`, or is itself a list."""
        first, *others = name.split()
        if not any(isinstance(mention.kind, Who) for mention in context.mentions):
            return
        listed = Words(" ".join(others) if terms.AND.matches(first) else name)
        if len(listed) > 1 and Who().surely_starts(listed, context):
            if terms.AND.matches(first) or first[-1].isdigit():
                raise Refusal('Put commas between the names before "{word}".', word=others[-1])
            if Who().is_whole_name(first, context):
                as_list = f"{span.words.line[: span.start].rstrip()},{span.words.line[span.start :]}"
                raise unclear(span.as_line(in_quotes(name)), as_list)
        elif "," in name:
            refuse_list(name, span)
        elif not others and any(
            fold(character.name) == fold(name) for character in context.scene.cast.values()
        ):
            context.remarks.append(ONE_NAME(name=name))

    def fits(self, word: Word, context: Context) -> bool:
        """Whether a word can begin a label, as any but a number can."""
        return not is_numeric(word)

    def spell(self, value: str, context: Context) -> str:
        """Return the label, in quotes if it would be read as a number or otherwise needs them."""
        return in_quotes(value) if is_numeric(Word(value, 0)) else quote(value)


def _params(context: Context) -> tuple[Param, ...]:
    """Return the arguments of the verb that is being read."""
    return context.verb.params if context.verb else ()


def _takes_options(context: Context) -> bool:
    """Whether the verb that is being read has any option other than free text."""
    return any(param.keyed and not param.kind.free_text for param in _params(context))


def _begins(param: Param, words: Words, context: Context) -> bool:
    """Whether the next words begin this argument, and so end a name that comes before them."""
    if param.needs_equals:
        return False
    if counts(param, terms.DAYS):
        is_keyed = is_called(param, words) and words.peek().raw.islower() and is_numeric(words.peek(1))
        return bool(is_keyed or length_ahead(words))
    if counts(param, terms.TURNS) and (time := length_ahead(words)) and time.unit is not terms.DAYS:
        return True
    if param.exact and not isinstance(param.kind, Flag):
        length = is_called(param, words) if words.peek().raw.islower() else 0
        return bool(length) and param.kind.surely_starts(words.after(length), context)
    if isinstance(param.kind, Pairs):
        return param.kind.surely_starts(words, context)
    if isinstance(param.kind, Copies):
        return param.kind.starts(words, context)
    length = is_called(param, words)
    if length and words.peek().raw.istitle() and not isinstance(param.kind, Flag):
        return param.kind.fits(words.peek(length), context)  # Mad Max is a name
    if length and terms.HEALTH.matches(words.peek().raw):
        value = words.peek(length)  # and so is `tree of life`
        return terms.TO.matches(value.raw) or looks_like_amount(value)
    return bool(length) or (param.keyed and leads(param, words, context))


def _check_no_option(word: Word, name: str, span: Span, context: Context) -> None:
    """Refuse a word of a name that is an option's key before a number. Remark on any other key."""
    options = (param for param in _params(context) if param.exact and not isinstance(param.kind, Flag))
    if terms.SMALL_WORDS.matches(word.text) or not any(param.term.matches(word.text) for param in options):
        return
    line = span.words.line
    if word.raw.islower() and (value := Words(line[word.end :])) and is_numeric(value.peek()):
        raise unclear(span.as_line(in_quotes(name)), f"{line[: word.end]}={value.line.lstrip()}")
    context.remarks.append(NEEDS_EQUALS(name=name, key=word.text))


def _check_belongs(words: Words, context: Context) -> None:
    """Refuse a word that is plainly a setting gone wrong."""
    if not _takes_options(context):
        return
    word = words.peek().raw
    length = length_ahead(words)
    if length and any(map(is_numeric, words.ahead(length.words))):
        word = " ".join(said.raw for said in words.ahead(length.words))
    elif meant := _setting_meant(word, context):
        raise Refusal(
            '"{word}" does not fit here. Write {meant}, or put the whole name in quotes.',
            word=word,
            meant=meant,
        )
    if " " in word or _ARITHMETIC.fullmatch(word.translate(PLAIN_SIGNS)):
        raise Refusal(
            '"{word}" does not fit here. Say what it is for, or put the whole name in quotes.',
            word=word,
        )


def _setting_meant(word: str, context: Context) -> str:
    """Return the setting that a word is a slip for, or "": `player` for `playr`, and `hp=5` for `5hp`."""
    if backwards := _NUMBER_FIRST.fullmatch(word):
        word = backwards[2] + backwards[1]
    together = _RUN_TOGETHER.fullmatch(word)
    key, value = (together[1], together[2] or "N") if together else (word, "N")
    loose = (param.kind for param in _params(context) if not param.needs_equals)
    pairs = next((kind for kind in loose if isinstance(kind, Pairs)), None)
    if together and pairs and pairs.knows(key, Word("1", 0), context):
        return f"{key}={value}"
    for param in (param for param in _params(context) if param.keyed and not param.exact):
        if isinstance(param.kind, Flag):
            if word.islower() and (spelling := _misspelt(word, param)):
                return spelling
        elif together and param.term.matches(key):
            return f"{key}={value}"
        elif pairs and word in (param.term.en, param.term.es):
            return f"{word}=N"
    return ""


def _misspelt(word: str, flag: Param) -> str:
    """Return the spelling of a flag that a word is one letter from, or ""."""
    long_enough = (spelling for spelling in flag.term.spellings if len(spelling) >= _SHORTEST_MISSPELT)
    return next(
        (spelling for spelling in long_enough if spelling[0] == word[0] and is_slip_for(word, spelling)), ""
    )
