"""Names as people type them: matching, numbering and checking."""

import re
import unicodedata
from collections.abc import Container, Iterable
from functools import lru_cache

from rules.model import limits
from rules.model.messages import Refusal

_IGNORED = re.compile(r"[\u0300-\u036f\s]")
# Direction overrides and line separators disturb a terminal as control characters do.
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_NUMBERED = re.compile(r"(.*\D) ?([0-9]{1,9})")
SHORTEST_START = 3  # fewer letters begin too many words
_SHORTEST_SLIP = 3  # shorter words are all a letter apart


@lru_cache(maxsize=16384)
def fold(word: str) -> str:
    """The form in which words are compared: without case, accents or spaces."""
    return _IGNORED.sub("", unicodedata.normalize("NFKD", word.casefold())).replace("’", "'")


def find(word: str, among: Iterable[str]) -> str | None:
    """The spelling already in use for `word`."""
    wanted = fold(word)
    return next((each for each in among if fold(each) == wanted), None)


def begins(name: str, typed: str) -> bool:
    """Whether `typed` is the start of a name. A number is never cut: `goblin1` is not Goblin 10."""
    whole, start = fold(name), fold(typed)
    rest = whole.removeprefix(start)
    return rest != whole and not (start[-1].isdigit() and rest[:1].isdigit())


def has_word(name: str, typed: str) -> bool:
    """Whether `typed` is one of the words of a name."""
    return not typed.isdigit() and fold(typed) in map(fold, name.split())


def begins_a_word(name: str, typed: str) -> bool:
    return len(typed) >= SHORTEST_START and any(
        begins(each, typed) for each in name.split() if each.isalpha()
    )


def is_slip_for(typed: str, word: str) -> bool:
    """Whether one letter is missing, added, wrong, or swapped with the next."""
    a, b = fold(typed), fold(word)
    if a == b or min(len(a), len(b)) < _SHORTEST_SLIP:
        return False
    same = next((at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
    a, b = a[same:], b[same:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a == b[1::-1] + b[2:]


@lru_cache(maxsize=8192)
def split_number(name: str) -> tuple[str, int | None]:
    """`Guard 2` is number 2 of the group `Guard`."""
    match = _NUMBERED.fullmatch(name)
    return (match[1].rstrip(), int(match[2])) if match else (name, None)


def numbered_runs(names: Iterable[str]) -> list[list[str]]:
    """The names in order, with consecutive copies such as `Guard 1` and `Guard 2` gathered."""
    runs: list[list[str]] = []
    for name in names:
        group, number = split_number(name)
        if runs and number and split_number(runs[-1][-1]) == (group, number - 1):
            runs[-1].append(name)
        else:
            runs.append([name])
    return runs


def ranges(names: Iterable[str]) -> list[str]:
    """Three or more numbered copies in a row read as a range."""
    runs = numbered_runs(names)
    return [
        text for run in runs for text in ([f"{run[0]}-{split_number(run[-1])[1]}"] if len(run) > 2 else run)
    ]


def unused(name: str, folded_in_use: Container[str]) -> str:
    """`name`, numbered if that is what it takes to be new."""
    candidate, number = name, 1
    while fold(candidate) in folded_in_use:
        number += 1
        candidate = f"{name[: limits.NAME_LETTERS - 6].rstrip()} {number}"
    return candidate


def closest(word: str, among: Iterable[str]) -> list[str]:
    """What to offer for a word that fits nothing: its near misses, or else everything."""
    from difflib import get_close_matches  # only refusals pay for the import

    spellings = {fold(each): each for each in among}
    near = get_close_matches(fold(word[: limits.NAME_LETTERS]), spellings, cutoff=0.7)
    return [spellings[each] for each in near or spellings]


def check_text(text: str, longest: int = limits.NOTE_LETTERS) -> str:
    if len(text) > longest:
        raise Refusal("That is {length} letters long; the limit is {limit}.", length=len(text), limit=longest)
    if control := CONTROL.search(text):
        if "\ud800" <= control[0] <= "\udfff":  # how Python carries bytes that it could not decode
            raise Refusal(
                "That is not UTF-8 at letter {column}. Save it as UTF-8.", column=control.start() + 1
            )
        raise Refusal(
            "There is a control character (U+{code}) at letter {column}; take it out.",
            code=f"{ord(control[0]):04X}",
            column=control.start() + 1,
        )
    return text


@lru_cache(maxsize=1024)
def check_name(name: str) -> str:
    name = " ".join(check_text(unicodedata.normalize("NFC", name), limits.NAME_LETTERS).split())
    if not fold(name):
        raise Refusal("A name needs at least one letter.")
    return name
