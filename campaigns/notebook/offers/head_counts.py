"""How many of someone a text gives, on which turn they arrive, and whether they hide."""

import re
from functools import lru_cache

from msgspec import Struct

from campaigns.importing.hidden_words import says_hidden
from rules.dice.notation import read_amount
from rules.language.head_counts import starts_count, take_count
from rules.language.verb import Context
from rules.language.words import Words
from rules.model import limits, terms
from rules.model.messages import Refusal
from rules.model.scene import Scene
from rules.model.state import new_campaign
from rules.model.terms import Term

ONE_OF_A_KIND = Term("a", "un", "an", "una", "another", "otro", "otra")  # none of these is a count
# A number after one of these is its own, as in `level 3 mage`.
_NUMBERED = Term(
    *("level", "nivel", "lvl", "dc", "cd", "ac", "ca", "cr", "vd", "hp", "pv", "pg", "page", "página"),
    *("room", "sala", "area", "zona", "floor", "piso", "round", "asalto", "turn", "turno", "ronda"),
    *("wave", "oleada", "phase", "fase", "day", "día", "scene", "escena", "chapter", "capítulo", "p"),
)
# No count reaches over one of these to a name, as in `30 feet away goblins`.
_NO_ADJECTIVE = Term(
    *("or", "o", "ft", "feet", "foot", "yards", "more than", "per", "each", "damage", "gold", "percent"),
    *("is", "are", "if", "as", "that", "than", "when", "but", "then", "where", "while", "who", "xp"),
    *("gp", "sp", "cp", "hp", "round", "turn", "minute", "hour", "day", "night", "mile", "m", "que", "si"),
    *terms.SMALL_WORDS.spellings,
)
_FIGURES = r"[0-9]{0,3}d[0-9]{1,3}(?: ?[-+] ?[0-9]{1,3})?|[0-9]{1,3}(?: ?[-–] ?[0-9]{1,3})?"
_FIGURES_LAST = re.compile(rf"(?<![\w.,/+#$–-])[x×]?(?P<figures>{_FIGURES})(?P<sign> ?[x×]|:)?$")
_AFTER = re.compile(
    rf" ?[x×] ?({_FIGURES})(?![\w/])| ?\([x×]? ?({_FIGURES})[x×]?(?: total| en total)?(?=[),;])"
    rf"|: ({_FIGURES}) *(?:\n|$)"
)
_RANGE = re.compile(r"([0-9]+)[-–]([0-9]+)")
_MOST_ADJECTIVES, _REACH = 2, 70

_ARRIVES = (
    r"\b(?:arriv(?:es?|ing)|appears?|enters?|joins?|comes?|emerges?|shows? up|reinforcements?"
    r"|lleg[ae]n?|aparecen?|entran?|se unen?|acuden?|refuerzos?)\b"
)
_A_TURN = r"\b(?:round|turn|turno|asalto|ronda) (?P<turn>[0-9]{1,3})\b(?![-–d])"
_IN_TURNS = r"\b(?:in|after|en|tras|a los) (?P<turn>[0-9]{1,3}) (?:round|turn|turno|asalto|ronda)s?\b"
_NUMBERED_TURN, _COUNTED_TURNS = (re.compile(pattern, re.IGNORECASE) for pattern in (_A_TURN, _IN_TURNS))
_ITS_END = re.compile(
    r"\b(?:end of|after|(?:final?|fin|después) del?|(?:tras|acabar|terminar) (?:el|la))(?: la| the)? $",
    re.IGNORECASE,
)
_LONGEST_END = 20  # letters
_HAS_AN_ARRIVAL = re.compile(_ARRIVES, re.IGNORECASE)
_CLAUSE_ENDS = re.compile(r"[.;!?](?= |$)|[\n\t]")
_BRACKET = re.compile(r"\([^()]*\)")
_LONGEST_CLAUSE = 200


class HeadCount(Struct, frozen=True):
    """A number or dice, as `add` takes them, and where they stand in the text."""

    amount: str
    start: int
    end: int
    is_a_range: bool = False  # such as `2-3`, for which the amount is dice that give the same
    is_marked: bool = False  # by a sign, as in `3x` or `3:`, so that the name need not be plural


def read_count(figures: str, start: int = 0, end: int = 0, *, is_marked: bool = False) -> HeadCount | None:
    """Return the count that a number, a range or some dice give, or None if `add` could not take it."""
    amount = figures.replace(" ", "")
    if not re.fullmatch(_FIGURES, amount):
        return None
    if between := _RANGE.fullmatch(amount):
        lowest, highest = int(between[1]), int(between[2])
        if not 0 < lowest < highest:
            return None
        amount = f"1d{highest - lowest + 1}" + (f"+{lowest - 1}" if lowest > 1 else "")
    try:
        copies = read_amount(amount)
    except Refusal:
        return None
    if copies.lowest < 1 or copies.highest > limits.COPIES:
        return None
    return HeadCount(amount.lstrip("0"), start, end, bool(between), is_marked)


