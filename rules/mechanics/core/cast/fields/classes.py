"""A class and its level as a field: `barbarian 5`, or `fighter 3/rogue 2`."""

import re

from rules.language.verb import Context
from rules.language.words import Words
from rules.mechanics.core.cast.fields.field import Field
from rules.mechanics.core.cast.fields.traits import trait_called
from rules.mechanics.core.cast.scores import TRAITS
from rules.model.events import Remark
from rules.model.messages import N_
from rules.model.pack import Pack
from rules.model.text import fold

SEVERAL_CLASSES = Remark(
    "several-classes",
    N_("Features go by the whole level, {level}. Give their own numbers, as in `Sneak Attack 1d6`."),
)

_LEVEL = "level"
_WORD = re.compile(r"[^\W\d_]+")
_CLASS = re.compile(r"(?: ?[/,+] ?| (?:and|y) |^)([^\W\d_]+) ([1-9][0-9]?)(?= |$|/[^\W\d_]|/ )")
_MOST_WORDS = 12


def _is_a_class(pack: Pack, word: str) -> bool:
    """Whether a word is one of the game's classes, in either language."""
    return any(fold(word) in map(fold, (name, *pack.spanish.get(name, ()))) for name in pack.traits.classes)


def class_levels(words: Words, context: Context) -> Field | None:
    """Find some of the game's classes, each with a number, and give their sum as the level.

    On a line that states the level, they are left to be traits.
    """
    pack = context.pack
    if not _is_a_class(pack, words.peek().raw):
        return None
    text, end, levels = " ".join(word.raw for word in words.ahead(_MOST_WORDS)), 0, []
    while (found := _CLASS.match(text, end)) and _is_a_class(pack, found[1]):
        levels.append(int(found[2]))
        end = found.end()
    if not levels or text[end : end + 1] == "/":
        return None
    if any(trait_called(word, pack) == _LEVEL for word in _WORD.findall(words.line)):
        return None
    return Field(
        len(text[:end].split()),
        {(TRAITS, _LEVEL): sum(levels)},
        is_sure=words.line[: words.position].rstrip().endswith(":"),  # `Druid 2` may be a name
        remarks=(SEVERAL_CLASSES(level=sum(levels)),) if len(levels) > 1 else (),
    )
