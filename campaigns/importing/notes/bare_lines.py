"""Items of a list that give no numbers of a sheet, but still ask for a monster, some extras or a clock."""

import re
from collections.abc import Mapping

from campaigns.importing.hidden_words import name_alone
from campaigns.importing.markup import read_line
from campaigns.importing.notes.cast_lines import counted_name, name_and_rest
from rules.language.directory import singulars
from rules.language.words import in_quotes
from rules.model.text import fold

_CLOCK = re.compile(
    r"(?P<name>[^:(),]{1,60}?) ?[:(,–—-] ?"
    r"(?:([0-9]{1,2})[- ](?:segment )?clock|(?:clock|reloj)(?: of| de)? ([0-9]{1,2}))\)?\.?",
    re.IGNORECASE,
)
_ONE_OF = re.compile(r"\(?(?:an? |the |una? |el |la )?([^,.()]+)", re.IGNORECASE)
_HIDDEN = re.compile(r"(?:^|, |\()(hidden|ocult[oa]s?)\.?([,)]|$)", re.IGNORECASE)
_LONGEST = 300


def item_of(line: str) -> str:
    """Return an item of a list without its bullet and markup, or nothing for any other line."""
    item = read_line(0, line) if len(line) < _LONGEST else None
    return item.text if item and item.is_listed else ""


def clock_command(item: str) -> str:
    """Return the command that makes the clock of an item such as `Alarm: 6-clock`, or nothing."""
    clock = _CLOCK.fullmatch(item)
    return f"clock {in_quotes(clock['name'])} {clock[2] or clock[3]}" if clock else ""


def sheet_named(item: str, sheets: Mapping[str, str]) -> str:
    """Return the template that an item such as `4 goblins` or `Vyre, a green dragon` names, or nothing.

    `sheets` has the templates' names, by how they fold.
    """
    written, rest = name_and_rest(item)
    if not written:
        return ""
    what = _ONE_OF.match(rest)
    is_a_name = written[0].isupper() and item[len(written) : len(written) + 1] != ":"
    name, copies = counted_name(written, ())
    plural = name_alone(written).partition(" ")[2] if copies else ""
    names = [name, plural, *singulars(plural), what[1].strip() if what and is_a_name else ""]
    return next((sheets[fold(name)] for name in names if fold(name) in sheets), "")


def names_extras(item: str) -> bool:
    """Return whether an item is like `2 Bluecoats` or `The Ghost: hidden`, which need no numbers."""
    written, rest = name_and_rest(item)
    is_counted = re.fullmatch(r"[0-9]{1,2} [A-ZÁÉÍÓÚ]\D{1,40}s", name_alone(written))
    return bool(is_counted or (written and _HIDDEN.search(rest)))
