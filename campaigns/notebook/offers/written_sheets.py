"""Finds where someone's numbers are written: on a line, in brackets, under their name or in a table.

It only cuts up the text, and quickly, as all the notes pass through it. What the fields mean is for their
one reader to say.
"""

import re
from collections.abc import Iterator, Sequence
from string import capwords

from msgspec import Struct

from campaigns.importing.hidden_words import name_alone
from campaigns.importing.hit_points import ANY_WORD
from campaigns.importing.notes.cast_lines import name_and_rest
from campaigns.notebook.offers.head_counts import ONE_OF_A_KIND, count_after, count_ending_at
from rules.language.plurals import name_for_one
from rules.model import limits, terms
from rules.model.terms import Term
from rules.model.text import CONTROL

HAS_HIT_POINTS = re.compile(
    rf"(?<![^\W\d])(?:{ANY_WORD})[\" :=]*d?[0-9]|(?<![\w+-])[0-9]+ ?(?:{ANY_WORD})\b", re.IGNORECASE
)
_SCORES = "|".join(word for pair in terms.SIX_SCORES.items() for term in pair for word in term.spellings)
_FIELD = (
    rf"{ANY_WORD}|{_SCORES}|ac|ca|armou?r(?: class)?|clase de armadura|armadura|speed|velocidad|fortaleza"
)
_STARTS_WITH_A_FIELD = re.compile(
    rf"(?:{_FIELD})[ :=]*[-+]?[0-9]|[0-9][0-9+]* ?(?:{_FIELD})\b", re.IGNORECASE
)
_DETAIL = re.compile(
    r"(?:tiny|small|medium|large|huge|gargantuan) (?:.*,|\w+$)"
    r"|.{3,40} (?:diminut|pequeñ|median|grande|enorme).*,"
    r"|[\w ]{1,20}: \S|initiative|iniciativa|\W*$",
    re.IGNORECASE,
)
_LABEL = re.compile(
    r"(?:enem(?:y|ies|igos?)|foes?|monst(?:ers?|ruos?)|encounter|encuentro|npcs?|pnjs?|boss|jefe"
    r"|(?:\w+ )?stats|stat block|ficha|estadísticas): ",
    re.IGNORECASE,
)
_NAME_KEY = re.compile(r"(?:name|nombre): *(.+)", re.IGNORECASE)
_NAME_COLUMN = Term(
    "name", "nombre", "monster", "monstruo", "creature", "criatura", "npc", "pnj", "character"
)
_BRACKET = re.compile(r"\((?:[^()]|\([^()]{0,200}\)){1,600}+\)")
_LAST_WORD = re.compile(r"(?<![\w'’-])[^\W\d_][\w'’-]* ?$")
_BEFORE_A_NOUN = Term(
    *("or", "o", "e", "is", "are", "hay", "son", "es", "his", "her", "their", "su", "sus", "some", "unos"),
    *(word for word in terms.SMALL_WORDS.spellings if word not in ("of", "de", "del")),
    *ONE_OF_A_KIND.spellings,
)
_BEFORE_THE_LAST_NOUN = re.compile(
    r"(?<= )[a-z]+ (?:this|an?|una?|est[ea]) (?=[a-z])"
)  # `Must fight this golem`
_OF_ANOTHER = re.compile(r"^(?:(?:his|her|their|sus?) |[0-9])|^[^,]{1,40}(?::| [-–—] )", re.IGNORECASE)
_RESTORES = re.compile(r"heal|cura|potion|poci[oó]n|regain|recuper|restor", re.IGNORECASE)
_MOST_NAME_WORDS, _MOST_NOUN_WORDS, _NEAR, _LONGEST_LINE, _MOST_ROWS = 5, 3, 10, 1000, 200


class WrittenSheet(Struct, frozen=True, kw_only=True):
    """Someone's name and the text of their fields, which stand from `start` to `end` in their line."""

    name: str
    count: str = ""  # a number or dice
    fields: str
    start: int
    end: int
    is_a_line: bool = False  # it starts with the name, and may yet turn out to be a sentence
    is_under_its_name: bool = False  # as the numbers of a stat block are
    is_a_row: bool = False  # its fields are two lines of cells, of which the first has the headings
    is_one_of_a_kind: bool = False  # as in `a thug`


