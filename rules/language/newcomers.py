"""The name in `add`, with the count, the flags, the own name and the others that may be said with it."""

from rules.dice.amounts import Flat
from rules.language.absentees import absentees, answers_to
from rules.language.character_names import MOST_IN_A_BAND, CharacterName
from rules.language.directory import Directory, crowd_called
from rules.language.durations import count_in
from rules.language.head_counts import ANOTHER, MORE, OTHERS, SEVERAL, starts_count, take_count
from rules.language.look_up import (
    ALIKE,
    AddLine,
    flags_of,
    is_known_name,
    known_singular,
    rest_of_command,
    says_player,
)
from rules.language.names import Span
from rules.language.new_words import is_known, note_if_new
from rules.language.numbers import Copies, starts_copies
from rules.language.own_names import NAMED, names_and_kinds
from rules.language.plurals import is_plural, singular
from rules.language.recorded import is_literal
from rules.language.references import called
from rules.language.verb import Command, Context, Kind, Param, Pointer
from rules.language.words import Word, Words, in_quotes, quote
from rules.model import limits, terms
from rules.model.messages import Refusal, unclear
from rules.model.records import replace
from rules.model.terms import Term
from rules.model.text import begins_a_word, check_name, fold, is_slip_for

__all__ = ["CharacterName", "Company", "Newcomer", "ThePlayers"]

_THE_PLAYERS = Term("the players", "los jugadores")
_BEFORE_A_PERSON = frozenset(("a", "al", "the", "el", "la", "los", "las"))
COMPANY = "company"  # the argument for those who are listed after the first name
_MOST_OFFERED = 3
_MOST_KINDS = 10  # on one line


class ThePlayers(Kind):
    """The players, as all that `add` is given. It is spelt in two words, which no recorded name ever was."""

    def starts(self, words: Words, context: Context) -> bool:
        """Whether the rest of the command is a word for the players."""
        said = [word.raw for word in rest_of_command(words, context)]
        if is_literal(context):
            return _THE_PLAYERS.matches(" ".join(said)) and len(said) > 1
        lead = (word for word in said[:-1] if not terms.ALL.matches(word))
        return bool(said) and crowd_called(said[-1]) is terms.PLAYERS and _BEFORE_A_PERSON.issuperset(lead)

    def take(self, words: Words, context: Context) -> bool:
        """Take the words for the players."""
        words.drop(len(rest_of_command(words, context)))
        return True

    def spell(self, value: bool, context: Context) -> str:
        """Return the words for the players."""
        return _THE_PLAYERS.spoken(context.language)


class Company(Kind):
    """Those after the `and` of `add 3 goblins and a bugbear`. Its value is the `add` that brings them."""

    def starts(self, words: Words, context: Context) -> bool:
        """Return False, since `Newcomer` takes these words along with the first name."""
        return False

    def spell(self, value: Command, context: Context) -> str:
        """Return `and`, and then their name in quotes and whatever goes with it."""
        words = [terms.AND.spoken(context.language), in_quotes(value.args["name"])]
        for param in value.verb.params[1:]:
            if param.name in value.args:
                key = f"{param.term.spoken(context.language)}=" if param.keyed else ""
                words.append(key + param.kind.spell(value.args[param.name], context))
        return " ".join(words)

    def usage(self, language: str) -> str:
        """Return `and …`, which stands for the others in a line of syntax."""
        return f"{terms.AND.spoken(language)} …"

    def repointed(self, value: Command, pointer: Pointer) -> Command:
        """Return their `add`, with its templates replaced as the pointer says."""
        return value.repointed(pointer)


