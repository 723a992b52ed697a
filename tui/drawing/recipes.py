"""Examples of commands, for the characters at hand."""

import re
from collections.abc import Sequence

from msgspec import Struct

from rules.language.words import quote
from rules.model.state import Character
from rules.model.terms import SMALL_WORDS, STRENGTH
from rules.model.text import SHORTEST_START, begins_a_word, has_word
from tui.drawing.lines import Frame, cells, pad
from tui.drawing.view import View
from tui.words.catalogue import language
from tui.words.recipes import recipes_for

_MOST_WORDS = 12
_BLANK = re.compile(r"\{(who|other|trait)\}")  # a pack's line may hold other braces, which are left alone


class Example(Struct, frozen=True):
    """A recipe's command with its blanks filled in, and what it is for."""

    line: str
    purpose: str


def usual_trait(view: View) -> str:
    """Return the trait for examples to use: the game's first, in the display language."""
    return view.pack.in_language(next(iter(view.pack.traits.usual), STRENGTH.en), language())


def _called(view: View, word: str) -> list[Character]:
    """Return the characters whose name has a word, or else its start, unless it is too short or common."""
    if len(word) < SHORTEST_START or SMALL_WORDS.matches(word):
        return []
    cast = view.cast.values()
    whole = [character for character in cast if has_word(character.name, word)]
    return whole or [character for character in cast if begins_a_word(character.name, word)]


def examples_for(view: View, cursor: str, typed: str) -> list[Example]:
    """Return the examples that fit the typed words, filled in with living characters.

    Those whom the words name come first, and then whoever is under the `cursor`.
    """
    if not (recipes := recipes_for(view.campaign, typed)):
        return []
    named = [character.id for word in typed.split()[:_MOST_WORDS] for character in _called(view, word)]
    first = list(dict.fromkeys([*named, cursor]))
    living = sorted(
        (character for character in view.cast.values() if not character.dead),
        key=lambda character: first.index(character.id) if character.id in first else len(first),
    )
    who, other = [*(view.spell([character]) for character in living[:2]), "Ana", "Beto"][:2]
    values = {"who": who, "other": other, "trait": quote(usual_trait(view))}
    return [
        Example(_BLANK.sub(lambda blank: values[blank[1]], recipe.line), recipe.purpose) for recipe in recipes
    ]


def examples_in_place_of(view: View, typed: str) -> list[str]:
    """Return the examples that may stand in for a name and one word, such as `ana drowns`.

    They are for that character alone, and bring in no number that was not typed.
    """
    words = typed.split()
    named = [character for word in words for character in _called(view, word) if not character.dead]
    others = [word for word in words if not _called(view, word)]
    if len(others) != 1 or len({character.id for character in named}) != 1:
        return []
    return [
        recipe.line.replace("{who}", view.spell(named[:1]))
        for recipe in recipes_for(view.campaign, others[0])
        if _BLANK.findall(recipe.line) == ["who"] and not any(map(str.isdigit, recipe.line))
    ]


def example_lines(examples: Sequence[Example], chosen: int, height: int) -> Frame:
    """Draw a list of examples, scrolled to the chosen one.

    It is always `height` lines, so that the command line holds still.
    """
    first = max(0, chosen - height + 1)
    shown = examples[first : first + height]
    widest = max(cells(example.line) for example in shown)
    lines: Frame = [
        [
            ("   ", ""),
            (pad(example.line, widest), "cursor" if index == chosen else "accent"),
            (f"  {example.purpose}", "dim"),
        ]
        for index, example in enumerate(shown, first)
    ]
    return lines + [[]] * (height - len(lines))
