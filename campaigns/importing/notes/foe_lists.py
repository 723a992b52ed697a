"""Reads a line that lists a scene's monsters, such as `Foes: 1 Mage (Vesna), 2 Skeletons`."""

import re
from collections.abc import Mapping

from campaigns.importing.markup import read_line
from campaigns.importing.notes import headings
from campaigns.importing.notes.bare_lines import template_called
from campaigns.importing.notes.cast_lines import counted_name
from campaigns.importing.notes.items import Item
from campaigns.importing.notes.sorts_of_people import own_name_in
from rules.model.messages import Refusal
from rules.model.records import replace

_BETWEEN = re.compile(r"[,;] (?:(?:and|y) )?| (?:and|y) ")
_ARTICLE = re.compile(r"^(?:an?|una?|one) ", re.IGNORECASE)
_LONGEST = 300


def _foe(written: str, line: Item, sheets: Mapping[str, str]) -> Item | None:
    """Return the item for a monster's name with any count and own name, or None if more is said."""
    kind, bracket, aside = _ARTICLE.sub("", written).partition(" (")
    own_name, sheet = own_name_in(f" ({aside}"), template_called(kind, sheets)
    is_several = bool(counted_name(kind, ())[1])
    if not sheet or (bracket and (is_several or not (own_name and aside == f"{own_name})"))):
        return None
    if kind.endswith("s") and not (is_several or sheet.endswith("s")):  # a plural with no count
        return None
    return replace(line, kind="cast", text=kind, sheet=sheet, own_name=own_name)


def foes_listed(line: Item, sheets: Mapping[str, str]) -> list[Item]:
    """Return an item for each monster of a list of foes, or none if the line is no such list.

    Refuses a list that says anything else, since that may be when or whether they come.
    """
    label, _, listed = read_line(0, line.text[:_LONGEST]).text.partition(": ")
    if not (listed and headings.is_of_foes(label) and sheets):
        return []
    foes = []
    for written in _BETWEEN.split(listed.rstrip(".")):
        if not (foe := _foe(written, line, sheets)) or len(line.text) > _LONGEST:
            raise Refusal(
                'It adds nobody, as "{words}" is not just a count and a known monster. '
                "`N` and then `p` lets you choose who is there.",
                words=written,
            )
        foes.append(foe)
    return foes
