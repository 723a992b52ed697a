"""Which of a group's members are meant: `the goblin`, `the second goblin`, `the wounded goblins`."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby, islice

from msgspec import Struct

from rules.language.directory import Directory, crowd_called, singulars
from rules.language.spelling import spell
from rules.language.verb import Command, Context
from rules.language.who import Who, group_of, members, reference_to_group, spell_names
from rules.language.words import Word, Words
from rules.model import terms
from rules.model.messages import Incomplete, unclear
from rules.model.records import replace
from rules.model.state import Character
from rules.model.terms import Term
from rules.model.text import fold, has_word, split_number

# In Spanish, `a` only leads to a name.
_ARTICLES = {
    "en": Term("the", "el", "la", "al", "a", "an", "un", "una"),
    "es": Term("the", "el", "la", "al", "un", "una"),
}
_MOST_OFFERED = 4
_THE = Term("the", "el", "la", "los", "las", "al", "del")
_ONE = Term("a", "an", "one", "un", "una", "another", "otro", "otra")
_ONLY_SOME = Term(
    *terms.EXCEPT.spellings,
    *("other", "others", "some", "either", "remaining", "one", "two", "three", "last"),
    *("dos", "tres", "último", "última"),
    *("otro", "otra", "otros", "otras", "demás", "resto", "algunos", "algunas"),
)
_WHICH = Term("who", "that", "which", "near", "nearest", "beside", "behind", "que", "junto", "cerca", "más")
_OF = Term("de", "del", "in", "on", "by", "at")  # before an article, they say where some of them are
_DESCRIBING = ("ados", "adas", "idos", "idas", "antes", "entes", "vivos", "vivas")
_BOTH = re.compile(r"\b(?:both|amb[oa]s|l[oa]s dos)\b", re.IGNORECASE)
_PUNCTUATION = ",.:;!?"


def crowds_in(command: Command) -> list[str]:
    """Return the references to whole groups and crowds in a command, and in those inside it."""
    values = (value for inner in command.and_those_inside() for value in inner.args.values())
    references = (reference for value in values if isinstance(value, tuple) for reference in value)
    return [
        reference
        for reference in references
        if isinstance(reference, str) and (group_of(reference) or terms.match(reference, terms.GROUPS))
    ]


class _Singular(Struct, frozen=True):
    """Where a line names a group of several in the singular, with any article before it."""

    start: int
    end: int
    article: str
    group: str  # the reference to it
    living: list[Character]  # first those whose turn it is

    def readings(self, typed: str, context: Context) -> list[str]:
        """Return the line with each of the first few members, and then with all, unless it says `a`."""
        names = [spell_names(context.scene, [member]) for member in self.living[:_MOST_OFFERED]]
        if not _ONE.matches(self.article):
            names[_MOST_OFFERED - 1 :] = [Who().spell((self.group,), context)]
        return [typed[: self.start] + name + typed[self.end :] for name in names]


def _singulars_in(typed: str, context: Context) -> Iterator[_Singular]:
    """Yield each run of words that are of a group's name as it stands, with no quotes and no number."""
    line, acting = Words(typed), context.scene.encounter.round.acting
    words = line.ahead(len(line))
    for group in Directory(context.scene).groups.values():
        reference, index = reference_to_group(group[0]), 0
        living = sorted((one for one in group if not one.dead), key=lambda one: one.id not in acting)
        if len(living) < 2:
            continue
        for is_its_name, grouped in groupby(words, partial(_is_of_the_name, group_of(reference))):
            run = list(grouped)
            before, index = words[index - 1] if index else None, index + len(run)
            if is_its_name and not all(terms.SMALL_WORDS.matches(word.raw) for word in run):
                article = before if before and _ARTICLES[context.language].matches(before.raw) else None
                start = (article or run[0]).start
                yield _Singular(start, run[-1].end, article.raw if article else "", reference, living)


def _is_of_the_name(name: str, word: Word) -> bool:
    """Whether a word with no quotes is a whole word of a name."""
    return not word.quoted and has_word(name, word.raw)


def check_no_singular_for_a_group(typed: str, command: Command, context: Context) -> None:
    """Refuse a command for a whole group if the line has its singular, and so may mean one of them.

    That is so after an article, and for the line's subject while only some of the group have the turn.
    """
    groups, acting = list(filter(group_of, crowds_in(command))), context.scene.encounter.round.acting
    living = [member.name for member in members(context.scene, groups) if not member.dead]
    if len(living) > 2 * len(groups) and _BOTH.search(typed):
        raise Incomplete("There are more than two: {who:names}. Give their numbers.", who=living)
    for singular in _singulars_in(typed, context) if groups else ():
        is_subject = singular.start == 0 or (
            command.verb.term.en in ("attack", "use") and singular.group in command.args["who"]
        )
        has_the_turn_alone = singular.living[0].id in acting and singular.living[-1].id not in acting
        if singular.group in groups and (singular.article or (is_subject and has_the_turn_alone)):
            raise unclear(*singular.readings(typed, context))


