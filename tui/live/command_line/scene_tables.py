"""A line that asks for a roll on a table in the notes, such as `tirar encuentro`."""

import re
from typing import TYPE_CHECKING

from msgspec import Struct

from campaigns.game import Game
from rules.foresight.suggestions import has_name_or_number
from rules.language.new_words import is_known
from rules.language.things import same_thing
from rules.model.terms import SMALL_WORDS, Term
from rules.model.text import fold
from rules.model.work import Work
from tui.drawing.view import View

if TYPE_CHECKING:
    from campaigns.notebook.text import Section

_ROLL = Term("roll", "tirar", "tira", "tirada")
_TABLE = Term("table", "tabla")
_APOSTROPHE = "['’]"
_MOST_SECTIONS = 5


class AskedTable(Struct, frozen=True):
    """The line that rolls on a table, and whether the words asked for are in its heading or its top row."""

    line: str
    is_named: bool


def may_ask(view: View, line: str) -> bool:
    """Return whether a line is `roll` and more words, in a campaign that has notes."""
    verb, *words = line.split() or [""]
    return bool(
        words and _ROLL.matches(verb) and (view.campaign.encounter.section or view.campaign.notebooks)
    )


def table_surely_meant(tables: list[AskedTable], view: View, line: str) -> str:
    """Return the line that rolls on the only one of the tables asked for, or "" if more could be meant."""
    if len(tables) != 1 or not tables[0].is_named:
        return ""
    context, words = view.context(), line.split()[1:]
    is_a_check = any(is_known("trait", word, context) for word in words) or has_name_or_number(
        " ".join(word for word in words if not SMALL_WORDS.matches(word)), context
    )
    return "" if is_a_check else tables[0].line


def find_table(game: Game, view: View, line: str) -> Work[str]:
    """Return the line that rolls on the table that is surely meant, or "". It works between keys."""
    yield
    return table_surely_meant(tables_asked_for(game, view, line), view, line)


def tables_asked_for(game: Game, view: View, line: str) -> list[AskedTable]:
    """Return each table whose title has all the words after `roll`.

    If the scene's notes have none, it looks under each heading of the notes that has those words.
    """
    if not may_ask(view, line):
        return []
    campaign, words = view.campaign, re.sub(_APOSTROPHE, "", line).split()[1:]
    # The reader of notes is slow to import, and few lines need it.
    from campaigns.notebook.copies import as_section
    from campaigns.notebook.shelf import shelf_of

    wanted = [word for word in words if not (SMALL_WORDS.matches(word) or _TABLE.matches(word))]
    copy = campaign.encounter.section
    tables = _tables_titled(as_section(copy), wanted) if copy else []
    if wanted and not tables:
        folded, sections = list(map(fold, wanted)), shelf_of(game).sections
        titles = ((section, fold(" ".join(_words_in(section.title)))) for section in sections)
        headed = [section for section, title in titles if all(word in title for word in folded)]
        for section in headed[:_MOST_SECTIONS]:
            tables += _tables_titled(section, wanted)
    return [
        AskedTable(view.context().line("table", table.line.partition(" ")[2]), table.is_named)
        for table in tables
    ]


def _words_in(text: str) -> list[str]:
    """Return a text's words without their apostrophes, which are seldom typed."""
    return re.findall(r"\w+", re.sub(_APOSTROPHE, "", text))


def _tables_titled(section: "Section", wanted: list[str]) -> list[AskedTable]:
    """Return each of a section's tables whose title has all these words."""
    from campaigns.notebook.blocks import blocks_of
    from campaigns.notebook.offers.prose import Prose
    from campaigns.notebook.offers.tables import tables_in

    blocks = blocks_of(section)
    named, bare = tables_in([Prose(index, block) for index, block in enumerate(blocks)])
    tables = []
    for table in (*(found.offer for found in named), *(offer for offer in bare if offer.is_lit)):
        above = blocks[: table.rows[0].block]
        heading = next((block.text for block in reversed(above) if block.kind == "heading"), "")
        title = _words_in(" ".join([heading, *(block.text for block in above[-1:])]))
        if table.command and all(same_thing(word, title) for word in wanted):
            top_row = [block.text for block in above[-1:] if block.is_header]
            name = _words_in(" ".join([heading, *top_row]))
            is_named = bool(wanted) and all(same_thing(word, name) for word in wanted)
            tables.append(AskedTable(table.command, is_named))
    return tables