class Newcomer(CharacterName):
    """The name in `add`, with any count beside it. In quotes it is a whole name, to the letter."""

    may_name = ("party", "templates")
    copies_what_it_names = True

    def take(self, words: Words, context: Context) -> str:
        """Take and return the name to add, and give the command what was said with it or found for it."""
        if is_literal(context):
            name = super().take(words, context)
            self._take_count_and_own_name(words, context)
            self._take_company(words, context)
            return name
        start = words.position
        _skip_words_before_a_person(words, context)
        is_counted = self._take_count_before(words, context)
        is_quoted = words.peek().quoted
        typed = self._take_kind_beside_a_name(words, context) or self.take_words(words, context)
        is_counted = self._take_words_after(words, context, is_counted=is_counted)
        self._take_count_and_own_name(words, context)
        is_last = not self._starts_company(words, context)
        line = AddLine(
            Span(words, start), context, is_quoted=is_quoted, is_counted=is_counted, is_last=is_last
        )
        name = line.look_up(typed)
        for said in filter(None, (name, context.args.get(NAMED.en))):
            note_if_new(self.coins, said, context)
        self._take_company(words, context)
        return name

    def _take_kind_beside_a_name(self, words: Words, context: Context) -> str:
        """Take `Silt (cult fanatic)` or the like, note the own name, and return the kind, or else "".

        Refuses words that only come close to that, if they would make a blank sheet.
        """
        rest, said = words.after(0), list[str]()
        while rest and len(said) < limits.NAME_WORDS and not super().ends(rest, context):
            if terms.AND.matches(rest.peek().raw) or (")," in "".join(said)):
                break
            said.append(rest.pop().raw)
        text, templates = " ".join(said).removesuffix(","), context.scene.campaign.templates.values()
        if "copies" in context.args or not (ways := list(names_and_kinds(text))):
            return ""
        is_a_list = "," in text and _is_a_known_kind(ways[0][0], context)
        if is_a_list or is_known("name", text, context) or says_player(rest, context):
            return ""
        is_set_apart = "(" in text or "," in text  # `Olaf the red` may well be a whole name
        if not is_set_apart and any(map(str.isdigit, rest.line[rest.position :])):
            return ""
        start = words.position
        sure = [(name, sheet.name) for name, kind in ways if (sheet := called(kind, templates))]
        near = [
            (name, sheet.name)
            for name, kind in (ways if is_set_apart and not rest else [])
            for sheet in templates
            if answers_to(sheet.name, kind) or is_slip_for(kind, sheet.name)
        ]
        if not (sure or near):
            return ""
        words.drop(len(said))
        if len(sure) != 1:
            key = NAMED.spoken(context.language)
            meant = [f"{quote(kind)} {key}={quote(name)}" for name, kind in (sure or near)[:_MOST_OFFERED]]
            raise unclear(*map(Span(words, start).as_line, (*meant, in_quotes(text))))
        context.args[NAMED.en] = check_name(sure[0][0])
        return sure[0][1]

    def _take_count_and_own_name(self, words: Words, context: Context) -> None:
        """Take any `x3` and `named Silt` that come straight after a name."""
        has_copies = bool(words) and "copies" not in context.args and starts_copies(words)
        if has_copies:
            context.args["copies"] = Copies().take(words, context)
        if words and NAMED.en not in context.args and _starts_an_own_name(words):
            if (key := words.pop()).key:
                words.push(key.value)
            context.args[NAMED.en] = self.take_words(words, context)

    def _starts_company(self, words: Words, context: Context) -> bool:
        """Whether the next words are an `and` or follow a comma, and go on to more who are to be added."""
        rest = words.after(0)
        has_and = len(rest) > 1 and rest.peek().raw in terms.AND.spellings and bool(rest.pop())
        if not (has_and or (rest and words.line[: words.position].rstrip().endswith(","))):
            return False
        if rest.peek().quoted or is_literal(context):
            return has_and and rest.peek().quoted
        if starts_count(rest) and self._is_counted(rest.after(0), context):
            if has_and and "copies" in context.args:
                return True
            take_count(rest, context.afresh())
            rest.pop_term(MORE)
        said = [word.raw.rstrip(",") for word in rest.ahead(limits.NAME_WORDS)]
        starts = [" ".join(said[:end]) for end in range(1, len(said) + 1)]
        kinds = [kind for start in starts for _name, kind in names_and_kinds(start)]
        return any(_is_a_known_kind(kind, context) for kind in (*starts, *kinds))

    def _take_company(self, words: Words, context: Context) -> None:
        """Take those who are listed after this name, if any are, as an `add` of their own."""
        if not (context.verb and self._starts_company(words, context)):
            return
        so_far = [words.line[: words.position].rstrip(", ")]
        if context.depth >= _MOST_KINDS:
            raise Refusal("That is too long a list. Begin with {lines:commands}.", lines=so_far)
        words.pop_term(terms.AND)
        theirs = replace(context, args={}, depth=context.depth + 1)
        theirs.args["name"] = self.take(words, theirs)
        theirs.args.pop(ALIKE.en, None)
        if {*context.args, *theirs.args} - {"name", "copies", NAMED.en, ALIKE.en, COMPANY}:
            raise Refusal("Add these one kind at a time. Begin with {lines:commands}.", lines=so_far)
        context.args[COMPANY] = Command(context.verb, theirs.args)

    def ends(self, words: Words, context: Context) -> bool:
        """Whether the next word is no longer part of the name, as `4` is not in `goblins 4`."""
        if _starts_an_own_name(words) or self._starts_company(words, context):
            return True
        if "copies" in context.args:
            if _flag_said_by(words.peek(), context) or (
                MORE.matches(words.peek().raw) and self._is_last(words, context)
            ):
                return True
        elif self._is_count_after(words, context):
            return True
        return super().ends(words, context)

    def other_readings(self, name: str, span: Span, context: Context) -> list[str]:
        """Return what might be written for a name that is a group's word, or starts or ends with a number."""
        first, _, rest = name.partition(" ")
        if crowd_called(name):
            return [_THE_PLAYERS.spoken(context.language)]
        if first.isdecimal() and rest:
            return [f"{quote(rest)} x{first}"]
        return super().other_readings(name, span, context)

    def spell(self, value: str, context: Context) -> str:
        """Return the name as it is typed, in quotes if it could be taken for anything else."""
        if context.by_id:
            return quote(value)
        people = [person.sheet for person in absentees(context.scene.campaign, context.ended, value)]
        people += [character for character in context.scene.cast.values() if character.party]
        may_be_another = not called(value, people) and any(
            answers_to(person.name, value) or begins_a_word(person.name, value) for person in people
        )
        may_be_several = known_singular(value, context) or (value.islower() and is_plural(value))
        return in_quotes(value) if may_be_another or may_be_several else super().spell(value, context)

    def _is_last(self, words: Words, context: Context) -> bool:
        """Whether the name could go no further than the next word."""
        return len(words) == 1 or super().ends(words.after(1), context)

    def _is_count_after(self, words: Words, context: Context) -> bool:
        """Whether the next word is a small number between a plural and the end of the name."""
        number = words.peek().raw
        if not (number.isdecimal() and 1 < (count_in(number) or 0) <= MOST_IN_A_BAND):
            return False
        before = "".join(words.line[: words.position].split()[-1:])
        is_several = (before.islower() and is_plural(before)) or known_singular(before, context)
        return bool(is_several) and self._is_last(words, context)

    def _take_count_before(self, words: Words, context: Context) -> bool:
        """Take a count that comes before the name, as in `2 more goblins`, and return whether one did."""
        if words.peek().raw.islower() and len(words) > (length := words.spell_out(SEVERAL)) > 0:
            raise Refusal(
                '"{word}" does not say how many. Give a number or dice, as in `add 3 goblins`.',
                word=" ".join(word.raw for word in words.ahead(length)),
            )
        if OTHERS.matches(words.peek().raw) and starts_count(words.after(1)):
            words.pop()
        if not (starts_count(words) and self._is_counted(words.after(0), context)):
            return False
        is_an_article = words.peek().raw.isalpha() and not ANOTHER.matches(words.peek().raw)
        count = take_count(words, context)
        if words.pop_term(MORE) or not (is_an_article and count == Flat(1)):
            context.args["copies"] = count
        while len(words) > 1 and (flag := _flag_said_by(words.peek(), context)):
            words.pop()
            context.args[flag.name] = True
        return True

    def _is_counted(self, words: Words, context: Context) -> bool:
        """Whether a count has a name after it, and is not the start of one such as `7 of Nine`."""
        is_in_figures, is_in_words = words.peek().raw.isdecimal(), words.peek().raw.isalpha()
        if len(words) == 1 or (is_in_figures and terms.SMALL_WORDS.matches(words.peek(1).raw)):
            return False
        count = take_count(words, context.afresh())
        words.pop_term(MORE)
        name: list[str] = []
        for word in words.ahead(len(words)):
            if word.quoted and not name:
                return True
            if not name and len(words) > 1 and _flag_said_by(word, context):
                words.pop()
            elif not super().ends(words, context):
                name.append(words.pop().raw)
        text = " ".join(name)
        if not text or not (is_in_figures or is_in_words) or (is_in_words and count == Flat(1)):
            return bool(text)
        return text[0].islower() or is_plural(text) or is_known_name(text, context)

    def _take_words_after(self, words: Words, context: Context, *, is_counted: bool) -> bool:
        """Take a count or flags that follow the name, and return whether the name has now been counted."""
        if words and "copies" not in context.args and self._is_count_after(words, context):
            context.args["copies"], is_counted = take_count(words, context), True
        while words and "copies" in context.args and not words.pop_term(MORE):
            if not (is_plural(words.peek().raw) and (flag := _flag_said_by(words.peek(), context))):
                break
            words.pop()
            context.args[flag.name] = True
        return is_counted


