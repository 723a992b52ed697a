"""Which of a group's members are meant: `the goblin`, `the second goblin`, `the wounded goblins`."""

from collections.abc import Iterator
from itertools import pairwise

from rules.language.directory import Directory, crowd_called, singulars
from rules.language.verb import Command, Context
from rules.language.who import Who, group_of, members, spell_names
from rules.language.words import Words
from rules.model import terms
from rules.model.messages import unclear
from rules.model.terms import Term
from rules.model.text import fold, has_word, split_number

# In Spanish, `a` only leads to a name.
_ARTICLES = {
    "en": Term("the", "el", "la", "al", "a", "an", "un", "una"),
    "es": Term("the", "el", "la", "al", "un", "una"),
}
_MOST_OFFERED = 3
_THE = Term("the", "el", "la", "los", "las", "al", "del")
_ONE = Term("a", "an", "one", "un", "una", "another", "otro", "otra")
_ONLY_SOME = Term(
    *("except", "but", "other", "others", "some", "either", "remaining"),
    *("menos", "salvo", "excepto", "otro", "otra", "otros", "otras", "demás", "resto", "algunos", "algunas"),
)
_WHICH = Term("who", "that", "which", "near", "nearest", "beside", "behind", "que", "junto", "cerca", "más")
_OF = Term("de", "del", "in", "on", "by", "at")  # before an article, they say where some of them are
_DESCRIBING = ("ados", "adas", "idos", "idas", "antes", "entes", "vivos", "vivas")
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


def check_no_singular_for_a_group(typed: str, command: Command, context: Context) -> None:
    """Refuse a command for a whole group if the line has an article and that group's singular."""
    groups = list(filter(group_of, crowds_in(command)))
    words = Words(typed)
    for article, word in pairwise(words.ahead(len(words) if groups else 0)):
        named = [group for group in groups if has_word(group_of(group), word.raw)]
        living = [member for member in members(context.scene, named) if not member.dead]
        if _ARTICLES[context.language].matches(article.raw) and len(living) > 1:
            names = [spell_names(context.scene, [member]) for member in living[:_MOST_OFFERED]]
            names.append(Who().spell(tuple(named[:1]), context))
            raise unclear(*(typed[: article.start] + name + typed[word.end :] for name in names))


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
