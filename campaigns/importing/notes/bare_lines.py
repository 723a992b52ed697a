"""Items of a list that give no numbers of a sheet, but still ask for a monster, some extras or a clock."""

import re
from collections.abc import Mapping

from campaigns.importing.hidden_words import name_alone, says_hidden
from campaigns.importing.markup import read_line
from campaigns.importing.notes.cast_lines import counted_name, name_and_rest
from rules.language.directory import singulars
from rules.language.words import in_quotes
from rules.model.messages import Message
from rules.model.text import fold

_NAME, _SIZE = r"(?P<name>[^:(),]{1,60}?)", r"(?P<size>[0-9]{1,2})"
_NAME_FIRST = rf"{_NAME}(?:, [^:()]{{1,80}}?)?? ?[:(,–—-] ?"
_CLOCKS = tuple(
    rf"{shape}\)?\.?"
    for shape in (
        rf"(?:clock|reloj): {_NAME} ?[(,:–—-] ?{_SIZE}(?:[- ](?:segments?|segmentos|clock))?",
        rf"{_NAME_FIRST}{_SIZE}[- ](?:segment )?clock",
        rf"{_NAME_FIRST}(?:clock|reloj)(?: of| de)? {_SIZE}",
    )
)
_ONLY_A_SIDE = re.compile(r"\(?(?:hidden|ocult[oa]|ally|aliad[oa])\)?\.?", re.IGNORECASE)
_HIDDEN = re.compile(r"(?:^|, |\()(hidden|ocult[oa]s?)\.?([,)]|$)", re.IGNORECASE)
_LONGEST = 300
_MOST_WORDS = 4  # of a count and a monster's name


def item_of(line: str) -> str:
    """Return an item of a list without its bullet and markup, or nothing for any other line."""
    item = read_line(0, line) if len(line) < _LONGEST else None
    return item.text if item and item.is_listed else ""


def clock_command(item: str) -> str:
    """Return the command that makes the clock of an item such as `Alarm: 6-clock`, or nothing."""
    if not re.search("clock|reloj", item, re.IGNORECASE):
        return ""
    clock = next(filter(None, (re.fullmatch(shape, item, re.IGNORECASE) for shape in _CLOCKS)), None)
    return f"clock {in_quotes(clock['name'])} {clock['size']}" if clock else ""


def template_called(written: str, sheets: Mapping[str, str]) -> str:
    """Return the template of a name that may have a count, such as `4 goblins`, or nothing."""
    name, copies = counted_name(written, ())
    plural = name_alone(written).partition(" ")[2] if copies else ""
    return next((sheets[fold(one)] for one in (name, plural, *singulars(plural)) if fold(one) in sheets), "")


def sheet_named(item: str, sheets: Mapping[str, str]) -> str:
    """Return the template that an item names by itself or with a count, as `4 goblins` does, or nothing.

    `sheets` has the templates' names, by how they fold.
    """
    written, rest = name_and_rest(item)
    has_a_count = written[:1].isdigit() or counted_name(written, ())[1]
    is_about_it = item[len(written) :].startswith(":")
    stands_alone = not rest or _ONLY_A_SIDE.fullmatch(rest) or (says_hidden(rest) and not is_about_it)
    return template_called(written, sheets) if written and (has_a_count or stands_alone) else ""


def why_no_monster(item: str, sheets: Mapping[str, str]) -> Message | None:
    """Return why an item that comes close to asking for monsters gets none, or None if it does not."""
    written = name_and_rest(item)[0]
    words = written.split()
    starts = (" ".join(words[:length]) for length in range(2, min(len(words), _MOST_WORDS) + 1))
    is_counted = written[:1].isdigit()
    if template_called(written, sheets) or (
        is_counted and any(template_called(start, sheets) for start in starts)
    ):
        return Message("A monster's name stands alone or with a count, as in `- 2 ogres`.")
    name, copies = counted_name(written, ())
    if copies and len(words) == 2 and name_alone(item) == written:
        return Message("No template or monster of the library is called {name}.", name=name)
    return None


def names_extras(item: str) -> bool:
    """Return whether an item is like `2 Bluecoats` or `The Ghost: hidden`, which need no numbers."""
    written, rest = name_and_rest(item)
    is_counted = re.fullmatch(r"[0-9]{1,2} [A-ZÁÉÍÓÚ]\D{1,40}s", name_alone(written))
    return bool(is_counted or (written and _HIDDEN.search(rest)))
