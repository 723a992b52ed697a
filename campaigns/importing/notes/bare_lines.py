"""Items of a list that give no numbers of a sheet, but still ask for a monster, some extras or a clock."""

import re
from collections.abc import Mapping

from campaigns.importing.notes.cast_lines import counted_name, name_and_rest
from rules.language.directory import singulars
from rules.language.words import in_quotes
from rules.model.text import fold

_BULLET = re.compile(r"[-*+•] +")
_CLOCK = re.compile(
    r"(?P<name>[^:(),]{1,60}?) ?[:(,–—-] ?"
    r"(?:([0-9]{1,2})[- ](?:segment )?clock|(?:clock|reloj)(?: of| de)? ([0-9]{1,2}))\)?\.?",
    re.IGNORECASE,
)
_ONE_OF = re.compile(r"(?:an? |the |una? |el |la )?([^,.]+)", re.IGNORECASE)
_HIDDEN = re.compile(r"(?:^|, )(hidden|ocult[oa]s?)\.?(,|$)", re.IGNORECASE)
_LONGEST = 300


def item_of(line: str) -> str:
    """Without its bullet. Empty if it is no item of a list."""
    bullet = _BULLET.match(line)
    return line[bullet.end() :].replace("**", "") if bullet and len(line) < _LONGEST else ""


def clock_command(item: str) -> str:
    """For `Alarm: 6-clock`."""
    clock = _CLOCK.fullmatch(item)
    return f"clock {in_quotes(clock['name'])} {clock[2] or clock[3]}" if clock else ""


def sheet_named(item: str, sheets: Mapping[str, str]) -> str:
    """For `4 goblins, asleep` or `Vyre, a green dragon`. `sheets` are names, by how they fold."""
    written, rest = name_and_rest(item)
    if not written:
        return ""
    what = _ONE_OF.match(rest)
    is_a_name = written[0].isupper() and item[len(written) : len(written) + 1] != ":"
    name, copies = counted_name(written, ())
    plural = written.partition(" ")[2] if copies else ""
    names = [name, plural, *singulars(plural), what[1] if what and is_a_name else ""]
    return next((sheets[fold(each)] for each in names if fold(each) in sheets), "")


def names_extras(item: str) -> bool:
    """For `2 Bluecoats` or `The Ghost: hidden`, where nobody has hit points."""
    written, rest = name_and_rest(item)
    return bool(
        re.fullmatch(r"[0-9]{1,2} [A-ZÁÉÍÓÚ]\D{1,40}s", written) or (written and _HIDDEN.search(rest))
    )
