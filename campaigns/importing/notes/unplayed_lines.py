"""Finds the lines that put nobody in a scene, whatever they say: rows to roll on, and other tools' data."""

import re

from campaigns.importing.markup import Line, read_line
from campaigns.importing.notes.cast_lines import is_a_cast_line
from rules.language.directory import singulars
from rules.language.durations import count_in
from rules.model.text import fold

FENCE = re.compile(r" *(`{3,}|~{3,}) *([\w-]*)")

_PROSE_FENCES = ("", "text", "txt", "md", "markdown", "notes", "turnkeeper")
_DIE = r"\b[0-9]?d(?:[0-9]{1,3}\b|%)"
_ANY_DIE = re.compile(_DIE, re.IGNORECASE)
CALLS_FOR_A_ROLL = re.compile(
    rf"\({_DIE}\)\W*$|^\W*{_DIE}\W*$"
    rf"|\b(?:roll|tira|tirad|tirar|lanza) (?:an? |un )?{_DIE}(?! (?:damage|de daño))"
    r"|\b(?:random encounter|wandering monster|encuentros? aleatorio|monstruos? errante)",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"[0-9]{1,3}[.)] ")
_RESULTS = re.compile(r"[0-9]{1,3} ?[-–] ?[0-9]{1,3}[.):] ")
_TOTALS_CELL = re.compile(r" *\|? *[0-9]{1,3}(?: ?[-–] ?[0-9]{1,3}|\+)? *\|")
_TOTALS = re.compile(r"^[-*+| ]*[0-9]{1,3}(?: ?[-–] ?[0-9]{1,3}|\+)? *[|.):]")
_HOW_MANY = re.compile(r"[0-9]+|[0-9]*d[0-9]+|an?|una?")
_MOST_NAME_WORDS = 3


def _calls_for_a_roll(lead: Line, item: Line) -> bool:
    """Return whether a heading or a line says to roll on the list that an item is in."""
    if CALLS_FOR_A_ROLL.search(lead.text):
        return True
    leads_in = bool(lead.level) or lead.text.endswith(":") or bool(_ANY_DIE.match(lead.text))
    return leads_in and bool(_NUMBER.match(item.text) and _ANY_DIE.search(lead.text))


def rows_to_roll_on(raw: list[str]) -> set[int]:
    """Return the numbers of the lines that are in a list under dice, with what is indented under them."""
    rows: set[int] = set()
    heading = lead = Line(0, "")
    is_in_a_row = False
    for number, written in enumerate(raw, 1):
        line = read_line(number, written)
        if not line.text:
            continue
        if line.level:
            heading, lead, is_in_a_row = line, Line(0, ""), False
        elif is_in_a_row and written[0].isspace():
            rows.add(number)
        elif _RESULTS.match(line.text) or line.is_listed or _NUMBER.match(line.text):
            is_in_a_row = bool(_RESULTS.match(line.text)) or any(
                _calls_for_a_roll(above, line) for above in (heading, lead)
            )
            if is_in_a_row:
                rows.add(number)
            elif line.is_listed and line.text.endswith(":"):
                lead = line
        else:
            lead, is_in_a_row = Line(0, "") if is_a_cast_line(line) else line, False
    return rows


def counted_only_in_rows(written: list[str]) -> set[str]:
    """Return the folded names that rows to roll on give a count of, such as `lobo` for `| 6 | 2 lobos |`.

    A name that the prose has too is left out, as someone of that name may be there whatever is rolled.
    """
    listed, counted, in_prose = rows_to_roll_on(written), set[str](), set[str]()
    for number, text in enumerate(written, 1):
        words = re.findall(r"\w+", _TOTALS.sub("", text.lower()))
        if number in listed or _TOTALS_CELL.match(text):
            for index, word in enumerate(words, 1):
                if _HOW_MANY.fullmatch(word) or count_in(word):
                    counted |= _names_opening(words[index : index + _MOST_NAME_WORDS])
        elif not is_a_cast_line(read_line(number, text)):
            in_prose.update(words)
    if not counted:
        return counted
    told_of = {name for word in in_prose for name in _names_opening([word])}
    return {name for name in counted if name not in told_of}


def _names_opening(words: list[str]) -> set[str]:
    """Return the folded names, singular or plural, that some words may begin with."""
    names = (" ".join(words[:length]) for length in range(1, len(words) + 1))
    return {form for name in names for form in (fold(name), *singulars(name))}


def lines_of_data(raw: list[str]) -> set[int]:
    """Return the numbers of the lines that are fenced for another tool, such as an `encounter` or JSON."""
    lines: set[int] = set()
    language: str | None = None
    for number, written in enumerate(raw, 1):
        if fence := FENCE.match(written):
            language = fence[2].lower() if language is None else None
        elif language is not None and language not in _PROSE_FENCES:
            lines.add(number)
    return lines
