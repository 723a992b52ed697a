"""The sheet beside the board, which is only read: its numbers in groups, and nothing cut off in mid-line."""

from collections.abc import Iterator

from rules.engine.facts import Counter, Task
from rules.model.state import Character
from rules.model.terms import SIX_SCORES
from tui.drawing.cells import fact_span
from tui.drawing.lines import Frame, Line, cells, led, pad, paragraph
from tui.drawing.sheet import health_items, odds_items
from tui.drawing.view import View
from tui.words.catalogue import _
from tui.words.phrases import say, term, tr

_COLUMN = 7
_DEFENCES = ("resist", "vulnerable", "immune")


def within(lines: Frame, height: int) -> Frame:
    """Return lines cut to a height. If any are lost, the last says that Enter shows them all."""
    more: Line = [(f" … {_('Enter shows it all.')}", "dim")]
    return lines if len(lines) <= height else [*lines[: height - 1], more]


def score_lines(view: View, character: Character, width: int) -> tuple[Frame, list[str]]:
    """Draw the six scores and their own saves as a stat block has them, and list the traits so shown.

    A game without saves has no such lines.
    """
    traits = [trait for score in SIX_SCORES if (trait := view.trait_on(character, score.en))]
    if not (traits and view.pack.traits.save_endings):
        return [], []
    column = max(4, min(_COLUMN + 1, (width - 1) // len(traits)))
    worths = [view.worth(character, name).replace("(", "").replace(")", "") for name in traits]
    worths = [worth if cells(worth) < column else worth.split()[-1] for worth in worths]
    lines: Frame = [
        [
            (
                f" {''.join(pad(term(name)[:3].upper(), column) for name in traits)}",
                "dim",
            )
        ],
        [(f" {''.join(pad(worth, column) for worth in worths)}", "")],
    ]
    saves = {score.en: view.trait_on(character, f"{short.en}_save") for score, short in SIX_SCORES.items()}
    own = {name: trait for name, trait in saves.items() if trait and trait not in traits}
    if told := ", ".join(f"{term(name)[:3].title()} {character.traits[save]}" for name, save in own.items()):
        lines += led([(f"{_('Saves')} ", "dim")], told, width)
    return lines, [*traits, *own.values()]


def _in_columns(pairs: list[tuple[str, str]], width: int) -> Iterator[Line]:
    """Yield names with their values, as many across as fit, with the values under each other."""
    names = max(cells(name) for name, _value in pairs)
    values = max(cells(value) for _name, value in pairs)
    names = min(names, max(4, width - values - 2))
    across = max(1, (width + 1) // (names + values + 3))
    for first in range(0, len(pairs), across):
        row = pairs[first : first + across]
        line: Line = []
        for name, value in row:
            line += [(f"{'  ' if line else ' '}{pad(name, names)} ", "dim"), (f"{value:>{values}}", "")]
        yield line


def _numbers(view: View, character: Character, width: int) -> Iterator[Line]:
    """Yield the lines for a character's scores, other traits, resistances and immunities."""
    scores, told = score_lines(view, character, width)
    yield from scores
    if others := [trait for trait in view.plain_traits(character) if trait not in told]:
        yield from _in_columns([(term(trait), view.worth(character, trait)) for trait in others], width)
    if defences := {key: kinds for key, kinds in view.summary(character).items() if key in _DEFENCES}:
        yield from paragraph(tr("{sheet:sheet}", sheet=defences), "", width)


def side_sheet(view: View, character: Character, width: int, height: int) -> Frame:
    """Draw the sheet beside the board. The odds come last, as the board has the gist of them."""
    facts = view.facts(character.id)
    lines = [item.line for item in health_items(view, character)]
    lines += _numbers(view, character, width)
    for fact in facts:
        if isinstance(fact, Task | Counter):
            continue
        value, style = fact_span(fact, fact.value)
        lines += led([(f"{say(fact.label)} ", "bold")], value, width, style)
    lines += [line for note in character.notes for line in paragraph(note, "accent", width)]
    for fact in facts:
        if isinstance(fact, Task | Counter) and len(lines) <= height:
            lines += [item.line for item in odds_items(view, fact, character, width)]
    return within(lines, height)
