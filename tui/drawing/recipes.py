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
    line: str
    purpose: str


def usual_trait(view: View) -> str:
    return view.pack.in_language(next(iter(view.pack.traits.usual), STRENGTH.en), language())


def _called(view: View, word: str) -> list[Character]:
    is_telling = len(word) >= SHORTEST_START and not SMALL_WORDS.matches(word)
    return [each for each in view.cast.values() if is_telling and has_word(each.name, word)]


def examples_for(view: View, cursor: str, typed: str) -> list[Example]:
    if not (recipes := recipes_for(view.campaign, typed)):
        return []
    named = [each.id for word in typed.split()[:_MOST_WORDS] for each in _called(view, word)]
    first = list(dict.fromkeys([*named, cursor]))
    living = sorted(
        (each for each in view.cast.values() if not each.dead),
        key=lambda each: first.index(each.id) if each.id in first else len(first),
    )
    who, other = [*(view.spell([each]) for each in living[:2]), "Ana", "Beto"][:2]
    values = {"who": who, "other": other, "trait": quote(usual_trait(view))}
    return [
        Example(_BLANK.sub(lambda blank: values[blank[1]], recipe.line), recipe.purpose) for recipe in recipes
    ]


def example_lines(examples: Sequence[Example], chosen: int, height: int) -> Frame:
    """Always `height` lines, so that the command line holds still."""
    first = max(0, chosen - height + 1)
    shown = examples[first : first + height]
    widest = max(cells(each.line) for each in shown)
    lines: Frame = [
        [
            ("   ", ""),
            (pad(each.line, widest), "cursor" if at == chosen else "accent"),
            (f"  {each.purpose}", "dim"),
        ]
        for at, each in enumerate(shown, first)
    ]
    return lines + [[]] * (height - len(lines))
