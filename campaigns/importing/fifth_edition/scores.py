"""The six abilities, in whichever way a table of them has been flattened."""

import re
from itertools import groupby

from campaigns.importing.fifth_edition.block import SCORES
from rules.dice.notation import PLAIN_SIGNS
from rules.model import terms
from rules.model.text import fold

_TOKEN = re.compile(r"\( ?[+-]? ?[0-9]+ ?\)|[+-]?[0-9]+|[^\W\d_]+")
_HEADINGS = ("stat", "stats", "ability", "score", "value", "mod", "modifier", "save", "salv", "punt", "valor")


def _tokens(text: str) -> list[str]:
    return [each for each in _TOKEN.findall(text.translate(PLAIN_SIGNS)) if fold(each) not in _HEADINGS]


def score_called(word: str) -> str:
    return terms.find_trait(word, SCORES) or ""


def is_of_scores(text: str, *, has_begun: bool) -> bool:
    tokens = _tokens(text) if len(text) < 300 else ["?"]
    words = [each for each in tokens if each[0].isalpha()]
    return all(map(score_called, words)) and bool(words or has_begun or (not tokens and text[0].isalpha()))


def _by_label(text: str) -> list[tuple[str, list[str]]]:
    """Each label with its numbers, whether they follow it or stand in rows under several."""
    runs = [list(run) for _, run in groupby(_tokens(text), lambda each: each[0].isalpha())]
    runs = runs if runs and runs[0][0][0].isalpha() else runs[1:]
    found = []
    for labels, numbers in zip(runs[::2], runs[1::2], strict=False):
        count, (each, spare) = len(labels), divmod(len(numbers), len(labels))
        if spare:
            return []
        is_in_rows = all(number.isdecimal() for number in numbers[:count])
        for at, label in enumerate(labels):
            found.append((label, numbers[at::count] if is_in_rows else numbers[at * each : (at + 1) * each]))
    return found


def as_field(text: str) -> tuple[str, str]:
    """Its label and its value: `STR`, and `15 (+2), DEX 14 (+2)` and so on."""
    labelled = [f"{label.upper()[:3]} {' '.join(numbers)}" for label, numbers in _by_label(text)]
    first, _, rest = ", ".join(labelled).partition(" ")
    return first, rest


def read_scores(text: str) -> tuple[dict[str, str], dict[str, str]]:
    """Scores and saves, by ability. A third number is the save."""
    numbers = {score_called(label): each for label, each in _by_label(text)}
    scores = {name: each[0] for name, each in numbers.items()}
    return scores, {name: each[2].strip("() ") for name, each in numbers.items() if len(each) == 3}
