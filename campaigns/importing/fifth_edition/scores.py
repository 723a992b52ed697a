"""Reads the six scores, in whichever way a table of them has been flattened."""

import re
from functools import lru_cache
from itertools import groupby

from campaigns.importing.fifth_edition.block import SCORES
from rules.dice.notation import PLAIN_SIGNS
from rules.model import terms
from rules.model.text import fold

_TOKEN = re.compile(r"\( ?[+-]? ?[0-9]+ ?\)|[+-]?[0-9]+|[^\W\d_]+")
_HEADINGS = ("stat", "stats", "ability", "score", "value", "mod", "modifier", "save", "salv", "punt", "valor")


def _tokens(text: str) -> list[str]:
    """Return the words and numbers of a table of scores, without headings such as `Mod`."""
    return [token for token in _TOKEN.findall(text.translate(PLAIN_SIGNS)) if fold(token) not in _HEADINGS]


@lru_cache(maxsize=512)
def score_called(word: str) -> str:
    """Return the English name of the score that a word stands for, or nothing."""
    return terms.find_trait(word, SCORES) or ""


@lru_cache(maxsize=512)
def is_of_scores(text: str, *, has_begun: bool) -> bool:
    """Return whether a line is part of a table of scores. Numbers alone are, once it `has_begun`."""
    tokens = _tokens(text) if len(text) < 300 else ["?"]
    words = [token for token in tokens if token[0].isalpha()]
    return all(map(score_called, words)) and bool(words or has_begun or (not tokens and text[0].isalpha()))


def _by_label(text: str) -> list[tuple[str, list[str]]]:
    """Return each label with its numbers, whether they follow it or stand in rows under several."""
    runs = [list(run) for _, run in groupby(_tokens(text), lambda token: token[0].isalpha())]
    if runs and not runs[0][0][0].isalpha():  # numbers before any label
        runs = runs[1:]
    found = []
    for written, numbers in zip(runs[::2], runs[1::2], strict=False):
        labels = list(dict.fromkeys(written))  # a cell that spans two columns may come out twice
        count = len(labels)
        apiece, spare = divmod(len(numbers), count)
        if spare:
            return []
        is_in_rows = all(number.isdecimal() for number in numbers[:count])
        for index, label in enumerate(labels):
            own = numbers[index::count] if is_in_rows else numbers[index * apiece : (index + 1) * apiece]
            found.append((label, own))
    return found


def as_field(text: str) -> tuple[str, str]:
    """Return a table of scores as a field's label and value: `STR`, and `15 (+2), DEX 14 (+2)` and so on."""
    labelled = [f"{label.upper()[:3]} {' '.join(numbers)}" for label, numbers in _by_label(text)]
    first, _, rest = ", ".join(labelled).partition(" ")
    return first, rest


def read_scores(text: str) -> tuple[dict[str, str], dict[str, str], list[str]]:
    """Return a table's scores and saves, each by its score's name, and the cells that disagree with those.

    A third number is the save, as is the second of two that have signs.
    """
    numbers: dict[str, list[str]] = {}
    odd = []
    for label, written in _by_label(text):
        own = [number.strip("() ") for number in written]
        own = own[:3] if own[1:3] == own[3:] else own
        earlier = numbers.get(score_called(label), [])
        if own[: len(earlier)] == earlier:
            numbers[score_called(label)] = own
        if own[: len(earlier)] != earlier or not _agree(own):
            odd.append(f"{label} {' '.join(written)}")
    scores = {name: own[0] for name, own in numbers.items()}
    saves = {name: own[-1] for name, own in numbers.items() if len(own) == (3 if own[0].isdecimal() else 2)}
    return scores, saves, odd


def _agree(numbers: list[str]) -> bool:
    """Return whether some numbers can be one score, with its own modifier and a save."""
    score, *rest = (number.replace(" ", "")[:4] for number in numbers)
    if len(rest) > 2:
        return False
    return not (rest and score.isdecimal()) or int(rest[0]) == (int(score) - 10) // 2
