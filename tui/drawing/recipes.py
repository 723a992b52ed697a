"""Examples of commands, for the characters at hand."""

import re
from collections.abc import Sequence

from msgspec import Struct

from rules.language.words import quote
from rules.model.state import Character
from rules.model.terms import SMALL_WORDS, STRENGTH
from rules.model.text import SHORTEST_START, has_word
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
    """Return the characters who have a word in their name, unless it is too short or common to tell."""
    is_telling = len(word) >= SHORTEST_START and not SMALL_WORDS.matches(word)
    return [character for character in view.cast.values() if is_telling and has_word(character.name, word)]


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