def count_ending_at(text: str, end: int, earliest: int = 0) -> HeadCount | None:
    """Return the count whose last word comes just before a position, if there is one."""
    first = max(earliest, end - _REACH)
    before = text[first:end].rstrip(" \n[")
    if found := _FIGURES_LAST.search(before):
        lead = before[: found.start()].split()
        is_a_label = found["sign"] == ":" and lead and lead[-1][-1].isalnum()
        if is_a_label or (lead and _NUMBERED.matches(lead[-1].lstrip("("))):
            return None
        return read_count(found["figures"], first + found.start(), end, is_marked=bool(found["sign"]))
    words = re.findall(r"[^\W\d_]+|\S", before)[-3:]
    for length in range(len(words), 0, -1):
        phrase = " ".join(words[-length:]).lower()
        is_english_once = phrase == "once" and not text[end:].lstrip().partition(" ")[0].endswith(
            ("os", "as", "es")
        )
        if not is_english_once and (amount := _count_in_words(phrase)):
            return HeadCount(amount, first + max(0, len(before) - len(phrase)), end)
    return None


@lru_cache(maxsize=4096)
def _count_in_words(phrase: str) -> str:
    """Return the number that a whole phrase such as `half a dozen` says, or "" if it says none."""
    if (
        not phrase.replace(" ", "").isalpha()
        or ONE_OF_A_KIND.matches(phrase)
        or not starts_count(Words(phrase))
    ):
        return ""
    words = Words(phrase)
    amount = take_count(words, Context(Scene(new_campaign())))
    return "" if words else str(amount)


def count_before(text: str, start: int, earliest: int = 0) -> HeadCount | None:
    """Return the count before a name, with up to two adjectives between, as in `2 hidden forest goblins`."""
    for _ in range(_MOST_ADJECTIVES + 1):
        if count := count_ending_at(text, start, earliest):
            return count
        word = re.search(r"(?<![\w'’-])[^\W\d_]+(?:-[^\W\d_]+)? $", text[max(earliest, start - 30) : start])
        if not word or _NO_ADJECTIVE.matches(word[0]) or re.search("[^s]s $", word[0]):
            return None
        start -= len(word[0])
    return None


def count_after(text: str, end: int) -> HeadCount | None:
    """Return the count that follows a name, as in `Wolves (2)` or `Guard x6`."""
    if not (found := _AFTER.match(text, end)):
        return None
    closed = found.end() + text.startswith(")", found.end())
    return read_count(found[1] or found[2] or found[3], end, closed, is_marked=not found[3])


def clause_around(text: str, start: int, end: int) -> str:
    """Return the sentence or cell that holds some words, without the brackets that belong to others."""
    before = _CLAUSE_ENDS.split(text[max(0, start - _LONGEST_CLAUSE) : start])[-1]
    after = _CLAUSE_ENDS.split(text[end : end + _LONGEST_CLAUSE])[0]
    own = _BRACKET.match(after.lstrip())
    return _BRACKET.sub("", before) + text[start:end] + (own[0] if own else "") + _BRACKET.sub("", after)


def are_hidden(clause: str) -> bool:
    """Whether a clause says that someone is out of sight. To arrive on a given turn is not to hide."""
    return says_hidden(_HAS_AN_ARRIVAL.sub("", clause) if turn_of_arrival(clause) else clause)


def first_number(text: str, start: int, first: int) -> int:
    """Return what to take from the number of the round that is named at `start`, to get the steps until then.

    `first` is the number of the game's first round. The end of a round is the start of the next.
    """
    return 0 if _ITS_END.search(text, max(0, start - _LONGEST_END), start) else first


def turn_of_arrival(clause: str, first: int = 0) -> int:
    """Return after how many turns a clause says that someone arrives, or 0 if it names none or several.

    `first` is the number of the game's first round.
    """
    if not _HAS_AN_ARRIVAL.search(clause):
        return 0
    turns = {int(found["turn"]) for found in _COUNTED_TURNS.finditer(clause)}
    for found in _NUMBERED_TURN.finditer(clause):
        turns.add(int(found["turn"]) - first_number(clause, found.start(), first))
    return max(0, turns.pop()) if len(turns) == 1 else 0
