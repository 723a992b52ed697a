"""The question of whom `the goblin` means, when a group has several members."""

from itertools import pairwise

from rules.language.verb import Command, Context
from rules.language.who import Who, group_of, members, spell_names
from rules.language.words import Words
from rules.model.messages import unclear
from rules.model.terms import Term
from rules.model.text import has_word

# In Spanish, `a` only leads to a name.
_ARTICLES = {
    "en": Term("the", "el", "la", "al", "a", "an", "un", "una"),
    "es": Term("the", "el", "la", "al", "un", "una"),
}
_MOST_OFFERED = 3


def check_no_singular_for_a_group(typed: str, command: Command, context: Context) -> None:
    """Refuse a command for a whole group if the line has an article and that group's singular."""
    lists = (
        value
        for inner in command.and_those_inside()
        for value in inner.args.values()
        if isinstance(value, tuple)
    )
    groups = [
        reference
        for value in lists
        for reference in value
        if isinstance(reference, str) and group_of(reference)
    ]
    words = Words(typed)
    for article, word in pairwise(words.ahead(len(words) if groups else 0)):
        named = [group for group in groups if has_word(group_of(group), word.raw)]
        living = [member for member in members(context.scene, named) if not member.dead]
        if _ARTICLES[context.language].matches(article.raw) and len(living) > 1:
            names = [spell_names(context.scene, [member]) for member in living[:_MOST_OFFERED]]
            names.append(Who().spell(tuple(named[:1]), context))
            raise unclear(*(typed[: article.start] + name + typed[word.end :] for name in names))