def _starts_an_own_name(words: Words) -> bool:
    """Whether the next word is the `named` of `mage named Vesna`."""
    word = words.peek()
    has_a_value = bool(word.value.raw) if word.key else len(words) > 1
    return has_a_value and (word.key or word.raw) in NAMED.spellings


def _is_a_known_kind(name: str, context: Context) -> bool:
    """Whether a name is that of a template or of a group that is here, or is the plural of one."""
    is_a_template = called(name, context.scene.campaign.templates.values())
    return bool(
        is_a_template or known_singular(name, context) or fold(name) in Directory(context.scene).groups
    )


def _skip_words_before_a_person(words: Words, context: Context) -> None:
    """Take the `a` of `añadir a Vorn` or `añadir a dos guardias`, and the `the` of `add the captain`."""
    length = 0
    while length < len(words) - 1 and words.peek(length).raw in _BEFORE_A_PERSON:
        length += 1
    if not length:
        return
    names = [
        person.sheet.name
        for word in (words.peek(1), words.peek(length))
        for person in absentees(context.scene.campaign, context.ended, word.text)
    ]
    is_in_a_name = any(answers_to(name, f"{words.peek().raw} {words.peek(1).text}") for name in names)
    is_a_person = any(answers_to(name, words.peek(length).text) for name in names)
    is_english = words.line[: words.position].lower().split()[-1:] == ["add"]
    is_an_article = is_english and words.peek().raw == "a" and words.peek(length).raw.islower()  # `a guard`
    if (is_a_person and not (is_in_a_name or (is_an_article and length == 1))) or starts_count(
        words.after(length)
    ):
        words.drop(length)


def _flag_said_by(word: Word, context: Context) -> Param | None:
    """Return the flag that a word says of those counted, as in `2 hidden cultists` or `2 lobos ocultos`."""
    if not word.raw.islower() or crowd_called(word.raw):
        return None
    return next((flag for flag in flags_of(context) if flag.term.matches(singular(word.raw))), None)