def sheets_at(lines: Sequence[str], index: int, person: str = "") -> Iterator[WrittenSheet]:
    """Yield the sheets whose hit points are on one of some lines, which have no markup.

    If the lines are about one `person`, the first numbers are theirs, unless they have another name.
    """
    line = lines[index]
    if len(line) > _LONGEST_LINE:
        line = line[:_LONGEST_LINE].rpartition(". ")[0]
    if "\t" in line and (row := _in_a_row(lines, index)):
        yield row
        return
    if not HAS_HIT_POINTS.search(line):
        return
    label = _LABEL.match(line)
    start = label.end() if label else len(line) - len(line.lstrip(' "'))
    brackets = [found for found in _BRACKET.finditer(line) if HAS_HIT_POINTS.search(found[0])]
    if _STARTS_WITH_A_FIELD.match(line[start:].replace('"', "")):
        sheets = [_under_a_name(lines, index, start) or _of_the_person(person, lines, index, line)]
    elif own := _of_the_person(person, lines, index, line):
        sheets = [own]
    elif brackets:
        sheets = [_in_brackets(line, bracket) for bracket in brackets]
    else:
        sheets = [None if "\t" in line else on_a_line(line, start, len(line))]
    yield from filter(None, sheets)


def _named(written: str, fields: str, start: int, end: int, **kind: bool) -> WrittenSheet | None:
    """Return a sheet for a name with any count, or None if the words cannot be a name."""
    name, count = name_alone(written.strip(" .:*\"'")), ""
    words = name.split()
    if len(words) > 1 and (before := count_ending_at(name, len(words[0]))):
        name, count = " ".join(words[1:]), before.amount
    elif len(words) > 1 and (after := count_after(name, len(name) - len(words[-1]) - 1)):
        name, count = " ".join(words[:-1]), after.amount
    elif len(words) > 1 and ONE_OF_A_KIND.matches(words[0]):
        name, kind = " ".join(words[1:]), kind | {"is_one_of_a_kind": True}
    is_too_long = len(name.split()) > _MOST_NAME_WORDS or len(name) > limits.NAME_LETTERS
    if is_too_long or not name[:1].isalpha() or CONTROL.search(name) or HAS_HIT_POINTS.search(name):
        return None
    name = capwords(name) if name.isupper() else name[0].upper() + name[1:]
    name = name_for_one(name) if count not in ("", "1") else name
    return WrittenSheet(name=name, count=count, fields=fields.strip(" "), start=start, end=end, **kind)


def _of_the_person(person: str, lines: Sequence[str], index: int, line: str) -> WrittenSheet | None:
    """Return a person's sheet, if a sentence of this line starts with a field and no name leads up to it."""
    if not person or index > 2 * _NEAR or any(map(HAS_HIT_POINTS.search, lines[:index])):
        return None
    for sentence in line.split(". "):
        if _STARTS_WITH_A_FIELD.match(sentence):
            return _named(person, line, 0, len(line))
        if HAS_HIT_POINTS.search(sentence) or _OF_ANOTHER.search(sentence):
            break
    return None


def on_a_line(line: str, start: int, end: int) -> WrittenSheet | None:
    """Return the sheet of some words that begin with a name, such as `4 guards: hp 14`."""
    name, rest = name_and_rest(line[start:end])
    return _named(name, rest, start, end, is_a_line=True) if rest else None


def _in_brackets(line: str, bracket: re.Match[str]) -> WrittenSheet | None:
    """Return the sheet in a bracket. It is of the noun before it, unless it starts with a count of others."""
    inside, first = bracket[0][1:-1], bracket[0][1:-1].partition(" ")[0]
    if count_ending_at(first, len(first)) and not _STARTS_WITH_A_FIELD.match(inside):
        others = on_a_line(line, bracket.start() + 1, bracket.end() - 1)
        if others and others.count and name_for_one(inside.split()[1].strip(",:")) in others.name:
            return others
    end = bracket.start()
    if copies := re.search(r" [x×] ?[0-9]+ $", line[:end]):
        end = copies.start()
    start = _start_of_noun(line, end)
    noun = line[start : bracket.start()].strip()
    if (_RESTORES.search(noun) and "," not in inside) or re.match("(?:DC|CD) ?[0-9]", inside):
        return None
    return _named(noun, inside, start, bracket.end())


