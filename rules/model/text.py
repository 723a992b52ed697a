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
    """Return the form in which words are compared: without case, accents or spaces."""
    return _IGNORED.sub("", unicodedata.normalize("NFKD", word.casefold())).replace("’", "'")


def find(word: str, among: Iterable[str]) -> str | None:
    """Return the item of `among` that is the same word once folded, or None."""
    wanted = fold(word)
    for spelling in among:
        if fold(spelling) == wanted:
            return spelling
    return None


def begins(name: str, typed: str) -> bool:
    """Whether `typed` is the start of a name. A number is never cut: `goblin1` is not Goblin 10."""
    whole, start = fold(name), fold(typed)
    rest = whole.removeprefix(start)
    return rest != whole and not (start[-1].isdigit() and rest[:1].isdigit())


def has_word(name: str, typed: str) -> bool:
    """Whether `typed` is one of the words of a name."""
    return not typed.isdigit() and fold(typed) in map(fold, name.split())


def begins_a_word(name: str, typed: str) -> bool:
    """Whether `typed` has enough letters to go by, and is the start of one of the words of a name."""
    return len(typed) >= SHORTEST_START and any(
        begins(word, typed) for word in name.split() if word.isalpha()
    )


def is_slip_for(typed: str, word: str) -> bool:
    """Whether `typed` is the word with one letter missing, added, wrong, or swapped with the next."""
    a, b = fold(typed), fold(word)
    if abs(len(a) - len(b)) > 1 or a == b or min(len(a), len(b)) < _SHORTEST_SLIP:
        return False
    same = next(
        (index for index, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b))
    )
    a, b = a[same:], b[same:]
    is_added, is_wrong, is_missing = a[1:] == b, a[1:] == b[1:], a == b[1:]
    return is_added or is_wrong or is_missing or a == b[1:2] + b[:1] + b[2:]


@lru_cache(maxsize=8192)
def split_number(name: str) -> tuple[str, int | None]:
    """Return a name's group and number: `Guard` and 2 for `Guard 2`, or the name and None."""
    match = _NUMBERED.fullmatch(name)
    return (match[1].rstrip(), int(match[2])) if match else (name, None)


def numbered_runs(names: Iterable[str]) -> list[list[str]]:
    """Return the names in order and in runs, each of consecutive copies such as `Guard 1`, `Guard 2`."""
    runs: list[list[str]] = []
    for name in names:
        group, number = split_number(name)
        if runs and number and split_number(runs[-1][-1]) == (group, number - 1):
            runs[-1].append(name)
        else:
            runs.append([name])
    return runs


def ranges(names: Iterable[str]) -> list[str]:
    """Return the names with each run of three or more numbered copies as a range, such as `Guard 1-3`."""
    texts = []
    for run in numbered_runs(names):
        if len(run) > 2:
            _group, last = split_number(run[-1])
            texts.append(f"{run[0]}-{last}")
        else:
            texts += run
    return texts


def unused(name: str, folded_in_use: Container[str]) -> str:
    """Return `name`, with a number added if it is already in use."""
    candidate, number = name, 1
    while fold(candidate) in folded_in_use:
        number += 1
        candidate = f"{name[: limits.NAME_LETTERS - 6].rstrip()} {number}"
    return candidate


def closest(word: str, among: Iterable[str]) -> list[str]:
    """Return what to offer for a word that fits nothing: its near misses, or else everything."""
    from difflib import get_close_matches  # only refusals pay for the import

    spellings = {fold(spelling): spelling for spelling in among}
    near = get_close_matches(fold(word[: limits.NAME_LETTERS]), spellings, cutoff=0.7)
    return [spellings[folded] for folded in near or spellings]


def check_text(text: str, longest: int = limits.NOTE_LETTERS) -> str:
    """Return a text unchanged, or refuse it for being too long or for holding a control character."""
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
    """Return a name with its spaces and accents normalised, or refuse one that is blank or bad text."""
    name = " ".join(check_text(unicodedata.normalize("NFC", name), limits.NAME_LETTERS).split())
    if not fold(name):
        raise Refusal("A name needs at least one letter.")
    return name