def with_one_of_a_group(typed: str, context: Context) -> list[str]:
    """Return the readings of a line that has just one singular of a group, as its subject or after `a`."""
    found = list(islice(_singulars_in(typed, context), 2))
    if len(found) == 1 and (found[0].start == 0 or _ONE.matches(found[0].article)):
        is_numbered = typed[found[0].end :].lstrip()[:1].isdigit()
        return [] if is_numbered else found[0].readings(typed, context)
    return []


def check_everyone_is_meant(typed: str, command: Command, context: Context) -> None:
    """Refuse a check for `everyone` among foes, as it is most often for the players, and offer both.

    A command that begins with its verb and says `all` is taken at its word.
    """
    is_a_check = command.verb.term.en in ("roll", "joint") or command.args.get("save")
    if not is_a_check or command.args.get("who") != (terms.ALL.en,):
        return
    words, living = typed.split(), [one for one in context.scene.cast.values() if not one.dead]
    if context.verbs.called(words[0]) and any(map(terms.ALL.matches, words)):
        return
    if any(one.player for one in living) and not all(one.is_on_players_side for one in living):
        players = replace(command, args=command.args | {"who": (terms.PLAYERS.en,)})
        raise unclear(spell(players, context), spell(command, context))


def _place_in_order(word: str) -> int:
    """Return the number that an ordinal such as `second` or `tercera` stands for, or 0."""
    forms = (word, word.removesuffix("a") + "o")
    return next((place for place, term in enumerate(terms.ORDINALS, 1) if any(map(term.matches, forms))), 0)


def _copy_called(name: list[str], number: int, context: Context) -> str:
    """Return how to type the member with this number of the one group that some words name, or ""."""
    copies = [
        member
        for group in Directory(context.scene).groups.values()
        for member in group
        if split_number(member.name)[1] == number and all(has_word(member.name, word) for word in name)
    ]
    is_a_name = name and not terms.SMALL_WORDS.matches(name[0]) and not terms.SMALL_WORDS.matches(name[-1])
    return spell_names(context.scene, copies) if is_a_name and len(copies) == 1 else ""


def ordinals_as_copies(words: Words, context: Context) -> Iterator[tuple[int, str]]:
    """Take all the words if any are such as `the second goblin`, and write that copy's name for those.

    `a second goblin` is one more, and the `second` of `1 second` is a time, so both stay as they are.
    """
    typed = [word.raw for word in words.ahead(len(words))]
    written, index = list[str](), 0
    while index < len(typed):
        before = written[-1] if written else ""
        number = 0 if _ONE.matches(before) or before.isdigit() else _place_in_order(typed[index])
        following = typed[index + 1 : index + 4] if number else []
        for count in range(len(following), 0, -1):
            *start, last = following[:count]
            bare = last.rstrip(_PUNCTUATION)
            if copy := _copy_called([*start, bare], number, context):
                written.append(copy + last[len(bare) :])
                index += count
                break
        else:
            follows_its_noun = number and _THE.matches("".join(written[-2:-1]))  # `el ahogado segundo`
            if follows_its_noun and (copy := _copy_called([before], number, context)):
                written[-1] = copy
            else:
                written.append(typed[index])
        index += 1
    if written != typed:
        yield len(typed), " ".join(written)


def means_only_some(typed: str, context: Context) -> bool:
    """Whether a line names a group or a crowd with words that may pick out only some of it."""
    said, directory = [word.strip(_PUNCTUATION) for word in typed.split()], Directory(context.scene)
    groups = [group[0].name for group in directory.groups.values() if len(group) > 1]
    for index, word in enumerate(said):
        if (terms.SMALL_WORDS.matches(word) and not terms.ALL.matches(word)) or word.isdigit():
            continue
        is_singular = any(has_word(name, word) for name in groups)
        is_plural = any(has_word(name, form) for name in groups for form in singulars(word))
        before, after = ["", "", *said[:index]], [*said[index + 1 :], "", ""]
        if is_singular or is_plural or crowd_called(word):
            is_described = _THE.matches(before[-2]) and not any(has_word(name, before[-1]) for name in groups)
            if (
                any(map(_ONLY_SOME.matches, said))
                or (
                    is_singular
                    and (_ARTICLES[context.language].matches(before[-1]) or _THE.matches(before[-1]))
                )
                or (is_described and not (terms.SMALL_WORDS.matches(before[-1]) or before[-1].isdigit()))
                or _WHICH.matches(after[0])
                or fold(after[0]).endswith(_DESCRIBING)
                or (_OF.matches(after[0]) and (_THE.matches(after[0]) or _THE.matches(after[1])))
            ):
                return True
    return False