def _start_of_noun(line: str, end: int) -> int:
    """Return where the noun that ends at a position starts, with its count or its `a`."""
    starts = [end]
    while len(starts) <= _MOST_NAME_WORDS:
        if len(starts) > 1 and (count := count_ending_at(line, starts[-1])):
            return count.start
        if not (word := _LAST_WORD.search(line, max(0, starts[-1] - 40), starts[-1])):
            break
        if len(starts) > 1 and ONE_OF_A_KIND.matches(word[0]) and not line[starts[-1]].isupper():
            return word.start()
        is_within_a_name = word[0] == "the " and line[starts[-1]].isupper() and _capital_before(line, word)
        is_a_title = word[0] in ("El ", "La ") and line[starts[-1]].isupper()
        if _BEFORE_A_NOUN.matches(word[0]) and not (is_within_a_name or is_a_title):
            break
        starts.append(word.start())
    if len(starts) - 1 <= _MOST_NOUN_WORDS and not _capital_before_and_after(line, starts):
        return starts[-1]
    # With no article to mark it off, the noun is the words with capitals, or else the last word.
    start = starts[1]
    for earlier in starts[2:] if line[start].isupper() else ():
        if line[earlier].isupper():
            start = earlier
        elif not line.startswith(("the ", "of ", "de ", "del "), earlier):
            break
    return start


def _capital_before(line: str, word: re.Match[str]) -> bool:
    """Whether the word before this one has a capital, as in `Lareth the Beautiful`."""
    return "".join(line[: word.start()].split()[-1:])[:1].isupper()


def _capital_before_and_after(line: str, starts: list[int]) -> bool:
    """Whether some words are a sentence's first, a small one and a name, as in `Here waits Vorn`."""
    return [line[start].isupper() for start in starts[1:]] == [True, False, True]


def _under_a_name(lines: Sequence[str], index: int, start: int) -> WrittenSheet | None:
    """Return the sheet whose fields start a line, with those on the lines around it and the name above."""
    fields = [lines[index][start:]]
    for below in range(index + 1, min(len(lines), index + _NEAR)):
        line = lines[below].strip().replace('"', "")
        if HAS_HIT_POINTS.search(line) or not _STARTS_WITH_A_FIELD.match(line):
            break
        fields.append(line)
    for above in range(index - 1, max(-1, index - 2 * _NEAR), -1):
        line = lines[above].strip().replace('"', "")
        if HAS_HIT_POINTS.search(line):
            return None
        if _STARTS_WITH_A_FIELD.match(line):
            fields.insert(0, line)
        elif (key := _NAME_KEY.match(line)) or not (_DETAIL.match(line) and (above or not line)):
            title = key[1].rstrip(",") if key else line.rstrip(":").rpartition(": ")[2]
            if title.endswith("."):
                return None
            name = re.sub(r"^[0-9]+[.)] ", "", title).partition(" (")[0]
            name = _BEFORE_THE_LAST_NOUN.split(name)[-1]
            text = ", ".join(field.rstrip(", ") for field in fields).replace('"', "").replace(" | ", ", ")
            return _named(name, text, start, len(lines[index]), is_under_its_name=True)
    return None


def _in_a_row(lines: Sequence[str], index: int) -> WrittenSheet | None:
    """Return the sheet in a row of a table that has a column of names and one of hit points."""
    top = index
    while top and index - top < _MOST_ROWS and "\t" in lines[top - 1]:
        top -= 1
    header, cells = lines[top].split("\t"), lines[index].split("\t")
    if top == index or not any(map(terms.HIT_POINTS.matches, header)):
        return None
    names = next((column for column, heading in enumerate(header) if _NAME_COLUMN.matches(heading)), 0)
    name = cells[names].partition(" (")[0] if names < len(cells) else ""
    return _named(name, f"{lines[top]}\n{lines[index]}", 0, len(lines[index]), is_a_row=True)
